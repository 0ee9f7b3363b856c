//! Lays out what has commas: arguments, parameters, arrays and objects.

use super::Layout;
use super::doc::Break;
use super::expressions::{Place, closing_colon};
use super::tokens::{Bracket, Kind, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Arguments,
    Parameters,
    Array,
    /// Also an object pattern, and the names of an import.
    Object,
}

/// An argument that can open on the line of its call and close with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Huggable {
    Function,
    Arrow,
    Array,
    Object,
}

fn huggable(item: &[Token]) -> Option<Huggable> {
    let is_filled = |token: &Token, bracket| token.inside(bracket).is_some_and(|it| !it.is_empty());
    match item {
        [only] if is_filled(only, Bracket::Array) => Some(Huggable::Array),
        [only] if is_filled(only, Bracket::Curly) => Some(Huggable::Object),
        [_, arrow, body] if arrow.syntax() == "=>" && matches!(body.kind, Kind::Bracketed(..)) => {
            Some(Huggable::Arrow)
        }
        [first, _, last] | [first, _, _, last]
            if matches!(first.syntax(), "function" | "function*") && last.is(Bracket::Curly) =>
        {
            Some(Huggable::Function)
        }
        _ => None,
    }
}

fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let tokens = match tokens {
        [rest @ .., last] if last.is_newline() => rest,
        _ => tokens,
    };
    tokens.split(|token| token.syntax() == ",").collect()
}

pub fn is_number(token: &Token) -> bool {
    let Kind::Word(word) = &token.kind else { return false };
    word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
}

fn are_numbers(items: &[&[Token]]) -> bool {
    items.len() > 1
        && items.iter().all(|item| match item {
            [number] => is_number(number),
            [sign, number] => sign.syntax() == "-" && is_number(number),
            _ => false,
        })
}

/// Rows of a table get a line each, however short they are.
fn is_table(rows: &[&[Token]]) -> bool {
    let is_row = |row: &[Token], bracket| {
        let cells = if let [only] = row { only.inside(bracket) } else { None };
        cells.is_some_and(|cells| cells.iter().any(|token| token.syntax() == ","))
    };
    let all_are = |bracket| rows.iter().all(|row| is_row(row, bracket));
    rows.len() > 1 && (all_are(Bracket::Array) || all_are(Bracket::Curly))
}

/// How the last item is hugged, if it is.
fn hugging(items: &[&[Token]], list: List) -> Option<Huggable> {
    let (last, before) = items.split_last()?;
    let kind = huggable(last)?;
    let hugs = match (list, before.last()) {
        (List::Arguments, None) => true,
        (List::Arguments, Some(previous)) => {
            let elements = last[0].inside(Bracket::Array).map(self::items);
            huggable(previous) != Some(kind) && !elements.is_some_and(|it| are_numbers(&it))
        }
        (List::Parameters, None) => kind == Huggable::Object,
        _ => false,
    };
    hugs.then_some(kind)
}

impl<'a> Layout<'a> {
    pub(super) fn list(&mut self, tokens: &'a [Token], list: List) {
        let (open, padding, close) = match list {
            List::Arguments | List::Parameters => ("(", Break::Soft, ")"),
            List::Array => ("[", Break::Soft, "]"),
            List::Object => ("{", Break::Space, "}"),
        };
        if tokens.is_empty() {
            self.doc.text(open);
            return self.doc.text(close);
        }
        let items = items(tokens);
        let hugging = hugging(&items, list);
        let (padding, between) = match list {
            List::Array if is_table(&items) => (Break::Hard, Break::Space),
            List::Array if are_numbers(&items) => (padding, Break::Fill),
            _ => (padding, Break::Space),
        };
        // A comma may not follow a rest element, and after a hole it would make another.
        let last = items[items.len() - 1].first();
        let trailing_comma = last.is_some_and(|it| list == List::Arguments || it.syntax() != "...");

        self.enclosed(open, padding, close, |layout| {
            for (index, item) in items.iter().enumerate() {
                let is_last = index + 1 == items.len();
                if index > 0 {
                    layout.doc.text(",");
                    layout.doc.line(if is_last && item.is_empty() { Break::Soft } else { between });
                }
                let item = layout.notes_before(item, index == 0);
                match hugging.filter(|_| is_last) {
                    Some(Huggable::Arrow) => {
                        layout.parameters_of_arrow(&item[..1]);
                        layout.doc.end_head();
                        layout.arrow_body(&item[2..]);
                    }
                    Some(_) => layout.operand_hugged(item, true),
                    None if list == List::Object => layout.property(item),
                    None => layout.expression(item, Place::Other),
                }
            }
            if trailing_comma {
                layout.doc.if_broken(",");
            }
        });
    }

    fn property(&mut self, tokens: &'a [Token]) {
        let colon = closing_colon(tokens);
        if colon == tokens.len() {
            return self.expression(tokens, Place::Other);
        }
        self.operand(&tokens[..colon]);
        self.doc.text(":");
        self.assigned(&tokens[colon + 1..]);
    }

    /// A group in brackets, whose inside goes on indented lines of its own if it breaks.
    pub(super) fn enclosed(
        &mut self,
        open: &'static str,
        padding: Break,
        close: &'static str,
        inside: impl FnOnce(&mut Self),
    ) {
        self.doc.open();
        self.doc.text(open);
        let owner = self.doc.owner();
        self.indented(padding, inside);
        self.doc.set_owner(owner);
        self.doc.line(padding);
        self.doc.text(close);
        self.doc.close();
    }

    pub(super) fn indented(&mut self, before: Break, inside: impl FnOnce(&mut Self)) {
        self.doc.indent();
        self.doc.line(before);
        inside(self);
        self.doc.dedent();
    }
}
