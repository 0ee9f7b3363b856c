//! Whole-program types. A cell has the union of all that is written to it, and along a script a
//! variable has the narrower type of its last write, until something else may have written it.

mod counting;
mod flow;
mod lattice;
mod operators;

use std::collections::{BTreeSet, HashMap};

pub use lattice::*;

use super::cells::{Cell, Cells};
use super::effects::Effects;
use super::literals::Literals;
use super::{Pacing, Subject};
use crate::ir::{Expr, Outside, RoutineId, StmtId, Value, cast};

/// A routine that has been walked this often is given the widest types, which keeps time linear.
const MOST_WALKS: usize = 60;

pub struct Types {
    pub cells: Cells,
    /// By cell.
    held: Vec<Type>,
    /// By cell: what last gave it a new kind of value.
    causes: Vec<Cause>,
    /// By expression.
    exprs: Vec<Type>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    /// `None` for the saved value.
    pub routine: Option<RoutineId>,
    /// Whether some value is a number that had to stay text.
    pub is_spelled_number: bool,
}

impl Types {
    pub fn of(&self, expr: &Expr) -> Type {
        self.exprs[expr.id]
    }

    pub fn held(&self, cell: Cell) -> Type {
        self.held[cell]
    }

    pub fn cause(&self, cell: Cell) -> Cause {
        self.causes[cell]
    }
}

struct Inference<'a> {
    subject: Subject<'a>,
    effects: &'a [Effects],
    pacing: &'a Pacing,
    literals: &'a Literals,
    types: Types,
    /// By cell: the routines to walk again when it widens.
    readers: Vec<Vec<RoutineId>>,
    /// By cell: whether it is worth proving whole.
    counts: Vec<bool>,
    /// By loop: what its later turns add to the types that it is entered with.
    loop_heads: HashMap<StmtId, flow::Widenings>,
    pending: BTreeSet<RoutineId>,
    /// By routine.
    walks: Vec<usize>,
}

pub fn infer(subject: Subject, effects: &[Effects], pacing: &Pacing, literals: &Literals) -> Types {
    let program = subject.program;
    let cells = Cells::new(program);
    let start = if subject.options.no_optimize { Type::ANY } else { Type::NEVER };
    let mut inference = Inference {
        subject,
        effects,
        pacing,
        literals,
        types: Types {
            cells,
            held: vec![start; cells.count],
            causes: vec![Cause::default(); cells.count],
            exprs: vec![Type::NEVER; program.expr_count],
        },
        readers: vec![Vec::new(); cells.count],
        counts: counting::counting_cells(program),
        loop_heads: HashMap::new(),
        pending: (0..program.routines.len()).collect(),
        walks: vec![0; program.routines.len()],
    };
    inference.seed();
    inference.settle();

    // Nothing writes these. A page may fill such a list, and such a block is never called.
    for cell in 0..cells.count {
        if inference.types.held[cell] == Type::NEVER {
            let is_list = cell < program.variables.len();
            inference.write(cell, if is_list { Type::ANY } else { Type::WHOLE }, None);
        }
    }
    inference.settle();
    inference.types
}

impl Inference<'_> {
    fn seed(&mut self) {
        let Subject { project, program, options, .. } = self.subject;
        let cells = self.types.cells;
        for (id, variable) in program.variables.iter().enumerate() {
            for value in &variable.saved {
                self.write_value(id, &self.literals.stored(id, value), None);
            }
            let outside = match variable.outside {
                None => Type::NEVER,
                Some(Outside::Slider { whole: true }) => Type::WHOLE,
                Some(Outside::Slider { whole: false }) => Type::FRACTION,
                Some(Outside::Cloud | Outside::Exposed | Outside::Library) => Type::ANY,
            };
            self.write(id, outside, None);
        }
        for routine in &program.routines {
            if routine.custom().is_some_and(|custom| custom.is_open) {
                routine
                    .parameters()
                    .for_each(|id| self.write(cells.parameter(id), Type::ANY, None));
            }
        }
        let is_fenced = options.settings.or(project.settings).fencing != Some(false);
        let position = if is_fenced { Type::FRACTION } else { Type::NUMBER.or_nan(true) };
        (cells.position(0)..cells.count).for_each(|cell| self.write(cell, position, None));
    }

    /// Goes round the routines in order, so that one that reads many cells waits for the others.
    fn settle(&mut self) {
        let mut next = 0;
        while let Some(&id) = self.pending.range(next..).next().or(self.pending.first()) {
            self.pending.remove(&id);
            self.walks[id] += 1;
            flow::walk(self, id);
            next = id + 1;
        }
    }

    fn read(&mut self, cell: Cell, reader: RoutineId) -> Type {
        if self.walks[reader] == 1 && self.readers[cell].last() != Some(&reader) {
            self.readers[cell].push(reader);
        }
        self.types.held[cell]
    }

    fn write_value(&mut self, cell: Cell, value: &Value, writer: Option<RoutineId>) {
        self.write(cell, Type::of(value), writer);
        if matches!(value, Value::Text(text) if cast::spelled_number(text).is_some()) {
            self.types.causes[cell].is_spelled_number = true;
        }
    }

    fn write(&mut self, cell: Cell, value: Type, writer: Option<RoutineId>) {
        let old = self.types.held[cell];
        let is_restless = writer.is_some_and(|id| self.walks[id] > MOST_WALKS);
        let new = old.or(if is_restless { Type::ANY } else { value });
        if new != old {
            let whole = new.whole && (self.counts[cell] || !new.may_be(NUMBER));
            self.types.held[cell] = Type { whole, ..new }.declared();
            self.pending.extend(&self.readers[cell]);
            if new.kinds != old.kinds {
                self.types.causes[cell].routine = writer;
            }
        }
    }
}
