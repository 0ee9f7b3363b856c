//! The tree of chosen forms. It is close to JavaScript, but has ids where JavaScript has names.

use std::borrow::Cow;

pub use swc_ecma_ast::{AssignOp, BinaryOp};

use super::Locals;
use crate::analysis::PlannedCall;
use crate::analysis::types::Type;
use crate::declarations::LibraryBlock;
use crate::ir::{self, ParameterId, RoutineId, SpriteId, Value, VariableId};

pub struct Routine<'a> {
    /// `None` for a custom block.
    pub hat: Option<Hat<'a>>,
    pub is_generator: bool,
    pub is_recursive: bool,
    /// An empty definition that only keeps the place of a library's block is left out.
    pub is_placeholder: bool,
    pub locals: Locals,
    pub body: Vec<Statement<'a>>,
    /// False if its last block is a `forever` or a `stop this script`.
    pub reaches_end: bool,
}

/// `function(...inputs, body)`
pub struct Hat<'a> {
    pub function: &'static str,
    pub inputs: Vec<HatInput<'a>>,
}

pub enum HatInput<'a> {
    Constant(Term<'a>),
    /// `function () { return term; }`
    Polled(Term<'a>),
}

/// The form of one stack block.
pub struct Statement<'a> {
    /// It has the block's comments and its origin.
    pub source: &'a ir::Stmt,
    pub step: Step<'a>,
    /// What follows the step if it always ends by resuming from a promise block.
    pub after: AfterPromise,
}

/// What has to follow when a statement ends by resuming from a promise block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterPromise {
    Nothing,
    /// The loop's next turn, with no `yield` before it.
    Continue,
    LeaveWarp,
    /// The method returns true, for its caller to do one of the above.
    Tell,
}

pub enum Step<'a> {
    /// `target = value`, or with an operator such as `+=`.
    Assign {
        target: Term<'a>,
        operator: AssignOp,
        value: Term<'a>,
    },
    /// `if (exists) element = item;`
    Store {
        exists: Term<'a>,
        element: Term<'a>,
        item: Term<'a>,
    },
    /// `call;`, or `if (call) ...` for a call that only sometimes waits, and tells whether it did.
    Run {
        call: Term<'a>,
        if_waited: AfterPromise,
    },
    /// Terms that are evaluated for their effects alone.
    Evaluate {
        terms: Vec<Term<'a>>,
    },
    If {
        test: Term<'a>,
        then: Vec<Statement<'a>>,
        otherwise: Vec<Statement<'a>>,
    },
    /// `{ body }`
    Group {
        body: Vec<Statement<'a>>,
    },
    Loop {
        header: Header<'a>,
        body: Vec<Statement<'a>>,
        pause: Option<Pause>,
    },
    /// `while (test) pause;`
    Poll {
        test: Term<'a>,
        pause: Pause,
    },
    /// `yield* this.waitUntil(() => condition);`
    WaitUntil {
        condition: Term<'a>,
    },
    /// `dropped` is a value that the routine does not report, but whose effects count.
    Return {
        value: Option<Term<'a>>,
        dropped: Option<Term<'a>>,
    },
    /// A library's C block that holds a `stop this script`, which has to throw to get out of it.
    Leaving {
        call: LibraryCall<'a>,
    },
}

pub enum Header<'a> {
    /// `for (let i = 0; i < count; i++)`, where the count cannot change.
    CountUp {
        count: Term<'a>,
    },
    /// `for (let left = count; left > 0; left--)`, which reads the count once, as Scratch does.
    CountDown {
        count: Term<'a>,
    },
    /// The counter is the loop's own, so the body cannot upset it by setting the variable.
    ForEach {
        variable: VariableId,
        last: Term<'a>,
    },
    While {
        test: Term<'a>,
    },
}

/// What ends each turn of a loop.
#[derive(Clone, Copy)]
pub enum Pause {
    /// `yield;`
    Yield,
    /// `if (!this.warping) yield;`
    YieldUnlessWarping,
    /// `yield turn();`, which gives way in warp mode too, after the runtime's usual number of turns
    /// or else after this many.
    Counted { turns: Option<f64> },
}

/// The form of a reporter, or of a part of one.
pub enum Term<'a> {
    Literal(Cow<'a, Value>),
    /// A variable or a list, in a field or in a local.
    Variable(VariableId),
    /// A variable of another sprite's original.
    VariableOf(VariableId),
    Parameter(ParameterId),
    Binary {
        left: Box<Self>,
        operator: BinaryOp,
        right: Box<Self>,
    },
    Not(Box<Self>),
    /// `-term`
    Opposite(Box<Self>),
    /// `() => term`
    Deferred(Box<Self>),
    /// `from` is what is known of the value.
    Cast {
        from: Type,
        to: Cast,
        value: Box<Self>,
    },
    /// The call of a function that the runtime exports.
    Function {
        name: &'static str,
        arguments: Vec<Self>,
    },
    /// `Math.name(input)`
    Math {
        name: &'static str,
        input: Box<Self>,
    },
    /// There is one more text than there are values.
    Template {
        texts: Vec<String>,
        values: Vec<Self>,
    },
    /// `value.length`
    Length(Box<Self>),
    /// `text.charAt(index)`
    CharAt {
        text: Box<Self>,
        index: Box<Self>,
    },
    /// `list[index]`, which is `undefined` beyond the ends of the list.
    Element {
        list: VariableId,
        index: Box<Self>,
    },
    /// `list.at(-1)`
    LastElement {
        list: VariableId,
    },
    /// A property of the running sprite, or of the original of the sprite `of`.
    Property {
        of: Option<SpriteId>,
        name: &'static str,
    },
    /// A method of the running sprite. One that `waits` is called with `yield*`.
    Method {
        name: &'static str,
        arguments: Vec<Self>,
        waits: bool,
    },
    Call {
        callee: RoutineId,
        arguments: Vec<Self>,
        planned: PlannedCall,
    },
    Library(LibraryCall<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    /// `toNumber(value)`
    Number,
    /// `+value`, for a value that is a number or empty text, or else a boolean.
    NumberOrEmpty,
    /// `String(value)`
    Text,
    /// `toBoolean(value)`
    Boolean,
    /// `toValue(value)`, for what a library's reporter gave.
    Value,
}

/// It has an argument for each input that the block declares.
pub struct LibraryCall<'a> {
    pub block: LibraryBlock,
    pub arguments: Vec<Argument<'a>>,
}

pub enum Argument<'a> {
    Value(Term<'a>),
    Stack(Vec<Statement<'a>>),
    /// A function with the parameters of the custom block `callee`, which makes this call.
    Callback {
        callee: RoutineId,
        call: Term<'a>,
    },
}

impl Term<'_> {
    pub(super) fn number(number: f64) -> Self {
        Self::Literal(Cow::Owned(Value::Number(number)))
    }

    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::Literal(Cow::Owned(Value::Text(text.into())))
    }

    pub(super) fn boolean(boolean: bool) -> Self {
        Self::Literal(Cow::Owned(Value::Boolean(boolean)))
    }

    pub(super) fn function(name: &'static str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Function { name, arguments: arguments.into_iter().collect() }
    }

    pub(super) fn binary(self, operator: BinaryOp, right: Self) -> Self {
        Self::Binary { left: Box::new(self), operator, right: Box::new(right) }
    }

    pub(super) fn cast(self, from: Type, to: Cast) -> Self {
        Self::Cast { from, to, value: Box::new(self) }
    }

    pub(super) fn math(self, name: &'static str) -> Self {
        Self::Math { name, input: Box::new(self) }
    }

    pub(super) fn length(self) -> Self {
        Self::Length(Box::new(self))
    }

    pub(super) fn negated_unless(self, wanted: bool) -> Self {
        if wanted { self } else { Self::Not(Box::new(self)) }
    }
}
