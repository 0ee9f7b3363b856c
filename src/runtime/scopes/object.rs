use std::cell::RefCell;
use std::rc::Rc;

use super::{Name, Place, Table};

/// The names that are known before anything runs. A sprite and its clones share them.
#[derive(Clone, Default)]
pub struct Declarations(Table);

impl Declarations {
    /// Of two declarations of a name the first counts, as it does in Scratch.
    pub fn declare(&mut self, name: Name, slot: u32) {
        if self.slot(name).is_none() {
            self.0.insert(name, Some(Place { holder: 0, slot }));
        }
    }

    fn slot(&self, name: Name) -> Option<u32> {
        Some(self.0.get(&name)?.as_ref()?.slot)
    }
}

/// Something that has names: the stage, a sprite, a clone or a class.
pub struct Object {
    pub holder: u32,
    declared: Rc<Declarations>,
    made: RefCell<Declarations>,
}

impl Object {
    pub fn new(holder: u32, declared: Rc<Declarations>) -> Rc<Self> {
        Rc::new(Self { holder, declared, made: RefCell::default() })
    }

    /// Adds a name at run time. One that the object already has keeps its place.
    pub fn make(&self, name: Name, slot: u32) {
        if self.declared.slot(name).is_none() {
            self.made.borrow_mut().declare(name, slot);
        }
    }

    /// Searches this object alone, as the `of` block does.
    pub fn own(&self, name: Name) -> Option<Place> {
        self.find(name, true)
    }

    /// Names are never removed, so this changes whenever the names do.
    pub(super) fn names_made(&self) -> usize {
        self.made.borrow().0.len()
    }

    fn find(&self, name: Name, open: bool) -> Option<Place> {
        let made = || if open { self.made.borrow().slot(name) } else { None };
        Some(Place { holder: self.holder, slot: self.declared.slot(name).or_else(made)? })
    }
}

/// An object as it stands in a stack or a chain.
#[derive(Clone)]
pub struct Scope {
    pub object: Rc<Object>,
    /// Whether names made at run time count.
    pub with: bool,
}

/// Searches from the last scope to the first. `global` tells whether the first is the global scope.
pub(super) fn search(scopes: &[Scope], global: bool, name: Name) -> Option<Place> {
    let mut inward = scopes.iter().enumerate().rev();
    inward.find_map(|(index, scope)| scope.object.find(name, scope.with || (global && index == 0)))
}
