//! The modules that a run needs, and where they are.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::cli::input::{self, Input};
use crate::cli::interrupt::Scratch;
use crate::cli::write;
use crate::diagnostic::Diagnostic;
use crate::driver::folder::Host;
use crate::edited::thrown::{self, Folders};
use crate::grading;
use crate::grading::coverage::{self, Coverage};
use crate::options::Options;
use crate::output::{File, Output};

/// The folder within the scratch folder that takes the files.
const COPY: &str = "project";

/// A project that is ready to run, any number of times.
pub struct Program {
    /// The folder with its project.js.
    pub root: PathBuf,
    pub origin: Origin,
    /// What the user named, which is `root` unless that is a copy.
    project: PathBuf,
    _scratch: Scratch,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// Compiled from blocks.
    Generated,
    /// A built folder that is right as it stands.
    Folder,
    /// A copy of a built folder, with what `refresh` would change in it.
    Mended,
}

/// What came of compiling a project.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    /// `None` after an error.
    pub origin: Option<Origin>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn failed(error: Diagnostic) -> Self {
        Self { origin: None, diagnostics: vec![error] }
    }
}

impl Program {
    /// Runs files that need no compiling.
    pub fn of_files(files: Vec<File>) -> Result<Self> {
        let scratch = Scratch::new()?;
        write::scratch(&scratch.path().join(COPY), &files)
            .with_context(|| format!("cannot write {}", scratch.path().display()))?;
        Ok(Self::new(Path::new(""), Origin::Generated, scratch)?)
    }

    /// `scratch` is the folder that `lay_out` was given.
    pub(super) fn new(project: &Path, origin: Origin, scratch: Scratch) -> io::Result<Self> {
        let root = match origin {
            // Node 22 and later refuse the `\\?\C:\` that the standard library gives on Windows.
            Origin::Folder => dunce::canonicalize(project)?,
            Origin::Generated | Origin::Mended => scratch.path().join(COPY),
        };
        Ok(Self { root, origin, project: project.to_owned(), _scratch: scratch })
    }

    /// The blocks of a build for coverage. A built folder has none.
    pub fn blocks_to_cover(&self) -> Option<Coverage> {
        let listing =
            (self.origin == Origin::Generated).then(|| self.root.join(coverage::LISTING))?;
        Coverage::new(&std::fs::read(listing).ok()?).ok()
    }

    /// Gives an exception its place in the user's files.
    pub(super) fn place(&self, error: Diagnostic, stack: &str) -> Diagnostic {
        // A line of generated code means nothing to the author of the blocks.
        if self.origin == Origin::Generated {
            return error;
        }
        let running = &|path: &str| input::read_within(&self.root, path);
        let saved = &|path: &str| input::read_within(&self.project, path);
        thrown::place(error, stack, Folders { running, saved })
    }
}

/// Compiles a project and writes its files under `scratch`, unless it can run where it is.
pub(super) fn lay_out(path: &Path, options: &Options, scratch: &Path) -> Result<Report> {
    let (origin, output) = compile(path, &Options { headless: true, ..options.clone() })?;
    let origin = Some(origin).filter(|_| !output.has_errors());
    let copy = || write::scratch(&scratch.join(COPY), &output.files);
    match origin {
        None | Some(Origin::Folder) => Ok(()),
        Some(Origin::Generated) => copy(),
        Some(Origin::Mended) => copy().and_then(|()| link_packages(path, scratch)),
    }
    .with_context(|| format!("cannot write {}", scratch.display()))?;
    Ok(Report { origin, diagnostics: output.diagnostics })
}

fn compile(path: &Path, options: &Options) -> Result<(Origin, Output)> {
    let saved = match input::load(path)? {
        Input::Project(project) => {
            return Ok((Origin::Generated, grading::build::blocks(*project, options)));
        }
        Input::Built(saved) => saved,
    };
    let output = input::compile_folder(path, &saved, options, Host::Headless);
    let output = grading::build::folder(output, options);
    // Node cannot open a path that is not UTF-8.
    let runs_in_place =
        path.is_dir() && output.files == saved && path.canonicalize()?.to_str().is_some();
    Ok((if runs_in_place { Origin::Folder } else { Origin::Mended }, output))
}

/// Lets the copy import the packages that the folder itself would find first.
fn link_packages(folder: &Path, scratch: &Path) -> io::Result<()> {
    // A symbolic link needs an administrator on Windows, and a junction does not.
    #[cfg(windows)]
    use junction::create as link;
    #[cfg(unix)]
    use std::os::unix::fs::symlink as link;

    let folder = dunce::canonicalize(folder)?;
    let packages = folder.ancestors().map(|path| path.join("node_modules")).find(|p| p.is_dir());
    packages.map_or(Ok(()), |path| link(path, scratch.join("node_modules")))
}
