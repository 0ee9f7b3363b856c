use std::cell::RefCell;
use std::rc::Rc;

use super::{Name, Place, Table};

/// The definitions of a project, or those of the libraries, which are its parent.
pub struct Domain {
    pub holder: u32,
    parent: Option<Rc<Domain>>,
    definitions: RefCell<Table>,
}

impl Domain {
    pub fn new(holder: u32, parent: Option<Rc<Domain>>) -> Rc<Self> {
        Rc::new(Self { holder, parent, definitions: RefCell::default() })
    }

    /// A later definition replaces an earlier one.
    pub fn define(&self, name: Name, slot: u32) {
        self.definitions.borrow_mut().insert(name, Some(Place { holder: self.holder, slot }));
    }

    /// A domain's own definition hides its parent's.
    pub fn find(&self, name: Name) -> Option<Place> {
        let own = self.definitions.borrow().get(&name).copied().flatten();
        own.or_else(|| self.parent.as_ref()?.find(name))
    }
}
