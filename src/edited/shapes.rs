//! Makes shapes.bin again when a costume has changed, or the code senses more than the file allows.

use std::collections::HashMap;

use super::manifest::{Costume, Manifest};
use super::program::Program;
use super::senses::needs;
use super::spelling;
use crate::diagnostic::{Code, Diagnostic};
use crate::media;
use crate::output::File;
use crate::project;
use crate::shapes::stamp::{self, Stamp};
use crate::shapes::{Needs, PATH};

pub struct Shapes {
    /// Empty if those in the folder will do.
    pub files: Vec<File>,
    pub has_colors: bool,
    pub warnings: Vec<Diagnostic>,
}

pub fn update(
    program: &Program,
    manifest: &Manifest,
    files: &HashMap<&str, &[u8]>,
    wants_colors: bool,
) -> Result<Shapes, Diagnostic> {
    let mut sheets = Vec::new();
    for target in &manifest.targets {
        let read = |costume| Ok((costume, bytes(program, costume, files)?));
        sheets.push(target.costumes.iter().map(read).collect::<Result<Vec<_>, Diagnostic>>()?);
    }
    let hash = |sheet: &Vec<(&Costume, &[u8])>| {
        stamp::hash_costumes(sheet.iter().map(|(it, bytes)| (*bytes, it.center, it.resolution)))
    };
    let hashes: Vec<_> = sheets.iter().map(hash).collect();
    let old = files.get(stamp::PATH).filter(|_| files.contains_key(PATH));
    let old = old.and_then(|bytes| Stamp::read(bytes)).unwrap_or_default();
    let mut needs = needs(program, manifest);
    needs.color |= wants_colors;
    if old.sheets.iter().map(|sheet| &sheet.costumes).eq(&hashes) && covers(&old, &needs) {
        return Ok(Shapes { files: Vec::new(), has_colors: old.color, warnings: Vec::new() });
    }

    keep(&old, &hashes, &mut needs);
    let saved = |&(costume, bytes): &(&Costume, &[u8])| {
        let Costume { center, resolution, .. } = *costume;
        project::Costume {
            name: costume.name.clone(),
            bytes: Some(bytes.into()),
            center,
            resolution,
            origin: project::Origin::Scratch3,
        }
    };
    let saved: Vec<Vec<_>> = sheets.iter().map(|sheet| sheet.iter().map(saved).collect()).collect();
    let names = manifest.targets.iter().map(|target| &*target.name);
    let targets: Vec<_> = names.zip(saved.iter().map(Vec::as_slice)).collect();
    let made = media::costumes(&targets, &needs)?;
    let files =
        vec![File::new(PATH, made.shapes), Stamp::new(hashes.into_iter(), &needs).to_file()];
    Ok(Shapes { files, has_colors: needs.color, warnings: made.warnings })
}

fn bytes<'a>(
    program: &Program,
    costume: &Costume,
    files: &HashMap<&str, &'a [u8]>,
) -> Result<&'a [u8], Diagnostic> {
    files.get(costume.file.trim_start_matches("./")).copied().ok_or_else(|| {
        Diagnostic::error(Code::MissingCostume, format!("there is no file {}", costume.file))
            .label(program.label(costume.place, "named here"))
            .hint(spelling::for_missing_file(&costume.file, files.keys().copied()))
    })
}

fn covers(stamp: &Stamp, needs: &Needs) -> bool {
    let covers_sheet = |(index, sheet): (usize, &stamp::Sheet)| {
        let mut sizes = needs.sizes[index].iter().filter(|size| size.is_finite());
        let has_sizes =
            sheet.resizes || !needs.resizes[index] && sizes.all(|size| sheet.sizes.contains(size));
        if stamp.color || sheet.touch { has_sizes } else { !needs.touch[index] }
    };
    (stamp.color || !needs.color) && stamp.sheets.iter().enumerate().all(covers_sheet)
}

/// Adds what the old file was made for. An outline also decides where a sprite stops at the stage's
/// edge, so one that a build gave is never taken away.
fn keep(old: &Stamp, hashes: &[String], needs: &mut Needs) {
    needs.color |= old.color;
    let by_hash: HashMap<_, _> = old.sheets.iter().rev().map(|it| (&it.costumes, it)).collect();
    for (index, hash) in hashes.iter().enumerate() {
        let in_place = old.sheets.get(index).filter(|_| old.sheets.len() == hashes.len());
        if let Some(sheet) = in_place.or_else(|| by_hash.get(hash).copied()) {
            needs.touch[index] |= sheet.touch;
            needs.resizes[index] |= sheet.resizes;
            needs.sizes[index].extend(&sheet.sizes);
        }
        needs.sizes[index].sort_by(f64::total_cmp);
        needs.sizes[index].dedup();
    }
}
