//! Custom blocks: their definitions and their calls.

use std::collections::HashMap;

use super::Lowering;
use super::expressions::Want;
use crate::diagnostic::Diagnostic;
use crate::ir::{Action, Custom, Entry, Expr, Parameter, Routine, RoutineId, each_stmt};
use crate::project::{Block, Input, Mutation};

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub routine: RoutineId,
    pub signature: &'a Mutation,
    pub is_empty: bool,
}

impl<'a> Lowering<'a> {
    /// Gives the definition of each routine that it adds.
    pub(super) fn declare_custom_blocks(&mut self) -> Vec<&'a Block> {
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

        self.definitions.clear();
        let mut definitions = Vec::new();
        for id in ids {
            let block = &blocks[id];
            let own = match block.input("custom_block") {
                Some(&Input::Block(prototype)) => blocks[prototype].mutation.as_deref(),
                _ => None,
            };
            let Some(own) = own else {
                self.keep_comments(id);
                continue;
            };
            let signature = signatures.get(own.proccode.as_str()).copied().unwrap_or(own);
            self.label = format!("define {}", shown(signature));
            if self.definitions.contains_key(own.proccode.as_str()) {
                let message = format!("the custom block {:?} is defined twice", shown(signature));
                let hint = "Only the first definition runs, as in Scratch. Remove the other.";
                self.report(Diagnostic::warning("DuplicateDefinition", message).hint(hint));
                self.keep_comments(id);
                continue;
            }
            let routine = self.declare(block, signature, own.warp);
            let is_empty = block.next.is_none();
            self.definitions.insert(&own.proccode, Definition { routine, signature, is_empty });
            definitions.push(block);
        }
        definitions
    }

    fn declare(&mut self, block: &Block, signature: &Mutation, warp: bool) -> RoutineId {
        let first = self.program.parameters.len();
        let names = (0..signature.argument_ids.len()).map(|index| parameter_name(signature, index));
        self.program.parameters.extend(names.map(|name| Parameter { name: name.to_owned() }));
        let parameters = first..self.program.parameters.len();
        let words = signature.proccode.replace("%s", " ").replace("%n", " ").replace("%b", " ");
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        self.program.routines.push(Routine {
            sprite: self.sprite,
            label: self.label.clone(),
            entry: Entry::Custom(Custom {
                words,
                parameters,
                warp,
                reports: false,
                is_open: false,
            }),
            comments: block.comment.iter().cloned().collect(),
            body: Vec::new(),
        });
        self.program.routines.len() - 1
    }

    pub(super) fn custom_block_body(&mut self, id: RoutineId, definition: &'a Block) {
        let routine = &self.program.routines[id];
        self.label.clone_from(&routine.label);
        // Of two parameters with one name, the later counts.
        let names = &self.program.parameters;
        self.parameters = routine.parameters().map(|id| (names[id].name.clone(), id)).collect();
        self.program.routines[id].body = self.stack(definition.next);
    }

    /// The routine and its arguments, or `None` and the inputs if the block is not defined.
    pub(super) fn call(&mut self, block: &'a Block) -> (Option<RoutineId>, Vec<Expr>) {
        let proccode = block.mutation.as_ref().map_or("", |mutation| &mutation.proccode);
        let Some(&Definition { routine, signature, .. }) = self.definitions.get(proccode) else {
            let name = block.mutation.as_deref().map(shown).unwrap_or_default();
            let message = format!("the custom block {name:?} has no definition");
            let hint = "The call does nothing, as in Scratch. Define the block or remove the call.";
            self.report(Diagnostic::warning("UndefinedBlock", message).hint(hint));
            self.comments.push(format!("The custom block {name:?} has no definition."));
            let inputs = block.inputs.iter().map(|(_, input)| self.value(input, Want::Any));
            return (None, inputs.collect());
        };
        let argument = |(index, id): (usize, &String)| match block.input(id) {
            Some(input) => self.value(input, Want::Any),
            None => match signature.argument_defaults.get(index) {
                Some(default) => self.literal(default.clone()),
                None if slots(signature).nth(index) == Some('b') => self.nothing(Want::Boolean),
                None => self.nothing(Want::Any),
            },
        };
        (Some(routine), signature.argument_ids.iter().enumerate().map(argument).collect())
    }

    pub(super) fn mark_reporters(&mut self) {
        for (id, routine) in self.program.routines.iter().enumerate() {
            each_stmt(&routine.body, &mut |stmt| {
                if matches!(stmt.action, Action::Return) && !stmt.args.is_empty() {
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
