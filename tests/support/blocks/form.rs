//! Reads s-expressions.

use std::iter::Peekable;
use std::str::CharIndices;

#[derive(Clone, Debug)]
pub enum Form {
    /// `score` or `|my score|`.
    Word(String),
    /// `"text"` or `12`. A saved project holds both as text.
    Text(String),
    List(Vec<Form>),
}

impl Form {
    /// The spelling of a word or a text.
    pub fn text(&self) -> &str {
        match self {
            Self::Word(text) | Self::Text(text) => text,
            Self::List(_) => panic!("expected a name or a text, found {self:?}"),
        }
    }

    pub fn number(&self) -> f64 {
        self.text().parse().unwrap_or_else(|_| panic!("expected a number, found {self:?}"))
    }

    /// A list's first word and the rest of it.
    pub fn split(&self) -> (&str, &[Form]) {
        match self {
            Self::List(items) if !items.is_empty() => (items[0].text(), &items[1..]),
            _ => panic!("expected a form in parentheses, found {self:?}"),
        }
    }
}

/// The rest of each form that starts with `kind`.
pub fn all<'a>(forms: &'a [Form], kind: &'a str) -> impl Iterator<Item = &'a [Form]> {
    forms.iter().map(Form::split).filter(move |(word, _)| *word == kind).map(|(_, rest)| rest)
}

pub fn parse(source: &str) -> Vec<Form> {
    let mut open = vec![Vec::new()];
    let mut chars = source.char_indices().peekable();
    while let Some((start, first)) = chars.next() {
        let form = match first {
            '(' => {
                open.push(Vec::new());
                continue;
            }
            ';' => {
                chars.find(|&(_, c)| c == '\n');
                continue;
            }
            _ if first.is_whitespace() => continue,
            ')' => Form::List(open.pop().unwrap()),
            '|' => {
                let (end, _) = chars.find(|&(_, c)| c == '|').expect("a | is never closed");
                Form::Word(source[start + 1..end].into())
            }
            '"' => {
                let json = source[start..=closing_quote(&mut chars)].lines().collect::<Vec<_>>();
                Form::Text(serde_json::from_str(&json.join("\\n")).expect("a text is not JSON"))
            }
            _ => {
                let in_word = |&(_, c): &(usize, char)| !c.is_whitespace() && c != '(' && c != ')';
                while chars.next_if(in_word).is_some() {}
                bare(&source[start..chars.peek().map_or(source.len(), |&(end, _)| end)])
            }
        };
        open.last_mut().expect("one ) too many").push(form);
    }
    assert!(open.len() == 1, "a ( is never closed");
    open.remove(0)
}

fn closing_quote(chars: &mut Peekable<CharIndices>) -> usize {
    loop {
        match chars.next().expect("a \" is never closed") {
            (end, '"') => return end,
            (_, '\\') => _ = chars.next(),
            _ => {}
        }
    }
}

fn bare(token: &str) -> Form {
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    if unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        Form::Text(token.into())
    } else {
        Form::Word(token.into())
    }
}
