//! Finds how the methods of a class call each other, and what they use of their module.

use std::collections::{HashMap, HashSet};

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::js::source::Source;
use crate::js::syntax::{Operand, callee, imports, own_member};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `this.f(a)`
    Direct,
    /// `this.warp(this.f)(a)` or `this.withoutRefresh(this.f(a))`
    Warp,
    /// `this.recurse(1, this.f)(a)`
    Recurse,
}

pub struct Call {
    pub callee: usize,
    pub form: Form,
    /// With the brackets round them.
    pub arguments: Span,
    /// The call with its `yield*` or its `this.withoutRefresh()`.
    pub whole: Span,
    pub operand: Operand,
}

pub struct Method<'a> {
    pub name: &'a str,
    pub node: &'a ClassMethod,
    pub calls: Vec<Call>,
    /// The module's bindings that it uses.
    pub outer_names: HashSet<String>,
    pub uses_arguments: bool,
    /// Another module can hold it: it uses nothing of its own module but imports and its class.
    pub can_move: bool,
}

impl Method<'_> {
    pub fn is_generator(&self) -> bool {
        self.node.function.is_generator
    }
}

pub fn read<'a>(source: &Source, class_name: Option<&Ident>, class: &'a Class) -> Vec<Method<'a>> {
    let nodes = class.body.iter().filter_map(ClassMember::as_method);
    let nodes = nodes.filter(|it| it.kind == MethodKind::Method && !it.is_static);
    let named: Vec<_> = nodes.filter_map(|it| Some((&*it.key.as_ident()?.sym, it))).collect();
    let callees = named.iter().enumerate().filter(|(_, (_, node))| !node.function.is_async);
    let callees = callees.map(|(at, (name, node))| (*name, (at, node.function.is_generator)));
    let callees = callees.collect();
    let specifiers = imports(&source.module).flat_map(|import| &import.specifiers);
    let importable = specifiers.map(ImportSpecifier::local).chain(class_name);
    let importable = importable.map(|name| &*name.sym).collect();

    let read = |&(name, node): &(&'a str, &'a ClassMethod)| {
        let (calls, outer_names) = Default::default();
        let method =
            Method { name, node, calls, outer_names, uses_arguments: false, can_move: true };
        let (callees, importable) = (&callees, &importable);
        let mut reader = Reader { source, callees, importable, method, statement: None, nested: 0 };
        reader.nested_in(&node.function.params);
        node.function.body.visit_with(&mut reader);
        reader.method
    };
    named.iter().map(read).collect()
}

struct Reader<'a, 'r> {
    source: &'r Source,
    /// Each method's index, and whether it is a generator.
    callees: &'r HashMap<&'a str, (usize, bool)>,
    importable: &'r HashSet<&'r str>,
    method: Method<'a>,
    /// The expression of the statement being read.
    statement: Option<Span>,
    /// Above 0 where the twin could not yield.
    nested: usize,
}

impl Reader<'_, '_> {
    fn nested_in(&mut self, node: &impl VisitWith<Self>) {
        self.nested += 1;
        node.visit_children_with(self);
        self.nested -= 1;
    }

    /// The call of a method that `expr` runs to its end, if it is one.
    fn call<'e>(&self, expr: &'e Expr) -> Option<(Call, &'e CallExpr)> {
        let (call, is_run) = match expr {
            Expr::Yield(YieldExpr { delegate: true, arg, .. }) => (arg.as_ref()?.as_call()?, true),
            Expr::Call(outer) if own_member(callee(outer)?) == Some("withoutRefresh") => {
                (outer.args.first()?.expr.as_call()?, true)
            }
            _ => (expr.as_call()?, false),
        };
        let (form, target) = match callee(call)? {
            Expr::Call(inner) => match own_member(callee(inner)?)? {
                "warp" => (Form::Warp, &*inner.args.last()?.expr),
                "recurse" => (Form::Recurse, &*inner.args.last()?.expr),
                _ => return None,
            },
            target if is_run && expr.is_call() => (Form::Warp, target),
            target => (Form::Direct, target),
        };
        let &(callee, is_generator) = self.callees.get(own_member(target)?)?;
        let (whole, arguments) = (expr.span(), call.span.with_lo(call.callee.span_hi()));
        let operand = if is_run && expr.is_yield_expr() {
            Operand::Free
        } else {
            Operand::within(self.statement, whole)
        };
        (is_run == is_generator).then_some((Call { callee, form, arguments, whole, operand }, call))
    }
}

impl Visit for Reader<'_, '_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match self.call(expr).filter(|_| self.nested == 0) {
            Some((call, node)) => {
                self.method.calls.push(call);
                node.visit_children_with(self);
            }
            None => expr.visit_children_with(self),
        }
    }

    fn visit_expr_stmt(&mut self, statement: &ExprStmt) {
        self.statement = Some(statement.expr.span());
        statement.visit_children_with(self);
    }

    fn visit_ident(&mut self, name: &Ident) {
        self.method.uses_arguments |= name.sym == "arguments";
        if name.ctxt == self.source.top_level {
            self.method.can_move &= self.importable.contains(&*name.sym);
            self.method.outer_names.insert(name.sym.to_string());
        }
    }

    fn visit_super(&mut self, _: &Super) {
        self.method.can_move = false;
    }

    fn visit_private_name(&mut self, _: &PrivateName) {
        self.method.can_move = false;
    }

    fn visit_meta_prop_expr(&mut self, _: &MetaPropExpr) {
        self.method.can_move = false;
    }

    fn visit_function(&mut self, function: &Function) {
        self.nested_in(function);
    }

    fn visit_arrow_expr(&mut self, arrow: &ArrowExpr) {
        self.nested_in(arrow);
    }

    fn visit_class(&mut self, class: &Class) {
        self.nested_in(class);
    }
}
