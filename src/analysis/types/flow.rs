//! One walk through a routine, which types its expressions and writes to the cells.

use super::lattice::{ANY_TEXT, BOOLEAN, EMPTY, TEXT, Type};
use super::{Inference, MOST_WALKS, operators};
use crate::analysis::PlannedCall;
use crate::analysis::calls::CallForm;
use crate::analysis::cells::Cell;
use crate::ir::{
    Action, Arithmetic, Expr, Gives, Op, Primitive, RoutineId, SpriteId, Stmt, Timing, Trait,
    VariableId,
};
use crate::library::{self, LibraryBlock, Shape};

/// More would make each branch cost time in proportion to the script before it.
const MOST_KNOWN: usize = 48;

/// The variables whose last write is known, the latest last.
type Known = Vec<(VariableId, Type)>;
/// `None` stands for all that the variable can hold.
pub type Widenings = Vec<(VariableId, Option<Type>)>;

pub(super) fn walk(inference: &mut Inference, id: RoutineId) {
    let routine = &inference.subject.program.routines[id];
    let mut walk =
        Walk { inference, id, sprite: routine.sprite, known: Vec::new(), has_left: false };
    routine.hat_input().into_iter().for_each(|input| _ = walk.expr(input));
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
    /// Whether every way here has passed a `stop this script`.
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
        if !self.inference.subject.options.no_optimize {
            self.known.push((variable, value));
        }
    }

    fn stack(&mut self, body: &[Stmt]) {
        body.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let cells = self.inference.types.cells;
        match stmt.action {
            Action::While | Action::ForEach(_) => return self.repeat(stmt, &stmt.args),
            Action::WaitUntil => self.known.clear(),
            _ => {}
        }
        let args: Vec<Type> = stmt.args.iter().map(|arg| self.expr(arg)).collect();
        match stmt.action {
            Action::Set(variable) => {
                self.store(variable, &stmt.args[0]);
                self.remember(variable, args[0]);
            }
            Action::Add(list) => self.store(list, &stmt.args[0]),
            Action::Insert(list) | Action::Replace(list) => self.store(list, &stmt.args[1]),
            Action::If => self.branches(&stmt.bodies[0], &stmt.bodies[1]),
            Action::Repeat | Action::Forever => self.repeat(stmt, &[]),
            Action::Group => self.stack(&stmt.bodies[0]),
            Action::Call(callee) => {
                self.call(callee, &stmt.args, self.inference.pacing.call_in_stmt(stmt));
            }
            Action::Return => {
                match stmt.args.first() {
                    Some(value) => self.store(cells.result(self.id), value),
                    None => self.write(cells.result(self.id), Type::only(EMPTY)),
                }
                self.has_left = true;
            }
            Action::Command(primitive) => self.command(primitive, &args),
            Action::Library(block) => {
                self.library(block);
                let has_left = self.has_left;
                for body in &stmt.bodies {
                    self.known.clear();
                    self.stack(body);
                    self.known.clear();
                }
                self.has_left = has_left;
            }
            Action::While | Action::ForEach(_) | Action::WaitUntil => {}
            Action::Delete(_) | Action::Clear(_) | Action::Skip => {}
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

    /// The body is walked once. If its end knows less than its start, the routine is walked again.
    fn repeat(&mut self, stmt: &Stmt, each_turn: &[Expr]) {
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
        each_turn.iter().for_each(|input| _ = self.expr(input));
        let exit = self.known.clone();
        if let Action::ForEach(variable) = stmt.action {
            let count = Type { low: 1.0, ..Type::WHOLE };
            self.write(variable, count);
            self.remember(variable, count);
        }
        self.stack(&stmt.bodies[0]);

        for &(id, at_head) in head.iter().filter(|_| !self.has_left) {
            let at_end = find(&self.known, id).map(|at_end| at_end.or(at_head));
            if at_end != Some(at_head) {
                widenings.retain(|(other, _)| *other != id);
                widenings.push((id, at_end.map(Type::widened)));
                self.inference.pending.insert(self.id);
            }
        }
        self.inference.loop_heads.insert(stmt.id, widenings);
        (self.known, self.has_left) = (exit, had_left || matches!(stmt.action, Action::Forever));
    }

    fn call(&mut self, callee: RoutineId, args: &[Expr], planned: PlannedCall) {
        let cells = self.inference.types.cells;
        let parameters = self.inference.subject.program.routines[callee].parameters();
        parameters.zip(args).for_each(|(id, arg)| self.store(cells.parameter(id), arg));
        let effects = &self.inference.effects[callee];
        if matches!(planned.form, CallForm::Yielding { .. }) || effects.is_opaque {
            self.known.clear();
        }
        self.known.retain(|&(id, _)| !effects.writes.contains(id));
    }

    fn command(&mut self, primitive: Primitive, args: &[Type]) {
        let cells = self.inference.types.cells;
        let is_huge = |arg: &Type| arg.as_number().magnitude() > 1e300;
        if primitive.is(Trait::Travels) && args.iter().any(is_huge) {
            self.write(cells.position(self.sprite), Type::NEVER.or_nan(true));
            self.write(cells.any_position(), Type::NEVER.or_nan(true));
        }
        if primitive.is(Trait::Follows) {
            let anywhere = self.read(cells.any_position());
            self.write(cells.position(self.sprite), anywhere);
        }
        if primitive.timing != Timing::Instant {
            self.known.clear();
        }
    }

    fn library(&mut self, block: LibraryBlock) -> Type {
        let declaration = &self.inference.subject.libraries[block];
        if declaration.form != library::Form::Plain || !declaration.effects.is_quiet() {
            self.known.clear();
        }
        match declaration.shape {
            Shape::Reporter(library::Type::Number) => Type::NUMBER,
            Shape::Reporter(library::Type::Text) => Type::only(ANY_TEXT),
            Shape::Reporter(library::Type::Boolean) => Type::only(BOOLEAN),
            _ => Type::ANY,
        }
    }

    fn expr(&mut self, expr: &Expr) -> Type {
        expr.args.iter().for_each(|arg| _ = self.expr(arg));
        let cells = self.inference.types.cells;
        let arg = |index: usize| self.inference.types.of(&expr.args[index]);
        let found = match expr.op {
            Op::Literal(_) => {
                self.inference.literals.value(expr).map_or(Type::ANY, |it| Type::of(&it))
            }
            Op::Variable(id) => {
                let held = self.read(id);
                find(&self.known, id).unwrap_or(held)
            }
            Op::VariableOf(id) => self.read(id),
            Op::Parameter(id) => self.read(cells.parameter(id)),
            Op::Arithmetic(Arithmetic::Multiply) if is_same(&expr.args[0], &expr.args[1]) => {
                operators::square(arg(0))
            }
            Op::Arithmetic(operator) => operators::arithmetic(operator, arg(0), arg(1)),
            Op::Math(function) => operators::math(function, arg(0)),
            Op::Random => operators::random(arg(0), arg(1)),
            Op::Compare(_) | Op::And | Op::Or | Op::Not | Op::Contains | Op::Has(_) => {
                Type::only(BOOLEAN)
            }
            Op::Join => operators::join(&expr.args, [arg(0), arg(1)]),
            Op::Letter => Type::only(EMPTY | TEXT),
            Op::Length | Op::Count(_) | Op::Position(_) => Type::COUNT,
            Op::Item(list) => self.read(list).or(Type::only(EMPTY)),
            Op::Items(_) => Type::only(ANY_TEXT),
            Op::Sense(primitive, of) => self.sense(primitive.gives, of.unwrap_or(self.sprite)),
            Op::Attribute(..) => Type::ANY,
            Op::Call(callee) => {
                self.call(callee, &expr.args, self.inference.pacing.call_in_expr(expr));
                self.read(cells.result(callee))
            }
            Op::Library(block) => self.library(block),
        };
        let is_declined = self.inference.subject.options.no_optimize && expr.literal().is_none();
        let found = if is_declined && found != Type::only(BOOLEAN) { Type::ANY } else { found };
        self.inference.types.exprs[expr.id] = found;
        found
    }

    fn sense(&mut self, gives: Gives, sprite: SpriteId) -> Type {
        let cells = self.inference.types.cells;
        match gives {
            Gives::Nothing => Type::NEVER,
            Gives::Boolean => Type::only(BOOLEAN),
            Gives::Text => Type::only(ANY_TEXT),
            Gives::Whole => Type::between(-1e15, 1e15, true),
            Gives::Fraction => Type::FRACTION,
            Gives::Coordinate => self.read(cells.position(sprite)),
            Gives::Distance => {
                let anywhere = self.read(cells.any_position());
                Type { low: 0.0, high: 4.0 * anywhere.high, ..anywhere }
            }
        }
    }
}

/// Whether two inputs are sure to have one value.
fn is_same(a: &Expr, b: &Expr) -> bool {
    let same_op = match (&a.op, &b.op) {
        (Op::Variable(a), Op::Variable(b)) | (Op::Parameter(a), Op::Parameter(b)) => a == b,
        (Op::Literal(a), Op::Literal(b)) => a == b,
        (Op::Arithmetic(a), Op::Arithmetic(b)) => a == b,
        _ => false,
    };
    same_op && a.args.iter().zip(&b.args).all(|(a, b)| is_same(a, b))
}
