//! Calls of library blocks.

use swc_ecma_ast::ModuleItem;

use super::Emitter;
use super::ast::{self, Import, Js, JsStmt, Postfix};
use super::statements::AfterPromise;
use crate::ir::{Expr, Stmt};
use crate::library::{Argument, Form, InputKind, LibraryBlock, Shape, Type};

impl Emitter<'_> {
    pub(super) fn library_command(&mut self, block: LibraryBlock, stmt: &Stmt) -> JsStmt {
        self.library_call(block, &stmt.args, &stmt.bodies).into_stmt()
    }

    pub(super) fn library_reporter(&mut self, block: LibraryBlock, args: &[Expr]) -> Js {
        let result = self.library_call(block, args, &[]);
        match self.subject.libraries[block].shape {
            _ if self.subject.libraries.is_built_in(block) => result,
            Shape::Reporter(Type::Number) => self.helper("toNumber", [result]),
            Shape::Reporter(Type::Boolean) => self.helper("toBoolean", [result]),
            Shape::Reporter(Type::Text) => ast::name("String").invoke([result]),
            _ => result,
        }
    }

    /// The hat's function, and its first argument.
    pub(super) fn library_hat(&mut self, condition: &Expr) -> (&'static str, Option<Js>) {
        ("whenTrue", Some(self.hat_input(condition)))
    }

    fn library_call(&mut self, block: LibraryBlock, args: &[Expr], bodies: &[Vec<Stmt>]) -> Js {
        let declaration = &self.subject.libraries[block];
        self.library_imports.insert(block);
        let (mut args, mut bodies) = (args.iter(), bodies.iter());
        let mut inputs = Vec::new();
        for input in &declaration.inputs {
            inputs.push(match input.kind {
                InputKind::Value(wanted) => args.next().map(|arg| match wanted {
                    Type::Any => self.value(arg),
                    Type::Number => self.number(arg),
                    Type::Text => self.text(arg),
                    Type::Boolean => self.test(arg, true),
                }),
                InputKind::Stack | InputKind::Callback(_) => bodies.next().map(|body| {
                    let lambda = ast::lambda(&[], self.stack(body, AfterPromise::Nothing), true);
                    lambda.dot("bind").invoke([ast::this()])
                }),
            });
        }
        let mut take = |index: usize| inputs[index].take().unwrap_or_else(|| ast::string(""));
        let argument = |argument: &Argument| match argument {
            Argument::Sprite => ast::this(),
            &Argument::Input(index) => take(index),
            Argument::Object(indices) => ast::object(
                indices
                    .iter()
                    .map(|&index| ast::property(&declaration.inputs[index].name, take(index))),
            ),
        };
        let call = ast::name(&self.names.library_blocks[&block])
            .invoke(declaration.arguments.iter().map(argument));
        match declaration.form {
            Form::Plain => call,
            Form::Generator => ast::yield_all(call),
            Form::Async => ast::yield_all(ast::this().dot("waitFor").invoke([call])),
        }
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
