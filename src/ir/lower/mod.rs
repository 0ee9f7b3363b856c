//! Turns a project's blocks into the program.

mod custom_blocks;
mod expressions;
mod library;
mod order;
mod scripts;
mod statements;
mod variables;

use std::collections::{HashMap, HashSet};

use super::{
    Expr, ExprId, Op, ParameterId, Program, RoutineId, Sprite, SpriteId, Value, VariableId,
};
use crate::diagnostic::{Diagnostic, Severity};
use crate::library::Libraries;
use crate::options::Options;
use crate::project::{Block, Project, Target};
use crate::runtime::scopes::Resolver;

pub fn lower(
    project: &Project,
    libraries: &Libraries,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> Program {
    let sprite = |target: &Target| Sprite {
        name: target.name.clone(),
        variables: Vec::new(),
        routines: 0..0,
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
        program: Program { sprites, ..Program::default() },
        names: Resolver::default(),
        sprites: names.zip(0..).skip(1).collect(),
        sprite: 0,
        target: &project.targets[0],
        definitions: HashMap::new(),
        label: String::new(),
        parameters: HashMap::new(),
        comments: Vec::new(),
        used_as_reporters: Vec::new(),
        draws: 0,
        drawing: HashMap::new(),
        is_in_hat: false,
    };
    lowering.declare_variables();
    for (sprite, target) in project.targets.iter().enumerate() {
        (lowering.sprite, lowering.target) = (sprite, target);
        lowering.scripts();
    }
    lowering.mark_reporters();
    lowering.mark_outside_writers();
    lowering.program
}

struct Lowering<'a> {
    project: &'a Project,
    libraries: &'a Libraries,
    options: &'a Options,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// So that a problem is told once for each sprite.
    reported: HashSet<(SpriteId, String)>,
    program: Program,
    names: Resolver<VariableId>,
    sprites: HashMap<&'a str, SpriteId>,
    used_as_reporters: Vec<RoutineId>,
    /// How many reporters so far draw by chance, and the inputs that hold one.
    draws: usize,
    drawing: HashMap<ExprId, order::Drawing<'a>>,

    // Of the sprite at hand.
    sprite: SpriteId,
    target: &'a Target,
    definitions: HashMap<&'a str, custom_blocks::Definition<'a>>,

    // Of the routine at hand.
    label: String,
    parameters: HashMap<String, ParameterId>,
    is_in_hat: bool,
    /// Of the reporters in the statement at hand.
    comments: Vec<String>,
}

impl Lowering<'_> {
    fn expr(&mut self, op: Op, args: Vec<Expr>) -> Expr {
        self.draws += usize::from(order::draws(&op, &args));
        self.program.expr_count += 1;
        Expr { id: self.program.expr_count - 1, op, args }
    }

    fn literal(&mut self, value: Value) -> Expr {
        self.expr(Op::Literal(value), Vec::new())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert((self.sprite, diagnostic.message.clone())) {
            self.diagnostics.push(diagnostic.in_sprite(&self.target.name).in_script(&self.label));
        }
    }

    fn unsupported(&mut self, block: &Block) {
        let opcode = &block.opcode;
        let (severity, hint) = if self.options.allow_unsupported {
            (Severity::Warning, "The block does nothing.")
        } else {
            let hint = "Remove the block, supply it with --lib, or pass --allow-unsupported to build \
                        it as a block that does nothing.";
            (Severity::Error, hint)
        };
        let message = format!("the block {opcode:?} is not supported");
        self.report(Diagnostic::new(severity, "UnsupportedBlock", message).hint(hint));
    }
}

/// A field as text. One that is missing is what JavaScript makes of it.
fn field_text(block: &Block, name: &str) -> String {
    block.field(name).map_or_else(|| "undefined".to_owned(), |field| field.value.to_string())
}
