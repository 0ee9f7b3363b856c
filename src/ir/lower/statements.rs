//! Stack blocks.

use super::expressions::menu_choice;
use super::inputs::Want;
use super::library_calls::Position;
use super::{Lowering, row_of};
use crate::blocks::{self, Meaning, Row, Slot, Statement, Timing, Trait};
use crate::ir::{Action, Arithmetic, Expr, ListChange, Loop, Op, Operator, Stmt};
use crate::project::{Block, BlockId, Input};

impl<'a> Lowering<'a> {
    pub(super) fn stack(&mut self, first: Option<BlockId>) -> Vec<Stmt> {
        let blocks = &self.target.blocks;
        let ids = std::iter::successors(first, |&id| blocks[id].next);
        ids.map(|id| self.statement(&blocks[id])).collect()
    }

    fn statement(&mut self, block: &'a Block) -> Stmt {
        let outer = std::mem::replace(&mut self.comments, block.comment.iter().cloned().collect());
        let action = match self.library_call(block, Position::Stack) {
            Some(Ok((call, stacks))) => Action::Library { call, stacks },
            Some(Err(_)) => Action::Skip { inputs: Vec::new() },
            None => self.action(block),
        };
        let comments = std::mem::replace(&mut self.comments, outer);
        Stmt { comments, ..self.stmt(block, action) }
    }

    fn action(&mut self, block: &'a Block) -> Action {
        let Some(row) = row_of(block) else {
            return match menu_choice(block) {
                Some(_) => self.stray_reporter(block),
                None => self.inert(block),
            };
        };
        match row.meaning {
            Meaning::Statement(node) => self.structured(block, row, node),
            Meaning::Command => self.command(block, row),
            Meaning::Call => {
                self.call(block).map_or_else(|inputs| Action::Skip { inputs }, Action::Call)
            }
            Meaning::Reporter | Meaning::Expression(_) => self.stray_reporter(block),
            Meaning::Hat(_) | Meaning::Obsolete | Meaning::Attribute(_) | Meaning::NoBlock => {
                self.inert(block)
            }
        }
    }

    fn structured(&mut self, block: &'a Block, row: &Row, node: Statement) -> Action {
        match node {
            Statement::If | Statement::IfElse => {
                let ([condition], [then, otherwise]) =
                    (self.inputs(block, row), self.stacks(block, row));
                Action::If { condition, then, otherwise }
            }
            Statement::Repeat => self.repeated(block, row, |_, [times]| Loop::Repeat { times }),
            Statement::While => {
                self.repeated(block, row, |_, [condition]| Loop::While { condition })
            }
            Statement::RepeatUntil => self.repeated(block, row, |this, [until]| {
                let not = Operator::Not { condition: Box::new(until) };
                Loop::While { condition: this.expr(block, Op::Operator(not)) }
            }),
            Statement::Forever => self.repeated(block, row, |_, []| Loop::Forever),
            Statement::ForEach => {
                let variable = self.variable_in(block);
                self.repeated(block, row, |_, [last]| Loop::ForEach { variable, last })
            }
            Statement::AllAtOnce => {
                let [body] = self.stacks(block, row);
                Action::Group { body }
            }
            Statement::WaitUntil => {
                let [condition] = self.inputs(block, row);
                Action::WaitUntil { condition }
            }
            Statement::StopThisScript => Action::Return { value: None },
            Statement::Return => {
                let [value] = self.inputs(block, row);
                Action::Return { value: Some(value) }
            }
            Statement::SetVariable => {
                let (variable, [value]) = (self.variable_in(block), self.inputs(block, row));
                Action::Set { variable, value }
            }
            Statement::ChangeVariable => {
                let variable = self.variable_in(block);
                let left = Box::new(self.expr(block, Op::Variable(variable)));
                let [right] = self.inputs(block, row).map(Box::new);
                let sum = Operator::Arithmetic { operator: Arithmetic::Add, left, right };
                Action::Set { variable, value: self.expr(block, Op::Operator(sum)) }
            }
            Statement::AddItem => self.change(block, row, |[item]| ListChange::Add { item }),
            Statement::DeleteItem => self.change(block, row, |[position]| match position.text() {
                Some("all") => ListChange::Clear,
                Some(_) | None => ListChange::Delete { position },
            }),
            Statement::DeleteAllItems => self.change(block, row, |[]| ListChange::Clear),
            Statement::InsertItem => {
                self.change(block, row, |[position, item]| ListChange::Insert { position, item })
            }
            Statement::ReplaceItem => {
                self.change(block, row, |[position, item]| ListChange::Replace { position, item })
            }
        }
    }

    fn repeated<const N: usize>(
        &mut self,
        block: &'a Block,
        row: &Row,
        build: impl FnOnce(&mut Self, [Expr; N]) -> Loop,
    ) -> Action {
        let inputs = self.inputs(block, row);
        let (kind, [body]) = (build(self, inputs), self.stacks(block, row));
        Action::Loop { kind, body }
    }

    fn change<const N: usize>(
        &mut self,
        block: &'a Block,
        row: &Row,
        build: impl FnOnce([Expr; N]) -> ListChange,
    ) -> Action {
        let (list, inputs) = (self.list_in(block), self.inputs(block, row));
        self.ordered_action(block, inputs, |inputs| Action::List { list, change: build(inputs) })
    }

    fn command(&mut self, block: &'a Block, row: &'static Row) -> Action {
        let (row, inputs) = self.member(block, row);
        if row.is(Trait::ShowsVariable) {
            let variable = self.variable_in(block);
            self.program.variables[variable].may_be_shown = true;
        }
        self.program.computes_messages |= row.is(Trait::Sends)
            && block.inputs.iter().any(|(_, it)| !matches!(it, Input::Message(_)));
        let mut timing = row.timing;
        // Without its limits, TurboWarp does not wait for a change of volume or of a sound effect.
        if timing == Timing::Promise && row.opcode.starts_with("sound_") && self.may_be_unlimited {
            timing = Timing::MaybePromise;
        }
        for (slot, input) in row.slots.iter().zip(&inputs) {
            let Some(text) = input.text() else { continue };
            if matches!(slot, Slot::SoundEffect(_)) && !matches!(text, "pitch" | "pan") {
                self.comments.push(format!("There is no sound effect {text:?}."));
                return Action::Skip { inputs };
            }
            // A sound that the sprite is known to have is always waited for.
            if matches!((slot, timing), (Slot::Sound(_), Timing::MaybePromise))
                && self.target.sounds.iter().any(|sound| sound.name == text)
            {
                timing = Timing::Promise;
            }
        }
        self.ordered_action(block, inputs, |inputs| Action::Command { block: row, timing, inputs })
    }

    /// Scratch evaluates a reporter that stands in a stack, and drops its value.
    fn stray_reporter(&mut self, block: &'a Block) -> Action {
        // `reporter` adds the block's comment, which would then be there twice.
        self.comments.clear();
        Action::Skip { inputs: vec![self.reporter(block, Want::Any)] }
    }

    /// A block that Scratch itself passes over, or one that we do not know.
    fn inert(&mut self, block: &'a Block) -> Action {
        let opcode = &block.opcode;
        if blocks::has(opcode) || opcode.starts_with("event_when") {
            self.comments.push(format!("The block {opcode:?} does nothing in Scratch."));
        } else {
            self.unsupported(block);
            self.comments.push(format!("The block {opcode:?} is not supported."));
        }
        Action::Skip { inputs: self.unused_inputs(block) }
    }
}
