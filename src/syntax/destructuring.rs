//! Admits an object pattern to flat slots, or declines it.

use swc_common::{Span, Spanned};
use swc_ecma_ast::{Ident, ObjectPat, ObjectPatProp, Pat};

use super::nodes::key_name;

pub const DECLINE_CODE: &str = "DestructuringDependency";

/// `{ a, b: c, ...rest }`
pub struct Slots<'a> {
    /// Each key and the variable that gets it, in the order in which they are read.
    pub named: Vec<(String, &'a Ident)>,
    pub rest: Option<&'a Ident>,
}

pub struct Declined {
    pub span: Span,
    /// What the pattern has, such as "a computed key".
    pub shape: &'static str,
}

pub fn admit(pattern: &ObjectPat) -> Result<Slots<'_>, Declined> {
    let mut slots = Slots { named: Vec::new(), rest: None };
    for property in &pattern.props {
        let declined = |shape| Declined { span: property.span(), shape };
        match property {
            ObjectPatProp::Assign(shorthand) if shorthand.value.is_none() => {
                slots.named.push((shorthand.key.sym.to_string(), &shorthand.key.id));
            }
            ObjectPatProp::Assign(_) => return Err(declined("a default")),
            ObjectPatProp::KeyValue(pair) => {
                let key = key_name(&pair.key).ok_or_else(|| declined("a computed key"))?;
                slots.named.push((key, target(&pair.value).map_err(declined)?));
            }
            ObjectPatProp::Rest(rest) => slots.rest = Some(target(&rest.arg).map_err(declined)?),
        }
    }
    Ok(slots)
}

fn target(pattern: &Pat) -> Result<&Ident, &'static str> {
    match pattern {
        Pat::Ident(name) => Ok(&name.id),
        Pat::Assign(_) => Err("a default"),
        Pat::Array(_) | Pat::Object(_) => Err("a nested pattern"),
        Pat::Expr(_) | Pat::Rest(_) | Pat::Invalid(_) => Err("a target with no slot"),
    }
}
