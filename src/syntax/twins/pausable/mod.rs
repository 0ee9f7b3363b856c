//! Pausable twins, which keep a page alive while a script runs for long without yielding.
//!
//! Plain JavaScript cannot be interrupted. So each script or method that may run for long gets a
//! twin, which counts its loops' turns and now and then looks at the clock. The twin of a plain
//! method is plain too, and [`resuming`] lets it pause. Any other is a generator. A page runs the twins in place of the readable code, and pauses the whole frame when it is
//! late. No other script runs meanwhile, so a pause changes no result. Without a page, the twins are
//! never used.
//!
//! As for deep recursion, the module also has a copy of each readable function, by which
//! runtime-js/pausable.js tells whether that has been edited since.

mod iterators;
mod positions;
mod resuming;
mod transform;
mod weights;

use std::collections::HashSet;

use swc_common::{DUMMY_SP, Span, SyntaxContext};
use swc_ecma_ast::*;

use self::weights::{Callee, LIGHT, Weights};
use super::beside::{Beside, PAUSABLE_FOLDER, TwinTree, has_copies, write};
use super::methods::{self, Callees, Form, Outer};
use crate::call_graph;
use crate::output::File;
use crate::syntax::build::{self, Postfix};
use crate::syntax::nodes::{default_class, identifiers, key_name};
use crate::syntax::print::{self, Notes};
use crate::syntax::source::Source;

const RUNTIME: &str = "pausable.js";

pub struct PausableModule<'a> {
    names: Beside<'a>,
    callees: Callees<'a>,
    /// The methods, in the order in which `callees` numbers them, and then the scripts.
    units: Vec<Unit<'a>>,
    /// The imports of the sprite's module that the pausable units use.
    imported: HashSet<String>,
}

/// A method or a script.
struct Unit<'a> {
    /// `None` for a script.
    name: Option<&'a str>,
    node: Node<'a>,
    function: &'a Function,
    /// The same for methods that call each other without `recurse`.
    cycle: Option<usize>,
    weights: Weights,
    is_pausable: bool,
    /// Whether its twin is a plain function.
    is_resumable: bool,
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Method(&'a ClassMethod),
    /// `whenFlagClicked(function* () { ... })`
    Script(&'a CallExpr),
}

impl<'a> PausableModule<'a> {
    /// Gives `None` if nothing in the sprite needs a twin, or can have one. `top_level` is the
    /// context of a parsed module's own names.
    pub fn of(
        sprite_path: &'a str,
        module: &'a Module,
        top_level: Option<SyntaxContext>,
    ) -> Option<Self> {
        let (class_name, class) = default_class(module)?;
        let outer = Outer::new(module, top_level, class_name);
        let (methods, callees) = methods::read(class);
        let unit = |name, node, function| Unit {
            name,
            node,
            function,
            cycle: None,
            weights: Weights::default(),
            is_pausable: false,
            is_resumable: false,
        };
        let mut units: Vec<_> = methods
            .iter()
            .map(|it| unit(Some(it.name), Node::Method(it.node), &*it.node.function))
            .collect();
        units.extend(
            scripts(class).map(|(call, function)| unit(None, Node::Script(call), function)),
        );

        let calls = methods.iter().enumerate().flat_map(|(from, method)| {
            let calls = method.calls.iter().filter(|call| call.form != Form::Recurse);
            calls.map(move |call| (from, call.callee))
        });
        let mut order = call_graph::components(methods.len(), calls);
        order.extend((methods.len()..units.len()).map(|script| vec![script]));
        let (mut imported, iterators) =
            (HashSet::new(), iterators::stepped_through(class, &callees));
        for (group, members) in order.iter().enumerate() {
            let calls_itself = |id: usize| {
                let mut calls = methods.get(id).into_iter().flat_map(|method| &method.calls);
                calls.any(|call| call.callee == id && call.form != Form::Recurse)
            };
            let cycle = (members.len() > 1 || calls_itself(members[0])).then_some(group);
            for &id in members {
                let known = |callee: usize| units[callee].as_callee();
                let weights = weights::of(units[id].function, &callees, &known);
                let unit = &mut units[id];
                let is_iterator = unit.name.is_some_and(|name| iterators.contains(name));
                let needs_twin = (weights.is_long || cycle.is_some()) && !is_iterator;
                let uses = needs_twin.then(|| unit.imports(&outer)).flatten();
                (unit.cycle, unit.weights, unit.is_pausable) = (cycle, weights, uses.is_some());
                imported.extend(uses.into_iter().flatten());
            }
        }
        units.iter().any(|unit| unit.is_pausable).then(|| {
            let path = format!("{PAUSABLE_FOLDER}{sprite_path}");
            let names = Beside::new(module, sprite_path, path);
            let mut twins = Self { names, callees, units, imported };
            order.iter().for_each(|members| twins.choose_form(members));
            twins
        })
    }

    /// The methods of one cycle count their depth together, so all of them are plain or none is.
    fn choose_form(&mut self, members: &[usize]) {
        let is_resumable = members.iter().map(|&id| &self.units[id]).all(|unit| {
            unit.is_pausable
                && unit.name.is_some()
                && !unit.function.is_generator
                && resuming::is_possible(unit.function, &|expr| self.may_pause(expr))
        });
        members.iter().for_each(|&id| self.units[id].is_resumable = is_resumable);
    }

    pub fn path(&self) -> &str {
        &self.names.path
    }

    /// For a sprite's module that is printed with `notes`. A copy is indented as its original is, and
    /// so is laid out alike.
    pub fn beside_printed(&self, notes: &Notes) -> TwinTree {
        let tree = self.tree(self.copies());
        TwinTree { path: self.path().into(), tree, notes: notes.clone(), runtime: RUNTIME }
    }

    /// For a sprite's module that was parsed from `source`.
    pub fn beside_parsed(&self, source: &Source) -> File {
        let (tree, notes) = self.parsed_tree(source);
        write(self.path(), tree, &notes)
    }

    /// The same, and a source map that leads from each statement of a twin to its original.
    pub fn beside_parsed_with_map(&self, source: &Source) -> [File; 2] {
        let (tree, notes) = self.parsed_tree(source);
        positions::write_with_map(self.path(), tree, notes, &source.text)
    }

    fn parsed_tree(&self, source: &Source) -> (Module, Notes) {
        let mut notes = Notes::default();
        let (mut scripts, mut texts) = (String::new(), Vec::new());
        for unit in self.pausable() {
            let text = source.text.of(&unit.span());
            match unit.node {
                Node::Script(_) => scripts += &format!("    {text},\n"),
                Node::Method(_) => texts.push(text.to_owned()),
            }
        }
        texts.insert(0, format!("static scripts = [\n{scripts}  ];"));
        let copies =
            texts.into_iter().map(|text| EmptyStmt { span: notes.add_verbatim(text) }.into());
        (self.tree(copies.collect()), notes)
    }

    /// Whether `stored`, the module in a user's folder, does what `beside_parsed` would write.
    pub fn is_equivalent(&self, source: &Source, stored: Source) -> bool {
        let (methods, scripts): (Vec<_>, Vec<_>) =
            self.pausable().partition(|it| it.name.is_some());
        let plainly = |module| print::module(module, &Notes::default());
        has_copies(&stored, source, scripts.into_iter().chain(methods).map(Unit::span))
            && plainly(stored.module) == plainly(self.tree(self.copies()))
    }

    fn pausable(&self) -> impl Iterator<Item = &Unit<'a>> {
        self.units.iter().filter(|unit| unit.is_pausable)
    }

    fn copies(&self) -> Vec<ClassMember> {
        let (mut scripts, mut members) = (Vec::new(), Vec::new());
        for unit in self.pausable() {
            match unit.node {
                Node::Script(call) => {
                    scripts.push(CallExpr { span: DUMMY_SP, ..call.clone() }.into())
                }
                Node::Method(it) => {
                    members.push(ClassMethod { span: DUMMY_SP, ..it.clone() }.into())
                }
            }
        }
        members.insert(0, build::field(DUMMY_SP, "scripts", true, build::array(scripts)));
        members
    }

    fn tree(&self, copies: Vec<ClassMember>) -> Module {
        let names = &self.names;
        let (mut methods, mut scripts) = (Vec::new(), Vec::new());
        for unit in self.pausable() {
            match unit.name {
                Some(name) => methods.push(build::object_method(name, self.twin(unit))),
                None => {
                    let ident = unit.script_name().cloned();
                    scripts.push(FnExpr { ident, function: self.twin(unit) }.into());
                }
            }
        }
        let [turns, look, nested] = ["Turns", "Look", "Nested"].map(|name| names.own(name));
        let arguments = [
            names.class(),
            names.own_name("Copies"),
            names.own_name("Twins"),
            build::array(scripts),
        ];
        let stmts = [
            build::destructure(
                VarDeclKind::Const,
                &[("turns", &turns), ("LOOK", &look), ("MOST_NESTED", &nested)],
                names.own_name(""),
            ),
            build::class(&names.own("Copies"), copies),
            build::constant(&names.own("Twins"), build::object(methods)),
            names.own_name("").dot("offer").invoke(arguments).into_stmt(),
        ];
        let mut items = names.imports(RUNTIME, |name| self.imported.contains(name));
        items.extend(stmts.map(ModuleItem::from));
        build::module(items)
    }
}

impl Unit<'_> {
    fn span(&self) -> Span {
        match self.node {
            Node::Method(method) => method.span,
            Node::Script(call) => call.span,
        }
    }

    /// Whether its twin takes, before its own parameters, how many calls of its cycle are under way.
    fn counts_depth(&self) -> bool {
        self.is_resumable && self.cycle.is_some()
    }

    /// A twin has its script's name, so that a stack trace reads the same.
    fn script_name(&self) -> Option<&Ident> {
        let Node::Script(hat) = self.node else { return None };
        hat.args.last()?.expr.as_fn_expr()?.ident.as_ref()
    }

    /// The imports that its twin and its copy need, or `None` if it can have no twin.
    fn imports(&self, outer: &Outer) -> Option<HashSet<String>> {
        // In a twin, a script's own name would mean the twin.
        let is_used = |name: &Ident| identifiers(self.function).contains(&*name.sym);
        let calls_itself = self.script_name().is_some_and(is_used);
        if self.function.is_async || iterators::yields_values(self.function) || calls_itself {
            return None;
        }
        match self.node {
            Node::Method(method) => outer.imports_of(method),
            Node::Script(call) => outer.imports_of(call),
        }
    }

    fn as_callee(&self) -> Callee {
        let looks_on_entry = self.is_pausable && self.weights.whole > LIGHT;
        Callee {
            weight: if looks_on_entry { 0 } else { self.weights.whole.min(LIGHT) },
            makes_caller_long: self.is_pausable && !self.function.is_generator,
        }
    }
}

/// Each hat in `static scripts` whose last argument is a function expression, with that function.
fn scripts(class: &Class) -> impl Iterator<Item = (&CallExpr, &Function)> {
    let fields = class.body.iter().filter_map(ClassMember::as_class_prop);
    let fields =
        fields.filter(|it| it.is_static && key_name(&it.key).as_deref() == Some("scripts"));
    let arrays = fields.filter_map(|field| match &**field.value.as_ref()? {
        Expr::Call(typed) => typed.args.last()?.expr.as_array(),
        value => value.as_array(),
    });
    arrays.flat_map(|array| array.elems.iter().flatten()).filter_map(|element| {
        let hat = element.expr.as_call()?;
        Some((hat, &*hat.args.last()?.expr.as_fn_expr()?.function))
    })
}
