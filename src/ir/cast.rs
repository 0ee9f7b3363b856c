//! Scratch's conversions, for values that are known at build time.

use super::Value;

/// What JavaScript's `trim` removes.
fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}')
}

/// JavaScript's `Number(text)`, but `None` for NaN and for blank text.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim_matches(is_space);
    let radix = match text.as_bytes() {
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        _ => {
            let is_decimal = text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
            let is_infinite = matches!(text, "Infinity" | "+Infinity" | "-Infinity");
            return (is_decimal || is_infinite).then(|| text.parse().ok())?;
        }
    };
    let digits = text[2..].chars().map(|digit| digit.to_digit(radix));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    Some(match u128::from_str_radix(&text[2..], radix) {
        Ok(number) => number as f64,
        Err(_) => digits.iter().fold(0.0, |sum, &digit| sum * f64::from(radix) + f64::from(digit)),
    })
}

/// The number that JavaScript shows as exactly this text, if there is one.
pub fn spelled_number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    let number: f64 = text.parse().ok().filter(|_| is_plain)?;
    // Long lists are mostly of whole numbers, which need no formatting to tell.
    let is_short_and_whole =
        text.len() <= 15 && !text.starts_with(['0', '-']) && !text.contains('.');
    (is_short_and_whole || ryu_js::Buffer::new().format(number) == text).then_some(number)
}

pub fn to_number(value: &Value) -> f64 {
    match value {
        Value::Number(number) if number.is_nan() => 0.0,
        Value::Number(number) => *number,
        Value::Boolean(boolean) => f64::from(u8::from(*boolean)),
        Value::Text(text) => parse_number(text).unwrap_or(0.0),
    }
}

pub fn to_boolean(value: &Value) -> bool {
    match value {
        Value::Number(number) => *number != 0.0 && !number.is_nan(),
        Value::Boolean(boolean) => *boolean,
        Value::Text(text) => {
            !(text.is_empty() || text == "0" || text.eq_ignore_ascii_case("false"))
        }
    }
}

/// The words that a list block takes in place of a number.
pub const POSITION_WORDS: [&str; 4] = ["last", "random", "any", "all"];

pub fn is_position_word(text: &str) -> bool {
    POSITION_WORDS.contains(&text)
}

/// JavaScript's `Math.round`, which takes a half upwards.
pub fn round(number: f64) -> f64 {
    let floor = number.floor();
    if number - floor >= 0.5 { floor + 1.0 } else { floor }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_as_javascript_reads_it() {
        let numbers = [(" 1e3\n", 1e3), ("0x1F", 31.0), ("0b11", 3.0), (".5", 0.5), ("+5.", 5.0)];
        for (text, number) in numbers {
            assert_eq!(parse_number(text), Some(number), "{text:?}");
        }
        assert_eq!(parse_number("-Infinity"), Some(f64::NEG_INFINITY));
        for text in ["", " ", "inf", "nan", "infinity", "-0x1", "0x+1", "0x", "1_0", "1e", "."] {
            assert_eq!(parse_number(text), None, "{text:?}");
        }
    }

    #[test]
    fn only_the_plain_spelling_stands_for_a_number() {
        assert_eq!(spelled_number("-2.5"), Some(-2.5));
        for text in ["2.50", "-0", "007", ".5", "1e+21", "Infinity", " 1", "9007199254740993"] {
            assert_eq!(spelled_number(text), None, "{text:?}");
        }
    }
}
