//! Reads what a path holds. Its content decides what it is, and not its name.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::output::{File, Output};
use crate::project::{self, Project};

/// No archive within the limits of `project` is larger, and nor is an unpacked one.
const MAX_INPUT_BYTES: u64 = 1 << 30;

pub enum Input {
    /// A file that Scratch saved, a bare project.json, or an unpacked folder.
    Project(Box<Project>),
    /// A folder that `build` wrote, edited or not. `read_folder` gives its files.
    Built,
}

pub fn is_built(path: &Path) -> bool {
    path.join("project.js").is_file()
}

pub fn is_unpacked(path: &Path) -> bool {
    ["project.json", "sprite.json"].iter().any(|name| path.join(name).is_file())
}

/// In any letter case.
pub fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub fn load(path: &Path) -> Result<Input> {
    let project = if path.file_name().is_some_and(|name| name == "project.json") && path.is_file() {
        project::read_files(&with_assets_beside(path)?)
    } else if !path.is_dir() {
        project::read(&read(path)?).map_err(|error| match path.ancestors().find(|p| is_built(p)) {
            Some(folder) if error.code == "NotAProject" => {
                let folder = if folder == "" { Path::new(".") } else { folder };
                error.hint(format!("Name the folder that it is part of: {}", folder.display()))
            }
            _ => error,
        })
    } else if is_built(path) {
        return Ok(Input::Built);
    } else if is_unpacked(path) {
        project::read_files(&read_folder(path)?)
    } else {
        let message = "this folder holds neither a project.json nor a built project.js";
        Err(Diagnostic::error("NotAProject", message))
    };
    Ok(Input::Project(Box::new(project.map_err(|error| naming(path, error))?)))
}

/// Scratch 3 names a costume or a sound by its MD5 hash, and Scratch 2 by a number. Nothing else is
/// read, since the file may lie in a folder of downloads.
fn with_assets_beside(json: &Path) -> Result<Vec<File>> {
    let is_asset = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_hash = stem.len() == 32 && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
        (is_hash || stem.parse::<u16>().is_ok()) && path.is_file() && !path.is_symlink()
    };
    let assets = entries(&json.with_file_name("."))?.into_iter().filter(is_asset);
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    assets.chain([json.to_owned()]).map(|path| Ok(File::new(name(&path), read(&path)?))).collect()
}

/// Puts a file's name in front of a message about it.
pub fn naming(path: &Path, diagnostic: Diagnostic) -> Diagnostic {
    Diagnostic { message: format!("{}: {}", path.display(), diagnostic.message), ..diagnostic }
}

/// Compiles a project, or mends a built folder's files in memory.
pub fn compile(path: &Path, options: &Options) -> Result<Output> {
    Ok(match load(path)? {
        Input::Project(project) => crate::compile::compile(&project, options),
        Input::Built => crate::js::compile(&read_folder(path)?, options),
    })
}

/// What to call a project: `game` for `game.sb3`, `game/` and `game/project.json`.
pub fn name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let name = match path.file_name() {
        Some(file) if file == "project.json" => path.parent().and_then(Path::file_name),
        folder if path.is_dir() => folder,
        _ => path.file_stem(),
    };
    name.map_or("project".into(), |name| name.to_string_lossy().into_owned())
}

/// A whole file, or a pipe to its end.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = fs::File::open(path)?;
        let size = file.metadata()?.len();
        check_size(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        check_size(file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
        anyhow::Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_INPUT_BYTES {
        bail!("it is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20);
    }
    Ok(())
}

/// What is in a folder, in order, less hidden entries and what tools leave there.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && name != "node_modules" && name != "__MACOSX"
    };
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>())
        .with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(is_wanted);
    paths.sort();
    Ok(paths)
}

/// The files of `entries`, at any depth and by relative paths. Links are not followed, so that a
/// folder from someone else cannot bring in a file from outside it.
pub fn read_folder(root: &Path) -> Result<Vec<File>> {
    let (mut folders, mut files, mut total) = (vec![root.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        for path in entries(&folder)? {
            let metadata = path.symlink_metadata()?;
            if metadata.is_dir() {
                folders.push(path);
            } else if metadata.is_file() {
                total += metadata.len();
                check_size(total).with_context(|| format!("cannot read {}", root.display()))?;
                let parts = path.strip_prefix(root)?.iter().map(|part| part.to_string_lossy());
                files.push(File::new(parts.collect::<Vec<_>>().join("/"), read(&path)?));
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}
