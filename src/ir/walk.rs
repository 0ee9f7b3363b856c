//! The children of each node, for the passes that treat most nodes alike.

use std::collections::BTreeSet;

use super::{Action, Expr, ListChange, ListQuery, Loop, Op, Operator, Routine, Stmt};
use crate::declarations::{Form, Libraries, LibraryBlock};

/// A node has up to two inputs with names of their own, or else a row of them.
type Inputs<'a> = ([Option<&'a Expr>; 2], &'a [Expr]);

const NONE: Inputs = ([None, None], &[]);

fn one(input: &Expr) -> Inputs<'_> {
    ([Some(input), None], &[])
}

fn two<'a>(first: &'a Expr, second: &'a Expr) -> Inputs<'a> {
    ([Some(first), Some(second)], &[])
}

fn many(inputs: &[Expr]) -> Inputs<'_> {
    ([None, None], inputs)
}

/// Visits a stack and all that is nested in it, in the order of the source.
pub fn each_stmt<'a>(body: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in body {
        visit(stmt);
        stmt.bodies().for_each(|body| each_stmt(body, visit));
    }
}

impl Routine {
    /// Visits every expression, the hat's included.
    pub fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.hat_input().into_iter().for_each(|input| input.each(visit));
        each_stmt(&self.body, &mut |stmt| stmt.each_expr(visit));
    }

    /// The blocks of libraries that it uses.
    pub fn library_blocks(&self) -> BTreeSet<LibraryBlock> {
        let mut blocks = BTreeSet::new();
        each_stmt(&self.body, &mut |stmt| {
            if let Action::Library { call, .. } = &stmt.action {
                blocks.insert(call.block);
            }
        });
        self.each_expr(&mut |expr| {
            if let Op::Library(call) = &expr.op {
                blocks.insert(call.block);
            }
        });
        blocks
    }
}

impl Stmt {
    /// Its own inputs, in the order in which they are evaluated.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr> {
        let (named, row) = match &self.action {
            Action::Set { value, .. } | Action::Return { value: Some(value) } => one(value),
            Action::Return { value: None } | Action::Group { .. } => NONE,
            Action::List { change, .. } => match change {
                ListChange::Add { item } => one(item),
                ListChange::Delete { position } => one(position),
                ListChange::Clear => NONE,
                ListChange::Insert { position, item } | ListChange::Replace { position, item } => {
                    two(position, item)
                }
            },
            Action::If { condition, .. } | Action::WaitUntil { condition } => one(condition),
            Action::Loop { kind, .. } => match kind {
                Loop::Repeat { times } => one(times),
                Loop::While { condition } => one(condition),
                Loop::Forever => NONE,
                Loop::ForEach { last, .. } => one(last),
            },
            Action::Call(call) => many(&call.arguments),
            Action::Library { call, .. } => many(&call.inputs),
            Action::Command { inputs, .. } | Action::Skip { inputs } => many(inputs),
        };
        named.into_iter().flatten().chain(row)
    }

    /// The stacks inside a C block.
    pub fn bodies(&self) -> impl Iterator<Item = &[Self]> {
        let (named, row): (_, &[Vec<Self>]) = match &self.action {
            Action::If { then, otherwise, .. } => ([Some(then), Some(otherwise)], &[]),
            Action::Loop { body, .. } | Action::Group { body } => ([Some(body), None], &[]),
            Action::Library { stacks, .. } => ([None, None], stacks),
            Action::Set { .. }
            | Action::List { .. }
            | Action::WaitUntil { .. }
            | Action::Call(_)
            | Action::Return { .. }
            | Action::Command { .. }
            | Action::Skip { .. } => ([None, None], &[]),
        };
        named.into_iter().flatten().chain(row).map(Vec::as_slice)
    }

    /// Visits all that is in its own inputs, and nothing of the statements within it.
    pub fn each_expr<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.inputs().for_each(|input| input.each(visit));
    }
}

impl Expr {
    /// Its own inputs, in the order in which they are evaluated.
    pub fn inputs(&self) -> impl Iterator<Item = &Self> {
        let (named, row) = match &self.op {
            Op::Literal(_) | Op::Variable(_) | Op::VariableOf(_) | Op::Parameter(_) => NONE,
            Op::Operator(operator) => match operator {
                Operator::Arithmetic { left, right, .. }
                | Operator::Compare { left, right, .. }
                | Operator::And { left, right }
                | Operator::Or { left, right }
                | Operator::Join { left, right } => two(left, right),
                Operator::Math { input, .. } => one(input),
                Operator::Not { condition } => one(condition),
                Operator::Random { from, to } => two(from, to),
                Operator::Letter { text, position } => two(text, position),
                Operator::Length { text } => one(text),
                Operator::Contains { text, part } => two(text, part),
            },
            Op::List { query, .. } => match query {
                ListQuery::Item { position } => one(position),
                ListQuery::Position { item } | ListQuery::Has { item } => one(item),
                ListQuery::Count | ListQuery::Items => NONE,
            },
            Op::Sense { inputs, .. } => many(inputs),
            Op::Attribute { sprite, .. } => one(sprite),
            Op::Call(call) => many(&call.arguments),
            Op::Library(call) => many(&call.inputs),
        };
        named.into_iter().flatten().chain(row)
    }

    /// Visits the inputs and then the expression, as they are evaluated.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        self.inputs().for_each(|input| input.each(visit));
        visit(self);
    }

    /// Whether the test holds for the expression, or for any that is nested in it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.inputs().any(|input| input.any(test))
    }

    /// Whether it calls a custom block, or a library's block that may have to wait.
    pub fn may_yield(&self, libraries: &Libraries) -> bool {
        self.any(&mut |expr| {
            matches!(expr.op, Op::Call(_))
                || matches!(&expr.op, Op::Library(call) if libraries[call.block].form != Form::Plain)
        })
    }
}
