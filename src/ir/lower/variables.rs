//! Declares variables and lists, and finds the one that a block means.

use super::Lowering;
use crate::blocks::Slot;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Outside, STAGE, SpriteId, Value, Variable, VariableId};
use crate::project::Items;
use crate::project::{Block, Field, MonitorMode};
use crate::runtime::scopes::{Declared, Kind};

impl Lowering<'_> {
    pub(super) fn declare_variables(&mut self) {
        for (owner, target) in self.program.sprites.indices().zip(&self.project.targets) {
            let mut declared = Vec::new();
            for variable in &target.variables {
                let (kind, id, name) = (Kind::Variable, &variable.id, &variable.name);
                let value = self.add_variable(
                    owner,
                    kind,
                    name,
                    Items::from_iter([variable.value.clone()]),
                );
                self.program.variables[value].outside = variable.cloud.then_some(Outside::Cloud);
                declared.push(Declared { kind, id, name, value });
            }
            for list in &target.lists {
                let value = self.add_variable(owner, Kind::List, &list.name, list.items.clone());
                declared.push(Declared { kind: Kind::List, id: &list.id, name: &list.name, value });
            }
            self.names.add_target(declared);
        }
    }

    fn add_variable(
        &mut self,
        owner: SpriteId,
        kind: Kind,
        name: &str,
        saved: Items,
    ) -> VariableId {
        let (name, is_list) = (name.to_owned(), kind == Kind::List);
        let id = self.program.variables.push(Variable {
            owner,
            name,
            is_list,
            saved,
            outside: None,
            may_be_shown: false,
        });
        self.program.sprites[owner].variables.push(id);
        id
    }

    pub(super) fn variable_in(&mut self, block: &Block) -> VariableId {
        self.resolve(Kind::Variable, block.field(Slot::Variable.name()))
    }

    pub(super) fn list_in(&mut self, block: &Block) -> VariableId {
        self.resolve(Kind::List, block.field(Slot::List.name()))
    }

    /// Loading has already made each variable that is used and not declared, so only a damaged
    /// block makes one here.
    pub(super) fn resolve(&mut self, kind: Kind, field: Option<&Field>) -> VariableId {
        let name = field.map(|field| field.value.to_string()).unwrap_or_default();
        let find = |id| {
            let found = self.names.resolve(self.sprite.index(), kind, id, &name);
            found.filter(|&found| self.program.variables[found].is_list == (kind == Kind::List))
        };
        if let Some(found) =
            find(field.and_then(|field| field.id.as_deref())).or_else(|| find(None))
        {
            return found;
        }
        let saved = (kind != Kind::List).then_some(Value::Number(0.0)).into_iter().collect();
        let value = self.add_variable(self.sprite, kind, &name, saved);
        let id = &format!("\0{}", value.index());
        self.names.make(self.sprite.index(), Declared { kind, id, name: &name, value });
        value
    }

    /// Marks the variables that a monitor shows, and those that its slider may write.
    pub(super) fn mark_monitored(&mut self) {
        for monitor in self.project.monitors.iter().filter(|it| it.opcode == "data_variable") {
            let sprite = monitor.sprite.as_deref().and_then(|name| self.sprites.get(name));
            let sprite = sprite.copied().unwrap_or(STAGE).index();
            let name = monitor.params.first().map_or("", |(_, name)| name);
            let Some(id) = self.names.resolve(sprite, Kind::Variable, Some(&monitor.id), name)
            else {
                continue;
            };
            let variable = &mut self.program.variables[id];
            variable.may_be_shown |= monitor.visible;
            if let MonitorMode::Slider { min, max, whole } = monitor.mode {
                let whole = whole && min.fract() == 0.0 && max.fract() == 0.0;
                variable
                    .outside
                    .get_or_insert(Outside::Slider { whole, reach: min.abs().max(max.abs()) });
            }
        }
    }

    /// Marks the variables that a page (through `--expose`) or a library may write.
    pub(super) fn mark_outside_writers(&mut self) {
        let used = &self.program.library_blocks;
        for variable in &mut self.program.variables {
            let mut effects = used.iter().map(|&block| &self.libraries[block].effects);
            if variable.outside == Some(Outside::Cloud) {
                continue;
            } else if self.options.expose.contains(&variable.name) {
                variable.outside = Some(Outside::Exposed);
            } else if effects.any(|it| it.writes_any || it.writes.contains(&variable.name)) {
                variable.outside = Some(Outside::Library);
            }
        }

        let names = || self.program.variables.iter().map(|variable| &variable.name);
        for name in self.options.expose.iter().filter(|&name| !names().any(|other| other == name)) {
            let message = format!("--expose names {name:?}, which is no variable or list");
            let error = Diagnostic::error(Code::UnknownVariable, message);
            self.diagnostics.push(
                match names().min_by_key(|other| strsim::osa_distance(name, other)) {
                    Some(nearest) => error.hint(format!("The nearest name is {nearest:?}.")),
                    None => error,
                },
            );
        }
    }
}
