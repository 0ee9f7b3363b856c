//! Which values may be text. NaN and a missing item are accidents, which a plain build assumes away.
//! Text that a project stores or that a player types is no accident, whatever the replays saw.

use index_vec::IndexVec;

use crate::analysis::Analysis;
use crate::analysis::cells::{Cell, Cells};
use crate::blocks::{self, Gives};
use crate::ir::{self, Expr, ListQuery, Op, Operator, Outside, Program, Value, cast};
use crate::select::{BinaryOp, Cast, Term};

/// The most troublesome text that a value may be, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Text {
    None,
    /// Text that is no number.
    Words,
    /// Text that may spell a number.
    Digits,
    /// What comes from outside the project, in any spelling and letter case.
    Typed,
}

pub struct Texts {
    cells: Cells,
    held: IndexVec<Cell, Text>,
}

impl Texts {
    pub fn new(program: &Program, analysis: &Analysis) -> Self {
        let cells = Cells::new(program);
        let (mut held, mut fed) = (cells.table(Text::None), cells.table(Vec::new()));
        for (id, variable) in program.variables.iter_enumerated() {
            let saved =
                variable.saved.iter().map(|it| of_value(&analysis.literals.stored(id.into(), &it)));
            held[Cell::from(id)] = match variable.outside {
                Some(Outside::Cloud | Outside::Exposed | Outside::Library) => Text::Typed,
                Some(Outside::Slider { .. }) | None => saved.max().unwrap_or(Text::None),
            };
        }
        for (id, routine) in program.routines.iter_enumerated() {
            ir::each_stmt(&routine.body, &mut |stmt| {
                cells.each_store(program, (id, stmt), &mut |cell, value| {
                    held[cell] = held[cell].max(of_expr(value, analysis));
                    cells.sources(value).into_iter().for_each(|source| fed[source].push(cell));
                });
            });
        }
        let mut pending: Vec<Cell> = held.indices().collect();
        while let Some(source) = pending.pop() {
            for &cell in &fed[source] {
                if held[cell] < held[source] {
                    held[cell] = held[source];
                    pending.push(cell);
                }
            }
        }
        Self { cells, held }
    }

    pub fn of(&self, term: &Term) -> Text {
        match term {
            Term::Literal(value) => of_value(value),
            &Term::Variable(id)
            | &Term::VariableOf(id)
            | &Term::Element { list: id, .. }
            | &Term::LastElement { list: id } => self.held[Cell::from(id)],
            &Term::Parameter(id) => self.held[self.cells.parameter(id)],
            &Term::Call { callee, .. } => self.held[self.cells.result(callee)],
            Term::Binary { left, operator: BinaryOp::NullishCoalescing, .. } => self.of(left),
            Term::Function { name: "itemOf", arguments } => self.of(&arguments[0]),
            Term::Template { values, .. } => {
                values.iter().map(|it| self.of(it)).fold(Text::Digits, Text::max)
            }
            Term::Function { name: "letterOf" | "joinItems", arguments } => {
                self.of(&arguments[0]).max(Text::Digits)
            }
            Term::CharAt { text: value, .. } | Term::Cast { to: Cast::Text, value, .. } => {
                self.of(value).max(Text::Digits)
            }
            Term::Property { name, .. } | Term::Method { name, .. } => {
                blocks::member(name).map_or(Text::None, of_row)
            }
            Term::Library(_) | Term::Cast { to: Cast::Value, .. } => Text::Typed,
            _ => Text::None,
        }
    }
}

fn of_value(value: &Value) -> Text {
    match value {
        Value::Text(text) if cast::parse_number(text).is_some() => Text::Digits,
        Value::Text(_) => Text::Words,
        Value::Number(_) | Value::Boolean(_) => Text::None,
    }
}

fn of_row(row: &blocks::Row) -> Text {
    match (row.name, row.gives) {
        ("answer" | "username" | "lastKeyPressed", _) => Text::Typed,
        (_, Gives::Text | Gives::Value) => Text::Digits,
        _ => Text::None,
    }
}

/// Apart from what it takes over from a cell.
fn of_expr(expr: &Expr, analysis: &Analysis) -> Text {
    match &expr.op {
        Op::Literal(_) => analysis.literals.value(expr).map_or(Text::None, |it| of_value(&it)),
        Op::Sense { block, .. } => of_row(block),
        Op::Library(_) => Text::Typed,
        Op::Operator(Operator::Join { .. } | Operator::Letter { .. }) => {
            expr.inputs().map(|input| of_expr(input, analysis)).fold(Text::Digits, Text::max)
        }
        Op::List { query: ListQuery::Items, .. } => Text::Digits,
        _ => Text::None,
    }
}
