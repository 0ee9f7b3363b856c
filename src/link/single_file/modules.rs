//! Finds the modules that a page imports, and makes them independent of where they are loaded from.
//!
//! In `lib/a.js`, `import "../Cat.js"` becomes `import "~Cat.js"`, which an import map resolves, and
//! `import.meta.url` becomes `"embedded:/lib/a.js"`, which `fetch` understands. A project's own
//! modules stay apart and keep their names, because its code and its errors can show them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use swc_common::Span;
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{bundle, minify, snippet};
use crate::diagnostic::{Code, Diagnostic};
use crate::link::references::{self, is_javascript};
use crate::link::runtime;
use crate::syntax::mentions::Mentions;
use crate::syntax::nodes::quoted;
use crate::syntax::source::Source;

const NOT_IN_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?').add(b'\\');

/// The bytes of each file, by path.
pub type Folder<'a> = BTreeMap<&'a str, &'a [u8]>;

/// What the import map calls a module. unpack.js does the same.
pub fn specifier(path: &str) -> String {
    format!("~{path}")
}

pub fn is_runtime(path: &str) -> bool {
    path.starts_with(runtime::FOLDER) && is_javascript(path)
}

/// The entries and every file that they import, directly or not, by path.
pub fn link(entries: &[String], folder: &Folder) -> Result<BTreeMap<String, Vec<u8>>, Diagnostic> {
    let (mut linked, mut mentions, mut of_runtime) =
        (BTreeMap::new(), Mentions::default(), BTreeSet::new());
    let mut wanted = entries.to_vec();
    while let Some(path) = wanted.pop() {
        if linked.contains_key(&path) {
            continue;
        }
        let bytes = folder[&*path];
        if is_runtime(&path) {
            of_runtime.insert(path);
        } else if !is_javascript(&path) || is_plain_list(&path, bytes) {
            linked.insert(path, bytes.to_vec());
        } else {
            let source = Source::parse(&path, bytes)?;
            let targets = imported_files(&source, folder)?;
            wanted.extend(targets.iter().map(|(_, target)| target.clone()));
            let mut module = source.module;
            mentions.merge(Mentions::of(&module));
            let mut rewriter = Rewriter { path: &path, targets: targets.into_iter().collect() };
            minify::with_fresh_scopes(|| module.visit_mut_with(&mut rewriter));
            linked.insert(path, minify::print(&module).into_bytes());
        }
    }
    if !of_runtime.is_empty() {
        linked.extend(bundle::bundle(&of_runtime, &mentions, folder)?);
    }
    Ok(linked)
}

/// A list's tree would take far more memory than its text, and gzip does as well on either.
fn is_plain_list(path: &str, bytes: &[u8]) -> bool {
    path.starts_with("data/")
        && str::from_utf8(bytes).is_ok_and(|code| {
            code.starts_with("export default [")
                && !code.contains("import")
                && !code.contains(" from ")
        })
}

pub fn problem(source: &Source, span: Span, message: &str) -> Diagnostic {
    Diagnostic::error(Code::SingleFile, message).label(source.text.label(span, ""))
}

/// The place of each import, with the file that it names.
pub fn imported_files(source: &Source, folder: &Folder) -> Result<Vec<(Span, String)>, Diagnostic> {
    let mut files = Vec::new();
    for references::Import { span, specifier } in references::imports(&source.module) {
        let Some(specifier) = specifier else {
            return Err(problem(source, span, "the name of this import is computed")
                .hint("Name the file in plain quotes, so that it can be packed."));
        };
        match references::resolve(&source.text.path, &specifier) {
            Some(path) if folder.contains_key(&*path) => files.push((span, path)),
            // Shared code takes such an import only when it finds itself in Node.
            _ if specifier.starts_with("node:") => {}
            _ => {
                let message = format!("{specifier:?} is not a file of the project");
                return Err(problem(source, span, &message)
                    .hint("Copy it into the project, and import it by a relative path."));
            }
        }
    }
    Ok(files)
}

/// What takes the place of `expr` in the module at `path`, if it is `import.meta`.
pub fn import_meta(expr: &Expr, path: &str) -> Option<Expr> {
    expr.as_meta_prop().filter(|meta| meta.kind == MetaPropKind::ImportMeta)?;
    let url = format!("embedded:/{}", utf8_percent_encode(path, NOT_IN_URL));
    Some(snippet::expression(&format!("{{ url: {} }}", quoted(&url)), &[]))
}

struct Rewriter<'a> {
    path: &'a str,
    targets: HashMap<Span, String>,
}

impl VisitMut for Rewriter<'_> {
    fn visit_mut_str(&mut self, text: &mut Str) {
        if let Some(target) = self.targets.get(&text.span) {
            *text = specifier(target).into();
        }
    }

    fn visit_mut_call_expr(&mut self, call: &mut CallExpr) {
        if let Some(target) = self.targets.get(&call.span) {
            *call.args[0].expr = specifier(target).into();
        }
        call.visit_mut_children_with(self);
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        match import_meta(expr, self.path) {
            Some(replacement) => *expr = replacement,
            None => expr.visit_mut_children_with(self),
        }
    }
}
