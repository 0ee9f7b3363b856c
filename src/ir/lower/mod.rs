//! Turns a project's blocks into the program.

mod costumes;
mod custom_blocks;
mod expressions;
mod inputs;
mod library;
mod library_calls;
mod order;
mod parked;
mod scripts;
mod statements;
mod variables;

use std::collections::{HashMap, HashSet};

pub use parked::lower_parked;

use super::{
    Action, Expr, ExprId, Op, ParameterId, Program, RoutineId, STAGE, Sprite, SpriteId, Stmt,
    Value, VariableId,
};
use crate::blocks::{self, Row};
use crate::declarations::{Libraries, LibraryBlock};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::options::Options;
use crate::project::{Block, Project, Target};
use crate::runtime::scopes::Resolver;

pub fn lower(
    project: &Project,
    libraries: &Libraries,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> Program {
    lower_with(project, libraries, options, diagnostics, |lowering| lowering.scripts())
}

/// `add_routines` is called once for each sprite.
fn lower_with(
    project: &Project,
    libraries: &Libraries,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
    add_routines: fn(&mut Lowering),
) -> Program {
    let sprite = |target: &Target| Sprite {
        name: target.name.clone(),
        variables: Vec::new(),
        routines: Vec::new(),
        costumes_limit_size: target.costumes.iter().all(costumes::has_ordinary_size),
        comments: target.comments.clone(),
    };
    let sprites = project.targets.iter().map(sprite).collect();
    let names = project.targets.iter().map(|target| target.name.as_str());
    let mut lowering = Lowering {
        project,
        libraries,
        options,
        diagnostics,
        reported: HashSet::new(),
        may_be_unlimited: project.is_turbowarp
            && project.loosest_settings(options).misc_limits == Some(false),
        program: Program { sprites, ..Program::default() },
        names: Resolver::default(),
        sprites: names.zip((0..).map(SpriteId::new)).skip(1).collect(),
        used_as_reporters: Vec::new(),
        draws: 0,
        drawing: HashMap::new(),
        sprite: STAGE,
        target: &project.targets[STAGE.index()],
        label: String::new(),
        parameters: HashMap::new(),
        is_in_hat: false,
        comments: Vec::new(),
    };
    lowering.declare_library_blocks();
    lowering.declare_variables();
    for (sprite, target) in lowering.program.sprites.indices().zip(&project.targets) {
        (lowering.sprite, lowering.target) = (sprite, target);
        add_routines(&mut lowering);
    }
    lowering.mark_reporters();
    let routines = lowering.program.routines.iter();
    lowering.program.library_blocks = routines.flat_map(|it| it.library_blocks()).collect();
    lowering.mark_monitored();
    lowering.mark_outside_writers();
    lowering.program
}

/// What the name of a custom block, or the opcode of an extension's block, stands for.
#[derive(Clone, Copy)]
enum Callee<'a> {
    Own(custom_blocks::Definition<'a>),
    Library(LibraryBlock),
}

struct Lowering<'a> {
    project: &'a Project,
    libraries: &'a Libraries,
    options: &'a Options,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// Whether TurboWarp's miscellaneous limits may be off at some time.
    may_be_unlimited: bool,
    /// The messages so far, so that each problem is reported once for each sprite.
    reported: HashSet<(SpriteId, String)>,
    program: Program,
    names: Resolver<VariableId, Callee<'a>>,
    sprites: HashMap<&'a str, SpriteId>,
    used_as_reporters: Vec<RoutineId>,
    /// How many of the reporters so far draw a random number.
    draws: usize,
    /// The inputs that hold such a reporter.
    drawing: HashMap<ExprId, order::Drawing<'a>>,

    // The sprite that is being lowered.
    sprite: SpriteId,
    target: &'a Target,

    // The routine that is being lowered.
    label: String,
    parameters: HashMap<String, ParameterId>,
    is_in_hat: bool,
    /// The comments of the statement that is being lowered, and of its reporters so far.
    comments: Vec<String>,
}

impl Lowering<'_> {
    fn stmt(&mut self, block: &Block, action: Action) -> Stmt {
        self.program.stmt(&block.origin, action)
    }

    fn expr(&mut self, block: &Block, op: Op) -> Expr {
        self.draws += usize::from(order::draws(&op));
        self.program.expr(&block.origin, op)
    }

    fn literal(&mut self, block: &Block, value: Value) -> Expr {
        self.expr(block, Op::Literal(value))
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert((self.sprite, diagnostic.message.clone())) {
            self.diagnostics.push(diagnostic.in_sprite(&self.target.name).in_script(&self.label));
        }
    }

    fn unsupported(&mut self, block: &Block) {
        let opcode = &block.opcode;
        let has_body = block.inputs.iter().any(|(name, _)| name.starts_with("SUBSTACK"));
        let (severity, hint) = if self.options.allow_unsupported {
            (Severity::Warning, "The block does nothing.")
        } else {
            let hint = "Remove the block, supply it with --lib, or pass --allow-unsupported to build \
                        it as a block that does nothing.";
            (Severity::Error, hint)
        };
        let mut message = format!("the block {opcode:?} is not supported");
        if severity == Severity::Warning && has_body {
            message += ", so the blocks inside it are dropped";
        }
        self.report(Diagnostic::new(severity, Code::UnsupportedBlock, message).hint(hint));
    }
}

/// The block's row in the table of blocks.
fn row_of(block: &Block) -> Option<&'static Row> {
    blocks::find(&block.opcode, |name| field_text(block, name))
}

/// A field as text. Scratch reads a missing field as JavaScript's `undefined`.
fn field_text(block: &Block, name: &str) -> String {
    block.field(name).map_or_else(|| "undefined".to_owned(), |field| field.value.to_string())
}
