//! Waits for files to change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is several events. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(80);

/// Make it before the first read, and no change can slip between the two.
pub struct Watcher {
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Watcher {
    /// Watches files, and folders at any depth.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let cannot_watch = |path: &Path| format!("cannot watch {}", path.display());
        let paths = paths.into_iter().map(|p| p.canonicalize().with_context(|| cannot_watch(p)));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        let (sender, changes) = mpsc::channel();
        let watched = paths.clone();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                let is_watched = |path: &PathBuf| watched.iter().any(|root| is_within(path, root));
                if event.is_ok_and(|e| !e.kind.is_access() && e.paths.iter().any(is_watched)) {
                    let _ = sender.send(());
                }
            })?;
        for path in &paths {
            // Programs save by putting a new file in the old one's place, which only its folder sees.
            match path.parent() {
                Some(folder) if !path.is_dir() => {
                    watcher.watch(folder, RecursiveMode::NonRecursive)
                }
                _ => watcher.watch(path, RecursiveMode::Recursive),
            }
            .with_context(|| cannot_watch(path))?;
        }
        Ok(Self { changes, _watcher: watcher })
    }

    /// Returns when something has changed since the last call, and the change is over.
    pub fn wait(&self) -> Result<()> {
        self.changes.recv().context("the watch has ended")?;
        while self.changes.recv_timeout(QUIET).is_ok() {}
        Ok(())
    }
}

/// Hidden entries, such as .git and an editor's swap files, do not count.
fn is_within(path: &Path, root: &Path) -> bool {
    let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
    path.strip_prefix(root).is_ok_and(|rest| !rest.iter().any(is_hidden))
}
