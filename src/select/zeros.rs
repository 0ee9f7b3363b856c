//! `(0) - (x)` is `-x`, except that for an `x` of 0 the one gives 0 and the other -0. Nothing shows
//! the sign of a zero but dividing by it, and the angle to a sprite that is no distance away.

use crate::analysis::{Analysis, Subject};
use crate::ir::{Action, Arithmetic, Op, Operator, each_stmt};

/// Whether anything in the program could tell -0 from 0.
pub fn sign_matters(subject: Subject, analysis: &Analysis) -> bool {
    let program = subject.program;
    let mut matters = analysis.withheld.is_some()
        || program.library_blocks.iter().any(|&block| !subject.libraries.is_built_in(block));
    for routine in &program.routines {
        matters |= routine.is_open();
        each_stmt(&routine.body, &mut |stmt| {
            matters |= matches!(stmt.action, Action::Command { block, .. } if block.name.starts_with("pointTowards"));
        });
        routine.each_expr(&mut |expr| {
            if let Op::Operator(Operator::Arithmetic {
                operator: Arithmetic::Divide, right, ..
            }) = &expr.op
            {
                matters |= right.literal().is_none()
                    && analysis.types.of(right).as_number().may_equal(0.0);
            }
        });
    }
    matters
}
