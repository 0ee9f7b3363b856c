//! Makes the pausable twin of one function.

use swc_common::util::take::Take;
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::super::methods::Form;
use super::weights::{LIGHT, is_bound_stack};
use super::{PausableModule, Unit, resuming};
use crate::call_graph::WINDOW;
use crate::syntax::build::{self, Postfix};

/// A weight counts every branch as taken, so it is mostly far too high. Only this share of it is
/// charged, or an interpreter's main loop would read the clock at each turn.
const CHARGED_SHARE: u64 = 256;

impl PausableModule<'_> {
    pub(super) fn twin(&self, unit: &Unit) -> Box<Function> {
        let is_generator = !unit.is_resumable;
        let mut function = Box::new(Function { is_generator, ..unit.function.clone() });
        let mut rewrite = Rewrite { module: self, unit, loops: unit.weights.loops.iter() };
        function.body.visit_mut_with(&mut rewrite);
        let on_entry = if unit.counts_depth() {
            function.params.insert(0, Pat::Ident(self.names.own("Depth").as_str().into()).into());
            let is_deep = build::binary(self.own("Depth"), BinaryOp::Gt, self.own("Nested"));
            let unwinds = build::binary(is_deep, BinaryOp::LogicalAnd, self.call("unwind", []));
            vec![resuming::pause_if(unwinds, &self.names), self.look(unit, unit.weights.whole)]
        } else {
            Vec::from_iter((unit.weights.whole > LIGHT).then(|| self.look(unit, LIGHT)))
        };
        function.body.iter_mut().for_each(|body| _ = body.stmts.splice(..0, on_entry.clone()));
        if let Some(name) = unit.name.filter(|_| unit.is_resumable) {
            resuming::rewrite(&mut function, self.own("Twins").dot(name), &self.names);
        }
        function
    }

    /// Whether a twin has to make this call in another way, so that it can pause.
    pub(super) fn may_pause(&self, expr: &Expr) -> bool {
        self.callees.call(expr).is_some_and(|(call, _)| {
            let target = &self.units[call.callee];
            call.form == Form::Warp && expr.is_call()
                || call.form == Form::Direct && target.is_pausable && !target.function.is_generator
        })
    }

    fn own(&self, name: &str) -> Expr {
        self.names.own_name(name)
    }

    /// Calls a function of runtime-js/pausable.js.
    fn call<const N: usize>(&self, function: &str, arguments: [Expr; N]) -> Expr {
        self.own("").dot(function).invoke(arguments)
    }

    /// In a generator it is `if ((turns.left -= weight) < 0) yield LOOK;`.
    fn look(&self, unit: &Unit, weight: u64) -> Stmt {
        let weight = build::number((1 + weight.min(LIGHT) / CHARGED_SHARE) as f64);
        let left = build::assign(self.own("Turns").dot("left"), AssignOp::SubAssign, weight);
        let is_due = build::binary(left, BinaryOp::Lt, build::number(0.0));
        if unit.is_resumable {
            let unwinds =
                build::binary(is_due, BinaryOp::LogicalAnd, self.call("unwindIfLate", []));
            return resuming::pause_if(unwinds, &self.names);
        }
        build::if_stmt(is_due, build::yield_value(Some(self.own("Look"))).into_stmt(), None)
    }
}

/// It passes over just what `weights` does, so that both meet the same loops.
struct Rewrite<'a> {
    module: &'a PausableModule<'a>,
    unit: &'a Unit<'a>,
    loops: std::slice::Iter<'a, Option<u64>>,
}

/// A call of a twin.
enum Redirected {
    /// It has run by the time that it returns, unless it is unwinding.
    Plain(Expr),
    /// It gives steps for `yield*`.
    Steps(Expr),
    /// The same, for steps that have to run in warp mode.
    Warp(Expr, Vec<ExprOrSpread>),
}

impl Rewrite<'_> {
    /// The call as one that can pause, or `None` if it is right as it is.
    fn redirected(&self, expr: &Expr) -> Option<Redirected> {
        let module = self.module;
        let (call, node) = module.callees.call(expr).filter(|it| it.0.form != Form::Recurse)?;
        let target = &module.units[call.callee];
        let (name, mut arguments) = (target.name?, node.args.clone());
        let twin = || module.own("Twins").dot(name);
        let is_within_cycle = target.cycle.is_some() && target.cycle == self.unit.cycle;
        let callee = if target.is_pausable && is_within_cycle && !target.is_resumable {
            // The call goes on the thread's own stack, at a depth where Scratch would not yield.
            build::this().dot("recurse").invoke([build::number(WINDOW as f64), twin()])
        } else if !module.may_pause(expr) {
            return None;
        } else if call.form == Form::Warp {
            build::this().dot(name)
        } else {
            let depth = target.counts_depth().then(|| match is_within_cycle {
                true => build::binary(module.own("Depth"), BinaryOp::Add, build::number(1.0)),
                false => build::number(0.0),
            });
            arguments.splice(..0, [build::this()].into_iter().chain(depth).map(Into::into));
            twin().dot("call")
        };
        Some(match call.form {
            Form::Warp => Redirected::Warp(callee, arguments),
            _ if target.is_resumable => Redirected::Plain(build::call(callee, arguments)),
            _ => Redirected::Steps(build::call(callee, arguments)),
        })
    }

    /// If the statement is a call that may come back unwinding, this rewrites it, and gives the
    /// statement that has to follow.
    fn call_and_check(&mut self, stmt: &mut Stmt) -> Option<Stmt> {
        let (module, is_resumable) = (self.module, self.unit.is_resumable);
        let expr = &mut *stmt.as_mut_expr()?.expr;
        let redirected = self.redirected(expr)?;
        (is_resumable || matches!(redirected, Redirected::Plain(_))).then_some(())?;
        expr.visit_mut_children_with(self);
        *expr = match self.redirected(expr)? {
            Redirected::Plain(call) => call,
            Redirected::Steps(steps) => module.call("run", [steps]),
            Redirected::Warp(block, arguments) => {
                module.call("runInWarp", [build::call(block, arguments)])
            }
        };
        let is_unwinding = module.own("Turns").dot("isUnwinding");
        Some(if is_resumable {
            resuming::pause_if(is_unwinding, &module.names)
        } else {
            let resume = build::yield_all(module.call("finish", [build::this()]));
            build::if_stmt(is_unwinding, resume.into_stmt(), None)
        })
    }
}

impl VisitMut for Rewrite<'_> {
    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        for mut stmt in stmts.take() {
            let check = self.call_and_check(&mut stmt);
            if check.is_none() {
                stmt.visit_mut_with(self);
            }
            stmts.extend([stmt].into_iter().chain(check));
        }
    }

    fn visit_mut_stmt(&mut self, stmt: &mut Stmt) {
        if let Some(check) = self.call_and_check(stmt) {
            return *stmt = build::block(vec![stmt.take(), check]);
        }
        stmt.visit_mut_children_with(self);
        let (Stmt::While(WhileStmt { body, .. })
        | Stmt::DoWhile(DoWhileStmt { body, .. })
        | Stmt::For(ForStmt { body, .. })
        | Stmt::ForIn(ForInStmt { body, .. })
        | Stmt::ForOf(ForOfStmt { body, .. })) = stmt
        else {
            return;
        };
        let Some(&Some(weight)) = self.loops.next() else { return };
        // The look comes first in the turn, where no `continue` can skip it.
        let look = self.module.look(self.unit, weight);
        match &mut **body {
            Stmt::Block(block) => block.stmts.insert(0, look),
            only => *only = build::block(vec![look, only.take()]),
        }
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        expr.visit_mut_children_with(self);
        let Some(redirected) = self.redirected(expr) else { return };
        *expr = build::yield_all(match redirected {
            Redirected::Plain(call) => self.module.call("finish", [build::this(), call]),
            Redirected::Steps(steps) => steps,
            Redirected::Warp(block, arguments) => {
                build::call(build::this().dot("warp").invoke([block]), arguments)
            }
        });
    }

    fn visit_mut_call_expr(&mut self, call: &mut CallExpr) {
        if is_bound_stack(call)
            && let Some(bind) = call.callee.as_mut_expr().and_then(|it| it.as_mut_member())
            && let Some(lambda) = bind.obj.unwrap_parens_mut().as_mut_fn_expr()
        {
            return lambda.function.body.visit_mut_with(self);
        }
        call.visit_mut_children_with(self);
    }

    fn visit_mut_function(&mut self, _: &mut Function) {}

    fn visit_mut_arrow_expr(&mut self, _: &mut ArrowExpr) {}

    fn visit_mut_getter_prop(&mut self, _: &mut GetterProp) {}

    fn visit_mut_setter_prop(&mut self, _: &mut SetterProp) {}

    fn visit_mut_class(&mut self, _: &mut Class) {}
}
