//! Makes the twin and the wrapper of each method in a cycle.

use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::methods::{Form, Method};
use super::{Cycle, Recursion};
use crate::call_graph::WINDOW;
use crate::syntax::build::{self, Postfix};
use crate::syntax::nodes::own_member;

/// How twins and wrappers reach what they call, which depends on the module that they go in.
pub trait Links {
    /// The method of this name as it was written.
    fn readable(&self, method: &str, is_generator: bool) -> Expr;
    fn twin(&self, method: &str) -> Expr;
    /// An export of runtime-js/deep.js.
    fn runtime(&self, export: &str) -> Expr;
}

pub struct Twin<'a> {
    pub method: &'a str,
    pub function: Box<Function>,
    /// `None` for a generator in a cycle that has a plain method, as the calls are counted there.
    pub wrapper: Option<Wrapper>,
}

/// What takes the place of a method.
pub enum Wrapper {
    Plain(Box<Function>),
    /// An expression whose value is a generator function.
    Generator(Expr),
}

impl<'a> Recursion<'a> {
    pub fn twins(&self, cycle: &Cycle, links: &dyn Links) -> Vec<Twin<'a>> {
        let twin = |method: &Method<'a>| {
            let mut function = method.node.function.clone();
            function.is_generator = true;
            function.body.visit_mut_with(&mut Redirect { recursion: self, cycle, links });
            let wrapper = if method.is_generator() {
                (!cycle.has_plain_method).then(|| generator_wrapper(method, links))
            } else {
                Some(plain_wrapper(method, links))
            };
            Twin { method: method.name, function, wrapper }
        };
        self.members(cycle).map(twin).collect()
    }
}

/// Turns a call within the cycle, `this.f(a)`, into `yield* this.recurse(6, twins.f)(a)`. At that
/// depth the runtime never finds the caller among Scratch's frames, so the twin adds no yield.
struct Redirect<'r, 'a> {
    recursion: &'r Recursion<'a>,
    cycle: &'r Cycle,
    links: &'r dyn Links,
}

impl VisitMut for Redirect<'_, '_> {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        let Self { recursion, cycle, links } = *self;
        let found = recursion.callees.call(expr).filter(|(call, _)| {
            let is_on_thread = call.form == Form::Recurse && !cycle.has_plain_method;
            !is_on_thread && cycle.members.binary_search(&call.callee).is_ok()
        });
        let Some((call, node)) = found else { return expr.visit_mut_children_with(self) };
        let mut args = node.args.clone();
        args.visit_mut_with(self);
        let twin = links.twin(recursion.methods[call.callee].name);
        let mut callee = build::this().dot("recurse").invoke([build::number(WINDOW as f64), twin]);
        if call.form == Form::Warp {
            callee = build::this().dot("warp").invoke([callee]);
        }
        *expr = build::yield_all(build::call(callee, args));
    }

    fn visit_mut_function(&mut self, _: &mut Function) {}

    fn visit_mut_arrow_expr(&mut self, _: &mut ArrowExpr) {}

    fn visit_mut_class(&mut self, _: &mut Class) {}
}

fn generator_wrapper(method: &Method, links: &dyn Links) -> Wrapper {
    let pair = [links.readable(method.name, true), links.twin(method.name)];
    Wrapper::Generator(links.runtime("counted").invoke(pair))
}

/// Each plain method gets code of its own, so that the engine can inline the readable one:
///
/// ```js
/// const depth = nested.calls;
/// if (depth >= SHALLOW) return this.withoutRefresh(twin.call(this, a0));
/// nested.calls = depth + 1;
/// try {
///   const result = readable.call(this, a0);
///   nested.calls = depth;
///   return result;
/// } catch (error) {
///   nested.calls = depth;
///   throw error;
/// }
/// ```
fn plain_wrapper(method: &Method, links: &dyn Links) -> Wrapper {
    let own = &method.node.function.params;
    let takes_all = method.uses_arguments || own.iter().any(|it| it.pat.is_rest());
    let names: Vec<_> = match takes_all {
        true => vec!["all".to_owned()],
        false => (0..own.len()).map(|index| format!("a{index}")).collect(),
    };
    let call = |function: Expr| {
        let spread = takes_all.then(Default::default);
        let args = names.iter().map(|it| ExprOrSpread { spread, expr: build::name(it).into() });
        match own_member(&function) {
            Some(_) => build::call(function, args),
            None => {
                build::call(function.dot("call"), [build::this().into()].into_iter().chain(args))
            }
        }
    };
    let (depth, count) = (|| build::name("depth"), || links.runtime("nested").dot("calls"));
    let set_count = |value| build::assign(count(), AssignOp::Assign, value).into_stmt();
    let in_twin = build::this().dot("withoutRefresh").invoke([call(links.twin(method.name))]);
    let body = vec![
        build::constant("depth", count()),
        build::if_stmt(
            build::binary(depth(), BinaryOp::GtEq, links.runtime("SHALLOW")),
            build::return_stmt(Some(in_twin)),
            None,
        ),
        set_count(build::binary(depth(), BinaryOp::Add, build::number(1.0))),
        build::try_catch(
            vec![
                build::constant("result", call(links.readable(method.name, false))),
                set_count(depth()),
                build::return_stmt(Some(build::name("result"))),
            ],
            "error",
            vec![set_count(depth()), build::throw_stmt(build::name("error"))],
        ),
    ];
    let mut function = build::function(&Vec::from_iter(names.iter().map(|it| &**it)), body, false);
    if takes_all {
        let arg = Box::new(function.params[0].pat.clone());
        let (span, dot3_token) = Default::default();
        function.params[0].pat = RestPat { span, dot3_token, arg, type_ann: None }.into();
    }
    Wrapper::Plain(function)
}
