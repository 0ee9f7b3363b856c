//! Twins of recursive methods, which let recursion go deeper than the engine's stack.
//!
//! A twin is a generator whose calls within its cycle go on the thread's own stack. A wrapper counts
//! the depth, and calls the readable method until the count is high.

pub mod methods;
mod write;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use self::methods::{Call, Form, Method};
pub use self::write::twin_method;
use super::source::Source;
use super::syntax::default_class;
use crate::output::File;

pub const FOLDER: &str = "deep/";
pub const HEADER: &str = "// Written by transpile, and again by `transpile refresh`. Do not edit.";

pub struct Cycle {
    pub members: Vec<usize>,
    /// It is entered through its plain methods, and so nothing in it can yield.
    pub has_plain_method: bool,
}

/// The twin module for the sprite whose module at `path` holds `code`, if it needs one.
/// Needs a large stack.
pub fn twin(path: &str, code: &str) -> Option<File> {
    twin_of(&Source::parse(path, code.as_bytes()).ok()?)
}

pub fn twin_of(source: &Source) -> Option<File> {
    let (class_name, class) = default_class(&source.module)?;
    let methods = methods::read(source, class_name, class);
    let mut cycles = cycles(&methods);
    cycles.retain(|cycle| cycle.members.iter().all(|&member| methods[member].can_move));
    let path = format!("{FOLDER}{}", source.text.path);
    (!cycles.is_empty())
        .then(|| File::new(path, write::module(source, class_name, &methods, &cycles)))
}

/// The cycles that grow the engine's stack. Among generators, `recurse` already spares it.
pub fn cycles(methods: &[Method]) -> Vec<Cycle> {
    let mut with_plain = components(methods, |_, _| true);
    with_plain.retain(|members| members.iter().any(|&member| !methods[member].is_generator()));
    let mut is_taken = vec![false; methods.len()];
    with_plain.iter().flatten().for_each(|&member| is_taken[member] = true);
    let others = components(methods, |from, call| !is_taken[from] && call.form != Form::Recurse);

    let cycle = |has_plain_method| move |members| Cycle { members, has_plain_method };
    with_plain.into_iter().map(cycle(true)).chain(others.into_iter().map(cycle(false))).collect()
}

fn components(methods: &[Method], counts: impl Fn(usize, &Call) -> bool) -> Vec<Vec<usize>> {
    let mut graph = DiGraphMap::<usize, ()>::new();
    for (from, method) in methods.iter().enumerate() {
        for call in method.calls.iter().filter(|call| counts(from, call)) {
            graph.add_edge(from, call.callee, ());
        }
    }
    let mut components = kosaraju_scc(&graph);
    components.retain(|members| members.len() > 1 || graph.contains_edge(members[0], members[0]));
    components.iter_mut().for_each(|members| members.sort_unstable());
    components.sort_unstable();
    components
}
