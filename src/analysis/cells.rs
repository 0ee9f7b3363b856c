//! The places that hold values, numbered in one row for the analyses that follow values about.

use crate::ir::{Action, Expr, Op, ParameterId, Program, RoutineId, SpriteId, Stmt};

/// A variable's or a list's cell is its id.
pub type Cell = usize;

#[derive(Clone, Copy)]
pub struct Cells {
    parameters: Cell,
    results: Cell,
    positions: Cell,
    pub count: usize,
}

impl Cells {
    pub fn new(program: &Program) -> Self {
        let parameters = program.variables.len();
        let results = parameters + program.parameters.len();
        let positions = results + program.routines.len();
        Self { parameters, results, positions, count: positions + program.sprites.len() + 1 }
    }

    pub fn parameter(self, id: ParameterId) -> Cell {
        self.parameters + id
    }

    pub fn result(self, id: RoutineId) -> Cell {
        self.results + id
    }

    /// A sprite's x and y.
    pub fn position(self, id: SpriteId) -> Cell {
        self.positions + id
    }

    /// Those of all sprites together.
    pub fn any_position(self) -> Cell {
        self.count - 1
    }

    /// The cells whose value an expression may give unchanged.
    pub fn sources(self, expr: &Expr) -> Vec<Cell> {
        match &expr.op {
            Op::Variable(_) | Op::VariableOf(_) | Op::Item(_) | Op::Attribute(..) => {
                expr.read().to_vec()
            }
            &Op::Parameter(id) => vec![self.parameter(id)],
            &Op::Call(id) => vec![self.result(id)],
            _ => Vec::new(),
        }
    }

    /// Visits each value that a statement puts in a cell, the arguments of its reporters included.
    pub fn each_store<'a>(
        self,
        program: &Program,
        (routine, stmt): (RoutineId, &'a Stmt),
        visit: &mut impl FnMut(Cell, &'a Expr),
    ) {
        let mut pass = |callee: RoutineId, args: &'a [Expr]| {
            let parameters = program.routines[callee].parameters();
            parameters.zip(args).for_each(|(id, arg)| visit(self.parameter(id), arg));
        };
        stmt.each_expr(&mut |expr| {
            if let Op::Call(callee) = expr.op {
                pass(callee, &expr.args);
            }
        });
        match (&stmt.action, stmt.args.last()) {
            (&Action::Call(callee), _) => pass(callee, &stmt.args),
            (
                &(Action::Set(id) | Action::Add(id) | Action::Insert(id) | Action::Replace(id)),
                Some(value),
            ) => visit(id, value),
            (Action::Return, Some(value)) => visit(self.result(routine), value),
            _ => {}
        }
    }
}
