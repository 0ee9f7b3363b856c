//! Declares variables and lists, and finds the one that a block means.

use super::Lowering;
use crate::diagnostic::Diagnostic;
use crate::ir::{Action, Op, Outside, STAGE, SpriteId, Value, Variable, VariableId, each_stmt};
use crate::project::{Block, Field, MonitorMode};
use crate::runtime::scopes::{Declared, Kind};

impl Lowering<'_> {
    pub(super) fn declare_variables(&mut self) {
        for (owner, target) in self.project.targets.iter().enumerate() {
            let mut declared = Vec::new();
            for variable in &target.variables {
                let (kind, id, name) = (Kind::Variable, &variable.id, &variable.name);
                let value = self.add_variable(owner, kind, name, vec![variable.value.clone()]);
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
        saved: Vec<Value>,
    ) -> usize {
        let id = self.program.variables.len();
        let (name, is_list) = (name.to_owned(), kind == Kind::List);
        self.program.variables.push(Variable { owner, name, is_list, saved, outside: None });
        self.program.sprites[owner].variables.push(id);
        id
    }

    pub(super) fn variable_in(&mut self, block: &Block) -> VariableId {
        self.resolve(Kind::Variable, block.field("VARIABLE"))
    }

    pub(super) fn list_in(&mut self, block: &Block) -> VariableId {
        self.resolve(Kind::List, block.field("LIST"))
    }

    /// Loading has made what is used and not declared, so only a damaged block makes one here.
    pub(super) fn resolve(&mut self, kind: Kind, field: Option<&Field>) -> VariableId {
        let name = field.map(|field| field.value.to_string()).unwrap_or_default();
        let find = |id| {
            let found = self.names.resolve(self.sprite, kind, id, &name);
            found.filter(|&found| self.program.variables[found].is_list == (kind == Kind::List))
        };
        if let Some(found) =
            find(field.and_then(|field| field.id.as_deref())).or_else(|| find(None))
        {
            return found;
        }
        let saved = if kind == Kind::List { Vec::new() } else { vec![Value::Number(0.0)] };
        let value = self.add_variable(self.sprite, kind, &name, saved);
        self.names
            .make(self.sprite, Declared { kind, id: &format!("\0{value}"), name: &name, value });
        value
    }

    /// Sliders, `--expose` and libraries.
    pub(super) fn mark_outside_writers(&mut self) {
        for monitor in &self.project.monitors {
            let MonitorMode::Slider { min, max, whole } = monitor.mode else { continue };
            let sprite = monitor.sprite.as_deref().and_then(|name| self.sprites.get(name));
            let sprite = sprite.copied().unwrap_or(STAGE);
            let name = monitor.params.first().map_or("", |(_, name)| name);
            if let Some(id) = self.names.resolve(sprite, Kind::Variable, Some(&monitor.id), name) {
                let whole = whole && min.fract() == 0.0 && max.fract() == 0.0;
                self.program.variables[id].outside.get_or_insert(Outside::Slider { whole });
            }
        }

        let mut used = std::collections::BTreeSet::new();
        for routine in &self.program.routines {
            each_stmt(&routine.body, &mut |stmt| {
                used.extend(if let Action::Library(block) = stmt.action {
                    Some(block)
                } else {
                    None
                });
            });
            routine.each_expr(&mut |expr| {
                used.extend(if let Op::Library(block) = expr.op { Some(block) } else { None });
            });
        }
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
        self.program.library_blocks = used;

        let names = || self.program.variables.iter().map(|variable| &variable.name);
        for name in self.options.expose.iter().filter(|&name| !names().any(|other| other == name)) {
            let message = format!("--expose names {name:?}, which is no variable or list");
            let error = Diagnostic::error("UnknownVariable", message);
            self.diagnostics.push(
                match names().min_by_key(|other| strsim::osa_distance(name, other)) {
                    Some(nearest) => error.hint(format!("The nearest name is {nearest:?}.")),
                    None => error,
                },
            );
        }
    }
}
