//! Cuts a folder's modules at their imports, so that studio/sandbox can load them from memory.
//! Every line stays where it was, so an error's line is the one in the editor.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use swc_ecma_ast::{CallExpr, MetaPropExpr, MetaPropKind, ModuleDecl};
use swc_ecma_visit::{Visit, VisitWith};

use crate::diagnostic::Diagnostic;
use crate::link::references::{is_javascript, resolve, source_of};
use crate::output::File;
use crate::syntax::source::{Source, range};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Piece {
    Code(String),
    /// The quoted name in an `import` or an `export … from`, as a path in the folder.
    Specifier(String),
    /// The keyword of an `import(…)`.
    DynamicImport,
    ImportMeta,
}

pub fn of(files: &[File]) -> Result<BTreeMap<&str, Vec<Piece>>, Diagnostic> {
    let modules = files.iter().filter(|file| is_javascript(&file.path));
    modules.map(|file| Ok((&*file.path, pieces(file)?))).collect()
}

fn pieces(File { path, bytes }: &File) -> Result<Vec<Piece>, Diagnostic> {
    let code = String::from_utf8_lossy(bytes);
    // This spares a long list from being parsed.
    if !code.contains("import") && !code.contains("from") {
        return Ok(vec![Piece::Code(code.into_owned())]);
    }
    let Source { text, module, .. } = Source::parse(path, bytes)?;
    let mut finder = Finder { path, cuts: Vec::new() };
    module.visit_with(&mut finder);
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (bytes, piece) in finder.cuts {
        pieces.extend([Piece::Code(text.code[done..bytes.start].to_owned()), piece]);
        done = bytes.end;
    }
    pieces.push(Piece::Code(text.code[done..].to_owned()));
    Ok(pieces)
}

struct Finder<'a> {
    path: &'a str,
    cuts: Vec<(Range<usize>, Piece)>,
}

impl Visit for Finder<'_> {
    fn visit_module_decl(&mut self, item: &ModuleDecl) {
        if let Some(specifier) = source_of(item)
            && let Some(target) = resolve(self.path, &specifier.value.to_string_lossy())
        {
            self.cuts.push((range(specifier.span), Piece::Specifier(target)));
        }
        item.visit_children_with(self);
    }

    fn visit_meta_prop_expr(&mut self, meta: &MetaPropExpr) {
        if meta.kind == MetaPropKind::ImportMeta {
            self.cuts.push((range(meta.span), Piece::ImportMeta));
        }
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        if let Some(keyword) = call.callee.as_import() {
            self.cuts.push((range(keyword.span), Piece::DynamicImport));
        }
        call.visit_children_with(self);
    }
}
