//! Compares a run with its stored trace and picture, or stores them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use resvg::tiny_skia::Pixmap;

use super::difference::Comparison;
use super::discover::Subject;
use crate::cli::report::count;
use crate::cli::{input, trace, write};
use crate::diagnostic::{Code, Diagnostic};
use crate::grading::outcome::{Scene, Unmet, Verdict};
use crate::grading::suite::Suite;
use crate::media::screenshot;

/// How far a channel may be off, out of 255: processors round the edges of shapes differently.
const SHADE_TOLERANCE: u8 = 2;
/// Three of the eight samples of a pixel on an edge from black to white.
const EDGE_TOLERANCE: u8 = 96;
/// How the names end of the two pictures that are left beside a snapshot that differs.
const LEFTOVERS: [&str; 2] = [".actual.png", ".difference.png"];

/// Where a case's trace and picture are stored.
pub fn paths(subject: &Subject, file: &Suite) -> [Option<PathBuf>; 2] {
    let Some(names) = file.scenario().map(|it| &it.snapshot) else { return [None, None] };
    [&names.trace, &names.picture].map(|name| {
        let name = name.as_ref()?.replace("{project}", &input::name(&subject.path));
        Some(file.path.with_file_name("").join(name))
    })
}

/// Refuses to update a snapshot from two runs, of which the last would silently win.
pub fn check_owners(subjects: &[Subject]) -> Result<(), Diagnostic> {
    let mut owners = HashMap::new();
    for subject in subjects {
        for file in &subject.suites {
            for path in paths(subject, file).into_iter().flatten() {
                let owner = format!("{} under {}", subject.path.display(), file.path.display());
                if let Some(other) = owners.insert(write::resolve(&path), owner.clone()) {
                    let message =
                        format!("{other} and {owner} would both write {}", path.display());
                    return Err(Diagnostic::error(Code::Usage, message).hint(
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
    Unmet { problem, ..Unmet::default() }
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
    pub fn open(path: PathBuf, has_saved_state: bool, update: bool) -> Self {
        let comparison = trace::open(&path)
            .map_err(anyhow::Error::from)
            .and_then(|stored| Comparison::new(stored, has_saved_state));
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

/// `project` goes into the names of the leftovers, where several projects share the snapshot.
pub fn picture(path: &Path, png: &[u8], project: Option<&str>, update: bool) -> Result<Verdict> {
    let actual = Pixmap::decode_png(png).context("the run gave no picture")?;
    let stem = input::spell(path.file_stem().unwrap_or_default());
    let project = project.map(|name| format!(".{}", name.replace(['/', '\\', ':'], "-")));
    let leftovers = LEFTOVERS
        .map(|end| path.with_file_name(format!("{stem}{}{end}", project.as_deref().unwrap_or(""))));
    leftovers.iter().for_each(|stale| drop(fs::remove_file(stale)));

    let leave = |stored: &Pixmap| {
        write::file(&leftovers[0], png)?;
        write::file(&leftovers[1], &marked(stored, &actual).encode_png()?)?;
        anyhow::Ok(format!("see {} and {}", leftovers[0].display(), leftovers[1].display()))
    };
    let compare = |stored: Pixmap| {
        let mut problem = picture_difference(&stored, &actual)?;
        if !update {
            problem +=
                &format!("; {}", leave(&stored).unwrap_or_else(|error| format!("{error:#}")));
        }
        let scene = Some(Scene { png: png.to_vec(), variables: Vec::new() });
        Some(Unmet { problem, scene, ..Unmet::default() })
    };
    let stored = || {
        let bytes = fs::read(path)?;
        let stored = Pixmap::decode_png(&bytes)?;
        anyhow::Ok(if screenshot::is_marked(&bytes) {
            stored
        } else {
            with_edges_of(&actual, stored)
        })
    };
    settle(path, stored().map(compare), update.then_some(png))
}

/// Release 0.1.0 smoothed the edges of round shapes otherwise than a browser does. So in its
/// pictures, a pixel may have any shade between those round it, up to [`EDGE_TOLERANCE`].
fn with_edges_of(actual: &Pixmap, stored: Pixmap) -> Pixmap {
    let (width, height) = (stored.width() as usize, stored.height() as usize);
    if (actual.width(), actual.height()) != (stored.width(), stored.height()) {
        return stored;
    }
    let mut migrated = stored.clone();
    let pairs = migrated.data_mut().chunks_mut(4).zip(actual.data().chunks(4));
    for (at, (old, new)) in pairs.enumerate().filter(|(_, (old, new))| differs(old, new)) {
        let near = |at: usize, size: usize| at.saturating_sub(1)..size.min(at + 2);
        let rows = near(at / width, height);
        let around = rows.flat_map(|y| near(at % width, width).map(move |x| 4 * (y * width + x)));
        let is_smoothing = (0..4).all(|channel| {
            let mut shades = around.clone().map(|pixel| stored.data()[pixel + channel]);
            old[channel].abs_diff(new[channel]) <= EDGE_TOLERANCE
                && shades.clone().any(|shade| shade <= new[channel].saturating_add(SHADE_TOLERANCE))
                && shades.any(|shade| shade >= new[channel].saturating_sub(SHADE_TOLERANCE))
        });
        if is_smoothing {
            old.copy_from_slice(new);
        }
    }
    migrated
}

pub fn is_leftover(path: &Path) -> bool {
    LEFTOVERS.iter().any(|end| path.as_os_str().as_encoded_bytes().ends_with(end.as_bytes()))
}

fn differs(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > SHADE_TOLERANCE)
}

/// The actual picture in pale grey, with each pixel that differs in red.
fn marked(stored: &Pixmap, actual: &Pixmap) -> Pixmap {
    let mut marked = actual.clone();
    for (at, pixel) in (0..).zip(marked.data_mut().chunks_mut(4)) {
        let (x, y) = (at % actual.width(), at / actual.width());
        let wanted = stored.pixel(x, y).filter(|_| x < stored.width());
        let is_same = wanted
            .is_some_and(|it| !differs(&[it.red(), it.green(), it.blue(), it.alpha()], pixel));
        let pale = 192 + pixel[..3].iter().map(|channel| channel / 12).sum::<u8>();
        pixel.copy_from_slice(&if is_same { [pale, pale, pale, 255] } else { [255, 0, 0, 255] });
    }
    marked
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
