//! One walk through a routine, which types its expressions and writes to the cells.

use super::lattice::{ANY_TEXT, BOOLEAN, EMPTY, TEXT, Type};
use super::{Inference, MOST_WALKS, operators};
use crate::analysis::PlannedCall;
use crate::analysis::cells::Cell;
use crate::blocks::{Row, Timing, Trait};
use crate::call_graph::CallForm;
use crate::declarations::{self, Form, Shape};
use crate::ir::{
    Action, Arithmetic, Call, Expr, LibraryCall, ListQuery, Loop, Op, Operator, RoutineId,
    SpriteId, Stmt, VariableId,
};

/// How many last writes are remembered. With no limit, each branch would cost time in proportion to
/// the script before it.
const MOST_KNOWN: usize = 48;

/// The variables whose last write is known, the latest last.
type Known = Vec<(VariableId, Type)>;
/// What a loop's later turns add to each variable's type. `None` stands for all that it can hold.
pub type Widenings = Vec<(VariableId, Option<Type>)>;

pub(super) fn walk(inference: &mut Inference, id: RoutineId) {
    let routine = &inference.subject.program.routines[id];
    let mut walk =
        Walk { inference, id, sprite: routine.sprite, known: Vec::new(), has_left: false };
    routine.hat_input().into_iter().for_each(|input| walk.expr(input));
    walk.stack(&routine.body);
    if routine.reports() && !walk.has_left {
        walk.write(walk.inference.types.cells.result(id), Type::only(EMPTY));
    }
}

struct Walk<'a, 'b> {
    inference: &'a mut Inference<'b>,
    id: RoutineId,
    sprite: SpriteId,
    known: Known,
    /// Whether every path to this point has passed a `stop this script`.
    has_left: bool,
}

fn find(known: &Known, variable: VariableId) -> Option<Type> {
    known.iter().find(|(id, _)| *id == variable).map(|&(_, found)| found)
}

impl Walk<'_, '_> {
    fn read(&mut self, cell: Cell) -> Type {
        self.inference.read(cell, self.id)
    }

    fn write(&mut self, cell: Cell, value: Type) {
        self.inference.write(cell, value, Some(self.id));
    }

    fn store(&mut self, cell: Cell, value: &Expr) {
        match self.inference.literals.value(value) {
            Some(literal) => self.inference.write_value(cell, &literal, Some(self.id)),
            None => self.write(cell, self.inference.types.of(value)),
        }
    }

    fn remember(&mut self, variable: VariableId, value: Type) {
        self.known.retain(|(id, _)| *id != variable);
        if self.known.len() == MOST_KNOWN {
            self.known.remove(0);
        }
        self.known.push((variable, value));
    }

    fn stack(&mut self, body: &[Stmt]) {
        body.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let cells = self.inference.types.cells;
        // These evaluate an input again after other scripts have run.
        if matches!(stmt.action, Action::WaitUntil { .. })
            || matches!(stmt.action, Action::Command { block, .. } if block.is(Trait::Rereads))
        {
            self.known.clear();
        }
        // A loop types its own input, which it may evaluate in each turn.
        if !matches!(stmt.action, Action::Loop { .. }) {
            stmt.inputs().for_each(|input| self.expr(input));
        }
        match &stmt.action {
            &Action::Set { variable, ref value } => {
                self.store(variable.into(), value);
                self.remember(variable, self.inference.types.of(value));
            }
            Action::List { list, change } => {
                change.item().into_iter().for_each(|item| self.store((*list).into(), item));
            }
            Action::If { then, otherwise, .. } => self.branches(then, otherwise),
            Action::Loop { kind, body } => self.repeat(stmt, kind, body),
            Action::Group { body } => self.stack(body),
            Action::Call(call) => self.call(call, self.inference.pacing.call_in_stmt(stmt)),
            Action::Return { value } => {
                match value {
                    Some(value) => self.store(cells.result(self.id), value),
                    None => self.write(cells.result(self.id), Type::only(EMPTY)),
                }
                self.has_left = true;
            }
            Action::Command { block, timing, inputs } => self.command(block, *timing, inputs),
            Action::Library { call, stacks } => {
                self.library(call);
                let has_left = self.has_left;
                for body in stacks {
                    self.known.clear();
                    self.stack(body);
                    self.known.clear();
                }
                self.has_left = has_left;
            }
            Action::WaitUntil { .. } | Action::Skip { .. } => {}
        }
    }

    fn branches(&mut self, then: &[Stmt], otherwise: &[Stmt]) {
        let (before, had_left) = (self.known.clone(), self.has_left);
        self.stack(then);
        let after_then = std::mem::replace(&mut self.known, before);
        let then_left = std::mem::replace(&mut self.has_left, had_left);
        self.stack(otherwise);
        if self.has_left && !then_left {
            (self.known, self.has_left) = (after_then, false);
        } else if !then_left {
            self.known.retain_mut(|(id, known)| {
                find(&after_then, *id).map(|other| *known = known.or(other)).is_some()
            });
        }
    }

    /// Walks a loop's body once. If a variable has a wider type at the end of the body than at its
    /// start, that is noted for the loop, and the routine is walked again.
    fn repeat(&mut self, stmt: &Stmt, kind: &Loop, body: &[Stmt]) {
        let (once, each_turn) = match kind {
            Loop::Repeat { times } => (Some(times), None),
            Loop::While { condition } => (None, Some(condition)),
            Loop::ForEach { last, .. } => (None, Some(last)),
            Loop::Forever => (None, None),
        };
        once.into_iter().for_each(|input| self.expr(input));
        let mut widenings = self.inference.loop_heads.remove(&stmt.id).unwrap_or_default();
        let yields = self.inference.pacing.yields_each_turn(stmt);
        if yields || self.inference.walks[self.id] > MOST_WALKS {
            self.known.clear();
        }
        self.known.retain_mut(|(id, known)| {
            let mut wider = widenings.iter().filter(|(other, _)| other == id);
            wider.all(|(_, wider)| wider.map(|wider| *known = known.or(wider)).is_some())
        });
        let (head, had_left) = (self.known.clone(), self.has_left);
        each_turn.into_iter().for_each(|input| self.expr(input));
        let exit = self.known.clone();
        if let Loop::ForEach { variable, .. } = *kind {
            let count = Type { low: 1.0, ..Type::WHOLE };
            self.write(variable.into(), count);
            self.remember(variable, count);
        }
        self.stack(body);

        for &(id, at_head) in head.iter().filter(|_| !self.has_left) {
            let at_end = find(&self.known, id).map(|at_end| at_end.or(at_head));
            if at_end != Some(at_head) {
                widenings.retain(|(other, _)| *other != id);
                widenings.push((id, at_end.map(Type::widened)));
                self.inference.pending.insert(self.id);
            }
        }
        self.inference.loop_heads.insert(stmt.id, widenings);
        (self.known, self.has_left) = (exit, had_left || matches!(kind, Loop::Forever));
    }

    fn call(&mut self, call: &Call, planned: PlannedCall) {
        let cells = self.inference.types.cells;
        let parameters = self.inference.subject.program.routines[call.callee].parameters();
        for (&id, argument) in parameters.iter().zip(&call.arguments) {
            self.store(cells.parameter(id), argument);
        }
        let effects = &self.inference.effects[call.callee];
        if matches!(planned.form, CallForm::Yielding { .. }) || effects.is_opaque {
            self.known.clear();
        }
        self.known.retain(|&(id, _)| !effects.writes(id));
    }

    fn command(&mut self, block: &Row, timing: Timing, inputs: &[Expr]) {
        let amounts = inputs.iter().map(|input| self.inference.types.of(input).as_number());
        let amount = amounts.fold(Type::NEVER, Type::or);
        self.inference.change_properties(self.id, block, amount);
        if timing != Timing::Instant {
            self.known.clear();
        }
    }

    fn library(&mut self, call: &LibraryCall) -> Type {
        let declaration = &self.inference.subject.libraries[call.block];
        if declaration.form != Form::Plain || !declaration.effects.is_quiet() {
            self.known.clear();
        }
        match declaration.shape {
            Shape::Reporter(declarations::Type::Number) => Type::NUMBER,
            Shape::Reporter(declarations::Type::Text) => Type::only(ANY_TEXT),
            Shape::Reporter(declarations::Type::Boolean) => Type::only(BOOLEAN),
            Shape::Reporter(declarations::Type::Any)
            | Shape::Command
            | Shape::EdgeHat
            | Shape::EventHat => Type::ANY,
        }
    }

    fn expr(&mut self, expr: &Expr) {
        expr.inputs().for_each(|input| self.expr(input));
        let cells = self.inference.types.cells;
        self.inference.types.exprs[expr.id] = match &expr.op {
            Op::Literal(_) => {
                self.inference.literals.value(expr).map_or(Type::ANY, |it| Type::of(&it))
            }
            &Op::Variable(id) => {
                let held = self.read(id.into());
                find(&self.known, id).unwrap_or(held)
            }
            &Op::VariableOf(id) => self.read(id.into()),
            &Op::Parameter(id) => self.read(cells.parameter(id)),
            Op::Operator(operator) => self.operator(operator),
            Op::List { list, query } => match query {
                ListQuery::Item { .. } => self.read((*list).into()).or(Type::only(EMPTY)),
                ListQuery::Position { .. } | ListQuery::Count => Type::COUNT,
                ListQuery::Has { .. } => Type::only(BOOLEAN),
                ListQuery::Items => Type::only(ANY_TEXT),
            },
            Op::Sense { block, of, .. } => {
                self.inference.sensed(self.id, block, of.unwrap_or(self.sprite))
            }
            Op::Attribute { .. } => Type::ANY,
            Op::Call(call) => {
                self.call(call, self.inference.pacing.call_in_expr(expr));
                self.read(cells.result(call.callee))
            }
            Op::Library(call) => self.library(call),
        };
    }

    fn operator(&self, operator: &Operator) -> Type {
        let of = |input: &Expr| self.inference.types.of(input);
        match operator {
            Operator::Arithmetic { operator: Arithmetic::Multiply, left, right }
                if is_same(left, right) =>
            {
                operators::square(of(left))
            }
            Operator::Arithmetic { operator, left, right } => {
                operators::arithmetic(*operator, of(left), of(right))
            }
            Operator::Math { function, input } => operators::math(*function, of(input)),
            Operator::Random { from, to } => operators::random(of(from), of(to)),
            Operator::Compare { .. }
            | Operator::And { .. }
            | Operator::Or { .. }
            | Operator::Not { .. }
            | Operator::Contains { .. } => Type::only(BOOLEAN),
            Operator::Join { left, right } => {
                operators::join([(left, of(left)), (right, of(right))])
            }
            Operator::Letter { .. } => Type::only(EMPTY | TEXT),
            Operator::Length { .. } => Type::COUNT,
        }
    }
}

/// Whether two inputs are sure to have one value.
fn is_same(a: &Expr, b: &Expr) -> bool {
    let same_op = match (&a.op, &b.op) {
        (Op::Variable(a), Op::Variable(b)) => a == b,
        (Op::Parameter(a), Op::Parameter(b)) => a == b,
        (Op::Literal(a), Op::Literal(b)) => a == b,
        (
            Op::Operator(Operator::Arithmetic { operator: a, .. }),
            Op::Operator(Operator::Arithmetic { operator: b, .. }),
        ) => a == b,
        (_, _) => false,
    };
    same_op && a.inputs().zip(b.inputs()).all(|(a, b)| is_same(a, b))
}
