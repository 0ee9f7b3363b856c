//! Goes through the chosen forms in a fixed order, and rewrites each conversion on the way.

use std::mem;

use super::conversions::{Conversion, Usage, into_operands};
use super::text::Texts;
use super::{Findings, Seen, Tally};
use crate::select::{
    AfterPromise, Argument, AssignOp, BinaryOp, Cast, HatInput, Header, LibraryCall, Routine,
    Statement, Step, Term,
};

pub struct Rewriter<'f> {
    /// `None` while the probes are being put in.
    pub findings: Option<&'f Findings>,
    pub texts: Texts,
    pub probes: u32,
    pub tally: Tally,
}

impl Rewriter<'_> {
    pub fn routine(&mut self, routine: &mut Routine) {
        for input in routine.hat.iter_mut().flat_map(|hat| &mut hat.inputs) {
            let (HatInput::Constant(term) | HatInput::Polled(term)) = input;
            self.term(term, Usage::Other);
        }
        self.stack(&mut routine.body);
    }

    /// The next probe's number, as its first argument, and what that probe has told.
    fn next_probe<'a>(&mut self) -> (Term<'a>, Option<Seen>) {
        self.probes += 1;
        let seen = self.findings.and_then(|findings| findings.get(&self.probes).copied());
        (Term::number(self.probes.into()), seen)
    }

    fn stack(&mut self, body: &mut Vec<Statement>) {
        for mut statement in mem::take(body) {
            let (number, seen) = self.next_probe();
            self.tally.blocks += 1;
            self.tally.blocks_reached += usize::from(seen.is_some());
            if self.findings.is_none() {
                let terms = vec![probe("$reached", vec![number])];
                let (source, after) = (statement.source, AfterPromise::Nothing);
                body.push(Statement { source, step: Step::Evaluate { terms }, after });
            }
            self.step(&mut statement.step);
            body.push(statement);
        }
    }

    fn step(&mut self, step: &mut Step) {
        match step {
            Step::Assign { target, operator, value } => {
                let is_factor = !matches!(operator, AssignOp::Assign | AssignOp::AddAssign);
                self.term(value, if is_factor { Usage::Factor } else { Usage::Other });
                shorten_update(target, operator, value);
            }
            Step::Store { exists, element, item } => {
                self.terms([exists, element, item], Usage::Other)
            }
            Step::Run { call, .. } => self.term(call, Usage::Other),
            Step::Evaluate { terms } => self.terms(terms, Usage::Other),
            Step::If { test, then, otherwise } => {
                self.term(test, Usage::Test);
                self.stack(then);
                self.stack(otherwise);
            }
            Step::Group { body } => self.stack(body),
            Step::Loop { header, body, .. } => {
                match header {
                    Header::While { test } => self.term(test, Usage::Test),
                    Header::CountUp { count }
                    | Header::CountDown { count }
                    | Header::ForEach { last: count, .. } => {
                        self.term(count, Usage::Other);
                    }
                }
                self.stack(body);
            }
            Step::Poll { test, .. } | Step::WaitUntil { condition: test } => {
                self.term(test, Usage::Test)
            }
            Step::Return { value, dropped } => {
                self.terms(value.iter_mut().chain(dropped), Usage::Other)
            }
            Step::Leaving { call } => self.library_call(call),
        }
    }

    fn library_call(&mut self, call: &mut LibraryCall) {
        for argument in &mut call.arguments {
            match argument {
                Argument::Value(term) | Argument::Callback { call: term, .. } => {
                    self.term(term, Usage::Other)
                }
                Argument::Stack(body) => self.stack(body),
            }
        }
    }

    fn terms<'t, 'a: 't>(
        &mut self,
        terms: impl IntoIterator<Item = &'t mut Term<'a>>,
        usage: Usage,
    ) {
        terms.into_iter().for_each(|term| self.term(term, usage));
    }

    fn term(&mut self, term: &mut Term, usage: Usage) {
        let Some(conversion) = Conversion::of(term, usage) else { return self.parts(term, usage) };
        let (number, seen) = self.next_probe();
        let stays = conversion.has_to_stay(term, seen, &self.texts);
        self.parts(term, usage);
        self.tally.conversions += 1;
        if self.findings.is_none() {
            let arguments = [number].into_iter().chain(into_operands(take(term))).collect();
            *term = probe(conversion.probe(), arguments);
        } else if stays {
            self.tally.kept += 1;
        } else {
            self.tally.assumed += usize::from(seen.is_none());
            *term = conversion.plain(take(term), seen);
        }
    }

    fn parts(&mut self, term: &mut Term, usage: Usage) {
        use BinaryOp::{Div, LogicalAnd, LogicalOr, Mod, Mul, Sub};
        match term {
            Term::Literal(_)
            | Term::Variable(_)
            | Term::VariableOf(_)
            | Term::Parameter(_)
            | Term::LastElement { .. }
            | Term::Property { .. } => {}
            Term::Binary { left, operator, right } => {
                let usage = match operator {
                    Sub | Mul | Div | Mod => Usage::Factor,
                    LogicalAnd | LogicalOr if usage == Usage::Test => Usage::Test,
                    _ => Usage::Other,
                };
                self.terms([&mut **left, right], usage);
            }
            Term::Not(value) => {
                let was_general = matches!(**value, Term::Function { .. });
                self.term(value, Usage::Test);
                if was_general
                    && let Term::Binary { operator, .. } = &mut **value
                    && let Some(opposite) = opposite(*operator)
                {
                    *operator = opposite;
                    *term = take(value);
                }
            }
            Term::Cast { to: Cast::Number, value, .. } => self.term(value, Usage::Converted),
            Term::Cast { value, .. } | Term::Deferred(value) | Term::Length(value) => {
                self.term(value, Usage::Other)
            }
            Term::Math { input, .. } | Term::Opposite(input) => self.term(input, Usage::Factor),
            Term::Element { index, .. } => self.term(index, Usage::Other),
            Term::CharAt { text, index } => self.terms([&mut **text, index], Usage::Other),
            // A sprite's methods convert their own numbers.
            Term::Method { arguments, .. } => self.terms(arguments, Usage::Factor),
            Term::Function { arguments, .. }
            | Term::Call { arguments, .. }
            | Term::Template { values: arguments, .. } => self.terms(arguments, Usage::Other),
            Term::Library(call) => self.library_call(call),
        }
    }
}

/// probe.js adds the probes to the sprites' methods.
fn probe<'a>(name: &'static str, arguments: Vec<Term<'a>>) -> Term<'a> {
    Term::Method { name, arguments, waits: false }
}

fn take<'a>(term: &mut Term<'a>) -> Term<'a> {
    mem::replace(term, Term::number(0.0))
}

/// `!(a < b)` is `a >= b`, now that neither can be NaN.
fn opposite(operator: BinaryOp) -> Option<BinaryOp> {
    match operator {
        BinaryOp::EqEqEq => Some(BinaryOp::NotEqEq),
        BinaryOp::Lt => Some(BinaryOp::GtEq),
        BinaryOp::Gt => Some(BinaryOp::LtEq),
        _ => None,
    }
}

/// `n = n + 1`, which is what is left of `n = toNumber(n) + 1`, becomes `n += 1`.
fn shorten_update<'a>(target: &Term<'a>, assignment: &mut AssignOp, value: &mut Term<'a>) {
    if let (&Term::Variable(id), AssignOp::Assign) = (target, *assignment)
        && let Term::Binary { left, operator, right } = value
        && matches!(**left, Term::Variable(same) if same == id)
    {
        *assignment = match operator {
            BinaryOp::Add => AssignOp::AddAssign,
            BinaryOp::Sub => AssignOp::SubAssign,
            BinaryOp::Mul => AssignOp::MulAssign,
            BinaryOp::Div => AssignOp::DivAssign,
            _ => return,
        };
        *value = take(right);
    }
}
