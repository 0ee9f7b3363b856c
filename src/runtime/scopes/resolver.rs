//! Scratch's rules for variables and lists, for the compiler.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Activation, Chain, Declarations, Domain, Name, Object, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Variable,
    List,
}

/// A variable or a list, and the `value` by which the compiler knows it.
pub struct Declared<'a, T> {
    pub kind: Kind,
    pub id: &'a str,
    pub name: &'a str,
    pub value: T,
}

/// Resolves the static names of one project. Targets are counted in the order they were added.
pub struct Resolver<T> {
    /// The names of variables, the names of lists, and the ids, which the two share.
    interned: [HashMap<String, Name>; 3],
    values: Vec<T>,
    targets: Vec<(Rc<Object>, Activation)>,
}

const IDS: usize = 2;

impl<T> Default for Resolver<T> {
    fn default() -> Self {
        Self { interned: Default::default(), values: Vec::new(), targets: Vec::new() }
    }
}

impl<T: Copy> Resolver<T> {
    /// The first target is the stage.
    pub fn add_target<'a>(&mut self, declared: impl IntoIterator<Item = Declared<'a, T>>) {
        let mut declarations = Declarations::default();
        for item in declared {
            let (names, slot) = self.intern(item);
            names.into_iter().for_each(|name| declarations.declare(name, slot));
        }
        let object = Object::new(self.targets.len() as u32, Rc::new(declarations));
        let mut activation = Activation::new(match self.targets.first() {
            Some((_, stage)) => stage.capture(),
            None => Chain::empty(Domain::new(u32::MAX, None)),
        });
        if self.targets.is_empty() {
            activation.push(Rc::clone(&object));
        } else {
            // A sprite's scripts also see the variables that Scratch makes for it on first use.
            activation.push_with(Rc::clone(&object));
        }
        self.targets.push((object, activation));
    }

    /// Adds a variable or a list that is used and not declared.
    pub fn make(&mut self, target: usize, item: Declared<'_, T>) {
        let (names, slot) = self.intern(item);
        names.into_iter().for_each(|name| self.targets[target].0.make(name, slot));
    }

    /// What a block of `target` means. A match by id, even on the stage or of the other kind, comes
    /// before any match by name.
    pub fn resolve(&self, target: usize, kind: Kind, id: Option<&str>, name: &str) -> Option<T> {
        let find = |space: usize, text: &str| {
            self.value(self.targets[target].1.find(*self.interned[space].get(text)?))
        };
        id.and_then(|id| find(IDS, id)).or_else(|| find(kind as usize, name))
    }

    /// Searches `target` alone, as the `of` block does.
    pub fn own(&self, target: usize, kind: Kind, name: &str) -> Option<T> {
        self.value(self.targets[target].0.own(*self.interned[kind as usize].get(name)?))
    }

    fn value(&self, place: Option<Place>) -> Option<T> {
        Some(self.values[place?.slot as usize])
    }

    fn intern(&mut self, item: Declared<'_, T>) -> ([Name; 2], u32) {
        let names = [(IDS, item.id), (item.kind as usize, item.name)].map(|(space, text)| {
            let next = Name(self.interned.iter().map(HashMap::len).sum::<usize>() as u32);
            *self.interned[space].entry(text.to_owned()).or_insert(next)
        });
        self.values.push(item.value);
        (names, self.values.len() as u32 - 1)
    }
}
