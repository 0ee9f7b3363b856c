//! The modules of a folder, reduced to what the checks need: functions, values, calls and stores.
//!
//! Expressions become [`Term`]s in one arena, each after the terms inside it. The order of
//! statements is not kept, so whatever is concluded here holds for any order.

mod expressions;
mod load;
mod meaning;
mod operand;
mod patterns;
mod reader;
mod statements;

use std::collections::HashMap;
use std::ops::Range;

use swc_common::{BytePos, Span};
use swc_ecma_ast::{BinaryOp, UnaryOp};

pub use self::load::{ENTRY, resolve, specifiers};
pub use self::meaning::{Meaning, Store};
use self::operand::Operand;
use crate::diagnostic::Label;
use crate::syntax::source::Source;

pub type FileId = usize;
pub type ClassId = usize;
pub type UnitId = usize;
pub type VariableId = usize;
pub type TermId = usize;
pub type CallId = usize;

#[derive(Default)]
pub struct Program {
    /// project.js first.
    pub files: Vec<Module>,
    pub classes: Vec<Class>,
    pub units: Vec<Unit>,
    pub variables: Vec<Variable>,
    pub terms: Vec<Term>,
    pub calls: Vec<Call>,
    pub writes: Vec<Write>,
    /// Loops with no `yield`, `break`, `return` or `throw`, which only their conditions can end.
    pub busy_loops: Vec<Loop>,
    pub declined_patterns: Vec<Pattern>,
    /// By term.
    meanings: Vec<Meaning>,
    /// For each long object literal with no computed key, the value of each of its keys.
    properties: HashMap<TermId, HashMap<String, TermId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

pub struct Module {
    pub source: Source,
    /// A library's code is read, but it is never rewritten and its names are not checked.
    pub is_library: bool,
    pub exports: HashMap<String, TermId>,
    /// The modules of its `export *`.
    pub forwards: Vec<FileId>,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub base: Option<TermId>,
    pub methods: HashMap<String, UnitId>,
    /// Also its accessors, which have no value here.
    pub fields: HashMap<String, Option<TermId>>,
    /// It extends the runtime's `Sprite`, directly or not.
    pub is_sprite: bool,
    pub parent: Option<ClassId>,
    /// The classes that extend it directly.
    pub children: Vec<ClassId>,
}

/// A function, or the code of a module that is in no function.
pub struct Unit {
    pub kind: UnitKind,
    pub name: String,
    /// Its name, or else its start.
    pub place: Place,
    /// The unit that it is written in, and how many C blocks are round it there.
    pub parent: Option<(UnitId, usize)>,
    /// The class of its `this`.
    pub class: Option<ClassId>,
    pub is_generator: bool,
    /// Where a `*` would make a generator of it.
    pub star: Option<BytePos>,
    pub doc: Vec<String>,
    /// Their names; a pattern has none.
    pub parameters: Vec<Option<String>>,
    pub has_rest: bool,
    pub uses_this: bool,
    /// Each `yield`, and each `yield*` of something other than a call.
    pub yields: Vec<Yield>,
    pub returns: Vec<TermId>,
    /// The variables of the units round it that it reads.
    pub captures: Vec<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    Module,
    /// A function given to a hat.
    Script,
    Method,
    /// A function in no other function.
    Function,
    /// A function written inside another.
    Lambda,
    /// A method of an object literal inside a function.
    ObjectMethod,
    /// An accessor, a constructor, or a hat's condition.
    Fixed,
}

pub struct Yield {
    pub place: Place,
    pub value: Option<TermId>,
    pub delegates: bool,
}

pub struct Variable {
    pub owner: UnitId,
    pub values: Vec<TermId>,
}

pub struct Term {
    pub kind: TermKind,
    pub place: Place,
    pub unit: UnitId,
}

/// A property's name, or `None` if it is computed.
pub type Key = Option<String>;

pub enum TermKind {
    Unknown,
    Undefined,
    Number(f64),
    Text(String),
    Boolean(bool),
    Template,
    This(ClassId),
    Super(ClassId),
    Global(String),
    Variable(VariableId),
    Parameter(UnitId, usize),
    /// An export of a module of the project, or with no name all of them.
    Import(FileId, Key),
    /// An export of the runtime, or with no name all of them.
    Runtime(Key),
    Function(UnitId),
    Class(ClassId),
    Member(TermId, Key),
    /// A spread is a computed key whose value is any member of what is spread.
    Object(Vec<(Key, TermId)>),
    Array(Vec<TermId>),
    Unary(UnaryOp, TermId),
    Binary(BinaryOp, TermId, TermId),
    Either(TermId, TermId),
    Call(CallId),
}

/// An assignment to a property.
pub struct Write {
    /// A [`TermKind::Member`].
    pub target: TermId,
    pub value: TermId,
    /// As with `+=`.
    pub reads_first: bool,
}

pub struct Loop {
    /// Its keyword.
    pub place: Place,
    /// `None` if the condition is always true.
    pub test: Option<TermId>,
    /// What each turn evaluates, as ranges of the program's tables.
    pub calls: Range<CallId>,
    pub terms: Range<TermId>,
    pub writes: Range<usize>,
}

pub struct Pattern {
    pub unit: UnitId,
    pub place: Place,
    /// What it has that keeps it from flat slots.
    pub shape: &'static str,
}

pub struct Call {
    pub unit: UnitId,
    /// From the callee, or from what wraps it, to the closing bracket.
    pub place: Place,
    /// What is called, with any `recurse`, `warp` or `.call` taken off.
    pub callee: TermId,
    /// The `this` that it is given.
    pub receiver: Option<TermId>,
    pub arguments: Vec<Argument>,
    /// The C blocks round it within its unit.
    pub depth: usize,
    /// Where the statement that it is in, at the top level of its unit, ends.
    pub statement_end: BytePos,
    pub shape: Shape,
    pub usage: Usage,
    pub operand: Operand,
}

pub struct Argument {
    /// For a spread, any of its items.
    pub value: TermId,
    pub is_spread: bool,
}

/// How a call is written.
#[derive(Clone, Copy)]
pub enum Shape {
    /// `a.f(x)` or `f(x)`. The span is that of all before the arguments.
    Direct(Span),
    /// `f.call(a, x)`. The span reaches from `f` to the first argument, or to the closing bracket.
    Explicit(Span),
    /// `a.recurse(depth, f)(x)`, `a.warp(f)(x)` or both. The span is that of all before `(x)`.
    Wrapped {
        head: Span,
        depth: Option<TermId>,
        warp: bool,
    },
    New,
    /// `a?.f(x)` or `f.apply(a, x)`
    Other,
}

/// What is done with a call's result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Discarded,
    /// It follows the `yield*` that starts this span.
    Delegated(Span),
    /// It is the argument of the `this.withoutRefresh()` at this span.
    Finished(Span),
    /// It is stepped through by `for…of` or a spread.
    Iterated,
    Value,
}

impl Program {
    pub fn label(&self, place: Place, message: impl Into<String>) -> Label {
        self.files[place.file].source.text.label(place.span, message)
    }

    pub fn code(&self, place: Place) -> &str {
        self.files[place.file].source.text.of(&place.span)
    }

    pub fn meaning(&self, term: TermId) -> &Meaning {
        &self.meanings[term]
    }

    pub fn is_editable(&self, place: Place) -> bool {
        !self.files[place.file].is_library
    }

    /// The class, then those that it extends within the project.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent)
    }

    /// The class, then those that extend it, directly or not.
    pub fn descendants(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let mut pending = vec![class];
        std::iter::from_fn(move || {
            pending.pop().inspect(|&class| pending.extend(&self.classes[class].children))
        })
    }

    /// The unit, then those that it is written in.
    pub fn enclosing(&self, unit: UnitId) -> impl Iterator<Item = UnitId> {
        std::iter::successors(Some(unit), |&unit| Some(self.units[unit].parent?.0))
    }

    pub fn method(&self, class: ClassId, name: &str) -> Option<UnitId> {
        self.lineage(class).find_map(|class| self.classes[class].methods.get(name).copied())
    }

    /// The term that a field of the class is first given.
    pub fn field(&self, class: ClassId, name: &str) -> Option<TermId> {
        *self.lineage(class).find_map(|class| self.classes[class].fields.get(name))?
    }

    /// The literal that a term is, or is a constant for.
    pub fn literal(&self, term: TermId) -> Option<&TermKind> {
        let &Meaning::Literal(literal) = self.meaning(term) else { return None };
        Some(&self.terms[literal].kind)
    }

    pub fn text(&self, term: TermId) -> Option<&str> {
        if let TermKind::Text(text) = self.literal(term)? { Some(text) } else { None }
    }

    pub fn number(&self, term: TermId) -> Option<f64> {
        match *self.literal(term)? {
            TermKind::Number(number) => Some(number),
            TermKind::Unary(UnaryOp::Minus, operand) => Some(-self.number(operand)?),
            _ => None,
        }
    }

    pub fn entries(&self, object: TermId) -> Option<&[(Key, TermId)]> {
        if let TermKind::Object(entries) = self.literal(object)? { Some(entries) } else { None }
    }

    /// Whether an object is written out with no computed key and no spread.
    pub fn has_only_named_keys(&self, object: TermId) -> bool {
        matches!(self.meaning(object), Meaning::Literal(it) if self.properties.contains_key(it))
            || self.entries(object).is_some_and(|it| it.iter().all(|(key, _)| key.is_some()))
    }

    pub fn items(&self, array: TermId) -> Option<&[TermId]> {
        if let TermKind::Array(items) = self.literal(array)? { Some(items) } else { None }
    }

    pub fn property(&self, object: TermId, name: &str) -> Option<TermId> {
        let &Meaning::Literal(literal) = self.meaning(object) else { return None };
        if let Some(properties) = self.properties.get(&literal) {
            return properties.get(name).copied();
        }
        let mut entries = self.entries(object)?.iter().rev();
        entries.find(|(key, _)| key.as_deref() == Some(name)).map(|&(_, value)| value)
    }
}

impl Unit {
    pub fn is_nested(&self) -> bool {
        matches!(self.kind, UnitKind::Lambda | UnitKind::ObjectMethod)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.doc.iter().flat_map(|line| line.split_whitespace()).any(|word| word == tag)
    }
}
