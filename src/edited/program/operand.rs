//! Whether a call needs brackets when `yield*` is put before it.

use swc_common::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Free,
    Bracketed,
    /// A bracket there would continue the line before, if that has no semicolon.
    StartsStatement,
}

impl Operand {
    /// For the call at `span`, given the expression of the last expression statement before it.
    pub fn within(statement: Option<Span>, span: Span) -> Self {
        match statement {
            Some(statement) if statement == span => Self::Free,
            Some(statement) if statement.lo == span.lo => Self::StartsStatement,
            _ => Self::Bracketed,
        }
    }

    pub fn brackets(self) -> (&'static str, &'static str) {
        match self {
            Self::Free => ("", ""),
            Self::Bracketed => ("(", ")"),
            Self::StartsStatement => ("void 0, (", ")"),
        }
    }
}
