//! Which literals may be written as numbers. What an author types is text, even `10`, and so are
//! most saved numbers. Text becomes a number unless it can reach a block that could tell.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Subject;
use super::cells::{Cell, Cells};
use crate::ir::{Action, Expr, Op, Outside, Slot, Value, cast, each_stmt};

/// The kinds of block that can tell, as bits.
type Observers = u8;
/// It shows the number 0.5 as "0.50".
const BUBBLE: Observers = 1;
/// It takes text as a name first, and a number never.
const COSTUME_OR_SOUND: Observers = 2;
/// It takes the number 65 for the key A.
const KEY: Observers = 4;
/// It leaves out the spaces only between single letters of text.
const JOINED_LIST: Observers = 8;
/// It finds false equal to 0, and "false" not.
const COMPARISON: Observers = 16;
const ANYTHING: Observers = 32;

pub struct Literals {
    /// By cell.
    observers: Vec<Observers>,
    /// By expression: the cell that a literal is stored in.
    destinations: Vec<Option<Cell>>,
    /// The costumes and sounds that are named as one number and stand at another.
    misleading: HashSet<String>,
    /// Open code may run on a sprite whose costumes and sounds are not known.
    is_open: bool,
}

impl Literals {
    pub fn new(subject: Subject) -> Self {
        let Subject { project, program, .. } = subject;
        let cells = Cells::new(program);
        let everywhere = if subject.options.no_optimize { ANYTHING } else { 0 };
        let mut observers = vec![everywhere; cells.count];
        let mut destinations = vec![None; program.expr_count];
        let mut feeders = vec![Vec::new(); cells.count];

        for (id, routine) in program.routines.iter().enumerate() {
            let mut observe = |cells: &[Cell], by: Observers| {
                cells.iter().for_each(|&cell| observers[cell] |= by);
            };
            let mut inputs = |args: &[Expr], by: &dyn Fn(usize) -> Observers| {
                args.iter().enumerate().for_each(|(at, arg)| observe(&cells.sources(arg), by(at)));
            };
            let slots = |slots: &'static [Slot]| move |at: usize| slots.get(at).map_or(0, observer);
            let library =
                |block| move |at| u8::from(subject.libraries.can_tell(block, at)) * ANYTHING;
            each_stmt(&routine.body, &mut |stmt| {
                cells.each_store(program, (id, stmt), &mut |cell, value| {
                    destinations[value.id] = Some(cell);
                    feeders[cell].extend(cells.sources(value));
                });
                match stmt.action {
                    Action::Command(primitive) => inputs(&stmt.args, &slots(primitive.slots)),
                    Action::Library(block) => inputs(&stmt.args, &library(block)),
                    _ => {}
                }
            });
            let mut lists = Vec::new();
            routine.each_expr(&mut |expr| match expr.op {
                Op::Sense(primitive, _) => inputs(&expr.args, &slots(primitive.slots)),
                Op::Library(block) => inputs(&expr.args, &library(block)),
                Op::Compare(_) => inputs(&expr.args, &|_| COMPARISON),
                Op::Position(list) | Op::Has(list) => {
                    inputs(&expr.args, &|_| COMPARISON);
                    lists.push((list, COMPARISON));
                }
                Op::Items(list) => lists.push((list, JOINED_LIST)),
                _ => {}
            });
            lists.into_iter().for_each(|(list, by)| observers[list] |= by);
            if routine.custom().is_some_and(|custom| custom.is_open) {
                observers[cells.result(id)] |= ANYTHING;
            }
        }
        for (id, variable) in program.variables.iter().enumerate() {
            if variable.outside == Some(Outside::Library) {
                observers[id] |= ANYTHING;
            }
        }

        let mut pending: Vec<Cell> = (0..cells.count).collect();
        while let Some(cell) = pending.pop() {
            for &feeder in &feeders[cell] {
                if observers[cell] & !observers[feeder] != 0 {
                    observers[feeder] |= observers[cell];
                    pending.push(feeder);
                }
            }
        }

        let mut misleading = HashSet::new();
        for target in &project.targets {
            let costumes = target.costumes.iter().map(|costume| &costume.name).zip(1usize..);
            let sounds = target.sounds.iter().map(|sound| &sound.name).zip(1..);
            let misplaced = costumes.chain(sounds).filter(|(name, at)| **name != at.to_string());
            misleading.extend(misplaced.map(|(name, _)| name.clone()));
        }
        let is_open = program.routines.iter().any(|it| it.custom().is_some_and(|it| it.is_open));
        Self { observers, destinations, misleading, is_open }
    }

    /// A literal's value as it is to be written.
    pub fn value<'a>(&self, expr: &'a Expr) -> Option<Cow<'a, Value>> {
        let value = expr.literal()?;
        Some(
            self.destinations[expr.id]
                .map_or(Cow::Borrowed(value), |cell| self.stored(cell, value)),
        )
    }

    /// A value as it is to be kept in a cell.
    pub fn stored<'a>(&self, cell: Cell, value: &'a Value) -> Cow<'a, Value> {
        let observers = self.observers[cell];
        let Value::Text(text) = value else { return Cow::Borrowed(value) };
        // What an empty slot for a condition passes.
        if text == "false" && observers & !(BUBBLE | JOINED_LIST) == 0 {
            return Cow::Owned(Value::Boolean(false));
        }
        let Some(number) = cast::spelled_number(text) else { return Cow::Borrowed(value) };
        let by = |kind: Observers| observers & kind != 0;
        let is_told = by(ANYTHING)
            || by(BUBBLE) && number.fract() != 0.0
            || by(COSTUME_OR_SOUND) && (self.is_open || self.misleading.contains(text))
            || by(KEY) && (32.0..=90.0).contains(&number)
            || by(JOINED_LIST) && text.len() == 1;
        if is_told { Cow::Borrowed(value) } else { Cow::Owned(Value::Number(number)) }
    }
}

fn observer(slot: &Slot) -> Observers {
    match slot {
        Slot::Bubble(_) => BUBBLE,
        Slot::Costume(_) | Slot::Sound(_) => COSTUME_OR_SOUND,
        Slot::Key(_) => KEY,
        Slot::Number(_) | Slot::Text(_) | Slot::Object(_) | Slot::Color(_) => 0,
        Slot::Field(_) | Slot::LowerField(_) => 0,
    }
}
