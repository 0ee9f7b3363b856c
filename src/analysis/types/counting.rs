//! Which cells are worth proving whole: those that feed a position or a count. Any other is left
//! open to fractions, so that a page or an edit may store one there.

use index_vec::IndexVec;

use crate::analysis::cells::{Cell, Cells};
use crate::ir::{
    Action, Arithmetic, Expr, ListChange, ListQuery, Loop, Math, Op, Operator, Program, each_stmt,
};

pub fn counting_cells(program: &Program) -> IndexVec<Cell, bool> {
    let cells = Cells::new(program);
    let mut feeders = cells.table(Vec::new());
    let mut pending = Vec::new();
    for (id, routine) in program.routines.iter_enumerated() {
        each_stmt(&routine.body, &mut |stmt| {
            cells.each_store(program, (id, stmt), &mut |cell, value| {
                add_terms(cells, value, &mut feeders[cell]);
            });
            if let Action::Loop { kind: Loop::Repeat { times: count }, .. }
            | Action::Loop { kind: Loop::ForEach { last: count, .. }, .. }
            | Action::List { change: ListChange::Replace { position: count, .. }, .. } =
                &stmt.action
            {
                add_terms(cells, count, &mut pending);
            }
        });
        routine.each_expr(&mut |expr| {
            if let Op::List { query: ListQuery::Item { position }, .. }
            | Op::Operator(Operator::Letter { position, .. }) = &expr.op
            {
                add_terms(cells, position, &mut pending);
            }
        });
    }
    let mut counts = cells.table(false);
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut counts[cell], true) {
            pending.extend(&feeders[cell]);
        }
    }
    counts
}

/// Adds the cells that have to be whole for the expression to be whole.
fn add_terms(cells: Cells, expr: &Expr, terms: &mut Vec<Cell>) {
    let Op::Operator(operator) = &expr.op else { return terms.extend(cells.sources(expr)) };
    let keeps_whole = match operator {
        Operator::Arithmetic { operator, .. } => *operator != Arithmetic::Divide,
        Operator::Math { function, .. } => *function == Math::Abs,
        Operator::Random { .. } => true,
        Operator::Compare { .. }
        | Operator::And { .. }
        | Operator::Or { .. }
        | Operator::Not { .. }
        | Operator::Join { .. }
        | Operator::Letter { .. }
        | Operator::Length { .. }
        | Operator::Contains { .. } => false,
    };
    if keeps_whole {
        expr.inputs().for_each(|input| add_terms(cells, input, terms));
    }
}
