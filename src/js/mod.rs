//! The front end for edited JavaScript. docs/editing.md says what it does for the author.
//!
//! `source` parses, `program` reduces the modules to terms and calls, and the checks read that.
//! `calls` feeds the analysis that blocks use too, and `mend` edits the text to match its plan.
//! Everything here needs a large stack.

mod builtins;
mod calls;
pub mod deep;
pub mod destructuring;
pub mod edits;
mod explain;
mod locals;
mod loops;
mod manifest;
mod mend;
mod names;
mod nesting;
mod program;
mod quarantine;
mod refresh;
mod shapes;
pub mod source;
mod stamp;
pub mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use indexmap::IndexMap;

pub use self::explain::explain;
pub use self::refresh::Refresh;
use self::refresh::{Project, Wishes};
pub use self::stamp::shapes_stamp;
use crate::diagnostic::{Diagnostic, Severity};
use crate::options::Options;
use crate::output::{File, Output};

/// What has to be written to make a folder correct in place.
pub fn refresh(files: &[File]) -> Refresh {
    refresh_with(files, Wishes::default())
}

/// The folder as it has to be to run. Rewritten modules have source maps that lead back to `files`.
pub fn compile(files: &[File], options: &Options) -> Output {
    let wishes = Wishes { source_maps: true, colors: options.screenshots };
    let Refresh { writes, removals, mut diagnostics, .. } = refresh_with(files, wishes);
    if options.no_optimize || !options.expose.is_empty() || !options.libraries.is_empty() {
        let message =
            "--no-optimize, --expose and --lib are for blocks, and do nothing to JavaScript";
        diagnostics.push(Diagnostic::warning("IgnoredFlag", message));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Output::failed(diagnostics);
    }
    let kept = files.iter().filter(|file| !removals.contains(&file.path)).cloned();
    let by_path: IndexMap<_, _> =
        kept.chain(writes).map(|file| (file.path.clone(), file)).collect();
    Output { files: by_path.into_values().collect(), diagnostics }
}

/// All that is wrong with the folder as it stands, whether `refresh` can mend it or not.
pub fn check(files: &[File]) -> Vec<Diagnostic> {
    let project = match Project::read(files) {
        Ok(project) => project,
        Err(errors) => return errors,
    };
    let Refresh { stale, mut diagnostics, .. } = project.refresh(files, Wishes::default());
    diagnostics.extend(stale);
    diagnostics.extend(names::check(&project.program, &project.manifest));
    diagnostics.extend(vocabulary::check(&project.program, &project.manifest));
    in_order(diagnostics)
}

fn refresh_with(files: &[File], wishes: Wishes) -> Refresh {
    let refresh = match Project::read(files) {
        Ok(project) => project.refresh(files, wishes),
        Err(diagnostics) => Refresh { diagnostics, ..Refresh::default() },
    };
    Refresh {
        stale: in_order(refresh.stale),
        diagnostics: in_order(refresh.diagnostics),
        ..refresh
    }
}

fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let place = |it: &Diagnostic| it.labels.first().map(|it| (it.file.clone(), it.line, it.column));
    diagnostics.sort_by_cached_key(place);
    diagnostics.dedup();
    diagnostics
}

/// Something that `refresh` mends. It is an error if the folder would not run as it stands.
fn stale(code: &'static str, message: String) -> Diagnostic {
    let runs = matches!(code, "StaleRecurse" | "StaleFile");
    let severity = if runs { Severity::Warning } else { Severity::Error };
    Diagnostic::new(severity, code, message).hint("`transpile refresh` mends this.")
}

fn is_module(path: &str) -> bool {
    path.ends_with(".js") || path.ends_with(".mjs")
}
