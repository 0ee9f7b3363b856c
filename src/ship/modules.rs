//! Finds the modules that a page imports, and makes them independent of where they are loaded from.
//!
//! In `runtime/a.js`, `import "../Cat.js"` becomes `import "embedded:/Cat.js"`, which an import map
//! resolves, and `import.meta.url` becomes `"embedded:/runtime/a.js"`, which `fetch` understands.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::json;
use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_parser::{EsSyntax, Parser, StringInput, Syntax};
use swc_ecma_visit::{Visit, VisitWith};

use crate::diagnostic::Diagnostic;

/// What `encodeURIComponent` escapes, less the slash: `unpack.js` must arrive at the same URL.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');
/// swc keeps position 0 for nodes that have no source.
const FIRST_POSITION: u32 = 1;

pub fn is_javascript(path: &str) -> bool {
    path.ends_with(".js") || path.ends_with(".mjs")
}

/// The entry and every file that it imports, directly or not, by path.
pub fn link(
    entry: &str,
    code: &str,
    files: &BTreeMap<&str, &[u8]>,
) -> Result<BTreeMap<String, Vec<u8>>, Diagnostic> {
    let mut linker = Linker { files, wanted: Vec::new() };
    let mut linked = BTreeMap::from([(entry.to_owned(), linker.rewrite(entry, code)?)]);
    while let Some(path) = linker.wanted.pop() {
        if linked.contains_key(&path) {
            continue;
        }
        let source = files[path.as_str()];
        let bytes = if is_javascript(&path) {
            linker.rewrite(&path, &String::from_utf8_lossy(source))?
        } else {
            source.to_vec()
        };
        linked.insert(path, bytes);
    }
    Ok(linked)
}

struct Linker<'a> {
    files: &'a BTreeMap<&'a str, &'a [u8]>,
    wanted: Vec<String>,
}

impl Linker<'_> {
    fn rewrite(&mut self, path: &str, code: &str) -> Result<Vec<u8>, Diagnostic> {
        let offset = |position: BytePos| position.0.saturating_sub(FIRST_POSITION) as usize;
        let problem = |span: Span, message: &str| {
            let line = code.bytes().take(offset(span.lo)).filter(|&byte| byte == b'\n').count() + 1;
            Diagnostic::error("SingleFile", format!("{path}, line {line}: {message}"))
        };
        let end = BytePos(FIRST_POSITION + code.len() as u32);
        let input = StringInput::new(code, BytePos(FIRST_POSITION), end);
        let syntax = Syntax::Es(EsSyntax { import_attributes: true, ..EsSyntax::default() });
        let module = Parser::new(syntax, input, None).parse_module();
        let module = module.map_err(|error| problem(error.span(), &error.kind().msg()))?;
        let mut references = References::default();
        module.visit_with(&mut references);

        let mut rewritten = String::with_capacity(code.len());
        let mut copied = 0;
        for (span, reference) in references.0 {
            let replacement = match reference {
                Reference::Meta => format!("({})", json!({ "url": url(path) })),
                // Shared code takes such an import only when it finds itself in Node.
                Reference::Import(specifier) if specifier.starts_with("node:") => continue,
                Reference::Import(specifier) => {
                    let target = self.resolve(path, &specifier).ok_or_else(|| {
                        problem(span, &format!("{specifier:?} is not a file of the project"))
                            .hint("Copy it into the project, and import it by a relative path.")
                    })?;
                    let literal = json!(url(&target)).to_string();
                    self.wanted.push(target);
                    literal
                }
                Reference::Computed => {
                    return Err(problem(span, "the name of this import is computed")
                        .hint("Name the file in plain quotes, so that it can be packed."));
                }
            };
            rewritten.extend([&code[copied..offset(span.lo)], &replacement]);
            copied = offset(span.hi);
        }
        // The comment gives stack traces the module's name in place of a blob's.
        rewritten.extend([&code[copied..], "\n//# sourceURL=", &url(path)]);
        Ok(rewritten.into_bytes())
    }

    fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        if !specifier.starts_with("./") && !specifier.starts_with("../") {
            return None;
        }
        let relative = percent_decode_str(specifier).decode_utf8().ok()?;
        let mut parts: Vec<_> = importer.split('/').collect();
        parts.pop();
        for part in relative.split('/') {
            match part {
                "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        Some(parts.join("/")).filter(|path| self.files.contains_key(path.as_str()))
    }
}

fn url(path: &str) -> String {
    format!("embedded:/{}", utf8_percent_encode(path, ESCAPED))
}

enum Reference {
    Import(String),
    /// `import(name)`
    Computed,
    /// `import.meta`
    Meta,
}

/// Each place where a module depends on its own address, in source order.
#[derive(Default)]
struct References(Vec<(Span, Reference)>);

impl References {
    fn import(&mut self, specifier: &ast::Str) {
        self.0.push((specifier.span, Reference::Import(specifier.value.to_string_lossy().into())));
    }
}

impl Visit for References {
    fn visit_import_decl(&mut self, node: &ast::ImportDecl) {
        self.import(&node.src);
    }

    fn visit_export_all(&mut self, node: &ast::ExportAll) {
        self.import(&node.src);
    }

    fn visit_named_export(&mut self, node: &ast::NamedExport) {
        if let Some(specifier) = &node.src {
            self.import(specifier);
        }
    }

    fn visit_call_expr(&mut self, node: &ast::CallExpr) {
        match (&node.callee, node.args.first().map(|argument| &*argument.expr)) {
            (ast::Callee::Import(_), Some(ast::Expr::Lit(ast::Lit::Str(name)))) => {
                self.import(name)
            }
            (ast::Callee::Import(_), _) => self.0.push((node.span, Reference::Computed)),
            _ => node.visit_children_with(self),
        }
    }

    fn visit_meta_prop_expr(&mut self, node: &ast::MetaPropExpr) {
        if node.kind == ast::MetaPropKind::ImportMeta {
            self.0.push((node.span, Reference::Meta));
        }
    }
}
