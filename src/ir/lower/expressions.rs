//! Reporters.

use super::inputs::Want;
use super::library_calls::Position;
use super::{Lowering, row_of};
use crate::blocks::{self, Expression, Meaning, Owner, Row};
use crate::ir::{Arithmetic, Comparison, Expr, ListQuery, Op, Operator, STAGE, SpriteId, Value};
use crate::project::{Block, Field};
use crate::runtime::scopes::Kind;

impl<'a> Lowering<'a> {
    pub(super) fn reporter(&mut self, block: &'a Block, want: Want) -> Expr {
        self.comments.extend(block.comment.clone());
        if let Some(lowered) = self.library_call(block, Position::Input) {
            return match lowered {
                Ok((call, _)) => self.expr(block, Op::Library(call)),
                Err(_) => self.nothing(block, want),
            };
        }
        let Some(row) = row_of(block) else { return self.unknown_reporter(block, want) };
        match row.meaning {
            Meaning::Expression(node) => self.expression(block, row, node, want),
            Meaning::Reporter => {
                let (row, inputs) = self.member(block, row);
                self.ordered_expr(block, inputs, |inputs| Op::Sense {
                    block: row,
                    of: None,
                    inputs,
                })
            }
            Meaning::Call => match self.call(block) {
                Ok(call) => {
                    self.used_as_reporters.push(call.callee);
                    self.expr(block, Op::Call(call))
                }
                Err(_) => self.nothing(block, want),
            },
            Meaning::Obsolete => self.nothing(block, want),
            Meaning::Command
            | Meaning::Statement(_)
            | Meaning::Hat(_)
            | Meaning::Attribute(_)
            | Meaning::NoBlock => self.unknown_reporter(block, want),
        }
    }

    fn unknown_reporter(&mut self, block: &'a Block, want: Want) -> Expr {
        if let Some(choice) = menu_choice(block) {
            return self.constant(block, choice.value.clone(), want);
        }
        self.unsupported(block);
        self.unused_inputs(block);
        self.comments.push(format!("The block {:?} is not supported.", block.opcode));
        self.constant(block, Value::Text(String::new()), want)
    }

    fn expression(&mut self, block: &'a Block, row: &Row, node: Expression, want: Want) -> Expr {
        match node {
            Expression::Arithmetic(operator) => {
                let mut sides = self.inputs(block, row);
                if matches!(operator, Arithmetic::Add | Arithmetic::Multiply) {
                    self.swap_into_order(&mut sides);
                }
                self.operator(block, sides, |[left, right]| Operator::Arithmetic {
                    operator,
                    left,
                    right,
                })
            }
            Expression::Compare(comparison) => {
                let mut sides = self.inputs(block, row);
                let comparison = match (comparison, self.swap_into_order(&mut sides)) {
                    (Comparison::Less, true) => Comparison::Greater,
                    (Comparison::Greater, true) => Comparison::Less,
                    (Comparison::Equal, true) | (_, false) => comparison,
                };
                self.operator(block, sides, |[left, right]| Operator::Compare {
                    comparison,
                    left,
                    right,
                })
            }
            Expression::And => {
                self.symmetric(block, row, |[left, right]| Operator::And { left, right })
            }
            Expression::Or => {
                self.symmetric(block, row, |[left, right]| Operator::Or { left, right })
            }
            Expression::Random => {
                self.symmetric(block, row, |[from, to]| Operator::Random { from, to })
            }
            Expression::Math(function) => {
                self.plain(block, row, |[input]| Operator::Math { function, input })
            }
            Expression::UnknownMath => self.constant(block, Value::Number(0.0), want),
            Expression::Not => self.plain(block, row, |[condition]| Operator::Not { condition }),
            Expression::Join => {
                self.plain(block, row, |[left, right]| Operator::Join { left, right })
            }
            Expression::Letter => {
                self.plain(block, row, |[text, position]| Operator::Letter { text, position })
            }
            Expression::Length => self.plain(block, row, |[text]| Operator::Length { text }),
            Expression::Contains => {
                self.plain(block, row, |[text, part]| Operator::Contains { text, part })
            }
            Expression::Variable => {
                let variable = self.variable_in(block);
                self.expr(block, Op::Variable(variable))
            }
            Expression::Items => self.query(block, row, |[]| ListQuery::Items),
            Expression::Item => self.query(block, row, |[position]| ListQuery::Item { position }),
            Expression::Position => self.query(block, row, |[item]| ListQuery::Position { item }),
            Expression::Has => self.query(block, row, |[item]| ListQuery::Has { item }),
            Expression::Count => self.query(block, row, |[]| ListQuery::Count),
            Expression::Parameter => {
                let [name] = self.inputs(block, row);
                match name.text().and_then(|name| self.parameters.get(name)) {
                    Some(&parameter) => self.expr(block, Op::Parameter(parameter)),
                    None => self.unbound_parameter(block, name.text().unwrap_or_default(), want),
                }
            }
            Expression::Of => self.attribute(block, row, want),
        }
    }

    /// It is 0, but for the two names by which a project finds out that TurboWarp runs it.
    fn unbound_parameter(&mut self, block: &Block, name: &str, want: Want) -> Expr {
        let asks = self.project.is_turbowarp
            && block.opcode == "argument_reporter_boolean"
            && ["is turbowarp?", "is compiled?"].contains(&name.to_lowercase().as_str());
        match crate::blocks::find("tw_isTurboWarp", |_| String::new()).filter(|_| asks) {
            Some(row) => self.expr(block, Op::Sense { block: row, of: None, inputs: Vec::new() }),
            None => self.constant(block, Value::Number(0.0), want),
        }
    }

    fn operator<const N: usize>(
        &mut self,
        block: &Block,
        inputs: [Expr; N],
        build: impl FnOnce([Box<Expr>; N]) -> Operator,
    ) -> Expr {
        self.ordered_expr(block, inputs, |inputs| Op::Operator(build(inputs.map(Box::new))))
    }

    fn plain<const N: usize>(
        &mut self,
        block: &'a Block,
        row: &Row,
        build: impl FnOnce([Box<Expr>; N]) -> Operator,
    ) -> Expr {
        let inputs = self.inputs(block, row);
        self.operator(block, inputs, build)
    }

    /// An operator that gives the same when its sides are swapped.
    fn symmetric(
        &mut self,
        block: &'a Block,
        row: &Row,
        build: impl FnOnce([Box<Expr>; 2]) -> Operator,
    ) -> Expr {
        let mut sides = self.inputs(block, row);
        self.swap_into_order(&mut sides);
        self.operator(block, sides, build)
    }

    fn query<const N: usize>(
        &mut self,
        block: &'a Block,
        row: &Row,
        build: impl FnOnce([Box<Expr>; N]) -> ListQuery,
    ) -> Expr {
        let list = self.list_in(block);
        let query = build(self.inputs(block, row).map(Box::new));
        self.expr(block, Op::List { list, query })
    }

    /// The `of` block. It searches one scope only, and gives 0 for what it does not find.
    fn attribute(&mut self, block: &'a Block, row: &Row, want: Want) -> Expr {
        let [object, name] = self.inputs(block, row);
        let name = name.text().unwrap_or_default();
        let own = |sprite: SpriteId| self.names.own(sprite.index(), Kind::Variable, name);
        let sprite = match object.text() {
            Some("_stage_") => Some(STAGE),
            Some(sprite) => self.sprites.get(sprite).copied(),
            None => {
                let candidates = self.program.sprites.indices().filter_map(own).collect();
                let (sprite, name) = (Box::new(object), name.to_owned());
                return self.expr(block, Op::Attribute { sprite, name, candidates });
            }
        };
        let op = sprite.and_then(|sprite| {
            let owner = if sprite == STAGE { Owner::Stage } else { Owner::Sprite };
            match (blocks::attribute(name, owner), owner) {
                (Some(block), _) => Some(Op::Sense { block, of: Some(sprite), inputs: Vec::new() }),
                (None, Owner::Stage) => own(sprite).map(Op::Variable),
                (None, Owner::Sprite) => own(sprite).map(Op::VariableOf),
            }
        });
        match op {
            Some(op) => self.expr(block, op),
            None => self.constant(block, Value::Number(0.0), want),
        }
    }
}

/// A menu, a picker or a box to type in is a block of one field that stands for that field's value.
pub(super) fn menu_choice(block: &Block) -> Option<&Field> {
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
