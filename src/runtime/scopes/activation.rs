use std::rc::Rc;

use super::object::search;
use super::{Chain, Domain, Name, Object, Place, Scope};

/// One run of a script or a function: its own stack of scopes, above the chain that it was made in.
pub struct Activation {
    stack: Vec<Scope>,
    outer: Rc<Chain>,
    caller_domain: Option<Rc<Domain>>,
}

impl Activation {
    /// The root of a thread, which has no caller.
    pub fn new(outer: Rc<Chain>) -> Self {
        Self { stack: Vec::new(), outer, caller_domain: None }
    }

    /// Enters a function that was made in `chain`. Of its caller it learns the domain, no more.
    pub fn call(&self, chain: Rc<Chain>) -> Self {
        Self { caller_domain: Some(Rc::clone(self.outer.domain())), ..Self::new(chain) }
    }

    pub fn caller_domain(&self) -> Option<&Rc<Domain>> {
        self.caller_domain.as_ref()
    }

    pub fn push(&mut self, object: Rc<Object>) {
        self.stack.push(Scope { object, with: false });
    }

    pub fn push_with(&mut self, object: Rc<Object>) {
        self.stack.push(Scope { object, with: true });
    }

    pub fn pop(&mut self) -> Option<Scope> {
        self.stack.pop()
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// Drops the scopes that an exception has passed, given the depth at which it is caught.
    pub fn unwind(&mut self, depth: usize) {
        self.stack.truncate(depth);
    }

    /// Counted from the bottom of the stack.
    pub fn local(&self, index: usize) -> Option<&Scope> {
        self.stack.get(index)
    }

    /// Counted from the global end of the chain.
    pub fn outer(&self, index: usize) -> Option<&Scope> {
        self.outer.scopes().get(index)
    }

    pub fn global(&self) -> Option<&Scope> {
        self.outer(0).or_else(|| self.local(0))
    }

    /// The chain of a function that is made here.
    pub fn capture(&self) -> Rc<Chain> {
        self.outer.extended(&self.stack)
    }

    /// The chain of the scripts of a class that is made here.
    pub fn capture_for_class(&self, class: Rc<Object>) -> Rc<Chain> {
        self.capture().extended(&[Scope { object: class, with: false }])
    }

    pub fn find(&self, name: Name) -> Option<Place> {
        search(&self.stack, self.outer.scopes().is_empty(), name).or_else(|| self.outer.find(name))
    }
}
