//! What lowering makes of a block.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A stack block that calls a method of the sprite, or sets one of its properties.
    Command,
    /// A reporter that calls a method of the sprite, or reads one of its properties.
    Reporter,
    /// A property that the `of` block offers.
    Attribute(Owner),
    /// A stack block that has a node of its own in the tree.
    Statement(Statement),
    /// A reporter that has a node of its own in the tree.
    Expression(Expression),
    Hat(Event),
    /// The call of a custom block, which may stand in a stack or in an input.
    Call,
    /// A block of Scratch 2 that Scratch 3 still loads, and that does nothing there.
    Obsolete,
    /// A name of the runtime that no block stands for.
    NoBlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Sprite,
    Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    If,
    IfElse,
    Repeat,
    RepeatUntil,
    While,
    Forever,
    ForEach,
    AllAtOnce,
    WaitUntil,
    StopThisScript,
    Return,
    SetVariable,
    ChangeVariable,
    AddItem,
    DeleteItem,
    DeleteAllItems,
    InsertItem,
    ReplaceItem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expression {
    Arithmetic(Arithmetic),
    Math(Math),
    /// The maths block with a function that Scratch does not know, which gives 0.
    UnknownMath,
    Compare(Comparison),
    And,
    Or,
    Not,
    Random,
    Join,
    Letter,
    Length,
    Contains,
    Variable,
    Items,
    Item,
    Position,
    Has,
    Count,
    Parameter,
    /// The `of` block.
    Of,
}

/// What starts a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Flag,
    Click,
    Clone,
    Key,
    Message,
    Backdrop,
    /// The hat's input is asked in each frame, as for `when timer >` and `when touching`.
    Polled,
    /// `when _ >` with a choice that Scratch does not know, which starts nothing.
    Never,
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
