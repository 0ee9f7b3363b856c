//! Which variables and lists a term may be, where that depends on who calls its function.

use std::collections::{HashMap, HashSet};

use crate::edited::calls::Calls;
use crate::edited::program::{ClassId, Meaning, Program, Store, TermId, TermKind, UnitId};

pub struct Aliases<'a> {
    program: &'a Program,
    stage: ClassId,
    /// What is passed for each parameter.
    arguments: HashMap<(UnitId, usize), Vec<TermId>>,
}

impl<'a> Aliases<'a> {
    pub fn new(program: &'a Program, calls: &Calls, stage: ClassId) -> Self {
        let mut arguments: HashMap<_, Vec<_>> = HashMap::new();
        for (call, target) in program.calls.iter().zip(&calls.targets) {
            for &callee in target.units() {
                for (index, argument) in call.arguments.iter().enumerate() {
                    arguments.entry((callee, index)).or_default().push(argument.value);
                }
            }
        }
        Self { program, stage, arguments }
    }

    pub fn of(&self, term: TermId) -> Vec<Meaning> {
        self.follow(term, &mut HashSet::new())
    }

    fn follow(&self, term: TermId, seen: &mut HashSet<TermId>) -> Vec<Meaning> {
        let program = self.program;
        let sources: &[TermId] = match (program.meaning(term), &program.terms[term].kind) {
            (Meaning::Unknown, _) if !seen.insert(term) => &[],
            (Meaning::Unknown, TermKind::Variable(local)) => &program.variables[*local].values,
            (Meaning::Unknown, TermKind::Either(first, second)) => &[*first, *second],
            (Meaning::Unknown, TermKind::Parameter(unit, index)) => {
                self.arguments.get(&(*unit, *index)).map_or(&[], Vec::as_slice)
            }
            (Meaning::Unknown, TermKind::Member(object, key)) => {
                let objects = self.follow(*object, seen).into_iter();
                return objects.filter_map(|object| self.member(object, key.as_deref())).collect();
            }
            (meaning, _) => return vec![meaning.clone()],
        };
        sources.iter().flat_map(|&source| self.follow(source, seen)).collect()
    }

    fn member(&self, object: Meaning, key: Option<&str>) -> Option<Meaning> {
        Some(match (object, key) {
            (Meaning::Instance(class), Some(key)) => {
                let table = |store: Store| match key {
                    _ if key == store.property() => Some(Meaning::Table(class, store)),
                    _ if key == store.global_property() => Some(Meaning::Table(self.stage, store)),
                    _ => None,
                };
                table(Store::Variables).or_else(|| table(Store::Lists))?
            }
            (Meaning::Table(class, store), Some(key)) => {
                Meaning::Slot(class, store, key.to_owned())
            }
            (Meaning::Table(class, store), None) => Meaning::AnySlot(class, store),
            _ => return None,
        })
    }
}
