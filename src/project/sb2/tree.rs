//! Nested JSON arrays held flat. Scratch 2 nests its blocks deeper than `serde_json` will go.

use serde_json::value::RawValue;

use crate::diagnostic::Diagnostic;
use crate::project::json::Scalar;
use crate::project::{invalid_json, limits};

/// A C block takes two arrays, its own and its branch's, and the list of scripts a few more.
const MAX_DEPTH: usize = 2 * limits::MAX_NESTING + 8;

pub enum Token<'a> {
    Atom(Scalar<'a>),
    /// How many of the tokens that follow lie inside the array.
    Array(usize),
}

pub fn tokens(json: &RawValue) -> Result<Vec<Token<'_>>, Diagnostic> {
    let (mut tokens, mut open) = (Vec::new(), Vec::new());
    let mut rest = json.get();
    while let Some(byte) = rest.bytes().next() {
        let mut length = 1;
        match byte {
            b'[' if open.len() == MAX_DEPTH => return Err(limits::too_deep()),
            b'[' => {
                open.push(tokens.len());
                tokens.push(Token::Array(0));
            }
            b']' => {
                let start = open.pop().expect("a raw value is valid JSON");
                tokens[start] = Token::Array(tokens.len() - start - 1);
            }
            b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
            _ => {
                let mut atoms = serde_json::Deserializer::from_str(rest).into_iter();
                tokens.extend(atoms.next().transpose().map_err(invalid_json)?.map(Token::Atom));
                length = atoms.byte_offset();
            }
        }
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// One value with all that is inside it. The default is a missing value.
#[derive(Clone, Copy, Default)]
pub struct Node<'a>(pub &'a [Token<'a>]);

impl<'a> Node<'a> {
    pub fn is_array(self) -> bool {
        matches!(self.0, [Token::Array(_), ..])
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0.get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let inside = if let Token::Array(inside) = rest.first()? { *inside } else { 0 };
            rest.split_off(..=inside).map(Self)
        })
    }

    pub fn item(self, index: usize) -> Self {
        self.items().nth(index).unwrap_or_default()
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let [Token::Atom(atom)] = self.0 { atom.as_str() } else { None }
    }

    /// An array becomes its text, as when a reporter was forced into a menu.
    pub fn scalar(self) -> Scalar<'a> {
        let part = |token: &Token| match token {
            Token::Atom(atom) => Some(atom.clone().into_name()),
            Token::Array(inside) => (*inside == 0).then(String::new),
        };
        match self.0 {
            [] => Scalar::Missing,
            [Token::Atom(atom)] => atom.clone(),
            all => Scalar::Text(all.iter().filter_map(part).collect::<Vec<_>>().join(",").into()),
        }
    }
}
