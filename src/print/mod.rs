//! Prints an swc module as source for people, laid out as Prettier would at 100 columns.
//!
//! swc's code generator decides what the tokens are. This module decides only what stands between
//! them, so a fault in the layout can make code ugly and cannot change what it means.

mod doc;
mod expressions;
mod lists;
mod parentheses;
mod prepare;
mod statements;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

use swc_common::{BytePos, DUMMY_SP, Span};
use swc_ecma_ast::{Module, TplElement};
use swc_ecma_transforms_base::fixer::fixer;
use swc_ecma_visit::VisitMutWith;

/// What stands before a statement, a class member, a property or an element of an array.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// Anyone's text, printed as `//` lines that no engine or tool takes for an instruction.
    pub comments: Vec<String>,
    /// The inside of a JSDoc block.
    pub doc: Option<String>,
    pub blank_line: bool,
}

#[derive(Debug, Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    /// Far above any position that the parser gives, so that parsed nodes can be printed too.
    const FIRST_POSITION: u32 = 1 << 31;

    /// The span to give to the node that `note` belongs to. A property takes it on its key. On an
    /// empty statement or class member, the note is printed alone.
    pub fn add(&mut self, note: Note) -> Span {
        let position = BytePos(Self::FIRST_POSITION + self.0.len() as u32);
        self.0.push(note);
        Span::new(position, position)
    }

    fn index_of(&self, span: Span) -> Option<usize> {
        let index = span.lo.0.checked_sub(Self::FIRST_POSITION)? as usize;
        (index < self.0.len()).then_some(index)
    }
}

/// Takes time in proportion to the module's size, and stack in proportion to its depth.
pub fn module(mut module: Module, notes: &Notes) -> String {
    module.visit_mut_with(&mut prepare::Prepare { notes });
    module.visit_mut_with(&mut fixer(None));
    module.visit_mut_with(&mut parentheses::Clarify);
    let tokens = tokens::of(&module);
    drop(module);
    let mut layout = Layout { doc: doc::Doc::default(), notes };
    layout.module(&tokens);
    layout.doc.render()
}

/// The part of a template literal that stands for `text`.
pub fn template_element(text: &str) -> TplElement {
    let raw = text::template(text).into();
    TplElement { span: DUMMY_SP, tail: false, cooked: Some(text.into()), raw }
}

/// Turns tokens into a document. Its methods are in `statements`, `expressions` and `lists`.
struct Layout<'a> {
    doc: doc::Doc<'a>,
    notes: &'a Notes,
}
