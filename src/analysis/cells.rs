//! A cell is a place that holds values: a variable, a list, a parameter, a custom reporter's result
//! or a sprite's position, direction or size. Cells are numbered together, for the analyses that follow values.

use index_vec::IndexVec;

use crate::ir::{
    Action, Call, Expr, ListQuery, Op, ParameterId, Program, RoutineId, SpriteId, Stmt, VariableId,
};

index_vec::define_index_type! {
    pub struct Cell = u32;
}

/// Where the cells of each kind begin. The variables and lists come first.
#[derive(Clone, Copy)]
pub struct Cells {
    parameters: Cell,
    results: Cell,
    /// Each sprite has three.
    properties: Cell,
    any_position: Cell,
}

impl From<VariableId> for Cell {
    fn from(id: VariableId) -> Self {
        Self::new(id.index())
    }
}

impl Cells {
    pub fn new(program: &Program) -> Self {
        let parameters = Cell::new(program.variables.len());
        let results = parameters + program.parameters.len();
        let properties = results + program.routines.len();
        Self {
            parameters,
            results,
            properties,
            any_position: properties + 3 * program.sprites.len(),
        }
    }

    /// A table with this value for each cell.
    pub fn table<T: Clone>(self, value: T) -> IndexVec<Cell, T> {
        vec![value; self.any_position.index() + 1].into()
    }

    pub fn is_variable(self, cell: Cell) -> bool {
        cell < self.parameters
    }

    pub fn parameter(self, id: ParameterId) -> Cell {
        self.parameters + id.index()
    }

    pub fn result(self, id: RoutineId) -> Cell {
        self.results + id.index()
    }

    /// A sprite's x and y.
    pub fn position(self, id: SpriteId) -> Cell {
        self.properties + 3 * id.index()
    }

    pub fn direction(self, id: SpriteId) -> Cell {
        self.position(id) + 1
    }

    pub fn size(self, id: SpriteId) -> Cell {
        self.position(id) + 2
    }

    /// The positions of all sprites together.
    pub fn any_position(self) -> Cell {
        self.any_position
    }

    /// The cells whose value an expression may give unchanged.
    pub fn sources(self, expr: &Expr) -> Vec<Cell> {
        match &expr.op {
            Op::Variable(_)
            | Op::VariableOf(_)
            | Op::List { query: ListQuery::Item { .. }, .. }
            | Op::Attribute { .. } => expr.read().iter().map(|&id| id.into()).collect(),
            &Op::Parameter(id) => vec![self.parameter(id)],
            Op::Call(call) => vec![self.result(call.callee)],
            Op::Literal(_)
            | Op::Operator(_)
            | Op::List { .. }
            | Op::Sense { .. }
            | Op::Library(_) => Vec::new(),
        }
    }

    /// Visits each value that a statement puts in a cell, the arguments of its reporters included.
    pub fn each_store<'a>(
        self,
        program: &Program,
        (routine, stmt): (RoutineId, &'a Stmt),
        visit: &mut impl FnMut(Cell, &'a Expr),
    ) {
        let mut pass = |call: &'a Call| {
            let parameters = program.routines[call.callee].parameters().iter();
            parameters.zip(&call.arguments).for_each(|(&id, it)| visit(self.parameter(id), it));
        };
        stmt.each_expr(&mut |expr| {
            if let Op::Call(call) = &expr.op {
                pass(call);
            }
        });
        match &stmt.action {
            Action::Call(call) => pass(call),
            Action::Set { variable, value } => visit((*variable).into(), value),
            Action::List { list, change } => {
                change.item().into_iter().for_each(|item| visit((*list).into(), item));
            }
            Action::Return { value } => value.iter().for_each(|it| visit(self.result(routine), it)),
            Action::If { .. }
            | Action::Loop { .. }
            | Action::Group { .. }
            | Action::WaitUntil { .. }
            | Action::Command { .. }
            | Action::Library { .. }
            | Action::Skip { .. } => {}
        }
    }
}
