//! Collects what swc's code generator writes into a tree of tokens, nested by brackets.

use std::borrow::Cow;

use swc_common::{BytePos, SourceMap, Span, sync::Lrc};
use swc_ecma_ast::Module;
use swc_ecma_codegen::{Config, Emitter, Result, text_writer::WriteJs};

/// Starts an identifier that stands for a note, as in `@12`, or that is a marked name: `@12@name`.
pub const NOTE_PREFIX: char = '@';
/// Tells the brackets of `a[b]` and `{ [a]: b }` from those of an array.
pub const COMPUTED_KEY: Span = Span { lo: BytePos(1), hi: BytePos(2) };

#[derive(Debug)]
pub enum Kind {
    /// A name, a literal, or a part of one.
    Word(String),
    Keyword(&'static str),
    Punctuation(&'static str),
    /// `=`, `+=` and the like.
    Assignment(Cow<'static, str>),
    /// With its precedence: the higher, the tighter it binds.
    Binary(String, u8),
    Bracketed(Bracket, Vec<Token>),
    Note(usize),
    Newline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Array,
    Key,
    Curly,
    Substitution,
}

#[derive(Debug)]
pub struct Token {
    pub kind: Kind,
    /// Whether the code generator put white space before it.
    pub spaced: bool,
    /// The note that marks a name.
    pub mark: Option<u32>,
}

impl Token {
    /// The text of a keyword or of punctuation, and nothing for any other token.
    pub fn syntax(&self) -> &'static str {
        match self.kind {
            Kind::Keyword(text) | Kind::Punctuation(text) => text,
            _ => "",
        }
    }

    pub fn inside(&self, wanted: Bracket) -> Option<&[Token]> {
        match &self.kind {
            Kind::Bracketed(bracket, tokens) if *bracket == wanted => Some(tokens),
            _ => None,
        }
    }

    pub fn is(&self, bracket: Bracket) -> bool {
        self.inside(bracket).is_some()
    }

    pub fn is_newline(&self) -> bool {
        matches!(self.kind, Kind::Newline)
    }
}

/// The precedence of `&&`. That of `||` and of `??` is lower, and all others are higher.
pub const LOGICAL: u8 = 2;

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "??" | "||" => 1,
        "&&" => LOGICAL,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" | "===" | "!==" => 6,
        "<" | "<=" | ">" | ">=" | "in" | "instanceof" => 7,
        "<<" | ">>" | ">>>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        "**" => 11,
        _ => return None,
    })
}

pub fn of(module: &Module) -> Vec<Token> {
    let mut emitter = Emitter {
        cfg: Config::default(),
        cm: Lrc::new(SourceMap::default()),
        comments: None,
        wr: Collector::default(),
    };
    emitter.emit_module(module).expect("the collector never fails");
    emitter.wr.tokens
}

#[derive(Default)]
struct Collector {
    tokens: Vec<Token>,
    /// Each open bracket, whether it is spaced, and where its tokens start.
    open: Vec<(Bracket, bool, usize)>,
    spaced: bool,
    at_computed_key: bool,
}

impl Collector {
    fn last(&mut self) -> Option<&mut Kind> {
        let start = self.open.last().map_or(0, |&(_, _, start)| start);
        self.tokens[start..].last_mut().map(|token| &mut token.kind)
    }

    fn push(&mut self, kind: Kind) -> Result {
        self.tokens.push(Token { kind, spaced: std::mem::take(&mut self.spaced), mark: None });
        Ok(())
    }

    fn word(&mut self, text: &str) -> Result {
        self.push(Kind::Word(text.to_owned()))
    }

    /// A note's marker was an item of its own or a label, and its separator goes.
    fn separator(&mut self, text: &'static str) -> Result {
        match self.last() {
            Some(Kind::Note(_)) => Ok(()),
            _ => self.push(Kind::Punctuation(text)),
        }
    }

    fn open(&mut self, bracket: Bracket) -> Result {
        self.open.push((bracket, std::mem::take(&mut self.spaced), self.tokens.len()));
        Ok(())
    }

    fn close(&mut self) -> Result {
        let (bracket, spaced, start) = self.open.pop().expect("brackets come in pairs");
        let inside = self.tokens.split_off(start);
        self.spaced = spaced;
        self.push(Kind::Bracketed(bracket, inside))
    }

    /// Joins a `*` to the `yield` or `function` before it, if there is one.
    fn join_star(&mut self) -> bool {
        let Some(Kind::Keyword(keyword)) = self.last() else { return false };
        *keyword = match *keyword {
            "yield" => "yield*",
            "function" => "function*",
            _ => return false,
        };
        true
    }
}

impl WriteJs for Collector {
    fn write_keyword(&mut self, _: Option<Span>, text: &'static str) -> Result {
        match text {
            "this" | "super" | "null" | "true" | "false" | "constructor" => self.word(text),
            _ => self.push(Kind::Keyword(text)),
        }
    }

    fn write_punct(&mut self, _: Option<Span>, text: &'static str, _: bool) -> Result {
        match text {
            "(" => self.open(Bracket::Round),
            "()" => self.push(Kind::Bracketed(Bracket::Round, Vec::new())),
            "[" if std::mem::take(&mut self.at_computed_key) => self.open(Bracket::Key),
            "[" => self.open(Bracket::Array),
            "{" => self.open(Bracket::Curly),
            "${" => self.open(Bracket::Substitution),
            ")" | "]" | "}" => self.close(),
            "=" => self.push(Kind::Assignment(text.into())),
            "*" if self.join_star() => Ok(()),
            "," | ";" | ":" => self.separator(text),
            _ => self.push(Kind::Punctuation(text)),
        }
    }

    fn write_operator(&mut self, _: Option<Span>, text: &str) -> Result {
        match (text, precedence(text)) {
            ("*", _) if self.join_star() => Ok(()),
            ("++" | "--", _) => self.word(text),
            (_, Some(precedence)) => self.push(Kind::Binary(text.to_owned(), precedence)),
            (_, None) => self.push(Kind::Assignment(text.to_owned().into())),
        }
    }

    fn write_symbol(&mut self, _: Span, text: &str) -> Result {
        let marker = text.strip_prefix(NOTE_PREFIX);
        if let Some(index) = marker.and_then(|index| index.parse().ok()) {
            return self.push(Kind::Note(index));
        }
        let marked = marker.and_then(|marker| marker.split_once(NOTE_PREFIX));
        self.word(marked.map_or(text, |(_, name)| name))?;
        if let Some(token) = self.tokens.last_mut() {
            token.mark = marked.and_then(|(index, _)| index.parse().ok());
        }
        Ok(())
    }

    fn write_semi(&mut self, _: Option<Span>) -> Result {
        self.separator(";")
    }

    fn write_space(&mut self) -> Result {
        self.spaced = true;
        Ok(())
    }

    fn write_line(&mut self) -> Result {
        match self.last() {
            None | Some(Kind::Newline | Kind::Note(_) | Kind::Punctuation(",")) => Ok(()),
            Some(_) => self.push(Kind::Newline),
        }
    }

    fn add_srcmap(&mut self, position: BytePos) -> Result {
        self.at_computed_key = position == COMPUTED_KEY.lo;
        Ok(())
    }

    fn write_param(&mut self, text: &str) -> Result {
        self.word(text)
    }

    fn write_property(&mut self, text: &str) -> Result {
        self.word(text)
    }

    fn write_lit(&mut self, _: Span, text: &str) -> Result {
        self.word(text)
    }

    fn write_str_lit(&mut self, _: Span, text: &str) -> Result {
        self.word(text)
    }

    fn write_str(&mut self, text: &str) -> Result {
        self.word(text)
    }

    fn write_comment(&mut self, _: &str) -> Result {
        Ok(())
    }

    fn increase_indent(&mut self) -> Result {
        Ok(())
    }

    fn decrease_indent(&mut self) -> Result {
        Ok(())
    }

    fn commit_pending_semi(&mut self) -> Result {
        Ok(())
    }

    fn care_about_srcmap(&self) -> bool {
        false
    }
}
