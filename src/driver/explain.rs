//! The pipeline from a project to its explanation. It does no I/O, and needs a large stack.

use super::compile;
use crate::analysis::{self, Subject};
use crate::diagnostic::Diagnostic;
use crate::explain::{Explanation, of_blocks};
use crate::options::Options;
use crate::project::Project;

/// `None` when there is an error among the diagnostics.
pub fn of_project(project: &Project, options: &Options) -> (Option<Explanation>, Vec<Diagnostic>) {
    let mut diagnostics = Vec::new();
    let lowered = compile::lower(project, options, &mut diagnostics);
    let explanation = lowered.as_ref().map(|(libraries, program)| {
        let subject = Subject { project, program, libraries: &libraries.declarations, options };
        of_blocks(subject, &analysis::analyze(subject))
    });
    (explanation, diagnostics)
}
