//! Follows the runtime's imports to the bindings that they name, so that all share one scope.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::IndexMap;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitMut, VisitMutWith, VisitWith};

use crate::diagnostic::Diagnostic;
use crate::link::references::{self, source_of};
use crate::link::single_file::modules::{self, Folder};
use crate::link::single_file::{minify, snippet};
use crate::syntax::nodes::{quoted, string};
use crate::syntax::source::Source;

/// In the order of evaluation.
pub struct Graph(IndexMap<String, Source>);

impl Graph {
    /// A module that is imported dynamically is evaluated after all the others.
    pub fn load(entries: &BTreeSet<String>, folder: &Folder) -> Result<Self, Diagnostic> {
        let mut loader =
            Loader { folder, loaded: IndexMap::new(), later: Vec::new(), open: Vec::new() };
        entries.iter().try_for_each(|entry| loader.load(entry))?;
        while let Some(path) = loader.later.pop() {
            loader.load(&path)?;
        }
        Ok(Self(loader.loaded))
    }

    fn declarations(&self, path: &str) -> impl Iterator<Item = &ModuleDecl> {
        self.0[path].module.body.iter().filter_map(ModuleItem::as_module_decl)
    }

    pub fn exports(&self, path: &str) -> BTreeMap<String, Id> {
        let mut exports = BTreeMap::new();
        for declaration in self.declarations(path) {
            let from =
                source_of(declaration).map(|it| self.exports_of_source(path, declaration, it));
            match declaration {
                ModuleDecl::ExportAll(_) => exports.extend(from.into_iter().flatten()),
                ModuleDecl::ExportDecl(export) => {
                    let bindings = declared(&export.decl).into_iter();
                    exports.extend(bindings.map(|binding| (binding.0.to_string(), binding)));
                }
                ModuleDecl::ExportNamed(export) => {
                    for one in export.specifiers.iter().filter_map(ExportSpecifier::as_named) {
                        let binding = match (&from, &one.orig) {
                            (None, ModuleExportName::Ident(own)) => Some(self.origin(path, own)),
                            (from, name) => {
                                from.as_ref().and_then(|it| it.get(&**name.atom())).cloned()
                            }
                        };
                        let name = one.exported.as_ref().unwrap_or(&one.orig).atom().to_string();
                        exports.extend(binding.map(|binding| (name, binding)));
                    }
                }
                _ => {}
            }
        }
        exports
    }

    /// Plain imports are not followed here, since they may form a cycle.
    fn exports_of_source(&self, path: &str, by: &ModuleDecl, source: &Str) -> BTreeMap<String, Id> {
        if by.is_import() { BTreeMap::new() } else { self.exports(&target(path, source)) }
    }

    /// The binding that a name at the top of a module stands for.
    fn origin(&self, path: &str, name: &Ident) -> Id {
        let mut imports = self.named_imports(path);
        let found = imports.find(|(_, one)| one.local.to_id() == name.to_id());
        found.and_then(|(import, one)| self.imported(path, import, one)).unwrap_or(name.to_id())
    }

    fn named_imports(
        &self,
        path: &str,
    ) -> impl Iterator<Item = (&ImportDecl, &ImportNamedSpecifier)> {
        let imports = self.declarations(path).filter_map(ModuleDecl::as_import);
        imports
            .flat_map(|it| it.specifiers.iter().filter_map(move |one| Some((it, one.as_named()?))))
    }

    fn imported(&self, path: &str, import: &ImportDecl, one: &ImportNamedSpecifier) -> Option<Id> {
        let name = one.imported.as_ref().map_or(one.local.sym.clone(), |it| it.atom().into_owned());
        self.exports(&target(path, &import.src)).remove(&*name)
    }

    /// The statements of all modules, each with its module's path, and with no import or export.
    pub fn join(self) -> Result<Vec<(String, Stmt)>, Diagnostic> {
        let mut statements = Vec::new();
        for (path, source) in &self.0 {
            let mut origins = HashMap::new();
            for (import, one) in self.named_imports(path) {
                let missing = || modules::problem(source, one.span, "this name is not exported");
                origins.insert(
                    one.local.to_id(),
                    self.imported(path, import, one).ok_or_else(missing)?,
                );
            }
            let mut rewriter = Rewriter { graph: &self, path, origins };
            for item in &source.module.body {
                let mut statement = match item {
                    ModuleItem::Stmt(statement) => statement.clone(),
                    ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(it)) => it.decl.clone().into(),
                    ModuleItem::ModuleDecl(_) => continue,
                };
                statement.visit_mut_with(&mut rewriter);
                statements.push((path.clone(), statement));
            }
        }
        Ok(statements)
    }
}

fn target(importer: &str, specifier: &Str) -> String {
    let path = references::resolve(importer, &specifier.value.to_string_lossy());
    path.expect("every import has been loaded")
}

pub fn declared(declaration: &Decl) -> Vec<Id> {
    struct Bindings(Vec<Id>);
    impl Visit for Bindings {
        fn visit_binding_ident(&mut self, name: &BindingIdent) {
            self.0.push(name.to_id());
        }
        fn visit_expr(&mut self, _: &Expr) {}
    }
    let mut bindings = Bindings(Vec::new());
    match declaration {
        Decl::Class(ClassDecl { ident, .. }) | Decl::Fn(FnDecl { ident, .. }) => {
            bindings.0.push(ident.to_id())
        }
        other => other.visit_with(&mut bindings),
    }
    bindings.0
}

struct Loader<'a> {
    folder: &'a Folder<'a>,
    loaded: IndexMap<String, Source>,
    /// The modules whose imports are being loaded.
    open: Vec<String>,
    later: Vec<String>,
}

impl Loader<'_> {
    fn load(&mut self, path: &str) -> Result<(), Diagnostic> {
        if self.loaded.contains_key(path) || self.open.iter().any(|open| open == path) {
            return Ok(());
        }
        let mut source = Source::parse(path, self.folder[path])?;
        minify::resolve(&mut source.module);
        let declarations = || source.module.body.iter().filter_map(ModuleItem::as_module_decl);
        if let Some(span) = declarations().find_map(unsupported_form) {
            let message = "the runtime's modules import and export by name only";
            return Err(modules::problem(&source, span, message));
        }
        let statics: Vec<_> = declarations().filter_map(source_of).map(|it| it.span).collect();
        self.open.push(path.to_owned());
        for (span, target) in modules::imported_files(&source, self.folder)? {
            if !modules::is_runtime(&target) {
                return Err(modules::problem(
                    &source,
                    span,
                    "the runtime imports only its own modules",
                ));
            } else if statics.contains(&span) {
                self.load(&target)?;
            } else {
                self.later.push(target);
            }
        }
        self.open.pop();
        self.loaded.insert(path.to_owned(), source);
        Ok(())
    }
}

fn unsupported_form(declaration: &ModuleDecl) -> Option<Span> {
    let is_of_node = source_of(declaration).is_some_and(|it| it.value.starts_with("node:"));
    let is_by_name = match declaration {
        ModuleDecl::Import(it) => it.specifiers.iter().all(ImportSpecifier::is_named),
        ModuleDecl::ExportNamed(it) => it.specifiers.iter().all(ExportSpecifier::is_named),
        other => other.is_export_all() || other.is_export_decl(),
    };
    (is_of_node || !is_by_name).then(|| declaration.span())
}

struct Rewriter<'a> {
    graph: &'a Graph,
    path: &'a str,
    /// What each imported name stands for.
    origins: HashMap<Id, Id>,
}

impl Rewriter<'_> {
    /// What takes the place of `import("./module.js")`.
    fn promise_of_exports(&self, call: &CallExpr) -> Option<Expr> {
        let specifier = string(&call.args.first().filter(|_| call.callee.is_import())?.expr)?;
        let exports = self.graph.exports(&references::resolve(self.path, &specifier)?);
        let entry = |(index, name): (usize, &String)| format!("{}: ${index}", quoted(name));
        let entries: Vec<_> = exports.keys().enumerate().map(entry).collect();
        let code = format!("Promise.resolve().then(() => ({{ {} }}))", entries.join(","));
        Some(snippet::expression(&code, &Vec::from_iter(exports.into_values())))
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        if let Some(origin) = self.origins.get(&name.to_id()) {
            (name.sym, name.ctxt) = origin.clone();
        }
    }

    fn visit_mut_prop(&mut self, property: &mut Prop) {
        if let Prop::Shorthand(name) = property {
            let key = PropName::Ident(name.clone().into());
            *property = KeyValueProp { key, value: name.clone().into() }.into();
        }
        property.visit_mut_children_with(self);
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        let dynamic_import = expr.as_call().and_then(|call| self.promise_of_exports(call));
        match dynamic_import.or_else(|| modules::import_meta(expr, self.path)) {
            Some(replacement) => *expr = replacement,
            None => expr.visit_mut_children_with(self),
        }
    }
}
