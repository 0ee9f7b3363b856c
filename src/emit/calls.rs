//! Calls of custom blocks.

use super::Emitter;
use super::ast::{self, Js, Postfix};
use crate::analysis::PlannedCall;
use crate::analysis::calls::CallForm;
use crate::ir::{Expr, RoutineId};

impl Emitter<'_> {
    pub(super) fn call(&mut self, callee: RoutineId, args: &[Expr], planned: PlannedCall) -> Js {
        let args = self.values(args);
        let mut method = ast::this().dot(&self.names.methods[callee]);
        match planned.form {
            CallForm::Direct => method.invoke(args),
            CallForm::WithoutRefresh => {
                ast::this().dot("withoutRefresh").invoke([method.invoke(args)])
            }
            CallForm::Yielding { warp, recurse } => {
                if warp {
                    method = ast::this().dot("warp").invoke([method]);
                }
                if recurse {
                    let depth = ast::number(planned.depth as f64);
                    method = ast::this().dot("recurse").invoke([depth, method]);
                }
                ast::yield_all(method.invoke(args))
            }
        }
    }
}
