//! The last build of `--plain`, once the replays have told which conversions matter.

use super::compile::{self, lower};
use crate::analysis::{self, Subject};
use crate::options::Options;
use crate::output::Output;
use crate::project::Project;
use crate::select::{self, plain::Tally};

pub fn compile(project: &Project, options: &Options) -> (Output, Tally) {
    let mut output = compile::compile(project, options);
    // Plain code counts on what `tsc` cannot see, so an editor would underline much of it.
    for file in output.files.iter_mut().filter(|file| file.path == "jsconfig.json") {
        let text = String::from_utf8_lossy(&file.bytes);
        file.bytes = text.replace(r#""checkJs": true"#, r#""checkJs": false"#).into_bytes();
    }
    let tally = lower(project, options, &mut Vec::new()).map(|(loaded, program)| {
        let subject =
            Subject { project, program: &program, libraries: &loaded.declarations, options };
        select::select(subject, &analysis::analyze(subject)).plain
    });
    (output, tally.unwrap_or_default())
}
