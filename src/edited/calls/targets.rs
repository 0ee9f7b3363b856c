//! What each call may reach, and which functions have callers that cannot be found.

use std::collections::HashMap;

use super::table;
use crate::call_graph::PauseKind;
use crate::edited::builtins;
use crate::edited::program::{
    Call, ClassId, Meaning, Program, Shape, TermId, TermKind, UnitId, UnitKind, Usage,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A function of the project, and each method that overrides it.
    Known(Vec<UnitId>),
    /// The callee is not known, and may be any of these methods.
    Unresolved(Vec<UnitId>),
    /// A generator of the runtime or of a library, or one that is called for its iterator.
    Steps,
    /// A function that is not in the call graph.
    Outside,
}

impl Target {
    pub fn units(&self) -> &[UnitId] {
        match self {
            Self::Known(units) | Self::Unresolved(units) => units,
            Self::Steps | Self::Outside => &[],
        }
    }
}

pub struct Finder<'a> {
    program: &'a Program,
    /// All methods, by name.
    namesakes: HashMap<&'a str, Vec<UnitId>>,
}

impl<'a> Finder<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut namesakes: HashMap<_, Vec<_>> = HashMap::new();
        for (id, unit) in program.units.iter().enumerate() {
            if unit.kind == UnitKind::Method && program.is_editable(unit.place) {
                namesakes.entry(&*unit.name).or_default().push(id);
            }
        }
        Self { program, namesakes }
    }

    pub fn target(&self, call: &Call) -> Target {
        let program = self.program;
        if !program.is_editable(call.place) {
            return Target::Outside;
        }
        let (object, name) = match &program.terms[call.callee].kind {
            TermKind::Member(object, name) => (Some(*object), name.as_deref()),
            _ => (None, None),
        };
        match program.meaning(call.callee) {
            &Meaning::Function(unit) | &Meaning::Bound(unit) => self.known(call, object, unit),
            Meaning::Builtin(name) if builtins::gives_steps(name) => Target::Steps,
            Meaning::Builtin(name) => match self.overrides(object, name) {
                units if units.is_empty() => Target::Outside,
                units => Target::Known(units),
            },
            &Meaning::AnyMember(class) => Target::Unresolved(self.methods_of(class)),
            Meaning::Unknown => match (name, program.units[call.unit].class) {
                (Some(name), _) => match self.namesakes.get(name) {
                    Some(units) => Target::Unresolved(units.clone()),
                    None if builtins::gives_steps(name) => Target::Unresolved(Vec::new()),
                    None => Target::Outside,
                },
                (None, Some(class)) if self.may_be_method(call) => {
                    Target::Unresolved(self.methods_of(class))
                }
                (None, _) => Target::Outside,
            },
            _ => Target::Outside,
        }
    }

    fn known(&self, call: &Call, object: Option<TermId>, id: UnitId) -> Target {
        let program = self.program;
        let unit = &program.units[id];
        if !program.is_editable(unit.place) {
            return if unit.is_generator { Target::Steps } else { Target::Outside };
        }
        if is_deliberate(program, call, id) {
            return Target::Steps;
        }
        // A plain function may hand on what another gave it, for its caller to run.
        let is_run = matches!(call.usage, Usage::Delegated(_) | Usage::Finished(_));
        if is_run && !unit.is_generator && unit.yields.is_empty() && !unit.returns.is_empty() {
            let may_be_steps = |&value: &TermId| {
                use TermKind::{Array, Call, Either, Member, Object, Variable};
                let kind = &program.terms[value].kind;
                matches!(
                    kind,
                    Array(_) | Call(_) | Either(..) | Member(..) | Object(_) | Variable(_)
                )
            };
            if unit.returns.iter().all(may_be_steps) && !matches!(call.shape, Shape::Wrapped { .. })
            {
                return Target::Outside;
            }
        }
        let mut units = vec![id];
        if unit.kind == UnitKind::Method {
            units.extend(self.overrides(object, &unit.name).into_iter().filter(|&it| it != id));
        }
        Target::Known(units)
    }

    /// The methods of that name in the classes that extend the class of `object`.
    fn overrides(&self, object: Option<TermId>, name: &str) -> Vec<UnitId> {
        let program = self.program;
        let object = object.filter(|&it| !matches!(program.terms[it].kind, TermKind::Super(_)));
        let Some(&Meaning::Instance(base)) = object.map(|object| program.meaning(object)) else {
            return Vec::new();
        };
        let methods =
            program.descendants(base).filter_map(|it| program.classes[it].methods.get(name));
        let mut methods: Vec<_> = methods.copied().collect();
        methods.retain(|&unit| program.is_editable(program.units[unit].place));
        methods.sort_unstable();
        methods
    }

    fn methods_of(&self, class: ClassId) -> Vec<UnitId> {
        let classes = self.program.lineage(class).map(|class| &self.program.classes[class]);
        let mut methods: Vec<_> = classes.flat_map(|it| it.methods.values().copied()).collect();
        methods.sort_unstable();
        methods
    }

    /// A parameter is left out: what is passed for it is counted where it is named.
    fn may_be_method(&self, call: &Call) -> bool {
        let program = self.program;
        let is_parameter = |&it: &TermId| matches!(program.terms[it].kind, TermKind::Parameter(..));
        match program.terms[call.callee].kind {
            TermKind::Variable(name) if program.variables[name].values.iter().any(is_parameter) => {
                false
            }
            _ => {
                call.receiver.is_some_and(|it| matches!(program.meaning(it), Meaning::Instance(_)))
            }
        }
    }
}

/// Whether a generator is called for its iterator, and not for its result or its effects.
fn is_deliberate(program: &Program, call: &Call, callee: UnitId) -> bool {
    let callee = &program.units[callee];
    let yields_values = callee
        .yields
        .iter()
        .any(|it| !it.delegates && table::pause_kind(program, it) == PauseKind::Wait);
    let is_wrapped = matches!(call.shape, Shape::Wrapped { .. });
    callee.is_generator
        && match call.usage {
            Usage::Iterated => true,
            Usage::Value => yields_values || callee.returns.is_empty() && !is_wrapped,
            Usage::Discarded | Usage::Delegated(_) | Usage::Finished(_) => false,
        }
}

/// Each term at which a function is handed on as a value, and the function.
pub fn handed_on(program: &Program) -> Vec<(TermId, UnitId)> {
    let mut values: Vec<TermId> = Vec::new();
    values.extend(program.calls.iter().flat_map(|call| &call.arguments).map(|it| it.value));
    values.extend(program.writes.iter().map(|write| write.value));
    values.extend(program.units.iter().flat_map(|unit| &unit.returns));
    values.extend(program.classes.iter().flat_map(|class| class.fields.values().flatten()));
    values.extend(
        program.variables.iter().filter(|it| it.values.len() > 1).flat_map(|it| &it.values),
    );
    for term in &program.terms {
        match &term.kind {
            TermKind::Array(items) => values.extend(items),
            TermKind::Object(entries) => values.extend(entries.iter().map(|&(_, value)| value)),
            TermKind::Either(first, second) | TermKind::Binary(_, first, second) => {
                values.extend([first, second]);
            }
            _ => {}
        }
    }
    values.sort_unstable();
    let function = |term| match *program.meaning(term) {
        Meaning::Function(unit) | Meaning::Bound(unit) => Some((term, unit)),
        _ => None,
    };
    values.into_iter().filter_map(function).collect()
}
