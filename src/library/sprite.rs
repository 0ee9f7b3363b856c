//! Compiles a sprite of custom blocks as a library. The passes run as they do for a project, and
//! the emitter writes functions in place of a class.

use swc_ecma_ast::{Id, ModuleDecl, ModuleItem};

use super::compiled::{self, Import, Library, Part};
use super::{effects, javascript, refusal};
use crate::analysis::{self, Subject};
use crate::call_graph::CallForm;
use crate::declarations::{self, Declaration, Effects, Form, InputKind, Libraries, Shape, Type};
use crate::diagnostic::{Code, Diagnostic};
use crate::emit::{self, Context, Functions, Names};
use crate::ir::{self, Outside, Program, RoutineId, STAGE, SpriteId};
use crate::options::Options;
use crate::project::{self, Block, Input, Project, Target, Value};
use crate::select;
use crate::syntax::{build, nodes, print};

const SPRITE: SpriteId = SpriteId::from_raw_unchecked(1);

/// A custom block that projects can call.
struct Export<'a> {
    proccode: &'a str,
    routine: RoutineId,
}

pub fn read(
    name: &str,
    path: &str,
    bytes: &[u8],
    earlier: &Libraries,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Library> {
    let mut own = Vec::new();
    let library = match project::read(bytes) {
        Ok(project) if project.targets.len() == 2 => compile(name, project, earlier, &mut own),
        Ok(project) => {
            let cause = format!("has {} sprites, and must have one", project.targets.len() - 1);
            diagnostics.push(refusal(path, cause));
            None
        }
        Err(error) => Err(error).map_err(|error| own.push(error)).ok(),
    };
    let named =
        |it: Diagnostic| Diagnostic { message: format!("library {path:?}: {}", it.message), ..it };
    diagnostics.extend(own.into_iter().map(named));
    library
}

fn compile(
    name: &str,
    mut project: Project,
    libraries: &Libraries,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Library> {
    diagnostics.append(&mut project.warnings);
    project.monitors.clear();
    project.targets.iter_mut().for_each(|target| keep_definitions(target, diagnostics));
    compute_sprite_names(&mut project.targets[SPRITE.index()]);
    // The project that will call the library may let sprites leave the stage.
    let mut options = Options::default();
    options.settings.fencing = Some(false);

    let mut program = ir::lower(&project, libraries, &options, diagnostics);
    let proccodes =
        proccodes(&project.targets[SPRITE.index()]).zip(program.sprites[SPRITE].routines.clone());
    let blocks: Vec<_> =
        proccodes.filter(|&(_, id)| !program.routines[id].body.is_empty()).collect();
    if blocks.is_empty() {
        diagnostics
            .push(Diagnostic::error(Code::BadLibrary, "it defines no custom block with a body"));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    let entries: Vec<_> = blocks.iter().map(|&(_, id)| program.add_entry(id)).collect();
    for variable in program.variables.iter_mut().filter(|variable| variable.owner == STAGE) {
        variable.outside = Some(Outside::Library);
    }

    let subject = Subject { project: &project, program: &program, libraries, options: &options };
    let (analysis, names) = (analysis::analyze(subject), Names::new(subject));
    let selection = select::select(subject, &analysis);
    let context = Context { subject, selection: &selection, names: &names };
    let export = |(&(proccode, block), entry): (&(_, RoutineId), RoutineId)| {
        let only_passes_on = matches!(
            analysis.pacing.facts(entry).forms[0],
            CallForm::Direct | CallForm::Yielding { warp: false, recurse: false }
        );
        Export { proccode, routine: if only_passes_on { block } else { entry } }
    };
    let exports: Vec<_> = blocks.iter().zip(entries).map(export).collect();
    let methods: Vec<_> = exports.iter().map(|export| &*names.methods[export.routine]).collect();
    let mut library = stored(name, emit::functions(context, SPRITE, &methods), &exports, &program);

    let import = |(&block, local): (_, &String)| Import {
        local: local.clone(),
        declaration: libraries[block].clone(),
    };
    library.imports = names.library_blocks.iter().map(import).collect();
    let globals = program.variables.iter().filter(|variable| variable.owner == STAGE);
    let globals: Vec<_> = globals.map(|variable| variable.name.clone()).collect();
    for entry in &mut library.blocks {
        // The library's `vars` and `lists` are its own, except for the globals that it names.
        entry.declaration.effects.writes_any = false;
        entry.declaration.effects.writes.clone_from(&globals);
    }
    Some(library)
}

/// Declares the exported functions, and prints each item of the module as a part.
fn stored(name: &str, functions: Functions, exports: &[Export], program: &Program) -> Library {
    let Functions { mut module, notes, exports: written, setup } = functions;
    let uses = javascript::uses(&mut module);
    let mut blocks = Vec::new();
    for (export, function) in exports.iter().zip(written) {
        let routine = &program.routines[export.routine];
        let input = |at: usize| declarations::Input {
            name: at.to_string(),
            kind: InputKind::Value(Type::Any),
        };
        let declaration = Declaration {
            key: export.proccode.to_owned(),
            export: function.name,
            shape: if routine.reports() { Shape::Reporter(Type::Any) } else { Shape::Command },
            form: if function.is_generator { Form::Generator } else { Form::Plain },
            inputs: (0..routine.parameters().len()).map(input).collect(),
            takes_sprite: true,
            effects: Effects::default(),
            warning: None,
            declined: None,
        };
        blocks.push(compiled::Entry { declaration, part: function.item });
    }
    let part = |(item, uses): (&ModuleItem, Vec<usize>)| {
        let gap =
            if item.as_module_decl().is_some_and(ModuleDecl::is_import) { "\n" } else { "\n\n" };
        let code = print::module(build::module(vec![item.clone()]), &notes);
        Part { code: format!("{gap}{}", code.trim_end()), uses }
    };
    let parts = module.body.iter().zip(uses).map(part).collect();
    let header = "// @ts-nocheck\n// Compiled from a sprite's custom blocks.".to_owned();
    let mut library = Library::new(name.to_owned(), header, blocks, parts, Vec::from_iter(setup));

    let entered = library.blocks.iter().map(|entry| entry.part).chain(setup);
    let sprites = entered.map(|item| sprite_parameter(&module.body[item])).collect::<Option<_>>();
    let opaque = sprites.is_none_or(|sprites| effects::lets_sprite_out(&module, &sprites));
    effects::add(&mut library, &module, opaque);
    library
}

/// `None` for the wrapper of a recursive generator, which is no function declaration.
fn sprite_parameter(item: &ModuleItem) -> Option<Id> {
    let function = &nodes::declaration(item)?.as_fn_decl()?.function;
    Some(function.params.first()?.pat.as_ident()?.to_id())
}

/// Drops the scripts, and the stage's custom blocks.
fn keep_definitions(target: &mut Target, diagnostics: &mut Vec<Diagnostic>) {
    let (blocks, is_sprite) = (&target.blocks, target.placement.is_some());
    let is_script = |block: &Block| {
        block.opcode.starts_with("event_when") || block.opcode == "control_start_as_clone"
    };
    if target.scripts.iter().any(|&id| is_script(&blocks[id])) {
        let message = "only its custom blocks are used, and its scripts never run";
        diagnostics.push(Diagnostic::warning(Code::LibraryScript, message).in_sprite(&target.name));
    }
    target.scripts.retain(|&id| is_sprite && blocks[id].opcode == "procedures_definition");
}

/// Joins "" to the sprite in each `of` block, so that it is sought in the project that calls.
fn compute_sprite_names(target: &mut Target) {
    for id in 0..target.blocks.len() {
        let join = Input::Block(target.blocks.len());
        let block = &mut target.blocks[id];
        let is_of = block.opcode == "sensing_of";
        let Some((_, object)) = block.inputs.iter_mut().find(|(name, _)| is_of && name == "OBJECT")
        else {
            continue;
        };
        let inputs = vec![
            ("STRING1".to_owned(), std::mem::replace(object, join)),
            ("STRING2".to_owned(), Input::Literal(Value::Text(String::new()))),
        ];
        target.blocks.push(Block {
            opcode: "operator_join".to_owned(),
            inputs,
            ..Block::default()
        });
    }
}

/// In the order in which lowering numbers the custom blocks.
fn proccodes(target: &Target) -> impl Iterator<Item = &str> {
    let mut ids = target.scripts.clone();
    ids.sort_unstable();
    let proccode = |id: usize| match target.blocks[id].input("custom_block")? {
        &Input::Block(prototype) => {
            Some(target.blocks[prototype].mutation.as_ref()?.proccode.as_str())
        }
        _ => None,
    };
    ids.into_iter().filter_map(proccode).collect::<indexmap::IndexSet<_>>().into_iter()
}
