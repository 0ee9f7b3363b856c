//! Words the JSON reader's errors for someone who typed the file.

use crate::diagnostic::{Code, Diagnostic, Label};

/// Separates a hint from the message that it travels in, through serde.
const HINT: &str = "\nhint: ";
/// Letters of a long line that are shown after the mistake.
const MARGIN: usize = 60;
/// Words that people reach for, by how they start, and that look nothing like ours.
const SYNONYMS: [(&str, &str); 8] = [
    ("say", "said"),
    ("variable", "vars"),
    ("backdrop", "costume"),
    ("position", "x"),
    ("pointer", "mouse"),
    ("press", "down"),
    ("screenshot", "picture"),
    ("comment", "description"),
];

/// The name that is closest to a misspelt one, if any is close.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.trim().to_lowercase();
    let synonym = SYNONYMS.iter().find(|(other, _)| word.starts_with(other));
    let word = synonym.map_or(&*word, |(_, name)| name);
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(word, name), name));
    let best = scored.filter(|(score, _)| *score > 0.78).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| name)
}

/// A hint to end a message with: the name that was meant, or else all that there are.
pub fn suggest<'a>(meant: Option<&str>, all: impl IntoIterator<Item = &'a str>) -> String {
    match meant {
        Some(name) => format!("{HINT}Did you mean {name:?}?"),
        None => {
            let names: Vec<_> = all.into_iter().map(|name| format!("{name:?}")).collect();
            format!("{HINT}Expected one such as {}.", names.join(", "))
        }
    }
}

pub fn explain(file: &str, text: &str, error: &serde_json::Error) -> Diagnostic {
    if text.trim().is_empty() {
        return Diagnostic::error(Code::BadScenario, format!("{file} is empty"))
            .hint(r#"The least that a scenario holds is {"frames": 150}."#);
    }
    let full = error.to_string();
    let reason = full.rsplit_once(" at line ").map_or(&*full, |(reason, _)| reason);
    let (label, rest) = place(file, text, error);
    let reason = reword(reason) + if error.is_syntax() { syntax_hint(rest) } else { "" };
    let (message, hint) = reason.split_once(HINT).map_or((&*reason, None), |(m, h)| (m, Some(h)));
    let is_about_value =
        error.is_data() && ["expected", "invalid"].iter().any(|w| message.starts_with(w));
    let field = field_before(text, error).filter(|_| is_about_value);
    let message = field.map_or(message.to_owned(), |field| format!("{field:?}: {message}"));
    let diagnostic = Diagnostic::error(Code::BadScenario, message).label(label);
    Diagnostic { hint: hint.map(str::to_owned), ..diagnostic }
}

/// The field whose plain value the reader stopped at.
fn field_before<'a>(text: &'a str, error: &serde_json::Error) -> Option<&'a str> {
    let line = text.lines().nth(error.line().checked_sub(1)?)?;
    let before = &line[..line.floor_char_boundary(error.column().saturating_sub(1))];
    let (start, value) = before.rsplit_once("\":")?;
    start.rsplit('"').next().filter(|_| !value.contains([',', '[', '{']))
}

fn reword(reason: &str) -> String {
    for (start, noun) in [("unknown field `", "field"), ("unknown variant `", "choice")] {
        let parts = reason.strip_prefix(start).and_then(|rest| rest.rsplit_once("`, expected"));
        if let Some((word, known)) = parts {
            let names = || known.split('`').skip(1).step_by(2);
            let hint = suggest(nearest(word, names()), names());
            return format!("there is no {noun} {word:?} here{hint}");
        }
    }
    let reason = reason.replace("EOF while parsing", "the file ends in the middle of");
    let reason = reason.replace("type: sequence", "type: a sequence");
    let reason = reason.replace("type: map", "type: a map");
    reason.replace("a sequence", "a list in [ ]").replace("a map", "fields in { }")
}

/// `rest` starts at the letter that the reader stopped at.
fn syntax_hint(rest: &str) -> &'static str {
    match rest.chars().next() {
        Some('/' | '#') => "\nhint: JSON has no comments. A scenario may have a \"description\".",
        Some('\'' | '“' | '”' | '‘' | '„') => {
            "\nhint: JSON needs straight double quotes: \"like this\"."
        }
        Some(letter) if letter.is_whitespace() && !letter.is_ascii() => {
            "\nhint: This is a special space, as word processors make. Type a plain one."
        }
        Some('\0') => "\nhint: Save the file with the encoding UTF-8.",
        _ => "",
    }
}

/// Marks the token at which the reader stopped, and gives its line from there on.
fn place<'a>(file: &str, text: &'a str, error: &serde_json::Error) -> (Label, &'a str) {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let (before, rest) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
    let opening = before.rfind('"').filter(|_| error.is_data() && rest.starts_with('"'));
    let length = opening.map_or(1, |at| before[at..].chars().count() + 1);
    let column = before.chars().count() + 2 - length;
    let source = line.chars().take(column + length + MARGIN).collect();
    let (file, line) = (file.to_owned(), error.line());
    (Label { file, line, column, length, source, message: String::new() }, rest)
}
