//! Keeps each lambda that depends on its script's frames beneath the function that declares it.
//!
//! Every function gets a summary of what it does with its arguments: which it returns, stores or
//! calls. Summaries are applied at each call until nothing changes, so one caller's lambda is never
//! taken for another's.

mod holding;
mod library;

use std::collections::{BTreeMap, BTreeSet};

use self::holding::{Holding, Origin};
pub use self::library::{Handed, check_library};
use super::builtins;
use super::program::{
    Call, Key, Meaning, Place, Program, Shape, TermId, TermKind, UnitId, UnitKind, Usage,
    VariableId, Write,
};
use crate::diagnostic::{Code, Diagnostic, Severity};

/// What happens to a value at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// In what, such as "an array".
    Stored(&'static str),
    Returned,
    /// It is called, and its result dropped.
    CalledPlainly,
}

type Fates = BTreeSet<(Fate, Place)>;

struct Flow<'a> {
    program: &'a Program,
    checked: Vec<bool>,
    terms: Vec<Holding>,
    variables: Vec<Holding>,
    results: Vec<Holding>,
    /// For each unit, what it does with the value at a path within an argument.
    summaries: Vec<BTreeMap<(usize, Vec<Key>), Fates>>,
    found: BTreeSet<(Place, Fate, UnitId)>,
    changed: bool,
}

pub fn check(program: &Program) -> Vec<Diagnostic> {
    let checked = checked_lambdas(program);
    if !checked.contains(&true) {
        return Vec::new();
    }
    Flow::settle(program, checked).reports().collect()
}

/// By unit: whether it is a lambda that yields or calls a custom block. A lambda that only runs
/// functions that it was given is not checked itself: it counts as a container of them.
fn checked_lambdas(program: &Program) -> Vec<bool> {
    let mut checked = vec![false; program.units.len()];
    for call in &program.calls {
        checked[call.unit] |= match program.meaning(call.callee) {
            Meaning::Function(callee) | Meaning::Bound(callee) => {
                let callee = &program.units[*callee];
                let is_block = callee.class.is_some_and(|class| program.classes[class].is_sprite);
                is_block && callee.kind == UnitKind::Method
                    || callee.kind == UnitKind::Function
                        && matches!(call.usage, Usage::Delegated(_))
            }
            Meaning::Builtin(name) => builtins::gives_steps(name),
            Meaning::AnyMember(_) => true,
            _ => match &program.terms[call.callee].kind {
                TermKind::Member(_, Some(name)) => {
                    builtins::gives_steps(name) && matches!(call.usage, Usage::Delegated(_))
                }
                _ => false,
            },
        };
    }
    for (checked, unit) in checked.iter_mut().zip(&program.units) {
        // An iterator's method yields values to its caller, and not turns to the thread.
        let yields_turns = |it: &super::program::Yield| {
            !it.delegates && (it.value.is_none() || unit.kind == UnitKind::Lambda)
        };
        *checked = unit.is_nested() && (*checked || unit.yields.iter().any(yields_turns));
    }
    checked
}

impl<'a> Flow<'a> {
    fn settle(program: &'a Program, checked: Vec<bool>) -> Self {
        let mut flow = Self {
            program,
            checked,
            terms: vec![Holding::default(); program.terms.len()],
            variables: vec![Holding::default(); program.variables.len()],
            results: vec![Holding::default(); program.units.len()],
            summaries: vec![BTreeMap::new(); program.units.len()],
            found: BTreeSet::new(),
            changed: true,
        };
        while std::mem::take(&mut flow.changed) {
            flow.pass();
        }
        flow
    }

    fn reports(&self) -> impl Iterator<Item = Diagnostic> {
        self.found.iter().map(|&(place, fate, lambda)| report(self.program, lambda, fate, place))
    }

    fn pass(&mut self) {
        let program = self.program;
        for term in 0..program.terms.len() {
            let holding = self.term(term);
            self.changed |= self.terms[term].add(holding);
        }
        for (variable, data) in program.variables.iter().enumerate() {
            for &value in &data.values {
                self.assign(variable, self.terms[value].clone(), program.terms[value].place);
            }
        }
        program.writes.iter().for_each(|write| self.write(write));
        for (unit, data) in program.units.iter().enumerate() {
            let yielded = data.yields.iter().filter(|it| !it.delegates).filter_map(|it| it.value);
            data.returns.iter().copied().chain(yielded).for_each(|value| self.leave(unit, value));
        }
    }

    fn term(&mut self, term: TermId) -> Holding {
        let program = self.program;
        let mut holding = Holding::default();
        match &program.terms[term].kind {
            TermKind::Variable(variable) => return self.variables[*variable].clone(),
            TermKind::Parameter(unit, index) => {
                return Holding::of(Origin::Argument {
                    unit: *unit,
                    index: *index,
                    path: Vec::new(),
                });
            }
            TermKind::Member(object, key) => return self.terms[*object].read(key),
            TermKind::Call(call) => return self.call(&program.calls[*call]),
            TermKind::Function(unit) => {
                if self.checked[*unit] {
                    holding = Holding::of(Origin::Lambda(*unit));
                }
                for &variable in &program.units[*unit].captures {
                    holding.add(self.variables[variable].captured());
                }
            }
            TermKind::Object(entries) => {
                entries
                    .iter()
                    .for_each(|(key, value)| _ = holding.add(self.terms[*value].under(key)));
            }
            TermKind::Array(items) => items.iter().for_each(|&it| self.store(it, "an array")),
            TermKind::Either(first, second) => {
                [first, second].iter().for_each(|&&it| _ = holding.add(self.terms[it].clone()));
            }
            TermKind::Binary(operator, left, right) if operator.may_short_circuit() => {
                if *operator != swc_ecma_ast::BinaryOp::LogicalAnd {
                    holding = self.terms[*left].clone();
                }
                holding.add(self.terms[*right].clone());
            }
            _ => {}
        }
        holding
    }

    fn call(&mut self, call: &Call) -> Holding {
        let program = self.program;
        if call.usage == Usage::Discarded {
            self.meet(&self.terms[call.callee].clone(), Fate::CalledPlainly, call.place);
        }
        let method = match &program.terms[call.callee].kind {
            TermKind::Member(object, Some(name)) => Some((*object, name.as_str())),
            _ => None,
        };
        let container = match (program.meaning(call.callee), method) {
            (Meaning::Function(callee) | Meaning::Bound(callee), _) => {
                return self.call_known(call, *callee);
            }
            (Meaning::Global(name), _) if name == "Object.freeze" || name == "Object.seal" => {
                return self.argument(call, 0);
            }
            (Meaning::Global(name), _) if name == "Promise" => None,
            _ if matches!(call.shape, Shape::New) => Some("a class instance"),
            (Meaning::Global(name) | Meaning::Runtime(Some(name)), _) => builtins::container(name),
            (_, Some((function, "bind"))) => {
                let mut bound = self.terms[function].clone();
                call.arguments.iter().for_each(|it| _ = bound.add(self.terms[it.value].captured()));
                return bound;
            }
            (_, Some((_, name)))
                if library::keeps_listener(name) && !program.is_editable(call.place) =>
            {
                Some("one of the host's listeners")
            }
            (_, Some((_, name))) => match self.namesakes(name)[..] {
                [] => builtins::container_of_method(name),
                ref callees => {
                    let mut result = Holding::default();
                    callees
                        .iter()
                        .for_each(|&callee| _ = result.add(self.call_known(call, callee)));
                    return result;
                }
            },
            _ => None,
        };
        if let Some(container) = container {
            call.arguments.iter().for_each(|argument| self.store(argument.value, container));
        }
        Holding::default()
    }

    /// The methods that a call on an unknown object may reach, unless the language has one so named.
    fn namesakes(&self, name: &str) -> Vec<UnitId> {
        let classes = self.program.classes.iter();
        let is_own = builtins::container_of_method(name).is_none();
        classes.filter_map(|class| class.methods.get(name).copied().filter(|_| is_own)).collect()
    }

    fn call_known(&mut self, call: &Call, callee: UnitId) -> Holding {
        let unit = &self.program.units[callee];
        let passed = |flow: &Self, index: usize| {
            if !unit.has_rest || index + 1 < unit.parameters.len() {
                return flow.argument(call, index);
            }
            let mut rest = Holding::default();
            for index in index..call.arguments.len().max(index + 1) {
                rest.add(flow.argument(call, index).under(&None));
            }
            rest
        };
        for ((index, path), fates) in self.summaries[callee].clone() {
            let holding = passed(self, index).read_path(&path);
            fates.into_iter().for_each(|(fate, place)| self.meet(&holding, fate, place));
        }
        self.results[callee].for_caller(callee, |index| passed(self, index))
    }

    fn argument(&self, call: &Call, index: usize) -> Holding {
        let first_spread = call.arguments.iter().position(|argument| argument.is_spread);
        let candidates = match first_spread {
            Some(first) if first <= index => &call.arguments[first..],
            _ => call.arguments.get(index..=index).unwrap_or_default(),
        };
        let mut holding = Holding::default();
        candidates.iter().for_each(|argument| _ = holding.add(self.terms[argument.value].clone()));
        holding
    }

    /// The unit whose activation something lives and dies with.
    fn home(&self, origin: &Origin) -> Option<UnitId> {
        match origin {
            Origin::Lambda(lambda) => self.program.units[*lambda].parent.map(|(parent, _)| parent),
            Origin::Argument { unit, .. } => Some(*unit),
        }
    }

    fn assign(&mut self, variable: VariableId, holding: Holding, place: Place) {
        let program = self.program;
        let owner = program.variables[variable].owner;
        let is_beneath = |home| program.enclosing(owner).any(|unit| Some(unit) == home);
        let container = match program.units[owner].kind {
            UnitKind::Module => "a module's variable",
            _ => "a variable of an outer function",
        };
        let outliving = holding.clone().without(|origin| is_beneath(self.home(origin)));
        let kept = holding.without(|origin| !is_beneath(self.home(origin)));
        self.meet(&outliving, Fate::Stored(container), place);
        self.changed |= self.variables[variable].add(kept);
    }

    fn write(&mut self, write: &Write) {
        let program = self.program;
        let TermKind::Member(object, key) = &program.terms[write.target].kind else { return };
        let place = program.terms[write.target].place;
        let holding = self.terms[write.value].clone();
        let is_object = |&value: &TermId| matches!(program.terms[value].kind, TermKind::Object(_));
        let container = match (program.meaning(*object), &program.terms[*object].kind) {
            (_, TermKind::Variable(local))
                if program.variables[*local].values.iter().all(is_object) =>
            {
                return self.assign(*local, holding.under(key), place);
            }
            (Meaning::Instance(class), _) if program.classes[*class].is_sprite => {
                "a sprite's field"
            }
            (Meaning::Instance(_), _) => "a class instance",
            (Meaning::Table(..), _) => "a sprite's variable",
            (Meaning::Slot(..) | Meaning::AnySlot(..), _) => "a list",
            _ if program.items(*object).is_some() => "an array",
            _ => "an object that is no local literal",
        };
        self.meet(&holding, Fate::Stored(container), place);
    }

    fn leave(&mut self, unit: UnitId, value: TermId) {
        let holding = self.terms[value].clone();
        let is_own = |it: &Origin| matches!(it, Origin::Lambda(_)) && self.home(it) == Some(unit);
        let (own, others) = (holding.clone().without(|it| !is_own(it)), holding.without(is_own));
        self.meet(&own, Fate::Returned, self.program.terms[value].place);
        self.changed |= self.results[unit].add(others);
    }

    fn store(&mut self, value: TermId, container: &'static str) {
        let place = self.program.terms[value].place;
        self.meet(&self.terms[value].clone(), Fate::Stored(container), place);
    }

    /// Records what happens to a value. For a lambda that is a fault. For an argument it goes into
    /// the function's summary, and is a fault only for a caller that passes a lambda.
    fn meet(&mut self, holding: &Holding, fate: Fate, place: Place) {
        let is_call = fate == Fate::CalledPlainly;
        let origins: Vec<_> =
            if is_call { holding.itself().collect() } else { holding.origins().collect() };
        for origin in origins {
            match origin {
                Origin::Lambda(lambda) if is_call && !self.program.units[*lambda].is_generator => {}
                Origin::Lambda(lambda) => _ = self.found.insert((place, fate, *lambda)),
                Origin::Argument { unit, index, path } => {
                    let fates = self.summaries[*unit].entry((*index, path.clone())).or_default();
                    self.changed |= fates.insert((fate, place));
                }
            }
        }
    }
}

fn report(program: &Program, lambda: UnitId, fate: Fate, place: Place) -> Diagnostic {
    const STAY_BENEATH: &str = "It needs the frames of the script that made it. Pass it down, keep \
        it in a local, or make it a method of the sprite.";
    const LAMBDA: &str = "a function that yields or calls a custom block";
    let (code, message, here, hint) = match fate {
        Fate::Stored(container) => (
            Code::LambdaStored,
            format!("{LAMBDA} is stored in {container}"),
            "stored here",
            STAY_BENEATH,
        ),
        Fate::Returned => {
            let message = format!("{LAMBDA} is returned from the function that declares it");
            (Code::LambdaReturned, message, "returned here", STAY_BENEATH)
        }
        Fate::CalledPlainly => {
            let message = "a generator is called without `yield*`, so it never runs".to_owned();
            (Code::GeneratorWithoutYield, message, "called here", "Put `yield*` before the call.")
        }
    };
    // A library that breaks the rule has always been accepted, and its user cannot mend it.
    let severity = if program.is_editable(place) { Severity::Error } else { Severity::Warning };
    Diagnostic::new(severity, code, message)
        .label(program.label(place, here))
        .label(program.label(program.units[lambda].place, "declared here"))
        .hint(hint)
}
