//! Scratch evaluates a block's inputs in the order in which they are saved, which need not be the
//! order in which they are written. The order shows only when two inputs both draw random numbers.
//! Such a block has its sides swapped, or moves into a method that takes them in the saved order.

use super::Lowering;
use crate::ir::{
    Action, Call, Custom, Entry, Expr, ListQuery, Op, Operator, Parameter, Routine, RoutineId,
};
use crate::project::Block;

/// An input that draws a random number.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// Its index among the block's saved inputs.
    pub place: usize,
    pub name: &'a str,
}

/// Whether the node itself draws a random number.
pub fn draws(op: &Op) -> bool {
    matches!(op, Op::Operator(Operator::Random { .. }))
        || matches!(op, Op::List { query: ListQuery::Item { position }, .. }
            if matches!(position.text(), Some("random" | "any")))
}

impl Lowering<'_> {
    /// Swaps an operator's sides if Scratch evaluates the second first, and tells whether it did.
    pub(super) fn swap_into_order(&self, sides: &mut [Expr; 2]) -> bool {
        let must_swap = !self.is_in_order(sides);
        if must_swap {
            sides.reverse();
        }
        must_swap
    }

    pub(super) fn ordered_expr<Inputs: AsMut<[Expr]>>(
        &mut self,
        block: &Block,
        mut inputs: Inputs,
        build: impl FnOnce(Inputs) -> Op,
    ) -> Expr {
        // A hat cannot call a method.
        if self.is_in_hat || self.is_in_order(inputs.as_mut()) {
            return self.expr(block, build(inputs));
        }
        let call = self.take_inputs(block, inputs.as_mut(), true);
        let value = Some(self.expr(block, build(inputs)));
        self.define(block, call.callee, Action::Return { value });
        self.expr(block, Op::Call(call))
    }

    pub(super) fn ordered_action<Inputs: AsMut<[Expr]>>(
        &mut self,
        block: &Block,
        mut inputs: Inputs,
        build: impl FnOnce(Inputs) -> Action,
    ) -> Action {
        if self.is_in_order(inputs.as_mut()) {
            return build(inputs);
        }
        let call = self.take_inputs(block, inputs.as_mut(), false);
        self.define(block, call.callee, build(inputs));
        Action::Call(call)
    }

    fn is_in_order(&self, inputs: &[Expr]) -> bool {
        inputs.iter().filter_map(|it| self.drawing.get(&it.id)).map(|it| it.place).is_sorted()
    }

    /// Adds a method, and puts one of its parameters in the place of each input that is no literal.
    /// Gives the call that passes those inputs to the method.
    fn take_inputs(&mut self, block: &Block, inputs: &mut [Expr], reports: bool) -> Call {
        let mut computed: Vec<_> = inputs.iter_mut().filter(|it| it.literal().is_none()).collect();
        computed.sort_by_key(|input| self.drawing.get(&input.id).map(|it| it.place));
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        for input in computed {
            let name = self.drawing.get(&input.id).map_or("value", |it| it.name).to_lowercase();
            let parameter = self.program.parameters.push(Parameter { name });
            parameters.push(parameter);
            arguments.push(std::mem::replace(input, self.expr(block, Op::Parameter(parameter))));
        }
        let words = "in saved order".to_owned();
        let callee = self.program.add_routine(Routine {
            sprite: self.sprite,
            origin: block.origin.clone(),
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
        Call { callee, arguments }
    }

    fn define(&mut self, block: &Block, routine: RoutineId, action: Action) {
        let only = self.stmt(block, action);
        self.program.routines[routine].body.push(only);
    }
}
