//! Finds slips in the runtime's own words: its exports, its names for keys, the fields of project.js.

use std::collections::HashSet;

use super::builtins;
use super::manifest::Manifest;
use super::names::nearest;
use super::program::{Call, Meaning, Program, TermId, TermKind};
use crate::diagnostic::Diagnostic;

/// Of any other name for a key, Scratch reads only the first letter.
const KEYS: [&str; 7] =
    ["any", "down arrow", "enter", "left arrow", "right arrow", "space", "up arrow"];

pub fn check(program: &Program, manifest: &Manifest) -> Vec<Diagnostic> {
    let exports: HashSet<_> = builtins::exports().collect();
    let mut found = Vec::new();
    for (id, term) in program.terms.iter().enumerate() {
        match &term.kind {
            TermKind::Runtime(Some(name)) if !exports.contains(&**name) => {
                let error =
                    Diagnostic::error("UnknownImport", format!("the runtime has no `{name}`"));
                found.push((id, suggest(error, nearest(name, builtins::exports()))));
            }
            TermKind::Global(name) if exports.contains(&**name) => {
                let error = Diagnostic::error("MissingImport", format!("`{name}` is not imported"));
                found.push((id, error.hint("Add it to the import from runtime/index.js.")));
            }
            _ => {}
        }
    }
    found.extend(program.calls.iter().filter_map(|call| key(program, call)));
    found.extend(fields(program, manifest.root, "Project"));
    found.extend(manifest.targets.iter().flat_map(|it| fields(program, it.data, "TargetData")));

    let placed = found.into_iter().map(|(term, found)| (program.terms[term].place, found));
    let own = placed.filter(|&(place, _)| program.is_editable(place));
    own.map(|(place, found)| found.label(program.label(place, ""))).collect()
}

fn suggest(diagnostic: Diagnostic, near: Option<&str>) -> Diagnostic {
    Diagnostic { hint: near.map(|near| format!("Did you mean `{near}`?")), ..diagnostic }
}

fn key(program: &Program, call: &Call) -> Option<(TermId, Diagnostic)> {
    let (Meaning::Builtin(name) | Meaning::Runtime(Some(name))) = program.meaning(call.callee)
    else {
        return None;
    };
    let argument = call.arguments.first()?.value;
    let key =
        program.text(argument).filter(|_| name == "keyPressed" || name == "whenKeyPressed")?;
    (key.chars().count() > 1 && !KEYS.contains(&key)).then(|| {
        let words = key.to_lowercase();
        let near = KEYS.into_iter().find(|it| it.split(' ').all(|word| words.contains(word)));
        let warning = Diagnostic::warning("UnknownKey", format!("Scratch has no key {key:?}"));
        (argument, suggest(warning, near.or_else(|| nearest(key, KEYS))))
    })
}

fn fields(program: &Program, object: TermId, shape: &str) -> Vec<(TermId, Diagnostic)> {
    let known = builtins::fields(shape);
    let unknown = |(key, value): &(Option<String>, TermId)| {
        let key = key.as_deref().filter(|key| !known.contains(key))?;
        let warning =
            Diagnostic::warning("UnknownField", format!("nothing reads the field `{key}`"));
        Some((*value, suggest(warning, nearest(key, known.iter().copied()))))
    };
    program.entries(object).unwrap_or_default().iter().filter_map(unknown).collect()
}
