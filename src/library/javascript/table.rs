//! Reads `export const blocks = { ... }`, in which a library declares its blocks. It is never run.

use swc_common::{Span, Spanned};
use swc_ecma_ast::{Expr, Ident, ObjectLit, Prop, PropOrSpread};

use super::{Fault, fault};
use crate::declarations::{Effects, Input, InputKind, Shape, Type};
use crate::syntax::nodes::{key_name, string};

/// One row of the table, before it is checked against its function.
pub struct Row {
    pub key: String,
    pub span: Span,
    pub run: Ident,
    pub shape: Shape,
    /// `None` leaves them to the function's parameters.
    pub inputs: Option<Vec<Input>>,
    pub effects: Effects,
    pub warning: Option<String>,
}

const OPTIONS: &str = "run, inputs, returns, hat, writes, fonts and warning";

pub fn rows(table: &Expr) -> Result<Vec<Row>, Fault> {
    properties(object(table, "`blocks`")?)?.into_iter().map(row).collect()
}

fn row(Property { key, span, value }: Property) -> Result<Row, Fault> {
    let bare = |run: Ident| Row {
        key: key.clone(),
        span,
        run,
        shape: Shape::Command,
        inputs: None,
        effects: Effects::default(),
        warning: None,
    };
    let Expr::Object(options) = &value else { return Ok(bare(function_name(&value)?)) };
    let options = properties(options)?;
    let Some(run) = options.iter().find(|option| option.key == "run") else {
        return fault(span, format!("the block {key:?} has no `run`, which names its function"));
    };
    let mut row = bare(function_name(&run.value)?);
    for Property { key, span, value } in &options {
        match key.as_str() {
            "run" => {}
            "returns" | "hat" if row.shape != Shape::Command => {
                return fault(*span, "a block has `returns` or `hat`, and not both");
            }
            "returns" => row.shape = Shape::Reporter(value_type(value, "")?),
            "hat" => row.shape = hat(value)?,
            "inputs" => {
                let inputs = properties(object(value, "`inputs`")?)?;
                row.inputs = Some(inputs.into_iter().map(input).collect::<Result<_, _>>()?);
            }
            "writes" if string(value).is_some_and(|it| it == "any") => {
                row.effects.writes_any = true
            }
            "writes" => row.effects.writes = texts(value)?,
            "fonts" => row.effects.fonts = texts(value)?,
            "warning" => row.warning = Some(text(value)?),
            _ => {
                return fault(
                    *span,
                    format!("{key:?} is no option of a block; they are {OPTIONS}"),
                );
            }
        }
    }
    Ok(row)
}

fn function_name(value: &Expr) -> Result<Ident, Fault> {
    match value {
        Expr::Ident(name) => Ok(name.clone()),
        _ => {
            fault(value.span(), "expected the name of a top-level function, for projects to import")
        }
    }
}

fn hat(value: &Expr) -> Result<Shape, Fault> {
    match text(value)?.as_str() {
        "edge" => Ok(Shape::EdgeHat),
        "event" => Ok(Shape::EventHat),
        other => fault(
            value.span(),
            format!("{other:?} is no kind of hat; they are \"edge\" and \"event\""),
        ),
    }
}

fn input(Property { key: name, value, .. }: Property) -> Result<Input, Fault> {
    let kind = match &value {
        Expr::Object(callback) => match properties(callback)?.as_slice() {
            [only] if only.key == "calls" => InputKind::Callback(text(&only.value)?),
            _ => {
                return fault(callback.span, "expected `{ calls: \"a custom block's proccode\" }`");
            }
        },
        _ if text(&value)? == "stack" => InputKind::Stack,
        _ => InputKind::Value(value_type(&value, "\"stack\", ")?),
    };
    Ok(Input { name, kind })
}

fn value_type(value: &Expr, others: &str) -> Result<Type, Fault> {
    match text(value)?.as_str() {
        "any" => Ok(Type::Any),
        "number" => Ok(Type::Number),
        "string" => Ok(Type::Text),
        "boolean" => Ok(Type::Boolean),
        other => {
            let types = format!("{others}\"number\", \"string\", \"boolean\" and \"any\"");
            fault(value.span(), format!("{other:?} is no type; they are {types}"))
        }
    }
}

fn texts(value: &Expr) -> Result<Vec<String>, Fault> {
    let Expr::Array(array) = value else {
        return fault(value.span(), "expected an array of names");
    };
    array.elems.iter().flatten().map(|element| text(&element.expr)).collect()
}

fn text(value: &Expr) -> Result<String, Fault> {
    string(value).map_or_else(|| fault(value.span(), "expected a string in quotes"), Ok)
}

fn object<'a>(value: &'a Expr, what: &str) -> Result<&'a ObjectLit, Fault> {
    match value.unwrap_parens() {
        Expr::Object(object) => Ok(object),
        _ => fault(
            value.span(),
            format!("{what} must be an object literal, as it is read without being run"),
        ),
    }
}

struct Property {
    key: String,
    span: Span,
    value: Expr,
}

fn properties(object: &ObjectLit) -> Result<Vec<Property>, Fault> {
    let mut seen = std::collections::HashSet::new();
    let read = |property: &PropOrSpread| {
        let (key, span, value) = match property.as_prop().map(|property| &**property) {
            Some(Prop::Shorthand(name)) => (name.sym.to_string(), name.span, name.clone().into()),
            Some(Prop::KeyValue(pair)) => match key_name(&pair.key) {
                Some(key) => (key, pair.key.span(), (*pair.value).clone()),
                None => {
                    return fault(pair.key.span(), "a key must be a name or a string in quotes");
                }
            },
            _ => {
                return fault(
                    property.span(),
                    "expected `key: value`; functions go at the top level",
                );
            }
        };
        if !seen.insert(key.clone()) {
            return fault(span, format!("{key:?} is given twice"));
        }
        Ok(Property { key, span, value })
    };
    object.props.iter().map(read).collect()
}
