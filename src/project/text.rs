//! Brings the JSON that Scratch and TurboWarp accept down to what a strict parser accepts.

use std::borrow::Cow;

/// Drops escaped backspaces, as Scratch does; replaces half a surrogate pair, which a Rust string
/// cannot hold; and quotes the numbers that are not finite, which Scratch 2 and TurboWarp save bare.
pub fn standard_json(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let mut mended = String::new();
    let (mut at, mut copied, mut in_string) = (0, 0, false);
    while at < bytes.len() {
        let (length, replacement) = match bytes[at] {
            b'"' => {
                in_string = !in_string;
                (1, None)
            }
            b'\\' if in_string => escape(&bytes[at..]),
            b'-' | b'0'..=b'9' | b'I' | b'N' if !in_string => number(&text[at..]),
            _ => (1, None),
        };
        if let Some(replacement) = replacement {
            mended.push_str(&text[copied..at]);
            mended.push_str(replacement);
            copied = at + length;
        }
        at += length;
    }
    if copied == 0 { text.into() } else { (mended + &text[copied..]).into() }
}

/// A token's length, and what takes its place.
type Token = (usize, Option<&'static str>);

fn escape(bytes: &[u8]) -> Token {
    let unit = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    match unit(0) {
        Some(8) => (6, Some("")),
        Some(0xd800..0xdc00) if matches!(unit(6), Some(0xdc00..0xe000)) => (12, None),
        Some(0xd800..0xe000) => (6, Some("\\ufffd")),
        None if bytes.starts_with(b"\\b") => (2, Some("")),
        _ => (2, None),
    }
}

fn number(text: &str) -> Token {
    let continues = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
    let length = text.bytes().take_while(continues).count();
    // "NaN" is the shortest, and most tokens are the single digits that tag inputs.
    let value = if length < 3 { 0.0 } else { text[..length].parse().unwrap_or(0.0) };
    let quoted = match value {
        f64::INFINITY => Some("\"Infinity\""),
        f64::NEG_INFINITY => Some("\"-Infinity\""),
        _ => value.is_nan().then_some("\"NaN\""),
    };
    (length, quoted)
}

#[cfg(test)]
mod tests {
    use super::standard_json;

    #[test]
    fn backspaces_go_and_backslashes_stay() {
        assert_eq!(standard_json(r#"["a\bb\u0008", "\\b\\\b"]"#), r#"["ab", "\\b\\"]"#);
    }

    #[test]
    fn only_half_a_pair_is_replaced() {
        assert_eq!(standard_json(r#""\ud83d\ude00\ude00\ud83d""#), r#""\ud83d\ude00\ufffd\ufffd""#);
    }

    #[test]
    fn numbers_that_are_not_finite_are_quoted() {
        assert_eq!(
            standard_json(r#"[NaN,-Infinity,1e999,1e9,"\" NaN"]"#),
            r#"["NaN","-Infinity","Infinity",1e9,"\" NaN"]"#
        );
    }
}
