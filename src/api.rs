//! The Rust API: bytes in, files and diagnostics out. It touches neither files nor the network.

use std::ops::RangeInclusive;

pub use crate::diagnostic::{Diagnostic, Label, Severity};
pub use crate::options::{Options, Settings};
pub use crate::output::{File, Output};
use crate::{compile, project, ship};

/// The passes recurse as deeply as blocks nest. Only the part that is used takes up memory.
pub(crate) const STACK_BYTES: usize = 256 << 20;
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
    on_large_stacks(|| match check(options.settings).and_then(|()| project::read(project)) {
        Ok(project) => compile::compile(&project, options),
        Err(problem) => Output::failed(vec![problem]),
    })
}

/// Packs the files of a build into one `index.html` that plays offline, as `--single-file` does.
///
/// # Errors
///
/// When a module does not parse, or imports something that is not among `files`.
pub fn single_file(files: &[File]) -> Result<File, Diagnostic> {
    on_large_stacks(|| ship::single_file(files))
}

fn check(Settings { frame_rate, width, height, .. }: Settings) -> Result<(), Diagnostic> {
    let refuse = |message| Err(Diagnostic::error("Usage", message));
    if let Some(rate) = frame_rate.filter(|rate| !FRAME_RATES.contains(rate)) {
        return refuse(format!("the frame rate {rate} is not in {FRAME_RATES:?}"));
    }
    match [width, height].into_iter().flatten().find(|side| !STAGE_SIDES.contains(side)) {
        Some(side) => refuse(format!("the stage's side {side} is not in {STAGE_SIDES:?}")),
        None => Ok(()),
    }
}

/// Runs `work` on threads of its own. The caller's stack may be small, and so may those of its pool.
fn on_large_stacks<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    pool.expect("the system can start threads").install(work)
}
