//! Blocks that a library supplies.

use super::inputs::Want;
use super::library_calls::{Bound, Position, bind_custom, bind_extension};
use super::{Callee, Lowering};
use crate::declarations::{LibraryBlock, Shape, Type, canonical};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Action, Entry, LibraryCall, Op, Stmt};
use crate::project::Block;

/// The call does not fit the library's declaration, and that has been reported.
pub struct WrongCall;

type WithStacks = (LibraryCall, Vec<Vec<Stmt>>);

/// The library's block that a block means, with its inputs or with why they do not fit.
type Found<'a> = (LibraryBlock, Result<Vec<Bound<'a>>, String>);

impl<'a> Lowering<'a> {
    pub(super) fn declare_library_blocks(&mut self) {
        for (key, block) in self.libraries.keys() {
            self.names.define_in_libraries(key, Callee::Library(block));
        }
    }

    /// `key` is an opcode, or a proccode in its canonical form.
    pub(super) fn library_block(&self, key: &str) -> Option<LibraryBlock> {
        match self.names.library_block(key)? {
            Callee::Library(block) => Some(block),
            Callee::Own(_) => None,
        }
    }

    /// The call and its stacks, or `None` if the block is no library's.
    pub(super) fn library_call(
        &mut self,
        block: &'a Block,
        position: Position,
    ) -> Option<Result<WithStacks, WrongCall>> {
        let (callee, bound) = if block.opcode == "procedures_call" {
            self.find_custom_block(block, position)?
        } else {
            self.find_extension_block(block, position)?
        };
        let bound = match bound {
            Ok(bound) => bound,
            Err(cause) => return Some(Err(self.wrong_call(callee, &cause))),
        };
        let (mut inputs, mut stacks) = (Vec::new(), Vec::new());
        for input in bound {
            match input {
                Bound::Input(input, wanted) => inputs.push(self.value(block, input, want(wanted))),
                Bound::Constant(value, wanted) => {
                    inputs.push(self.constant(block, value, want(wanted)))
                }
                Bound::Stack(first) => stacks.push(self.stack(first)),
                Bound::Callback(proccode) => {
                    stacks.extend(self.callback(block, callee, proccode).map(|call| vec![call]))
                }
            }
        }
        Some(Ok((LibraryCall { block: callee, inputs }, stacks)))
    }

    /// A sprite's own definition hides a library's, unless it has no body and so only keeps a place.
    fn find_custom_block(&self, call: &'a Block, position: Position) -> Option<Found<'a>> {
        let own = call.mutation.as_deref()?;
        let by_key = || self.library_block(&canonical(&own.proccode));
        let (block, signature) = match self.names.block(self.sprite.index(), &own.proccode) {
            Some(Callee::Own(definition)) if !definition.is_empty => return None,
            Some(Callee::Own(definition)) => (by_key(), definition.signature),
            Some(Callee::Library(block)) => (Some(block), own),
            None => (by_key(), own),
        };
        let Some(block) = block else {
            let near = self.libraries.find_by_words(&own.proccode)?;
            return Some((near, Err(format!("is called as {:?}", own.proccode))));
        };
        let bound = bind_custom(&self.libraries[block], call, signature, position);
        // Nobody asked for a built-in library, so a call that does not fit it is not meant for it.
        (bound.is_ok() || !self.libraries.is_built_in(block)).then_some((block, bound))
    }

    /// At the top of a script, a command or a reporter is a loose block, and is not called.
    fn find_extension_block(&self, call: &'a Block, position: Position) -> Option<Found<'a>> {
        let block = self.library_block(&call.opcode)?;
        let declaration = &self.libraries[block];
        let is_hat = matches!(declaration.shape, Shape::EdgeHat | Shape::EventHat);
        (is_hat || position != Position::Top)
            .then(|| (block, bind_extension(declaration, call, position)))
    }

    /// A call that passes the custom block its own parameters. The emitter puts it in a function,
    /// where those stand for what the library gives.
    fn callback(&mut self, block: &Block, caller: LibraryBlock, proccode: &str) -> Option<Stmt> {
        let Some(routine) = self.definition(proccode).map(|it| it.routine) else {
            let cause = format!("calls the custom block {proccode:?}, which has no definition");
            self.wrong_call(caller, &cause);
            return None;
        };
        if let Entry::Custom(custom) = &mut self.program.routines[routine].entry {
            custom.is_open = true;
        }
        let parameters = self.program.routines[routine].parameters().to_vec();
        let call = self.program.passing_on(&block.origin, routine, &parameters);
        Some(self.stmt(block, Action::Call(call)))
    }

    pub(super) fn library_hat(&mut self, hat: &'a Block) -> Option<Entry> {
        let (call, _) = self.library_call(hat, Position::Top)?.ok()?;
        let (block, condition) = (call.block, self.expr(hat, Op::Library(call)));
        Some(Entry::LibraryHat { block, condition: self.checked_hat_input(condition)? })
    }

    fn wrong_call(&mut self, block: LibraryBlock, cause: &str) -> WrongCall {
        let (library, key) = (self.libraries.library_name(block), &self.libraries[block].key);
        let message = format!("the block {key:?} of library {library:?} {cause}");
        let hint = "Change the block, or the library's declaration of it, so that the two agree.";
        self.report(Diagnostic::error(Code::LibraryCall, message).hint(hint));
        WrongCall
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
