//! Changes to a text that leave the rest of it as it is, and the source map that undoes them.

use std::ops::Range;

use swc_common::{BytePos, Span};
use swc_sourcemap::SourceMapBuilder;

use super::source::range;

struct Edit {
    bytes: Range<usize>,
    text: String,
    /// Among edits at one place: what ends a node comes first, and the inner node before the outer.
    order: (bool, isize),
}

/// Make a node's edits before those of the nodes inside it. An edit within replaced text is void.
#[derive(Default)]
pub struct Edits(Vec<Edit>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        let order = (true, self.0.len() as isize);
        self.0.push(Edit { bytes: range(span), text: text.into(), order });
    }

    /// Inserts before the node that starts at `position`.
    pub fn prepend(&mut self, position: BytePos, text: impl Into<String>) {
        self.replace(Span::new(position, position), text);
    }

    /// Inserts after the node that ends at `position`.
    pub fn append(&mut self, position: BytePos, text: impl Into<String>) {
        let order = (false, -(self.0.len() as isize));
        self.0.push(Edit { bytes: range(Span::new(position, position)), text: text.into(), order });
    }

    /// The result in pieces, each with where in `code` it comes from and whether it is a copy.
    fn pieces<'a>(&'a self, code: &'a str, part: Range<usize>) -> Vec<(&'a str, usize, bool)> {
        let mut edits: Vec<_> = self.0.iter().collect();
        edits.sort_by_key(|edit| (edit.bytes.start, !edit.bytes.is_empty(), edit.order));
        let (mut pieces, mut at) = (Vec::new(), part.start);
        for edit in edits {
            if edit.bytes.start < at {
                continue;
            }
            pieces.push((&code[at..edit.bytes.start], at, true));
            pieces.push((edit.text.as_str(), edit.bytes.start, false));
            at = edit.bytes.end;
        }
        pieces.push((&code[at..part.end], at, true));
        pieces
    }

    /// The part of `code` that holds all the edits, with them made.
    pub fn apply_within(&self, code: &str, part: Range<usize>) -> String {
        self.pieces(code, part).into_iter().map(|(text, ..)| text).collect()
    }

    pub fn apply(&self, code: &str) -> String {
        self.apply_within(code, 0..code.len())
    }

    /// Leads from each word of the edited text to its place in `code`, which is the file `name`.
    pub fn source_map(&self, code: &str, name: &str) -> Vec<u8> {
        let mut map = SourceMapBuilder::new(None);
        let source = map.add_source(name.to_owned().into());
        map.set_source_contents(source, Some(code.to_owned().into()));
        let (mut output, mut input, mut read) = (Cursor::default(), Cursor::default(), 0);
        for (text, from, is_copy) in self.pieces(code, 0..code.len()) {
            code[read..from].chars().for_each(|c| input.pass(c));
            read = if is_copy { from + text.len() } else { from };
            let mut in_word = false;
            for c in text.chars() {
                let continues_word = in_word && c.is_alphanumeric();
                if !c.is_whitespace() && !continues_word {
                    let (to, from) = (output, input);
                    map.add_raw(
                        to.line,
                        to.column,
                        from.line,
                        from.column,
                        Some(source),
                        None,
                        false,
                    );
                }
                in_word = c.is_alphanumeric();
                output.pass(c);
                if is_copy {
                    input.pass(c);
                }
            }
        }
        let mut bytes = Vec::new();
        map.into_sourcemap().to_writer(&mut bytes).expect("a Vec takes any bytes");
        bytes
    }
}

/// Counted from 0, and columns in UTF-16 units.
#[derive(Clone, Copy, Default)]
struct Cursor {
    line: u32,
    column: u32,
}

impl Cursor {
    fn pass(&mut self, c: char) {
        if c == '\n' {
            *self = Self { line: self.line + 1, column: 0 };
        } else {
            self.column += c.len_utf16() as u32;
        }
    }
}
