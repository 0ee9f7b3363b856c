//! Makes QuickJS's `Math` give Node's digits, for the functions that blocks use.
//!
//! QuickJS calls the system's C library, whose last digit varies. V8 follows Sun's fdlibm 5.3, and
//! so does the `libm` crate, but for later changes to `sin`, `cos` and `log`. Those three are here,
//! by fdlibm's method and with its coefficients. The order of the operations decides the last digit.

use std::f64::consts::{E, FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use rquickjs::{Coerced, Ctx, Function, Object, Result};

type Unary = fn(f64) -> f64;

const FUNCTIONS: [(&str, Unary); 8] = [
    ("sin", |x| turned(x, 0).unwrap_or_else(|| libm::sin(x))),
    ("cos", |x| turned(x, 1).unwrap_or_else(|| libm::cos(x))),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("exp", |x| if x == 1.0 { E } else { libm::exp(x) }),
    ("log", log),
];

pub fn install(ctx: &Ctx) -> Result<()> {
    let math: Object = ctx.globals().get("Math")?;
    for (name, function) in FUNCTIONS {
        math.set(name, Function::new(ctx.clone(), move |Coerced(x)| function(x))?)?;
    }
    math.set("atan2", Function::new(ctx.clone(), |Coerced(y), Coerced(x)| libm::atan2(y, x))?)
}

/// The coefficients are bit patterns, from the lowest power up.
fn polynomial(x: f64, coefficients: &[u64]) -> f64 {
    coefficients.iter().rfold(0.0, |sum, &bits| f64::from_bits(bits) + x * sum)
}

/// The exponent and the first 20 bits of the fraction.
fn high_word(x: f64) -> i32 {
    (x.abs().to_bits() >> 32) as i32
}

/// The sine of `x` plus `quarters` right angles. `None` past about 800,000 radians.
fn turned(x: f64, quarters: i64) -> Option<f64> {
    let (turns, head, tail) = reduce(x)?;
    let quadrant = (turns + quarters).rem_euclid(4);
    let value = if quadrant % 2 == 0 { small_sine(head, tail) } else { small_cosine(head, tail) };
    Some(if quadrant < 2 { value } else { -value })
}

/// Takes whole right angles off. What is left is a sum, with no tail if nothing was taken.
fn reduce(x: f64) -> Option<(i64, f64, Option<f64>)> {
    /// Half of pi in pieces of 33 bits, each with all that is left after it.
    const PIECES: [(u64, u64); 3] = [
        (0x3ff9_21fb_5440_0000, 0x3dd0_b461_1a62_6331),
        (0x3dd0_b461_1a60_0000, 0x3ba3_198a_2e03_7073),
        (0x3ba3_198a_2e00_0000, 0x397b_839a_2520_49c1),
    ];
    let word = high_word(x);
    if word <= high_word(FRAC_PI_4) {
        return Some((0, x, None));
    }
    if word > 0x4139_21fb {
        return None;
    }
    let turns = (x.abs() * FRAC_2_PI + 0.5).trunc();
    let [first, second, third] =
        PIECES.map(|(piece, rest)| (turns * f64::from_bits(piece), turns * f64::from_bits(rest)));
    let (mut left, mut excess) = (x.abs() - first.0, first.1);
    let may_cancel = turns >= 32.0 || word == high_word(turns * FRAC_PI_2);
    for ((piece, rest), lost_bits) in [(second, 16), (third, 49)] {
        if may_cancel && (word >> 20) - (high_word(left - excess) >> 20) > lost_bits {
            let before = left;
            left -= piece;
            excess = rest - ((before - left) - piece);
        }
    }
    let (head, sign) = (left - excess, x.signum());
    Some(((turns * sign) as i64, head * sign, Some(((left - head) - excess) * sign)))
}

fn small_sine(x: f64, tail: Option<f64>) -> f64 {
    const CUBIC: f64 = f64::from_bits(0xbfc5_5555_5555_5549);
    const HIGHER: [u64; 5] = [
        0x3f81_1111_1110_f8a6,
        0xbf2a_01a0_19c1_61d5,
        0x3ec7_1de3_57b1_fe7d,
        0xbe5a_e5e6_8a2b_9ceb,
        0x3de5_d93a_5acf_d57c,
    ];
    let square = x * x;
    let (cube, higher) = (square * x, polynomial(square, &HIGHER));
    match tail {
        _ if high_word(x) < 0x3e40_0000 => x,
        None => x + cube * (CUBIC + square * higher),
        Some(tail) => x - ((square * (0.5 * tail - cube * higher) - tail) - cube * CUBIC),
    }
}

fn small_cosine(x: f64, tail: Option<f64>) -> f64 {
    const HIGHER: [u64; 6] = [
        0x3fa5_5555_5555_554c,
        0xbf56_c16c_16c1_5177,
        0x3efa_01a0_19cb_1590,
        0xbe92_7e4f_809c_52ad,
        0x3e21_ee9e_bdb4_b1c4,
        0xbda8_fae9_be88_38d4,
    ];
    let square = x * x;
    let higher = square * polynomial(square, &HIGHER);
    // About a quarter of x is taken from both sides of the subtraction, which makes each exact.
    let shift = match high_word(x) {
        ..0x3fd3_3333 => 0.0,
        0x3fe9_0001.. => 0.28125,
        word => f64::from_bits(((word - 0x0020_0000) as u64) << 32),
    };
    (1.0 - shift) - ((0.5 * square - shift) - (square * higher - x * tail.unwrap_or(0.0)))
}

fn log(x: f64) -> f64 {
    const LN_2: [u64; 2] = [0x3fe6_2e42_fee0_0000, 0x3dea_39ef_3579_3c76];
    const ODD: [u64; 4] = [
        0x3fe5_5555_5555_5593,
        0x3fd2_4924_9422_9359,
        0x3fc7_4664_96cb_03de,
        0x3fc2_f112_df3e_5244,
    ];
    const EVEN: [u64; 3] = [0x3fd9_9999_9997_fa04, 0x3fcc_71c5_1d8e_78af, 0x3fc3_9a09_d078_c69f];
    if !(x > 0.0 && x.is_finite()) {
        return libm::log(x);
    }
    // x is 2^exponent * (1 + f), with 1 + f between the square roots of a half and of two.
    let (fraction, exponent) = libm::frexp(x);
    let bits = high_word(fraction) & 0xf_ffff;
    let (f, exponent) = match bits {
        0x6_a09c.. => (fraction - 1.0, exponent),
        _ => (2.0 * fraction - 1.0, exponent - 1),
    };
    let [high, low] = LN_2.map(|part| f64::from(exponent) * f64::from_bits(part));
    let s = f / (2.0 + f);
    let (square, half_f_squared) = (s * s, 0.5 * f * f);
    let fourth = square * square;
    let series = square * polynomial(fourth, &ODD) + fourth * polynomial(fourth, &EVEN);
    let shortfall = match bits {
        0 | 0xf_fffe.. => f * f * (0.5 - (1.0 / 3.0) * f) - low,
        0x6_147a..=0x6_b851 => half_f_squared - (s * (half_f_squared + series) + low),
        _ => s * (f - series) - low,
    };
    high - (shortfall - f)
}
