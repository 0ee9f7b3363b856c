//! What the modules in `deep/` have in common. Each lies beside a sprite's module, imports its class,
//! and holds functions that were made from its methods.

use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::*;

use crate::output::File;
use crate::syntax::build::{self, Import};
use crate::syntax::nodes::{default_class, identifiers, imports};
use crate::syntax::print::{self, Notes};
use crate::syntax::source::Source;

pub const FOLDER: &str = "deep/";
pub const PAUSABLE_FOLDER: &str = "deep/pausable/";
pub const HEADER: &str = "// Written by transpile, and again by `transpile refresh`. Do not edit.";

pub struct Beside<'a> {
    pub path: String,
    /// The sprite's module, and its path.
    module: &'a Module,
    sprite_path: &'a str,
    /// Starts each name that this module declares, and no name in the sprite's module.
    prefix: String,
    class: String,
}

impl<'a> Beside<'a> {
    pub fn new(module: &'a Module, sprite_path: &'a str, path: String) -> Self {
        let (taken, mut prefix) = (identifiers(module), "$deep".to_owned());
        while taken.iter().any(|name| name.contains(&prefix)) {
            prefix.insert(0, '$');
        }
        let name = default_class(module).and_then(|(name, _)| name);
        let class = name.map_or_else(|| format!("{prefix}Sprite"), |name| name.sym.to_string());
        Self { path, module, sprite_path, prefix, class }
    }

    /// A name of this module's own. The empty one stands for its part of the runtime.
    pub fn own(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub fn own_name(&self, name: &str) -> Expr {
        build::name(&self.own(name))
    }

    pub fn class(&self) -> Expr {
        build::name(&self.class)
    }

    /// Imports a file of the runtime, the class, and those of the sprite's imports that are used.
    pub fn imports(&self, runtime: &str, is_used: impl Fn(&str) -> bool) -> Vec<ModuleItem> {
        let path = self.sprite_path;
        let root = "../".repeat(self.path.matches('/').count());
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let mut items = vec![
            build::import_from(
                Import::Namespace(&self.prefix),
                &format!("{root}runtime/{runtime}"),
            ),
            build::import_from(Import::Default(&self.class), &format!("{root}{path}")),
        ];
        for import in imports(self.module) {
            let from = import.src.value.to_string_lossy();
            let from = match from.starts_with('.') {
                true => format!("{root}{folder}{}", from.trim_start_matches("./")),
                false => from.into_owned(),
            };
            for specifier in import.specifiers.iter().filter(|it| is_used(&it.local().sym)) {
                let (specifiers, src) = (vec![specifier.clone()], Box::new(from.as_str().into()));
                let alone = ImportDecl { span: DUMMY_SP, specifiers, src, ..import.clone() };
                items.push(ModuleDecl::from(alone).into());
            }
        }
        items
    }
}

/// One of these modules, before it is printed.
pub struct TwinTree {
    pub path: String,
    pub tree: Module,
    pub notes: Notes,
    /// The file of the runtime that it imports, beside those that the sprite does.
    pub runtime: &'static str,
}

impl TwinTree {
    pub fn print(self) -> File {
        write(&self.path, self.tree, &self.notes)
    }
}

pub fn write(path: &str, tree: Module, notes: &Notes) -> File {
    File::new(path, preamble() + &print::module(tree, notes))
}

pub fn preamble() -> String {
    format!("{HEADER}\n// @ts-nocheck\n")
}

/// Whether `stored` has the text of each of these parts of `source`, but for its indentation.
pub fn has_copies(stored: &Source, source: &Source, mut parts: impl Iterator<Item = Span>) -> bool {
    let unindented = |code: &str| {
        let lines = code.lines().map(str::trim_start).filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n")
    };
    // The copies are in order, so each search goes on from the last one.
    let stored_text = unindented(&stored.text.code);
    let rest = parts.try_fold(&*stored_text, |rest, part| {
        Some(rest.split_once(&unindented(source.text.of(&part)))?.1)
    });
    rest.is_some()
}
