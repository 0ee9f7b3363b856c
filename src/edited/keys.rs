//! Keeps `keys` in project.js equal to the keys that the code names. The touch pad shows those.

use std::collections::BTreeSet;

use super::builtins;
use super::manifest::Manifest;
use super::program::{Call, Program};
use crate::blocks::Slot;
use crate::syntax::edits::Edits;
use crate::syntax::nodes::quoted;

/// Gives whether the list was out of date. A project.js with no list is left without one, and the
/// player then learns the keys as scripts ask about them.
pub fn update(program: &Program, manifest: &Manifest, edits: &mut [Edits]) -> bool {
    let Some(list) = program.property(manifest.root, "keys") else { return false };
    let Some(items) = program.items(list) else { return false };
    let listed: BTreeSet<_> = items.iter().filter_map(|&item| program.text(item)).collect();
    let named: BTreeSet<_> = program.calls.iter().filter_map(|call| key(program, call)).collect();
    if listed == named {
        return false;
    }
    let names: Vec<_> = named.into_iter().map(quoted).collect();
    let place = program.terms[list].place;
    edits[place.file].replace(place.span, format!("[{}]", names.join(", ")));
    true
}

fn key<'a>(program: &'a Program, call: &Call) -> Option<&'a str> {
    let is_wanted = matches!(builtins::possible_row(program, call)?.slots, [Slot::Key(_)]);
    let argument =
        call.arguments.first().filter(|_| is_wanted && program.is_editable(call.place))?;
    program.text(argument.value)
}
