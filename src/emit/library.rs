//! Writes the calls of library blocks.

use swc_common::DUMMY_SP;
use swc_ecma_ast::{ExprOrSpread, Function, ModuleItem, NewExpr, ThrowStmt};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::Emitter;
use super::ast::{self, Import, Js, JsStmt, Postfix};
use super::names::spelled;
use crate::declarations::{Form, LibraryBlock};
use crate::ir::{ParameterId, RoutineId};
use crate::select::{Argument, LibraryCall, Term};

impl Emitter<'_> {
    /// The call, with the `yield*` that its function needs.
    pub(super) fn awaited_library_call(&mut self, call: &LibraryCall) -> Js {
        let js = self.library_call(call);
        match self.subject.libraries[call.block].form {
            Form::Plain => js,
            Form::Generator => ast::yield_all(js),
            Form::Async => ast::yield_all(ast::this().dot("waitFor").invoke([js])),
        }
    }

    /// `if (yield* untilLeft(call)) return;`
    pub(super) fn leaving_library_call(&mut self, call: &LibraryCall, out: &mut Vec<JsStmt>) {
        let call = self.library_call(call);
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

    fn library_call(&mut self, &LibraryCall { block, ref arguments }: &LibraryCall) -> Js {
        let declaration = &self.subject.libraries[block];
        self.library_imports.insert(block);
        let mut inputs: Vec<_> = arguments.iter().map(|it| self.library_argument(it)).collect();
        if declaration.declined.is_some() {
            let named = declaration.inputs.iter().zip(inputs);
            inputs = vec![ast::object(named.map(|(input, js)| ast::property(&input.name, js)))];
        }
        let sprite = declaration.takes_sprite.then(ast::this);
        ast::name(&self.names.library_blocks[&block]).invoke(sprite.into_iter().chain(inputs))
    }

    fn library_argument(&mut self, argument: &Argument) -> Js {
        match argument {
            Argument::Value(value) => self.term(value),
            Argument::Stack(body) => {
                let mut stmts = self.stack(body);
                stmts.visit_mut_with(&mut ReturnsThrow);
                bound(&[], stmts)
            }
            Argument::Callback { callee, call } => self.callback(*callee, call),
        }
    }

    /// `call` passes the custom block its own parameters, which here are those of the lambda.
    fn callback(&mut self, callee: RoutineId, call: &Term) -> Js {
        let ids = self.program.routines[callee].parameters().iter().copied();
        let name = |id: ParameterId| {
            self.scope.claim(&spelled(&self.program.parameters[id].name, "argument"))
        };
        let names: Vec<_> = ids.clone().map(name).collect();
        let outer = std::mem::replace(&mut self.parameters, ids.zip(names.clone()).collect());
        let result = self.term(call);
        self.parameters = outer;
        names.iter().for_each(|name| self.scope.release(name));
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        bound(&names, vec![ast::return_stmt(Some(result))])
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
