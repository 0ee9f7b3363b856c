//! The program: what a project's blocks mean, with every name resolved. Opcodes end here.

pub mod cast;
mod lower;
mod primitives;

use std::collections::BTreeSet;
use std::ops::Range;

pub use lower::lower;
pub use primitives::{Access, Gives, Primitive, Slot, Timing, Trait, monitor_label};

use crate::library::LibraryBlock;
pub use crate::project::Value;

/// An index into the project's targets. The stage is 0.
pub type SpriteId = usize;
pub type VariableId = usize;
pub type RoutineId = usize;
pub type ParameterId = usize;
/// Statements and expressions are numbered, so that an analysis can keep a table beside the tree.
pub type StmtId = usize;
pub type ExprId = usize;

pub const STAGE: SpriteId = 0;

#[derive(Debug, Default)]
pub struct Program {
    pub sprites: Vec<Sprite>,
    /// Variables and lists.
    pub variables: Vec<Variable>,
    pub routines: Vec<Routine>,
    pub parameters: Vec<Parameter>,
    pub library_blocks: BTreeSet<LibraryBlock>,
    pub stmt_count: usize,
    pub expr_count: usize,
}

#[derive(Debug)]
pub struct Sprite {
    pub name: String,
    pub variables: Vec<VariableId>,
    pub routines: Range<RoutineId>,
    /// Those that stand by no block that runs.
    pub comments: Vec<String>,
}

#[derive(Debug)]
pub struct Variable {
    pub owner: SpriteId,
    pub name: String,
    pub is_list: bool,
    /// A list's items, or a variable's one value.
    pub saved: Vec<Value>,
    /// Who else may write it, beside the scripts.
    pub outside: Option<Outside>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    Slider { whole: bool },
    Cloud,
    Exposed,
    Library,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
}

/// A script or a custom block.
#[derive(Debug)]
pub struct Routine {
    pub sprite: SpriteId,
    /// Its first block, as the editor shows it.
    pub label: String,
    pub entry: Entry,
    pub comments: Vec<String>,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub enum Entry {
    Hat(Hat),
    Custom(Custom),
}

#[derive(Debug)]
pub struct Custom {
    /// Its label without the slots.
    pub words: String,
    pub parameters: Range<ParameterId>,
    pub warp: bool,
    /// Whether it is used as, or written as, one of TurboWarp's custom reporters.
    pub reports: bool,
    /// Whether code that we do not see calls it, with any arguments and in either mode.
    pub is_open: bool,
}

#[derive(Debug)]
pub enum Hat {
    Flag,
    Click,
    Clone,
    Key(String),
    Message(String),
    Backdrop(String),
    /// These are asked in each frame.
    TimerAbove(Expr),
    LoudnessAbove(Expr),
    Touching(Expr),
    Condition(Expr),
}

#[derive(Debug)]
pub struct Stmt {
    pub id: StmtId,
    pub action: Action,
    pub args: Vec<Expr>,
    /// A C block's stacks.
    pub bodies: Vec<Vec<Stmt>>,
    /// Its own and those of its reporters.
    pub comments: Vec<String>,
}

/// Each variant names its `args` in round brackets, and its `bodies` in curly ones.
#[derive(Clone, Debug)]
pub enum Action {
    /// (value). `change by` is a `Set` to a sum.
    Set(VariableId),
    /// (item)
    Add(VariableId),
    /// (position)
    Delete(VariableId),
    Clear(VariableId),
    /// (position, item)
    Insert(VariableId),
    /// (position, item)
    Replace(VariableId),
    /// (condition) {then} {else}
    If,
    /// (times) {body}
    Repeat,
    /// (condition) {body}
    While,
    /// {body}
    Forever,
    /// (last) {body}. Counts the variable up from 1.
    ForEach(VariableId),
    /// {body}. `all at once`, which only takes up a frame of Scratch's stack.
    Group,
    /// (condition)
    WaitUntil,
    /// (one for each parameter)
    Call(RoutineId),
    /// (value?). `stop this script`, or TurboWarp's `return`.
    Return,
    /// (one for each slot)
    Command(Primitive),
    /// (the value inputs) {the stack inputs}
    Library(LibraryBlock),
    /// (inputs that are still evaluated). A block that does nothing.
    Skip,
}

#[derive(Debug)]
pub struct Expr {
    pub id: ExprId,
    pub op: Op,
    pub args: Vec<Expr>,
}

/// Each variant names its `args` in round brackets, if it does not simply have one or two.
#[derive(Clone, Debug)]
pub enum Op {
    /// What the author typed is text, even `10`, unless it stands where only a number is used.
    Literal(Value),
    Variable(VariableId),
    /// The value in the original sprite, whoever asks.
    VariableOf(VariableId),
    Parameter(ParameterId),
    Arithmetic(Arithmetic),
    Math(Math),
    Compare(Comparison),
    And,
    Or,
    Not,
    Random,
    Join,
    /// (text, position)
    Letter,
    Length,
    /// (text, part)
    Contains,
    /// (position)
    Item(VariableId),
    /// (item)
    Position(VariableId),
    /// (item)
    Has(VariableId),
    Count(VariableId),
    /// The whole list, as text.
    Items(VariableId),
    /// (one for each slot). It is asked of the running sprite, or of another's original.
    Sense(Primitive, Option<SpriteId>),
    /// (sprite). The `of` block with a computed sprite, and the variables that it may find.
    Attribute(String, Vec<VariableId>),
    /// (one for each parameter)
    Call(RoutineId),
    /// (the value inputs)
    Library(LibraryBlock),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    Equal,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Math {
    Round,
    Abs,
    Floor,
    Ceiling,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Ln,
    Log,
    Exp,
    TenToThe,
}

impl Routine {
    pub fn custom(&self) -> Option<&Custom> {
        match &self.entry {
            Entry::Custom(custom) => Some(custom),
            Entry::Hat(_) => None,
        }
    }

    pub fn is_warp(&self) -> bool {
        self.custom().is_some_and(|custom| custom.warp)
    }

    pub fn reports(&self) -> bool {
        self.custom().is_some_and(|custom| custom.reports)
    }

    pub fn parameters(&self) -> Range<ParameterId> {
        self.custom().map_or(0..0, |custom| custom.parameters.clone())
    }

    pub fn hat_input(&self) -> Option<&Expr> {
        match &self.entry {
            Entry::Hat(
                Hat::TimerAbove(input)
                | Hat::LoudnessAbove(input)
                | Hat::Touching(input)
                | Hat::Condition(input),
            ) => Some(input),
            Entry::Hat(_) | Entry::Custom(_) => None,
        }
    }

    /// Every expression, the hat's included.
    pub fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.hat_input().into_iter().for_each(|input| input.each(visit));
        each_stmt(&self.body, &mut |stmt| stmt.each_expr(visit));
    }
}

/// Visits a stack and all that is nested in it, in the order of the source.
pub fn each_stmt<'a>(body: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in body {
        visit(stmt);
        stmt.bodies.iter().for_each(|body| each_stmt(body, visit));
    }
}

impl Stmt {
    /// Visits its own inputs, and not those of the statements within it.
    pub fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.args.iter().for_each(|arg| arg.each(visit));
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.action, Action::Repeat | Action::While | Action::Forever | Action::ForEach(_))
    }

    /// The variable or list that it changes.
    pub fn written(&self) -> Option<VariableId> {
        match self.action {
            Action::Set(id)
            | Action::Add(id)
            | Action::Delete(id)
            | Action::Clear(id)
            | Action::Insert(id)
            | Action::Replace(id)
            | Action::ForEach(id) => Some(id),
            _ => None,
        }
    }
}

impl Expr {
    /// Visits the inputs and then the expression, as they are evaluated.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        self.args.iter().for_each(|arg| arg.each(visit));
        visit(self);
    }

    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.any(test))
    }

    pub fn literal(&self) -> Option<&Value> {
        match &self.op {
            Op::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// The variables and lists that this node itself may read.
    pub fn read(&self) -> &[VariableId] {
        match &self.op {
            Op::Variable(id)
            | Op::VariableOf(id)
            | Op::Item(id)
            | Op::Position(id)
            | Op::Has(id)
            | Op::Count(id)
            | Op::Items(id) => std::slice::from_ref(id),
            Op::Attribute(_, candidates) => candidates,
            _ => &[],
        }
    }
}
