//! Statements that are valid JavaScript, but do not do what they seem to: `this.hide;`,
//! `if (score = 10)`, `if (hit);`.

use std::collections::HashMap;

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::Slips;
use crate::blocks::{self, Form};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::calls::is_block;
use crate::edited::program::{FileId, Meaning, Place, TermKind};

struct Walk<'s, 'a> {
    slips: &'s mut Slips<'a>,
    file: FileId,
    /// The places that name a method of a sprite, each with whether it is a block of the runtime.
    methods: &'s HashMap<Place, bool>,
    /// The names that `let`, `const` and `import` declare, each with whether it is a constant.
    declared: HashMap<Id, bool>,
    assigned: Vec<Ident>,
}

impl Slips<'_> {
    pub(super) fn statements(&mut self) {
        let program = self.program;
        let terms =
            program.terms.iter().enumerate().filter(|it| matches!(it.1.kind, TermKind::Member(..)));
        let methods = terms.filter_map(|(id, term)| match program.meaning(id) {
            Meaning::Builtin(name) => {
                (blocks::member(name)?.form == Form::Method).then_some((term.place, true))
            }
            &Meaning::Function(unit) => is_block(program, unit).then_some((term.place, false)),
            _ => None,
        });
        let methods = &methods.collect();
        for (file, module) in program.files.iter().enumerate().filter(|it| !it.1.is_library) {
            let (declared, assigned) = Default::default();
            let mut walk = Walk { slips: self, file, methods, declared, assigned };
            module.source.module.visit_with(&mut walk);
            for name in std::mem::take(&mut walk.assigned) {
                if walk.declared.get(&name.to_id()) == Some(&true) {
                    let message = format!("`{}` is a constant, and cannot be changed", name.sym);
                    let slip = Diagnostic::error(Code::ConstantChanged, message);
                    walk.report(name.span, slip.hint("Declare it with `let` in place of `const`."));
                }
            }
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn report(&mut self, span: Span, slip: Diagnostic) {
        self.slips.report(Place { file: self.file, span }, slip);
    }

    fn code(&self, span: Span) -> &'a str {
        self.slips.program.code(Place { file: self.file, span })
    }

    fn method(&self, expr: &Expr) -> Option<bool> {
        self.methods.get(&Place { file: self.file, span: expr.as_member()?.span }).copied()
    }

    fn uncalled(&mut self, method: &Expr, outcome: &str) {
        let code = self.code(method.span());
        let slip =
            Diagnostic::warning(Code::NoEffect, format!("`{code}` is not called, so {outcome}"));
        self.report(method.span(), slip.hint(format!("Put brackets after it: `{code}()`.")));
    }

    /// An assignment in brackets of its own is the usual way to say that it is meant.
    fn condition(&mut self, test: &Expr) {
        match test {
            // So is one of a call's result, as in `while (item = queue.pop())`.
            Expr::Assign(it) if it.op == AssignOp::Assign && !it.right.is_call() => {
                let message =
                    format!("this sets `{}`, and does not compare it", self.code(it.left.span()));
                let slip = Diagnostic::warning(Code::Misleading, message);
                self.report(it.span, slip.hint("To compare, write `===` in place of `=`."));
            }
            Expr::Unary(UnaryExpr { op: UnaryOp::Bang, arg, .. }) => {
                self.condition(arg.unwrap_parens())
            }
            Expr::Bin(both) if both.op.may_short_circuit() => {
                [&both.left, &both.right].iter().for_each(|it| self.condition(it.unwrap_parens()));
            }
            Expr::Bin(outer) if is_order(outer) && outer.left.as_bin().is_some_and(is_order) => {
                let slip = Diagnostic::warning(
                    Code::Misleading,
                    "this compares the result of a comparison",
                );
                self.report(outer.span, slip.hint("Make two comparisons, as in `0 < x && x < 5`."));
            }
            _ if self.method(test) == Some(true) => self.uncalled(test, "it always counts as true"),
            _ => {}
        }
    }

    fn declare(&mut self, name: &Ident, is_constant: bool) {
        if self.declared.insert(name.to_id(), is_constant).is_some() {
            let slip =
                Diagnostic::error(Code::SyntaxError, format!("`{}` is declared twice", name.sym));
            self.report(
                name.span,
                slip.hint("Declare it once. To give it a new value, leave out `let` or `const`."),
            );
        }
    }

    fn body(&mut self, keyword: &str, body: &Stmt) {
        if body.is_empty() {
            let message =
                format!("this `;` ends the `{keyword}`, so what follows is not part of it");
            self.report(
                body.span(),
                Diagnostic::warning(Code::NoEffect, message).hint("Take the `;` away."),
            );
        }
    }
}

fn is_order(comparison: &BinExpr) -> bool {
    matches!(comparison.op, BinaryOp::Lt | BinaryOp::LtEq | BinaryOp::Gt | BinaryOp::GtEq)
}

impl Visit for Walk<'_, '_> {
    fn visit_expr_stmt(&mut self, statement: &ExprStmt) {
        let expr = statement.expr.unwrap_parens();
        let waited_for = expr.as_yield_expr().and_then(|it| it.arg.as_deref());
        match expr {
            _ if self.method(waited_for.unwrap_or(expr)).is_some() => {
                self.uncalled(waited_for.unwrap_or(expr), "it does not run");
            }
            Expr::Bin(binary) if !binary.op.may_short_circuit() => {
                let hint = match binary.op {
                    BinaryOp::EqEq | BinaryOp::EqEqEq => {
                        "To set a value, write one `=`.".to_owned()
                    }
                    BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div => {
                        format!("To change a value, write `{}=`.", binary.op)
                    }
                    _ => "Use it in an `if`, or keep it in a variable.".to_owned(),
                };
                let slip = Diagnostic::warning(
                    Code::NoEffect,
                    "this works out a value and throws it away",
                );
                self.report(binary.span, slip.hint(hint));
            }
            _ => {}
        }
        statement.visit_children_with(self);
    }

    fn visit_if_stmt(&mut self, statement: &IfStmt) {
        self.condition(&statement.test);
        if statement.alt.is_none() {
            self.body("if", &statement.cons);
        }
        statement.visit_children_with(self);
    }

    fn visit_while_stmt(&mut self, statement: &WhileStmt) {
        self.condition(&statement.test);
        statement.visit_children_with(self);
    }

    fn visit_do_while_stmt(&mut self, statement: &DoWhileStmt) {
        self.condition(&statement.test);
        statement.visit_children_with(self);
    }

    fn visit_for_stmt(&mut self, statement: &ForStmt) {
        statement.test.iter().for_each(|test| self.condition(test));
        statement.visit_children_with(self);
    }

    fn visit_cond_expr(&mut self, conditional: &CondExpr) {
        self.condition(conditional.test.unwrap_parens());
        conditional.visit_children_with(self);
    }

    /// A loop with an empty body is an idiom, but not when a block follows it.
    fn visit_stmts(&mut self, statements: &[Stmt]) {
        for pair in statements.windows(2) {
            match pair {
                [Stmt::While(it), Stmt::Block(_)] => self.body("while", &it.body),
                [Stmt::For(it), Stmt::Block(_)] => self.body("for", &it.body),
                _ => {}
            }
        }
        statements.visit_children_with(self);
    }

    fn visit_var_decl(&mut self, declaration: &VarDecl) {
        for declarator in declaration.decls.iter().filter(|_| declaration.kind != VarDeclKind::Var)
        {
            let properties = declarator.name.as_object().into_iter().flat_map(|it| &it.props);
            let shorthands = properties.filter_map(|it| Some(&it.as_assign()?.key));
            for name in shorthands.chain(declarator.name.as_ident()) {
                self.declare(name, declaration.kind == VarDeclKind::Const);
            }
        }
        declaration.visit_children_with(self);
    }

    /// The parser lets `{ speed = 0 }` pass, and no engine does.
    fn visit_assign_prop(&mut self, property: &AssignProp) {
        let label =
            self.slips.program.label(Place { file: self.file, span: property.key.span }, "");
        let slip =
            Diagnostic::error(Code::SyntaxError, "inside `{ }`, a name gets its value with `:`");
        self.slips
            .found
            .fatal
            .push(slip.label(label).hint(format!("Write `{}: …`.", property.key.sym)));
    }

    fn visit_import_specifier(&mut self, specifier: &ImportSpecifier) {
        self.declare(specifier.local(), true);
    }

    fn visit_assign_expr(&mut self, assignment: &AssignExpr) {
        if self
            .code(assignment.span.with_lo(assignment.left.span_hi()))
            .trim_start()
            .starts_with("=+ ")
        {
            let slip = Diagnostic::warning(
                Code::Misleading,
                "`=+` sets the value, and does not add to it",
            );
            self.report(assignment.span, slip.hint("Write `+=`."));
        }
        self.assigned.extend(assignment.left.as_ident().map(|name| name.id.clone()));
        assignment.visit_children_with(self);
    }

    fn visit_update_expr(&mut self, update: &UpdateExpr) {
        self.assigned.extend(update.arg.as_ident().cloned());
        update.visit_children_with(self);
    }
}
