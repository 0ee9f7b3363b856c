//! Which cells are worth proving whole: those that feed a position or a count. Any other is left
//! open to fractions, so that a page or an edit may store one there.

use crate::analysis::cells::{Cell, Cells};
use crate::ir::{Action, Arithmetic, Expr, Math, Op, Program, each_stmt};

/// By cell.
pub fn counting_cells(program: &Program) -> Vec<bool> {
    let cells = Cells::new(program);
    let mut feeders = vec![Vec::new(); cells.count];
    let mut pending = Vec::new();
    for (id, routine) in program.routines.iter().enumerate() {
        each_stmt(&routine.body, &mut |stmt| {
            cells.each_store(program, (id, stmt), &mut |cell, value| {
                add_terms(cells, value, &mut feeders[cell]);
            });
            if matches!(stmt.action, Action::Repeat | Action::ForEach(_) | Action::Replace(_)) {
                add_terms(cells, &stmt.args[0], &mut pending);
            }
        });
        routine.each_expr(&mut |expr| match expr.op {
            Op::Item(_) => add_terms(cells, &expr.args[0], &mut pending),
            Op::Letter => add_terms(cells, &expr.args[1], &mut pending),
            _ => {}
        });
    }
    let mut counts = vec![false; cells.count];
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut counts[cell], true) {
            pending.extend(&feeders[cell]);
        }
    }
    counts
}

/// The cells that have to be whole for the expression to be.
fn add_terms(cells: Cells, expr: &Expr, terms: &mut Vec<Cell>) {
    match expr.op {
        Op::Arithmetic(Arithmetic::Divide) => {}
        Op::Arithmetic(_) | Op::Math(Math::Abs) | Op::Random => {
            expr.args.iter().for_each(|arg| add_terms(cells, arg, terms));
        }
        _ => terms.extend(cells.sources(expr)),
    }
}
