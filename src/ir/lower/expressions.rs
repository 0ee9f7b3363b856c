//! Reporters, and what stands in an input.

use super::order::Drawing;
use super::{Lowering, field_text};
use crate::ir::primitives::{self, Primitive, Slot};
use crate::ir::{Arithmetic, Comparison, Expr, Math, Op, STAGE, Value, cast};
use crate::library::Position;
use crate::project::{Block, Field, Input};
use crate::runtime::scopes::Kind;

/// What a block does with an input, which decides what a literal there can become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Any,
    Number,
    Text,
    Boolean,
    /// Only its text and its number count, as in a comparison.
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
    pub(super) fn inputs(&mut self, block: &'a Block, inputs: &[(&str, Want)]) -> Vec<Expr> {
        inputs.iter().map(|&(name, want)| self.input(block, name, want)).collect()
    }

    pub(super) fn input(&mut self, block: &'a Block, name: &str, want: Want) -> Expr {
        let Some(place) = block.inputs.iter().position(|(other, _)| other == name) else {
            return match block.field(name) {
                Some(field) => self.constant(field.value.clone(), want),
                None => self.nothing(want),
            };
        };
        let ((name, input), draws) = (&block.inputs[place], self.draws);
        let value = self.value(input, want);
        if self.draws > draws {
            self.drawing.insert(value.id, Drawing { place, name });
        }
        value
    }

    pub(super) fn value(&mut self, input: &'a Input, want: Want) -> Expr {
        let op = match input {
            Input::Literal(value) => return self.constant(value.clone(), want),
            Input::Message(field) => return self.constant(field.value.clone(), want),
            Input::Variable(field) => Op::Variable(self.resolve(Kind::Variable, Some(field))),
            Input::List(field) => Op::Items(self.resolve(Kind::List, Some(field))),
            &Input::Block(id) => return self.reporter(&self.target.blocks[id], want),
        };
        self.expr(op, Vec::new())
    }

    pub(super) fn constant(&mut self, value: Value, want: Want) -> Expr {
        self.literal(want.convert(value))
    }

    /// Scratch has JavaScript's `undefined` for an empty slot, which acts as this does.
    pub(super) fn nothing(&mut self, want: Want) -> Expr {
        let text = if want == Want::Boolean { "" } else { "undefined" };
        self.constant(Value::Text(text.to_owned()), want)
    }

    pub(super) fn reporter(&mut self, block: &'a Block, want: Want) -> Expr {
        use Want::{Boolean, Number, Spelling, Text};
        self.comments.extend(block.comment.clone());
        if let Some(call) = self.library_call(block, Position::Input) {
            return match call.block {
                Some(block) => self.expr(Op::Library(block), call.args),
                None => self.nothing(want),
            };
        }
        let numbers = [("NUM1", Number), ("NUM2", Number)];
        let compared = [("OPERAND1", Spelling), ("OPERAND2", Spelling)];
        let sides = [("OPERAND1", Boolean), ("OPERAND2", Boolean)];
        let texts = [("STRING1", Text), ("STRING2", Text)];
        let (op, inputs): (Op, &[(&str, Want)]) = match block.opcode.as_str() {
            "operator_add" => (Op::Arithmetic(Arithmetic::Add), &numbers),
            "operator_subtract" => (Op::Arithmetic(Arithmetic::Subtract), &numbers),
            "operator_multiply" => (Op::Arithmetic(Arithmetic::Multiply), &numbers),
            "operator_divide" => (Op::Arithmetic(Arithmetic::Divide), &numbers),
            "operator_mod" => (Op::Arithmetic(Arithmetic::Modulo), &numbers),
            "operator_round" => (Op::Math(Math::Round), &[("NUM", Number)]),
            "operator_mathop" => match math(&field_text(block, "OPERATOR")) {
                Some(function) => (Op::Math(function), &[("NUM", Number)]),
                None => return self.constant(Value::Number(0.0), want),
            },
            "operator_lt" => (Op::Compare(Comparison::Less), &compared),
            "operator_equals" => (Op::Compare(Comparison::Equal), &compared),
            "operator_gt" => (Op::Compare(Comparison::Greater), &compared),
            "operator_and" => (Op::And, &sides),
            "operator_or" => (Op::Or, &sides),
            "operator_not" => (Op::Not, &[("OPERAND", Boolean)]),
            "operator_random" => (Op::Random, &[("FROM", Spelling), ("TO", Spelling)]),
            "operator_join" => (Op::Join, &texts),
            "operator_letter_of" => {
                let mut args = self.inputs(block, &[("LETTER", Number), ("STRING", Text)]);
                args.reverse();
                return self.ordered_expr(Op::Letter, args);
            }
            "operator_length" => (Op::Length, &[("STRING", Text)]),
            "operator_contains" => (Op::Contains, &texts),
            "data_variable" => (Op::Variable(self.variable_in(block)), &[]),
            "data_listcontents" => (Op::Items(self.list_in(block)), &[]),
            "data_itemoflist" => (Op::Item(self.list_in(block)), &[("INDEX", Want::Position)]),
            "data_itemnumoflist" => (Op::Position(self.list_in(block)), &[("ITEM", Spelling)]),
            "data_listcontainsitem" => (Op::Has(self.list_in(block)), &[("ITEM", Spelling)]),
            "data_lengthoflist" => (Op::Count(self.list_in(block)), &[]),
            "argument_reporter_string_number" | "argument_reporter_boolean" => {
                match self.parameters.get(&field_text(block, "VALUE")) {
                    Some(&parameter) => (Op::Parameter(parameter), &[]),
                    None => return self.constant(Value::Number(0.0), want),
                }
            }
            "procedures_call" => {
                let (routine, args) = self.call(block);
                self.used_as_reporters.extend(routine);
                return match routine {
                    Some(routine) => self.expr(Op::Call(routine), args),
                    None => self.nothing(want),
                };
            }
            "sensing_of" => return self.attribute(block, want),
            _ => return self.other_reporter(block, want),
        };
        let args = self.inputs(block, inputs);
        self.ordered_expr(op, args)
    }

    fn other_reporter(&mut self, block: &'a Block, want: Want) -> Expr {
        let opcode = &block.opcode;
        if let Some(primitive) = primitives::reporter(opcode, |name| field_text(block, name)) {
            let (primitive, args) = self.primitive(block, primitive);
            return self.ordered_expr(Op::Sense(primitive, None), args);
        }
        if let Some(choice) = menu_choice(block) {
            return self.constant(choice.value.clone(), want);
        }
        if primitives::is_obsolete(opcode) {
            return self.nothing(want);
        }
        self.unsupported(block);
        self.unused_inputs(block);
        self.comments.push(format!("The block {opcode:?} is not supported."));
        self.constant(Value::Text(String::new()), want)
    }

    pub(super) fn primitive(
        &mut self,
        block: &'a Block,
        primitive: Primitive,
    ) -> (Primitive, Vec<Expr>) {
        let lower = |slot: &Slot| match *slot {
            Slot::Number(name) => self.input(block, name, Want::Number),
            Slot::Text(name) | Slot::Object(name) => self.input(block, name, Want::Text),
            Slot::Color(name) => self.input(block, name, Want::Spelling),
            Slot::Bubble(name) | Slot::Costume(name) | Slot::Sound(name) | Slot::Key(name) => {
                self.input(block, name, Want::Any)
            }
            Slot::Field(name) => self.literal(Value::Text(field_text(block, name))),
            Slot::LowerField(name) => {
                self.literal(Value::Text(field_text(block, name).to_lowercase()))
            }
        };
        let mut args: Vec<Expr> = primitive.slots.iter().map(lower).collect();
        if let Some(Value::Text(choice)) = args.last().and_then(Expr::literal)
            && let Some(shorter) = primitive.for_choice(choice)
        {
            args.pop();
            return (shorter, args);
        }
        (primitive, args)
    }

    /// The `of` block. It searches one scope only, and what it does not find is 0.
    fn attribute(&mut self, block: &'a Block, want: Want) -> Expr {
        let name = field_text(block, "PROPERTY");
        let object = self.input(block, "OBJECT", Want::Text);
        let own = |sprite| self.names.own(sprite, Kind::Variable, &name);
        let sprite = match object.literal() {
            Some(Value::Text(text)) if text == "_stage_" => Some(STAGE),
            Some(value) => self.sprites.get(value.to_string().as_str()).copied(),
            None => {
                let candidates = (0..self.project.targets.len()).filter_map(own).collect();
                return self.expr(Op::Attribute(name, candidates), vec![object]);
            }
        };
        let op = sprite.and_then(|sprite| match primitives::attribute(&name, sprite == STAGE) {
            Some(primitive) => Some(Op::Sense(primitive, Some(sprite))),
            None if sprite == STAGE => own(sprite).map(Op::Variable),
            None => own(sprite).map(Op::VariableOf),
        });
        match op {
            Some(op) => self.expr(op, Vec::new()),
            None => self.constant(Value::Number(0.0), want),
        }
    }
}

/// Whether the block is one of Scratch's own reporters.
pub(super) fn is_reporter(opcode: &str) -> bool {
    let is_data = matches!(
        opcode,
        "data_variable"
            | "data_listcontents"
            | "data_itemoflist"
            | "data_itemnumoflist"
            | "data_listcontainsitem"
            | "data_lengthoflist"
    );
    is_data
        || ["operator_", "argument_reporter_", "sensing_of"].iter().any(|it| opcode.starts_with(it))
        || primitives::reporter(opcode, |_| String::new()).is_some()
}

/// A menu, a picker or a box to type in is a block of one field that stands for that field's value.
fn menu_choice(block: &Block) -> Option<&Field> {
    let ([(_, field)], []) = (block.fields.as_slice(), block.inputs.as_slice()) else {
        return None;
    };
    let opcode = block.opcode.as_str();
    let is_picker = matches!(
        opcode,
        "looks_costume" | "looks_backdrops" | "sensing_keyoptions" | "note" | "matrix"
    );
    let is_typed = opcode.starts_with("data_listindex") || opcode.starts_with("argument_editor_");
    (is_picker || is_typed || opcode.contains("menu")).then_some(field)
}

fn math(name: &str) -> Option<Math> {
    Some(match name.to_lowercase().as_str() {
        "abs" => Math::Abs,
        "floor" => Math::Floor,
        "ceiling" => Math::Ceiling,
        "sqrt" => Math::Sqrt,
        "sin" => Math::Sin,
        "cos" => Math::Cos,
        "tan" => Math::Tan,
        "asin" => Math::Asin,
        "acos" => Math::Acos,
        "atan" => Math::Atan,
        "ln" => Math::Ln,
        "log" => Math::Log,
        "e ^" => Math::Exp,
        "10 ^" => Math::TenToThe,
        _ => return None,
    })
}
