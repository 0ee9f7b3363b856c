//! The places where a module depends on other files, or on its own address.

use percent_encoding::percent_decode_str;
use swc_common::Span;
use swc_ecma_ast as ast;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::nodes::string;

pub fn is_javascript(path: &str) -> bool {
    path.ends_with(".js") || path.ends_with(".mjs")
}

/// The path within the folder that a URL leads to from the file `base`, unless it leads outside.
pub fn join(base: &str, url: &str) -> Option<String> {
    let relative = url.split(['?', '#']).next().unwrap_or_default();
    let mut parts: Vec<_> = base.split('/').map(str::to_owned).collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(percent_decode_str(part).decode_utf8_lossy().into_owned()),
        }
    }
    Some(parts.join("/"))
}

/// The file that an import names. A package, a URL and a path out of the folder name none.
pub fn resolve(importer: &str, specifier: &str) -> Option<String> {
    let is_relative = specifier.starts_with("./") || specifier.starts_with("../");
    is_relative.then(|| join(importer, specifier))?
}

pub struct Import {
    pub span: Span,
    /// `None` for `import(name)`.
    pub specifier: Option<String>,
}

/// Static and dynamic imports, in source order.
pub fn imports(module: &ast::Module) -> Vec<Import> {
    let mut imports = Imports(Vec::new());
    module.visit_with(&mut imports);
    imports.0
}

/// The files that the module at `path` imports.
pub fn imported_files(path: &str, module: &ast::Module) -> Vec<String> {
    imports(module).into_iter().filter_map(|import| resolve(path, &import.specifier?)).collect()
}

/// The specifier of an `import` or an `export … from`.
pub fn source_of(item: &ast::ModuleDecl) -> Option<&ast::Str> {
    match item {
        ast::ModuleDecl::Import(import) => Some(&import.src),
        ast::ModuleDecl::ExportAll(export) => Some(&export.src),
        ast::ModuleDecl::ExportNamed(export) => export.src.as_deref(),
        _ => None,
    }
}

struct Imports(Vec<Import>);

impl Visit for Imports {
    fn visit_module_decl(&mut self, item: &ast::ModuleDecl) {
        if let Some(ast::Str { span, value, .. }) = source_of(item) {
            self.0.push(Import { span: *span, specifier: Some(value.to_string_lossy().into()) });
        }
        item.visit_children_with(self);
    }

    fn visit_call_expr(&mut self, call: &ast::CallExpr) {
        if call.callee.is_import() {
            let specifier = call.args.first().and_then(|argument| string(&argument.expr));
            self.0.push(Import { span: call.span, specifier });
        }
        call.visit_children_with(self);
    }
}
