//! Scratch evaluates a block's inputs in the order in which they are saved, which need not be the
//! order in which they are written. Only chance can tell, so only a block with two inputs that draw
//! is changed: its sides are swapped, or it moves into a method that takes them in the saved order.

use super::Lowering;
use crate::ir::{
    Action, Arithmetic, Comparison, Custom, Entry, Expr, Op, Parameter, Routine, RoutineId, Value,
};

/// An input that draws by chance.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// Among the block's saved inputs.
    pub place: usize,
    pub name: &'a str,
}

pub fn draws(op: &Op, args: &[Expr]) -> bool {
    match op {
        Op::Random => true,
        Op::Item(_) => {
            matches!(args[0].literal(), Some(Value::Text(word)) if word == "random" || word == "any")
        }
        _ => false,
    }
}

/// The operator that gives the same with its sides swapped.
fn mirrored(op: &Op) -> Option<Op> {
    match op {
        Op::Compare(Comparison::Less) => Some(Op::Compare(Comparison::Greater)),
        Op::Compare(Comparison::Greater) => Some(Op::Compare(Comparison::Less)),
        Op::Compare(Comparison::Equal)
        | Op::Arithmetic(Arithmetic::Add | Arithmetic::Multiply)
        | Op::And
        | Op::Or
        | Op::Random => Some(op.clone()),
        _ => None,
    }
}

impl Lowering<'_> {
    pub(super) fn ordered_expr(&mut self, op: Op, mut args: Vec<Expr>) -> Expr {
        if self.is_in_order(&args) {
            return self.expr(op, args);
        }
        if let Some(op) = mirrored(&op) {
            args.reverse();
            return self.expr(op, args);
        }
        // A hat cannot call a method.
        if self.is_in_hat {
            return self.expr(op, args);
        }
        let (routine, passed) = self.take_inputs(&mut args, true);
        let value = self.expr(op, args);
        self.define(routine, Action::Return, vec![value]);
        self.expr(Op::Call(routine), passed)
    }

    pub(super) fn ordered_action(
        &mut self,
        action: Action,
        mut args: Vec<Expr>,
    ) -> (Action, Vec<Expr>) {
        if self.is_in_order(&args) {
            return (action, args);
        }
        let (routine, passed) = self.take_inputs(&mut args, false);
        self.define(routine, action, args);
        (Action::Call(routine), passed)
    }

    fn is_in_order(&self, args: &[Expr]) -> bool {
        args.iter().filter_map(|arg| self.drawing.get(&arg.id)).map(|it| it.place).is_sorted()
    }

    /// Adds a method, and puts one of its parameters in the place of each input that is no literal.
    /// Gives those inputs, in the order of the parameters.
    fn take_inputs(&mut self, args: &mut [Expr], reports: bool) -> (RoutineId, Vec<Expr>) {
        let mut computed: Vec<_> = args.iter_mut().filter(|arg| arg.literal().is_none()).collect();
        computed.sort_by_key(|arg| self.drawing.get(&arg.id).map(|it| it.place));
        let first = self.program.parameters.len();
        let mut passed = Vec::new();
        for arg in computed {
            let name = self.drawing.get(&arg.id).map_or("value", |it| it.name).to_lowercase();
            let parameter = self.expr(Op::Parameter(self.program.parameters.len()), Vec::new());
            self.program.parameters.push(Parameter { name });
            passed.push(std::mem::replace(arg, parameter));
        }
        let words = "in saved order".to_owned();
        let parameters = first..self.program.parameters.len();
        self.program.routines.push(Routine {
            sprite: self.sprite,
            label: format!("one block of {}", self.label),
            entry: Entry::Custom(Custom {
                words,
                parameters,
                warp: false,
                reports,
                is_open: false,
            }),
            comments: vec!["Scratch draws by chance for these inputs in this order.".to_owned()],
            body: Vec::new(),
        });
        (self.program.routines.len() - 1, passed)
    }

    fn define(&mut self, routine: RoutineId, action: Action, args: Vec<Expr>) {
        let only = self.stmt(action, args, Vec::new(), Vec::new());
        self.program.routines[routine].body.push(only);
    }
}
