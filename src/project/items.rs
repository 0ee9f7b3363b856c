//! A list's saved items. A list can have millions, so they are packed, and shared when cloned.

use std::ops::Range;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess};

use super::Value;
use super::json::{Scalar, Shape};

#[derive(Clone, Debug, Default)]
pub struct Items(Arc<Packed>);

#[derive(Debug, Default)]
struct Packed {
    items: Vec<Item>,
    /// All the texts, end to end. The limit on a project's size keeps it under 4 GB.
    texts: String,
}

#[derive(Debug)]
enum Item {
    Number(f64),
    Boolean(bool),
    Text(Range<u32>),
}

impl Items {
    pub fn len(&self) -> usize {
        self.0.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.items.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> + Clone + use<'_> {
        self.0.items.iter().map(|item| match *item {
            Item::Number(number) => Value::Number(number),
            Item::Boolean(boolean) => Value::Boolean(boolean),
            Item::Text(Range { start, end }) => {
                Value::Text(self.0.texts[start as usize..end as usize].to_owned())
            }
        })
    }
}

impl FromIterator<Value> for Items {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut texts = String::new();
        let pack = |value| match value {
            Value::Number(number) => Item::Number(number),
            Value::Boolean(boolean) => Item::Boolean(boolean),
            Value::Text(text) => {
                let start = texts.len() as u32;
                texts.push_str(&text);
                Item::Text(start..texts.len() as u32)
            }
        };
        let items = values.into_iter().map(pack).collect();
        Self(Arc::new(Packed { items, texts }))
    }
}

/// Null is an empty list.
impl<'de> Shape<'de> for Items {
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E> {
        scalar.is_nothing().then(Self::default).ok_or_else(|| E::custom("expected an array"))
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let scalars = std::iter::from_fn(|| items.next_element().transpose());
        scalars.map(|scalar| scalar.map(Scalar::into_value)).collect()
    }
}

impl<'de> Deserialize<'de> for Items {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}
