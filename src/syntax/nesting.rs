//! Measures nesting before the parser sees the text, as the parser and every pass after it recurse.

pub const MAX_BRACKETS: usize = 6_000;
/// Operators and keywords nest with no brackets, as in `!!!a`, `a.b.c` and `if (a) if (b) c`.
const MAX_LINKS: usize = 40_000;

#[derive(Default)]
struct Level {
    /// Links since the start of the statement or item.
    links: usize,
    in_template: bool,
}

/// Fails with the offset at which the code gets too deep.
pub fn check(code: &str) -> Result<(), usize> {
    let bytes = code.as_bytes();
    let (mut outer, mut level, mut outer_links) = (Vec::new(), Level::default(), 0);
    // An operand has just ended: a `/` divides, and a word may start the next statement.
    let mut after_operand = false;
    let mut after_semicolon = false;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let (start, was_operand) = (at, after_operand);
        at += 1;
        match (byte, bytes.get(at)) {
            (b'/', Some(b'/')) => at = end_of(code, at, "\n"),
            (b'/', Some(b'*')) => at = end_of(code, at + 1, "*/"),
            _ if byte.is_ascii_whitespace() => {}
            _ => {
                after_operand = false;
                let mut opens = None;
                match byte {
                    b'(' | b'[' | b'{' => opens = Some(false),
                    b')' | b']' | b'}' | b'`' => {
                        let mut in_text = byte == b'`';
                        if !in_text {
                            in_text = level.in_template;
                            level = outer.pop().unwrap_or_default();
                            outer_links -= level.links;
                        }
                        after_operand = true;
                        if in_text {
                            (at, after_operand) = end_of_template_text(bytes, at);
                            opens = (!after_operand).then_some(true);
                        }
                    }
                    b'"' | b'\'' => (at, after_operand) = (end_of_quoted(bytes, start), true),
                    b'/' if !was_operand => {
                        (at, after_operand) = (end_of_quoted(bytes, start), true)
                    }
                    b',' => level.links = 0,
                    b';' => {}
                    _ if is_word(byte) => {
                        at += bytes[at..].iter().take_while(|&&byte| is_word(byte)).count();
                        let word = &code[start..at];
                        let continues = matches!(word, "else" | "in" | "instanceof");
                        let after_header = code[..start].trim_end_matches(' ').ends_with(')');
                        if !continues && (after_semicolon || was_operand && !after_header) {
                            level.links = 0;
                        }
                        after_operand = !continues && !is_prefix(word);
                        level.links += usize::from(!after_operand);
                    }
                    _ => level.links += 1,
                }
                after_semicolon = byte == b';';
                if let Some(in_template) = opens {
                    level.links += usize::from(!in_template);
                    outer_links += level.links;
                    outer.push(std::mem::replace(&mut level, Level { links: 0, in_template }));
                }
            }
        }
        if outer.len() > MAX_BRACKETS || outer_links + level.links > MAX_LINKS {
            return Err(start);
        }
    }
    Ok(())
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn is_prefix(word: &str) -> bool {
    ["await", "case", "delete", "do", "extends", "new", "return", "typeof", "void", "yield"]
        .contains(&word)
}

pub fn end_of(code: &str, from: usize, closer: &str) -> usize {
    code[from..].find(closer).map_or(code.len(), |at| from + at + closer.len())
}

/// The end of the string or regular expression that opens at `start`, or else of its line.
pub fn end_of_quoted(bytes: &[u8], start: usize) -> usize {
    let (quote, mut at, mut in_class) = (bytes[start], start + 1, false);
    while let Some(&byte) = bytes.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        match byte {
            b'[' | b']' if quote == b'/' => in_class = byte == b'[',
            _ if byte == b'\n' || byte == quote && !in_class => break,
            _ => {}
        }
    }
    at
}

/// Where the text that starts at `at` ends, and whether the template ends with it.
pub fn end_of_template_text(bytes: &[u8], mut at: usize) -> (usize, bool) {
    loop {
        match bytes.get(at..).unwrap_or_default() {
            [] | [b'`', ..] => return (at + 1, true),
            [b'$', b'{', ..] => return (at + 2, false),
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn every_way_to_nest_is_counted() {
        let steps = ["(", "[", "{", "`${", "!", "a=", "a=>", "a?b:", "a.", "a+", "new ", "if(a)"];
        for step in steps.into_iter().chain(["if(a){}else ", "if(a)b;else ", "a:", "()"]) {
            assert!(check(&step.repeat(50_000)).is_err(), "{step}");
        }
    }

    #[test]
    fn length_is_not_depth() {
        let statements = ["a.b(1);", "a.b(1)\n", "if (a) {}\n", "-1,", "a = /[(/]/;", "a = '(';"];
        for step in statements.into_iter().chain(["// (\n", "/* ( */", "a = `(${b}(`;"]) {
            assert_eq!(check(&step.repeat(50_000)), Ok(()), "{step}");
        }
    }
}
