//! Members of a sprite that do not exist or are used the wrong way, and variables that do not exist.

use std::collections::{HashMap, HashSet};

use super::{Slips, did_you_mean, vocabulary};
use crate::blocks::{self, Form, Gives, Row};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::edited::program::{ClassId, Meaning, Store, TermId, TermKind, UnitKind};

/// What code does with a member.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Reads,
    Calls,
    /// `=`, with the term of the value.
    Sets(TermId),
    /// `+=` and the like.
    Changes,
}

impl<'a> Slips<'a> {
    pub(super) fn members(&mut self) {
        let program = self.program;
        let calls = program.calls.iter().map(|call| (call.callee, Use::Calls));
        let writes = program.writes.iter();
        let writes = writes
            .map(|it| (it.target, if it.reads_first { Use::Changes } else { Use::Sets(it.value) }));
        let uses: HashMap<_, _> = calls.chain(writes).collect();
        let open = self.open_classes();
        for (id, term) in program.terms.iter().enumerate() {
            let (TermKind::Member(object, _), Meaning::Builtin(name)) =
                (&term.kind, program.meaning(id))
            else {
                continue;
            };
            let &Meaning::Instance(class) = program.meaning(*object) else { continue };
            let used = uses.get(&id).copied().unwrap_or(Use::Reads);
            let slip = match blocks::member(name) {
                Some(row) => self.misused(row, used),
                None if open.contains(&class) => None,
                None => self.unknown(class, *object, name, used),
            };
            slip.into_iter().for_each(|slip| self.report_term(id, slip));
        }
    }

    /// The classes whose sprites are given members that cannot be listed.
    fn open_classes(&self) -> HashSet<ClassId> {
        let program = self.program;
        let computed = program.writes.iter().map(|write| write.target);
        let mixed_in = program.calls.iter().filter_map(|call| match program.meaning(call.callee) {
            Meaning::Global(name) if name.starts_with("Object.") => {
                Some(call.arguments.first()?.value)
            }
            _ => None,
        });
        let class = |term| match *program.meaning(term) {
            Meaning::AnyMember(class) | Meaning::Instance(class) => Some(class),
            _ => None,
        };
        let classes: HashSet<_> = computed.chain(mixed_in).filter_map(class).collect();
        classes.into_iter().flat_map(|class| program.descendants(class)).collect()
    }

    /// The methods and fields that a class declares or inherits within the project.
    pub(super) fn own_members(&self, class: ClassId) -> Vec<&'a str> {
        let program = self.program;
        let classes = program.lineage(class).map(|class| &program.classes[class]);
        let mut names: Vec<_> = classes
            .flat_map(|it| it.methods.keys().chain(it.fields.keys()))
            .map(|it| &**it)
            .collect();
        names.sort_unstable();
        names
    }

    fn misused(&self, row: &Row, used: Use) -> Option<Diagnostic> {
        let name = row.name;
        let is_function = |value| {
            matches!(
                self.program.meaning(value),
                Meaning::Function(_) | Meaning::Bound(_) | Meaning::Unknown
            )
        };
        Some(match (row.form, used) {
            (Form::Getter, Use::Calls) if row.gives != Gives::Other => {
                let to_set =
                    blocks::setter(name).map(|_| format!(", or `this.{name} = …` to change it"));
                Diagnostic::error(
                    Code::MisusedMember,
                    format!("`{name}` is a value, and cannot be called"),
                )
                .hint(format!(
                    "Write `this.{name}` with no brackets{}.",
                    to_set.unwrap_or_default()
                ))
            }
            (Form::Getter, Use::Sets(_) | Use::Changes)
                if row.gives != Gives::Other && blocks::setter(name).is_none() =>
            {
                let hint = match vocabulary::instead_of(name) {
                    Some(instead) => format!("Write `{instead}`."),
                    None => "Keep the value in a variable of your own.".to_owned(),
                };
                Diagnostic::error(
                    Code::MisusedMember,
                    format!("`{name}` can be read, but not changed"),
                )
                .hint(hint)
            }
            (Form::Method, Use::Sets(value)) if !is_function(value) => Diagnostic::warning(
                Code::MisusedMember,
                format!("`{name}` is a method, and this replaces it"),
            )
            .hint(format!("To run the block, write `this.{name}(…)`.")),
            _ => return None,
        })
    }

    fn unknown(&self, class: ClassId, object: TermId, name: &str, used: Use) -> Option<Diagnostic> {
        let program = self.program;
        let declares = |class: ClassId| {
            let class = &program.classes[class];
            class.methods.contains_key(name) || class.fields.contains_key(name)
        };
        let variable = match program.terms[object].kind {
            TermKind::This(_) => self.path_of(class, name),
            _ => self
                .tables(class)
                .find(|it| it.0 == class && self.declares(class, it.1, name))
                .map(|it| {
                    format!(
                        "{}.{}.{name}",
                        program.code(program.terms[object].place),
                        it.1.property()
                    )
                }),
        };
        let works = match used {
            Use::Sets(_) => self.read.contains(name) && variable.is_none(),
            Use::Reads | Use::Calls | Use::Changes => self.assigned.contains(name),
        };
        if works
            || program.descendants(class).any(declares)
            || blocks::reserved_members().any(|it| it == name)
        {
            return None;
        }
        let exact = variable.or_else(|| vocabulary::instead_of(name).map(str::to_owned));
        let hint = if let Some(instead) = exact {
            format!("Write `{instead}`.")
        } else if blocks::export(name).is_some() {
            format!("Write `{name}(…)` with no `this.`, and import it from runtime/index.js.")
        } else {
            let own = std::iter::once(class).flat_map(|class| self.own_members(class));
            let near = self.nearest(name, own.chain(blocks::members()));
            // A new property may be meant for a page to read, unless it is very like another.
            let is_close =
                |near| strsim::osa_distance(&name.to_lowercase(), near) <= name.len() / 4;
            if !near.map(str::to_lowercase).as_deref().is_some_and(is_close)
                && matches!(used, Use::Sets(_))
            {
                return None;
            }
            did_you_mean(
                near,
                "Declare it in the class. runtime/index.d.ts lists what every sprite has.",
            )
        };
        let sprite = &program.classes[class].name;
        let (code, message) = match used {
            Use::Calls => (Code::UnknownMethod, format!("{sprite} has no method `{name}`")),
            Use::Sets(_) => (
                Code::UnknownProperty,
                format!("{sprite} has no property `{name}`, so this only makes a new one"),
            ),
            Use::Reads | Use::Changes => {
                (Code::UnknownProperty, format!("{sprite} has no property `{name}`"))
            }
        };
        Some(Diagnostic::warning(code, message).hint(hint))
    }

    pub(super) fn variables(&mut self) {
        let program = self.program;
        for (id, term) in program.terms.iter().enumerate() {
            if let (TermKind::Member(..), Meaning::Slot(class, store, key)) =
                (&term.kind, program.meaning(id))
                && !program.descendants(*class).any(|it| self.may_declare(it, *store, key))
            {
                self.unknown_variable(id, *class, *store, key);
            }
        }
        for write in &program.writes {
            let target = &program.terms[write.target];
            // A constructor runs before any other sprite has the table.
            if matches!(*program.meaning(write.target), Meaning::Table(class, _) if class == self.manifest.stage().class)
                && program.units[target.unit].kind != UnitKind::Fixed
            {
                let table = program.code(target.place);
                let message =
                    format!("this replaces `{table}`, and other sprites keep the old one");
                let hint = format!("Change what is in it: `Object.assign({table}, {{ … }})`.");
                self.report_term(
                    write.target,
                    Diagnostic::warning(Code::Misleading, message).hint(hint),
                );
            }
        }
    }

    pub(super) fn may_declare(&self, class: ClassId, store: Store, key: &str) -> bool {
        match self.program.field(class, store.property()) {
            Some(table) => {
                self.program.property(table, key).is_some()
                    || !self.program.has_only_named_keys(table)
            }
            None => self.assigned.contains(store.property()),
        }
    }

    fn unknown_variable(&mut self, term: TermId, class: ClassId, store: Store, key: &str) {
        let (noun, table, global) = (store.noun(), store.property(), store.global_property());
        let stage = self.manifest.stage().class;
        // In `this.globals.speed`, the variable may be that of the sprite that runs the code.
        let running =
            self.program.units[self.program.terms[term].unit].class.filter(|_| class == stage);
        let hint = if self.declares(stage, store, key) {
            format!("It is the stage's: write `this.{global}.{key}`.")
        } else if let Some(path) = self.path_of(running.unwrap_or(class), key) {
            format!("Write `{path}`.")
        } else {
            let own = self.program.descendants(class).flat_map(|it| self.keys(it, store));
            match self.nearest(key, own.chain(self.keys(stage, store))) {
                Some(near)
                    if class != stage
                        && self.declares(stage, store, near)
                        && !self.declares(class, store, near) =>
                {
                    format!("Did you mean `this.{global}.{near}`?")
                }
                near => did_you_mean(near, &format!("Declare it in the class's `{table}`.")),
            }
        };
        // An assignment makes the variable, though clones, monitors and tests may not see it.
        let severity =
            if self.assigned.contains(key) { Severity::Warning } else { Severity::Error };
        let message = format!("{} has no {noun} `{key}`", self.program.classes[class].name);
        self.report_term(
            term,
            Diagnostic::new(severity, Code::UnknownVariable, message).hint(hint),
        );
    }
}
