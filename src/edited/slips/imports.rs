//! Imports of names that a module does not export, and of modules that a page cannot reach.

use swc_ecma_ast::{Decl, ExportSpecifier, ModuleDecl};

use super::{Slips, did_you_mean};
use crate::blocks;
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::program::{FileId, Module, Place, TermKind, resolve, specifiers};

impl Slips<'_> {
    pub(super) fn imports(&mut self) {
        let program = self.program;
        for term in program.terms.iter().filter(|term| program.is_editable(term.place)) {
            let slip = match &term.kind {
                TermKind::Runtime(Some(name)) if blocks::export(name).is_none() => {
                    self.not_in_runtime(name)
                }
                TermKind::Import(file, Some(name)) if lacks(&program.files[*file], name) => {
                    self.not_in_module(*file, name)
                }
                _ => continue,
            };
            self.found.fatal.push(slip.label(program.label(term.place, "")));
        }
        let pages = self.files.iter().filter(|file| file.path.ends_with(".html"));
        let pages = pages.map(|page| String::from_utf8_lossy(&page.bytes));
        let with_maps: Vec<_> = pages.filter(|page| page.contains("importmap")).collect();
        (0..program.files.len()).for_each(|file| self.packages(file, &with_maps));
    }

    fn not_in_runtime(&self, name: &str) -> Diagnostic {
        let hint = match blocks::member(name) {
            Some(_) => format!("Take it out of the import, and write `this.{name}`."),
            None => {
                did_you_mean(self.nearest(name, blocks::exports()), "Take it out of the import.")
            }
        };
        Diagnostic::error(Code::UnknownImport, format!("the runtime has no `{name}`")).hint(hint)
    }

    fn not_in_module(&self, file: FileId, name: &str) -> Diagnostic {
        let module = &self.program.files[file];
        let path = &module.source.text.path;
        let mut exports: Vec<_> = module.exports.keys().map(|it| &**it).collect();
        exports.sort_unstable();
        let (message, hint) = if name == "default" {
            let hint = format!("Put the name in braces, or write `export default` in {path}.");
            (format!("{path} has no default export"), hint)
        } else {
            let otherwise = match exports[..] {
                ["default"] => "To import its default export, leave out the braces.".to_owned(),
                _ => format!("Write `export` before its declaration in {path}."),
            };
            (
                format!("{path} does not export `{name}`"),
                did_you_mean(self.nearest(name, exports), &otherwise),
            )
        };
        Diagnostic::error(Code::UnknownImport, message).hint(hint)
    }

    /// `pages` are those that have an import map, which may say where a package is.
    fn packages(&mut self, file: FileId, pages: &[std::borrow::Cow<str>]) {
        let source = &self.program.files[file].source;
        for specifier in specifiers(source) {
            let name = specifier.value.to_string_lossy();
            let is_url = ["/", "http:", "https:", "data:"].iter().any(|it| name.starts_with(it));
            let quoted_start = format!("\"{}", name.split('/').next().unwrap_or_default());
            let what = if is_url || resolve(&source.text.path, &name).is_some() {
                continue;
            } else if name.starts_with('.') {
                "is outside the folder"
            } else if pages.iter().any(|page| page.contains(&quoted_start)) {
                continue;
            } else {
                "is a package"
            };
            let hint = match self.files.iter().any(|it| it.path == name) {
                true => format!("To import the file in this folder, write \"./{name}\"."),
                false => {
                    "Copy its code into the folder as an ES module, and import that file by a \
                          path that starts with \"./\". Only `run` and `test` can use packages."
                        .to_owned()
                }
            };
            let label = self.program.label(Place { file, span: specifier.span }, "");
            let message = format!("{name:?} {what}, so a page cannot import it");
            self.found
                .packages
                .push(Diagnostic::warning(Code::PackageImport, message).label(label).hint(hint));
        }
    }
}

/// Whether it is certain that a module does not export `name`.
fn lacks(module: &Module, name: &str) -> bool {
    // The program does not list what these forms export.
    let is_unlisted = |item: &ModuleDecl| match item {
        ModuleDecl::ExportAll(_) => true,
        ModuleDecl::ExportNamed(list) => !list.specifiers.iter().all(ExportSpecifier::is_named),
        ModuleDecl::ExportDecl(export) => {
            matches!(&export.decl, Decl::Var(var) if var.decls.iter().any(|it| !it.name.is_ident()))
        }
        _ => false,
    };
    let mut items = module.source.module.body.iter().filter_map(|item| item.as_module_decl());
    !module.exports.contains_key(name) && !items.any(is_unlisted)
}
