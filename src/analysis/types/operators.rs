//! The types that the operators give. Rounding never reverses the order of two numbers, so the
//! bounds of a result can be computed in floating point from the bounds of its inputs.

use super::lattice::{ANY_TEXT, EMPTY, NUMBER, TEXT, Type};
use crate::ir::{Arithmetic, Expr, Math, cast};

const INFINITY: f64 = f64::INFINITY;

pub fn arithmetic(operator: Arithmetic, left: Type, right: Type) -> Type {
    let (a, b) = (left.as_number(), right.as_number());
    if !a.may_be(NUMBER) || !b.may_be(NUMBER) {
        return Type::NEVER;
    }
    let whole = a.whole && b.whole;
    match operator {
        Arithmetic::Add => spanning(&[a.low + b.low, a.high + b.high], whole)
            .or_nan((a.low + b.high).is_nan() || (a.high + b.low).is_nan()),
        Arithmetic::Subtract => {
            arithmetic(Arithmetic::Add, a, Type { low: -b.high, high: -b.low, ..b })
        }
        Arithmetic::Multiply => spanning(&corners(a, b, |x, y| x * y), whole)
            .or_nan(a.may_equal(0.0) && !b.is_finite() || b.may_equal(0.0) && !a.is_finite()),
        Arithmetic::Divide => {
            let both_infinite = !a.is_finite() && !b.is_finite();
            if b.may_equal(0.0) {
                Type::NUMBER.or_nan(a.may_equal(0.0) || both_infinite)
            } else {
                spanning(&corners(a, b, |x, y| x / y), false).or_nan(both_infinite)
            }
        }
        Arithmetic::Modulo => {
            // A remainder keeps the dividend's sign when its quotient is too small to show one.
            let keeps_sign = !whole || !b.is_finite();
            let stray = if keeps_sign { b.magnitude() } else { 0.0 };
            let low = if a.low < 0.0 { -stray } else { 0.0 };
            let high = if a.high > 0.0 { stray } else { 0.0 };
            Type::between(b.low.min(low), b.high.max(high), whole)
                .or_nan(b.may_equal(0.0) || !a.is_finite())
        }
    }
}

/// `x * x`, which is neither negative nor NaN.
pub fn square(factor: Type) -> Type {
    let factor = factor.as_number();
    if factor.may_be(NUMBER) {
        Type::between(0.0, factor.magnitude() * factor.magnitude(), factor.whole)
    } else {
        Type::NEVER
    }
}

fn corners(a: Type, b: Type, operator: fn(f64, f64) -> f64) -> [f64; 4] {
    [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)]
        .map(|(x, y)| operator(x, y))
}

fn spanning(values: &[f64], whole: bool) -> Type {
    if values.iter().any(|value| value.is_nan()) {
        return Type::between(-INFINITY, INFINITY, whole).or_nan(true);
    }
    let (low, high) =
        (values.iter().copied().reduce(f64::min), values.iter().copied().reduce(f64::max));
    Type::between(low.unwrap_or(-INFINITY), high.unwrap_or(INFINITY), whole)
}

pub fn math(function: Math, input: Type) -> Type {
    let x = input.as_number();
    if !x.may_be(NUMBER) {
        return Type::NEVER;
    }
    let rounded = |round: fn(f64) -> f64| Type::between(round(x.low), round(x.high), true);
    let within = |limit: f64| Type::between(-limit, limit, false);
    // Rust and JavaScript may round these functions differently, so their bounds leave room.
    let power = |base: f64| Type::between(0.0, 2.0 * base.powf(x.high) + 1.0, false);
    match function {
        Math::Round => rounded(cast::round),
        Math::Floor => rounded(f64::floor),
        Math::Ceiling => rounded(f64::ceil),
        Math::Abs => Type::between(x.low.max(-x.high).max(0.0), x.magnitude(), x.whole),
        Math::Sqrt => {
            let root = Type::between(x.low.max(0.0).sqrt(), x.high.max(0.0).sqrt(), false);
            root.or_nan(x.low < 0.0)
        }
        Math::Sin | Math::Cos => within(1.0).or_nan(x.magnitude() > 1e300),
        Math::Tan => Type::NUMBER.or_nan(!x.is_finite()),
        Math::Asin | Math::Acos => within(181.0).or_nan(x.magnitude() > 1.0),
        Math::Atan => within(91.0),
        Math::Ln | Math::Log if x.low > 0.0 && x.is_finite() => within(750.0),
        Math::Ln | Math::Log => Type::NUMBER.or_nan(x.low < 0.0),
        Math::Exp => power(std::f64::consts::E),
        Math::TenToThe => power(10.0),
    }
}

pub fn random(from: Type, to: Type) -> Type {
    let range = from.as_number().or(to.as_number());
    if range.magnitude() > 1e300 {
        return Type::NUMBER.or_nan(true);
    }
    // Scratch takes a number of 1e21 or more for a fraction.
    let whole = range.whole && range.magnitude() < 1e21;
    Type { high: range.high + 1.0 + range.magnitude(), whole, ..range }
}

/// Whether joined text can be a word such as "last" decides whether an index may draw by chance.
pub fn join(parts: [(&Expr, Type); 2]) -> Type {
    let fits_a_word = |(part, known): (&Expr, Type)| match part.text() {
        Some(text) => cast::POSITION_WORDS.iter().any(|word| word.contains(text)),
        None => known.may_be(ANY_TEXT),
    };
    Type::only(if parts.into_iter().all(fits_a_word) { ANY_TEXT } else { EMPTY | TEXT })
}
