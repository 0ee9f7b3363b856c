//! Stack blocks, but for the C blocks.

use super::Emitter;
use super::ast::{self, AssignOp, Js, JsStmt, Postfix};
use super::expressions::joined_parts;
use crate::analysis::Ending;
use crate::analysis::types::{ANY_TEXT, NUMBER};
use crate::ir::{Access, Action, Arithmetic, Expr, Op, Primitive, Stmt, Timing, Value, VariableId};

/// What has to follow when a statement ends by coming back from a promise block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterPromise {
    Nothing,
    /// The loop's next turn, with no `yield` before it.
    Continue,
    LeaveWarp,
    /// The method returns true, for its caller to do one of the above.
    Tell,
}

impl AfterPromise {
    fn stmt(self) -> Option<JsStmt> {
        match self {
            Self::Nothing => None,
            Self::Continue => Some(ast::continue_stmt()),
            Self::LeaveWarp => Some(ast::this().dot("leaveWarp").invoke([]).into_stmt()),
            Self::Tell => Some(ast::return_stmt(Some(ast::boolean(true)))),
        }
    }
}

impl Emitter<'_> {
    /// `after` is for its last statement.
    pub(super) fn stack(&mut self, body: &[Stmt], after: AfterPromise) -> Vec<JsStmt> {
        let mut stmts = Vec::with_capacity(body.len() + 1);
        for (index, stmt) in body.iter().enumerate() {
            let is_last = index + 1 == body.len();
            self.statement(stmt, if is_last { after } else { AfterPromise::Nothing }, &mut stmts);
        }
        stmts
    }

    pub(super) fn statement(&mut self, stmt: &Stmt, after: AfterPromise, out: &mut Vec<JsStmt>) {
        let first = out.len();
        let ending = self.analysis.endings.of(stmt);
        let within = if ending == Ending::Sometimes { after } else { AfterPromise::Nothing };
        // A block that only sometimes waits gives whether it did.
        let run = |call: Js| match within.stmt() {
            Some(then) => ast::if_stmt(call, then, None),
            None => call.into_stmt(),
        };
        let args = &stmt.args;
        match stmt.action {
            Action::Set(variable) => out.push(self.set(variable, &args[0]).into_stmt()),
            Action::Add(list) => out.push(self.list_command("addItem", list, args)),
            Action::Delete(list) => out.push(self.list_command("deleteItem", list, args)),
            Action::Insert(list) => out.push(self.list_command("insertItem", list, args)),
            Action::Replace(list) => out.push(self.replace(list, args)),
            Action::Clear(list) => out.push(self.list_command("deleteAllItems", list, args)),
            Action::If => out.push(self.if_else(stmt, within)),
            Action::Group => out.push(ast::block(self.stack(&stmt.bodies[0], within))),
            Action::Repeat | Action::While | Action::Forever | Action::ForEach(_) => {
                self.repeat(stmt, out);
            }
            Action::WaitUntil => self.wait_until(stmt, out),
            Action::Call(callee) => {
                out.push(run(self.call(callee, args, self.analysis.pacing.call_in_stmt(stmt))));
            }
            Action::Return => self.exit(args.first(), out),
            Action::Command(primitive) => out.push(run(self.command(primitive, args))),
            Action::Library(block) => self.library_command(block, stmt, out),
            Action::Skip => self.evaluate(args, out),
        }
        if ending == Ending::Always {
            out.extend(after.stmt());
        }
        if !stmt.comments.is_empty() {
            let span = self.note(&stmt.comments, None, false);
            match out.get_mut(first) {
                Some(first) => ast::set_span(first, span),
                None => out.push(ast::empty_stmt(span)),
            }
        }
    }

    /// For their effects alone.
    fn evaluate(&mut self, inputs: &[Expr], out: &mut Vec<JsStmt>) {
        for input in inputs {
            if self.has_effects(input) {
                out.push(self.value(input).into_stmt());
            }
        }
    }

    fn exit(&mut self, value: Option<&Expr>, out: &mut Vec<JsStmt>) {
        let routine = &self.program.routines[self.routine];
        out.extend(self.write_backs());
        if routine.reports() {
            let value = value.map_or_else(|| ast::string(""), |value| self.value(value));
            out.push(ast::return_stmt(Some(value)));
        } else {
            self.evaluate(value.map_or(&[], std::slice::from_ref), out);
            out.push(ast::return_stmt(None));
        }
    }

    fn set(&mut self, variable: VariableId, value: &Expr) -> Js {
        let target = self.variable(variable);
        if let (&Op::Arithmetic(operator), [old, change]) = (&value.op, value.args.as_slice())
            && matches!(old.op, Op::Variable(id) if id == variable)
            && self.type_of(old).is(NUMBER)
        {
            let op = match (operator, change.literal()) {
                (Arithmetic::Add, Some(&Value::Number(step))) if step < 0.0 => {
                    return ast::assign(target, AssignOp::SubAssign, ast::number(-step));
                }
                (Arithmetic::Add, _) => Some(AssignOp::AddAssign),
                (Arithmetic::Subtract, _) => Some(AssignOp::SubAssign),
                (Arithmetic::Multiply, _) => Some(AssignOp::MulAssign),
                (Arithmetic::Divide, _) => Some(AssignOp::DivAssign),
                (Arithmetic::Modulo, _) => None,
            };
            if let Some(op) = op {
                let is_sum = op == AssignOp::AddAssign;
                return ast::assign(
                    target,
                    op,
                    if is_sum { self.term(change) } else { self.factor(change) },
                );
            }
        }
        // `set [s] to (join (s) [!])` becomes `s += "!"`. QuickJS copies all of `s` for a template,
        // so a loop would take quadratic time. The right side is text, or 1 and 2 would make 3.
        if let [old, rest @ ..] = &joined_parts(value)[..]
            && matches!((&value.op, &old.op), (Op::Join, &Op::Variable(id)) if id == variable)
        {
            let ending = match rest {
                [only] if only.literal().is_none() && self.type_of(only).is(ANY_TEXT) => {
                    self.value(only)
                }
                _ => self.join(rest),
            };
            return ast::assign(target, AssignOp::AddAssign, ending);
        }
        ast::assign(target, AssignOp::Assign, self.value(value))
    }

    fn command(&mut self, primitive: Primitive, args: &[Expr]) -> Js {
        let member = ast::this().dot(primitive.member);
        let mut values = self.slot_values(primitive, args);
        match (primitive.access, primitive.timing) {
            (Access::Property, _) => ast::assign(member, AssignOp::Assign, values.remove(0)),
            (Access::Method, Timing::Instant) => member.invoke(values),
            (Access::Method, _) => ast::yield_all(member.invoke(values)),
        }
    }
}
