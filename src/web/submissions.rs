//! Finds the submissions among the files that were dropped on the studio.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::edited::program::ENTRY;
use crate::grading::submission::is_project;
use crate::output::File;
use crate::project::zipped;

/// The files of a zip that holds a class. A zip that is itself one project gives none.
pub fn unzip_class(bytes: &[u8]) -> Vec<File> {
    let files = zipped::files(bytes).unwrap_or_default();
    let (found, _) = find(&files);
    let is_one_folder = found.len() == 1 && files.iter().all(|file| file.path != found[0]);
    let is_top_a_project = files.iter().any(|file| marked_folder(&file.path) == Some(""));
    if found.is_empty() || is_one_folder || is_top_a_project { Vec::new() } else { files }
}

/// The paths of the projects, which are files or folders, and a warning that names the other files.
/// Only a file whose name does not tell needs its bytes.
pub fn find(files: &[File]) -> (Vec<&str>, Option<Diagnostic>) {
    let folders: BTreeSet<_> = files.iter().filter_map(|file| marked_folder(&file.path)).collect();
    let (mut found, mut others) = (BTreeSet::new(), Vec::new());
    for File { path, bytes } in files {
        let mut above = path.match_indices('/').map(|(end, _)| &path[..end]);
        if let Some(folder) = above.find(|folder| folders.contains(folder)) {
            found.insert(folder);
        } else if is_project(Path::new(path), || Some(Cursor::new(bytes))) {
            found.insert(path);
        } else {
            others.push(&**path);
        }
    }
    let message = format!("these are not projects, and will not be tested: {}", others.join(", "));
    let warning = (!others.is_empty()).then(|| Diagnostic::warning(Code::NotTested, message));
    (Vec::from_iter(found), warning)
}

/// The folder that this file shows to be an unpacked or a built project.
fn marked_folder(path: &str) -> Option<&str> {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    ["project.json", "sprite.json", ENTRY].contains(&name).then_some(folder)
}
