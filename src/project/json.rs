//! JSON shapes that borrow from the text and are as forgiving as JavaScript.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Value;

/// A type that says what it makes of each kind of JSON value.
pub trait Shape<'de>: Sized {
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E>;

    fn array<A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error>;

    fn object<A: MapAccess<'de>>(mut entries: A) -> Result<Self, A::Error> {
        while entries.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Self::scalar(Scalar::Text("[object Object]".into()))
    }

    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor(PhantomData))
    }
}

struct ShapeVisitor<T>(PhantomData<T>);

impl<'de, T: Shape<'de>> Visitor<'de> for ShapeVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E: Error>(self) -> Result<T, E> {
        T::scalar(Scalar::Null)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<T, E> {
        T::scalar(Scalar::Boolean(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<T, E> {
        T::scalar(Scalar::Number(value))
    }

    fn visit_borrowed_str<E: Error>(self, value: &'de str) -> Result<T, E> {
        T::scalar(Scalar::Text(value.into()))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<T, E> {
        T::scalar(Scalar::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        T::array(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        T::object(entries)
    }
}

/// Any value where a plain one belongs. An array or object becomes the text that JavaScript makes of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Scalar<'a> {
    #[default]
    Missing,
    Null,
    Boolean(bool),
    Number(f64),
    Text(Cow<'a, str>),
}

impl<'a> Scalar<'a> {
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Missing | Self::Null)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A finite number, saved as such or as text.
    pub fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            _ => self.as_str()?.trim().parse().ok()?,
        };
        number.is_finite().then_some(number)
    }

    /// A flag, saved as a boolean or as the text of a JSON value.
    pub fn flag(&self) -> Option<bool> {
        match self {
            Self::Missing => None,
            Self::Null => Some(false),
            Self::Boolean(flag) => Some(*flag),
            Self::Number(number) => Some(*number != 0.0),
            Self::Text(text) => Some(!matches!(text.as_ref(), "" | "0" | "false" | "null")),
        }
    }

    pub fn is_set(&self) -> bool {
        self.flag() == Some(true)
    }

    pub fn into_value(self) -> Value {
        match self {
            Self::Missing => Value::Text("undefined".into()),
            Self::Null => Value::Text("null".into()),
            Self::Boolean(flag) => Value::Boolean(flag),
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text.into_owned()),
        }
    }

    /// As JavaScript's `String` would give it.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text,
            other => other.into_value().to_string().into(),
        }
    }

    pub fn into_string(self) -> String {
        self.into_text().into_owned()
    }

    /// Text, of which there is none when the value is missing.
    pub fn into_name(self) -> String {
        if self.is_nothing() { String::new() } else { self.into_string() }
    }

    /// An argument's default. Scratch reports 0 for an argument that is null.
    pub fn into_default(self) -> Value {
        if self.is_nothing() { Value::Number(0.0) } else { self.into_value() }
    }
}

impl<'de: 'a, 'a> Shape<'de> for Scalar<'a> {
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E> {
        Ok(scalar)
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let mut parts = Vec::new();
        while let Some(item) = items.next_element::<Scalar>()? {
            parts.push(item.into_name());
        }
        Ok(Self::Text(parts.join(",").into()))
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Scalar<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

/// The first three items of an array of any length. Null is an empty one.
#[derive(Clone, Debug, Default)]
pub struct Row<A, B, C>(pub A, pub B, pub C);

impl<'de, A, B, C> Shape<'de> for Row<A, B, C>
where
    A: Deserialize<'de> + Default,
    B: Deserialize<'de> + Default,
    C: Deserialize<'de> + Default,
{
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E> {
        scalar.is_nothing().then(Self::default).ok_or_else(|| E::custom("expected an array"))
    }

    fn array<S: SeqAccess<'de>>(mut items: S) -> Result<Self, S::Error> {
        let first = items.next_element()?.unwrap_or_default();
        let second = items.next_element()?.unwrap_or_default();
        let third = items.next_element()?.unwrap_or_default();
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Self(first, second, third))
    }
}

impl<'de, A, B, C> Deserialize<'de> for Row<A, B, C>
where
    Self: Shape<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

/// An object's entries, in the order in which JavaScript visits them. Null and `[]` have none.
pub struct Entries<'a, T>(pub Vec<(Cow<'a, str>, T)>);

impl<'a, T> Entries<'a, T> {
    /// A repeated key keeps its first place and its last value.
    pub fn into_map(self) -> IndexMap<Cow<'a, str>, T> {
        self.0.into_iter().collect()
    }
}

impl<T> Default for Entries<'_, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de: 'a, 'a, T: Deserialize<'de>> Shape<'de> for Entries<'a, T> {
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E> {
        scalar.is_nothing().then(Self::default).ok_or_else(|| E::custom("expected an object"))
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        match items.next_element::<IgnoredAny>()? {
            None => Ok(Self::default()),
            Some(_) => Err(A::Error::custom("expected an object")),
        }
    }

    fn object<A: MapAccess<'de>>(mut saved: A) -> Result<Self, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = saved.next_entry::<Scalar, T>()? {
            if entries.is_empty() {
                // Most objects are a block's one or two inputs, and a vector would start at four.
                entries.reserve_exact(2);
            }
            entries.push((key.into_text(), value));
        }
        sort_as_keys(&mut entries, |(key, _)| key);
        Ok(Self(entries))
    }
}

impl<'de: 'a, 'a, T: Deserialize<'de>> Deserialize<'de> for Entries<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

/// JavaScript visits the keys that are array indices first, in rising order, and the rest as they came.
pub fn sort_as_keys<T>(items: &mut [T], key: impl Fn(&T) -> &str) {
    let rank = |item: &T| match key(item).as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] => key(item).parse().unwrap_or(u32::MAX),
        _ => u32::MAX,
    };
    if !items.is_sorted_by_key(rank) {
        items.sort_by_cached_key(rank);
    }
}
