//! Custom blocks: their definitions and their calls.

use std::collections::HashMap;

use super::inputs::Want;
use super::{Callee, Lowering};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{
    Action, Call, Custom, Entry, Expr, Parameter, ParameterId, Routine, RoutineId, each_stmt,
};
use crate::project::{Block, Input, Mutation};

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub routine: RoutineId,
    pub signature: &'a Mutation,
    pub is_empty: bool,
}

impl<'a> Lowering<'a> {
    /// Adds a routine with no body for each custom block, and gives it with its `define` block.
    pub(super) fn declare_custom_blocks(&mut self) -> Vec<(RoutineId, &'a Block)> {
        let blocks = &self.target.blocks;
        // Scratch takes the first prototype and the first definition of a name, each on its own.
        let mut signatures: HashMap<&str, &Mutation> = HashMap::new();
        let prototypes = blocks.iter().filter(|block| block.opcode == "procedures_prototype");
        for signature in prototypes.filter_map(|block| block.mutation.as_deref()) {
            signatures.entry(&signature.proccode).or_insert(signature);
        }
        let mut ids = self.target.scripts.clone();
        ids.retain(|&id| blocks[id].opcode == "procedures_definition");
        ids.sort_unstable();

        let mut definitions = Vec::new();
        for id in ids {
            let block = &blocks[id];
            let Some(own) = prototype(blocks, block) else {
                self.keep_comments(id);
                continue;
            };
            let signature = signatures.get(own.proccode.as_str()).copied().unwrap_or(own);
            self.label = format!("define {}", shown(signature));
            if self.definition(&own.proccode).is_some() {
                let message = format!("the custom block {:?} is defined twice", shown(signature));
                let hint = "Only the first definition runs, as in Scratch. Remove the other.";
                self.report(Diagnostic::warning(Code::DuplicateDefinition, message).hint(hint));
                self.keep_comments(id);
                continue;
            }
            let routine = self.declare(block, signature, own.warp);
            let definition = Definition { routine, signature, is_empty: block.next.is_none() };
            self.names.define(self.sprite.index(), &own.proccode, Callee::Own(definition));
            definitions.push((routine, block));
        }
        definitions
    }

    /// The sprite's own definition of a custom block.
    pub(super) fn definition(&self, proccode: &str) -> Option<Definition<'a>> {
        match self.names.block(self.sprite.index(), proccode)? {
            Callee::Own(definition) => Some(definition),
            Callee::Library(_) => None,
        }
    }

    fn declare(&mut self, block: &Block, signature: &Mutation, warp: bool) -> RoutineId {
        let names = (0..signature.argument_ids.len()).map(|index| parameter_name(signature, index));
        let add = |name: &str| self.program.parameters.push(Parameter { name: name.to_owned() });
        let parameters = names.map(add).collect();
        let words = signature.proccode.replace("%s", " ").replace("%n", " ").replace("%b", " ");
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let custom = Custom { words, parameters, warp, reports: false, is_open: false };
        self.program.add_routine(Routine {
            sprite: self.sprite,
            origin: block.origin.clone(),
            label: self.label.clone(),
            entry: Entry::Custom(custom),
            comments: block.comment.iter().cloned().collect(),
            body: Vec::new(),
        })
    }

    pub(super) fn custom_block_body(&mut self, id: RoutineId, definition: &'a Block) {
        let routine = &self.program.routines[id];
        self.label.clone_from(&routine.label);
        // Of two parameters with one name, the later counts.
        let named = |&id: &ParameterId| (self.program.parameters[id].name.clone(), id);
        self.parameters = routine.parameters().iter().map(named).collect();
        self.program.routines[id].body = self.stack(definition.next);
    }

    /// If the block has no definition, this gives the call's inputs, which are still evaluated.
    pub(super) fn call(&mut self, block: &'a Block) -> Result<Call, Vec<Expr>> {
        let proccode = block.mutation.as_ref().map_or("", |mutation| &mutation.proccode);
        let Some(Definition { routine, signature, .. }) = self.definition(proccode) else {
            let name = block.mutation.as_deref().map(shown).unwrap_or_default();
            let message = format!("the custom block {name:?} has no definition");
            let hint = "The call does nothing, as in Scratch. Define the block or remove the call.";
            self.report(Diagnostic::warning(Code::UndefinedBlock, message).hint(hint));
            self.comments.push(format!("The custom block {name:?} has no definition."));
            let inputs = block.inputs.iter().map(|(_, input)| self.value(block, input, Want::Any));
            return Err(inputs.collect());
        };
        let argument = |(index, id): (usize, &String)| match block.input(id) {
            Some(input) => self.value(block, input, Want::Any),
            None => match signature.argument_defaults.get(index) {
                Some(default) => self.literal(block, default.clone()),
                None if slots(signature).nth(index) == Some('b') => {
                    self.nothing(block, Want::Boolean)
                }
                None => self.nothing(block, Want::Any),
            },
        };
        let arguments = signature.argument_ids.iter().enumerate().map(argument).collect();
        Ok(Call { callee: routine, arguments })
    }

    /// Marks the custom blocks that are called in an input or that return a value.
    pub(super) fn mark_reporters(&mut self) {
        for (id, routine) in self.program.routines.iter_enumerated() {
            each_stmt(&routine.body, &mut |stmt| {
                if matches!(stmt.action, Action::Return { value: Some(_) }) {
                    self.used_as_reporters.push(id);
                }
            });
        }
        for &id in &self.used_as_reporters {
            if let Entry::Custom(custom) = &mut self.program.routines[id].entry {
                custom.reports = true;
            }
        }
    }
}

/// The signature on the prototype inside a `define` block.
fn prototype<'a>(blocks: &'a [Block], definition: &Block) -> Option<&'a Mutation> {
    let &Input::Block(prototype) = definition.input("custom_block")? else { return None };
    blocks[prototype].mutation.as_deref()
}

/// The letter of each slot: `b` for a condition.
fn slots(signature: &Mutation) -> impl Iterator<Item = char> {
    let letters = signature.proccode.split('%').skip(1).filter_map(|rest| rest.chars().next());
    letters.filter(|letter| "snb".contains(*letter))
}

fn parameter_name(signature: &Mutation, index: usize) -> &str {
    signature.argument_names.get(index).map_or("undefined", String::as_str)
}

/// Such as `jump (height) <loudly>`. A call knows no names, and shows its slots empty.
fn shown(signature: &Mutation) -> String {
    let mut names = signature.argument_names.iter().map(String::as_str);
    let mut parts = signature.proccode.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text += &match part.split_at_checked(1) {
            Some(("s" | "n", rest)) => format!("({}){rest}", names.next().unwrap_or_default()),
            Some(("b", rest)) => format!("<{}>{rest}", names.next().unwrap_or_default()),
            _ => format!("%{part}"),
        };
    }
    text
}
