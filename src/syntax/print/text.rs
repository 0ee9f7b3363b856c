//! Spells values and comments so that whatever they hold stays text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// As JavaScript's `String(value)`, except that -0 keeps its sign.
pub fn number(value: f64) -> String {
    if value == 0.0 && value.is_sign_negative() {
        return "-0".to_owned();
    }
    if f64::from(value as i32) == value {
        return (value as i32).to_string();
    }
    ryu_js::Buffer::new().format(value).to_owned()
}

/// A string literal, in the quotes that need fewer escapes. The units need not be valid UTF-16.
pub fn string(units: &[u16]) -> String {
    let count = |quote: u8| units.iter().filter(|&&unit| unit == u16::from(quote)).count();
    let quote = if count(b'"') > count(b'\'') { '\'' } else { '"' };
    let mut out = String::from(quote);
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(c) => push_escaped(&mut out, c, quote),
            Err(lone) => push_unit(&mut out, lone.unpaired_surrogate().into()),
        }
    }
    out.push(quote);
    without_markup(out, "\\x3C")
}

pub fn template(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|c| push_escaped(&mut out, c, '`'));
    without_markup(out.replace("${", "\\${"), "\\x3C")
}

fn push_escaped(out: &mut String, c: char, quote: char) {
    match c {
        '\n' => out.push_str("\\n"),
        '\r' => out.push_str("\\r"),
        '\t' => out.push_str("\\t"),
        _ if c == quote || c == '\\' => out.extend(['\\', c]),
        _ if is_hidden(c) => push_unit(out, c.into()),
        _ => out.push(c),
    }
}

fn push_unit(out: &mut String, unit: u32) {
    write!(out, "\\u{unit:04X}").expect("a String takes any text");
}

/// Characters that cannot be seen, end a line, or reorder the code around them on screen.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200B}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}')
}

/// Respells the `<` of whatever would end or derail a `<script>` element that holds the code.
fn without_markup(text: String, less_than: &str) -> String {
    if !text.contains('<') {
        return text;
    }
    let mut parts = text.split('<');
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let closes = part.get(..7).is_some_and(|tag| tag.eq_ignore_ascii_case("/script"));
        out.push_str(if closes || part.starts_with("!--") { less_than } else { "<" });
        out.push_str(part);
    }
    out
}

/// `text` as `//` lines, wrapped between words to fit in `room` columns.
pub fn line_comments(text: &str, room: usize) -> Vec<String> {
    let lines = comment_lines(text);
    let wrapped = lines.iter().flat_map(|line| wrap(line, room - "// ".len()));
    wrapped.map(|line| format!("// {}", without_directives(line)).trim_end().to_owned()).collect()
}

/// `text` as a JSDoc block, on one line if it fits in `room` columns.
pub fn doc_comment(text: &str, room: usize) -> Vec<String> {
    let lines = comment_lines(&text.replace("*/", "*\\/"));
    if let [line] = &lines[..]
        && width(line) + "/**  */".len() <= room
    {
        return vec![format!("/** {line} */")];
    }
    let body = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned());
    ["/**".to_owned()].into_iter().chain(body).chain([" */".to_owned()]).collect()
}

fn comment_lines(text: &str) -> Vec<String> {
    let text = without_markup(text.trim().replace("\r\n", "\n"), "<\\")
        .replace("sourceMappingURL=", "sourceMappingURL =")
        .replace("sourceURL=", "sourceURL =")
        .replace("__PURE__", "_\\_PURE__");
    let visible = |line: &str| line.chars().map(|c| if is_hidden(c) { ' ' } else { c }).collect();
    text.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(visible).collect()
}

fn without_directives(line: &str) -> String {
    const DIRECTIVES: [&str; 4] = ["@ts-", "@jsx", "eslint-", "prettier-ignore"];
    let text = line.trim_start();
    if DIRECTIVES.iter().any(|directive| text.starts_with(directive)) {
        format!("\\{text}")
    } else {
        line.to_owned()
    }
}

fn wrap(line: &str, room: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let (mut start, mut end, mut used) = (0, 0, 0);
    for word in line.split_inclusive(' ') {
        if used > 0 && used + width(word.trim_end()) > room {
            lines.push(&line[start..end]);
            (start, used) = (end, 0);
        }
        end += word.len();
        used += width(word);
    }
    lines.push(&line[start..]);
    lines
}
