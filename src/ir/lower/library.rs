//! Blocks that a library supplies.

use super::Lowering;
use super::expressions::Want;
use crate::ir::{Action, Entry, Expr, Hat, Op, Stmt};
use crate::library::{Bound, LibraryBlock, Position, Type};
use crate::project::Block;

pub struct LibraryCall {
    /// `None` when the call is wrong, which has been reported.
    pub block: Option<LibraryBlock>,
    pub args: Vec<Expr>,
    pub bodies: Vec<Vec<Stmt>>,
}

impl<'a> Lowering<'a> {
    /// `None` when the block is no library's.
    pub(super) fn library_call(
        &mut self,
        block: &'a Block,
        position: Position,
    ) -> Option<LibraryCall> {
        let found = if block.opcode == "procedures_call" {
            let own = block.mutation.as_deref()?;
            match self.definitions.get(own.proccode.as_str()) {
                Some(definition) if !definition.is_empty => return None,
                Some(definition) => {
                    self.libraries.custom_block(block, definition.signature, position)
                }
                None => self.libraries.custom_block(block, own, position),
            }
        } else {
            self.libraries.extension_block(block, position)
        };
        let mut call = LibraryCall { block: None, args: Vec::new(), bodies: Vec::new() };
        match found {
            Err(diagnostic) => self.report(diagnostic),
            Ok(found) => {
                let found = found?;
                call.block = Some(found.block);
                for input in found.inputs {
                    match input {
                        Bound::Input(input, wanted) => {
                            call.args.push(self.value(input, want(wanted)))
                        }
                        Bound::Constant(value, wanted) => {
                            call.args.push(self.constant(value, want(wanted)))
                        }
                        Bound::Stack(first) => call.bodies.push(self.stack(first)),
                        Bound::Callback(proccode) => {
                            call.bodies.push(self.callback(found.block, proccode))
                        }
                    }
                }
            }
        }
        Some(call)
    }

    /// A body of one call, which passes the custom block its own parameters. The emitter binds them
    /// to what the library gives.
    fn callback(&mut self, block: LibraryBlock, proccode: &str) -> Vec<Stmt> {
        let Some(routine) = self.definitions.get(proccode).map(|it| it.routine) else {
            let cause = format!("calls the custom block {proccode:?}, which has no definition");
            self.report(self.libraries.wrong_call(block, cause));
            return Vec::new();
        };
        if let Entry::Custom(custom) = &mut self.program.routines[routine].entry {
            custom.is_open = true;
        }
        let parameters = self.program.routines[routine].parameters();
        let args = parameters.map(|id| self.expr(Op::Parameter(id), Vec::new())).collect();
        vec![self.stmt(Action::Call(routine), args, Vec::new(), Vec::new())]
    }

    pub(super) fn library_hat(&mut self, block: &'a Block) -> Option<Hat> {
        let call = self.library_call(block, Position::Top)?;
        let condition = self.expr(Op::Library(call.block?), call.args);
        self.checked_hat_input(condition).map(Hat::Condition)
    }
}

fn want(wanted: Type) -> Want {
    match wanted {
        Type::Any => Want::Any,
        Type::Number => Want::Number,
        Type::Text => Want::Text,
        Type::Boolean => Want::Boolean,
    }
}
