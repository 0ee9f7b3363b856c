//! Finds slips in blocks: things that Scratch accepts, and that the author can hardly have meant.
//! docs/slips.md lists them. A rule says nothing when it cannot be sure, because a learner believes it.

mod flow;
mod missing;
mod names;
mod stacks;
#[cfg(test)]
mod tests;
mod values;

use std::collections::{HashMap, HashSet};

use index_vec::IndexVec;

use crate::blocks::{self, Event, Meaning, Row};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{
    self, Action, Entry, Expr, Op, Origin, Program, Routine, RoutineId, SpriteId, Stmt,
};
use crate::project::{Block, Project};

/// `has_unseen_code` says that a library or an unsupported block may do what no block is seen to do.
pub fn find(project: &Project, program: &Program, has_unseen_code: bool) -> Vec<Diagnostic> {
    let scripts = Scripts::new(project, program);
    let mut slips = Slips::default();
    stacks::without_a_hat(&scripts, &mut slips);
    names::that_name_nothing(&scripts, &mut slips);
    flow::tested_once(&scripts, &mut slips);
    flow::hidden_by_forever(&scripts, &mut slips);
    values::constant_comparisons(&scripts, &mut slips);
    values::stray_inputs(&scripts, &mut slips);
    values::never_set(&scripts, &mut slips);
    if !has_unseen_code {
        missing::messages(&scripts, &mut slips);
        missing::clones(&scripts, &mut slips);
        missing::pen_down(&scripts, &mut slips);
        missing::question(&scripts, &mut slips);
    }
    slips.found.sort_by_key(|(sprite, _)| *sprite);
    slips.found.into_iter().map(|(_, slip)| slip).collect()
}

/// A project, arranged for the rules.
struct Scripts<'a> {
    project: &'a Project,
    program: &'a Program,
    /// The scripts, and the custom blocks that they lead to. Nobody is troubled about the others.
    used: Vec<&'a Routine>,
    /// How many blocks in those call each routine.
    calls: IndexVec<RoutineId, usize>,
    /// The hats of those, and the blocks in them that are one member of the sprite.
    uses: Vec<Use<'a>>,
    saved: HashMap<(SpriteId, &'a str), &'a Block>,
}

#[derive(Clone, Copy)]
struct Use<'a> {
    routine: &'a Routine,
    origin: &'a Origin,
    row: &'static Row,
    inputs: &'a [Expr],
}

impl<'a> Scripts<'a> {
    fn new(project: &'a Project, program: &'a Program) -> Self {
        let (used, calls) = used_routines(program);
        let uses = used.iter().flat_map(|routine| uses_in(routine)).collect();
        let mut saved = HashMap::new();
        for (sprite, target) in program.sprites.indices().zip(&project.targets) {
            saved.extend(target.blocks.iter().map(|block| ((sprite, &*block.origin.id), block)));
        }
        Self { project, program, used, calls, uses, saved }
    }

    /// The uses of the block for which the runtime has this name.
    fn uses_of(&self, name: &str) -> impl Iterator<Item = Use<'a>> {
        self.uses.iter().copied().filter(move |it| it.row.name == name)
    }

    fn each_stmt(&self, mut visit: impl FnMut(&'a Routine, &'a Stmt)) {
        for routine in &self.used {
            ir::each_stmt(&routine.body, &mut |stmt| visit(routine, stmt));
        }
    }

    fn each_expr(&self, mut visit: impl FnMut(&'a Routine, &'a Expr)) {
        for routine in &self.used {
            routine.each_expr(&mut |expr| visit(routine, expr));
        }
    }

    /// Visits the reporters of one kind that lowering has turned into a constant, because they
    /// refer to something that does not exist.
    fn each_folded(&self, kind: blocks::Expression, mut visit: impl FnMut(&'a Routine, &'a Block)) {
        self.each_expr(|routine, expr| {
            if let Some(block) = expr.literal().and_then(|_| self.saved(routine, &expr.origin))
                && row_of(block).is_some_and(|row| row.meaning == Meaning::Expression(kind))
            {
                visit(routine, block);
            }
        });
    }

    fn saved(&self, routine: &Routine, origin: &Origin) -> Option<&'a Block> {
        self.saved.get(&(routine.sprite, &*origin.id)).copied()
    }

    fn name(&self, sprite: SpriteId) -> &'a str {
        &self.program.sprites[sprite].name
    }
}

fn used_routines(program: &Program) -> (Vec<&Routine>, IndexVec<RoutineId, usize>) {
    let is_root = |routine: &Routine| routine.custom().is_none() && !routine.body.is_empty();
    let mut calls = program.by_routine(0);
    let mut pending: Vec<_> =
        program.routines.indices().filter(|&id| is_root(&program.routines[id])).collect();
    while let Some(id) = pending.pop() {
        calls[id] += 1;
        if calls[id] > 1 {
            continue;
        }
        let routine = &program.routines[id];
        ir::each_stmt(&routine.body, &mut |stmt| {
            if let Action::Call(call) = &stmt.action {
                pending.push(call.callee);
            }
        });
        routine.each_expr(&mut |expr| {
            if let Op::Call(call) = &expr.op {
                pending.push(call.callee);
            }
        });
    }
    let used = program.routines.iter().zip(&calls).filter(|(_, calls)| **calls > 0);
    (used.map(|(routine, _)| routine).collect(), calls)
}

fn uses_in(routine: &Routine) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    if let Entry::Hat { block, input } = &routine.entry {
        uses.push(Use { routine, origin: &routine.origin, row: block, inputs: input.as_slice() });
    }
    ir::each_stmt(&routine.body, &mut |stmt| {
        if let Action::Command { block, inputs, .. } = &stmt.action {
            uses.push(Use { routine, origin: &stmt.origin, row: block, inputs });
        }
    });
    routine.each_expr(&mut |expr| {
        if let Op::Sense { block, inputs, .. } = &expr.op {
            uses.push(Use { routine, origin: &expr.origin, row: block, inputs });
        }
    });
    uses
}

fn event_of(routine: &Routine) -> Option<Event> {
    let Entry::Hat { block, .. } = &routine.entry else { return None };
    let Meaning::Hat(event) = block.meaning else { return None };
    Some(event)
}

fn row_of(block: &Block) -> Option<&'static Row> {
    blocks::find(&block.opcode, |name| field(block, name).unwrap_or_default())
}

fn field(block: &Block, name: &str) -> Option<String> {
    block.field(name).map(|field| field.value.to_string())
}

#[derive(Default)]
struct Slips {
    found: Vec<(SpriteId, Diagnostic)>,
    /// A slip that was copied all over a sprite is told once.
    told: HashSet<(SpriteId, String)>,
    /// With the copies.
    added: usize,
}

impl Slips {
    fn add(&mut self, scripts: &Scripts, sprite: SpriteId, origin: &Origin, slip: Diagnostic) {
        self.added += 1;
        if self.told.insert((sprite, slip.message.clone())) {
            self.found.push((sprite, slip.in_sprite(scripts.name(sprite)).at_block(&*origin.id)));
        }
    }

    fn add_in(&mut self, scripts: &Scripts, routine: &Routine, origin: &Origin, slip: Diagnostic) {
        self.add(scripts, routine.sprite, origin, slip.in_script(&routine.label));
    }
}

fn slip(code: Code, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::warning(code, message).hint(hint)
}
