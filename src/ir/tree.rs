//! Statements and expressions.

use super::{
    Arithmetic, Comparison, ExprId, Math, Origin, ParameterId, RoutineId, SpriteId, StmtId, Value,
    VariableId,
};
use crate::blocks::{Row, Timing};
use crate::declarations::LibraryBlock;

#[derive(Debug)]
pub struct Stmt {
    pub id: StmtId,
    pub origin: Origin,
    pub action: Action,
    /// The comments on the block and on the reporters in it.
    pub comments: Vec<String>,
}

#[derive(Debug)]
pub enum Action {
    /// `change by` is a `Set` to a sum.
    Set {
        variable: VariableId,
        value: Expr,
    },
    List {
        list: VariableId,
        change: ListChange,
    },
    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Loop {
        kind: Loop,
        body: Vec<Stmt>,
    },
    /// `all at once`, which does nothing but take up a frame of Scratch's stack.
    Group {
        body: Vec<Stmt>,
    },
    WaitUntil {
        condition: Expr,
    },
    Call(Call),
    /// `stop this script`, or TurboWarp's `return` with its value.
    Return {
        value: Option<Expr>,
    },
    /// A block that is one member of the sprite. It has an input for each of its row's slots.
    /// `timing` is the row's, unless the inputs tell more.
    Command {
        block: &'static Row,
        timing: Timing,
        inputs: Vec<Expr>,
    },
    /// A callback is a stack of one call, which passes the custom block its own parameters.
    Library {
        call: LibraryCall,
        stacks: Vec<Vec<Stmt>>,
    },
    /// A block that does nothing, though its inputs are still evaluated.
    Skip {
        inputs: Vec<Expr>,
    },
}

#[derive(Debug)]
pub enum ListChange {
    Add { item: Expr },
    Delete { position: Expr },
    Clear,
    Insert { position: Expr, item: Expr },
    Replace { position: Expr, item: Expr },
}

#[derive(Debug)]
pub enum Loop {
    Repeat {
        times: Expr,
    },
    /// `repeat until` is a `While` with its condition negated.
    While {
        condition: Expr,
    },
    Forever,
    /// Counts the variable up from 1.
    ForEach {
        variable: VariableId,
        last: Expr,
    },
}

/// The call of a custom block, with an argument for each of its parameters.
#[derive(Debug)]
pub struct Call {
    pub callee: RoutineId,
    pub arguments: Vec<Expr>,
}

/// The call of a library's block, with an input for each value that it declares.
#[derive(Debug)]
pub struct LibraryCall {
    pub block: LibraryBlock,
    pub inputs: Vec<Expr>,
}

#[derive(Debug)]
pub struct Expr {
    pub id: ExprId,
    /// For a literal or a variable, this is the block in whose slot it stands.
    #[cfg_attr(not(test), allow(dead_code, reason = "the map of lines shows only stack blocks"))]
    pub origin: Origin,
    pub op: Op,
}

#[derive(Debug)]
pub enum Op {
    /// What the author typed is text, even `10`, unless it stands where only a number is used.
    Literal(Value),
    Variable(VariableId),
    /// The `of` block for a variable: its value in the original sprite, whichever clone asks.
    VariableOf(VariableId),
    Parameter(ParameterId),
    Operator(Operator),
    List {
        list: VariableId,
        query: ListQuery,
    },
    /// A block that is one member of the running sprite, or of the original of the sprite `of`.
    Sense {
        block: &'static Row,
        of: Option<SpriteId>,
        inputs: Vec<Expr>,
    },
    /// The `of` block with a computed sprite. `candidates` are the variables that it may find.
    Attribute {
        sprite: Box<Expr>,
        name: String,
        candidates: Vec<VariableId>,
    },
    Call(Call),
    Library(LibraryCall),
}

/// The green blocks, which see nothing but their inputs.
#[derive(Debug)]
pub enum Operator {
    Arithmetic { operator: Arithmetic, left: Box<Expr>, right: Box<Expr> },
    Math { function: Math, input: Box<Expr> },
    Compare { comparison: Comparison, left: Box<Expr>, right: Box<Expr> },
    And { left: Box<Expr>, right: Box<Expr> },
    Or { left: Box<Expr>, right: Box<Expr> },
    Not { condition: Box<Expr> },
    Random { from: Box<Expr>, to: Box<Expr> },
    Join { left: Box<Expr>, right: Box<Expr> },
    Letter { text: Box<Expr>, position: Box<Expr> },
    Length { text: Box<Expr> },
    Contains { text: Box<Expr>, part: Box<Expr> },
}

#[derive(Debug)]
pub enum ListQuery {
    Item {
        position: Box<Expr>,
    },
    Position {
        item: Box<Expr>,
    },
    Has {
        item: Box<Expr>,
    },
    Count,
    /// The whole list, as text.
    Items,
}

impl Stmt {
    pub fn is_return(&self) -> bool {
        matches!(self.action, Action::Return { .. })
    }

    /// The variable or list that it changes.
    pub fn written(&self) -> Option<VariableId> {
        match self.action {
            Action::Set { variable, .. }
            | Action::List { list: variable, .. }
            | Action::Loop { kind: Loop::ForEach { variable, .. }, .. } => Some(variable),
            Action::If { .. }
            | Action::Loop { .. }
            | Action::Group { .. }
            | Action::WaitUntil { .. }
            | Action::Call(_)
            | Action::Return { .. }
            | Action::Command { .. }
            | Action::Library { .. }
            | Action::Skip { .. } => None,
        }
    }
}

impl ListChange {
    /// The value that it puts in the list.
    pub fn item(&self) -> Option<&Expr> {
        match self {
            Self::Add { item } | Self::Insert { item, .. } | Self::Replace { item, .. } => {
                Some(item)
            }
            Self::Delete { .. } | Self::Clear => None,
        }
    }
}

impl Expr {
    pub fn literal(&self) -> Option<&Value> {
        if let Op::Literal(value) = &self.op { Some(value) } else { None }
    }

    /// The number, if it is a literal one.
    pub fn number(&self) -> Option<f64> {
        if let Op::Literal(Value::Number(number)) = self.op { Some(number) } else { None }
    }

    /// The text, if it is a literal one.
    pub fn text(&self) -> Option<&str> {
        if let Op::Literal(Value::Text(text)) = &self.op { Some(text) } else { None }
    }

    /// The list and the position, if it is `item _ of`.
    pub fn item(&self) -> Option<(VariableId, &Self)> {
        let Op::List { list, query: ListQuery::Item { position } } = &self.op else { return None };
        Some((*list, position))
    }

    pub fn is_variable(&self, variable: VariableId) -> bool {
        matches!(self.op, Op::Variable(id) if id == variable)
    }

    /// The variables and lists that this node itself may read.
    pub fn read(&self) -> &[VariableId] {
        match &self.op {
            Op::Variable(id) | Op::VariableOf(id) | Op::List { list: id, .. } => {
                std::slice::from_ref(id)
            }
            Op::Attribute { candidates, .. } => candidates,
            Op::Literal(_)
            | Op::Parameter(_)
            | Op::Operator(_)
            | Op::Sense { .. }
            | Op::Call(_)
            | Op::Library(_) => &[],
        }
    }
}
