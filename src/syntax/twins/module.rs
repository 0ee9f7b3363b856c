//! The module in `deep/` that holds a sprite's twins, and puts their wrappers on its class.
//!
//! The module also has a copy of each readable method. The runtime compares the copy's text with
//! the method's, and leaves the twins unused if the method has been edited since.

use std::collections::HashSet;

use swc_common::SyntaxContext;
use swc_ecma_ast::*;

use super::beside::{self, Beside, FOLDER, TwinTree};
use super::methods::Outer;
use super::{Cycle, Links, Recursion, Wrapper};
use crate::output::File;
use crate::syntax::build::{self, Postfix};
use crate::syntax::nodes::default_class;
use crate::syntax::print::{self, Notes};
use crate::syntax::source::Source;

const RUNTIME: &str = "deep.js";

pub struct TwinModule<'a> {
    names: Beside<'a>,
    recursion: Recursion<'a>,
    /// The imports of the sprite's module that the recursive methods use.
    imported: HashSet<String>,
}

impl<'a> TwinModule<'a> {
    /// `None` if the sprite needs no twins, or can have none. `top_level` is the context of a parsed
    /// module's own names.
    pub fn of(
        sprite_path: &'a str,
        module: &'a Module,
        top_level: Option<SyntaxContext>,
    ) -> Option<Self> {
        let mut recursion = Recursion::find(module)?;
        let outer = Outer::new(module, top_level, default_class(module)?.0);
        let (methods, mut imported) = (&recursion.methods, HashSet::new());
        recursion.cycles.retain(|cycle| {
            let uses = cycle.members.iter().map(|&member| outer.imports_of(methods[member].node));
            let uses: Option<Vec<_>> = uses.collect();
            uses.map(|uses| imported.extend(uses.into_iter().flatten())).is_some()
        });
        let names = Beside::new(module, sprite_path, format!("{FOLDER}{sprite_path}"));
        (!recursion.cycles.is_empty()).then_some(Self { names, recursion, imported })
    }

    pub fn path(&self) -> &str {
        &self.names.path
    }

    /// For a sprite's module that is printed with `notes`.
    pub fn beside_printed(&self, notes: &Notes) -> TwinTree {
        self.with_copies(notes.clone(), |method| print::method(method, notes))
    }

    /// For a sprite's module that was parsed from `source`.
    pub fn beside_parsed(&self, source: &Source) -> File {
        self.with_copies(Notes::default(), |method| source.text.of(method).to_owned()).print()
    }

    /// Whether `stored`, the twin module in a user's folder, does what `beside_parsed` would write.
    /// It may differ in its layout and its comments, as it does when a build wrote it.
    pub fn is_equivalent(&self, source: &Source, stored: Source) -> bool {
        let methods = self.recursion.cycles.iter().flat_map(|it| self.recursion.members(it));
        let plainly = |module| print::module(module, &Notes::default());
        beside::has_copies(&stored, source, methods.map(|method| method.node.span))
            && plainly(stored.module) == plainly(self.tree(&mut |method| method.clone().into()))
    }

    fn with_copies(&self, mut notes: Notes, text_of: impl Fn(&ClassMethod) -> String) -> TwinTree {
        let tree = self.tree(&mut |it| EmptyStmt { span: notes.add_verbatim(text_of(it)) }.into());
        TwinTree { path: self.path().into(), tree, notes, runtime: RUNTIME }
    }

    fn tree(&self, copy: &mut dyn FnMut(&ClassMethod) -> ClassMember) -> Module {
        let (nested, limit) = (self.names.own("Nested"), self.names.own("Limit"));
        let counters = [("nested", &*nested), ("SHALLOW", &*limit)];
        let mut items = self.names.imports(RUNTIME, |name| self.imported.contains(name));
        items.push(
            build::destructure(VarDeclKind::Const, &counters, self.names.own_name("")).into(),
        );
        items.extend(self.recursion.cycles.iter().map(|cycle| self.cycle(cycle, copy).into()));
        build::module(items)
    }

    fn cycle(&self, cycle: &Cycle, copy: &mut dyn FnMut(&ClassMethod) -> ClassMember) -> Stmt {
        let (mut stmts, mut twins, mut wrappers) = (Vec::new(), Vec::new(), Vec::new());
        for twin in self.recursion.twins(cycle, self) {
            let name = twin.method;
            twins.push(build::object_method(name, twin.function));
            match twin.wrapper {
                Some(Wrapper::Plain(function)) => {
                    let method = self.prototype().dot(name);
                    stmts.push(build::constant(&self.names.own(&format!("_{name}")), method));
                    wrappers.push(build::object_method(name, function));
                }
                Some(Wrapper::Generator(value)) => wrappers.push(build::property(name, value)),
                None => {}
            }
        }
        let copies = self.recursion.members(cycle).map(|method| copy(method.node)).collect();
        let arguments = [self.prototype(), self.names.own_name("Copies"), build::object(wrappers)];
        stmts.extend([
            build::class(&self.names.own("Copies"), copies),
            build::constant(&self.names.own("Twins"), build::object(twins)),
            self.runtime("install").invoke(arguments).into_stmt(),
        ]);
        build::block(stmts)
    }

    fn prototype(&self) -> Expr {
        self.names.class().dot("prototype")
    }
}

impl Links for TwinModule<'_> {
    fn readable(&self, method: &str, is_generator: bool) -> Expr {
        // A plain wrapper asks at each call, when the prototype has the wrapper itself.
        if is_generator {
            self.prototype().dot(method)
        } else {
            self.names.own_name(&format!("_{method}"))
        }
    }

    fn twin(&self, method: &str) -> Expr {
        self.names.own_name("Twins").dot(method)
    }

    fn runtime(&self, export: &str) -> Expr {
        match export {
            "nested" => self.names.own_name("Nested"),
            "SHALLOW" => self.names.own_name("Limit"),
            _ => self.names.own_name("").dot(export),
        }
    }
}
