//! Looks at what an output folder holds now, so that a build can plan its changes.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use anyhow::Result;
use rayon::prelude::*;

use crate::output::File;
use crate::output::manifest::{self, Fingerprint, Manifest};
use crate::output::plan::{Found, Overwrite, Plan};

pub fn read_manifest(root: &Path, overwrite: Overwrite) -> Result<Manifest> {
    let bytes = match fs::read(root.join(manifest::NAME)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        bytes => Some(bytes?),
    };
    Ok(Manifest::parse(root, bytes, overwrite)?)
}

pub fn plan<'a>(
    root: &Path,
    files: &'a [File],
    earlier: &'a Manifest,
    overwrite: Overwrite,
) -> Result<Plan<'a>> {
    Plan::new(root, files, earlier, overwrite, |paths| Ok(survey(root, paths)?))
}

/// Looks at each folder once, and into none that is missing or is a link.
fn survey<'a>(root: &Path, paths: Vec<&'a str>) -> io::Result<HashMap<&'a str, Found<'a>>> {
    let look = |path: &str| match root.join(path).symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        metadata => metadata.map(|metadata| Some(metadata.file_type())),
    };
    let (mut folders, mut found, mut reachable) = (HashMap::new(), HashMap::new(), Vec::new());
    'paths: for path in paths {
        for folder in path.match_indices('/').map(|(end, _)| &path[..end]) {
            if !folders.contains_key(folder) {
                folders.insert(folder, look(folder)?);
            }
            match folders[folder] {
                Some(kind) if kind.is_dir() => continue,
                Some(_) => found.insert(path, Found::Obstacle(folder)),
                None => found.insert(path, Found::Nothing),
            };
            continue 'paths;
        }
        reachable.push(path);
    }
    let examine = |path: &'a str| {
        Ok(match look(path)? {
            None => (path, Found::Nothing),
            Some(kind) if !kind.is_file() => (path, Found::Obstacle(path)),
            Some(_) => (path, Found::File(Fingerprint::all_of(&fs::read(root.join(path))?))),
        })
    };
    found.extend(reachable.into_par_iter().map(examine).collect::<io::Result<Vec<_>>>()?);
    Ok(found)
}
