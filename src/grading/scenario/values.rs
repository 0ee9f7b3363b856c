//! The small values of a scenario, each with a message of its own for when it is wrong.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A whole number from `LEAST`, however it is spelt: `30`, `30.0` or `"30"`.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "Value")]
pub struct Count<const LEAST: u32>(pub u32);

impl<const LEAST: u32> TryFrom<Value> for Count<LEAST> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let count = whole(&value).and_then(|number| u32::try_from(number).ok());
        let count = count.filter(|&count| count >= LEAST).map(Self);
        count.ok_or_else(|| {
            format!("expected a whole number from {LEAST} to {}, not {value}", u32::MAX)
        })
    }
}

/// In decimal, because JavaScript's numbers cannot hold 64 bits.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "Value")]
pub struct Seed(String);

impl std::str::FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Value::from(text).try_into()
    }
}

impl TryFrom<Value> for Seed {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let seed = whole(&value).filter(|seed| (i64::MIN.into()..=u64::MAX.into()).contains(seed));
        let seed = seed.map(|seed| Self((seed as u64).to_string()));
        seed.ok_or_else(|| format!("expected a whole number of at most 64 bits, not {value}"))
    }
}

fn whole(value: &Value) -> Option<i128> {
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < 2f64.powi(53);
    match value {
        Value::Number(n) => n.as_i128().or(n.as_f64().filter(is_exact).map(|n| n as i128)),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// What someone types. A number may go without its quotes, and keeps its spelling.
#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "Box<serde_json::value::RawValue>")]
pub struct Text(pub String);

impl TryFrom<Box<serde_json::value::RawValue>> for Text {
    type Error = String;

    fn try_from(raw: Box<serde_json::value::RawValue>) -> Result<Self, String> {
        match serde_json::from_str(raw.get()) {
            Ok(Value::String(text)) => Ok(Self(text)),
            Ok(Value::Number(_) | Value::Bool(_)) => Ok(Self(raw.get().to_owned())),
            _ => Err(format!("expected text, not {raw}")),
        }
    }
}
