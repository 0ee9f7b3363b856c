//! Decides what a build writes and removes, before anything is touched.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::{fs, io};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Overwrite;
use super::manifest::{Fingerprint, Manifest, is_inside};
use crate::diagnostic::Diagnostic;
use crate::output::File;

/// What stands at a path now.
enum Found<'a> {
    Nothing,
    File(Fingerprint),
    /// A link or a file where a folder belongs, or anything but a file at the path itself.
    Obstacle(&'a str),
}

#[derive(Default)]
pub struct Plan<'a> {
    pub writes: Vec<&'a File>,
    /// What has to go before the writes.
    pub removals: Vec<&'a str>,
    pub manifest: Manifest,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    pub fn new(
        root: &Path,
        files: &'a [File],
        earlier: &'a Manifest,
        overwrite: Overwrite,
    ) -> Result<Self> {
        let is_forced = overwrite == Overwrite::Anything;
        let mut plan = Self::default();
        for (path, print) in files.iter().map(|file| (&file.path, Fingerprint::of(&file.bytes))) {
            ensure!(is_inside(path), "the path {path:?} leads out of it");
            plan.manifest.files.insert(path.clone(), vec![print]);
        }
        let stale =
            || earlier.files.iter().filter(|(path, _)| !plan.manifest.files.contains_key(*path));
        let paths = files.iter().map(|file| &*file.path).chain(stale().map(|(path, _)| &**path));
        let found = survey(root, paths.collect())?;

        // Where the file system ignores case, a stale Cat.js is also the cat.js to be written.
        let mut leaving = HashMap::new();
        let mut kept = Vec::new();
        for (path, prints) in stale() {
            match &found[&**path] {
                Found::File(print) if is_forced || prints.contains(print) => {
                    plan.removals.push(path);
                    leaving.insert(path.to_lowercase(), print);
                }
                Found::File(_) => kept.push((path, prints)),
                Found::Nothing | Found::Obstacle(_) => {}
            }
        }

        let mut conflicts = BTreeMap::new();
        for file in files {
            let (path, ours) = (&*file.path, earlier.files.get(&file.path));
            match &found[path] {
                Found::Nothing => {}
                Found::File(print) if leaving.get(&path.to_lowercase()) == Some(&print) => {}
                Found::File(print) if plan.manifest.files[path].contains(print) => continue,
                Found::File(print) if is_forced || ours.is_some_and(|o| o.contains(print)) => {}
                Found::File(_) if ours.is_some() => drop(conflicts.insert(path, "has been edited")),
                Found::File(_) => drop(conflicts.insert(path, "was not written by transpile")),
                Found::Obstacle(obstacle) if is_forced => plan.removals.push(obstacle),
                Found::Obstacle(obstacle) => drop(conflicts.insert(obstacle, "is in the way")),
            }
            plan.writes.push(file);
        }
        plan.removals.sort_unstable();
        plan.removals.dedup();

        if conflicts.is_empty() {
            kept.into_iter().for_each(|(path, _)| plan.diagnostics.push(left_behind(root, path)));
        } else {
            plan.diagnostics.push(refuse_all(root, &conflicts));
        }
        Ok(plan)
    }

    pub fn is_empty(&self, earlier: &Manifest) -> bool {
        self.writes.is_empty() && self.removals.is_empty() && self.manifest == *earlier
    }
}

/// Looks at each folder once, and into none that is missing or is a link.
fn survey<'a>(root: &Path, paths: Vec<&'a str>) -> io::Result<HashMap<&'a str, Found<'a>>> {
    let look = |path: &str| match root.join(path).symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        metadata => metadata.map(|metadata| Some(metadata.file_type())),
    };
    let (mut folders, mut found, mut reachable) = (HashMap::new(), HashMap::new(), Vec::new());
    'paths: for path in paths {
        for folder in path.match_indices('/').map(|(end, _)| &path[..end]) {
            if !folders.contains_key(folder) {
                folders.insert(folder, look(folder)?);
            }
            match folders[folder] {
                Some(kind) if kind.is_dir() => continue,
                Some(_) => found.insert(path, Found::Obstacle(folder)),
                None => found.insert(path, Found::Nothing),
            };
            continue 'paths;
        }
        reachable.push(path);
    }
    let examine = |path: &'a str| {
        Ok(match look(path)? {
            None => (path, Found::Nothing),
            Some(kind) if !kind.is_file() => (path, Found::Obstacle(path)),
            Some(_) => (path, Found::File(Fingerprint::of(&fs::read(root.join(path))?))),
        })
    };
    found.extend(reachable.into_par_iter().map(examine).collect::<io::Result<Vec<_>>>()?);
    Ok(found)
}

pub fn refusal(message: String) -> Diagnostic {
    Diagnostic::error("WouldOverwrite", message)
        .hint("Nothing was written. Choose another place with -o, or add --force to overwrite.")
}

fn refuse_all(root: &Path, conflicts: &BTreeMap<&str, &str>) -> Diagnostic {
    const MOST_SHOWN: usize = 10;
    let line = |(path, why): (&&str, &&str)| format!("{} {why}", root.join(path).display());
    let mut lines: Vec<_> = conflicts.iter().take(MOST_SHOWN).map(line).collect();
    if conflicts.len() > MOST_SHOWN {
        lines.push(format!("and {} more", conflicts.len() - MOST_SHOWN));
    }
    refusal(lines.join("\n       "))
}

fn left_behind(root: &Path, path: &str) -> Diagnostic {
    let path = root.join(path);
    let message = format!("{} is no longer part of the project, and was edited", path.display());
    Diagnostic::warning("EditedFileKept", message)
        .hint("It stays. Delete it if you do not need it.")
}
