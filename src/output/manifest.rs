//! The record of what a build wrote, by which the next build tells its own files from the user's.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::plan::Overwrite;
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::threads;

pub const NAME: &str = ".transpile.json";
const FORMAT: u32 = 1;

/// A file's length and CRC-32. It guards against accidents, and costs next to nothing.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self(format!("{}-{:08x}", bytes.len(), crc.sum()))
    }

    /// Of the bytes as they are, and then as plain text if that differs. Two files that share one
    /// of these count as the same.
    pub fn all_of(bytes: &[u8]) -> Vec<Self> {
        [Self::of(bytes)].into_iter().chain(plain_text(bytes).map(|text| Self::of(&text))).collect()
    }
}

/// Text without the CRLF and the byte order mark that Git or an editor may have given it. `None` if
/// there are none, or if it is not text.
pub fn plain_text(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok()?;
    let is_dressed = text.starts_with('\u{feff}') || text.contains('\r');
    let plain = || text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into_bytes();
    (is_dressed && !text.contains('\0')).then(plain)
}

pub fn overlap(some: &[Fingerprint], others: &[Fingerprint]) -> bool {
    some.iter().any(|print| others.contains(print))
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// `Fingerprint::all_of` each file. While a build puts files in place, of the old and the new.
    pub files: BTreeMap<String, Vec<Fingerprint>>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { format: FORMAT, files: BTreeMap::new() }
    }
}

impl Manifest {
    /// What a build that writes `files` records.
    pub fn of(files: &[File]) -> Self {
        let files = threads::map(files, |it| (it.path.clone(), Fingerprint::all_of(&it.bytes)));
        Self { format: FORMAT, files: BTreeMap::from_iter(files) }
    }

    /// `bytes` are those of the record in the folder `root`, if it has one.
    pub fn parse(
        root: &Path,
        bytes: Option<Vec<u8>>,
        overwrite: Overwrite,
    ) -> Result<Self, Diagnostic> {
        let Some(bytes) = bytes else { return Ok(Self::default()) };
        let path = root.join(NAME);
        let is_sound = |m: &Self| m.format == FORMAT && m.files.keys().all(|path| is_inside(path));
        match serde_json::from_slice(&plain_text(&bytes).unwrap_or(bytes)).ok().filter(is_sound) {
            Some(manifest) => Ok(manifest),
            None if overwrite == Overwrite::Anything => Ok(Self::default()),
            None => {
                let message = format!("{} is damaged, or from a newer version", path.display());
                let hint = "Build into another folder, or add --force to overwrite this one.";
                Err(Diagnostic::error(Code::BadManifest, message).hint(hint))
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn union(&self, other: &Self) -> Self {
        let mut both = self.clone();
        for (path, fingerprints) in &other.files {
            both.files.entry(path.clone()).or_default().extend_from_slice(fingerprints);
        }
        both
    }

    /// One path to a line, for the sake of diffs.
    pub fn to_file(&self) -> File {
        let line = |(path, prints)| format!("    {}: {}", json(path), json(prints));
        let lines = self.files.iter().map(line).collect::<Vec<_>>().join(",\n");
        File::new(
            NAME,
            format!("{{\n  \"format\": {FORMAT},\n  \"files\": {{\n{lines}\n  }}\n}}\n"),
        )
    }
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("text is always JSON")
}

/// Whether a relative path stays under the folder that it is joined to.
pub fn is_inside(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
