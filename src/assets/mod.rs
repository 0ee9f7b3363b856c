//! Costumes and sounds, made ready for the player and for collisions.

mod bitmap;
pub mod fonts;
mod levels;
mod orientation;
mod picture;
mod raster;
mod shapes;
pub mod sound;
pub mod svg;
#[cfg(test)]
mod tests;

use indexmap::IndexSet;
use rayon::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::project::Costume;
use crate::runtime::stage::shapes::MOST_PIXELS;
pub use bitmap::with_text_layer;
use levels::Levels;
use picture::Picture;
use shapes::Shape;
pub use svg::from_scratch2;

/// Pixels to shade, for all costumes together.
const MOST_WORK: u64 = 1 << 32;

/// What a project can ask about its costumes. The lists are by sheet: the stage, then the sprites.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Its outline matters: to touching, bouncing, picking or a bubble. Else it is a rectangle.
    pub touch: Vec<bool>,
    /// Colours are sensed or drawn. This implies `touch` for all.
    pub color: bool,
    /// The saved size and each that a script names, in percent.
    pub sizes: Vec<Vec<f64>>,
    /// It may take other sizes too.
    pub resizes: Vec<bool>,
}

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
    #[error("its file is not an SVG, PNG, JPEG, GIF or WebP image")]
    NotAnImage,
    #[error("its file is damaged")]
    Damaged,
    #[error("it has more than {MOST_PIXELS} pixels")]
    TooLarge,
    #[error("its elements are nested more than {} deep", svg::DEEPEST)]
    TooDeep,
    #[error("its SVG cannot be drawn ({0})")]
    Undrawable(String),
}

/// `targets` has the name and the costumes of each sheet. One that cannot be used is only a warning.
pub fn costumes(targets: &[(&str, &[Costume])], needs: &Needs) -> Result<Costumes, Diagnostic> {
    let mut files = IndexSet::new();
    let mut file_of = |costume| files.insert_full(file(costume)).0;
    let sheets: Vec<Vec<usize>> =
        targets.iter().map(|(_, costumes)| costumes.iter().map(&mut file_of).collect()).collect();
    let files = Vec::from_iter(files);
    let mut pictures: Vec<_> =
        files.par_iter().map(|&(bytes, is_coarse)| Picture::read(bytes, is_coarse)).collect();
    let levels = plan(&sheets, &pictures, needs);
    let work: u64 =
        pictures.iter().zip(&levels).map(|(picture, &levels)| picture.work(levels)).sum();
    if work > MOST_WORK {
        let message = format!("the costumes need {work} pixels, and the limit is {MOST_WORK}");
        return Err(
            Diagnostic::error("TooManyPixels", message).hint("Use fewer or smaller costumes.")
        );
    }
    let shapes: Vec<_> = (&mut pictures, levels, &files)
        .into_par_iter()
        .with_max_len(1)
        .map(|(picture, levels, &(_, is_coarse))| shape(picture, levels, needs.color, is_coarse))
        .collect();

    let (mut images, mut skins, mut placeholders) = (Vec::new(), Vec::new(), Vec::new());
    for (&(name, costumes), sheet) in targets.iter().zip(&sheets) {
        let worn = || costumes.iter().zip(sheet).map(|(costume, &file)| (costume, &pictures[file]));
        let own: Vec<_> = worn().map(|(costume, picture)| picture.image(costume.center)).collect();
        let centers = own.iter().map(|image| image.center.map(|pixels| pixels / image.resolution));
        skins.push(sheet.iter().copied().zip(centers).collect());
        images.push(own);
        for (costume, picture) in worn() {
            if let Picture::Placeholder { cause, .. } = picture {
                placeholders.push((name, costume.name.as_str(), cause));
            }
        }
    }
    let warnings = warnings(&placeholders);
    Ok(Costumes { images, shapes: shapes::write(&shapes, &skins, needs.color), warnings })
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
fn shape(picture: &mut Picture, levels: Levels, color: bool, is_coarse: bool) -> Shape {
    let rasters = picture.rasters(levels, color).or_else(|cause| {
        *picture = Picture::placeholder(cause, is_coarse);
        picture.rasters(levels, color)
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
    let missing = missing.first().map(|first| warn("MissingCostume", first, missing.len() - 1));
    missing.into_iter().chain(unusable.iter().map(|one| warn("UnusableCostume", one, 0))).collect()
}
