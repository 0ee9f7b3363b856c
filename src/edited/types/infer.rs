//! Works out the kinds of every term, starting from the types that the compiler proved.

use std::collections::HashMap;

use super::kinds::{self, BOOLEAN, EMPTY, INTEGER, Kinds, OTHER, STRING, TEXT, UNKNOWN, VALUE};
use super::{Declared, Slot};
use crate::blocks;
use crate::edited::calls::{Calls, Target};
use crate::edited::program::{CallId, Meaning, Program, Store, TermId, TermKind, UnitId};

/// Each round follows values one step back against the order of the text.
const MOST_ROUNDS: usize = 20;

struct Inference<'a> {
    program: &'a Program,
    calls: &'a Calls,
    declared: &'a Declared<'a>,
    terms: Vec<Kinds>,
    arguments: HashMap<(UnitId, usize), Kinds>,
    /// What every write so far in a unit has in common. The compiler may have counted on any one of
    /// them still being there when the variable is read, so only this much is sure to be possible.
    written: HashMap<(UnitId, Slot<'a>), Kinds>,
    variables: Vec<Kinds>,
    results: Vec<Kinds>,
}

/// By term.
pub fn infer(program: &Program, calls: &Calls, declared: &Declared) -> Vec<Kinds> {
    let mut stores: HashMap<TermId, Vec<Slot>> = HashMap::new();
    for write in &program.writes {
        stores.entry(write.value).or_default().extend(variable(program, write.target));
    }
    for local in &program.variables {
        if let [load, later @ ..] = &local.values[..] {
            later
                .iter()
                .for_each(|&it| stores.entry(it).or_default().extend(variable(program, *load)));
        }
    }
    let mut inference = Inference {
        program,
        calls,
        declared,
        terms: vec![0; program.terms.len()],
        arguments: HashMap::new(),
        written: HashMap::new(),
        variables: vec![0; program.variables.len()],
        results: vec![0; program.units.len()],
    };
    for _ in 0..MOST_ROUNDS {
        let before = inference.terms.clone();
        inference.round(&stores);
        if inference.terms == before {
            break;
        }
    }
    inference.terms
}

fn variable(program: &Program, term: TermId) -> Option<Slot<'_>> {
    super::slot(program, term).filter(|slot| slot.1 == Store::Variables)
}

impl<'a> Inference<'a> {
    fn round(&mut self, stores: &HashMap<TermId, Vec<Slot<'a>>>) {
        let program = self.program;
        self.written.clear();
        for (id, term) in program.terms.iter().enumerate() {
            let kinds = self.term(id);
            self.terms[id] = kinds;
            for &slot in stores.get(&id).into_iter().flatten() {
                let widened =
                    |kinds| if kinds & kinds::FRACTION != 0 { kinds | INTEGER } else { kinds };
                *self.written.entry((term.unit, slot)).or_insert(Kinds::MAX) &= widened(kinds);
            }
        }
        let union = |terms: &Vec<TermId>| terms.iter().fold(0, |all, &it| all | self.terms[it]);
        self.variables = program.variables.iter().map(|it| union(&it.values)).collect();
        self.results = program.units.iter().map(|it| union(&it.returns)).collect();
        for (call, target) in program.calls.iter().zip(&self.calls.targets) {
            for &callee in target.units() {
                for (index, argument) in call.arguments.iter().enumerate() {
                    *self.arguments.entry((callee, index)).or_default() |=
                        self.terms[argument.value];
                }
            }
        }
    }

    fn held(&self, slot: Slot) -> Kinds {
        self.declared.slot(slot).map_or(VALUE, |proven| proven.kinds)
    }

    fn read(&self, term: TermId, slot: Slot<'a>) -> Kinds {
        let written = self.written.get(&(self.program.terms[term].unit, slot));
        self.held(slot)
            & written.map_or(Kinds::MAX, |&it| if it & UNKNOWN == 0 { it } else { VALUE })
    }

    fn items(&self, list: TermId) -> Option<Kinds> {
        match super::slot(self.program, list) {
            Some(slot @ (_, Store::Lists, _)) => Some(self.held(slot)),
            _ => Some(self.program.items(list)?.iter().fold(0, |all, &it| all | self.terms[it])),
        }
    }

    fn term(&self, id: TermId) -> Kinds {
        let program = self.program;
        match &program.terms[id].kind {
            TermKind::Number(number) => kinds::of_number(*number),
            TermKind::Text(text) => {
                if text.is_empty() {
                    EMPTY
                } else {
                    TEXT
                }
            }
            TermKind::Template => STRING,
            TermKind::Boolean(_) => BOOLEAN,
            TermKind::Unary(operator, operand) => kinds::unary(*operator, self.terms[*operand]),
            TermKind::Binary(operator, left, right) => {
                kinds::binary(*operator, self.terms[*left], self.terms[*right])
            }
            TermKind::Either(first, second) => self.terms[*first] | self.terms[*second],
            TermKind::Variable(local) => match program.variables[*local].values[..] {
                [only] => self.terms[only],
                [load, ..] if let Some(slot) = variable(program, load) => self.read(id, slot),
                _ => self.variables[*local],
            },
            TermKind::Parameter(unit, index) => match self.declared.parameter(*unit, *index) {
                Some(kinds) => kinds,
                None if self.calls.is_fixed[*unit] || program.units[*unit].is_nested() => UNKNOWN,
                None => self.arguments.get(&(*unit, *index)).copied().unwrap_or(0),
            },
            TermKind::Import(file, Some(name)) => {
                program.export(*file, name).map_or(UNKNOWN, |it| self.terms[it])
            }
            TermKind::Member(object, key) => self.member(id, *object, key.as_deref()),
            TermKind::Call(call) => self.call(*call).unwrap_or(UNKNOWN),
            TermKind::Unknown | TermKind::Global(_) => UNKNOWN,
            TermKind::Undefined | TermKind::This(_) | TermKind::Super(_) => OTHER,
            TermKind::Import(_, None) | TermKind::Runtime(_) | TermKind::Class(_) => OTHER,
            TermKind::Function(_) | TermKind::Object(_) | TermKind::Array(_) => OTHER,
        }
    }

    fn member(&self, id: TermId, object: TermId, key: Option<&str>) -> Kinds {
        let program = self.program;
        match (program.meaning(id), key) {
            _ if let Some(slot) = variable(program, id) => self.read(id, slot),
            (Meaning::Slot(..), _) => OTHER,
            (Meaning::AnySlot(_, Store::Variables), _) => VALUE,
            (Meaning::Builtin(name), _) => builtin(name).unwrap_or(UNKNOWN),
            (Meaning::Global(name), _) if name.starts_with("Math.") => kinds::FRACTION,
            (&Meaning::Literal(literal), _) => self.terms[literal],
            (_, Some("length")) => INTEGER,
            (_, None) if self.terms[object] & !STRING == 0 => STRING,
            (_, None) => self.items(object).unwrap_or(UNKNOWN),
            _ => UNKNOWN,
        }
    }

    fn call(&self, id: CallId) -> Option<Kinds> {
        let program = self.program;
        let call = &program.calls[id];
        let arguments = call.arguments.iter().fold(0, |all, it| all | self.terms[it.value]);
        match (program.meaning(call.callee), &program.terms[call.callee].kind) {
            _ if let Target::Known(units) = &self.calls.targets[id] => {
                Some(units.iter().fold(0, |all, &unit| all | self.results[unit]))
            }
            // The compiler converts a library's result unless it knows its type.
            (Meaning::Function(_), _) => Some(0),
            (Meaning::Builtin(name), _) if name == "waitFor" => {
                Some(self.awaited(call.arguments.first()?.value))
            }
            (Meaning::Builtin(name), _) => builtin(name),
            (Meaning::Runtime(Some(name)), _) if name == "itemOf" => {
                Some(self.items(call.arguments.first()?.value)? | EMPTY)
            }
            (Meaning::Runtime(Some(name)), _) => {
                kinds::of_function(name, arguments).or_else(|| kinds::of_row(blocks::export(name)?))
            }
            (Meaning::Global(name), _) => kinds::of_function(name, arguments),
            (_, TermKind::Member(object, Some(name))) => match &**name {
                "at" | "slice" if self.terms[*object] & !STRING == 0 => Some(STRING),
                "at" | "pop" | "shift" | "find" => self.items(*object),
                _ => kinds::of_method(name),
            },
            _ => None,
        }
    }

    fn awaited(&self, promise: TermId) -> Kinds {
        match self.program.terms[promise].kind {
            TermKind::Call(_) => self.terms[promise],
            _ => UNKNOWN,
        }
    }
}

fn builtin(name: &str) -> Option<Kinds> {
    kinds::of_row(blocks::member(name)?)
}
