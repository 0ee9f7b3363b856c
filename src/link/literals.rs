//! Reads object literals.

use swc_ecma_ast::Expr;

use crate::syntax::nodes::key_name;

/// Each `key: value`. Anything but an object literal has none.
pub fn properties(object: &Expr) -> impl Iterator<Item = (String, &Expr)> {
    let all = object.unwrap_parens().as_object().into_iter().flat_map(|object| &object.props);
    let pairs = all.filter_map(|property| property.as_prop()?.as_key_value());
    pairs.filter_map(|pair| Some((key_name(&pair.key)?, &*pair.value)))
}

pub fn property<'a>(object: &'a Expr, key: &str) -> Option<&'a Expr> {
    properties(object).find(|(name, _)| name == key).map(|(_, value)| value)
}
