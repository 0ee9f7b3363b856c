//! Finds slips: the ordinary mistakes of someone who is new to JavaScript or to the runtime.
//!
//! Each gets a place and a hint. A slip is an error only if the code throws when it gets there.
//! No slip stands in the way of `refresh`.

mod arguments;
mod classes;
mod globals;
mod imports;
mod members;
mod names;
mod project;
mod statements;
mod vocabulary;

use std::cell::Cell;
use std::collections::HashSet;

use super::manifest::Manifest;
use super::program::{ClassId, Place, Program, Store, TermId, TermKind};
use crate::diagnostic::{Diagnostic, nearest};
use crate::output::File;

/// Finding the nearest name means looking at every known one, so it is done for no more slips than
/// this, and a check stays linear.
const MOST_SUGGESTIONS: usize = 200;

#[derive(Default)]
pub struct Found {
    /// With one of these, the project cannot load.
    pub fatal: Vec<Diagnostic>,
    /// Warnings of imports that Node can follow and a page cannot.
    pub packages: Vec<Diagnostic>,
    pub others: Vec<Diagnostic>,
}

struct Slips<'a> {
    program: &'a Program,
    manifest: &'a Manifest,
    files: &'a [File],
    /// The names of all properties that something makes by assigning to them.
    assigned: HashSet<&'a str>,
    /// The names of all properties that something reads.
    read: HashSet<&'a str>,
    suggestions_left: Cell<usize>,
    found: Found,
}

pub fn find(program: &Program, manifest: &Manifest, files: &[File]) -> Found {
    let key = |term: TermId| match &program.terms[term].kind {
        TermKind::Member(_, key) => key.as_deref(),
        _ => None,
    };
    let made: HashSet<_> =
        program.writes.iter().filter(|it| !it.reads_first).map(|it| it.target).collect();
    let mut slips = Slips {
        program,
        manifest,
        files,
        assigned: made.iter().copied().filter_map(key).collect(),
        read: (0..program.terms.len()).filter(|it| !made.contains(it)).filter_map(key).collect(),
        suggestions_left: Cell::new(MOST_SUGGESTIONS),
        found: Found::default(),
    };
    slips.imports();
    slips.globals();
    slips.members();
    slips.variables();
    slips.arguments();
    slips.classes();
    slips.statements();
    slips.project();
    slips.names();
    slips.found
}

impl<'a> Slips<'a> {
    fn report(&mut self, place: Place, slip: Diagnostic) {
        if self.program.is_editable(place) {
            self.found.others.push(slip.label(self.program.label(place, "")));
        }
    }

    fn report_term(&mut self, term: TermId, slip: Diagnostic) {
        self.report(self.program.terms[term].place, slip);
    }

    /// Whether there is still time to look for the name that a slip was meant to be.
    fn may_suggest(&self) -> bool {
        self.suggestions_left.replace(self.suggestions_left.get().saturating_sub(1)) > 0
    }

    fn nearest<'n>(&self, name: &str, known: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
        self.may_suggest().then(|| nearest(name, known))?
    }

    /// The keys that a class declares in its `vars` or its `lists`.
    fn keys(&self, class: ClassId, store: Store) -> impl Iterator<Item = &'a str> + use<'a> {
        let program = self.program;
        let entries = program.field(class, store.property()).and_then(|it| program.entries(it));
        entries.unwrap_or_default().iter().filter_map(|(key, _)| key.as_deref())
    }

    fn declares(&self, class: ClassId, store: Store, key: &str) -> bool {
        let table = self.program.field(class, store.property());
        table.and_then(|table| self.program.property(table, key)).is_some()
    }

    /// The tables that code of `class` can see, each with the way to write it.
    fn tables(&self, class: ClassId) -> impl Iterator<Item = (ClassId, Store, String)> + use<> {
        let (stores, stage) = ([Store::Variables, Store::Lists], self.manifest.stage().class);
        let own = stores.map(|it| (class, it, format!("this.{}", it.property())));
        own.into_iter()
            .chain(stores.map(|it| (stage, it, format!("this.{}", it.global_property()))))
    }

    /// How code of `class` writes the variable or the list `key`, such as `this.vars.speed`.
    fn path_of(&self, class: ClassId, key: &str) -> Option<String> {
        let (.., table) = self.tables(class).find(|it| self.declares(it.0, it.1, key))?;
        Some(format!("{table}.{key}"))
    }

    /// The variables and the lists that code of `class` can see.
    fn visible_keys(&self, class: ClassId) -> impl Iterator<Item = &'a str> {
        self.tables(class).flat_map(|(owner, store, _)| self.keys(owner, store))
    }
}

/// A hint that offers `near`, or else says `otherwise`.
fn did_you_mean(near: Option<&str>, otherwise: &str) -> String {
    near.map_or_else(|| otherwise.to_owned(), |near| format!("Did you mean `{near}`?"))
}

/// The same for a name that is written in quotes.
fn did_you_mean_text(near: Option<&str>, otherwise: &str) -> String {
    near.map_or_else(|| otherwise.to_owned(), |near| format!("Did you mean {near:?}?"))
}
