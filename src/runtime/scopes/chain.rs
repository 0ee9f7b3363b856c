use std::cell::RefCell;
use std::rc::Rc;

use super::object::search;
use super::{Domain, Name, Place, Scope, Table};

/// The scopes around a function or a class, the global one first. It never changes once it is made.
pub struct Chain {
    scopes: Vec<Scope>,
    domain: Rc<Domain>,
    /// `None` when there is a `with` scope, since that may gain a name at any time.
    cache: Option<RefCell<Cache>>,
}

/// What the scopes answered, misses included. The domain is always asked afresh.
#[derive(Default)]
struct Cache {
    answers: Table,
    global_names: usize,
}

impl Chain {
    pub fn empty(domain: Rc<Domain>) -> Rc<Self> {
        Self::new(Vec::new(), domain)
    }

    fn new(scopes: Vec<Scope>, domain: Rc<Domain>) -> Rc<Self> {
        let cache = scopes.iter().all(|scope| !scope.with).then(RefCell::default);
        Rc::new(Self { scopes, domain, cache })
    }

    /// This chain followed by `inner`.
    pub fn extended(self: &Rc<Self>, inner: &[Scope]) -> Rc<Self> {
        if inner.is_empty() {
            return Rc::clone(self);
        }
        Self::new(self.scopes.iter().chain(inner).cloned().collect(), Rc::clone(&self.domain))
    }

    pub fn scopes(&self) -> &[Scope] {
        &self.scopes
    }

    pub fn domain(&self) -> &Rc<Domain> {
        &self.domain
    }

    pub fn find(&self, name: Name) -> Option<Place> {
        self.find_in_scopes(name).or_else(|| self.domain.find(name))
    }

    fn find_in_scopes(&self, name: Name) -> Option<Place> {
        let Some(cache) = &self.cache else { return search(&self.scopes, true, name) };
        let mut cache = cache.borrow_mut();
        let global_names = self.scopes.first()?.object.names_made();
        if cache.global_names != global_names {
            cache.answers.clear();
            cache.global_names = global_names;
        }
        if let Some(&answer) = cache.answers.get(&name) {
            return answer;
        }
        let answer = search(&self.scopes, true, name);
        cache.answers.insert(name, answer);
        answer
    }

    #[cfg(test)]
    pub(super) fn cached_answers(&self) -> Option<usize> {
        self.cache.as_ref().map(|cache| cache.borrow().answers.len())
    }
}
