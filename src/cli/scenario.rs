//! Reads scenarios and tests from files.

use std::path::Path;

use anyhow::{Context, Result};

use super::engine::{Engine, Program};
use super::input;
use crate::diagnostic::{Code, Diagnostic};
use crate::grading::build;
pub use crate::grading::scenario::{Scenario, Seed};
use crate::grading::suite::{Listing, Suite, is_javascript};
use crate::grading::test_file::TestFile;

pub fn read(path: &Path) -> Result<Scenario> {
    if is_javascript(path) {
        let message = format!("{} is a test in JavaScript, not a scenario", path.display());
        let hint = "Run it with `transpile test`.";
        return Err(Diagnostic::error(Code::Usage, message).hint(hint).into());
    }
    Ok(Scenario::parse(&path.to_string_lossy(), &input::read(path)?)?)
}

/// A test in JavaScript is loaded once in `engine`, with no project, to learn its checks.
pub fn read_suite(path: &Path, engine: &Engine) -> Result<Suite> {
    input::check_ordinary(path)?;
    if !is_javascript(path) {
        return Ok(Suite::of_scenario(path, read(path)?));
    }
    path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    let test = TestFile::load(path, |path| {
        let checked = input::check_ordinary(path).map_err(anyhow::Error::from);
        checked.and_then(|()| input::read(path)).map_err(|error| format!("{error:#}"))
    })?;
    let (mut listing, job) = Listing::start(&test);
    engine.run(&Program::of_files(build::without_project(&test))?, &job, |record| {
        listing.hear(record);
        Ok(())
    })?;
    Ok(listing.finish(path, test)?)
}
