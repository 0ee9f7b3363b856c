//! The Rust API: bytes in, files and diagnostics out. It touches neither files nor the network.

use std::ops::RangeInclusive;

use super::compile;
use crate::diagnostic::Code;
pub use crate::diagnostic::{Diagnostic, Label, Severity};
pub use crate::options::{Options, Settings};
pub use crate::output::{File, Output};
use crate::threads::on_large_stack;
use crate::{link, project};

pub(crate) const FRAME_RATES: RangeInclusive<f64> = 1.0..=250.0;
pub(crate) const STAGE_SIDES: RangeInclusive<u32> = 1..=4096;

/// Compiles a project to the files that `transpile build` would write.
///
/// `project` is the contents of an `.sb3`, `.sb2`, `.sprite3` or `project.json` file. Whatever is
/// wrong with it is reported in [`Output::diagnostics`]. The same input gives the same output.
///
/// ```
/// use sb3_transpile::{Options, transpile};
///
/// let mut options = Options::default();
/// options.settings.frame_rate = Some(60.0);
/// let output = transpile(&std::fs::read("examples/tree.sb3")?, &options);
///
/// assert!(!output.has_errors());
/// assert!(output.files.iter().any(|file| file.path == "Tree.js"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn transpile(project: &[u8], options: &Options) -> Output {
    on_large_stack(|| match check(options.settings).and_then(|()| project::read(project)) {
        Ok(project) => compile::compile(&project, options),
        Err(problem) => Output::failed(vec![problem]),
    })
}

/// Packs the files of a build into one `index.html` that plays offline, as `--single-file` does.
///
/// # Errors
///
/// When a module does not parse, or it or the page refers to something that is not among `files`.
pub fn single_file(files: &[File]) -> Result<File, Diagnostic> {
    on_large_stack(|| link::single_file(files))
}

/// Adds to the files of a build what makes them an app that a browser can install and play offline,
/// as `--pwa` does. `icon` is an SVG, PNG or JPEG image. Without it, one is made from the project.
///
/// # Errors
///
/// When `icon` is no image, or `files` have a `service-worker.js` of their own.
pub fn pwa(mut files: Vec<File>, icon: Option<&[u8]>) -> Result<Vec<File>, Diagnostic> {
    on_large_stack(|| link::pwa::add(&mut files, icon)).map(|()| files)
}

pub(crate) fn check(
    Settings { frame_rate, width, height, .. }: Settings,
) -> Result<(), Diagnostic> {
    let refuse = |message| Err(Diagnostic::error(Code::Usage, message));
    if let Some(rate) = frame_rate.filter(|rate| !FRAME_RATES.contains(rate)) {
        return refuse(format!("the frame rate {rate} is not in {FRAME_RATES:?}"));
    }
    match [width, height].into_iter().flatten().find(|side| !STAGE_SIDES.contains(side)) {
        Some(side) => refuse(format!("the stage's side {side} is not in {STAGE_SIDES:?}")),
        None => Ok(()),
    }
}
