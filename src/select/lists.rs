//! The list blocks. A list is an array, and is indexed directly where the position allows.

use super::{AfterPromise, BinaryOp, Cast, Selector, Step, Term};
use crate::analysis::types::{EMPTY, NAN, NUMBER, POSITION_WORD, TEXT, Type};
use crate::ir::{Arithmetic, Expr, ListChange, ListQuery, Op, Operator, Value, VariableId};

impl<'a> Selector<'a> {
    pub(super) fn change(self, list: VariableId, change: &'a ListChange) -> Step<'a> {
        let call = match change {
            ListChange::Add { item } => self.general("addItem", list, &[item]),
            ListChange::Delete { position } => self.general("deleteItem", list, &[position]),
            ListChange::Clear => self.general("deleteAllItems", list, &[]),
            ListChange::Insert { position, item } => {
                self.general("insertItem", list, &[position, item])
            }
            ListChange::Replace { position, item } => match self.store(list, position, item) {
                Some(store) => return store,
                None => self.general("replaceItem", list, &[position, item]),
            },
        };
        Step::Run { call, if_waited: AfterPromise::Nothing }
    }

    pub(super) fn query(self, list: VariableId, query: &'a ListQuery) -> Term<'a> {
        match query {
            ListQuery::Item { position } => self.item(list, position),
            ListQuery::Position { item } => self.general("positionOf", list, &[item]),
            ListQuery::Has { item } => self.general("hasItem", list, &[item]),
            ListQuery::Count => Term::Variable(list).length(),
            ListQuery::Items => self.general("joinItems", list, &[]),
        }
    }

    /// The general form of a list block, which is a function of the runtime.
    fn general(self, function: &'static str, list: VariableId, inputs: &[&'a Expr]) -> Term<'a> {
        let values = inputs.iter().map(|input| self.value(input));
        Term::function(function, [Term::Variable(list)].into_iter().chain(values))
    }

    /// Where speed matters `replace item` is written out, so that V8 sees only one kind of array at
    /// each store. The position is evaluated twice and the item perhaps never, so both must be simple.
    fn store(self, list: VariableId, position: &'a Expr, item: &'a Expr) -> Option<Step<'a>> {
        let known = self.type_of(position);
        let is_simple = matches!(position.op, Op::Variable(_) | Op::Parameter(_) | Op::Literal(_));
        let is_whole = known.is(NUMBER | NAN | EMPTY) && known.may_be(NUMBER) && known.whole;
        if !(self.is_hot && is_simple && is_whole && known.high >= 1.0) || self.has_effects(item) {
            return None;
        }
        let length = Term::Variable(list).length();
        let mut exists = match position.literal() {
            Some(_) => length.binary(BinaryOp::GtEq, self.value(position)),
            None => self.value(position).binary(BinaryOp::LtEq, length),
        };
        if !(known.is(NUMBER) && known.low >= 1.0) {
            let is_positive = self.value(position).binary(BinaryOp::GtEq, Term::number(1.0));
            exists = is_positive.binary(BinaryOp::LogicalAnd, exists);
        }
        Some(Step::Store { exists, element: self.element(list, position), item: self.value(item) })
    }

    fn item(self, list: VariableId, position: &'a Expr) -> Term<'a> {
        if !self.is_indexable(position) {
            return self.general("itemOf", list, &[position]);
        }
        self.element(list, position).binary(BinaryOp::NullishCoalescing, Term::text(""))
    }

    pub(super) fn item_as_number(self, list: VariableId, position: &'a Expr) -> Term<'a> {
        let known = self.analysis.types.held(list).or(Type::only(EMPTY));
        if !self.is_indexable(position) {
            self.item(list, position).cast(known, Cast::Number)
        } else if self.analysis.types.held(list).is(NUMBER) {
            self.element(list, position).binary(BinaryOp::NullishCoalescing, Term::number(0.0))
        } else {
            self.element(list, position).cast(known, Cast::Number)
        }
    }

    pub(super) fn is_indexable(self, position: &Expr) -> bool {
        let known = self.type_of(position);
        match position.literal() {
            Some(Value::Text(word)) => word == "last",
            Some(Value::Number(_) | Value::Boolean(_)) => known.low >= 1.0,
            None if known.may_be(POSITION_WORD) => false,
            None => self.is_hot || known.whole && !known.may_be(TEXT),
        }
    }

    /// The item at an indexable position, or `undefined` beyond the ends of the list.
    pub(super) fn element(self, list: VariableId, position: &'a Expr) -> Term<'a> {
        match position.text() {
            Some(_) => Term::LastElement { list },
            None => Term::Element { list, index: Box::new(self.index(position)) },
        }
    }

    /// The index for a position. Positions count from 1, and indices from 0.
    pub(super) fn index(self, position: &'a Expr) -> Term<'a> {
        if let Some(position) = position.number() {
            return Term::number(position.floor() - 1.0);
        }
        let (start, step) = if !self.type_of(position).as_number().whole {
            (self.factor(position).math("floor"), -1.0)
        } else if let Some((base, step)) = offset(position) {
            let step = step - 1.0;
            (if step < 0.0 { self.factor(base) } else { self.summand(base) }, step)
        } else {
            (self.factor(position), -1.0)
        };
        if step == 0.0 {
            return start;
        }
        let operator = if step < 0.0 { BinaryOp::Sub } else { BinaryOp::Add };
        start.binary(operator, Term::number(step.abs()))
    }
}

/// Splits `i + 1` into `i` and 1, so that the index `i + 1 - 1` can be written as `i`. The two
/// differ only where a number is too large to be any list's index.
fn offset(position: &Expr) -> Option<(&Expr, f64)> {
    let Op::Operator(Operator::Arithmetic { operator, left, right }) = &position.op else {
        return None;
    };
    let step = right.number().filter(|step| step.abs() < 1e9)?;
    match operator {
        Arithmetic::Add => Some((left, step)),
        Arithmetic::Subtract => Some((left, -step)),
        Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Modulo => None,
    }
}
