//! Waits for files to change, and goes on when they or their folders are deleted and made again.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is several events. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(80);
/// The system watches a folder, not a path. This often, each path is checked for a new folder.
const PATROL: Duration = Duration::from_millis(250);

/// Make it before the first read, and no change can slip between the two.
pub struct Watcher {
    paths: Vec<PathBuf>,
    sender: Sender<PathBuf>,
    changes: Receiver<PathBuf>,
    /// What each path led to when `_system` was set up.
    places: Vec<Option<Place>>,
    _system: RecommendedWatcher,
}

#[derive(PartialEq)]
struct Place {
    /// With no links in it.
    path: PathBuf,
    /// Programs save by putting a new file in the old one's place, which only its folder sees.
    folder: PathBuf,
    /// Tells the folder from a later one of the same name.
    identity: (Option<SystemTime>, u64),
}

impl Place {
    fn of(path: &Path) -> std::io::Result<Self> {
        let path = path.canonicalize()?;
        let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path).to_owned();
        let metadata = folder.metadata()?;
        #[cfg(unix)]
        let number = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let number = 0;
        Ok(Self { path, folder, identity: (metadata.created().ok(), number) })
    }
}

impl Watcher {
    /// Watches files, and folders at any depth.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let paths: Vec<_> = paths.into_iter().cloned().collect();
        let place = |path: &PathBuf| Place::of(path).map(Some).with_context(|| cannot_watch(path));
        let places = paths.iter().map(place).collect::<Result<Vec<_>>>()?;
        let (sender, changes) = mpsc::channel();
        let system = watch(&places, sender.clone())?;
        Ok(Self { paths, sender, changes, places, _system: system })
    }

    /// Returns when something has changed since the last call, and the change is over.
    pub fn wait(&mut self) {
        self.wait_for(|_| true);
    }

    /// Like `wait`, but passes over changes to the files that `matters` rejects.
    pub fn wait_for(&mut self, matters: impl Fn(&Path) -> bool) {
        while !self.changes.recv_timeout(PATROL).is_ok_and(|path| matters(&path))
            && self.places_now() == self.places
        {}
        // The new watch starts before the old one ends. It fails while a folder is being deleted.
        for _attempt in 0..3 {
            while self.changes.recv_timeout(QUIET).is_ok() {}
            self.places = self.places_now();
            if let Ok(system) = watch(&self.places, self.sender.clone()) {
                self._system = system;
                return;
            }
        }
    }

    fn places_now(&self) -> Vec<Option<Place>> {
        self.paths.iter().map(|path| Place::of(path).ok()).collect()
    }
}

fn watch(places: &[Option<Place>], sender: Sender<PathBuf>) -> Result<RecommendedWatcher> {
    let roots: Vec<_> = places.iter().flatten().map(|place| place.path.clone()).collect();
    let mut system = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let changed = event.into_iter().filter(|e| !e.kind.is_access()).flat_map(|e| e.paths);
        for path in changed.filter(|path| roots.iter().any(|root| is_within(path, root))) {
            let _ = sender.send(path);
        }
    })?;
    // A later watch of a folder takes the place of an earlier one, so the deep ones come last.
    for is_deep in [false, true] {
        let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        for place in places.iter().flatten().filter(|it| (it.path == it.folder) == is_deep) {
            system.watch(&place.folder, mode).with_context(|| cannot_watch(&place.path))?;
        }
    }
    Ok(system)
}

fn cannot_watch(path: &Path) -> String {
    format!("cannot watch {}", path.display())
}

/// Hidden entries, such as .git and an editor's swap files, do not count.
fn is_within(path: &Path, root: &Path) -> bool {
    let is_hidden = |part: &std::ffi::OsStr| part.as_encoded_bytes().starts_with(b".");
    path.strip_prefix(root).is_ok_and(|rest| !rest.iter().any(is_hidden))
}
