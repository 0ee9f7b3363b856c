//! Changes a folder in two steps: all the slow writing beside the old files, and then renames.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use crate::output::File;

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
        // An interrupted build leaves it behind.
        let _ = fs::remove_dir_all(root.join(STAGING));
        Ok(Self { root, _lock: lock })
    }

    /// Puts `first` in place before any other change and `last` after all; the two may have one
    /// path. With no `first`, `last` goes ahead. If a step fails, those before it are undone.
    pub fn commit(
        self,
        first: Option<&File>,
        removals: &[&str],
        writes: &[&File],
        last: &File,
    ) -> io::Result<()> {
        let staging = self.root.join(STAGING);
        fs::create_dir(&staging)?;
        let mut moves = Moves { root: self.root, staging: &staging, done: Vec::new() };
        let result = moves.run(first, removals, writes, last);
        if result.is_err() {
            // What cannot be put back must not be deleted.
            moves.done.iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
        }
        let _ = fs::remove_dir_all(&staging);
        for folder in removals.iter().flat_map(|path| Path::new(path).ancestors().skip(1)) {
            // Only an empty folder can be removed in this way.
            let _ = (folder != "").then(|| fs::remove_dir(self.root.join(folder)));
        }
        result
    }
}

struct Moves<'a> {
    root: &'a Path,
    staging: &'a Path,
    done: Vec<(PathBuf, PathBuf)>,
}

impl Moves<'_> {
    fn run(
        &mut self,
        first: Option<&File>,
        removals: &[&str],
        writes: &[&File],
        last: &File,
    ) -> io::Result<()> {
        let new = self.staging.join("new");
        let folders: BTreeSet<_> =
            writes.iter().map(|file| new.join(&file.path).with_file_name("")).collect();
        folders.iter().try_for_each(fs::create_dir_all)?;
        writes.par_iter().try_for_each(|file| fs::write(new.join(&file.path), &file.bytes))?;

        self.put(first.unwrap_or(last))?;
        removals.iter().try_for_each(|path| self.set_aside(path))?;
        // A folder that is not there yet moves in whole, which spares a rename for each file.
        let mut is_whole = HashMap::new();
        'files: for File { path, .. } in writes {
            for folder in path.match_indices('/').map(|(end, _)| &path[..end]) {
                if !is_whole.contains_key(folder) {
                    let is_missing = !self.root.join(folder).exists();
                    is_whole.insert(folder, is_missing);
                    if is_missing {
                        self.rename(new.join(folder), self.root.join(folder))?;
                    }
                }
                if is_whole[folder] {
                    continue 'files;
                }
            }
            self.replace(new.join(path), path)?;
        }
        first.map_or(Ok(()), |_| self.put(last))
    }

    fn put(&mut self, file: &File) -> io::Result<()> {
        let staged = self.spare_path("put");
        fs::write(&staged, &file.bytes)?;
        self.replace(staged, &file.path)
    }

    /// A second link keeps the old file for undoing, so that its path is never empty.
    fn replace(&mut self, staged: PathBuf, path: &str) -> io::Result<()> {
        let (target, kept) = (self.root.join(path), self.spare_path("old"));
        match fs::hard_link(&target, &kept) {
            Ok(()) => self.done.push((target.clone(), kept)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(_) => self.set_aside(path)?,
        }
        self.rename(staged, target)
    }

    fn set_aside(&mut self, path: &str) -> io::Result<()> {
        match self.rename(self.root.join(path), self.spare_path("old")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }

    fn spare_path(&self, kind: &str) -> PathBuf {
        self.staging.join(format!("{kind}-{}", self.done.len()))
    }

    fn rename(&mut self, from: PathBuf, to: PathBuf) -> io::Result<()> {
        fs::rename(&from, &to).map(|()| self.done.push((from, to)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_in_the_last_step_undoes_all_the_others() {
        let root = tempfile::tempdir().unwrap();
        let old = [File::new("changed", "old"), File::new("gone/stale", "old")];
        super::super::scratch(root.path(), &old).unwrap();
        let [first, changed, added] =
            ["first", "changed", "new/added"].map(|p| File::new(p, "new"));
        let impossible = File::new("no/such/folder", "");
        let transaction = Transaction::begin(root.path()).unwrap();
        let result =
            transaction.commit(Some(&first), &["gone/stale"], &[&changed, &added], &impossible);
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::NotFound);
        assert_eq!(crate::cli::input::read_folder(root.path()).unwrap(), old);
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
    }
}
