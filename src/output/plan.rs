//! Decides what a build writes and removes, before anything is touched.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::manifest::{Fingerprint, Manifest, is_inside, overlap, plain_text};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;

#[derive(Clone, Copy, PartialEq)]
pub enum Overwrite {
    /// Only what an earlier build wrote and nobody has edited.
    Ours,
    Anything,
}

#[derive(Default)]
pub struct Changes<'a> {
    /// What has to go before the writes.
    pub removals: Vec<&'a str>,
    pub writes: Vec<&'a File>,
    /// What these paths held when the changes were worked out, with `None` for nothing. A path
    /// that holds anything else has been saved since, and then nothing is changed.
    pub seen: HashMap<&'a str, Option<Fingerprint>>,
}

impl Changes<'_> {
    pub fn is_empty(&self) -> bool {
        self.removals.is_empty() && self.writes.is_empty()
    }
}

/// What stands at a path now.
pub enum Found<'a> {
    Nothing,
    File(Vec<Fingerprint>),
    /// A link or a file where a folder belongs, or anything but a file at the path itself.
    Obstacle(&'a str),
}

#[derive(Default)]
pub struct Plan<'a> {
    pub changes: Changes<'a>,
    pub manifest: Manifest,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Plan<'a> {
    /// `survey` says what stands at each of the paths under `root`.
    pub fn new<E: From<Diagnostic>>(
        root: &Path,
        files: &'a [File],
        earlier: &'a Manifest,
        overwrite: Overwrite,
        survey: impl FnOnce(Vec<&'a str>) -> Result<HashMap<&'a str, Found<'a>>, E>,
    ) -> Result<Self, E> {
        let is_forced = overwrite == Overwrite::Anything;
        let mut plan = Self { manifest: Manifest::of(files), ..Self::default() };
        if let Some(path) = plan.manifest.files.keys().find(|path| !is_inside(path)) {
            let message = format!("the path {path:?} leads out of {}", root.display());
            return Err(Diagnostic::error(Code::Io, message).into());
        }
        let stale =
            || earlier.files.iter().filter(|(path, _)| !plan.manifest.files.contains_key(*path));
        let paths = files.iter().map(|file| &*file.path).chain(stale().map(|(path, _)| &**path));
        let found = survey(paths.collect())?;

        // Where the file system ignores case, a stale Cat.js is also the cat.js to be written.
        let mut leaving = HashMap::new();
        let mut kept = Vec::new();
        for (path, prints) in stale() {
            match &found[&**path] {
                Found::File(print) if is_forced || overlap(prints, print) => {
                    plan.changes.removals.push(path);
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
                Found::File(print) if overlap(&plan.manifest.files[path], print) => continue,
                Found::File(print) if is_forced || ours.is_some_and(|o| overlap(o, print)) => {}
                Found::File(_) if ours.is_some() => drop(conflicts.insert(path, "has been edited")),
                Found::File(_) => drop(conflicts.insert(path, "was not written by transpile")),
                Found::Obstacle(obstacle) if is_forced => plan.changes.removals.push(obstacle),
                Found::Obstacle(obstacle) => drop(conflicts.insert(obstacle, "is in the way")),
            }
            plan.changes.writes.push(file);
        }
        plan.changes.removals.sort_unstable();
        plan.changes.removals.dedup();

        for (&path, found) in found.iter().filter(|_| !is_forced) {
            let is_renamed = leaving.contains_key(&path.to_lowercase())
                && plan.manifest.files.contains_key(path);
            let seen = match found {
                Found::File(prints) if !is_renamed => Some(prints[0].clone()),
                _ => None,
            };
            plan.changes.seen.insert(path, seen);
        }

        if conflicts.is_empty() {
            kept.into_iter().for_each(|(path, _)| plan.diagnostics.push(left_behind(root, path)));
        } else {
            plan.diagnostics.push(refuse_all(root, &conflicts));
        }
        Ok(plan)
    }

    pub fn is_empty(&self, earlier: &Manifest) -> bool {
        self.changes.is_empty() && self.manifest == *earlier
    }
}

/// A single file as it is written: it ends in a comment with its own fingerprint, by which a later
/// build knows it. `present` is what `path` holds now, which must be such a page, unedited.
pub fn sealed_page(path: &Path, html: &[u8], present: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let seal = |html: &[u8]| format!("<!-- transpile 1 {} -->\n", Fingerprint::of(html));
    let is_ours = |page: &[u8]| {
        let at = page.iter().rposition(|&byte| byte == b'<').unwrap_or(0);
        page[at..] == *seal(&page[..at]).as_bytes()
    };
    if present.is_empty() || is_ours(present) || plain_text(present).is_some_and(|it| is_ours(&it))
    {
        return Ok([html, seal(html).as_bytes()].concat());
    }
    Err(refusal(format!("{} was edited, or not written by transpile", path.display())))
}

fn refusal(message: String) -> Diagnostic {
    Diagnostic::error(Code::WouldOverwrite, message)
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
    Diagnostic::warning(Code::EditedFileKept, message)
        .hint("It stays. Delete it if you do not need it.")
}
