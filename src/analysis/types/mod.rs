//! Whole-program types. A cell has the union of all that is written to it, and along a script a
//! variable has the narrower type of its last write, until something else may have written it.

mod counting;
mod flow;
mod lattice;
mod operators;
mod properties;

use std::collections::{BTreeSet, HashMap};

use index_vec::IndexVec;
pub use lattice::*;

use super::cells::{Cell, Cells};
use super::effects::Effects;
use super::literals::Literals;
use super::{Pacing, Subject};
use crate::blocks::Gives;
use crate::declarations::{self, Shape};
use crate::ir::{
    Expr, ExprId, ListQuery, Op, Operator, Outside, ParameterId, RoutineId, StmtId, Value, cast,
};

/// A routine that has been walked this often is given the widest types, which keeps time linear.
const MOST_WALKS: usize = 60;

pub struct Types {
    pub cells: Cells,
    held: IndexVec<Cell, Type>,
    causes: IndexVec<Cell, Cause>,
    exprs: IndexVec<ExprId, Type>,
}

/// What last gave a cell a new kind of value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    /// `None` for the saved value.
    pub routine: Option<RoutineId>,
    /// Whether some value is a number that had to stay text.
    pub is_spelled_number: bool,
    /// Whether nothing gives the cell a value, so that its type is only a guess.
    pub is_assumed: bool,
}

impl Types {
    fn filled(subject: Subject, with: Type) -> Self {
        let cells = Cells::new(subject.program);
        let (held, causes) = (cells.table(with), cells.table(Cause::default()));
        Self { cells, held, causes, exprs: subject.program.by_expr(with) }
    }

    /// Knows only what each block shows by itself: a literal's value, and that a test is a boolean.
    pub fn unproven(subject: Subject) -> Self {
        let mut types = Self::filled(subject, Type::ANY);
        for routine in &subject.program.routines {
            routine.each_expr(&mut |expr| {
                if let Some(value) = expr.literal() {
                    types.exprs[expr.id] = Type::of(value);
                } else if is_test(subject, expr) {
                    types.exprs[expr.id] = Type::only(BOOLEAN);
                }
            });
        }
        types
    }

    pub fn of(&self, expr: &Expr) -> Type {
        self.exprs[expr.id]
    }

    pub fn held(&self, cell: impl Into<Cell>) -> Type {
        self.held[cell.into()]
    }

    /// The type that callers have to keep to. A block that nothing calls is built for whole numbers,
    /// so that it does not slow down the variables that it writes. That is no proof to hold an edit to.
    pub fn of_parameter(&self, id: ParameterId) -> Type {
        let cell = self.cells.parameter(id);
        if self.causes[cell].is_assumed { Type::ANY } else { self.held(cell) }
    }

    pub fn cause(&self, cell: Cell) -> Cause {
        self.causes[cell]
    }
}

/// Whether it is one of the blocks with pointed ends.
fn is_test(subject: Subject, expr: &Expr) -> bool {
    match &expr.op {
        Op::Operator(operator) => matches!(
            operator,
            Operator::Compare { .. }
                | Operator::And { .. }
                | Operator::Or { .. }
                | Operator::Not { .. }
                | Operator::Contains { .. }
        ),
        Op::List { query, .. } => matches!(query, ListQuery::Has { .. }),
        Op::Sense { block, .. } => block.gives == Gives::Boolean,
        Op::Library(call) => {
            subject.libraries[call.block].shape == Shape::Reporter(declarations::Type::Boolean)
        }
        Op::Literal(_)
        | Op::Variable(_)
        | Op::VariableOf(_)
        | Op::Parameter(_)
        | Op::Attribute { .. }
        | Op::Call(_) => false,
    }
}

struct Inference<'a> {
    subject: Subject<'a>,
    effects: &'a IndexVec<RoutineId, Effects>,
    pacing: &'a Pacing,
    literals: &'a Literals,
    types: Types,
    /// The routines to walk again when a cell's type widens.
    readers: IndexVec<Cell, Vec<RoutineId>>,
    /// Whether a cell is worth proving whole.
    counts: IndexVec<Cell, bool>,
    /// For each loop, what its later turns add to the types that it is entered with.
    loop_heads: HashMap<StmtId, flow::Widenings>,
    ordinary_fraction: Type,
    pending: BTreeSet<RoutineId>,
    walks: IndexVec<RoutineId, usize>,
}

pub fn infer(
    subject: Subject,
    effects: &IndexVec<RoutineId, Effects>,
    pacing: &Pacing,
    literals: &Literals,
) -> Types {
    let program = subject.program;
    let types = Types::filled(subject, Type::NEVER);
    let cells = types.cells;
    let mut inference = Inference {
        subject,
        effects,
        pacing,
        literals,
        types,
        readers: cells.table(Vec::new()),
        counts: counting::counting_cells(program),
        loop_heads: HashMap::new(),
        ordinary_fraction: properties::ordinary_fraction(subject),
        pending: program.routines.indices().collect(),
        walks: program.by_routine(0),
    };
    inference.seed();
    inference.settle();

    // A cell that nothing writes is an empty list, which a page may fill with anything, or belongs
    // to a custom block that is never called.
    for cell in inference.types.held.indices() {
        if inference.types.held[cell] == Type::NEVER {
            let assumed = if cells.is_variable(cell) { Type::ANY } else { Type::WHOLE };
            inference.write(cell, assumed, None);
            inference.types.causes[cell].is_assumed = true;
        }
    }
    inference.settle();
    inference.types
}

impl Inference<'_> {
    /// Writes what the cells hold at the start, and what may be stored in them from outside.
    fn seed(&mut self) {
        let program = self.subject.program;
        let cells = self.types.cells;
        for (id, variable) in program.variables.iter_enumerated() {
            for value in variable.saved.iter() {
                self.write_value(id.into(), &self.literals.stored(id.into(), &value), None);
            }
            let outside = match variable.outside {
                None => Type::NEVER,
                Some(Outside::Slider { whole, reach }) => Type::between(-reach, reach, whole),
                Some(Outside::Cloud | Outside::Exposed | Outside::Library) => Type::ANY,
            };
            self.write(id.into(), outside, None);
        }
        let open = program.routines.iter().filter(|routine| routine.is_open());
        for &id in open.flat_map(|routine| routine.parameters()) {
            self.write(cells.parameter(id), Type::ANY, None);
        }
        self.seed_properties();
    }

    /// Walks routines until no type widens. It takes them in rotation, so that a routine that reads
    /// many cells is not walked again for each of them.
    fn settle(&mut self) {
        let mut next = RoutineId::new(0);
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
