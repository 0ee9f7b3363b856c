//! What the names in a project's blocks mean, for the compiler. Variables and lists are in scopes.
//! A target's custom blocks are in its domain, whose parent has the blocks of the libraries.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Activation, Chain, Declarations, Domain, Name, Object, Place, Scope};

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
/// The compiler knows a variable by a `T`, and a block by a `B`.
pub struct Resolver<T, B> {
    /// The names of variables, the names of lists, the ids that those two share, and blocks' names.
    interned: [HashMap<String, Name>; 4],
    values: Vec<T>,
    blocks: Vec<B>,
    libraries: Rc<Domain>,
    targets: Vec<Target>,
}

struct Target {
    object: Rc<Object>,
    domain: Rc<Domain>,
    /// What its scripts see.
    activation: Activation,
}

const IDS: usize = 2;
const BLOCKS: usize = 3;

impl<T, B> Default for Resolver<T, B> {
    fn default() -> Self {
        Self {
            interned: Default::default(),
            values: Vec::new(),
            blocks: Vec::new(),
            libraries: Domain::new(u32::MAX, None),
            targets: Vec::new(),
        }
    }
}

impl<T: Copy, B: Copy> Resolver<T, B> {
    /// The first target is the stage.
    pub fn add_target<'a>(&mut self, declared: impl IntoIterator<Item = Declared<'a, T>>) {
        let mut declarations = Declarations::default();
        for item in declared {
            let (names, slot) = self.intern(item);
            names.into_iter().for_each(|name| declarations.declare(name, slot));
        }
        let holder = self.targets.len() as u32;
        let object = Object::new(holder, Rc::new(declarations));
        let domain = Domain::new(holder, Some(Rc::clone(&self.libraries)));
        let stage = self.targets.first().map_or(&object, |stage| &stage.object);
        let global = Scope { object: Rc::clone(stage), with: false };
        let mut activation = Activation::new(Chain::empty(Rc::clone(&domain)).extended(&[global]));
        if !self.targets.is_empty() {
            // A sprite's scripts also see the variables that Scratch makes for it on first use.
            activation.push_with(Rc::clone(&object));
        }
        self.targets.push(Target { object, domain, activation });
    }

    /// Adds a custom block of `target`.
    pub fn define(&mut self, target: usize, proccode: &str, block: B) {
        let (name, slot) = self.intern_block(proccode, block);
        self.targets[target].domain.define(name, slot);
    }

    /// Adds a library's block, under its opcode or its proccode.
    pub fn define_in_libraries(&mut self, key: &str, block: B) {
        let (name, slot) = self.intern_block(key, block);
        self.libraries.define(name, slot);
    }

    /// What a call in `target` means: its own custom block, or else a library's.
    pub fn block(&self, target: usize, proccode: &str) -> Option<B> {
        let place = self.targets[target].activation.find(*self.interned[BLOCKS].get(proccode)?)?;
        Some(self.blocks[place.slot as usize])
    }

    /// Searches the libraries alone.
    pub fn library_block(&self, key: &str) -> Option<B> {
        let place = self.libraries.find(*self.interned[BLOCKS].get(key)?)?;
        Some(self.blocks[place.slot as usize])
    }

    /// Adds a variable or a list that is used and not declared.
    pub fn make(&mut self, target: usize, item: Declared<'_, T>) {
        let (names, slot) = self.intern(item);
        names.into_iter().for_each(|name| self.targets[target].object.make(name, slot));
    }

    /// What a block of `target` means. A match by id, even on the stage or of the other kind, comes
    /// before any match by name.
    pub fn resolve(&self, target: usize, kind: Kind, id: Option<&str>, name: &str) -> Option<T> {
        let find = |space: usize, text: &str| {
            self.value(self.targets[target].activation.find(*self.interned[space].get(text)?))
        };
        id.and_then(|id| find(IDS, id)).or_else(|| find(kind as usize, name))
    }

    /// Searches `target` alone, as the `of` block does.
    pub fn own(&self, target: usize, kind: Kind, name: &str) -> Option<T> {
        self.value(self.targets[target].object.own(*self.interned[kind as usize].get(name)?))
    }

    fn value(&self, place: Option<Place>) -> Option<T> {
        Some(self.values[place?.slot as usize])
    }

    fn intern(&mut self, item: Declared<'_, T>) -> ([Name; 2], u32) {
        let names = [self.name(IDS, item.id), self.name(item.kind as usize, item.name)];
        self.values.push(item.value);
        (names, self.values.len() as u32 - 1)
    }

    fn intern_block(&mut self, text: &str, block: B) -> (Name, u32) {
        self.blocks.push(block);
        (self.name(BLOCKS, text), self.blocks.len() as u32 - 1)
    }

    fn name(&mut self, space: usize, text: &str) -> Name {
        let next = Name(self.interned.iter().map(HashMap::len).sum::<usize>() as u32);
        *self.interned[space].entry(text.to_owned()).or_insert(next)
    }
}
