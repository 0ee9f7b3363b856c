//! Which literals may be written as numbers. What an author types is text, even `10`, and so are
//! most saved numbers. Such text becomes a number unless it can reach an observer: a block that
//! treats the text and the number differently.

use std::borrow::Cow;
use std::collections::HashSet;

use index_vec::IndexVec;

use super::Subject;
use super::cells::{Cell, Cells};
use crate::blocks::{Row, Slot};
use crate::ir::{
    Action, Expr, ExprId, LibraryCall, ListQuery, Op, Operator, Outside, Program, Routine, Value,
    cast, each_stmt,
};

/// Kinds of observer, as bits.
type Observers = u8;
/// A bubble shows the number 0.5 as "0.50".
const BUBBLE: Observers = 1;
/// A costume or sound block looks text up as a name first, and a number never.
const COSTUME_OR_SOUND: Observers = 2;
/// A key test takes the number 65 for the key A.
const KEY: Observers = 4;
/// A list used as a value leaves out its spaces only between single letters of text.
const JOINED_LIST: Observers = 8;
/// A comparison finds false equal to 0, and "false" not.
const COMPARISON: Observers = 16;
/// A variable's monitor rounds a number to six decimals.
const MONITOR: Observers = 32;
const ANYTHING: Observers = 64;

pub struct Literals {
    /// The observers that each cell's values can reach.
    observers: IndexVec<Cell, Observers>,
    /// The cell that each expression is stored in, if it is stored.
    destinations: IndexVec<ExprId, Option<Cell>>,
    /// The names of the costumes and sounds that are not named by their own number.
    misleading: HashSet<String>,
    /// Whether the code may run on a sprite whose costumes and sounds are not known.
    is_open: bool,
}

impl Literals {
    /// Keeps every literal as it was typed.
    pub fn unproven(program: &Program) -> Self {
        Self {
            observers: Cells::new(program).table(ANYTHING),
            destinations: program.by_expr(None),
            misleading: HashSet::new(),
            is_open: true,
        }
    }

    pub fn new(subject: Subject) -> Self {
        let Subject { project, program, .. } = subject;
        let cells = Cells::new(program);
        let mut survey = Survey { subject, cells, observers: cells.table(0) };
        let mut destinations = program.by_expr(None);
        let mut feeders = cells.table(Vec::new());
        for (id, routine) in program.routines.iter_enumerated() {
            each_stmt(&routine.body, &mut |stmt| {
                cells.each_store(program, (id, stmt), &mut |cell, value| {
                    destinations[value.id] = Some(cell);
                    feeders[cell].extend(cells.sources(value));
                });
            });
            survey.routine(routine);
            if routine.is_open() {
                survey.observers[cells.result(id)] |= ANYTHING;
            }
        }
        let mut observers = survey.observers;
        for (id, variable) in program.variables.iter_enumerated() {
            if variable.outside == Some(Outside::Library) {
                observers[Cell::from(id)] |= ANYTHING;
            }
            if variable.may_be_shown {
                observers[Cell::from(id)] |= MONITOR;
            }
        }

        // What observes a cell also observes each cell whose value is copied into it.
        let mut pending: Vec<Cell> = observers.indices().collect();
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
        let is_open = program.routines.iter().any(Routine::is_open);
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
        // A call passes the text "false" for an empty slot for a condition.
        if text == "false" && observers & !(BUBBLE | JOINED_LIST | MONITOR) == 0 {
            return Cow::Owned(Value::Boolean(false));
        }
        let Some(number) = cast::spelled_number(text) else { return Cow::Borrowed(value) };
        let by = |kind: Observers| observers & kind != 0;
        let is_told = by(ANYTHING)
            || by(BUBBLE) && number.fract() != 0.0
            || by(COSTUME_OR_SOUND) && (self.is_open || self.misleading.contains(text))
            || by(KEY) && (32.0..=90.0).contains(&number)
            || by(MONITOR) && text.split_once('.').is_some_and(|(_, decimals)| decimals.len() > 6)
            || by(JOINED_LIST) && text.len() == 1;
        if is_told { Cow::Borrowed(value) } else { Cow::Owned(Value::Number(number)) }
    }
}

/// Finds the observers that read each cell directly.
struct Survey<'a> {
    subject: Subject<'a>,
    cells: Cells,
    observers: IndexVec<Cell, Observers>,
}

impl Survey<'_> {
    fn routine(&mut self, routine: &Routine) {
        each_stmt(&routine.body, &mut |stmt| match &stmt.action {
            Action::Command { block, inputs, .. } => self.member(block, inputs),
            Action::Library { call, .. } => self.library(call),
            Action::Set { .. }
            | Action::List { .. }
            | Action::If { .. }
            | Action::Loop { .. }
            | Action::Group { .. }
            | Action::WaitUntil { .. }
            | Action::Call(_)
            | Action::Return { .. }
            | Action::Skip { .. } => {}
        });
        routine.each_expr(&mut |expr| match &expr.op {
            Op::Sense { block, inputs, .. } => self.member(block, inputs),
            Op::Library(call) => self.library(call),
            Op::Operator(Operator::Compare { left, right, .. }) => {
                self.observe(left, COMPARISON);
                self.observe(right, COMPARISON);
            }
            Op::List { list, query } => match query {
                ListQuery::Position { item } | ListQuery::Has { item } => {
                    self.observe(item, COMPARISON);
                    self.observers[Cell::from(*list)] |= COMPARISON;
                }
                ListQuery::Items => self.observers[Cell::from(*list)] |= JOINED_LIST,
                ListQuery::Item { .. } | ListQuery::Count => {}
            },
            Op::Literal(_)
            | Op::Variable(_)
            | Op::VariableOf(_)
            | Op::Parameter(_)
            | Op::Operator(_)
            | Op::Attribute { .. }
            | Op::Call(_) => {}
        });
    }

    fn member(&mut self, block: &Row, inputs: &[Expr]) {
        block.slots.iter().zip(inputs).for_each(|(&slot, it)| self.observe(it, observer(slot)));
    }

    fn library(&mut self, call: &LibraryCall) {
        for (index, input) in call.inputs.iter().enumerate() {
            if self.subject.libraries.can_tell(call.block, index) {
                self.observe(input, ANYTHING);
            }
        }
    }

    fn observe(&mut self, input: &Expr, by: Observers) {
        self.cells.sources(input).into_iter().for_each(|cell| self.observers[cell] |= by);
    }
}

fn observer(slot: Slot) -> Observers {
    match slot {
        Slot::Bubble(_) => BUBBLE,
        Slot::Costume(_) | Slot::Backdrop(_) | Slot::Sound(_) => COSTUME_OR_SOUND,
        Slot::Key(_) => KEY,
        Slot::Compared(_) => COMPARISON,
        Slot::Any(_) => ANYTHING,
        Slot::Number(_)
        | Slot::Text(_)
        | Slot::Condition(_)
        | Slot::Position(_)
        | Slot::Object(_)
        | Slot::Message(_)
        | Slot::Color(_)
        | Slot::Field(_)
        | Slot::LowerField(_)
        | Slot::SoundEffect(_)
        | Slot::Switch(..)
        | Slot::Variable
        | Slot::List
        | Slot::Stack(_) => 0,
    }
}
