//! Each kind of conversion: its probe, when it has to stay, and what is written without it.

use super::Seen;
use super::text::{Text, Texts};
use crate::select::{BinaryOp, Cast, Term};

/// What is done with a term's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// JavaScript itself makes a number of it, as `*` does and `+` does not.
    Factor,
    /// Only whether it is truthy counts.
    Test,
    /// It goes into `toNumber`, which reads a missing item as 0.
    Converted,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Conversion {
    Number,
    Factor,
    Text,
    Boolean,
    Test,
    /// `list[i] ?? ""`
    Otherwise,
    Item,
    ItemOrNothing,
    Equals,
    LessThan,
    GreaterThan,
}

impl Conversion {
    pub fn of(term: &Term, usage: Usage) -> Option<Self> {
        Some(match (term, usage) {
            // A library may give anything at all.
            (Term::Cast { value, .. }, _) if matches!(**value, Term::Library(_)) => return None,
            (Term::Cast { to: Cast::Number, .. }, Usage::Factor) => Self::Factor,
            (Term::Cast { to: Cast::Number | Cast::NumberOrEmpty, .. }, _) => Self::Number,
            (Term::Cast { to: Cast::Text, .. }, _) => Self::Text,
            (Term::Cast { to: Cast::Boolean, .. }, Usage::Test) => Self::Test,
            (Term::Cast { to: Cast::Boolean, .. }, _) => Self::Boolean,
            (Term::Binary { operator: BinaryOp::NullishCoalescing, .. }, _) => Self::Otherwise,
            (Term::Function { name: "itemOf", .. }, Usage::Converted) => Self::ItemOrNothing,
            (Term::Function { name: "itemOf", .. }, _) => Self::Item,
            (Term::Function { name: "equals", .. }, _) => Self::Equals,
            (Term::Function { name: "lessThan", .. }, _) => Self::LessThan,
            (Term::Function { name: "greaterThan", .. }, _) => Self::GreaterThan,
            _ => return None,
        })
    }

    /// Its name in probe.js.
    pub fn probe(self) -> &'static str {
        match self {
            Self::Number => "$number",
            Self::Factor => "$factor",
            Self::Text => "$text",
            Self::Boolean => "$boolean",
            Self::Test => "$test",
            Self::Otherwise => "$otherwise",
            Self::Item => "$item",
            Self::ItemOrNothing => "$itemOrNothing",
            Self::Equals => "$equals",
            Self::LessThan => "$lessThan",
            Self::GreaterThan => "$greaterThan",
        }
    }

    /// `seen` is `None` if no replay reached it. The ordinary case is then assumed, unless the
    /// project itself puts text where the plain form would go wrong with it.
    pub fn has_to_stay(self, term: &Term, seen: Option<Seen>, texts: &Texts) -> bool {
        let operands = operands(term);
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        let (a, b) = (texts.of(first), texts.of(last));
        let (least, most) = (a.min(b), a.max(b));
        let is_doubtful =
            |text: Text| text == Text::Typed || seen.is_none() && text >= Text::Digits;
        seen == Some(Seen::Odd)
            || match self {
                Self::Otherwise => false,
                Self::Factor => most == Text::Typed,
                Self::Number | Self::Equals => is_doubtful(most),
                Self::LessThan | Self::GreaterThan => is_doubtful(least),
                Self::Boolean | Self::Test => seen.is_none() && most >= Text::Words,
                Self::Text => seen.is_none(),
                Self::Item | Self::ItemOrNothing => {
                    matches!(last, Term::Literal(_)) || b == Text::Typed
                }
            }
    }

    pub fn plain<'a>(self, term: Term<'a>, seen: Option<Seen>) -> Term<'a> {
        let mut operands = into_operands(term).into_iter();
        let mut next = || operands.next().expect("a conversion has its operands");
        let first = next();
        match (self, first) {
            (Self::Equals, first) => first.binary(BinaryOp::EqEqEq, next()),
            (Self::LessThan, first) => first.binary(BinaryOp::Lt, next()),
            (Self::GreaterThan, first) => first.binary(BinaryOp::Gt, next()),
            (Self::Item | Self::ItemOrNothing, Term::Variable(list)) => {
                Term::Element { list, index: Box::new(index(next(), seen)) }
            }
            (_, first) => first,
        }
    }
}

/// Positions count from 1, and indices from 0.
fn index(position: Term<'_>, seen: Option<Seen>) -> Term<'_> {
    match position {
        _ if seen == Some(Seen::Fraction) || seen.is_none() && divides(&position) => {
            position.math("floor").binary(BinaryOp::Sub, Term::number(1.0))
        }
        Term::Binary { left, operator: BinaryOp::Add, right } if is_one(&right) => *left,
        _ => position.binary(BinaryOp::Sub, Term::number(1.0)),
    }
}

fn is_one(term: &Term) -> bool {
    matches!(term, Term::Literal(value) if **value == crate::ir::Value::Number(1.0))
}

fn divides(term: &Term) -> bool {
    let Term::Binary { left, operator, right } = term else { return false };
    *operator == BinaryOp::Div || divides(left) || divides(right)
}

fn operands<'t, 'a>(term: &'t Term<'a>) -> Vec<&'t Term<'a>> {
    match term {
        Term::Cast { value, .. } => vec![value],
        Term::Binary { left, right, .. } => vec![left, right],
        Term::Function { arguments, .. } => arguments.iter().collect(),
        other => vec![other],
    }
}

pub fn into_operands(term: Term<'_>) -> Vec<Term<'_>> {
    match term {
        Term::Cast { value, .. } => vec![*value],
        Term::Binary { left, right, .. } => vec![*left, *right],
        Term::Function { arguments, .. } => arguments,
        other => vec![other],
    }
}
