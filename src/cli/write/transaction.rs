//! Changes a folder in two steps: all the slow writing beside the old files, and then renames.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use rayon::prelude::*;

use crate::cli::interrupt;
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::output::manifest::Fingerprint;
use crate::output::plan::Changes;

/// It is inside the folder, so it is on the same file system and nothing is written elsewhere.
const STAGING: &str = ".transpile-staging";

pub struct Transaction<'a> {
    root: &'a Path,
    /// Two builds into one folder take turns, where the system can lock a folder.
    _lock: Option<fs::File>,
}

impl<'a> Transaction<'a> {
    pub fn begin(root: &'a Path) -> io::Result<Self> {
        fs::create_dir_all(root).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::other("it is a file, and not a folder"),
            _ => error,
        })?;
        let lock = fs::File::open(root).ok().filter(|folder| folder.lock().is_ok());
        // A build that was killed leaves it behind.
        let _ = fs::remove_dir_all(root.join(STAGING));
        Ok(Self { root, _lock: lock })
    }

    /// Puts `first` in place before any other change and `last` after all; the two may have one
    /// path. With no `first`, `last` goes ahead. If a step fails, those before it are undone.
    pub fn commit(self, first: Option<&File>, changes: &Changes, last: &File) -> Result<()> {
        interrupt::finishing(|| {
            let staging = self.root.join(STAGING);
            fs::create_dir(&staging)?;
            let mut moves = Moves { root: self.root, staging: &staging, changes, done: Vec::new() };
            let result = moves.run(first, last);
            if result.is_err() {
                // What cannot be put back must not be deleted.
                moves.done.iter().rev().try_for_each(Move::undo)?;
            }
            let _ = fs::remove_dir_all(&staging);
            let paths = changes.removals.iter().map(Path::new);
            for folder in paths.flat_map(|path| path.ancestors().skip(1)) {
                // Only an empty folder can be removed in this way.
                let _ = (folder != "").then(|| fs::remove_dir(self.root.join(folder)));
            }
            result
        })
    }
}

/// A step that has been taken, as the rename that undoes it.
struct Move<'a> {
    from: PathBuf,
    to: PathBuf,
    /// The file that the step put in the user's folder, and its bytes.
    written: Option<(PathBuf, &'a [u8])>,
}

impl Move<'_> {
    /// A file that has been saved since the step stays as it was saved.
    fn undo(&self) -> io::Result<()> {
        match &self.written {
            Some((path, bytes)) if fs::read(path).is_ok_and(|now| now != *bytes) => Ok(()),
            _ => fs::rename(&self.from, &self.to),
        }
    }
}

struct Moves<'a> {
    root: &'a Path,
    staging: &'a Path,
    changes: &'a Changes<'a>,
    done: Vec<Move<'a>>,
}

impl<'a> Moves<'a> {
    fn run(&mut self, first: Option<&'a File>, last: &'a File) -> Result<()> {
        let Changes { removals, writes, .. } = self.changes;
        let new = self.staging.join("new");
        stage(&new, writes)?;

        self.put(first.unwrap_or(last))?;
        removals.iter().try_for_each(|path| self.remove(path))?;
        // A folder that is not there yet moves in whole, which spares a rename for each file.
        let mut is_whole = HashMap::new();
        'files: for file in writes {
            for folder in file.path.match_indices('/').map(|(end, _)| &file.path[..end]) {
                if !is_whole.contains_key(folder) {
                    let is_missing = !self.root.join(folder).exists();
                    is_whole.insert(folder, is_missing);
                    if is_missing {
                        self.rename(new.join(folder), self.root.join(folder), None)?;
                    }
                }
                if is_whole[folder] {
                    continue 'files;
                }
            }
            self.replace(new.join(&file.path), file)?;
        }
        first.map_or(Ok(()), |_| self.put(last))
    }

    fn put(&mut self, file: &'a File) -> Result<()> {
        let staged = self.spare_path("put");
        fs::write(&staged, &file.bytes)?;
        self.replace(staged, file)
    }

    /// The old file is examined after it has left its place, so no save can come in between.
    fn replace(&mut self, staged: PathBuf, file: &'a File) -> Result<()> {
        let target = self.root.join(&file.path);
        let written = Some((target.clone(), &*file.bytes));
        let Ok(old) = target.symlink_metadata() else {
            self.check(&file.path, None)?;
            return Ok(self.rename(staged, target, written)?);
        };
        if old.is_file() {
            // Some file systems have no modes.
            let _ = fs::set_permissions(&staged, old.permissions());
        }
        let kept = self.spare_path("old");
        if exchange(&staged, &target).is_ok() {
            self.done.push(Move { from: staged.clone(), to: target, written });
            return self.check(&file.path, Some(&staged));
        }
        self.rename(target.clone(), kept.clone(), written.clone())?;
        self.check(&file.path, Some(&kept))?;
        Ok(self.rename(staged, target, written)?)
    }

    fn remove(&mut self, path: &str) -> Result<()> {
        let kept = self.spare_path("old");
        match self.rename(self.root.join(path), kept.clone(), None) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result.map_err(Into::into).and_then(|()| self.check(path, Some(&kept))),
        }
    }

    /// `old` is where the file that stood at `path` is now.
    fn check(&self, path: &str, old: Option<&Path>) -> Result<()> {
        let Some(seen) = self.changes.seen.get(path) else { return Ok(()) };
        if old.map(fs::read).transpose()?.map(|bytes| Fingerprint::of(&bytes)) == *seen {
            return Ok(());
        }
        let message =
            format!("{} was saved while this command ran", self.root.join(path).display());
        let hint = "Your edit is kept, and nothing was changed. Run the command again.";
        Err(Diagnostic::error(Code::WouldOverwrite, message).hint(hint).into())
    }

    fn spare_path(&self, kind: &str) -> PathBuf {
        self.staging.join(format!("{kind}-{}", self.done.len()))
    }

    fn rename(
        &mut self,
        from: PathBuf,
        to: PathBuf,
        written: Option<(PathBuf, &'a [u8])>,
    ) -> io::Result<()> {
        fs::rename(&from, &to).map(|()| self.done.push(Move { from: to, to: from, written }))
    }
}

/// Threads take a folder each while they can, since they would take turns in the same one.
fn stage(root: &Path, files: &[&File]) -> io::Result<()> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for file in files {
        let folder = file.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        folders.entry(folder).or_default().push(file);
    }
    folders.into_par_iter().try_for_each(|(folder, files)| {
        fs::create_dir_all(root.join(folder))?;
        files.into_par_iter().try_for_each(|file| fs::write(root.join(&file.path), &file.bytes))
    })
}

/// Swaps two files in one step, so that neither path is ever empty. Not every file system can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_a: &Path, _b: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::{input, write};

    /// Tries to change `changed`, add `added` and `new/added`, and remove `gone/stale`. Checks that
    /// the folder is as it was afterwards, and gives the error.
    fn undone(seen: &[(&'static str, Option<&str>)], last: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        let old = [File::new("changed", "old"), File::new("gone/stale", "old")];
        write::scratch(root.path(), &old).unwrap();
        let [first, added, nested, changed, last] =
            ["first", "added", "new/added", "changed", last].map(|path| File::new(path, "new"));
        let print = |text: &str| Fingerprint::of(text.as_bytes());
        let changes = Changes {
            removals: vec!["gone/stale"],
            writes: vec![&added, &nested, &changed],
            seen: seen.iter().map(|&(path, text)| (path, text.map(print))).collect(),
        };
        let result = Transaction::begin(root.path()).unwrap().commit(Some(&first), &changes, &last);
        assert_eq!(input::read_folder(root.path()).unwrap(), old);
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
        result.unwrap_err().to_string()
    }

    #[test]
    fn a_failure_in_the_last_step_undoes_all_the_others() {
        let error = undone(&[("changed", Some("old")), ("added", None)], "no/such/folder");
        assert!(error.contains("os error"), "{error}");
    }

    #[test]
    fn a_file_that_was_saved_made_or_deleted_meanwhile_undoes_all() {
        let older = Some("older");
        for seen in [("changed", older), ("changed", None), ("gone/stale", older), ("added", older)]
        {
            let error = undone(&[seen], "last");
            assert!(error.contains(&format!("{} was saved while", seen.0)), "{error}");
        }
    }
}
