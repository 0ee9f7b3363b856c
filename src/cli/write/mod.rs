//! Writes output so that nothing of the user's is lost, and a failure leaves what was there.

mod manifest;
mod plan;
mod transaction;

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Reporter;
use crate::diagnostic::Diagnostic;
use crate::output::File;
use manifest::{Fingerprint, Manifest};
use plan::Plan;
use transaction::Transaction;

#[derive(Clone, Copy, PartialEq)]
pub enum Overwrite {
    /// Only what an earlier build wrote and nobody has edited.
    Ours,
    Anything,
}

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
        let earlier = Manifest::read(root, overwrite)?;
        let plan = Plan::new(root, files, &earlier, overwrite)?;
        if reporter.refusals(&plan.diagnostics).next().is_none() && !plan.is_empty(&earlier) {
            // While files are being moved, each may be the old one or the new one.
            let meanwhile = earlier.union(&plan.manifest).to_file();
            let first = Some(&meanwhile).filter(|_| !earlier.is_empty());
            transaction.commit(first, &plan.removals, &plan.writes, &plan.manifest.to_file())?;
        }
        anyhow::Ok(plan.diagnostics)
    };
    write().with_context(|| format!("cannot write {}", root.display()))
}

/// Writes a page that ends in a comment with its own fingerprint, by which a later build knows it.
pub fn page(path: &Path, html: &[u8], overwrite: Overwrite) -> Result<()> {
    let seal = |html: &[u8]| format!("<!-- transpile 1 {} -->\n", Fingerprint::of(html));
    let is_ours = |page: &[u8]| {
        let at = page.iter().rposition(|&byte| byte == b'<').unwrap_or(0);
        page[at..] == *seal(&page[..at]).as_bytes()
    };
    let is_at_risk = overwrite == Overwrite::Ours && path.is_file();
    if is_at_risk && !super::input::read(path).map(|page| page.is_empty() || is_ours(&page))? {
        let message = format!("{} was edited, or not written by transpile", path.display());
        return Err(plan::refusal(message).into());
    }
    file(path, &[html, seal(html).as_bytes()].concat())
}

/// Puts a file in place in one step, and makes the folders above it.
pub fn file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // Such as /dev/stdout, which must not be replaced.
        if path.is_symlink() || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fs::write(path, bytes);
        }
        let folder = make_parent(path)?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut staged = tempfile::Builder::new().prefix(".transpile").make_in(folder, create)?;
        staged.write_all(bytes)?;
        if let Ok(metadata) = path.metadata() {
            staged.as_file().set_permissions(metadata.permissions())?;
        }
        staged.persist(path).map(drop).map_err(io::Error::from)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files under a folder that nobody else uses.
pub fn scratch<'a>(root: &Path, files: impl IntoIterator<Item = &'a File>) -> io::Result<()> {
    let mut made = HashSet::new();
    files.into_iter().try_for_each(|file| {
        let path = root.join(&file.path);
        if path.parent().is_some_and(|folder| made.insert(folder.to_owned())) {
            make_parent(&path)?;
        }
        fs::write(path, &file.bytes)
    })
}

pub fn make_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}

/// Refuses a command line that would write over one of its own inputs, or one file twice.
pub fn check_apart<'a>(
    inputs: impl Iterator<Item = &'a PathBuf>,
    outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), Diagnostic> {
    let mut taken: HashSet<_> = inputs.map(|path| resolve(path)).collect();
    let mut files = outputs.filter(|path| path.is_file() || !path.exists());
    files.find(|path| !taken.insert(resolve(path))).map_or(Ok(()), |path| {
        let message = format!("{} is named twice, and would be overwritten", path.display());
        Err(Diagnostic::error("Usage", message))
    })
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

/// Rewrites files under `root`, all of them or none. What an earlier build wrote and nobody has
/// edited stays the build's own, and so do new files; an edited file stays the user's.
pub fn in_place(root: &Path, files: &[File]) -> Result<()> {
    let write = || {
        let transaction = Transaction::begin(root)?;
        let earlier = Manifest::read(root, Overwrite::Anything)?;
        let nothing = Manifest::default();
        let plan = Plan::new(root, files, &nothing, Overwrite::Anything)?;
        anyhow::ensure!(plan.removals.is_empty(), "{} is in the way", plan.removals.join(", "));
        let mut manifest = earlier.clone();
        for File { path, bytes } in &plan.writes {
            let is_ours = |old: Vec<u8>| {
                earlier.files.get(path).is_some_and(|ours| ours.contains(&Fingerprint::of(&old)))
            };
            if fs::read(root.join(path)).map_or(true, is_ours) {
                manifest.files.insert(path.clone(), vec![Fingerprint::of(bytes)]);
            }
        }
        if !plan.writes.is_empty() {
            let meanwhile = earlier.union(&manifest).to_file();
            transaction.commit(Some(&meanwhile), &[], &plan.writes, &manifest.to_file())?;
        }
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", root.display()))
}
