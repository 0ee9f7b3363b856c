//! Small questions about swc's nodes.

use swc_ecma_ast::*;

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
