//! Reads what a path holds. Its content decides what it is, and not its name.

use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::write::{self, Overwrite};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::folder::{self, Host};
pub use crate::driver::input::Input;
use crate::options::Options;
use crate::output::manifest::is_inside;
use crate::output::paths::is_clutter;
use crate::output::{File, Output};
use crate::project::{self, Project};

/// No archive within the limits of `project` is larger, and nor is an unpacked one.
const MAX_INPUT_BYTES: u64 = 1 << 30;

pub fn is_built(path: &Path) -> bool {
    path.join("project.js").is_file()
}

/// A saved file that was unzipped, or a zip from TurboWarp's packager, for the web or for Electron.
pub fn is_unpacked(path: &Path) -> bool {
    let has = |folder: &Path, names: [&str; 2]| names.iter().any(|it| folder.join(it).is_file());
    let is_packaged = |site: &Path| {
        site.join("index.html").is_file() && has(site, ["assets/project.json", "project.zip"])
    };
    has(path, ["project.json", "sprite.json"])
        || is_packaged(path)
        || is_packaged(&path.join("resources/app"))
}

/// In any letter case.
pub fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub fn load(path: &Path) -> Result<Input> {
    let project = |read: Result<Project, _>| read.map(|project| Input::Project(Box::new(project)));
    let input = if path.file_name().is_some_and(|name| name == "project.json") && path.is_file() {
        project(project::read_files(&with_assets_beside(path)?))
    } else if !path.is_dir() {
        Input::read(&read(path)?).map_err(|error| match path.ancestors().find(|p| is_built(p)) {
            Some(folder) if error.kind == Code::NotAProject => {
                let folder = if folder == "" { Path::new(".") } else { folder };
                error.hint(format!("Name the folder that it is part of: {}", folder.display()))
            }
            _ => error,
        })
    } else if is_built(path) {
        Ok(Input::Built(read_folder(path)?))
    } else if is_unpacked(path) {
        project(project::read_files(&read_folder(path)?))
    } else {
        let message = "this folder holds neither a project.json nor a built project.js";
        Err(Diagnostic::error(Code::NotAProject, message))
    };
    Ok(input.map_err(|error| naming(path, error))?)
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
    Diagnostic {
        message: format!("{}: {}", spell(path.as_os_str()), diagnostic.message),
        ..diagnostic
    }
}

/// Compiles a project, or mends a built folder's files in memory.
pub fn compile(path: &Path, options: &Options, host: Host) -> Result<Output> {
    Ok(match load(path)? {
        Input::Project(project) => crate::driver::compile::compile(&project, options),
        Input::Built(files) => compile_folder(path, &files, options, host),
    })
}

/// `files` are those of the built folder at `path`.
pub fn compile_folder(path: &Path, files: &[File], options: &Options, host: Host) -> Output {
    let built = write::read_manifest(path, Overwrite::Anything).unwrap_or_default();
    let mut output = folder::compile(files, options, host, &built);
    blame_links(path, &mut output.diagnostics);
    output
}

/// A file under `root`, for a path that a running project has named. No link leads it outside.
pub fn read_within(root: &Path, path: &str) -> Option<Vec<u8>> {
    let file = root.join(path).canonicalize().ok().filter(|_| is_inside(path))?;
    (file.starts_with(root.canonicalize().ok()?) && file.is_file()).then(|| read(&file).ok())?
}

/// What to call a project: `game` for `game.sb3`, `game/` and `game/project.json`.
pub fn name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let name = match path.file_name() {
        Some(file) if file == "project.json" => path.parent().and_then(Path::file_name),
        folder if path.is_dir() => folder,
        _ => path.file_stem(),
    };
    name.map_or("project".into(), spell)
}

/// A name as text. A byte that is not UTF-8, as in a Latin-1 name from an old archive, is spelt like
/// `%E9`, so that two names stay two.
pub fn spell(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// Refuses a named pipe, a socket or a device, which could keep its reader waiting for ever. A pipe
/// that the shell has made for this command will do.
pub fn check_ordinary(path: &Path) -> Result<(), Diagnostic> {
    let is_special = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    let from_shell = ["/dev/stdin", "/dev/fd", "/proc/self/fd"];
    if is_special && !from_shell.iter().any(|start| path.starts_with(start)) {
        let message = "this is a pipe, a socket or a device, and not a saved file";
        return Err(naming(path, Diagnostic::error(Code::NotAProject, message)));
    }
    Ok(())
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
    let is_wanted =
        |path: &PathBuf| !is_clutter(&path.file_name().unwrap_or_default().to_string_lossy());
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

/// Gives the true cause to each diagnostic about a file that `read_folder` passed over as a link.
pub fn blame_links(root: &Path, diagnostics: &mut [Diagnostic]) {
    let mut folders = Vec::from_iter((!diagnostics.is_empty()).then(|| root.to_owned()));
    while let Some(folder) = folders.pop() {
        let entries = entries(&folder).unwrap_or_default();
        let (links, others): (Vec<_>, _) = entries.into_iter().partition(|path| path.is_symlink());
        folders.extend(others.into_iter().filter(|path| path.is_dir()));
        for link in links {
            let name =
                spell(link.file_name().unwrap_or_default()) + if link.is_dir() { "/" } else { "" };
            for diagnostic in diagnostics.iter_mut().filter(|it| it.message.contains(&name)) {
                diagnostic.hint = Some(format!(
                    "{} is a symbolic link. Links are not followed, so that a folder cannot reach \
                     outside itself. Put a copy of what it leads to in its place.",
                    link.display()
                ));
            }
        }
    }
}
