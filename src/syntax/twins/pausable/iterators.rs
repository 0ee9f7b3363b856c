//! Finds the generators that are iterators of their author's. Whatever such a one yields reaches the
//! code that steps through it, and not the thread, so it can have no twin.

use std::collections::HashSet;

use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::super::methods::Callees;
use crate::syntax::nodes::{callee, own_member};

/// The methods that the class calls somewhere without running them as a block.
pub fn stepped_through(class: &Class, callees: &Callees) -> HashSet<String> {
    let mut calls = Calls { callees, found: HashSet::new() };
    class.visit_with(&mut calls);
    calls.found
}

struct Calls<'a> {
    callees: &'a Callees<'a>,
    found: HashSet<String>,
}

impl Visit for Calls<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        if let Some((_, call)) = self.callees.call(expr) {
            return call.args.visit_with(self);
        }
        self.found.extend(expr.as_call().and_then(callee).and_then(own_member).map(str::to_owned));
        expr.visit_children_with(self);
    }
}

pub fn yields_values(function: &Function) -> bool {
    let mut yields = Yields { has_values: false };
    function.body.visit_with(&mut yields);
    yields.has_values
}

struct Yields {
    has_values: bool,
}

impl Visit for Yields {
    fn visit_yield_expr(&mut self, pause: &YieldExpr) {
        let Some(value) = pause.arg.as_deref() else { return };
        let is_for_the_thread = value.as_call().is_some_and(|call| {
            // `yield turn()` gives the thread a signal.
            pause.delegate || call.args.is_empty() && callee(call).is_some_and(Expr::is_ident)
        });
        self.has_values |= !is_for_the_thread;
    }

    fn visit_function(&mut self, _: &Function) {}
}
