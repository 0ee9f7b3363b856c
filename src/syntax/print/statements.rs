//! Lays out modules, blocks and statements. The code generator ends each statement with a newline.

use super::doc::Break;
use super::expressions::{Place, chain_is_logical, is_binary};
use super::tokens::{Bracket, Kind, Token};
use super::{Layout, Notes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Statements,
    Class,
    Switch,
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(Token::is_newline).filter(|line| !line.is_empty())
}

/// The first token of a line that is no note.
fn opening(line: &[Token]) -> &'static str {
    line.iter().find(|token| !matches!(token.kind, Kind::Note(_))).map_or("", Token::syntax)
}

impl<'a> Layout<'a> {
    pub(super) fn module(&mut self, tokens: &'a [Token]) {
        let mut after_import = false;
        for line in lines(tokens) {
            let is_import = opening(line) == "import";
            self.doc.line(if after_import && !is_import { Break::Blank } else { Break::Hard });
            after_import = is_import;
            let line = self.notes_before(line, false);
            self.statement(line);
        }
    }

    pub(super) fn block(&mut self, tokens: &'a [Token], body: Body) {
        if tokens.is_empty() {
            return self.doc.text("{}");
        }
        self.doc.open();
        self.doc.text("{");
        self.doc.indent();
        let owner = self.doc.owner();
        for (index, line) in lines(tokens).enumerate() {
            let apart = body == Body::Class && index > 0;
            self.doc.line(if apart { Break::Blank } else { Break::Hard });
            let in_case = body == Body::Switch && !matches!(opening(line), "case" | "default");
            if in_case {
                self.doc.indent();
            }
            let line = self.notes_before(line, index == 0);
            match line.split_last() {
                _ if body != Body::Class => self.statement(line),
                Some((last, _)) if last.syntax() == ";" => self.simple_statement(line),
                _ => self.operand(line),
            }
            if in_case {
                self.doc.dedent();
            }
            self.doc.set_owner(owner);
        }
        self.doc.dedent();
        self.doc.line(Break::Hard);
        self.doc.text("}");
        self.doc.close();
    }

    /// Prints the notes that `tokens` starts with, and returns the rest.
    pub(super) fn notes_before(&mut self, mut tokens: &'a [Token], mut first: bool) -> &'a [Token] {
        while let [Token { kind: Kind::Note(index), .. }, rest @ ..] = tokens {
            let note = &self.notes.notes[*index];
            if note.blank_line && !first {
                self.doc.line(Break::Blank);
            }
            self.doc.set_owner(Some(Notes::span_of(*index)));
            self.doc.comments(note);
            for line in self.notes.verbatim.get(index).into_iter().flat_map(|code| code.lines()) {
                if line.trim().is_empty() {
                    self.doc.line(Break::Blank);
                } else {
                    // All lines but the first still have the indentation of a class's members.
                    self.doc.text(line.strip_prefix("  ").unwrap_or(line));
                    self.doc.line(Break::Hard);
                }
            }
            (tokens, first) = (rest, false);
        }
        tokens
    }

    /// Takes a line apart clause by clause, so that a chain of `else if` needs no recursion.
    fn statement(&mut self, mut tokens: &'a [Token]) {
        let ends_do =
            opening(tokens) == "do" && tokens.last().is_some_and(|t| t.is(Bracket::Round));
        while !tokens.is_empty() {
            let governs = matches!(tokens[0].syntax(), "if" | "while" | "for");
            let is_else = tokens[0].syntax() == "else";
            self.doc.open();
            tokens = &tokens[self.clause(tokens)..];
            if governs && tokens.len() > 1 && !tokens[0].is(Bracket::Curly) {
                let body = std::mem::take(&mut tokens);
                self.indented(Break::Space, |layout| layout.statement(body));
            }
            self.doc.close();
            match tokens {
                [] => {}
                [Token { kind: Kind::Note(_), .. }, ..] => {
                    if is_else {
                        self.doc.text(" ")
                    } else {
                        self.doc.line(Break::Hard)
                    }
                    tokens = self.notes_before(tokens, false);
                }
                [next, ..] if next.syntax() == ";" => {}
                _ => self.doc.text(" "),
            }
        }
        if ends_do {
            self.doc.text(";");
        }
    }

    /// Prints the first clause, such as `if (a)`, `else` or a block, and returns its length.
    fn clause(&mut self, tokens: &'a [Token]) -> usize {
        if let Some(statements) = tokens[0].inside(Bracket::Curly) {
            self.block(statements, Body::Statements);
            return 1;
        }
        let keyword = tokens[0].syntax();
        let second = tokens.get(1);
        match (keyword, second.and_then(|token| token.inside(Bracket::Round))) {
            ("switch", Some(value)) => {
                self.header(keyword, value);
                self.doc.text(" ");
                self.block(tokens[2].inside(Bracket::Curly).unwrap_or_default(), Body::Switch);
                3
            }
            ("if" | "while" | "for" | "with" | "catch", Some(header)) => {
                self.header(keyword, header);
                2
            }
            ("for", None) => {
                self.header("for await", tokens[2].inside(Bracket::Round).unwrap_or_default());
                3
            }
            ("else" | "do" | "try" | "catch" | "finally", _) => {
                self.doc.text(keyword);
                1
            }
            _ if keyword == "case" || second.is_some_and(|token| token.syntax() == ":") => {
                let colon = super::expressions::closing_colon(tokens);
                self.expression(&tokens[..colon], Place::Other);
                self.doc.text(":");
                colon + 1
            }
            _ => {
                let semicolon = tokens.iter().position(|token| token.syntax() == ";");
                let length = semicolon.map_or(tokens.len(), |at| at + 1);
                self.simple_statement(&tokens[..length]);
                length
            }
        }
    }

    fn header(&mut self, keyword: &'static str, tokens: &'a [Token]) {
        self.doc.text(keyword);
        self.doc.text(" ");
        let iterates = tokens.iter().position(|token| matches!(token.syntax(), "of" | "in"));
        if let Some(at) = iterates {
            self.doc.text("(");
            self.operand(&tokens[..=at]);
            self.doc.text(" ");
            self.sequence(&tokens[at + 1..], Place::Other);
            return self.doc.text(")");
        }
        if let [not, negated] = tokens
            && not.syntax() == "!"
            && chain_is_logical(std::slice::from_ref(negated)) == Some(true)
        {
            self.doc.text("(");
            self.operand(tokens);
            return self.doc.text(")");
        }
        let place = if keyword == "for" { Place::Unindented } else { Place::Condition };
        let is_bare = tokens.iter().all(|token| token.syntax() == ";");
        self.enclosed("(", Break::Soft, ")", |layout| {
            for (index, part) in tokens.split(|token| token.syntax() == ";").enumerate() {
                if index > 0 {
                    layout.doc.text(";");
                    layout.doc.line(if is_bare { Break::Soft } else { Break::Space });
                }
                layout.sequence(part, place);
            }
        });
    }

    fn simple_statement(&mut self, tokens: &'a [Token]) {
        let (tokens, semicolon) = match tokens {
            [rest @ .., last] if last.syntax() == ";" => (rest, true),
            _ => (tokens, false),
        };
        match tokens {
            [first, value @ ..]
                if matches!(first.syntax(), "return" | "throw") && !value.is_empty() =>
            {
                self.doc.text(first.syntax());
                self.doc.text(" ");
                self.returned(value);
            }
            // As in Prettier, one name is never put on a line of its own.
            [first, names, ..]
                if first.syntax() == "import"
                    && names.inside(Bracket::Curly).is_some_and(|names| names.len() == 1) =>
            {
                self.doc.unbroken += 1;
                self.operand(tokens);
                self.doc.unbroken -= 1;
            }
            _ => self.sequence(tokens, Place::Other),
        }
        if semicolon {
            self.doc.text(";");
        }
    }

    fn returned(&mut self, value: &'a [Token]) {
        if !is_binary(value) || self.doc.unbroken > 0 {
            return self.sequence(value, Place::Unindented);
        }
        self.doc.open();
        self.doc.if_broken("(");
        self.indented(Break::Soft, |layout| layout.sequence(value, Place::Unindented));
        self.doc.line(Break::Soft);
        self.doc.if_broken(")");
        self.doc.close();
    }
}
