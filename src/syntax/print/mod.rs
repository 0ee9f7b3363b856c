//! Prints an swc module as source for people, laid out as Prettier would at 100 columns.
//!
//! swc's code generator decides what the tokens are. This module decides only what stands between
//! them, so a fault in the layout can make code ugly and cannot change what it means.

mod data;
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

use std::collections::{HashMap, HashSet};

pub use data::exported_list;
use swc_common::{BytePos, DUMMY_SP, Span};
use swc_ecma_ast::{ClassMethod, Module, TplElement};
use swc_ecma_transforms_base::fixer::fixer;
use swc_ecma_visit::VisitMutWith;

use super::build;

/// What stands before a statement, a class member, a property or an element of an array.
#[derive(Clone, Debug, Default)]
pub struct Note {
    /// Anyone's text, printed as `//` lines that no engine or tool takes for an instruction.
    pub comments: Vec<String>,
    /// Code that is printed as `//` lines, which are not wrapped.
    pub disabled: Option<String>,
    /// The inside of a JSDoc block.
    pub doc: Option<String>,
    pub blank_line: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Notes {
    notes: Vec<Note>,
    /// By note: code that is printed as it is.
    verbatim: HashMap<usize, String>,
    /// The notes that only mark a name.
    words: HashSet<usize>,
}

/// Where the nodes that have notes came to stand.
#[derive(Debug, Default)]
pub struct Places {
    /// For each line, the span of the innermost note whose node it belongs to.
    pub lines: Vec<Option<Span>>,
    pub words: Vec<Word>,
}

/// Lines and columns count from 1. Columns and lengths are in characters.
#[derive(Debug)]
pub struct Word {
    pub span: Span,
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

impl Notes {
    /// Far above any position that the parser gives, so that parsed nodes can be printed too.
    const FIRST_POSITION: u32 = 1 << 31;

    /// The span to give to the node that `note` belongs to. A property takes it on its key. On an
    /// empty statement or class member, the note is printed alone.
    pub fn add(&mut self, note: Note) -> Span {
        self.notes.push(note);
        Self::span_of(self.notes.len() - 1)
    }

    /// The span for an identifier whose place in the text is wanted.
    pub fn add_word(&mut self) -> Span {
        self.words.insert(self.notes.len());
        self.add(Note::default())
    }

    fn span_of(index: usize) -> Span {
        let position = BytePos(Self::FIRST_POSITION + index as u32);
        Span::new(position, position)
    }

    /// The span for an empty class member that stands for `code`, the text of a method. Only its
    /// indentation may change.
    pub fn add_verbatim(&mut self, code: String) -> Span {
        self.verbatim.insert(self.notes.len(), code);
        self.add(Note::default())
    }

    fn index_of(&self, span: Span) -> Option<usize> {
        let index = span.lo.0.checked_sub(Self::FIRST_POSITION)? as usize;
        (index < self.notes.len()).then_some(index)
    }
}

/// Takes time in proportion to the module's size, and stack in proportion to its depth.
pub fn module(module: Module, notes: &Notes) -> String {
    module_with_places(module, notes).0
}

pub fn module_with_places(mut module: Module, notes: &Notes) -> (String, Places) {
    module.visit_mut_with(&mut prepare::Prepare { notes });
    module.visit_mut_with(&mut fixer(None));
    module.visit_mut_with(&mut parentheses::Clarify);
    let tokens = tokens::of(&module);
    drop(module);
    let mut layout = Layout { doc: doc::Doc::default(), notes };
    layout.module(&tokens);
    layout.doc.render()
}

/// A method's text, from its name or its `*` to its closing brace, as [`module`] prints it in a class.
pub fn method(method: &ClassMethod, notes: &Notes) -> String {
    let member = ClassMethod { span: DUMMY_SP, ..method.clone() }.into();
    let class = module(build::module(vec![build::class("_", vec![member]).into()]), notes);
    class["class _ {".len()..class.len() - "}\n".len()].trim().to_owned()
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
