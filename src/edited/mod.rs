//! The front end for edited JavaScript. docs/editing.md says what it does for the author.
//!
//! `program` reduces the modules to terms and calls, and the checks read that.
//! `calls` feeds the analysis that blocks use too, and `mend` edits the text to match its plan.
//! Everything here needs a large stack.

mod builtins;
pub mod calls;
mod keys;
mod locals;
mod loops;
mod manifest;
pub mod mend;
pub mod program;
pub mod quarantine;
pub mod refresh;
mod senses;
mod shapes;
mod slips;
mod sounds;
mod spelling;
#[cfg(test)]
mod tests;
pub mod thrown;
mod types;
mod unlisted;

use self::refresh::Project;
pub use self::refresh::{Refresh, Wishes};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::output::File;

/// What has to be written to make a folder's own files correct.
pub fn refresh(files: &[File], wishes: Wishes) -> Refresh {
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

/// Sorts problems by their places, and drops repeats.
pub fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let place = |it: &Diagnostic| it.labels.first().map(|it| (it.file.clone(), it.line, it.column));
    diagnostics.sort_by_cached_key(place);
    diagnostics.dedup();
    diagnostics
}

/// Something that `refresh` mends. It is an error if the folder would not run as it stands.
fn stale(code: Code, message: String) -> Diagnostic {
    let runs = matches!(code, Code::StaleRecurse | Code::StaleFile);
    let severity = if runs { Severity::Warning } else { Severity::Error };
    Diagnostic::new(severity, code, message).hint("`transpile refresh` mends this.")
}

fn is_module(path: &str) -> bool {
    path.ends_with(".js") || path.ends_with(".mjs")
}
