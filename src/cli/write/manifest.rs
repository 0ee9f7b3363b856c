//! The record of what a build wrote, by which the next build tells its own files from the user's.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::{fmt, fs, io};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Overwrite;
use crate::diagnostic::Diagnostic;
use crate::output::File;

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
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    /// A path has more than one fingerprint only while a build is putting files in place.
    pub files: BTreeMap<String, Vec<Fingerprint>>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self { format: FORMAT, files: BTreeMap::new() }
    }
}

impl Manifest {
    pub fn read(root: &Path, overwrite: Overwrite) -> Result<Self> {
        let path = root.join(NAME);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes?,
        };
        let is_sound = |m: &Self| m.format == FORMAT && m.files.keys().all(|path| is_inside(path));
        match serde_json::from_slice(&bytes).ok().filter(is_sound) {
            Some(manifest) => Ok(manifest),
            None if overwrite == Overwrite::Anything => Ok(Self::default()),
            None => {
                let message = format!("{} is damaged, or from a newer version", path.display());
                let hint = "Build into another folder, or add --force to overwrite this one.";
                Err(Diagnostic::error("BadManifest", message).hint(hint).into())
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
