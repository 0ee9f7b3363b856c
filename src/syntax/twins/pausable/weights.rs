//! Finds the code that may run for long without yielding, and where it has to look at the clock.
//!
//! The weight of some code is how many loop turns and calls it may make between two looks.

use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::super::methods::{Callees, Form};
use crate::blocks::{self, Timing};
use crate::syntax::nodes::{callee, own_member};

/// Code that is sure to weigh no more than this never looks at the clock.
pub const LIGHT: u64 = 1000;

#[derive(Clone, Default)]
pub struct Weights {
    /// Of one run of the function, leaving out the loops that look at the clock themselves.
    pub whole: u64,
    /// For each loop, in the order of their ends: the weight of a turn, if the loop has to look.
    pub loops: Vec<Option<u64>>,
    /// Whether the function needs a pausable twin.
    pub is_long: bool,
}

/// What a call of a method means to its caller.
#[derive(Clone, Copy)]
pub struct Callee {
    pub weight: u64,
    /// Whether the caller has to be a generator for the callee to pause.
    pub makes_caller_long: bool,
}

pub fn of(function: &Function, callees: &Callees, known: &dyn Fn(usize) -> Callee) -> Weights {
    let mut weigher = Weigher { callees, known, weights: Weights::default() };
    function.body.visit_with(&mut weigher);
    let weights = weigher.weights;
    Weights { is_long: weights.is_long || weights.whole > LIGHT, ..weights }
}

/// Whether it is `function* () { ... }.bind(this)`, as the body of a library's C block is. What that
/// yields reaches the thread, so it counts as part of the function around it.
pub fn is_bound_stack(call: &CallExpr) -> bool {
    let member = callee(call).and_then(Expr::as_member);
    let lambda = member.filter(|it| it.prop.is_ident_with("bind")).map(|it| it.obj.unwrap_parens());
    lambda
        .and_then(Expr::as_fn_expr)
        .is_some_and(|it| it.function.is_generator && !it.function.is_async)
        && matches!(&call.args[..], [only] if only.expr.is_this())
}

struct Weigher<'a> {
    callees: &'a Callees<'a>,
    known: &'a dyn Fn(usize) -> Callee,
    weights: Weights,
}

impl Weigher<'_> {
    fn add(&mut self, weight: u64) {
        self.weights.whole = self.weights.whole.saturating_add(weight);
    }
}

impl Visit for Weigher<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        let Some(body) = loop_body(stmt) else { return stmt.visit_children_with(self) };
        let outside = std::mem::replace(&mut self.weights.whole, 1);
        stmt.visit_children_with(self);
        let turn = std::mem::replace(&mut self.weights.whole, outside);
        let turns = if yields_each_turn(body) { Some(1) } else { fixed_turns(stmt) };
        let whole = turns.map(|turns| turn.saturating_mul(turns)).filter(|&whole| whole <= LIGHT);
        self.add(whole.unwrap_or(1));
        self.weights.is_long |= whole.is_none();
        self.weights.loops.push(whole.is_none().then_some(turn.min(LIGHT)));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if let Some((call, _)) = self.callees.call(expr) {
            let Callee { weight, makes_caller_long } = (self.known)(call.callee);
            let is_without_refresh = call.form == Form::Warp && expr.is_call();
            self.weights.is_long |=
                is_without_refresh || makes_caller_long && call.form != Form::Recurse;
            self.add(weight.saturating_add(1));
        }
        expr.visit_children_with(self);
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        match callee(call).and_then(Expr::as_member).filter(|_| is_bound_stack(call)) {
            Some(bind) => bind
                .obj
                .unwrap_parens()
                .as_fn_expr()
                .into_iter()
                .for_each(|it| it.function.body.visit_with(self)),
            None => call.visit_children_with(self),
        }
    }

    fn visit_function(&mut self, _: &Function) {}

    fn visit_arrow_expr(&mut self, _: &ArrowExpr) {}

    fn visit_getter_prop(&mut self, _: &GetterProp) {}

    fn visit_setter_prop(&mut self, _: &SetterProp) {}

    fn visit_class(&mut self, _: &Class) {}
}

fn loop_body(stmt: &Stmt) -> Option<&Stmt> {
    match stmt {
        Stmt::While(WhileStmt { body, .. })
        | Stmt::DoWhile(DoWhileStmt { body, .. })
        | Stmt::For(ForStmt { body, .. })
        | Stmt::ForIn(ForInStmt { body, .. })
        | Stmt::ForOf(ForOfStmt { body, .. }) => Some(body),
        _ => None,
    }
}

/// Whether each turn comes back to the thread, which looks at the clock itself.
fn yields_each_turn(body: &Stmt) -> bool {
    let stmts = body.as_block().map_or(std::slice::from_ref(body), |block| &block.stmts);
    stmts.iter().take_while(|stmt| !may_skip_the_rest(stmt)).any(always_yields)
}

fn always_yields(stmt: &Stmt) -> bool {
    let Some(pause) = stmt.as_expr().and_then(|stmt| stmt.expr.as_yield_expr()) else {
        return false;
    };
    let method = pause.arg.as_ref().and_then(|arg| own_member(callee(arg.as_call()?)?));
    !pause.delegate
        || method.and_then(blocks::member).is_some_and(|it| it.timing == Timing::Promise)
}

/// Whether a `continue` can be reached before anything has yielded. That of an inner loop is its own.
fn may_skip_the_rest(stmt: &Stmt) -> bool {
    match stmt {
        Stmt::Continue(_) | Stmt::Labeled(_) | Stmt::Switch(_) | Stmt::Try(_) => true,
        Stmt::Block(block) => {
            block.stmts.iter().take_while(|it| !always_yields(it)).any(may_skip_the_rest)
        }
        Stmt::If(branch) => {
            [&branch.cons].into_iter().chain(&branch.alt).any(|it| may_skip_the_rest(it))
        }
        _ => false,
    }
}

/// The 10 of `for (let i = 0; i < 10; i++)`, if the body leaves `i` alone.
fn fixed_turns(stmt: &Stmt) -> Option<u64> {
    let counted = stmt.as_for_stmt()?;
    let [start] = &counted.init.as_ref()?.as_var_decl()?.decls[..] else { return None };
    let (test, step) = (counted.test.as_ref()?.as_bin()?, counted.update.as_ref()?.as_update()?);
    let counter = &start.name.as_ident()?.sym;
    let is_counter = |expr: &Expr| expr.as_ident().is_some_and(|name| name.sym == *counter);
    let number = |expr: &Expr| expr.as_lit()?.as_num().map(|number| number.value);
    let turns = number(&test.right)? - number(start.init.as_ref()?)? + 1.0;
    let counts_up =
        matches!(test.op, BinaryOp::Lt | BinaryOp::LtEq) && step.op == UpdateOp::PlusPlus;
    if !(counts_up && is_counter(&test.left) && is_counter(&step.arg) && turns <= LIGHT as f64) {
        return None;
    }
    let mut writes = Writes { name: counter, found: false };
    counted.body.visit_with(&mut writes);
    (!writes.found).then_some(turns as u64)
}

struct Writes<'a> {
    name: &'a str,
    found: bool,
}

impl Visit for Writes<'_> {
    fn visit_binding_ident(&mut self, target: &BindingIdent) {
        self.found |= target.sym == self.name;
    }

    fn visit_update_expr(&mut self, update: &UpdateExpr) {
        self.found |= update.arg.as_ident().is_some_and(|target| target.sym == self.name);
    }
}
