//! Finds the cause of a syntax error. A parser stops where the code ceases to make sense, which for
//! a missing quote, bracket or comma is often lines after the slip.

use std::ops::Range;

use super::nesting::{end_of, end_of_quoted, end_of_template_text};

pub struct Cause {
    pub bytes: Range<usize>,
    pub message: String,
    pub hint: String,
}

#[derive(Clone, Copy)]
struct Bracket {
    at: usize,
    /// The indentation of the statement that it is part of.
    indent: usize,
}

/// `error` is where the parser stopped, and `complaint` what it said.
pub fn find(code: &str, error: usize, complaint: &str) -> Option<Cause> {
    let error = code.floor_char_boundary(error);
    let line_end = code[error..].find('\n').map_or(code.len(), |at| error + at);
    if let Some(quote) = code[error..].chars().next().filter(|it| "“”‘’".contains(*it)) {
        return Some(Cause {
            bytes: error..error + quote.len_utf8(),
            message: format!("JavaScript does not know the curly quote {quote}"),
            hint: "Type a straight quote, \", in its place.".to_owned(),
        });
    }
    let word_before = code[..error].trim_end().rsplit(|it: char| !it.is_alphabetic()).next();
    let habit = match word_before.unwrap_or_default() {
        _ if complaint.starts_with("await") => Some((
            "a script cannot use `await`",
            "Write `yield*` in its place. For a promise, write `yield* this.waitFor(promise)`.",
        )),
        "function" | "let" | "const" | "var" if complaint.contains("private key") => Some((
            "a member of a class has no keyword before its name",
            "Write a method as `jump() { … }`, and put a variable in `vars = { … }`.",
        )),
        "if" | "while" | "for" if complaint.starts_with("Expected '('") => {
            Some(("a condition needs round brackets", "Write it as in `if (this.x > 0) { … }`."))
        }
        _ => None,
    };
    if let Some((message, hint)) = habit {
        return Some(Cause {
            bytes: error..error + 1,
            message: message.to_owned(),
            hint: hint.to_owned(),
        });
    }
    let unpaired = unpaired(code).filter(|cause| cause.bytes.start <= line_end);
    unpaired
        .or_else(|| missing_comma(code, error).filter(|_| complaint.starts_with("Expected ','")))
}

/// The end of the last line of code before `error`, if `error` starts its line.
fn missing_comma(code: &str, error: usize) -> Option<Cause> {
    let (mut before, indent) = code[..error].rsplit_once('\n')?;
    indent.trim().is_empty().then_some(())?;
    while let Some((rest, line)) = before.rsplit_once('\n')
        && (line.trim().is_empty() || line.trim_start().starts_with("//"))
    {
        before = rest;
    }
    let end = before.trim_end().len();
    Some(Cause {
        bytes: code.floor_char_boundary(end.checked_sub(1)?)..end,
        message: "a comma is missing after this".to_owned(),
        hint: "Scripts, and the items of any list or object, need a `,` between them.".to_owned(),
    })
}

/// The first quote or bracket that has no partner.
fn unpaired(code: &str) -> Option<Cause> {
    let bytes = code.as_bytes();
    let mut open: Vec<Bracket> = Vec::new();
    // Brackets pair up wrongly from a missing one on. Indentation tells where that began.
    let mut misaligned = None;
    let (mut at, mut line_start, mut indent, mut previous) = (0, 0, None, b';');
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        if byte == b'\n' {
            (line_start, indent) = (at, None);
        }
        if byte.is_ascii_whitespace() {
            continue;
        }
        let starts_line = indent.is_none();
        let own_indent = *indent.get_or_insert(start - line_start);
        match (byte, bytes.get(at)) {
            (b'/', Some(b'/')) => {
                at = code[at..].find('\n').map_or(code.len(), |end| at + end);
                continue;
            }
            (b'/', Some(b'*')) => {
                at = end_of(code, at + 1, "*/");
                continue;
            }
            (b'/', _) if b"(,=:[!&|?{;".contains(&previous) => at = end_of_quoted(bytes, start),
            (b'"' | b'\'', _) => {
                at = end_of_quoted(bytes, start);
                if at == start + 1 || bytes.get(at - 1) != Some(&byte) {
                    return Some(never_closed(code, start, "this text has no closing quote"));
                }
            }
            (b'(' | b'[' | b'{', _) => open.push(Bracket { at: start, indent: own_indent }),
            (b')' | b']' | b'}', _) => {
                let Some(opener) = open.pop() else {
                    return misaligned.or(Some(stray(code, start)));
                };
                if bytes[opener.at] == b'$' && byte == b'}' {
                    at = template(bytes, at, own_indent, &mut open);
                } else if partner(bytes[opener.at]) != byte {
                    let is_extra = bytes[opener.at] == b'{' && !starts_line;
                    let cause =
                        if is_extra { stray(code, start) } else { unclosed(code, opener.at) };
                    return misaligned.or(Some(cause));
                } else if starts_line && own_indent != opener.indent && misaligned.is_none() {
                    let is_extra = own_indent > opener.indent;
                    misaligned =
                        Some(if is_extra { stray(code, start) } else { unclosed(code, opener.at) });
                }
                indent = Some(own_indent.min(opener.indent));
            }
            (b'`', _) => {
                at = template(bytes, at, own_indent, &mut open);
                if at > bytes.len() {
                    return Some(never_closed(code, start, "this text has no closing quote"));
                }
            }
            _ => {}
        }
        previous = byte;
    }
    open.pop().map(|last| misaligned.unwrap_or_else(|| unclosed(code, last.at)))
}

/// Skips a template's text from `at`. A `${` counts as an opening bracket.
fn template(bytes: &[u8], at: usize, indent: usize, open: &mut Vec<Bracket>) -> usize {
    let (end, is_closed) = end_of_template_text(bytes, at);
    if !is_closed {
        open.push(Bracket { at: end - "${".len(), indent });
    }
    end
}

/// The character that closes what `opener` opens.
fn partner(opener: u8) -> u8 {
    match opener {
        b'(' => b')',
        b'[' => b']',
        b'{' | b'$' => b'}',
        quote => quote,
    }
}

fn unclosed(code: &str, at: usize) -> Cause {
    never_closed(code, at, "this bracket is never closed")
}

fn never_closed(code: &str, at: usize, message: &str) -> Cause {
    let closer = char::from(partner(code.as_bytes()[at]));
    let hint = format!("Add the {closer} that ends it. If it is not needed, take it away.");
    Cause { bytes: at..at + 1, message: message.to_owned(), hint }
}

fn stray(code: &str, at: usize) -> Cause {
    Cause {
        bytes: at..at + 1,
        message: format!("this {} closes nothing", &code[at..=at]),
        hint: "Take it away, or add the bracket that should open it.".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::source::Source;

    const CODE: &str = "export default class Cat extends Sprite {
  static scripts = [
    whenFlagClicked(function* () {
      if (this.x > 0 &&
          /[)'\"]/.test(`${this.y} (`)) {
        this.say(\"hi\"); // :)
        this.move(10);
      }
      this.show();
    }),

    // The second one.
    whenClicked(function* () {}),
  ];
}
";

    #[test]
    fn a_slip_is_reported_on_its_own_line() {
        assert!(Source::parse("Cat.js", CODE.as_bytes()).is_ok());
        for (old, new, expected) in [
            ("\"hi\"", "\"hi", "6: this text has no closing quote"),
            ("\"hi\"", "hi\"", "6: this text has no closing quote"),
            ("\"hi\"", "'it's'", "6: this text has no closing quote"),
            ("\"hi\"", "`hi", "6: this text has no closing quote"),
            ("\"hi\"", "“hi”", "6: JavaScript does not know the curly quote “"),
            ("(10)", "(10", "7: this bracket is never closed"),
            ("(10)", "(10))", "7: this ) closes nothing"),
            ("      }\n", "\n", "5: this bracket is never closed"),
            ("`)) {", "`))", "8: this } closes nothing"),
            ("    }),\n\n", "    },\n\n", "3: this bracket is never closed"),
            ("    }),\n\n", "    })\n\n", "10: a comma is missing after this"),
            ("  ];\n}", "  ];", "1: this bracket is never closed"),
            ("this.move", "await this.move", "7: a script cannot use `await`"),
            ("this.show();", "if this.x {}", "9: a condition needs round brackets"),
            (
                "  ];",
                "  ]; function jump() {}",
                "14: a member of a class has no keyword before its name",
            ),
            (
                "  ];",
                "  ]; let speed = 1;",
                "14: a member of a class has no keyword before its name",
            ),
            ("(10)", "(10 +)", "7: Expression expected"),
        ] {
            for newline in ["\n", "\r\n"] {
                let code = CODE.replace(old, new).replace('\n', newline);
                let error = Source::parse_edited("Cat.js", code.as_bytes()).err().expect(new);
                assert_eq!(
                    format!("{}: {}", error.labels[0].line, error.message),
                    expected,
                    "{new}"
                );
                assert!(error.hint.is_some());
            }
        }
    }
}
