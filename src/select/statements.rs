//! Stack blocks, but for the C blocks.

use super::expressions::joined_parts;
use super::{AfterPromise, AssignOp, Selector, Statement, Step, Term};
use crate::analysis::Ending;
use crate::analysis::types::{ANY_TEXT, NUMBER};
use crate::blocks::{Form, Row, Trait};
use crate::ir::{Action, Arithmetic, Expr, Op, Operator, Stmt, VariableId};

impl<'a> Selector<'a> {
    /// `after` is for the stack's last statement.
    pub(super) fn stack(self, body: &'a [Stmt], after: AfterPromise) -> Vec<Statement<'a>> {
        self.statements(body, AfterPromise::Nothing, after)
    }

    pub(super) fn statements(
        self,
        body: &'a [Stmt],
        before_last: AfterPromise,
        at_end: AfterPromise,
    ) -> Vec<Statement<'a>> {
        let after = |index| if index + 1 == body.len() { at_end } else { before_last };
        body.iter().enumerate().map(|(index, stmt)| self.statement(stmt, after(index))).collect()
    }

    fn statement(self, source: &'a Stmt, after: AfterPromise) -> Statement<'a> {
        // A statement that only sometimes ends in a promise has to do what follows by itself.
        let (within, after) = match self.analysis.endings.of(source) {
            Ending::Never => (AfterPromise::Nothing, AfterPromise::Nothing),
            Ending::Sometimes => (after, AfterPromise::Nothing),
            Ending::Always => (AfterPromise::Nothing, after),
        };
        let step = match &source.action {
            Action::Set { variable, value } => self.set(*variable, value),
            Action::List { list, change } => self.change(*list, change),
            Action::If { condition, then, otherwise } => {
                self.branch(condition, then, otherwise, within)
            }
            Action::Group { body } => Step::Group { body: self.stack(body, within) },
            Action::Loop { kind, body } => self.repeat(source, kind, body),
            Action::WaitUntil { condition } => self.wait_until(source, condition),
            Action::Call(call) => {
                let call = self.call(call, self.analysis.pacing.call_in_stmt(source));
                Step::Run { call, if_waited: within }
            }
            Action::Return { value } => self.exit(value.as_ref()),
            Action::Command { block, inputs, .. } => self.command(block, inputs, within),
            Action::Library { call, stacks } => self.library_command(call, stacks),
            Action::Skip { inputs } => Step::Evaluate {
                terms: inputs.iter().filter_map(|it| self.for_effects(it)).collect(),
            },
        };
        Statement { source, step, after }
    }

    /// An input whose value is not used is left out, unless it has effects.
    fn for_effects(self, input: &'a Expr) -> Option<Term<'a>> {
        self.has_effects(input).then(|| self.value(input))
    }

    fn exit(self, value: Option<&'a Expr>) -> Step<'a> {
        if self.routine.reports() {
            let value = value.map_or_else(|| Term::text(""), |value| self.value(value));
            Step::Return { value: Some(value), dropped: None }
        } else {
            Step::Return { value: None, dropped: value.and_then(|value| self.for_effects(value)) }
        }
    }

    fn set(self, variable: VariableId, value: &'a Expr) -> Step<'a> {
        let (operator, value) = (self.updated_number(variable, value))
            .or_else(|| self.extended_text(variable, value))
            .unwrap_or_else(|| (AssignOp::Assign, self.value(value)));
        Step::Assign { target: Term::Variable(variable), operator, value }
    }

    /// `set [n] to ((n) * (2))` becomes `n *= 2` if `n` is proven to be a number.
    fn updated_number(self, variable: VariableId, value: &'a Expr) -> Option<(AssignOp, Term<'a>)> {
        let Op::Operator(Operator::Arithmetic { operator, left, right }) = &value.op else {
            return None;
        };
        if !(left.is_variable(variable) && self.type_of(left).is(NUMBER)) {
            return None;
        }
        Some(match operator {
            Arithmetic::Add => match right.number().filter(|&step| step < 0.0) {
                Some(step) => (AssignOp::SubAssign, Term::number(-step)),
                None => (AssignOp::AddAssign, self.summand(right)),
            },
            Arithmetic::Subtract => (AssignOp::SubAssign, self.factor(right)),
            Arithmetic::Multiply => (AssignOp::MulAssign, self.factor(right)),
            Arithmetic::Divide if self.is_slow_division(left, right) => return None,
            Arithmetic::Divide => (AssignOp::DivAssign, self.factor(right)),
            Arithmetic::Modulo => return None,
        })
    }

    /// `set [s] to (join (s) [!])` becomes `s += "!"`. QuickJS copies all of `s` for a template, so
    /// a loop would take quadratic time. The right side has to be text, or 1 and 2 would make 3.
    fn extended_text(self, variable: VariableId, value: &'a Expr) -> Option<(AssignOp, Term<'a>)> {
        let Op::Operator(Operator::Join { .. }) = value.op else { return None };
        let parts = joined_parts(value);
        let (_, rest) = parts.split_first().filter(|(old, _)| old.is_variable(variable))?;
        let ending = match rest {
            [only] if only.literal().is_none() && self.type_of(only).is(ANY_TEXT) => {
                self.value(only)
            }
            _ => self.join(rest),
        };
        Some((AssignOp::AddAssign, ending))
    }

    /// Whether an input can change while its block waits, and can be evaluated again unnoticed.
    fn is_worth_rereading(self, input: &Expr) -> bool {
        let is_fixed =
            |it: &Expr| matches!(it.op, Op::Literal(_) | Op::Parameter(_) | Op::Operator(_));
        input.any(&mut |expr| !is_fixed(expr)) && !self.has_effects(input)
    }

    fn command(self, block: &'static Row, inputs: &'a [Expr], if_waited: AfterPromise) -> Step<'a> {
        let (name, mut arguments) = (block.name, self.slot_values(block, inputs));
        if block.is(Trait::Rereads)
            && inputs.last().is_some_and(|last| self.is_worth_rereading(last))
            && let Some(last) = arguments.pop()
        {
            arguments.push(Term::Deferred(Box::new(last)));
        }
        if block.form == Form::Setter
            && let Some(value) = arguments.pop()
        {
            let target = Term::Property { of: None, name };
            return Step::Assign { target, operator: AssignOp::Assign, value };
        }
        Step::Run { call: Term::Method { name, arguments, waits: block.gives_steps() }, if_waited }
    }
}
