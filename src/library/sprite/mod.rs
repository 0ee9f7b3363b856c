//! Compiles a sprite of custom blocks as a library. The compiler makes a class of it, as of any
//! sprite; `functions` turns that into a JavaScript library, which is then read like any other.

mod deep;
mod functions;

use super::compiled::{Import, Library};
use super::{Libraries, javascript, refusal};
use crate::analysis::calls::CallForm;
use crate::analysis::{self, Subject};
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Context, Names};
use crate::ir::{
    self, Action, Custom, Entry, Expr, Op, Outside, Parameter, Program, Routine, RoutineId, STAGE,
    Stmt,
};
use crate::options::Options;
use crate::project::{self, Block, Input, Project, Target, Value};

const SPRITE: usize = 1;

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
    compute_sprite_names(&mut project.targets[SPRITE]);
    // The project that will call it may let sprites leave the stage.
    let mut options = Options::default();
    options.settings.fencing = Some(false);

    let mut program = ir::lower(&project, libraries, &options, diagnostics);
    let proccodes =
        proccodes(&project.targets[SPRITE]).zip(program.sprites[SPRITE].routines.clone());
    let blocks: Vec<_> =
        proccodes.filter(|&(_, id)| !program.routines[id].body.is_empty()).collect();
    if blocks.is_empty() {
        diagnostics.push(Diagnostic::error("BadLibrary", "it defines no custom block with a body"));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    let entries: Vec<_> = blocks.iter().map(|&(_, id)| add_entry(&mut program, id)).collect();
    for variable in program.variables.iter_mut().filter(|variable| variable.owner == STAGE) {
        variable.outside = Some(Outside::Library);
    }

    let subject = Subject { project: &project, program: &program, libraries, options: &options };
    let (analysis, names) = (analysis::analyze(subject), Names::new(subject));
    let context = Context { subject, analysis: &analysis, names: &names };
    let export = |(&(proccode, block), entry): (&(_, RoutineId), RoutineId)| {
        let only_passes_on = matches!(
            analysis.pacing.plan.procedures[entry].forms[0],
            CallForm::Direct | CallForm::Yielding { warp: false, recurse: false }
        );
        Export { proccode, routine: if only_passes_on { block } else { entry } }
    };
    let exports: Vec<_> = blocks.iter().zip(entries).map(export).collect();
    let class = emit::sprites(context).swap_remove(SPRITE);
    let library = functions::module(context, &class, &exports)
        .and_then(|code| javascript::read(name, &class.module.path, code.as_bytes()));
    let mut library = library.map_err(|error| diagnostics.push(error)).ok()?;

    let import = |(&block, local): (_, &String)| Import {
        local: local.clone(),
        declaration: libraries[block].clone(),
    };
    library.imports = names.library_blocks.iter().map(import).collect();
    let globals = program.variables.iter().filter(|variable| variable.owner == STAGE);
    let globals: Vec<_> = globals.map(|variable| variable.name.clone()).collect();
    for entry in &mut library.blocks {
        // Its `vars` and `lists` are its own, but for the globals that it names.
        entry.declaration.effects.writes_any = false;
        entry.declaration.effects.writes.clone_from(&globals);
    }
    Some(library)
}

/// Drops the scripts, and the stage's custom blocks.
fn keep_definitions(target: &mut Target, diagnostics: &mut Vec<Diagnostic>) {
    let (blocks, is_sprite) = (&target.blocks, target.placement.is_some());
    let is_script = |block: &Block| {
        block.opcode.starts_with("event_when") || block.opcode == "control_start_as_clone"
    };
    if target.scripts.iter().any(|&id| is_script(&blocks[id])) {
        let message = "only its custom blocks are used, and its scripts never run";
        diagnostics.push(Diagnostic::warning("LibraryScript", message).in_sprite(&target.name));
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

/// Adds an open routine that calls `block`, so that the analyses decide how it is entered: in warp
/// mode, or with the frame that its recursion looks for.
fn add_entry(program: &mut Program, block: RoutineId) -> RoutineId {
    let first = program.parameters.len();
    for id in program.routines[block].parameters() {
        program.parameters.push(Parameter { name: program.parameters[id].name.clone() });
    }
    let parameters = first..program.parameters.len();
    let mut expr = |op, args| {
        program.expr_count += 1;
        Expr { id: program.expr_count - 1, op, args }
    };
    let args = parameters.clone().map(|id| expr(Op::Parameter(id), Vec::new())).collect();
    let callee = &program.routines[block];
    let reports = callee.reports();
    let (action, args) = if reports {
        (Action::Return, vec![expr(Op::Call(block), args)])
    } else {
        (Action::Call(block), args)
    };
    let call =
        Stmt { id: program.stmt_count, action, args, bodies: Vec::new(), comments: Vec::new() };
    program.stmt_count += 1;
    let words = format!("run {}", callee.custom().map_or("", |custom| &custom.words));
    program.routines.push(Routine {
        sprite: SPRITE,
        label: callee.label.clone(),
        entry: Entry::Custom(Custom { words, parameters, warp: false, reports, is_open: true }),
        comments: Vec::new(),
        body: vec![call],
    });
    program.sprites[SPRITE].routines.end += 1;
    program.routines.len() - 1
}
