//! Calls of library blocks.

use swc_common::DUMMY_SP;
use swc_ecma_ast::{ExprOrSpread, Function, ModuleItem, NewExpr, ThrowStmt};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::Emitter;
use super::ast::{self, Import, Js, JsStmt, Postfix};
use super::names::spelled;
use super::statements::AfterPromise;
use crate::ir::{Action, Expr, Hat, Op, RoutineId, Stmt, each_stmt};
use crate::library::{Form, InputKind, LibraryBlock, Shape, Type};

impl Emitter<'_> {
    pub(super) fn library_command(
        &mut self,
        block: LibraryBlock,
        stmt: &Stmt,
        out: &mut Vec<JsStmt>,
    ) {
        let call = self.library_call(block, &stmt.args, &stmt.bodies);
        let mut leaves = false;
        for body in &stmt.bodies {
            each_stmt(body, &mut |inner| leaves |= matches!(inner.action, Action::Return));
        }
        if !leaves {
            return out.push(self.waited_for(block, call).into_stmt());
        }
        self.imports.insert("Leave");
        let left = ast::yield_all(self.helper("untilLeft", [call]));
        if self.program.routines[self.routine].reports() {
            let name = self.scope.claim("left");
            out.push(ast::constant(&name, left));
            let value = ast::name(&name).dot("value");
            out.push(ast::if_stmt(ast::name(&name), ast::return_stmt(Some(value)), None));
        } else {
            out.push(ast::if_stmt(left, ast::return_stmt(None), None));
        }
    }

    pub(super) fn library_reporter(&mut self, block: LibraryBlock, args: &[Expr]) -> Js {
        let call = self.library_call(block, args, &[]);
        let result = self.waited_for(block, call);
        match self.subject.libraries[block].shape {
            _ if self.subject.libraries.is_built_in(block) => result,
            Shape::Reporter(Type::Any) => self.helper("toValue", [result]),
            Shape::Reporter(Type::Number) => self.helper("toNumber", [result]),
            Shape::Reporter(Type::Boolean) => self.helper("toBoolean", [result]),
            Shape::Reporter(Type::Text) => ast::name("String").invoke([result]),
            Shape::Command | Shape::EdgeHat | Shape::EventHat => result,
        }
    }

    /// The opcode of a hat that its library starts.
    pub(super) fn library_event(&self, hat: &Hat) -> Option<Js> {
        let Hat::Condition(condition) = hat else { return None };
        self.event_opcode(condition).map(ast::string)
    }

    /// The hat's function, and the argument that comes before the script.
    pub(super) fn library_hat(&mut self, condition: &Expr) -> (&'static str, Option<Js>) {
        let function = self.event_opcode(condition).map_or("whenTrue", |_| "whenStartedBy");
        (function, Some(self.hat_input(condition)))
    }

    fn event_opcode(&self, condition: &Expr) -> Option<&str> {
        let Op::Library(block) = condition.op else { return None };
        let declaration = &self.subject.libraries[block];
        (declaration.shape == Shape::EventHat).then_some(&declaration.key)
    }

    fn library_call(&mut self, block: LibraryBlock, args: &[Expr], bodies: &[Vec<Stmt>]) -> Js {
        let declaration = &self.subject.libraries[block];
        self.library_imports.insert(block);
        let (mut args, mut bodies) = (args.iter(), bodies.iter());
        let mut inputs = Vec::new();
        for input in &declaration.inputs {
            inputs.extend(match input.kind {
                InputKind::Value(wanted) => args.next().map(|arg| match wanted {
                    Type::Any => self.value(arg),
                    Type::Number => self.number(arg),
                    Type::Text => self.text(arg),
                    Type::Boolean => self.test(arg, true),
                }),
                InputKind::Stack => bodies.next().map(|body| self.library_stack(body)),
                InputKind::Callback(_) => bodies.next().map(|body| self.callback(&body[0])),
            });
        }
        if declaration.declined.is_some() {
            let named = declaration.inputs.iter().zip(inputs);
            inputs = vec![ast::object(named.map(|(input, js)| ast::property(&input.name, js)))];
        }
        let sprite = declaration.takes_sprite.then(ast::this);
        ast::name(&self.names.library_blocks[&block]).invoke(sprite.into_iter().chain(inputs))
    }

    fn waited_for(&self, block: LibraryBlock, call: Js) -> Js {
        match self.subject.libraries[block].form {
            Form::Plain => call,
            Form::Generator => ast::yield_all(call),
            Form::Async => ast::yield_all(ast::this().dot("waitFor").invoke([call])),
        }
    }

    fn library_stack(&mut self, body: &[Stmt]) -> Js {
        let mut stmts = self.stack(body, AfterPromise::Nothing);
        stmts.visit_mut_with(&mut ReturnsThrow);
        bound(&[], stmts)
    }

    /// `call` passes a custom block its own parameters, which here are those of the lambda.
    fn callback(&mut self, call: &Stmt) -> Js {
        let Action::Call(callee) = call.action else { unreachable!("a callback is one call") };
        let ids = self.program.routines[callee].parameters();
        let name =
            |id: usize| self.scope.claim(&spelled(&self.program.parameters[id].name, "argument"));
        let names: Vec<_> = ids.clone().map(name).collect();
        let outer = std::mem::replace(&mut self.parameters, ids.zip(names.clone()).collect());
        let result = self.call(callee, &call.args, self.analysis.pacing.call_in_stmt(call));
        self.parameters = outer;
        names.iter().for_each(|name| self.scope.release(name));
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        bound(&names, vec![ast::return_stmt(Some(result))])
    }

    /// Whether it is an empty definition that only keeps the place of a library's block.
    pub(super) fn is_placeholder(&self, id: RoutineId) -> bool {
        let routine = &self.program.routines[id];
        let Some(custom) = routine.custom() else { return false };
        let is_supplied = |&block| self.subject.libraries[block].words() == custom.words;
        let siblings = self.program.sprites[self.sprite].routines.clone();
        let mut calls = siblings.flat_map(|sibling| &self.analysis.pacing.table[sibling].calls);
        routine.body.is_empty()
            && routine.comments.is_empty()
            && self.program.library_blocks.iter().any(is_supplied)
            && calls.all(|call| call.callee != id)
    }

    pub(super) fn library_import_items(&self) -> Vec<ModuleItem> {
        let libraries = self.subject.libraries;
        let blocks: Vec<_> = self.library_imports.iter().copied().collect();
        let import = |blocks: &[LibraryBlock]| {
            let name = |block| {
                (libraries[block].export.as_str(), self.names.library_blocks[&block].as_str())
            };
            let names = blocks.iter().copied().map(name).collect();
            ast::import(Import::Named(names), libraries.module_path(blocks[0]))
        };
        blocks
            .chunk_by(|&a, &b| libraries.module_path(a) == libraries.module_path(b))
            .map(import)
            .collect()
    }
}

fn bound(parameters: &[&str], stmts: Vec<JsStmt>) -> Js {
    ast::lambda(parameters, stmts, true).dot("bind").invoke([ast::this()])
}

/// In a C block's body, `return value` would end only the lambda, so it is `throw new Leave(value)`.
struct ReturnsThrow;

impl VisitMut for ReturnsThrow {
    fn visit_mut_function(&mut self, _: &mut Function) {}

    fn visit_mut_stmt(&mut self, stmt: &mut JsStmt) {
        let JsStmt::Return(exit) = stmt else { return stmt.visit_mut_children_with(self) };
        let args = Some(exit.arg.take().into_iter().map(ExprOrSpread::from).collect());
        let callee = Box::new(ast::name("Leave"));
        let leave = NewExpr { span: DUMMY_SP, callee, args, ..Default::default() };
        *stmt = ThrowStmt { span: exit.span, arg: leave.into() }.into();
    }
}
