//! Writes into project.js how long the sounds are that were added to it by hand.

use std::collections::{HashMap, HashSet};

use super::manifest::Manifest;
use super::program::{Program, TermId};
use crate::media::sound::{Length, measure};
use crate::syntax::edits::Edits;

/// Edits each sound that has a file and no length, and gives the paths of those files.
pub fn fill_in_lengths<'a>(
    program: &'a Program,
    manifest: &Manifest,
    files: &HashMap<&str, &[u8]>,
    edits: &mut [Edits],
) -> Vec<&'a str> {
    let lists = manifest.targets.iter().filter_map(|it| program.property(it.data, "sounds"));
    let mut sounds: Vec<_> = lists.filter_map(|list| program.items(list)).flatten().collect();
    // Sprites may share a sound, or a whole list, through a constant.
    let mut seen = HashSet::new();
    sounds.retain(|&&sound| seen.insert(program.property(sound, "file")));
    let fill = |&sound: &TermId| {
        let has =
            |name| program.property(sound, name).is_some_and(|it| program.number(it) != Some(0.0));
        let file = program.property(sound, "file").filter(|_| !has("samples") || !has("rate"))?;
        let path = program.text(file)?;
        let Length { samples, rate } = measure(files.get(path.trim_start_matches("./"))?)?;
        if samples == 0.0 {
            return None;
        }
        for (name, value) in [("rate", rate), ("samples", samples)] {
            match program.property(sound, name).map(|old| program.terms[old].place) {
                Some(old) => edits[old.file].replace(old.span, value.to_string()),
                None => {
                    let place = program.terms[file].place;
                    edits[place.file].append(place.span.hi, format!(", {name}: {value}"));
                }
            }
        }
        Some(path)
    };
    sounds.into_iter().filter_map(fill).collect()
}
