//! What stands in a block's slots.

use super::order::Drawing;
use super::{Lowering, field_text};
use crate::blocks::{self, Form, Meaning, Row, Slot};
use crate::ir::{Expr, ListQuery, Op, Stmt, Value, cast};
use crate::project::{Block, Input};
use crate::runtime::scopes::Kind;

/// What a block does with an input, which decides what a literal there can become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Any,
    Number,
    Text,
    Boolean,
    /// Only the value's text and its number count, as in a comparison.
    Spelling,
    /// A list position, which is a number or a word such as "last".
    Position,
}

impl Want {
    fn convert(self, value: Value) -> Value {
        match (self, &value) {
            (Self::Position, Value::Text(text)) if cast::is_position_word(text) => value,
            (Self::Number | Self::Position, _) => Value::Number(cast::to_number(&value)),
            (Self::Boolean, _) => Value::Boolean(cast::to_boolean(&value)),
            (Self::Text, _) => Value::Text(value.to_string()),
            (Self::Spelling, Value::Text(text)) => {
                cast::spelled_number(text).map_or(value, Value::Number)
            }
            (Self::Any | Self::Spelling, _) => value,
        }
    }
}

impl<'a> Lowering<'a> {
    /// The values in the slots of a block that has a node of its own. The node holds the block's
    /// variable, its list and its stacks apart from these.
    pub(super) fn inputs<const N: usize>(&mut self, block: &'a Block, row: &Row) -> [Expr; N] {
        let is_value = |slot: &&Slot| !matches!(slot, Slot::Variable | Slot::List | Slot::Stack(_));
        let mut slots = row.slots.iter().filter(is_value);
        std::array::from_fn(|_| self.slot(block, *slots.next().expect("the row has the slot")))
    }

    /// The stacks inside a C block.
    pub(super) fn stacks<const N: usize>(&mut self, block: &Block, row: &Row) -> [Vec<Stmt>; N] {
        let mut slots = row.slots.iter().filter(|slot| matches!(slot, Slot::Stack(_)));
        std::array::from_fn(|_| match slots.next().and_then(|slot| block.input(slot.name())) {
            Some(&Input::Block(first)) => self.stack(Some(first)),
            Some(Input::Literal(_) | Input::Variable(_) | Input::List(_) | Input::Message(_))
            | None => Vec::new(),
        })
    }

    /// The arguments of a block that is one member of the sprite, with the row that takes them.
    /// That is a shorter row if the block's menu holds a choice such as `_mouse_`.
    pub(super) fn member(
        &mut self,
        block: &'a Block,
        row: &'static Row,
    ) -> (&'static Row, Vec<Expr>) {
        debug_assert!(matches!(row.meaning, Meaning::Command | Meaning::Reporter));
        debug_assert!(matches!(row.form, Form::Method | Form::Getter | Form::Setter));
        let mut inputs: Vec<Expr> = row.slots.iter().map(|&slot| self.slot(block, slot)).collect();
        let choice = inputs.last().and_then(Expr::text);
        let row = choice.and_then(|choice| blocks::for_menu_choice(row, choice)).unwrap_or(row);
        inputs.truncate(row.slots.len());
        (row, inputs)
    }

    pub(super) fn slot(&mut self, block: &'a Block, slot: Slot) -> Expr {
        let field = match slot {
            Slot::Number(name) => return self.input(block, name, Want::Number),
            Slot::Condition(name) => return self.input(block, name, Want::Boolean),
            Slot::Position(name) => return self.input(block, name, Want::Position),
            Slot::Text(name) | Slot::Object(name) | Slot::Message(name) => {
                return self.input(block, name, Want::Text);
            }
            Slot::Compared(name) | Slot::Color(name) => {
                return self.input(block, name, Want::Spelling);
            }
            Slot::Any(name)
            | Slot::Bubble(name)
            | Slot::Costume(name)
            | Slot::Backdrop(name)
            | Slot::Sound(name)
            | Slot::Key(name) => return self.input(block, name, Want::Any),
            Slot::Field(name) => Value::Text(field_text(block, name)),
            Slot::LowerField(name) | Slot::SoundEffect(name) => {
                Value::Text(field_text(block, name).to_lowercase())
            }
            Slot::Switch(name, on) => Value::Boolean(field_text(block, name) == on),
            Slot::Variable | Slot::List => {
                let is_list = slot == Slot::List;
                let id = if is_list { self.list_in(block) } else { self.variable_in(block) };
                Value::Text(self.program.variables[id].name.clone())
            }
            Slot::Stack(_) => unreachable!("only a statement with a node of its own has a stack"),
        };
        self.literal(block, field)
    }

    fn input(&mut self, block: &'a Block, name: &str, want: Want) -> Expr {
        let Some(place) = block.inputs.iter().position(|(other, _)| other == name) else {
            return match block.field(name) {
                Some(field) => self.constant(block, field.value.clone(), want),
                None => self.nothing(block, want),
            };
        };
        let ((name, input), draws) = (&block.inputs[place], self.draws);
        let value = self.value(block, input, want);
        if self.draws > draws {
            self.drawing.insert(value.id, Drawing { place, name });
        }
        value
    }

    /// Lowers one of `block`'s inputs.
    pub(super) fn value(&mut self, block: &Block, input: &'a Input, want: Want) -> Expr {
        let op = match input {
            Input::Literal(value) => return self.constant(block, value.clone(), want),
            Input::Message(field) => return self.constant(block, field.value.clone(), want),
            Input::Variable(field) => Op::Variable(self.resolve(Kind::Variable, Some(field))),
            Input::List(field) => {
                Op::List { list: self.resolve(Kind::List, Some(field)), query: ListQuery::Items }
            }
            &Input::Block(id) => return self.reporter(&self.target.blocks[id], want),
        };
        self.expr(block, op)
    }

    pub(super) fn constant(&mut self, block: &Block, value: Value, want: Want) -> Expr {
        self.literal(block, want.convert(value))
    }

    /// A literal that acts as JavaScript's `undefined` does, which Scratch has for an empty slot.
    pub(super) fn nothing(&mut self, block: &Block, want: Want) -> Expr {
        let text = if want == Want::Boolean { "" } else { "undefined" };
        self.constant(block, Value::Text(text.to_owned()), want)
    }

    /// Lowers the inputs of a block that does nothing, so that one run of the compiler reports
    /// every block that it lacks.
    pub(super) fn unused_inputs(&mut self, block: &'a Block) -> Vec<Expr> {
        let mut values = Vec::new();
        for (name, input) in &block.inputs {
            if let &Input::Block(first) = input
                && name.starts_with("SUBSTACK")
            {
                self.stack(Some(first));
            } else {
                values.push(self.value(block, input, Want::Any));
            }
        }
        values
    }
}
