//! Lays out expressions, by finding the operator that binds least among tokens of one level.

use super::Layout;
use super::doc::Break;
use super::lists::List;
use super::statements::Body;
use super::tokens::{Bracket, Kind, LOGICAL, Token};

/// Where an expression stands, which decides how a chain of operators in it is indented.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// In the parentheses of `if` or `while`, which break with it.
    Condition,
    /// After `=` or `return`, where its first line is indented already.
    Unindented,
    /// An operand of an operator, which is logical or not.
    Operand {
        logical: bool,
    },
    Other,
}

/// The first assignment, `=>` or `?`. These bind least, and to the right.
fn first_loose(tokens: &[Token]) -> Option<usize> {
    tokens
        .iter()
        .position(|token| matches!(token.kind, Kind::Assignment(_) | Kind::Punctuation("=>" | "?")))
}

fn precedence(token: &Token) -> Option<u8> {
    match token.kind {
        Kind::Binary(_, precedence) => Some(precedence),
        _ => None,
    }
}

fn lowest_precedence(tokens: &[Token]) -> Option<u8> {
    tokens.iter().filter_map(precedence).min()
}

fn is_prefix(token: &Token) -> bool {
    matches!(token.syntax(), "yield" | "yield*" | "..." | "case")
}

pub fn is_binary(tokens: &[Token]) -> bool {
    first_loose(tokens).is_none() && lowest_precedence(tokens).is_some() && !is_prefix(&tokens[0])
}

/// The first `:` that answers no `?` among `tokens`, or their length.
pub fn closing_colon(tokens: &[Token]) -> usize {
    let mut open = 0;
    let closes = |token: &Token| {
        open += i32::from(token.syntax() == "?") - i32::from(token.syntax() == ":");
        open < 0
    };
    tokens.iter().position(closes).unwrap_or(tokens.len())
}

/// Whether the tokens, in parentheses or not, are a chain of logical operators or one of others.
pub fn chain_is_logical(tokens: &[Token]) -> Option<bool> {
    let tokens = match tokens {
        [only] => only.inside(Bracket::Round)?,
        _ => tokens,
    };
    lowest_precedence(tokens).filter(|_| is_binary(tokens)).map(|lowest| lowest <= LOGICAL)
}

/// A literal, a name, or calls with next to no arguments: breaking inside it would gain nothing.
fn is_unbreakable(tokens: &[Token]) -> bool {
    const SHORT_ARGUMENT: usize = 25;
    tokens.iter().all(|token| match &token.kind {
        Kind::Bracketed(Bracket::Round, arguments) => match &arguments[..] {
            [] => true,
            [Token { kind: Kind::Word(word), .. }] => word.len() <= SHORT_ARGUMENT,
            _ => false,
        },
        Kind::Bracketed(bracket, _) => *bracket == Bracket::Key,
        Kind::Keyword(keyword) => matches!(*keyword, "yield*" | "await"),
        _ => true,
    })
}

/// An object, an array, a block or a template: it starts on the line of its `=>`.
fn opens_on_its_line(tokens: &[Token]) -> bool {
    match tokens {
        [only] => match only.inside(Bracket::Round) {
            Some(inside) => matches!(inside, [object] if object.is(Bracket::Curly)),
            None => only.is(Bracket::Curly) || only.is(Bracket::Array),
        },
        _ => is_template(tokens),
    }
}

fn is_template(tokens: &[Token]) -> bool {
    matches!(tokens, [first, .., last] if first.syntax() == "`" && last.syntax() == "`")
        && lowest_precedence(tokens).is_none()
}

impl<'a> Layout<'a> {
    /// Expressions or declarators with commas between them.
    pub(super) fn sequence(&mut self, tokens: &'a [Token], place: Place) {
        let mut parts = tokens.split(|token| token.syntax() == ",");
        let first = parts.next().unwrap_or_default();
        if first.len() == tokens.len() || matches!(tokens[0].syntax(), "import" | "export") {
            return self.expression(tokens, place);
        }
        self.doc.open();
        self.expression(first, Place::Other);
        for part in parts {
            self.doc.text(",");
            self.indented(Break::Space, |layout| layout.expression(part, Place::Other));
        }
        self.doc.close();
    }

    pub(super) fn expression(&mut self, tokens: &'a [Token], place: Place) {
        if let [prefix, rest @ ..] = tokens
            && is_prefix(prefix)
            && !rest.is_empty()
        {
            self.doc.text(prefix.syntax());
            self.doc.text(if prefix.syntax() == "..." { "" } else { " " });
            return self.expression(rest, Place::Other);
        }
        let Some(at) = first_loose(tokens) else { return self.chain(tokens, place) };
        let (left, right) = (&tokens[..at], &tokens[at + 1..]);
        match &tokens[at].kind {
            Kind::Assignment(operator) => {
                self.operand(left);
                self.doc.text(" ");
                self.doc.text(operator);
                self.assigned(right);
            }
            Kind::Punctuation("=>") => {
                self.parameters_of_arrow(left);
                self.arrow_body(right);
            }
            _ => {
                self.doc.open();
                self.conditional(left, right);
                self.doc.close();
            }
        }
    }

    /// What follows `=`, or the `:` of a property.
    pub(super) fn assigned(&mut self, value: &'a [Token]) {
        let is_number = matches!(value, [only] if super::lists::is_number(only));
        if is_number || is_template(value) {
            self.doc.text(" ");
            return self.operand(value);
        }
        let test =
            first_loose(value).filter(|&at| value[at].syntax() == "?").map(|at| &value[..at]);
        let moves_whole = match test {
            Some(test) => is_binary(test),
            None => is_binary(value) || is_unbreakable(value),
        };
        self.doc.open();
        self.indented(Break::Space, |layout| {
            if !moves_whole {
                layout.doc.end_head();
            }
            layout.expression(value, Place::Unindented);
        });
        self.doc.close();
    }

    pub(super) fn parameters_of_arrow(&mut self, tokens: &'a [Token]) {
        let Some((parameters, before)) = tokens.split_last() else { return };
        self.operand(before);
        self.doc.text(if before.is_empty() { "" } else { " " });
        self.list(parameters.inside(Bracket::Round).unwrap_or_default(), List::Parameters);
        self.doc.text(" =>");
    }

    pub(super) fn arrow_body(&mut self, body: &'a [Token]) {
        if !opens_on_its_line(body) {
            self.doc.open();
            self.indented(Break::Space, |layout| layout.expression(body, Place::Unindented));
            return self.doc.close();
        }
        self.doc.text(" ");
        match body[0].inside(Bracket::Curly) {
            Some(statements) => self.block(statements, Body::Statements),
            None => self.operand(body),
        }
    }

    /// `test ? a : b`, given `test` and `a : b`. A conditional in `b` breaks with this one.
    fn conditional(&mut self, test: &'a [Token], branches: &'a [Token]) {
        let colon = closing_colon(branches);
        let (yes, no) = (&branches[..colon], &branches[colon + 1..]);
        self.chain(test, Place::Unindented);
        self.indented(Break::Space, |layout| {
            layout.doc.text("? ");
            layout.doc.indent();
            layout.expression(yes, Place::Unindented);
            layout.doc.dedent();
            layout.doc.line(Break::Space);
            layout.doc.text(": ");
            match first_loose(no).filter(|&at| no[at].syntax() == "?" && !is_prefix(&no[0])) {
                Some(at) => layout.conditional(&no[..at], &no[at + 1..]),
                None => {
                    layout.doc.indent();
                    layout.expression(no, Place::Unindented);
                    layout.doc.dedent();
                }
            }
        });
    }

    /// Operands and binary operators. The operators that bind least break together.
    fn chain(&mut self, tokens: &'a [Token], place: Place) {
        let Some(lowest) = lowest_precedence(tokens) else {
            return self.operand_at(tokens, place);
        };
        let logical = lowest <= LOGICAL;
        let splits = |token: &Token| precedence(token) == Some(lowest);
        let operands: Vec<_> = tokens.split(splits).collect();
        // A lone operator stays beside a broken left operand, as in `) > 5`.
        let is_lone = operands.len() == 2
            && place != Place::Operand { logical }
            && !(logical && place == Place::Condition)
            && operands.iter().all(|operand| chain_is_logical(operand) != Some(logical));
        let own_group = place != Place::Condition;
        let indents = matches!(place, Place::Operand { .. } | Place::Other);

        if own_group {
            self.doc.open();
        }
        self.chain(operands[0], Place::Operand { logical });
        if is_lone {
            self.doc.open();
        }
        if indents {
            self.doc.indent();
        }
        for (operator, operand) in tokens.iter().filter(|token| splits(token)).zip(&operands[1..]) {
            self.doc.text(" ");
            self.token(operator);
            self.doc.line(Break::Space);
            self.chain(operand, Place::Operand { logical });
        }
        if indents {
            self.doc.dedent();
        }
        (0..usize::from(is_lone) + usize::from(own_group)).for_each(|_| self.doc.close());
    }

    fn operand_at(&mut self, tokens: &'a [Token], place: Place) {
        match tokens {
            [Token { kind: Kind::Bracketed(Bracket::Round, inside), .. }] => {
                self.doc.text("(");
                let is_operand = matches!(place, Place::Operand { .. });
                self.sequence(inside, if is_operand { place } else { Place::Other });
                self.doc.text(")");
            }
            _ => self.operand(tokens),
        }
    }

    /// Tokens with no operator between them: members, calls, literals, functions and classes.
    pub(super) fn operand(&mut self, tokens: &'a [Token]) {
        self.operand_hugged(tokens, false);
    }

    /// If `hugged`, the head of the open group ends before the last token.
    pub(super) fn operand_hugged(&mut self, tokens: &'a [Token], hugged: bool) {
        let mut classes = 0;
        for (at, token) in tokens.iter().enumerate() {
            let previous = at.checked_sub(1).map(|at| &tokens[at]);
            let next = tokens.get(at + 1);
            classes += usize::from(token.syntax() == "class");
            let is_body = token.is(Bracket::Curly)
                && previous.is_some_and(|previous| {
                    classes > 0 || previous.is(Bracket::Round) || previous.syntax() == "static"
                });
            if is_body || previous.is_some_and(|previous| is_spaced(previous, token)) {
                self.doc.text(" ");
            }
            if hugged && next.is_none() {
                self.doc.end_head();
            }
            match &token.kind {
                Kind::Bracketed(_, inside) if is_body => {
                    self.block(inside, if classes > 0 { Body::Class } else { Body::Statements });
                    classes = classes.saturating_sub(1);
                }
                Kind::Bracketed(Bracket::Round, inside) => {
                    let has_body = next.is_some_and(|next| next.is(Bracket::Curly));
                    if has_body && classes == 0 {
                        self.list(inside, List::Parameters);
                    } else if previous.is_some_and(can_be_called) {
                        self.list(inside, List::Arguments);
                    } else {
                        self.parenthesized(inside);
                    }
                }
                _ => self.token(token),
            }
        }
    }

    fn parenthesized(&mut self, inside: &'a [Token]) {
        if is_binary(inside) {
            self.enclosed("(", Break::Soft, ")", |it| it.sequence(inside, Place::Condition));
        } else {
            self.doc.text("(");
            self.sequence(inside, Place::Other);
            self.doc.text(")");
        }
    }

    fn token(&mut self, token: &'a Token) {
        match &token.kind {
            Kind::Word(text) if let Some(index) = token.mark => {
                self.doc.marked_word(text, super::Notes::span_of(index as usize))
            }
            Kind::Word(text) | Kind::Binary(text, _) => self.doc.text(text),
            Kind::Keyword(text) | Kind::Punctuation(text) => self.doc.text(text),
            Kind::Assignment(text) => self.doc.text(text),
            Kind::Bracketed(Bracket::Round, inside) => self.parenthesized(inside),
            Kind::Bracketed(Bracket::Array, inside) => self.list(inside, List::Array),
            Kind::Bracketed(Bracket::Curly, inside) => self.list(inside, List::Object),
            Kind::Bracketed(Bracket::Key, inside) => match &inside[..] {
                [only] if super::lists::is_number(only) => {
                    self.doc.text("[");
                    self.token(only);
                    self.doc.text("]");
                }
                _ => self.enclosed("[", Break::Soft, "]", |it| it.sequence(inside, Place::Other)),
            },
            Kind::Bracketed(Bracket::Substitution, inside) => {
                self.doc.text("${");
                self.doc.unbroken += 1;
                self.sequence(inside, Place::Other);
                self.doc.unbroken -= 1;
                self.doc.text("}");
            }
            Kind::Note(index) => self.doc.comments(&self.notes.notes[*index]),
            Kind::Newline => self.doc.line(Break::Hard),
        }
    }
}

fn can_be_called(token: &Token) -> bool {
    matches!(token.kind, Kind::Word(_) | Kind::Bracketed(..) | Kind::Punctuation("?."))
}

fn is_spaced(previous: &Token, token: &Token) -> bool {
    match previous.kind {
        Kind::Keyword("function" | "function*") | Kind::Punctuation(",") => true,
        Kind::Keyword(_) => token.spaced,
        _ => token.spaced && !token.is(Bracket::Round),
    }
}
