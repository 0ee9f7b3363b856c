//! The builders of swc's nodes, and one more that knows Scratch's values.

use crate::ir::Value;
pub use crate::syntax::build::*;

pub fn literal(value: &Value) -> Js {
    match value {
        Value::Number(value) => number(*value),
        Value::Text(text) => string(text),
        Value::Boolean(value) => boolean(*value),
    }
}
