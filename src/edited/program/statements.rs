//! Reads statements, imports and exports, and counts the C blocks round what is in them.

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::load::Origin;
use super::reader::Reader;
use super::{Loop, Program, TermId, TermKind, UnitKind, Usage};

impl Reader<'_> {
    fn imported(&mut self, from: &Str, name: Option<String>, span: Span) -> TermId {
        let kind = match self.origins[&*from.value.to_string_lossy()] {
            Origin::Runtime => TermKind::Runtime(name),
            Origin::Module(file) => TermKind::Import(file, name),
            Origin::Elsewhere => TermKind::Unknown,
        };
        self.term(kind, span)
    }

    /// Reads the body of a C block.
    fn inside(&mut self, body: &impl VisitWith<Self>) {
        self.context.depth += 1;
        body.visit_with(self);
        self.context.depth -= 1;
    }

    /// Reads a loop, and records it if nothing but its condition can end it.
    fn repeat(
        &mut self,
        span: Span,
        keyword: &str,
        [test, update]: [Option<&Expr>; 2],
        body: &Stmt,
    ) {
        let lengths = |it: &Program| [it.calls.len(), it.terms.len(), it.writes.len()];
        let (exits, start) = (self.context.exits, lengths(self.program));
        update.inspect(|update| _ = self.value(update));
        let term = test.map(|test| self.free_value(test));
        let is_left = self.breakable(body);
        let constant = test.map_or(Some(true), |test| match test.unwrap_parens() {
            Expr::Lit(Lit::Bool(value)) => Some(value.value),
            Expr::Lit(Lit::Num(number)) => Some(number.value != 0.0),
            _ => None,
        });
        if constant != Some(false) && !is_left && exits == self.context.exits {
            let place = self.place(span.with_hi(span.lo + BytePos(keyword.len() as u32)));
            let [calls, terms, writes] = [0, 1, 2].map(|at| start[at]..lengths(self.program)[at]);
            let test = term.filter(|_| constant.is_none());
            self.program.busy_loops.push(Loop { place, test, calls, terms, writes });
        }
    }

    /// Reads a body that `break` can leave, and tells whether one does.
    fn breakable(&mut self, body: &impl VisitWith<Self>) -> bool {
        self.context.breakable.push(false);
        self.inside(body);
        self.context.breakable.pop() == Some(true)
    }

    fn for_each(&mut self, target: &ForHead, item: TermId, body: &Stmt) {
        match target {
            ForHead::VarDecl(it) => it.decls.iter().for_each(|it| self.bind(&it.name, item)),
            ForHead::UsingDecl(it) => it.decls.iter().for_each(|it| self.bind(&it.name, item)),
            ForHead::Pat(pattern) => self.assign_pattern(pattern, item),
        }
        self.breakable(body);
    }
}

fn export_name(name: &ModuleExportName) -> String {
    name.atom().to_string()
}

impl Visit for Reader<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.value(expr);
    }

    fn visit_stmts(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if self.context.depth == 0 {
                self.context.statement_end = statement.span_hi();
            }
            match statement {
                Stmt::Block(block) => self.inside(block),
                _ => statement.visit_with(self),
            }
        }
    }

    fn visit_expr_stmt(&mut self, statement: &ExprStmt) {
        self.context.statement = Some(statement.expr.span());
        self.used(&statement.expr, Usage::Discarded);
    }

    fn visit_var_declarator(&mut self, declarator: &VarDeclarator) {
        match (&declarator.init, &declarator.name) {
            (Some(value), pattern) => {
                let value = self.free_value(value);
                self.bind(pattern, value);
            }
            (None, pattern) => pattern.as_ident().into_iter().for_each(|it| self.declare(it, None)),
        }
    }

    fn visit_fn_decl(&mut self, declaration: &FnDecl) {
        let kind = self.function_kind();
        let function = self.keyword_function(kind, Some(&declaration.ident), &declaration.function);
        self.declare(&declaration.ident, Some(function));
    }

    fn visit_class_decl(&mut self, declaration: &ClassDecl) {
        self.class(Some(&declaration.ident), &declaration.class);
    }

    fn visit_if_stmt(&mut self, statement: &IfStmt) {
        self.free_value(&statement.test);
        self.inside(&statement.cons);
        self.inside(&statement.alt);
    }

    fn visit_while_stmt(&mut self, statement: &WhileStmt) {
        self.repeat(statement.span, "while", [Some(&statement.test), None], &statement.body);
    }

    fn visit_do_while_stmt(&mut self, statement: &DoWhileStmt) {
        self.repeat(statement.span, "do", [Some(&statement.test), None], &statement.body);
    }

    fn visit_for_stmt(&mut self, statement: &ForStmt) {
        statement.init.visit_with(self);
        self.repeat(
            statement.span,
            "for",
            [statement.test.as_deref(), statement.update.as_deref()],
            &statement.body,
        );
    }

    fn visit_for_of_stmt(&mut self, statement: &ForOfStmt) {
        let items = self.used(&statement.right, Usage::Iterated);
        let item = self.term(TermKind::Member(items, None), statement.right.span());
        self.for_each(&statement.left, item, &statement.body);
    }

    fn visit_for_in_stmt(&mut self, statement: &ForInStmt) {
        statement.right.visit_with(self);
        let key = self.term(TermKind::Template, statement.left.span());
        self.for_each(&statement.left, key, &statement.body);
    }

    fn visit_switch_stmt(&mut self, statement: &SwitchStmt) {
        statement.discriminant.visit_with(self);
        for case in &statement.cases {
            case.test.visit_with(self);
            match &case.cons[..] {
                [block @ Stmt::Block(_)] => self.breakable(block),
                _ => self.breakable(&case.cons),
            };
        }
    }

    fn visit_try_stmt(&mut self, statement: &TryStmt) {
        self.inside(&statement.block);
        if let Some(handler) = &statement.handler {
            let error = self.term(TermKind::Unknown, handler.span);
            handler.param.iter().for_each(|pattern| self.bind(pattern, error));
            self.inside(&handler.body);
        }
        self.inside(&statement.finalizer);
    }

    fn visit_break_stmt(&mut self, statement: &BreakStmt) {
        match (&statement.label, self.context.breakable.last_mut()) {
            (None, Some(is_left)) => *is_left = true,
            _ => self.context.exits += 1,
        }
    }

    fn visit_continue_stmt(&mut self, statement: &ContinueStmt) {
        self.context.exits += usize::from(statement.label.is_some());
    }

    fn visit_return_stmt(&mut self, statement: &ReturnStmt) {
        self.context.exits += 1;
        let value = statement.arg.as_ref().map(|value| self.free_value(value));
        self.current().returns.extend(value);
    }

    fn visit_throw_stmt(&mut self, statement: &ThrowStmt) {
        self.context.exits += 1;
        let thrown = self.value(&statement.arg);
        // What is thrown can be caught anywhere, as what is in an array can be read anywhere.
        self.term(TermKind::Array(vec![thrown]), statement.span);
    }

    fn visit_import_decl(&mut self, import: &ImportDecl) {
        for specifier in &import.specifiers {
            let name = match specifier {
                ImportSpecifier::Named(it) => {
                    Some(it.imported.as_ref().map_or_else(|| it.local.sym.to_string(), export_name))
                }
                ImportSpecifier::Default(_) => Some("default".to_owned()),
                ImportSpecifier::Namespace(_) => None,
            };
            let value = self.imported(&import.src, name, specifier.span());
            if let TermKind::Runtime(Some(name)) = &self.program.terms[value].kind
                && name.starts_with("when")
            {
                self.hats.insert(specifier.local().to_id());
            }
            self.declare(specifier.local(), Some(value));
        }
    }

    fn visit_export_decl(&mut self, export: &ExportDecl) {
        export.decl.visit_with(self);
        let names: Vec<&Ident> = match &export.decl {
            Decl::Class(it) => vec![&it.ident],
            Decl::Fn(it) => vec![&it.ident],
            Decl::Var(it) => {
                it.decls.iter().filter_map(|it| Some(&it.name.as_ident()?.id)).collect()
            }
            _ => Vec::new(),
        };
        for name in names {
            let value = self.name(name);
            self.exports.insert(name.sym.to_string(), value);
        }
    }

    fn visit_export_default_decl(&mut self, export: &ExportDefaultDecl) {
        let value = match &export.decl {
            DefaultDecl::Class(it) => self.class(it.ident.as_ref(), &it.class),
            DefaultDecl::Fn(it) => self.function_expression(UnitKind::Function, it),
            DefaultDecl::TsInterfaceDecl(_) => return,
        };
        self.exports.insert("default".to_owned(), value);
    }

    fn visit_export_default_expr(&mut self, export: &ExportDefaultExpr) {
        let value = self.value(&export.expr);
        self.exports.insert("default".to_owned(), value);
    }

    fn visit_named_export(&mut self, export: &NamedExport) {
        for specifier in export.specifiers.iter().filter_map(ExportSpecifier::as_named) {
            let value = match (&export.src, &specifier.orig) {
                (None, ModuleExportName::Ident(name)) => self.name(name),
                (Some(from), name) => self.imported(from, Some(export_name(name)), specifier.span),
                (None, ModuleExportName::Str(_)) => continue,
            };
            let name = specifier.exported.as_ref().unwrap_or(&specifier.orig);
            self.exports.insert(export_name(name), value);
        }
    }

    fn visit_export_all(&mut self, export: &ExportAll) {
        if let Origin::Module(file) = self.origins[&*export.src.value.to_string_lossy()] {
            self.forwards.push(file);
        }
    }
}
