//! Writes coverage as LCOV. Its tools need a source file with lines, so each project's scripts are
//! written out as text.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use crate::cli::write;
use crate::grading::outcome::{self, Outcome};

/// The scripts for `coverage.info` go into the folder `coverage-scripts`.
pub fn write(path: &Path, outcomes: &[Outcome]) -> Result<()> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let folder = path.with_file_name(format!("{stem}-scripts"));
    let (mut records, mut taken) = (String::new(), HashSet::new());
    for own in outcome::by_project(outcomes) {
        let Some(coverage) = outcome::coverage(own) else { continue };
        let plain = own[0].project.replace(|c: char| !c.is_alphanumeric() && c != '.', "-");
        let mut name = plain.trim_start_matches(['.', '-']).to_owned();
        if !taken.insert(name.to_lowercase()) {
            name += &format!("~{}", own[0].number + 1);
        }
        let source_path = folder.join(name + ".txt");
        let (source, record) = coverage.lcov(&source_path.to_string_lossy());
        write::file(&source_path, source.as_bytes())?;
        records += &record;
    }
    write::file(path, records.as_bytes())
}
