//! Checks what edited code stores against the types that the compiler proved and then counted on.
//!
//! The types of variables and lists are in project.js, and those of parameters in JSDoc. A value
//! that cannot be of its type is an error, and one that need not be is a warning.

mod aliases;
mod infer;
mod kinds;

use std::collections::HashMap;

use self::aliases::Aliases;
use self::kinds::Kinds;
use super::builtins;
use super::calls::{Calls, Target};
use super::manifest::Manifest;
use super::program::{
    Call, ClassId, Meaning, Place, Program, Store, TermId, TermKind, Unit, UnitId,
};
use crate::diagnostic::{Code, Diagnostic, Severity};

type Slot<'a> = (ClassId, Store, &'a str);

#[derive(Clone, Copy)]
struct Proven {
    kinds: Kinds,
    place: Place,
}

struct Declared<'a> {
    slots: HashMap<Slot<'a>, Proven>,
    /// By unit, then by index.
    parameters: Vec<Vec<Option<Kinds>>>,
}

struct Checker<'a> {
    program: &'a Program,
    declared: &'a Declared<'a>,
    aliases: Aliases<'a>,
    terms: Vec<Kinds>,
    /// Whether the value being checked may go to another variable, so that no fault is certain.
    is_one_of_many: bool,
    found: Vec<Diagnostic>,
}

pub fn check(program: &Program, manifest: &Manifest, calls: &Calls) -> Vec<Diagnostic> {
    let declared = Declared::read(program, manifest);
    let terms = infer::infer(program, calls, &declared);
    let (aliases, found) = (Aliases::new(program, calls, manifest.stage().class), Vec::new());
    let mut checker =
        Checker { program, declared: &declared, aliases, terms, is_one_of_many: false, found };
    for target in &manifest.targets {
        for store in [Store::Variables, Store::Lists] {
            checker.table(target.class, store, program.field(target.class, store.property()));
        }
    }
    for write in &program.writes {
        let TermKind::Member(object, key) = &program.terms[write.target].kind else { continue };
        checker.assignment(write.target, write.value);
        // A local that stands in for a variable is held to its type.
        if let TermKind::Variable(local) = program.terms[write.value].kind
            && let [load, later @ ..] = &program.variables[local].values[..]
            && program.meaning(*load) == program.meaning(write.target)
        {
            later.iter().for_each(|&value| checker.assignment(write.target, value));
        }
        if key.is_none() {
            checker.item(*object, write.value);
        }
    }
    for (call, target) in program.calls.iter().zip(&calls.targets) {
        checker.call(call, target);
    }
    for variable in &program.variables {
        if let [first, later @ ..] = &variable.values[..]
            && let TermKind::Parameter(unit, index) = program.terms[*first].kind
        {
            later.iter().for_each(|&value| checker.argument(unit, index, value));
        }
    }
    checker.found
}

/// Whether project.js may give this as a `type`.
pub fn is_type(spelling: &str) -> bool {
    kinds::parse(spelling).is_some()
}

fn slot(program: &Program, term: TermId) -> Option<Slot<'_>> {
    let Meaning::Slot(class, store, key) = program.meaning(term) else { return None };
    Some((*class, *store, key))
}

impl<'a> Declared<'a> {
    fn read(program: &'a Program, manifest: &Manifest) -> Self {
        let mut slots = HashMap::new();
        for target in &manifest.targets {
            for store in [Store::Variables, Store::Lists] {
                let table = program.property(target.data, store.property());
                for (key, data) in table.and_then(|it| program.entries(it)).unwrap_or_default() {
                    let Some(spelling) = program.property(*data, "type") else { continue };
                    let kinds = program.text(spelling).and_then(kinds::parse);
                    let (Some(key), Some(kinds)) = (key, kinds) else { continue };
                    let proven = Proven { kinds, place: program.terms[spelling].place };
                    slots.extend(
                        program.lineage(target.class).map(|it| ((it, store, &**key), proven)),
                    );
                }
            }
        }
        let parameters = |unit: &Unit| {
            unit.parameters.iter().map(|name| documented(unit, name.as_deref()?)).collect()
        };
        Self { slots, parameters: program.units.iter().map(parameters).collect() }
    }

    fn slot(&self, slot: Slot) -> Option<Proven> {
        let slots: &HashMap<Slot, Proven> = &self.slots;
        slots.get(&slot).copied()
    }

    fn parameter(&self, unit: UnitId, index: usize) -> Option<Kinds> {
        *self.parameters[unit].get(index)?
    }
}

/// From `@param {number} name`, or from the narrower `@param {number} name - integer`.
fn documented(unit: &Unit, name: &str) -> Option<Kinds> {
    let mut tags = unit.doc.iter().flat_map(|line| line.split("@param {").skip(1));
    tags.find_map(|tag| {
        let (spelling, rest) = tag.split_once('}')?;
        let (named, rest) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
        let narrower = rest.strip_prefix("- ").and_then(kinds::parse);
        narrower.or_else(|| kinds::parse(spelling)).filter(|_| named == name)
    })
}

impl Checker<'_> {
    fn require(&mut self, value: TermId, allowed: Kinds, holder: &str, proof: Place, hint: &str) {
        let (program, kinds) = (self.program, self.terms[value]);
        let (place, wrong) = (program.terms[value].place, kinds & !allowed);
        if wrong == 0 || !program.is_editable(place) {
            return;
        }
        let (severity, code, verb) = match kinds & (allowed | kinds::UNKNOWN) {
            0 if !self.is_one_of_many => (Severity::Error, Code::WrongType, "is"),
            _ => (Severity::Warning, Code::UnprovenType, "may be"),
        };
        let message = format!(
            "this {verb} {}, which the code that reads {holder} does not expect",
            kinds::describe(wrong)
        );
        let diagnostic = Diagnostic::new(severity, code, message).label(program.label(place, ""));
        self.found
            .push(diagnostic.label(program.label(proof, "its type is stated here")).hint(hint));
    }

    fn store(&mut self, slot: Slot, value: TermId) {
        const HINT: &str = "Convert the value, as with `toNumber(…)` or `String(…)`. To let it hold \
            anything, delete its `type` in project.js, and convert it wherever it is read.";
        if let Some(Proven { kinds, place }) = self.declared.slot(slot) {
            self.require(value, kinds, &format!("the {} `{}`", slot.1.noun(), slot.2), place, HINT);
        }
    }

    /// Gives a variable its value, or a list all its items.
    fn set(&mut self, slot: Slot, value: TermId) {
        let program = self.program;
        match (slot.1, program.items(value)) {
            (Store::Variables, _) => self.store(slot, value),
            (Store::Lists, Some(items)) => items.iter().for_each(|&item| self.store(slot, item)),
            (Store::Lists, None) => self.unseen_items(slot, value),
        }
    }

    /// A list is given an array that is not written out.
    fn unseen_items(&mut self, slot: Slot, array: TermId) {
        let program = self.program;
        let is_field = program.units[program.terms[array].unit].parent.is_none();
        let keeps_items = match &program.terms[array].kind {
            TermKind::Call(call) => match &program.terms[program.calls[*call].callee].kind {
                TermKind::Member(list, Some(name)) => {
                    matches!(&**name, "filter" | "slice" | "toReversed" | "toSorted")
                        && (is_field || self::slot(program, *list) == Some(slot))
                }
                _ => false,
            },
            _ => false,
        };
        if !keeps_items {
            self.terms[array] = kinds::UNKNOWN;
            self.store(slot, array);
        }
    }

    /// Gives all of `vars` or `lists`, or some of them, at once.
    fn table(&mut self, class: ClassId, store: Store, object: Option<TermId>) {
        let program = self.program;
        let Some(object) = object else { return };
        let Some(entries) = program.entries(object) else {
            self.terms[object] = kinds::UNKNOWN;
            return self.any_slot(class, store, object);
        };
        for (key, value) in entries {
            match key {
                Some(key) => self.set((class, store, key), *value),
                None => self.any_slot(class, store, *value),
            }
        }
    }

    /// A value for a variable that is not known: one warning, for the first that could not take it.
    fn any_slot(&mut self, class: ClassId, store: Store, value: TermId) {
        let slots =
            self.declared.slots.iter().filter(|(slot, _)| (slot.0, slot.1) == (class, store));
        let narrow = slots.filter(|(_, proven)| self.terms[value] & !proven.kinds != 0);
        if let Some((&slot, _)) = narrow.min_by_key(|(_, proven)| proven.place) {
            self.terms[value] |= kinds::UNKNOWN;
            self.store(slot, value);
        }
    }

    fn each_alias(&mut self, term: TermId, check: impl Fn(&mut Self, Meaning)) {
        let aliases = self.aliases.of(term);
        self.is_one_of_many = aliases.iter().any(|alias| *alias != aliases[0]);
        aliases.into_iter().for_each(|alias| check(self, alias));
        self.is_one_of_many = false;
    }

    fn assignment(&mut self, target: TermId, value: TermId) {
        self.each_alias(target, |checker, alias| match alias {
            Meaning::Slot(class, store, key) => checker.set((class, store, &key), value),
            Meaning::AnySlot(class, store) => checker.any_slot(class, store, value),
            Meaning::Table(class, store) => checker.table(class, store, Some(value)),
            _ => {}
        });
    }

    fn item(&mut self, list: TermId, value: TermId) {
        self.each_alias(list, |checker, alias| match alias {
            Meaning::Slot(class, store @ Store::Lists, key) => {
                checker.store((class, store, &key), value)
            }
            Meaning::AnySlot(class, store @ Store::Lists) => checker.any_slot(class, store, value),
            _ => {}
        });
    }

    fn argument(&mut self, callee: UnitId, index: usize, value: TermId) {
        const HINT: &str = "Convert the value, as with `toNumber(…)` or `String(…)`. Or, if the method \
            can take it as it is, change the type in its `@param` to `{any}`.";
        let unit = &self.program.units[callee];
        if let (Some(kinds), Some(Some(name))) =
            (self.declared.parameter(callee, index), unit.parameters.get(index))
        {
            self.require(value, kinds, &format!("the parameter `{name}`"), unit.place, HINT);
        }
    }

    fn call(&mut self, call: &Call, target: &Target) {
        let program = self.program;
        let values: Vec<_> = call.arguments.iter().map(|argument| argument.value).collect();
        match (program.meaning(call.callee), &program.terms[call.callee].kind, &values[..]) {
            _ if let Target::Known(units) = target => {
                for (index, &value) in values.iter().enumerate() {
                    self.argument(units[0], index, value);
                }
            }
            (Meaning::Runtime(Some(name)), _, &[list, .., item])
                if builtins::stores_in_list(name) =>
            {
                self.item(list, item);
            }
            (Meaning::Global(name), _, [object, sources @ ..]) if name == "Object.assign" => {
                if let Meaning::Table(class, store) = *program.meaning(*object) {
                    sources.iter().for_each(|&source| self.table(class, store, Some(source)));
                }
            }
            (_, TermKind::Member(list, Some(name)), _) => {
                let items = match &**name {
                    "push" | "unshift" => &values[..],
                    "fill" => values.get(..1).unwrap_or_default(),
                    "splice" => values.get(2..).unwrap_or_default(),
                    _ => &[],
                };
                items.iter().for_each(|&item| self.item(*list, item));
            }
            _ => {}
        }
    }
}
