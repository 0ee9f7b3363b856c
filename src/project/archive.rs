//! Finds a project's files by name, in a zip archive or a folder.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use zip::ZipArchive;

use super::{damaged, limits, not_a_project};
use crate::diagnostic::Diagnostic;
use crate::output::File;

const MANIFESTS: [&str; 2] = ["project.json", "sprite.json"];

pub struct Archive<'a> {
    source: Source<'a>,
    /// By the last part of the path, since people zip the folder as often as its content.
    entries: HashMap<String, Entry>,
    /// The bytes of all the assets asked for so far.
    used: AtomicU64,
}

enum Source<'a> {
    Zip(ZipArchive<Cursor<&'a [u8]>>),
    Folder(&'a [File]),
}

struct Entry {
    index: usize,
    /// How many folders lie above it.
    depth: usize,
    size: u64,
    /// Unpacked on first use.
    asset: OnceLock<Option<Arc<[u8]>>>,
}

impl<'a> Archive<'a> {
    fn new(source: Source<'a>) -> Self {
        Self { source, entries: HashMap::new(), used: AtomicU64::new(0) }
    }

    pub fn zipped(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let unreadable = |error| {
            damaged(format_args!("its zip archive cannot be opened ({error})"))
                .hint("The file may have been cut short. Save or download it again.")
        };
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut archive = Self::new(Source::Zip(zip.clone()));
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(unreadable)?;
            archive.add(&entry.name().map_err(unreadable)?, index, entry.size());
        }
        let sizes = archive.entries.values().map(|entry| entry.size);
        limits::check_archive(sizes.fold(0, u64::saturating_add))?;
        Ok(archive)
    }

    pub fn unpacked(files: &'a [File]) -> Self {
        let mut archive = Self::new(Source::Folder(files));
        for (index, file) in files.iter().enumerate() {
            archive.add(&file.path, index, file.bytes.len() as u64);
        }
        archive
    }

    /// Of files with one name, keeps the first of those nearest the top.
    fn add(&mut self, path: &str, index: usize, size: u64) {
        let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| *part != ".").collect();
        let Some((name, folders)) = parts.split_last() else { return };
        let depth = folders.len();
        if !folders.contains(&"__MACOSX")
            && self.entries.get(*name).is_none_or(|other| depth < other.depth)
        {
            self.entries
                .insert((*name).into(), Entry { index, depth, size, asset: OnceLock::new() });
        }
    }

    /// The JSON that describes the project or sprite.
    pub fn manifest(&self) -> Result<Vec<u8>, Diagnostic> {
        let found = MANIFESTS.into_iter().find_map(|name| self.entries.get_key_value(name));
        let (name, entry) = found.ok_or_else(|| self.without_manifest())?;
        limits::check_file(name, entry.size)?;
        self.file(name).map(Option::unwrap_or_default)
    }

    pub fn has_manifest(&self) -> bool {
        MANIFESTS.iter().any(|name| self.entries.contains_key(*name))
    }

    /// A packager's page: index.html, or else the only page, as when one is zipped for an upload.
    pub fn page(&self) -> Result<Option<Vec<u8>>, Diagnostic> {
        let pages: Vec<_> = self.entries.keys().filter(|name| name.ends_with(".html")).collect();
        self.file(if let [only] = pages[..] { only } else { "index.html" })
    }

    pub fn file(&self, name: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        let unpacked = self.entries.get(name).map(|entry| self.unpack(entry)).transpose();
        unpacked.map_err(|error| damaged(format_args!("its {name} cannot be unpacked ({error})")))
    }

    pub fn without_manifest(&self) -> Diagnostic {
        let error = not_a_project("it holds no project.json");
        let is_project = |name: &&String| name.ends_with(".sb3") || name.ends_with(".sb2");
        match self.entries.keys().filter(is_project).min() {
            Some(inner) => error.hint(format!("It holds {inner:?}. Use that file.")),
            None => error,
        }
    }

    /// The first of `names` that is there. `None` when it is missing or cannot be unpacked.
    pub fn asset(&self, names: [&str; 2]) -> Result<Option<Arc<[u8]>>, Diagnostic> {
        let mut named = names.into_iter().filter(|name| !name.is_empty());
        let Some((name, entry)) = named.find_map(|name| self.entries.get_key_value(name)) else {
            return Ok(None);
        };
        limits::check_file(&format!("the file {name:?}"), entry.size)?;
        limits::check_assets(self.used.fetch_add(entry.size, Ordering::Relaxed) + entry.size)?;
        Ok(entry.asset.get_or_init(|| self.unpack(entry).ok().map(Arc::from)).clone())
    }

    fn unpack(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        let mut zip = match &self.source {
            Source::Folder(files) => return Ok(files[entry.index].bytes.clone()),
            Source::Zip(zip) => zip.clone(),
        };
        let mut bytes = Vec::with_capacity(entry.size as usize);
        // The limits go by the declared size, and `zip` unpacks no more than that.
        zip.by_index(entry.index)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
