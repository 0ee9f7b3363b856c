//! Costumes and sounds, made ready for the player and for collisions.

mod bitmap;
pub mod credits;
mod files;
pub mod fonts;
mod levels;
mod orientation;
mod page_fonts;
mod picture;
mod raster;
pub mod scratch_fonts;
pub mod screenshot;
pub mod sound;
pub mod svg;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::diagnostic::{Code, Diagnostic};
use crate::project::Costume;
use crate::runtime::stage::shapes::MOST_PIXELS;
use crate::shapes::Needs;
use crate::shapes::format::{self, Shape};
use crate::threads;
pub use files::prepare;
use fonts::Fonts;
use levels::Levels;
use picture::Picture;

/// Pixels to shade, for all costumes together.
const MOST_WORK: u64 = 1 << 32;

pub struct Costumes {
    /// By sheet, in the order of its costumes.
    pub images: Vec<Vec<Image>>,
    /// The content of `shapes.bin`.
    pub shapes: Vec<u8>,
    pub warnings: Vec<Diagnostic>,
}

/// A file that needs no other, and that a browser draws as Scratch does.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
    /// In the image's own pixels.
    pub center: [f64; 2],
    /// Its pixels for each stage unit.
    pub resolution: f64,
}

/// Why a costume shows a placeholder.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("its file is missing")]
    Missing,
    #[error("its file is not an SVG, PNG, JPEG, GIF, WebP or BMP image")]
    NotAnImage,
    #[error("its file is damaged")]
    Damaged,
    #[error("it has more than {MOST_PIXELS} pixels")]
    TooLarge,
    #[error("its elements are nested more than {} deep", svg::DEEPEST)]
    TooDeep,
    #[error("its SVG cannot be drawn ({0})")]
    Undrawable(String),
    /// Unlike the others this ends the build, as such a costume would stall a page too.
    #[error(transparent)]
    TooComplex(#[from] Excess),
}

/// Which limit on the work of one costume it is past. docs/limits.md gives them to users.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Excess {
    #[error(
        "its masks, clips, patterns or markers are nested more than {} deep",
        svg::DEEPEST_REFERENCE
    )]
    References,
    #[error(
        "its masks, clips, patterns, markers and letters make more than {} extra parts",
        svg::MOST_COPIES
    )]
    Copies,
    #[error("its styles take more than {} steps to work out", svg::MOST_STYLE_STEPS)]
    Styles,
    #[error("its shapes, dashes, layers and filters take more than {} steps", raster::MOST_STEPS)]
    Steps,
    #[error("its layers hold more than {} pixels at one time", raster::MOST_HELD_PIXELS)]
    Layers,
}

/// `targets` has the name and the costumes of each sheet. One that cannot be used is only a warning,
/// unless it is too complex.
pub fn costumes(targets: &[(&str, &[Costume])], needs: &Needs) -> Result<Costumes, Diagnostic> {
    costumes_in_fonts(targets, needs, &Fonts::default())
}

fn costumes_in_fonts(
    targets: &[(&str, &[Costume])],
    needs: &Needs,
    fonts: &Fonts,
) -> Result<Costumes, Diagnostic> {
    let mut files = IndexSet::new();
    let mut file_of = |costume| files.insert_full(file(costume)).0;
    let sheets: Vec<Vec<usize>> =
        targets.iter().map(|(_, costumes)| costumes.iter().map(&mut file_of).collect()).collect();
    let files = Vec::from_iter(files);
    let mut pictures =
        threads::map(&files, |&(bytes, is_coarse)| Picture::read(bytes, is_coarse, fonts));
    refuse_excess(targets, &sheets, &pictures)?;
    let levels = plan(&sheets, &pictures, needs);
    let work: u64 =
        pictures.iter().zip(&levels).map(|(picture, &levels)| picture.work(levels)).sum();
    if work > MOST_WORK {
        let message = format!("the costumes need {work} pixels, and the limit is {MOST_WORK}");
        return Err(
            Diagnostic::error(Code::TooManyPixels, message).hint("Use fewer or smaller costumes.")
        );
    }
    let jobs = pictures.iter_mut().zip(levels).zip(&files);
    let shapes = threads::map(jobs, |((picture, levels), &(_, is_coarse))| {
        shape(picture, levels, needs.color, is_coarse, fonts)
    });
    refuse_excess(targets, &sheets, &pictures)?;

    let (mut images, mut skins) = (Vec::new(), Vec::new());
    let (mut placeholders, mut lacking) = (Vec::new(), Vec::new());
    for (&(name, costumes), sheet) in targets.iter().zip(&sheets) {
        let worn = || costumes.iter().zip(sheet).map(|(costume, &file)| (costume, &pictures[file]));
        let own: Vec<_> = worn().map(|(costume, picture)| picture.image(costume.center)).collect();
        let centers = own.iter().map(|image| image.center.map(|pixels| pixels / image.resolution));
        skins.push(sheet.iter().copied().zip(centers).collect());
        images.push(own);
        for (costume, picture) in worn() {
            match picture {
                Picture::Placeholder { cause, .. } => {
                    placeholders.push((name, &*costume.name, cause))
                }
                Picture::Vector(vector) if !vector.missing.is_empty() => {
                    lacking.push((name, &*costume.name, &vector.missing));
                }
                _ => {}
            }
        }
    }
    let mut warnings = warnings(&placeholders);
    warnings.extend(missing_letters(&lacking));
    Ok(Costumes { images, shapes: format::write(&shapes, &skins, needs.color), warnings })
}

/// What decides a costume's picture: its bytes and, unless it is an SVG, whether it is coarse.
fn file(costume: &Costume) -> (Option<&[u8]>, bool) {
    (costume.bytes.as_deref(), costume.resolution == 1.0)
}

/// The levels that each picture needs, for all the sheets that show it.
fn plan(sheets: &[Vec<usize>], pictures: &[Picture], needs: &Needs) -> Vec<Levels> {
    let mut levels = vec![Levels::default(); pictures.len()];
    for (index, sheet) in sheets.iter().enumerate() {
        if needs.color || needs.touch[index] {
            let sizes: Vec<_> = sheet.iter().map(|&file| pictures[file].size()).collect();
            let own = Levels::of_sheet(&sizes, &needs.sizes[index], needs.resizes[index]);
            sheet.iter().for_each(|&file| levels[file] |= own);
        }
    }
    levels
}

/// Some damage shows only now, and turns the picture into a placeholder.
fn shape(
    picture: &mut Picture,
    levels: Levels,
    color: bool,
    is_coarse: bool,
    fonts: &Fonts,
) -> Shape {
    let rasters = picture.rasters(levels, color, fonts).or_else(|cause| {
        *picture = Picture::placeholder(cause, is_coarse);
        picture.rasters(levels, color, fonts)
    });
    Shape {
        is_vector: picture.is_vector(),
        size: picture.size(),
        rasters: rasters.unwrap_or_default(),
    }
}

/// One for each costume that is unusable, but one for all that are missing, as hundreds may be.
fn warnings(placeholders: &[(&str, &str, &Unusable)]) -> Vec<Diagnostic> {
    let warn = |code, &(sprite, costume, cause): &(&str, &str, &Unusable), others| {
        let rest = match others {
            0 => String::new(),
            1 => ", as is that of one more costume".into(),
            _ => format!(", as are those of {others} more costumes"),
        };
        let message = format!("the costume {costume:?} shows as a question mark: {cause}{rest}");
        let hint = "Open the project in Scratch, check its costumes, and save it as an .sb3 file.";
        Diagnostic::warning(code, message).in_sprite(sprite).hint(hint)
    };
    let (missing, unusable): (Vec<_>, Vec<_>) =
        placeholders.iter().partition(|(.., cause)| **cause == Unusable::Missing);
    let missing = missing.first().map(|first| warn(Code::MissingCostume, first, missing.len() - 1));
    missing
        .into_iter()
        .chain(unusable.iter().map(|one| warn(Code::UnusableCostume, one, 0)))
        .collect()
}

fn refuse_excess(
    targets: &[(&str, &[Costume])],
    sheets: &[Vec<usize>],
    pictures: &[Picture],
) -> Result<(), Diagnostic> {
    for (&(sprite, costumes), sheet) in targets.iter().zip(sheets) {
        for (Costume { name, .. }, &file) in costumes.iter().zip(sheet) {
            if let Picture::Placeholder { cause: Unusable::TooComplex(excess), .. } = pictures[file]
            {
                let message = format!("the costume {name:?} is too complex to draw: {excess}");
                let hint = "Simplify it, or choose Convert to Bitmap in Scratch's costume editor.";
                return Err(Diagnostic::error(Code::TooComplex, message)
                    .in_sprite(sprite)
                    .hint(hint));
            }
        }
    }
    Ok(())
}

/// One warning for the whole project, as most of its costumes may be in one language.
fn missing_letters(lacking: &[(&str, &str, &BTreeSet<char>)]) -> Option<Diagnostic> {
    let (&(sprite, costume, letters), others) = lacking.split_first()?;
    let letters = String::from_iter(letters.iter().take(8));
    let rest = match others.len() {
        0 => String::new(),
        1 => ", as does one more costume".into(),
        count => format!(", as do {count} more costumes"),
    };
    let message =
        format!("the costume {costume:?} has letters that no font has, such as {letters:?}{rest}");
    let hint = "A page draws them with the browser's fonts, but they are boxes in collisions and \
                screenshots. Give a font that has them with `--font FILE`.";
    Some(Diagnostic::warning(Code::MissingLetters, message).in_sprite(sprite).hint(hint))
}
