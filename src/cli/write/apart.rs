//! Keeps a command's outputs, such as a trace or a report, off its inputs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Manifest, Overwrite, read_manifest, resolve};
use crate::cli::input;
use crate::diagnostic::{Code, Diagnostic};

/// The files of a project's folder that nothing has to name.
const FIXED_NAMES: [&str; 9] = [
    "project.json",
    "sprite.json",
    "index.html",
    "package.json",
    "jsconfig.json",
    "shapes.bin",
    "shapes.json",
    "runtime",
    super::manifest::NAME,
];
const CODE: [&str; 4] = ["js", "mjs", "cjs", "ts"];

/// Refuses a command line that would write over one of its own inputs, or one file twice.
pub fn check_apart<'a>(
    inputs: impl Iterator<Item = &'a PathBuf>,
    outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), Diagnostic> {
    let inputs: HashSet<_> = inputs.map(|path| resolve(path)).collect();
    let is_input =
        |folder: &&Path| inputs.contains(*folder) || inputs.contains(&folder.join("project.json"));
    let mut taken = inputs.clone();
    for path in outputs.filter(|path| path.is_file() || !path.exists()) {
        let file = resolve(path);
        let fault = if !taken.insert(file.clone()) {
            "is named twice"
        } else if path.exists() && file.ancestors().filter(is_input).any(|it| is_part(&file, it)) {
            "is part of the project"
        } else {
            continue;
        };
        let message = format!("{} {fault}, and would be overwritten", path.display());
        return Err(Diagnostic::error(Code::Usage, message).hint("Choose another name for it."));
    }
    Ok(())
}

/// Whether a file in a project's folder is the project's own. An earlier trace that lies there is not.
fn is_part(file: &Path, folder: &Path) -> bool {
    let parts: Vec<_> = file.iter().skip(folder.iter().count()).map(input::spell).collect();
    let (Some(first), Some(name)) = (parts.first(), parts.last()) else { return true };
    let was_built = |manifest: Manifest| manifest.files.contains_key(&parts.join("/"));
    let is_named_in = |source: &PathBuf| {
        let text = input::read(source).unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        let ends = |(at, _)| (&text[..at], &text[at + name.len()..]);
        text.match_indices(name).map(ends).any(|(before, after): (&str, &str)| {
            before.ends_with(['"', '\'', '/']) && after.starts_with(['"', '\''])
        })
    };
    let is_source = |path: &PathBuf| {
        let is_saved = path.ends_with("project.json") || path.ends_with("sprite.json");
        path.is_file() && (is_saved || input::ends_in(path, &CODE))
    };
    input::ends_in(file, &CODE)
        || FIXED_NAMES.contains(&&**first)
        || read_manifest(folder, Overwrite::Anything).is_ok_and(was_built)
        || input::entries(folder)
            .unwrap_or_default()
            .iter()
            .filter(|p| is_source(p))
            .any(is_named_in)
}
