//! Runs after swc's fixer, and leaves the parentheses that Prettier would.

use swc_common::{DUMMY_SP, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

pub struct Clarify;

fn wrap(expr: &mut Box<Expr>) {
    **expr = ParenExpr { span: DUMMY_SP, expr: expr.take() }.into();
}

/// Whether `inner` reads badly as an operand of `outer`, as in `a && b || c` or `a % b + c`.
fn is_unclear(inner: BinaryOp, outer: BinaryOp) -> bool {
    use BinaryOp::*;
    match (inner, outer) {
        (LogicalAnd, LogicalOr) | (Mod, Add | Sub) => true,
        (Mul | Div | Mod, Mul | Div | Mod) => inner != outer || inner == Mod,
        (EqEq | NotEq | EqEqEq | NotEqEq, EqEq | NotEq | EqEqEq | NotEqEq) => true,
        (_, LShift | RShift | ZeroFillRShift) => true,
        (_, BitAnd | BitOr | BitXor) => inner != outer,
        _ => false,
    }
}

impl VisitMut for Clarify {
    fn visit_mut_bin_expr(&mut self, binary: &mut BinExpr) {
        binary.visit_mut_children_with(self);
        for operand in [&mut binary.left, &mut binary.right] {
            if operand.as_bin().is_some_and(|inner| is_unclear(inner.op, binary.op)) {
                wrap(operand);
            }
        }
    }

    fn visit_mut_unary_expr(&mut self, unary: &mut UnaryExpr) {
        unary.visit_mut_children_with(self);
        let needs_them = match &*unary.arg {
            // The fixer prints `-(2 * 3)` as `-2 * 3`, which is wrong in `x / -(2 * 3)`.
            Expr::Bin(_) => true,
            Expr::Unary(inner) => {
                inner.op == unary.op && matches!(unary.op, UnaryOp::Minus | UnaryOp::Plus)
            }
            Expr::Lit(Lit::Num(number)) => {
                unary.op == UnaryOp::Minus && number.value.is_sign_negative()
            }
            _ => false,
        };
        if needs_them {
            wrap(&mut unary.arg);
        }
    }

    fn visit_mut_member_expr(&mut self, member: &mut MemberExpr) {
        member.visit_mut_children_with(self);
        if matches!(*member.obj, Expr::Lit(Lit::Num(_))) {
            wrap(&mut member.obj);
        }
    }

    fn visit_mut_cond_expr(&mut self, conditional: &mut CondExpr) {
        conditional.visit_mut_children_with(self);
        if conditional.cons.is_cond() {
            wrap(&mut conditional.cons);
        }
    }

    fn visit_mut_expr_or_spread(&mut self, argument: &mut ExprOrSpread) {
        argument.visit_mut_children_with(self);
        if let Expr::Paren(paren) = &mut *argument.expr
            && paren.expr.is_yield_expr()
        {
            argument.expr = paren.expr.take();
        }
    }
}
