//! Twins of recursive methods, which let recursion go deeper than the JavaScript engine's stack.
//!
//! A twin is a copy of a method, made a generator, whose recursive calls go on the Scratch thread's
//! own stack. A wrapper takes the method's place. It counts how deeply the calls are nested, and
//! calls the readable method while the count is low and the twin once it is high.
//!
//! `methods` finds the recursion in a class, and `transform` makes the twins and the wrappers, from
//! an emitted tree or from a parsed one. `module` puts a sprite's into a file in `deep/`.
//!
//! `pausable` makes a second kind of twin, for code that may keep a page busy for long.

mod beside;
mod methods;
mod module;
mod pausable;
mod transform;

use swc_ecma_ast::Module;

pub use self::beside::{FOLDER, HEADER, PAUSABLE_FOLDER, TwinTree};
use self::methods::{Call, Callees, Form, Method};
pub use self::module::TwinModule;
pub use self::pausable::PausableModule;
pub use self::transform::{Links, Wrapper};
use super::nodes::default_class;
use crate::call_graph;

/// The recursion in the class that a module exports by default.
pub struct Recursion<'a> {
    methods: Vec<Method<'a>>,
    callees: Callees<'a>,
    pub cycles: Vec<Cycle>,
}

/// Methods that call each other in a way that grows the engine's stack.
pub struct Cycle {
    /// Indices into the class's methods, in order.
    members: Vec<usize>,
    /// Such a cycle is entered through its plain methods, so nothing in it can yield.
    has_plain_method: bool,
}

impl<'a> Recursion<'a> {
    /// Gives `None` if no method needs a twin.
    pub fn find(module: &'a Module) -> Option<Self> {
        let (methods, callees) = methods::read(default_class(module)?.1);
        let cycles = cycles(&methods);
        (!cycles.is_empty()).then_some(Self { methods, callees, cycles })
    }

    fn members(&self, cycle: &Cycle) -> impl Iterator<Item = &Method<'a>> {
        cycle.members.iter().map(|&member| &self.methods[member])
    }
}

/// A cycle of generators that goes through `recurse` is left out, as it is on the thread's stack.
fn cycles(methods: &[Method]) -> Vec<Cycle> {
    let mut with_plain = components(methods, |_, _| true);
    with_plain.retain(|members| members.iter().any(|&member| !methods[member].is_generator()));
    let mut is_taken = vec![false; methods.len()];
    with_plain.iter().flatten().for_each(|&member| is_taken[member] = true);
    let others = components(methods, |from, call| !is_taken[from] && call.form != Form::Recurse);

    let cycle = |has_plain_method| move |members| Cycle { members, has_plain_method };
    with_plain.into_iter().map(cycle(true)).chain(others.into_iter().map(cycle(false))).collect()
}

/// The members of each cycle among the calls that `counts` accepts.
fn components(methods: &[Method], counts: impl Fn(usize, &Call) -> bool) -> Vec<Vec<usize>> {
    let counts = &counts;
    let callees = |from: usize| {
        let calls = methods[from].calls.iter();
        calls.filter(move |call| counts(from, call)).map(|call| call.callee)
    };
    let edges = (0..methods.len()).flat_map(|from| callees(from).map(move |to| (from, to)));
    let mut components = call_graph::components(methods.len(), edges);
    components
        .retain(|members| members.len() > 1 || callees(members[0]).any(|it| it == members[0]));
    components.sort_unstable();
    components
}
