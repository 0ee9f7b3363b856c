//! Cuts CSS into its pieces. simplecss reads selectors, but not a value with brackets in brackets.

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

pub fn without_comments(css: &str) -> String {
    let (mut kept, mut rest) = (String::new(), css);
    while let Some((before, after)) = rest.split_once("/*") {
        kept += before;
        rest = after.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + rest
}

/// Around the first of the `signs` that is in no brackets and no quotes.
pub fn split_once<'a>(css: &'a str, signs: &[u8]) -> Option<(&'a str, &'a str)> {
    let (mut depth, mut quote) = (0_usize, None);
    let at = css.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) => quote = (byte != open).then_some(open),
            _ if depth == 0 && signs.contains(&byte) => return true,
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'(' | b'[' | b'{') => depth += 1,
            (_, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })?;
    Some((&css[..at], &css[at + 1..]))
}

/// The pieces between the `signs`, trimmed, without those that are empty.
pub fn split<'a>(css: &'a str, signs: &'static [u8]) -> impl Iterator<Item = &'a str> {
    let mut rest = Some(css);
    let pieces = std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((piece, after)) = split_once(text, signs) else { return Some(text) };
        rest = Some(after);
        Some(piece)
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

/// The name and the arguments of a value such as `rotate(45deg)`.
pub fn call(value: &str) -> Option<(&str, &str)> {
    let (name, arguments) = value.trim().strip_suffix(')')?.split_once('(')?;
    Some((name.trim(), arguments))
}

pub fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(block, b";").filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let important = value
            .rsplit_once('!')
            .filter(|(_, word)| word.trim().eq_ignore_ascii_case("important"));
        let value = important.map_or(value, |(value, _)| value).trim();
        Some(Declaration { name: name.trim(), value, is_important: important.is_some() })
    })
}

/// What stands before each pair of braces, and what stands within them.
pub fn rules(mut css: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (before, rest) = split_once(css, b"{")?;
        let block;
        (block, css) = split_once(rest, b"}").unwrap_or((rest, ""));
        // A statement such as `@charset "utf-8";` may come first.
        Some((split(before, b";").last().unwrap_or_default(), block))
    })
}
