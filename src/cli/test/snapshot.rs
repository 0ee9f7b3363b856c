//! Compares a run with its stored trace and picture, or stores them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use resvg::tiny_skia::Pixmap;

use super::difference::Comparison;
use super::discover::{ScenarioFile, Subject};
use super::outcome::Verdict;
use crate::cli::engine::Unmet;
use crate::cli::report::count;
use crate::cli::{input, trace, write};
use crate::diagnostic::Diagnostic;

/// How far a channel may be off, out of 255: processors round the edges of shapes differently.
const SHADE_TOLERANCE: u8 = 2;

/// Where a case's trace and picture are stored.
pub fn paths(subject: &Subject, file: &ScenarioFile) -> [Option<PathBuf>; 2] {
    let names = &file.scenario.snapshot;
    [&names.trace, &names.picture].map(|name| {
        let name = name.as_ref()?.replace("{project}", &input::name(&subject.path));
        Some(file.path.with_file_name("").join(name))
    })
}

/// Refuses to update a snapshot from two runs, of which the last would silently win.
pub fn check_owners(subjects: &[Subject]) -> Result<(), Diagnostic> {
    let mut owners = HashMap::new();
    for subject in subjects {
        for file in &subject.scenarios {
            for path in paths(subject, file).into_iter().flatten() {
                let owner = format!("{} under {}", subject.path.display(), file.path.display());
                if let Some(other) = owners.insert(write::resolve(&path), owner.clone()) {
                    let message =
                        format!("{other} and {owner} would both write {}", path.display());
                    return Err(Diagnostic::error("Usage", message).hint(
                        "Update from one project, or put {project} in the snapshot's name.",
                    ));
                }
            }
        }
    }
    Ok(())
}

/// Why a stored snapshot could not be used.
fn unusable(path: &Path, error: &anyhow::Error) -> Unmet {
    let path = path.display();
    let problem = match error.downcast_ref::<io::Error>().map(io::Error::kind) {
        Some(io::ErrorKind::NotFound) => format!("there is no {path} yet; --update makes it"),
        _ => format!("cannot read {path} ({error:#}); --update replaces it"),
    };
    Unmet { frame: None, problem }
}

/// Stores `bytes` if there are any and the snapshot differs.
fn settle(path: &Path, difference: Result<Option<Unmet>>, bytes: Option<&[u8]>) -> Result<Verdict> {
    match (difference.unwrap_or_else(|error| Some(unusable(path, &error))), bytes) {
        (None, _) => Ok(Verdict::Met),
        (Some(unmet), None) => Ok(Verdict::Unmet(unmet)),
        (Some(_), Some(bytes)) => write::file(path, bytes).map(|()| Verdict::Updated),
    }
}

pub struct TraceSnapshot {
    path: PathBuf,
    comparison: Result<Comparison>,
    /// The new trace, if it may be stored.
    update: Option<trace::Writer<Vec<u8>>>,
}

impl TraceSnapshot {
    pub fn open(path: PathBuf, update: bool) -> Self {
        let comparison = trace::open(&path).map_err(anyhow::Error::from).and_then(Comparison::new);
        let update = update.then(|| trace::Writer::new(&path, Vec::new()));
        Self { path, comparison, update }
    }

    pub fn add(&mut self, line: &str) -> io::Result<()> {
        if let Ok(Err(error)) = self.comparison.as_mut().map(|comparison| comparison.add(line)) {
            self.comparison = Err(error);
        }
        self.update.iter_mut().try_for_each(|writer| writer.add(line))
    }

    pub fn finish(self) -> Result<Verdict> {
        let bytes = self.update.map(trace::Writer::finish).transpose()?;
        settle(&self.path, self.comparison.and_then(Comparison::finish), bytes.as_deref())
    }
}

pub fn picture(path: &Path, png: &[u8], update: bool) -> Result<Verdict> {
    let actual = Pixmap::decode_png(png).context("the run gave no picture")?;
    let stored = || anyhow::Ok(Pixmap::decode_png(&fs::read(path)?)?);
    let problem = stored().map(|stored| picture_difference(&stored, &actual));
    let unmet = problem.map(|problem| problem.map(|problem| Unmet { frame: None, problem }));
    settle(path, unmet, update.then_some(png))
}

fn picture_difference(stored: &Pixmap, actual: &Pixmap) -> Option<String> {
    let [(width, height), wanted] = [actual, stored].map(|image| (image.width(), image.height()));
    if (width, height) != wanted {
        return Some(format!(
            "it is {width} by {height}, and the snapshot is {} by {}",
            wanted.0, wanted.1
        ));
    }
    let pairs = stored.data().chunks(4).zip(actual.data().chunks(4));
    let differs =
        |a: &[u8], b: &[u8]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > SHADE_TOLERANCE);
    let (width, height) = (i64::from(width), i64::from(height));
    let (xs, ys): (Vec<_>, Vec<_>) = (0..)
        .zip(pairs)
        .filter(|(_, (a, b))| differs(a, b))
        .map(|(at, _): (i64, _)| (at % width - width / 2, height / 2 - at / width))
        .unzip();
    let (left, right) = (xs.iter().min()?, xs.iter().max()?);
    let (bottom, top) = (ys.iter().min()?, ys.iter().max()?);
    let pixels = count(xs.len(), "pixel");
    Some(format!("it differs in {pixels}, from x {left} to {right} and y {bottom} to {top}"))
}
