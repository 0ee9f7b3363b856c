//! Slips in project.js: fields that nothing reads, values of the wrong kind, and names and files
//! that are not there.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::vocabulary::{PARTS_OF_A_DATE, VOCABULARY};
use super::{Slips, did_you_mean, did_you_mean_text};
use crate::blocks::{self, Trait};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::manifest::Target;
use crate::edited::program::{Store, TermId, TermKind};
use crate::edited::{spelling, types};

impl<'a> Slips<'a> {
    pub(super) fn project(&mut self) {
        let (program, manifest) = (self.program, self.manifest);
        self.value(manifest.root, "Project", "");
        let paths: IndexSet<_> = self.files.iter().map(|file| &*file.path).collect();
        let mut names = HashSet::new();
        for (index, target) in manifest.targets.iter().enumerate() {
            if index > 0 && !names.insert(&target.name) {
                let message = format!("two sprites are named {:?}", target.name);
                let slip = Diagnostic::warning(Code::InvalidField, message)
                    .hint("Give this one a `name` of its own.");
                self.report_term(
                    program.property(target.data, "name").unwrap_or(target.data),
                    slip,
                );
            }
            self.worn_costume(target);
            self.items(target.data, "sounds").iter().for_each(|&sound| self.sound(sound, &paths));
            [Store::Variables, Store::Lists].into_iter().for_each(|it| self.described(target, it));
        }
        self.items(manifest.root, "monitors").iter().for_each(|&monitor| self.monitor(monitor));
    }

    fn items(&self, object: TermId, field: &str) -> &'a [TermId] {
        let program = self.program;
        program.property(object, field).and_then(|it| program.items(it)).unwrap_or_default()
    }

    /// The term of a field and its text.
    fn text(&self, object: TermId, field: &str) -> Option<(TermId, &'a str)> {
        let term = self.program.property(object, field)?;
        Some((term, self.program.text(term)?))
    }

    /// Checks the value of `field` against its type, which is spelled as in TypeScript.
    fn value(&mut self, value: TermId, wanted: &str, field: &str) {
        let program = self.program;
        let entries = || program.entries(value).unwrap_or_default().iter();
        if let Some(fields) = VOCABULARY.fields.get(wanted) {
            for (key, value) in entries().filter_map(|(key, value)| Some((key.as_ref()?, *value))) {
                if let Some(wanted) = fields.get(key) {
                    self.value(value, wanted, key);
                    continue;
                }
                let near = self.nearest(key, fields.keys().map(|it| &**it));
                let slip = Diagnostic::warning(
                    Code::UnknownField,
                    format!("nothing reads the field `{key}`"),
                );
                self.report_term(
                    value,
                    slip.hint(did_you_mean(near, "runtime/project.js describes each field.")),
                );
            }
        } else if let Some(item) = wanted.strip_suffix("[]") {
            program
                .items(value)
                .unwrap_or_default()
                .iter()
                .for_each(|&it| self.value(it, item, field));
        } else if let Some(member) = wanted.strip_prefix("Record<string, ") {
            entries().for_each(|(_, it)| self.value(*it, member.trim_end_matches('>'), field));
        } else if let Some(literal) = program.literal(value) {
            let remedy = match (wanted, literal) {
                ("number", TermKind::Number(_) | TermKind::Unary(..)) => return,
                ("boolean", TermKind::Boolean(_)) | ("string", TermKind::Text(_)) => return,
                (_, TermKind::Text(text))
                    if wanted.split(" | ").any(|it| it.trim_matches('"') == text)
                        && wanted.starts_with('"') =>
                {
                    return;
                }
                ("number", _) => "a number, with no quotes".to_owned(),
                ("boolean", _) => "`true` or `false`, with no quotes".to_owned(),
                ("string", _) => "text in quotes".to_owned(),
                _ if wanted.starts_with('"') => format!("one of {}", wanted.replace(" |", ",")),
                _ => return,
            };
            let slip = Diagnostic::warning(
                Code::InvalidField,
                format!("`{field}` cannot have this value"),
            );
            self.report_term(value, slip.hint(format!("Give {remedy}.")));
        }
    }

    fn worn_costume(&mut self, target: &Target) {
        if let Some((term, name)) = self.text(target.data, "costume")
            && !target.costume_names.contains(name)
        {
            let near = self.nearest(name, target.costume_names.iter().map(|it| &**it));
            let slip =
                Diagnostic::warning(Code::UnknownCostume, format!("there is no costume {name:?}"));
            self.report_term(
                term,
                slip.hint(did_you_mean_text(near, "Name one of its `costumes`.")),
            );
        }
    }

    fn sound(&mut self, sound: TermId, paths: &IndexSet<&str>) {
        if let Some((term, path)) = self.text(sound, "file")
            && !paths.contains(path.trim_start_matches("./"))
            && !path.contains(':')
        {
            let may_suggest = self.may_suggest();
            let hint =
                spelling::for_missing_file(path, paths.iter().copied().take_while(|_| may_suggest));
            let message = format!("there is no file {path}, so this sound is silent");
            self.report_term(term, Diagnostic::warning(Code::MissingSound, message).hint(hint));
        }
    }

    /// Checks what project.js says of a target's variables or lists.
    fn described(&mut self, target: &Target, store: Store) {
        let program = self.program;
        let table =
            program.property(target.data, store.property()).and_then(|it| program.entries(it));
        for (key, data) in
            table.unwrap_or_default().iter().filter_map(|it| Some((it.0.as_deref()?, it.1)))
        {
            if !self.may_declare(target.class, store, key) {
                let message = format!(
                    "{} has no {} `{key}`",
                    program.classes[target.class].name,
                    store.noun()
                );
                let near = self.nearest(key, self.keys(target.class, store));
                let hint =
                    did_you_mean(near, "If you renamed it in the class, rename it here too.");
                self.report_term(
                    data,
                    Diagnostic::warning(Code::UnknownVariable, message).hint(hint),
                );
            }
            if let Some((term, spelling)) =
                self.text(data, "type").filter(|it| !types::is_type(it.1))
            {
                let hint = "Use \"integer\", \"finite\", \"number\", \"boolean\", \"empty\" or \"text\", or delete the `type`.";
                self.report_term(
                    term,
                    Diagnostic::warning(Code::InvalidField, format!("{spelling:?} is no type"))
                        .hint(hint),
                );
            }
        }
    }

    fn monitor(&mut self, monitor: TermId) {
        let sprites = &self.manifest.sprite_names;
        let owner = match self.text(monitor, "sprite") {
            None => 0,
            Some((_, sprite)) if let Some(&index) = self.manifest.by_name.get(sprite) => index,
            Some((term, sprite)) => {
                let hint = did_you_mean_text(
                    self.nearest(sprite, sprites.iter().map(|it| &**it)),
                    "Name one of the `sprites`.",
                );
                let slip = Diagnostic::warning(
                    Code::UnknownSprite,
                    format!("there is no sprite {sprite:?}"),
                );
                return self.report_term(term, slip.hint(hint));
            }
        };
        let Some((term, name)) = self.text(monitor, "name") else { return };
        let slip = match self.text(monitor, "kind").map(|it| it.1) {
            Some("variable") => self.unknown_in_scratch(owner, Store::Variables, name),
            Some("list") => self.unknown_in_scratch(owner, Store::Lists, name),
            Some("reporter") => self.unknown_reporter(name),
            _ => None,
        };
        slip.into_iter().for_each(|slip| self.report_term(term, slip));
    }

    /// A slip, unless the target at `index` or the stage has something that Scratch calls `name`.
    pub(super) fn unknown_in_scratch(
        &self,
        index: usize,
        store: Store,
        name: &str,
    ) -> Option<Diagnostic> {
        let owners = [&self.manifest.targets[index], self.manifest.stage()];
        let renamed = |target: &'a Target| &target.renamed[store as usize];
        let has = |target: &'a Target| {
            renamed(target).contains(name) || self.may_declare(target.class, store, name)
        };
        if owners.into_iter().any(has) {
            return None;
        }
        let names = |target: &'a Target| {
            renamed(target).iter().map(|it| &**it).chain(self.keys(target.class, store))
        };
        let otherwise = "Use its name in Scratch. A monitor of a sprite's own also needs `sprite`.";
        let hint =
            did_you_mean_text(self.nearest(name, owners.into_iter().flat_map(names)), otherwise);
        let message = format!("there is no {} {name:?} for a monitor to show", store.noun());
        Some(Diagnostic::warning(Code::UnknownVariable, message).hint(hint))
    }

    fn unknown_reporter(&self, name: &str) -> Option<Diagnostic> {
        let rows = blocks::rows().filter(|row| row.is(Trait::Monitored));
        let dates = PARTS_OF_A_DATE.into_iter().chain(["day of week"]).map(str::to_owned);
        let labels: Vec<_> = rows.map(|row| row.label(|_| String::new())).chain(dates).collect();
        (!labels.iter().any(|label| label == name)).then(|| {
            let near = self.nearest(name, labels.iter().map(|it| &**it));
            let message = format!("there is no reporter {name:?} for a monitor to show");
            let otherwise = "Use the words on the block, such as \"x position\" or \"timer\".";
            Diagnostic::warning(Code::InvalidField, message)
                .hint(did_you_mean_text(near, otherwise))
        })
    }
}
