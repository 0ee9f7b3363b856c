//! What is known of a value: which kinds it may be, and within what bounds if it is a number.

use crate::ir::{Value, cast};

/// Kinds of value, as bits.
pub type Kinds = u8;
/// Any number but NaN.
pub const NUMBER: Kinds = 1;
pub const NAN: Kinds = 2;
pub const BOOLEAN: Kinds = 4;
/// The empty text, which a list gives for an item that it lacks.
pub const EMPTY: Kinds = 8;
/// Any other text that is not a position word.
pub const TEXT: Kinds = 16;
/// "last", "random", "any" and "all", which a list block does not read as 0.
pub const POSITION_WORD: Kinds = 32;
/// "random" and "any", which draw a random number. Only a replay counts draws, so text that a page
/// may store is not taken to be one of these.
pub const CHANCE_WORD: Kinds = 64;
pub const ANY_TEXT: Kinds = EMPTY | TEXT | POSITION_WORD | CHANCE_WORD;

/// The steps by which an interval is widened. Rounding keeps a counter within the first: adding 1 to
/// 2^64 gives 2^64 again. So a counter is proven finite, and a sum of counters is proven not to be
/// Infinity - Infinity, which is NaN.
const BOUNDS: [f64; 4] = [BOUND, BOUND * BOUND, 1e77, 1e154];
const BOUND: f64 = 18_446_744_073_709_551_616.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub kinds: Kinds,
    /// `low`, `high` and `whole` hold when the value is a `NUMBER`. An infinity counts as whole.
    pub low: f64,
    pub high: f64,
    pub whole: bool,
}

impl Type {
    pub const NEVER: Self = Self::only(0);
    pub const ANY: Self = Self { kinds: NUMBER | NAN | BOOLEAN | ANY_TEXT, ..Self::NUMBER };
    pub const NUMBER: Self = Self::between(f64::NEG_INFINITY, f64::INFINITY, false);
    pub const WHOLE: Self = Self::between(-BOUND, BOUND, true);
    pub const FRACTION: Self = Self::between(-BOUND, BOUND, false);
    pub const COUNT: Self = Self::between(0.0, 4_294_967_296.0, true);

    /// For kinds other than `NUMBER`.
    pub const fn only(kinds: Kinds) -> Self {
        Self { kinds, low: f64::INFINITY, high: f64::NEG_INFINITY, whole: true }
    }

    pub const fn between(low: f64, high: f64, whole: bool) -> Self {
        Self { kinds: NUMBER, low, high, whole }
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(number) if number.is_nan() => Self::only(NAN),
            &Value::Number(number) => Self::between(number, number, number.floor() == number),
            Value::Boolean(_) => Self::only(BOOLEAN),
            Value::Text(text) if text.is_empty() => Self::only(EMPTY),
            Value::Text(text) if text == "random" || text == "any" => {
                Self::only(POSITION_WORD | CHANCE_WORD)
            }
            Value::Text(text) if cast::is_position_word(text) => Self::only(POSITION_WORD),
            Value::Text(_) => Self::only(TEXT),
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            kinds: self.kinds | other.kinds,
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            whole: self.whole && other.whole,
        }
    }

    pub const fn or_nan(self, may_be_nan: bool) -> Self {
        Self { kinds: self.kinds | if may_be_nan { NAN } else { 0 }, ..self }
    }

    /// Whether it is always of these kinds.
    pub fn is(self, kinds: Kinds) -> bool {
        self.kinds & !kinds == 0
    }

    pub fn may_be(self, kinds: Kinds) -> bool {
        self.kinds & kinds != 0
    }

    pub fn may_equal(self, number: f64) -> bool {
        self.low <= number && number <= self.high
    }

    pub fn magnitude(self) -> f64 {
        if self.may_be(NUMBER) { self.low.abs().max(self.high.abs()) } else { 0.0 }
    }

    pub fn is_finite(self) -> bool {
        self.magnitude().is_finite()
    }

    /// What Scratch's cast to a number makes of it.
    pub fn as_number(self) -> Self {
        if self.may_be(TEXT) {
            return Self::NUMBER;
        }
        let number = Self { kinds: self.kinds & NUMBER, ..self };
        match (self.may_be(BOOLEAN), self.may_be(NAN | EMPTY | POSITION_WORD)) {
            (true, _) => number.or(Self::between(0.0, 1.0, true)),
            (false, true) => number.or(Self::between(0.0, 0.0, true)),
            (false, false) => number,
        }
    }

    /// Takes the bounds out to the next of a few steps, so that inference comes to an end.
    pub fn widened(self) -> Self {
        if !self.may_be(NUMBER) {
            return self;
        }
        let bound = BOUNDS.into_iter().find(|&bound| self.magnitude() <= bound);
        let high = bound.unwrap_or(f64::INFINITY);
        Self { low: if self.low >= 0.0 { 0.0 } else { -high }, high, ..self }
    }

    /// The type that a cell declares if it holds this one. It is wider, so that a page may store a
    /// number of either sign in a cell of numbers, and any text in a cell of text.
    pub fn declared(self) -> Self {
        let Self { kinds, low, high, whole } = self.widened();
        let text = EMPTY | TEXT | POSITION_WORD;
        let kinds = if self.may_be(TEXT | POSITION_WORD) { kinds | text } else { kinds };
        Self { kinds, low: if self.may_be(NUMBER) { -high } else { low }, high, whole }
    }

    /// The type's name in project.js, or `None` if it allows any value.
    pub fn name(self) -> Option<String> {
        let number = match (self.whole, self.is_finite()) {
            (true, _) => "integer",
            (false, true) => "finite",
            (false, false) => "number",
        };
        let text = if self.may_be(TEXT | POSITION_WORD) { "text" } else { "empty" };
        let parts = [(NUMBER, number), (BOOLEAN, "boolean"), (ANY_TEXT, text)];
        let names: Vec<_> = parts.iter().filter(|it| self.may_be(it.0)).map(|it| it.1).collect();
        (names != ["number", "boolean", "text"]).then(|| names.join(" | "))
    }
}
