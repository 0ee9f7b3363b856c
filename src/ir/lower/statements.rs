//! Stack blocks.

use super::expressions::{Want, is_reporter};
use super::{Lowering, field_text};
use crate::ir::primitives::{self, Primitive, Timing};
use crate::ir::{Action, Arithmetic, Expr, Op, Stmt, Value};
use crate::library::Position;
use crate::project::{Block, BlockId, Input};

impl<'a> Lowering<'a> {
    pub(super) fn stack(&mut self, first: Option<BlockId>) -> Vec<Stmt> {
        let blocks = &self.target.blocks;
        let ids = std::iter::successors(first, |&id| blocks[id].next);
        ids.map(|id| self.statement(&blocks[id])).collect()
    }

    fn statement(&mut self, block: &'a Block) -> Stmt {
        let outer = std::mem::replace(&mut self.comments, block.comment.iter().cloned().collect());
        let (action, args, bodies) = self.library_statement(block).unwrap_or_else(|| {
            let (action, args) = self.action(block);
            let (action, args) = self.ordered_action(action, args);
            let branches = match action {
                Action::If if block.opcode == "control_if_else" => {
                    [Some("SUBSTACK"), Some("SUBSTACK2")].to_vec()
                }
                Action::If => vec![Some("SUBSTACK"), None],
                Action::Repeat | Action::While | Action::Forever => vec![Some("SUBSTACK")],
                Action::ForEach(_) | Action::Group => vec![Some("SUBSTACK")],
                _ => Vec::new(),
            };
            let body = |name: Option<&str>| match name.and_then(|name| block.input(name)) {
                Some(&Input::Block(first)) => self.stack(Some(first)),
                _ => Vec::new(),
            };
            (action, args, branches.into_iter().map(body).collect())
        });
        let comments = std::mem::replace(&mut self.comments, outer);
        self.stmt(action, args, bodies, comments)
    }

    pub(super) fn stmt(
        &mut self,
        action: Action,
        args: Vec<Expr>,
        bodies: Vec<Vec<Stmt>>,
        comments: Vec<String>,
    ) -> Stmt {
        self.program.stmt_count += 1;
        Stmt { id: self.program.stmt_count - 1, action, args, bodies, comments }
    }

    fn library_statement(
        &mut self,
        block: &'a Block,
    ) -> Option<(Action, Vec<Expr>, Vec<Vec<Stmt>>)> {
        let call = self.library_call(block, Position::Stack)?;
        Some((call.block.map_or(Action::Skip, Action::Library), call.args, call.bodies))
    }

    fn action(&mut self, block: &'a Block) -> (Action, Vec<Expr>) {
        let condition = [("CONDITION", Want::Boolean)];
        let position_and_item = [("INDEX", Want::Position), ("ITEM", Want::Any)];
        let (action, inputs): (Action, &[(&str, Want)]) = match block.opcode.as_str() {
            "control_if" | "control_if_else" => (Action::If, &condition),
            "control_repeat" => (Action::Repeat, &[("TIMES", Want::Number)]),
            "control_while" => (Action::While, &condition),
            "control_repeat_until" => {
                let until = self.inputs(block, &condition);
                return (Action::While, vec![self.expr(Op::Not, until)]);
            }
            "control_forever" => (Action::Forever, &[]),
            "control_for_each" => {
                (Action::ForEach(self.variable_in(block)), &[("VALUE", Want::Number)])
            }
            "control_all_at_once" => (Action::Group, &[]),
            "control_wait_until" => (Action::WaitUntil, &condition),
            "control_stop" if field_text(block, "STOP_OPTION") == "this script" => {
                (Action::Return, &[])
            }
            "procedures_return" => (Action::Return, &[("VALUE", Want::Any)]),
            "procedures_call" => {
                let (routine, args) = self.call(block);
                return (routine.map_or(Action::Skip, Action::Call), args);
            }
            "data_setvariableto" => (Action::Set(self.variable_in(block)), &[("VALUE", Want::Any)]),
            "data_changevariableby" => {
                let variable = self.variable_in(block);
                let old = self.expr(Op::Variable(variable), Vec::new());
                let terms = vec![old, self.input(block, "VALUE", Want::Number)];
                let sum = self.expr(Op::Arithmetic(Arithmetic::Add), terms);
                return (Action::Set(variable), vec![sum]);
            }
            "data_addtolist" => (Action::Add(self.list_in(block)), &[("ITEM", Want::Any)]),
            "data_deleteoflist" => {
                let (list, position) =
                    (self.list_in(block), self.input(block, "INDEX", Want::Position));
                return match position.literal() {
                    Some(Value::Text(text)) if text == "all" => (Action::Clear(list), Vec::new()),
                    _ => (Action::Delete(list), vec![position]),
                };
            }
            "data_deletealloflist" => (Action::Clear(self.list_in(block)), &[]),
            "data_insertatlist" => (Action::Insert(self.list_in(block)), &position_and_item),
            "data_replaceitemoflist" => (Action::Replace(self.list_in(block)), &position_and_item),
            opcode => {
                return match primitives::command(opcode, |name| field_text(block, name)) {
                    Some(primitive) => self.command(block, primitive),
                    None => self.inert(block),
                };
            }
        };
        (action, self.inputs(block, inputs))
    }

    fn command(&mut self, block: &'a Block, primitive: Primitive) -> (Action, Vec<Expr>) {
        let (mut primitive, mut args) = self.primitive(block, primitive);
        match primitive.member {
            "draggable" => {
                let is_draggable = field_text(block, "DRAG_MODE") == "draggable";
                args.push(self.literal(Value::Boolean(is_draggable)));
            }
            member @ ("showVariable" | "hideVariable" | "showList" | "hideList") => {
                let is_list = member.ends_with("List");
                let id = if is_list { self.list_in(block) } else { self.variable_in(block) };
                args.push(self.literal(Value::Text(self.program.variables[id].name.clone())));
            }
            "setSoundEffect" | "changeSoundEffect" => {
                let effect = field_text(block, "EFFECT").to_lowercase();
                if effect != "pitch" && effect != "pan" {
                    self.comments.push(format!("There is no sound effect {effect:?}."));
                    return (Action::Skip, args);
                }
            }
            "playSoundUntilDone" => {
                let has =
                    |name: &String| self.target.sounds.iter().any(|sound| &sound.name == name);
                if matches!(args[0].literal(), Some(Value::Text(name)) if has(name)) {
                    primitive = primitive.timed(Timing::Promise);
                }
            }
            _ => {}
        }
        (Action::Command(primitive), args)
    }

    /// A block that Scratch itself passes over, or one that we do not know.
    fn inert(&mut self, block: &'a Block) -> (Action, Vec<Expr>) {
        let opcode = &block.opcode;
        if is_reporter(opcode) {
            // The reporter adds its comment itself.
            self.comments.clear();
            return (Action::Skip, vec![self.reporter(block, Want::Any)]);
        }
        let is_hat = opcode.starts_with("event_when") || opcode == "control_start_as_clone";
        if primitives::is_obsolete(opcode) || is_hat || opcode == "control_stop" {
            self.comments.push(format!("The block {opcode:?} does nothing in Scratch."));
        } else {
            self.unsupported(block);
            self.comments.push(format!("The block {opcode:?} is not supported."));
        }
        (Action::Skip, self.unused_inputs(block))
    }

    /// They are lowered all the same, so that one run reports every block that is missing.
    pub(super) fn unused_inputs(&mut self, block: &'a Block) -> Vec<Expr> {
        let mut values = Vec::new();
        for (name, input) in &block.inputs {
            match input {
                &Input::Block(first) if name.starts_with("SUBSTACK") => {
                    drop(self.stack(Some(first)))
                }
                _ => values.push(self.value(input, Want::Any)),
            }
        }
        values
    }
}
