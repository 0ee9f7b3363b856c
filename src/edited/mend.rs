//! Turns what `calls` has decided into edits, each as small as it can be.

use std::collections::HashSet;

use swc_common::{BytePos, Span};

use super::calls::{Calls, Form, Target, is_block};
use super::program::{
    Call, Meaning, Place, Program, Shape, TermId, TermKind, UnitId, UnitKind, Usage,
};
use super::stale;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::edits::Edits;

const YIELD: &str = "yield";

pub struct Mended {
    /// By module.
    pub edits: Vec<Edits>,
    /// One for each change.
    pub stale: Vec<Diagnostic>,
    /// What cannot be mended.
    pub problems: Vec<Diagnostic>,
}

struct Mender<'a> {
    program: &'a Program,
    calls: &'a Calls,
    mended: Mended,
}

/// The `warp` and the `recurse` of a call.
type Wrappers = (bool, Option<usize>);

pub fn mend(program: &Program, calls: &Calls) -> Mended {
    let edits = program.files.iter().map(|_| Edits::default()).collect();
    let mended = Mended { edits, stale: Vec::new(), problems: Vec::new() };
    let mut mender = Mender { program, calls, mended };
    (0..program.units.len()).for_each(|unit| mender.unit(unit));
    // A call is recorded after those inside it, and has to be edited before them.
    for (id, call) in program.calls.iter().enumerate().rev() {
        mender.call(call, &calls.targets[id], calls.wanted[id]);
    }
    mender.callbacks();
    mender.mended
}

fn wrappers(form: Form) -> Wrappers {
    if let Form::Delegated { warp, recurse } = form { (warp, recurse) } else { (false, None) }
}

impl Mender<'_> {
    fn note(&mut self, code: Code, message: String, place: Place) {
        self.mended.stale.push(stale(code, message).label(self.program.label(place, "")));
    }

    fn unit(&mut self, id: UnitId) {
        let unit = &self.program.units[id];
        if unit.is_generator || !self.program.is_editable(unit.place) {
            return;
        }
        let is_async = self.program.code(unit.place).starts_with("async");
        if unit.kind == UnitKind::Script && unit.star.is_none() && (unit.uses_this || is_async) {
            let message = "a script cannot be an arrow function or an async one";
            let hint = "Write `function* () { … }`, with `yield*` in place of `await`.";
            let label = self.program.label(unit.place, "");
            self.mended
                .problems
                .push(Diagnostic::error(Code::InvalidScript, message).label(label).hint(hint));
        } else if let Some(star) = unit.star.filter(|_| self.calls.yields[id]) {
            self.mended.edits[unit.place.file].prepend(star, "*");
            let name = if unit.name.is_empty() {
                "this function".to_owned()
            } else {
                format!("`{}`", unit.name)
            };
            self.note(Code::MissingStar, format!("{name} yields, and is no generator"), unit.place);
        } else if let Some(first) = unit.yields.first() {
            self.cannot_yield(
                id,
                first.place,
                Code::SyntaxError,
                "`yield` is used outside a generator".to_owned(),
            );
        }
    }

    fn cannot_yield(&mut self, unit: UnitId, place: Place, code: Code, message: String) {
        let unit = &self.program.units[unit];
        let (why, hint) = match unit.star {
            Some(_) => (
                "this is handed on as a value, so its callers cannot be mended",
                "Make it a generator yourself, and have whatever calls it use `yield*`.",
            ),
            None => (
                "this cannot be a generator",
                "Use a `for…of` loop, a method, or a `function*` that is called with `yield*`.",
            ),
        };
        let mut problem =
            Diagnostic::error(code, message).label(self.program.label(place, "")).hint(hint);
        if unit.parent.is_some() {
            problem = problem.label(self.program.label(unit.place, why));
        }
        self.mended.problems.push(problem);
    }

    fn callee(&self, call: &Call) -> &str {
        self.program.code(self.program.terms[call.callee].place)
    }

    fn without_yield(&self, call: &Call) -> String {
        format!("`{}` can yield, and does nothing without `yield*`", self.callee(call))
    }

    fn call(&mut self, call: &Call, target: &Target, wanted: Option<Form>) {
        let written = Form::written(self.program, call);
        if let (Target::Unresolved(units), Usage::Discarded) = (target, call.usage)
            && (units.is_empty() || units.iter().any(|&unit| self.calls.yields[unit]))
        {
            let message = format!(
                "`{}` may be a generator, which does nothing without `yield*`",
                self.callee(call)
            );
            let hint = "Add `yield*` if it is one, or call the method by its name on `this`.";
            let label = self.program.label(call.place, "its target is not known");
            self.mended
                .problems
                .push(Diagnostic::warning(Code::UnresolvedCall, message).label(label).hint(hint));
        }
        if let (Usage::Delegated(span), Form::Delegated { .. }) =
            (call.usage, wanted.unwrap_or(written))
            && !self.program.code(Place { span, ..call.place })[YIELD.len()..]
                .trim_start()
                .starts_with(['*', '/'])
        {
            self.mended.edits[call.place.file].append(span.lo + BytePos(YIELD.len() as u32), "*");
            self.note(Code::GeneratorWithoutYield, self.without_yield(call), call.place);
        }
        let Some(wanted) = wanted else { return };
        if matches!(wanted, Form::Delegated { .. }) && !self.calls.yields[call.unit] {
            return self.cannot_yield(
                call.unit,
                call.place,
                Code::GeneratorWithoutYield,
                self.without_yield(call),
            );
        }
        let receiver = self.receiver(call, target);
        // Through `bind` it is another function each time, which `recurse` would not know again.
        let is_bound = matches!(self.program.meaning(call.callee), Meaning::Bound(_));
        let can_wrap = match call.shape {
            Shape::Direct(_) | Shape::Explicit(_) => receiver.is_some() && !is_bound,
            Shape::Wrapped { .. } => true,
            Shape::New | Shape::Other => false,
        };
        if !can_wrap && wrappers(wanted) != (false, None) {
            let message =
                format!("`{}` cannot be given its `recurse` or `warp` here", self.callee(call));
            let label = self.program.label(call.place, "so it may not yield as in Scratch");
            let warning = Diagnostic::warning(Code::UnresolvedCall, message).label(label);
            self.mended.problems.push(warning.hint("Call it as `sprite.name(…)`."));
        }
        let receiver_to_wrap = receiver.clone().filter(|_| can_wrap);
        let is_same_kind = std::mem::discriminant(&written) == std::mem::discriminant(&wanted);
        if !is_same_kind {
            self.usage(call, wanted, receiver.as_deref().unwrap_or("this"));
            match written {
                Form::Bare => {
                    self.note(Code::GeneratorWithoutYield, self.without_yield(call), call.place)
                }
                _ => self.note(
                    Code::StaleCall,
                    format!("`{}` has to be called in another form", self.callee(call)),
                    call.place,
                ),
            }
        }
        match self.head(call, target, wrappers(wanted), receiver_to_wrap) {
            Some((code, change)) if is_same_kind => {
                self.note(
                    code,
                    format!("the call of `{}` {change}", self.callee(call)),
                    call.place,
                );
            }
            _ => {}
        }
    }

    /// The code for the sprite that a call is made on, if it can be written twice.
    fn receiver(&self, call: &Call, target: &Target) -> Option<String> {
        let program = self.program;
        let Some(receiver) = call.receiver else {
            // `const { walk } = this; walk()` is taken as it is meant.
            let own = program.units[call.unit].class?;
            let class = program.units[*target.units().first()?].class?;
            return program.lineage(own).any(|it| it == class).then(|| "this".to_owned());
        };
        match program.terms[receiver].kind {
            TermKind::Super(_) => Some("this".to_owned()),
            _ => self
                .is_pure(receiver)
                .then(|| program.code(program.terms[receiver].place).to_owned()),
        }
    }

    fn is_pure(&self, term: TermId) -> bool {
        match self.program.terms[term].kind {
            TermKind::This(_) | TermKind::Variable(_) => true,
            TermKind::Unknown => self.program.code(self.program.terms[term].place) == "this",
            TermKind::Member(object, Some(_)) => self.is_pure(object),
            TermKind::Call(call) => {
                matches!(self.program.meaning(term), Meaning::Instance(_))
                    && !matches!(self.program.calls[call].shape, Shape::New)
            }
            _ => false,
        }
    }

    /// Adds, removes or swaps the `yield*` or `withoutRefresh` round a call.
    fn usage(&mut self, call: &Call, wanted: Form, receiver: &str) {
        let (span, file) = (call.place.span, call.place.file);
        let (before, after) = match wanted {
            Form::Bare => (String::new(), ""),
            Form::Finished => (format!("{receiver}.withoutRefresh("), ")"),
            Form::Delegated { .. } => {
                let (open, close) = call.operand.brackets();
                (format!("{open}yield* "), close)
            }
        };
        let edits = &mut self.mended.edits[file];
        match call.usage {
            Usage::Delegated(whole) => {
                let code = self.program.code(Place { file, span: whole });
                let operand = code[YIELD.len()..].trim_start().trim_start_matches('*').trim_start();
                edits.replace(whole.with_hi(whole.hi - BytePos(operand.len() as u32)), before);
                edits.append(whole.hi, after);
            }
            Usage::Finished(whole) => {
                edits.replace(whole.with_hi(span.lo), before);
                edits.replace(whole.with_lo(span.hi), after);
            }
            Usage::Discarded | Usage::Iterated | Usage::Value => {
                edits.prepend(span.lo, before);
                edits.append(span.hi, after);
            }
        }
    }

    /// Mends what stands before the arguments, and tells what was wrong.
    fn head(
        &mut self,
        call: &Call,
        target: &Target,
        wanted: Wrappers,
        receiver: Option<String>,
    ) -> Option<(Code, String)> {
        let program = self.program;
        let callee = &program.terms[call.callee];
        let (head, warp, depth) = match call.shape {
            Shape::Wrapped { head, depth, warp } => (head, warp, depth),
            Shape::Direct(head) | Shape::Explicit(head) => (head, false, None),
            Shape::New | Shape::Other => return None,
        };
        let edits = &mut self.mended.edits[call.place.file];
        if let (Some(written), Some(depth), true) = (depth, wanted.1, warp == wanted.0) {
            return (program.number(written) != Some(depth as f64)).then(|| {
                edits.replace(program.terms[written].place.span, depth.to_string());
                (Code::StaleRecurse, format!("is at depth {depth}"))
            });
        }
        let is_unbound = call.receiver.is_none()
            && !matches!(program.meaning(call.callee), Meaning::Bound(_))
            && target
                .units()
                .iter()
                .any(|&it| is_block(program, it) && program.units[it].uses_this);
        if (warp, depth.is_some()) == (wanted.0, wanted.1.is_some()) && !is_unbound {
            return None;
        }
        let receiver = receiver?;
        let mut before =
            wanted.1.map(|depth| format!("{receiver}.recurse({depth}, ")).unwrap_or_default();
        let mut after = ")".repeat(usize::from(wanted.0) + usize::from(wanted.1.is_some()));
        if wanted.0 {
            before += &format!("{receiver}.warp(");
        }
        let is_member = matches!(callee.kind, TermKind::Member(object, _)
            if [&*receiver, "super"].contains(&program.code(program.terms[object].place)));
        if after.is_empty() && !is_member {
            let comma = if call.arguments.is_empty() { "" } else { ", " };
            after = format!(".call({receiver}{comma}");
        } else {
            after.push('(');
        }
        let end = match call.shape {
            Shape::Explicit(_) => head.hi,
            _ => {
                let rest =
                    program.code(Place { span: call.place.span.with_lo(head.hi), ..call.place });
                head.hi + BytePos(rest.find('(')? as u32 + 1)
            }
        };
        edits.replace(head.with_hi(callee.place.span.lo), before);
        edits.replace(Span::new(callee.place.span.hi, end), after);
        Some(match (depth, wanted.1) {
            (None, Some(depth)) => {
                (Code::StaleRecurse, format!("needs `recurse` at depth {depth}"))
            }
            (Some(_), None) => (Code::StaleRecurse, "needs no `recurse`".to_owned()),
            _ if is_unbound => (Code::UnboundMethod, "has lost its `this`".to_owned()),
            _ => (Code::StaleCall, "has to enter warp mode".to_owned()),
        })
    }

    /// Finds `items.forEach((item) => this.hop(item))`, where steps go to what will not run them.
    fn callbacks(&mut self) {
        let (program, calls) = (self.program, self.calls);
        let mut callbacks = HashSet::new();
        for (call, target) in program.calls.iter().zip(&calls.targets) {
            let is_collected = matches!(&program.terms[call.callee].kind, TermKind::Member(_, Some(name)) if name == "map");
            if *target == Target::Outside
                && !matches!(call.usage, Usage::Delegated(_))
                && !is_collected
            {
                callbacks.extend(call.arguments.iter().filter_map(|it| {
                    match program.terms[it.value].kind {
                        TermKind::Function(unit) if program.units[unit].is_nested() => Some(unit),
                        _ => None,
                    }
                }));
            }
        }
        for unit in callbacks.into_iter().filter(|&unit| calls.is_fixed[unit]) {
            for &value in &program.units[unit].returns {
                let TermKind::Call(id) = program.terms[value].kind else { continue };
                let call = &program.calls[id];
                if calls.targets[id] == Target::Steps && call.usage == Usage::Value {
                    self.cannot_yield(
                        unit,
                        call.place,
                        Code::GeneratorWithoutYield,
                        self.without_yield(call),
                    );
                }
            }
        }
    }
}
