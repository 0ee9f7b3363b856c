//! Finds how much of its costumes edited code needs to know, beyond their size.

use std::collections::HashSet;

use super::builtins;
use super::manifest::Manifest;
use super::program::{Call, ClassId, Meaning, Program, TermId, TermKind, Write};
use crate::blocks::{self, Form, Slot, Trait};
use crate::shapes::Needs;

/// What is needed of one sheet's costumes.
#[derive(Clone, Default)]
struct Need {
    touch: bool,
    resizes: bool,
    sizes: Vec<f64>,
}

struct Finder<'a> {
    program: &'a Program,
    manifest: &'a Manifest,
    by_sheet: Vec<Need>,
    /// What is needed of every sprite, because it is not known which one is meant.
    of_all: Need,
    /// The names of the sprites that something may touch.
    touched: HashSet<&'a str>,
    color: bool,
}

pub fn needs(program: &Program, manifest: &Manifest) -> Needs {
    let by_sheet = vec![Need::default(); manifest.targets.len()];
    let (of_all, touched) = Default::default();
    let mut finder = Finder { program, manifest, by_sheet, of_all, touched, color: false };
    let is_true = |term| matches!(program.literal(term), Some(TermKind::Boolean(true)));
    finder.of_all.touch = manifest
        .targets
        .iter()
        .filter_map(|it| program.property(it.data, "draggable"))
        .any(is_true);
    program.calls.iter().for_each(|call| finder.call(call));
    program.writes.iter().for_each(|write| finder.write(write));

    let mut needs = Needs { color: finder.color, ..Needs::default() };
    for (index, (target, own)) in manifest.targets.iter().zip(finder.by_sheet).enumerate() {
        let shared = if index > 0 { &finder.of_all } else { &Need::default() };
        let is_touched = index > 0 && finder.touched.contains(&*target.name);
        let saved = program.property(target.data, "size").and_then(|it| program.number(it));
        needs.touch.push(own.touch || shared.touch || is_touched);
        needs.resizes.push(own.resizes || shared.resizes);
        needs.sizes.push([&[saved.unwrap_or(100.0)][..], &own.sizes, &shared.sizes].concat());
    }
    needs
}

impl Finder<'_> {
    /// Calls `add` for each sheet that `sprite` may be of, with whether that is the stage.
    fn each(&mut self, sprite: Option<TermId>, add: impl Fn(&mut Need, bool)) {
        match sprite.map(|sprite| self.program.meaning(sprite)) {
            Some(&Meaning::Instance(class)) => self.each_running(class, add),
            Some(Meaning::Unknown) | None => add(&mut self.of_all, false),
            Some(_) => {}
        }
    }

    fn each_running(&mut self, class: ClassId, add: impl Fn(&mut Need, bool)) {
        for index in self.manifest.indices_running(self.program, class) {
            add(&mut self.by_sheet[index], index == 0);
        }
    }

    fn call(&mut self, call: &Call) {
        let program = self.program;
        let Some(row) = builtins::possible_row(program, call) else { return };
        self.color |= row.is(Trait::SensesColor);
        self.of_all.touch |= row.is(Trait::Picks);
        if row.is(Trait::Resizes) {
            self.each(call.receiver, |need, _| need.resizes = true);
        } else if row.is(Trait::Touches) {
            // A hat is called on no sprite, and is for the class of its script.
            let script = call.arguments.last().filter(|_| row.form == Form::Function);
            let class = script.and_then(|it| match program.meaning(it.value) {
                Meaning::Function(script) => program.units[*script].class,
                _ => None,
            });
            match class {
                Some(class) => self.each_running(class, |need, _| need.touch = true),
                None => self.each(call.receiver, |need, _| need.touch = true),
            }
            if let [Slot::Object(_)] = row.slots {
                let other = call.arguments.first().and_then(|other| program.text(other.value));
                self.of_all.touch |= other.is_none();
                self.touched.extend(other);
            }
        } else if row.is(Trait::Outlines) {
            self.each(call.receiver, |need, is_stage| need.touch |= !is_stage);
        }
    }

    fn write(&mut self, write: &Write) {
        let program = self.program;
        let TermKind::Member(object, Some(name)) = &program.terms[write.target].kind else {
            return;
        };
        let Some(row) = blocks::setter(name) else { return };
        let is_false = matches!(program.literal(write.value), Some(TermKind::Boolean(false)));
        self.of_all.touch |= row.is(Trait::Picks) && !is_false;
        if row.is(Trait::Resizes) {
            self.each(Some(*object), |need, _| match program.number(write.value) {
                Some(size) => need.sizes.push(size),
                None => need.resizes = true,
            });
        }
    }
}
