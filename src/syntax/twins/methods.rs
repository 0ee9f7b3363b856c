//! Finds how the methods of a class call each other, and what they use of their module.

use std::collections::{HashMap, HashSet};

use swc_common::SyntaxContext;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::nodes::{callee, imports, own_member};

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
    /// An index into the class's methods.
    pub callee: usize,
    pub form: Form,
}

pub struct Method<'a> {
    pub name: &'a str,
    pub node: &'a ClassMethod,
    pub calls: Vec<Call>,
    pub uses_arguments: bool,
}

/// For each method's name, its index and whether it is a generator.
pub struct Callees<'a>(HashMap<&'a str, (usize, bool)>);

impl Method<'_> {
    pub fn is_generator(&self) -> bool {
        self.node.function.is_generator
    }
}

impl Callees<'_> {
    /// If `expr` calls one of the methods and runs it to its end, gives that call and the node
    /// that has its arguments.
    pub fn call<'e>(&self, expr: &'e Expr) -> Option<(Call, &'e CallExpr)> {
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
        let &(callee, is_generator) = self.0.get(own_member(target)?)?;
        (is_run == is_generator).then_some((Call { callee, form }, call))
    }
}

pub fn read<'a>(class: &'a Class) -> (Vec<Method<'a>>, Callees<'a>) {
    let nodes = class.body.iter().filter_map(ClassMember::as_method);
    let nodes = nodes.filter(|it| it.kind == MethodKind::Method && !it.is_static);
    let named: Vec<_> = nodes.filter_map(|it| Some((&*it.key.as_ident()?.sym, it))).collect();
    let callees = named.iter().enumerate().filter(|(_, (_, node))| !node.function.is_async);
    let callees = callees.map(|(at, (name, node))| (*name, (at, node.function.is_generator)));
    let callees = Callees(callees.collect());

    let read = |&(name, node): &(&'a str, &'a ClassMethod)| {
        let method = Method { name, node, calls: Vec::new(), uses_arguments: false };
        let mut reader = Reader { callees: &callees, method, nested: 0 };
        reader.nested_in(&node.function.params);
        node.function.body.visit_with(&mut reader);
        reader.method
    };
    (named.iter().map(read).collect(), callees)
}

struct Reader<'a, 'r> {
    callees: &'r Callees<'a>,
    method: Method<'a>,
    /// Above 0 in the parameters and in inner functions, where the twin could not yield.
    nested: usize,
}

impl Reader<'_, '_> {
    fn nested_in(&mut self, node: &impl VisitWith<Self>) {
        self.nested += 1;
        node.visit_children_with(self);
        self.nested -= 1;
    }
}

impl Visit for Reader<'_, '_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match self.callees.call(expr).filter(|_| self.nested == 0) {
            Some((call, node)) => {
                self.method.calls.push(call);
                node.visit_children_with(self);
            }
            None => expr.visit_children_with(self),
        }
    }

    fn visit_ident(&mut self, name: &Ident) {
        self.method.uses_arguments |= name.sym == "arguments";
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

/// What a module beside a sprite's can reach of it: its imports and its class.
pub struct Outer<'a> {
    importable: HashSet<&'a str>,
    /// The context of the module's own names. An emitted module has none but the importable ones.
    top_level: Option<SyntaxContext>,
}

impl<'a> Outer<'a> {
    pub fn new(
        module: &'a Module,
        top_level: Option<SyntaxContext>,
        class_name: Option<&'a Ident>,
    ) -> Self {
        let specifiers = imports(module).flat_map(|import| &import.specifiers);
        let importable = specifiers.map(ImportSpecifier::local).chain(class_name);
        Self { importable: importable.map(|name| &*name.sym).collect(), top_level }
    }

    /// The importable names that some code uses, or `None` if it cannot move to another module.
    pub fn imports_of<'o>(&'o self, node: &impl VisitWith<Uses<'o>>) -> Option<HashSet<String>> {
        let mut uses = Uses { outer: self, names: Some(HashSet::new()) };
        node.visit_with(&mut uses);
        uses.names
    }
}

pub struct Uses<'a> {
    outer: &'a Outer<'a>,
    names: Option<HashSet<String>>,
}

impl Visit for Uses<'_> {
    fn visit_ident(&mut self, name: &Ident) {
        if !self.outer.importable.contains(&*name.sym) {
            self.names.take_if(|_| Some(name.ctxt) == self.outer.top_level);
        } else if let Some(names) = &mut self.names {
            names.insert(name.sym.to_string());
        }
    }

    fn visit_super(&mut self, _: &Super) {
        self.names = None;
    }

    fn visit_private_name(&mut self, _: &PrivateName) {
        self.names = None;
    }

    fn visit_meta_prop_expr(&mut self, _: &MetaPropExpr) {
        self.names = None;
    }
}
