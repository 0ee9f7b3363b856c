//! The modules that a run needs, and where they are.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::input::{self, Input};
use crate::cli::write;
use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::output::File;

pub enum Program {
    /// Compiled from blocks.
    Generated(Vec<File>),
    /// A built folder that is right as it stands.
    Folder(PathBuf),
    /// A built folder with what `refresh` would change in it.
    Mended { files: Vec<File>, folder: PathBuf },
}

impl Program {
    pub fn prepare(path: &Path, options: &Options) -> Result<(Self, Vec<Diagnostic>)> {
        let Input::Project(project) = input::load(path)? else {
            let (saved, folder) = (input::read_folder(path)?, path.canonicalize()?);
            let output = crate::js::compile(&saved, options);
            let program = match output.files {
                files if files == saved => Self::Folder(folder),
                files => Self::Mended { files, folder },
            };
            return Ok((program, output.diagnostics));
        };
        let mut output = crate::compile::compile(&project, options);
        let is_for_pages = |path: &str| {
            ["assets/", "runtime/player/"].iter().any(|folder| path.starts_with(folder))
                || [".d.ts", ".map", ".html"].iter().any(|ending| path.ends_with(ending))
        };
        output.files.retain(|file| !is_for_pages(&file.path));
        Ok((Self::Generated(output.files), output.diagnostics))
    }

    /// Gives the folder to run, which is `scratch` if the files had to be written.
    pub(super) fn lay_out(&self, scratch: &Path) -> io::Result<PathBuf> {
        let root = scratch.join("project");
        match self {
            Self::Folder(folder) => return Ok(folder.clone()),
            Self::Generated(files) => write::scratch(&root, files)?,
            Self::Mended { files, folder } => {
                write::scratch(&root, files)?;
                link_packages(folder, scratch)?;
            }
        }
        Ok(root)
    }
}

/// Lets the copy import the packages that the folder itself would find first.
#[cfg(unix)]
fn link_packages(folder: &Path, scratch: &Path) -> io::Result<()> {
    let packages = folder.ancestors().map(|path| path.join("node_modules")).find(|p| p.is_dir());
    packages.map_or(Ok(()), |path| std::os::unix::fs::symlink(path, scratch.join("node_modules")))
}

#[cfg(not(unix))]
fn link_packages(_folder: &Path, _scratch: &Path) -> io::Result<()> {
    Ok(())
}
