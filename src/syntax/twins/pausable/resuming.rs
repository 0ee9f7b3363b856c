//! Lets a plain function be left at a pause, and entered again just after it.
//!
//! A generator would be simpler, but V8 runs a small one two to four times as slowly. Here a pause
//! is a statement `if (…) break BODY`. The function is rewritten round those:
//!
//! ```js
//! let at = 0, i;
//! if (turns.frame) ({ 0: at, 1: i } = restore());
//! BODY: {
//!   if (at === 0) i = 0;
//!   for (; at !== 0 || i < n; i++) {
//!     if (at === 0) { if (isLate) { at = 1; break BODY; } } else at = 0;
//!     work();
//!   }
//!   return;
//! }
//! save(twin, at, i);
//! ```
//!
//! Until a function has been resumed, V8 knows that `at` is 0, and leaves out each test of it.

use std::collections::HashSet;

use indexmap::IndexSet;
use swc_common::util::take::Take;
use swc_common::{DUMMY_SP, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::super::beside::Beside;
use crate::syntax::build::{self, Postfix};

/// Whether a plain function is simple enough. All that the compiler writes is, unless it has a
/// lambda, or `may_pause` holds for a call whose value it uses.
pub fn is_possible(function: &Function, may_pause: &dyn Fn(&Expr) -> bool) -> bool {
    let mut survey = Survey::new(may_pause);
    for parameter in &function.params {
        survey.is_simple &= parameter.pat.is_ident();
        survey.declare(&parameter.pat);
    }
    function.body.visit_with(&mut survey);
    // A local moves to the top of the function. There it must neither hide a name from outside, nor
    // keep a use before its declaration from failing.
    survey.is_simple && survey.declared.is_disjoint(&survey.used_out_of_scope)
}

struct Survey<'a> {
    may_pause: &'a dyn Fn(&Expr) -> bool,
    is_simple: bool,
    in_scope: IndexSet<String>,
    declared: HashSet<String>,
    used_out_of_scope: HashSet<String>,
}

impl<'a> Survey<'a> {
    fn new(may_pause: &'a dyn Fn(&Expr) -> bool) -> Self {
        let (in_scope, declared, used_out_of_scope) = Default::default();
        Self { may_pause, is_simple: true, in_scope, declared, used_out_of_scope }
    }

    fn declare(&mut self, pattern: &Pat) {
        for name in bindings(pattern) {
            self.is_simple &= self.in_scope.insert(name.sym.to_string()) && name.sym != "undefined";
            self.declared.insert(name.sym.to_string());
        }
    }
}

impl Visit for Survey<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        let outer = self.in_scope.len();
        match stmt {
            Stmt::Expr(it) if (self.may_pause)(&it.expr) => it.expr.visit_children_with(self),
            Stmt::Decl(Decl::Var(declaration)) => return declaration.visit_with(self),
            Stmt::Block(_) | Stmt::If(_) | Stmt::While(_) | Stmt::For(_) => {
                stmt.visit_children_with(self)
            }
            Stmt::Expr(_) | Stmt::Return(_) | Stmt::Throw(_) => stmt.visit_children_with(self),
            Stmt::Empty(_) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::Debugger(_) => {}
            _ => self.is_simple = false,
        }
        self.in_scope.truncate(outer);
    }

    fn visit_var_decl(&mut self, declaration: &VarDecl) {
        self.is_simple &= declaration.kind != VarDeclKind::Var;
        declaration.decls.iter().for_each(|it| self.declare(&it.name));
        declaration.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        self.is_simple &= !(expr.is_arrow() || expr.is_class() || (self.may_pause)(expr));
        expr.visit_children_with(self);
    }

    fn visit_function(&mut self, _: &Function) {
        self.is_simple = false;
    }

    fn visit_ident(&mut self, name: &Ident) {
        self.is_simple &= name.sym != "arguments" && name.sym != "eval";
        if !self.in_scope.contains(&*name.sym) {
            self.used_out_of_scope.insert(name.sym.to_string());
        }
    }
}

fn bindings(pattern: &Pat) -> Vec<Ident> {
    struct Bindings(Vec<Ident>);
    impl Visit for Bindings {
        fn visit_binding_ident(&mut self, name: &BindingIdent) {
            self.0.push(name.id.clone());
        }

        fn visit_expr(&mut self, _: &Expr) {}
    }
    let mut found = Bindings(Vec::new());
    pattern.visit_with(&mut found);
    found.0
}

/// `if (condition) break BODY;`
pub fn pause_if(condition: Expr, names: &Beside) -> Stmt {
    let label = Some(names.own("Body").as_str().into());
    build::if_stmt(condition, BreakStmt { span: DUMMY_SP, label }.into(), None)
}

/// `itself` is the expression that names the function.
pub fn rewrite(function: &mut Function, itself: Expr, names: &Beside) {
    let Some(body) = &mut function.body else { return };
    let mut resumer = Resumer { names, pauses: 0, locals: IndexSet::new() };
    let mut stmts = resumer.stmts(body.stmts.take());
    stmts.push(build::return_stmt(None));

    let at = names.own("At");
    let parameters = function.params.iter().flat_map(|it| bindings(&it.pat));
    // The depth of a recursion starts from 0 again, since each frame is resumed on an empty stack.
    let parameters = parameters.map(|it| it.sym.to_string()).filter(|it| *it != names.own("Depth"));
    let saved: Vec<_> =
        [at.clone()].into_iter().chain(parameters).chain(resumer.locals.iter().cloned()).collect();
    let pattern = |name: &String| Pat::Ident(name.as_str().into());
    let declarator = |name, init: Option<Expr>| VarDeclarator {
        span: DUMMY_SP,
        name: pattern(name),
        init: init.map(Box::new),
        definite: false,
    };
    let locals = resumer.locals.iter().map(|name| declarator(name, None));
    let decls = [declarator(&at, Some(build::number(0.0)))].into_iter().chain(locals).collect();
    // An array pattern would be so much bytecode that V8 would no longer inline the function.
    let by_index = |(index, name)| {
        let key = PropName::Num(Number::from(index));
        ObjectPatProp::KeyValue(KeyValuePatProp { key, value: Box::new(pattern(name)) })
    };
    let props = saved.iter().enumerate().map(by_index).collect();
    let targets = ObjectPat { span: DUMMY_SP, props, optional: false, type_ann: None };
    let restore = assignment(targets.into(), names.own_name("").dot("restore").invoke([]));
    let values = [itself].into_iter().chain(saved.iter().map(|name| build::name(name)));
    let label = names.own("Body").as_str().into();
    body.stmts = vec![
        VarDecl { kind: VarDeclKind::Let, decls, ..VarDecl::default() }.into(),
        build::if_stmt(names.own_name("Turns").dot("frame"), restore.into_stmt(), None),
        LabeledStmt { span: DUMMY_SP, label, body: Box::new(build::block(stmts)) }.into(),
        names.own_name("").dot("save").invoke(values).into_stmt(),
    ];
}

fn assignment(target: Pat, value: Expr) -> Expr {
    let left = AssignTarget::try_from(target).expect("what is declared can be assigned to");
    AssignExpr { span: DUMMY_SP, op: AssignOp::Assign, left, right: Box::new(value) }.into()
}

/// Numbers the pauses from 1, in the order of the code. While `at` is not 0, the code is on its way
/// to that pause, and does nothing else.
struct Resumer<'a> {
    names: &'a Beside<'a>,
    pauses: usize,
    /// Those that are declared in a block that has a pause.
    locals: IndexSet<String>,
}

/// A statement once the pauses in it have been dealt with.
enum Part {
    Plain(Stmt),
    Pause(IfStmt, usize),
    /// What has to run before a loop, the statement, and the number of its last pause.
    Holding(Vec<Stmt>, Stmt, usize),
}

impl Resumer<'_> {
    fn at(&self, operator: BinaryOp, pause: usize) -> Expr {
        build::binary(self.names.own_name("At"), operator, build::number(pause as f64))
    }

    fn set_at(&self, pause: usize) -> Stmt {
        let value = build::number(pause as f64);
        build::assign(self.names.own_name("At"), AssignOp::Assign, value).into_stmt()
    }

    /// The statements stay as they are if they have no pause.
    fn stmts(&mut self, stmts: Vec<Stmt>) -> Vec<Stmt> {
        let before = self.pauses;
        let kept = stmts.into_iter().filter(|stmt| !stmt.is_empty());
        let parts: Vec<_> = kept.map(|stmt| self.part(stmt)).collect();
        let (mut out, mut run) = (Vec::new(), Vec::new());
        let when_running = |this: &Self, run: Vec<Stmt>, otherwise| {
            build::if_stmt(this.at(BinaryOp::EqEqEq, 0), build::block(run), otherwise)
        };
        for part in parts {
            match part {
                Part::Plain(Stmt::Decl(Decl::Var(declaration))) if self.pauses > before => {
                    run.extend(self.hoisted(*declaration));
                }
                Part::Plain(stmt) => run.push(stmt),
                Part::Pause(mut pause, number) => {
                    *pause.cons = build::block(vec![self.set_at(number), *pause.cons.take()]);
                    run.push(pause.into());
                    let mut arrive = self.set_at(0);
                    if number < self.pauses {
                        arrive = build::if_stmt(self.at(BinaryOp::EqEqEq, number), arrive, None);
                    }
                    out.push(when_running(self, run.take(), Some(arrive)));
                }
                Part::Holding(start, stmt, last) => {
                    run.extend(start);
                    if !run.is_empty() {
                        out.push(when_running(self, run.take(), None));
                    }
                    let skips_itself = stmt.as_if_stmt().is_some_and(|it| it.alt.is_none());
                    out.push(if last == self.pauses || skips_itself {
                        stmt
                    } else {
                        build::if_stmt(
                            self.at(BinaryOp::LtEq, last),
                            build::block(vec![stmt]),
                            None,
                        )
                    });
                }
            }
        }
        out.extend(run);
        out
    }

    fn part(&mut self, mut stmt: Stmt) -> Part {
        let (before, mut start) = (self.pauses, Vec::new());
        match &mut stmt {
            // The function had no labels of its own.
            Stmt::If(it) if it.cons.as_break_stmt().is_some_and(|it| it.label.is_some()) => {
                self.pauses += 1;
                return Part::Pause(it.clone(), self.pauses);
            }
            Stmt::If(branch) => {
                self.body(&mut branch.cons);
                let last_of_then = self.pauses;
                branch.alt.iter_mut().for_each(|otherwise| self.body(otherwise));
                if self.pauses > before {
                    let test = Box::new(self.at(BinaryOp::EqEqEq, 0));
                    let alt = Box::new(self.at(BinaryOp::LtEq, last_of_then));
                    let cons = branch.test.take();
                    *branch.test = CondExpr { span: DUMMY_SP, test, cons, alt }.into();
                }
            }
            Stmt::Block(block) => block.stmts = self.stmts(block.stmts.take()),
            Stmt::While(WhileStmt { test, body, .. }) => self.repeat(Some(test), body),
            Stmt::For(ForStmt { init, test, body, .. }) => {
                self.repeat(test.as_mut(), body);
                start = match init.take_if(|_| self.pauses > before) {
                    Some(VarDeclOrExpr::VarDecl(declaration)) => self.hoisted(*declaration),
                    Some(VarDeclOrExpr::Expr(expr)) => vec![expr.into_stmt()],
                    None => Vec::new(),
                };
            }
            _ => {}
        }
        if self.pauses > before {
            Part::Holding(start, stmt, self.pauses)
        } else {
            Part::Plain(stmt)
        }
    }

    fn repeat(&mut self, test: Option<&mut Box<Expr>>, body: &mut Stmt) {
        let before = self.pauses;
        self.body(body);
        if let Some(test) = test.filter(|_| self.pauses > before) {
            **test =
                build::binary(self.at(BinaryOp::NotEqEq, 0), BinaryOp::LogicalOr, *test.take());
        }
    }

    /// The body of a loop or of a branch. An `else if` stays one.
    fn body(&mut self, body: &mut Stmt) {
        let mut stmts = self.stmts(vec![body.take()]);
        *body = if stmts.len() == 1 { stmts.remove(0) } else { build::block(stmts) };
    }

    /// `let a = 1` becomes `a = 1`.
    fn hoisted(&mut self, declaration: VarDecl) -> Vec<Stmt> {
        let assign = |VarDeclarator { name, init, .. }| {
            self.locals.extend(bindings(&name).into_iter().map(|it| it.sym.to_string()));
            let value = init.map_or_else(|| build::name("undefined"), |value| *value);
            ExprStmt { span: declaration.span(), expr: Box::new(assignment(name, value)) }.into()
        };
        declaration.decls.iter().cloned().map(assign).collect()
    }
}
