//! Writes output so that nothing of the user's is lost, and a failure leaves what was there.

mod apart;
mod survey;
mod transaction;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Reporter, interrupt};
use crate::diagnostic::Diagnostic;
use crate::output::File;
use crate::output::manifest::{self, Fingerprint, Manifest};
pub use crate::output::plan::Overwrite;
use crate::output::plan::sealed_page;
pub use apart::check_apart;
use survey::plan;
pub use survey::read_manifest;
use transaction::Transaction;

/// Makes `root` hold `files`, and takes away what an earlier build wrote that is not among them.
/// If the reporter would refuse the diagnostics, nothing was changed.
pub fn folder(
    root: &Path,
    files: &[File],
    overwrite: Overwrite,
    reporter: &Reporter,
) -> Result<Vec<Diagnostic>> {
    let write = || {
        let transaction = Transaction::begin(root)?;
        let earlier = read_manifest(root, overwrite)?;
        let plan = plan(root, files, &earlier, overwrite)?;
        if reporter.refusals(&plan.diagnostics).next().is_none() && !plan.is_empty(&earlier) {
            // While files are being moved, each may be the old one or the new one.
            let meanwhile = earlier.union(&plan.manifest).to_file();
            let first = Some(&meanwhile).filter(|_| !earlier.is_empty());
            transaction.commit(first, &plan.changes, &plan.manifest.to_file())?;
        }
        anyhow::Ok(plan.diagnostics)
    };
    // On a thread of the pool, its parallel steps need not wait for one to wake.
    rayon::scope(|_| write()).with_context(|| format!("cannot write {}", root.display()))
}

/// Writes a single file, which a later build knows for its own.
pub fn page(path: &Path, html: &[u8], overwrite: Overwrite) -> Result<()> {
    let is_at_risk = overwrite == Overwrite::Ours && path.is_file();
    let present = if is_at_risk { super::input::read(path)? } else { Vec::new() };
    file(path, &sealed_page(path, html, &present)?)
}

/// Puts a file in place in one step, and makes the folders above it.
pub fn file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // Such as /dev/stdout, which must not be replaced.
        if path.is_symlink() || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        interrupt::finishing(|| {
            let folder = make_parent(path)?;
            let create = |path: &Path| fs::File::create_new(path);
            let mut staged =
                tempfile::Builder::new().prefix(".transpile").make_in(folder, create)?;
            staged.write_all(bytes)?;
            if let Ok(metadata) = path.metadata() {
                staged.as_file().set_permissions(metadata.permissions())?;
            }
            staged.persist(path).map(drop).map_err(io::Error::from)
        })
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files under a folder that nobody else uses.
pub fn scratch<'a>(root: &Path, files: impl IntoIterator<Item = &'a File>) -> io::Result<()> {
    let mut made = HashSet::new();
    let write = |file: &File| {
        let path = root.join(&file.path);
        if path.parent().is_some_and(|folder| made.insert(folder.to_owned())) {
            make_parent(&path)?;
        }
        fs::write(path, &file.bytes)
    };
    // An interrupt removes the folder, which must not be made again behind it.
    interrupt::finishing(|| files.into_iter().try_for_each(write))
}

pub fn make_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}

/// The absolute path with no links in it, of something that need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |part: &Path| {
        let (known, rest) = (part.canonicalize().ok()?, path.strip_prefix(part).ok()?);
        Some(known.iter().chain(rest).collect())
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

/// Rewrites and removes files under `root`, all of them or none, provided that each is still as it
/// is in `read`. What an earlier build wrote and nobody has edited stays the build's own, and so do
/// new files; an edited file stays the user's.
pub fn in_place(root: &Path, read: &[File], writes: &[File], removals: &[String]) -> Result<()> {
    let write = || {
        let transaction = Transaction::begin(root)?;
        let earlier = read_manifest(root, Overwrite::Anything)?;
        let nothing = Manifest::default();
        let mut changes = plan(root, writes, &nothing, Overwrite::Anything)?.changes;
        if let Some(obstacle) = changes.removals.first().map(|path| root.join(path)) {
            let what = if obstacle.is_symlink() {
                "a link, which is never followed"
            } else {
                "in the way"
            };
            anyhow::bail!("{} is {what}", obstacle.display());
        }
        changes.removals.extend(removals.iter().map(String::as_str));

        let read: HashMap<_, _> = read.iter().map(|file| (&*file.path, &*file.bytes)).collect();
        let paths = writes.iter().map(|file| &file.path).chain(removals);
        let seen = |path: &str| read.get(path).map(|bytes| Fingerprint::of(bytes));
        changes.seen = paths.map(|path| (path.as_str(), seen(path))).collect();
        let mut manifest = earlier.clone();
        for File { path, bytes } in &changes.writes {
            let ours = earlier.files.get(path).map_or(&[][..], Vec::as_slice);
            if read
                .get(&**path)
                .is_none_or(|old| manifest::overlap(ours, &Fingerprint::all_of(old)))
            {
                manifest.files.insert(path.clone(), Fingerprint::all_of(bytes));
            }
        }
        if !changes.is_empty() {
            let meanwhile = earlier.union(&manifest).to_file();
            transaction.commit(Some(&meanwhile), &changes, &manifest.to_file())?;
        }
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", root.display()))
}
