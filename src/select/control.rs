//! The C blocks. Each is one statement, so that depth reads the same in blocks and in JavaScript.

use super::{AfterPromise, Header, Pause, Selector, Step, Term};
use crate::analysis::types::NUMBER;
use crate::analysis::{Ending, Patience};
use crate::ir::{Expr, Loop, Op, Stmt, cast};

/// This is more turns than a replay of Scratch lets any warp loop take.
const LONG_PATIENCE: f64 = 20_000_000.0;

impl<'a> Selector<'a> {
    /// An `if` with only an `else` branch is written with its condition negated.
    pub(super) fn branch(
        self,
        condition: &'a Expr,
        then: &'a [Stmt],
        otherwise: &'a [Stmt],
        after: AfterPromise,
    ) -> Step<'a> {
        let is_upright = !then.is_empty() || otherwise.is_empty();
        let (then, otherwise) = if is_upright { (then, otherwise) } else { (otherwise, then) };
        let test = self.test(condition, is_upright);
        Step::If { test, then: self.stack(then, after), otherwise: self.stack(otherwise, after) }
    }

    pub(super) fn repeat(self, stmt: &Stmt, kind: &'a Loop, body: &'a [Stmt]) -> Step<'a> {
        let header = match kind {
            Loop::Repeat { times } => self.counted(times),
            Loop::While { condition } => Header::While { test: self.test(condition, true) },
            Loop::Forever => Header::While { test: Term::boolean(true) },
            Loop::ForEach { variable, last } => {
                Header::ForEach { variable: *variable, last: self.whole(last, "ceil") }
            }
        };
        let pause = self.pause(stmt, body);
        let after = if pause.is_some() { AfterPromise::Continue } else { AfterPromise::Nothing };
        Step::Loop { header, body: self.stack(body, after), pause }
    }

    fn pause(self, stmt: &Stmt, body: &[Stmt]) -> Option<Pause> {
        let pacing = &self.analysis.pacing;
        if !pacing.yields_each_turn(stmt) || self.analysis.endings.of_last(body) == Ending::Always {
            return None;
        }
        Some(match pacing.patience(stmt) {
            Patience::Endless if pacing.modes(stmt).warp => Pause::YieldUnlessWarping,
            Patience::Endless => Pause::Yield,
            Patience::Short => Pause::Counted { turns: None },
            Patience::Long => Pause::Counted { turns: Some(LONG_PATIENCE) },
        })
    }

    fn counted(self, times: &'a Expr) -> Header<'a> {
        if let Some(value) = times.literal() {
            return Header::CountUp { count: Term::number(cast::round(cast::to_number(value))) };
        }
        let (known, count) = (self.type_of(times), self.whole(times, "round"));
        if matches!(times.op, Op::Parameter(_)) && known.is(NUMBER) && known.whole {
            Header::CountUp { count }
        } else {
            Header::CountDown { count }
        }
    }

    /// A number, rounded by this function of `Math` unless it is proven whole.
    fn whole(self, expr: &'a Expr, rounding: &'static str) -> Term<'a> {
        let number = self.number(expr);
        if self.type_of(expr).as_number().whole { number } else { number.math(rounding) }
    }

    pub(super) fn wait_until(self, stmt: &Stmt, condition: &'a Expr) -> Step<'a> {
        let pause = if !self.analysis.pacing.modes(stmt).warp {
            Pause::Yield
        } else if condition.may_yield(self.subject.libraries) {
            // Such a condition cannot stand in an arrow function.
            Pause::Counted { turns: None }
        } else {
            return Step::WaitUntil { condition: self.test(condition, true) };
        };
        Step::Poll { test: self.test(condition, false), pause }
    }
}
