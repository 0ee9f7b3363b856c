//! Everything that there is to say about a project of blocks.

use super::compile::{compile, lower};
use crate::diagnostic::{Code, Diagnostic};
use crate::options::Options;
use crate::project::Project;
use crate::slips;

/// What a build would report, and then the slips, which no build reports.
pub fn check(project: &Project, options: &Options) -> Vec<Diagnostic> {
    let mut diagnostics = compile(project, options).diagnostics;
    if let Some((_, program)) = lower(project, options, &mut Vec::new()) {
        let has_unseen_code = !options.libraries.is_empty()
            || diagnostics.iter().any(|diagnostic| diagnostic.kind == Code::UnsupportedBlock);
        diagnostics.extend(slips::find(project, &program, has_unseen_code));
    }
    diagnostics
}
