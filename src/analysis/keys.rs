//! Which keys a project listens for. The player shows those on a touch screen.

use std::collections::BTreeSet;

use crate::blocks::{Row, Slot};
use crate::ir::{Entry, Expr, Op, Operator, Program, Value};

/// The keys that blocks name outright. The player learns the computed ones as they are asked about.
pub fn named_keys(program: &Program) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    let mut note = |block: &Row, inputs: &[Expr]| {
        for (slot, input) in block.slots.iter().zip(inputs) {
            let is_text = input.literal().is_none_or(|it| matches!(it, Value::Text(_)));
            if matches!(slot, Slot::Key(_)) && is_text {
                keys.extend(spelled_out(input));
            }
        }
    };
    for routine in &program.routines {
        if let Entry::Hat { block, input } = &routine.entry {
            note(block, input.as_slice());
        }
        routine.each_expr(&mut |expr| {
            if let Op::Sense { block, inputs, .. } = &expr.op {
                note(block, inputs);
            }
        });
    }
    keys
}

/// People put a key that the menu lacks in a `join` block, which is written as one text.
fn spelled_out(expr: &Expr) -> Option<String> {
    if let Op::Operator(Operator::Join { left, right }) = &expr.op {
        return Some(spelled_out(left)? + &spelled_out(right)?);
    }
    expr.literal().map(Value::to_string)
}
