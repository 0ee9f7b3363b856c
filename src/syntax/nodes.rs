//! Small questions about swc's nodes.

use std::collections::BTreeSet;

use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

/// The name that a key has as it is written, unless it is computed.
pub fn key_name(key: &PropName) -> Option<String> {
    match key {
        PropName::Ident(name) => Some(name.sym.to_string()),
        PropName::Str(text) => Some(text.value.to_string_lossy().into_owned()),
        PropName::Num(number) => Some(ryu_js::Buffer::new().format(number.value).to_owned()),
        PropName::BigInt(number) => Some(number.value.to_string()),
        PropName::Computed(_) => None,
    }
}

/// The `b` of `a.b` or `a["b"]`, or the `#b` of `a.#b`.
pub fn member_name(property: &MemberProp) -> Option<String> {
    match property {
        MemberProp::Ident(name) => Some(name.sym.to_string()),
        MemberProp::PrivateName(private) => Some(format!("#{}", private.name)),
        MemberProp::Computed(key) => string(&key.expr),
    }
}

/// The value of a string literal, or of a template with no substitution.
pub fn string(expr: &Expr) -> Option<String> {
    let value = match expr.unwrap_parens() {
        Expr::Lit(Lit::Str(text)) => &text.value,
        Expr::Tpl(template) if template.exprs.is_empty() => template.quasis[0].cooked.as_ref()?,
        _ => return None,
    };
    Some(value.to_string_lossy().into_owned())
}

/// The class that a module exports by default, and its name.
pub fn default_class(module: &Module) -> Option<(Option<&Ident>, &Class)> {
    module.body.iter().find_map(|item| match item.as_module_decl()? {
        ModuleDecl::ExportDefaultDecl(export) => {
            export.decl.as_class().map(|class| (class.ident.as_ref(), &*class.class))
        }
        ModuleDecl::ExportDefaultExpr(export) => {
            let exported = export.expr.as_ident()?;
            let declaration = module.body.iter().find_map(|item| {
                let class = declaration(item)?.as_class()?;
                (class.ident.sym == exported.sym).then_some(class)
            })?;
            Some((Some(&declaration.ident), &*declaration.class))
        }
        _ => None,
    })
}

/// What an item at the top of a module declares, exported or not.
pub fn declaration(item: &ModuleItem) -> Option<&Decl> {
    match item {
        ModuleItem::Stmt(statement) => statement.as_decl(),
        ModuleItem::ModuleDecl(export) => Some(&export.as_export_decl()?.decl),
    }
}

pub fn imports(module: &Module) -> impl Iterator<Item = &ImportDecl> {
    module.body.iter().filter_map(|item| item.as_module_decl()?.as_import())
}

/// The callee of a call, unless it is `super` or `import`.
pub fn callee(call: &CallExpr) -> Option<&Expr> {
    call.callee.as_expr().map(|callee| callee.unwrap_parens())
}

/// The `name` of `this.name`.
pub fn own_member(expr: &Expr) -> Option<&str> {
    let member = expr.as_member().filter(|member| member.obj.is_this())?;
    Some(&member.prop.as_ident()?.sym)
}

/// Every name that some code declares or uses, other than those of properties.
pub fn identifiers(code: &impl VisitWith<Identifiers>) -> BTreeSet<String> {
    let mut found = Identifiers(BTreeSet::new());
    code.visit_with(&mut found);
    found.0
}

pub struct Identifiers(BTreeSet<String>);

impl Visit for Identifiers {
    fn visit_ident(&mut self, name: &Ident) {
        if !self.0.contains(&*name.sym) {
            self.0.insert(name.sym.to_string());
        }
    }
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Whether a character may be in an identifier.
///
/// Unicode keeps adding letters, and an engine knows only those of its day. The planes above the
/// ideographs, and the joiners that came lately, are left out for that reason.
pub fn is_part(character: char) -> bool {
    let is_late = matches!(character, '\u{200c}' | '\u{200d}' | '\u{30fb}' | '\u{ff65}')
        || ('\u{10000}'..'\u{20000}').contains(&character)
        || character > '\u{2a6d6}';
    character == '$' || unicode_ident::is_xid_continue(character) && !is_late
}

pub fn is_start(character: char) -> bool {
    is_part(character) && (matches!(character, '$' | '_') || unicode_ident::is_xid_start(character))
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(is_start) && name.chars().all(is_part)
}
