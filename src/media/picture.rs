//! One image file, however many costumes show it.

use std::collections::BTreeMap;

use resvg::usvg::Tree;

use super::bitmap::Bitmap;
use super::fonts::Fonts;
use super::levels::{self, Levels};
use super::raster::{self, Cost, MOST_HELD_PIXELS, MOST_STEPS, Silhouette};
use super::{Excess, Image, Unusable, svg};
use crate::runtime::stage::shapes::MOST_PIXELS;
use crate::runtime::stage::{NATIVE_LEVEL, level_scale, raster_size};
use crate::shapes::format::Raster;
use crate::threads;

/// A level that only a computed size can bring is drawn in colour if it is within these two.
const LOWEST_SPARE_LEVEL: u8 = NATIVE_LEVEL - 4;
const MOST_SPARE_PIXELS: usize = 960 * 720;
const MOST_PAINTED_PIXELS: usize = 1 << 23;
/// A picture that takes too much work is tried with fewer and fewer pixels before it is refused.
const PIXEL_CAPS: [usize; 4] = [MOST_PIXELS, 1 << 22, 1 << 20, 1 << 18];

pub enum Picture<'a> {
    Vector(svg::Mended),
    Bitmap(Bitmap, &'a [u8]),
    /// A question mark, in place of a file that cannot be used.
    Placeholder {
        side: f32,
        cause: Unusable,
    },
}

impl<'a> Picture<'a> {
    pub fn read(bytes: Option<&'a [u8]>, is_coarse: bool, fonts: &Fonts) -> Self {
        let picture = bytes.ok_or(Unusable::Missing).and_then(|bytes| {
            match Bitmap::inspect(bytes, is_coarse) {
                Some(bitmap) => Ok(Self::Bitmap(bitmap?, bytes)),
                None => svg::mend(bytes, fonts).map(Self::Vector),
            }
        });
        picture.unwrap_or_else(|cause| Self::placeholder(cause, is_coarse))
    }

    /// As large as Scratch's own.
    pub fn placeholder(cause: Unusable, is_coarse: bool) -> Self {
        Self::Placeholder { side: if is_coarse { 128.0 } else { 64.0 }, cause }
    }

    pub fn is_vector(&self) -> bool {
        !matches!(self, Self::Bitmap(..))
    }

    /// In stage units.
    pub fn size(&self) -> [f64; 2] {
        match self {
            Self::Vector(vector) => vector.frame.size.map(f64::from),
            Self::Bitmap(bitmap, _) => {
                bitmap.pixels.map(|length| length as f64 / bitmap.resolution())
            }
            Self::Placeholder { side, .. } => [f64::from(*side); 2],
        }
    }

    /// For a costume that was saved with this centre.
    pub fn image(&self, center: Option<[f64; 2]>) -> Image {
        let size = self.size();
        let (extension, bytes, resolution, center) = match self {
            Self::Bitmap(bitmap, bytes) => {
                (bitmap.extension, bytes.to_vec(), bitmap.resolution(), center)
            }
            Self::Placeholder { side, .. } => ("svg", question_mark(*side).into_bytes(), 1.0, None),
            Self::Vector(svg::Mended { source, frame, .. }) => {
                let saved = center.unwrap_or(size.map(|length| length / 2.0));
                let center = [0, 1].map(|axis| saved[axis] - f64::from(frame.origin[axis]));
                let center = if size.contains(&0.0) { [0.0; 2] } else { center };
                ("svg", source.clone().into_bytes(), 1.0, Some(center))
            }
        };
        let center = center.unwrap_or(size.map(|length| length * resolution / 2.0));
        Image { extension, bytes, center, resolution }
    }

    /// About how many pixels [`Self::rasters`] has to shade.
    pub fn work(&self, levels: Levels) -> u64 {
        let area = |[width, height]: [usize; 2]| (width * height) as u64;
        match self {
            _ if levels.possible == 0 => 0,
            Self::Bitmap(bitmap, _) => area(bitmap.pixels),
            _ => painted_levels(self.size(), levels, MOST_PIXELS).into_values().map(area).sum(),
        }
    }

    /// In rising order, and none if no level is asked for.
    pub fn rasters(
        &self,
        levels: Levels,
        color: bool,
        fonts: &Fonts,
    ) -> Result<Vec<Raster>, Unusable> {
        match self {
            _ if levels.possible == 0 => Ok(Vec::new()),
            Self::Bitmap(bitmap, bytes) => {
                let pixmap = bitmap.decode(bytes)?;
                let colors = color.then_some(&pixmap);
                let size = [pixmap.width() as usize, pixmap.height() as usize];
                Ok(vec![Raster::new(
                    NATIVE_LEVEL,
                    size,
                    Silhouette::of(&pixmap).runs(),
                    colors.map(|it| it.data()),
                )])
            }
            Self::Vector(vector) => draw(&vector.source, self.size(), levels, color, fonts),
            Self::Placeholder { side, .. } => {
                draw(&question_mark(*side), self.size(), levels, color, fonts)
            }
        }
    }
}

/// Each level of a set with its pixels. One that has too many gives way to the next that has not.
fn fit(size: [f64; 2], set: u32, most_pixels: usize) -> BTreeMap<u8, [usize; 2]> {
    let fit = |level: u8| {
        let mut lower = (0..=level).rev().map_while(|level| raster_size(size, level));
        lower.find(|(_, [width, height])| width.saturating_mul(*height) <= most_pixels)
    };
    levels::each(set).filter_map(fit).collect()
}

/// Colour takes time and space by the area, so not every level gets it.
fn painted_levels(size: [f64; 2], levels: Levels, most_pixels: usize) -> BTreeMap<u8, [usize; 2]> {
    let most_pixels = most_pixels.min(MOST_PAINTED_PIXELS);
    let spare = levels.possible >> LOWEST_SPARE_LEVEL << LOWEST_SPARE_LEVEL;
    let mut painted = fit(size, levels.named, most_pixels);
    let spare = fit(size, spare, most_pixels).into_iter();
    painted.extend(spare.filter(|(_, [width, height])| width * height <= MOST_SPARE_PIXELS));
    painted
}

/// The pixels of each level.
struct Plan {
    drawn: BTreeMap<u8, [usize; 2]>,
    /// Those among them that are drawn in colour.
    painted: BTreeMap<u8, [usize; 2]>,
}

/// The largest rasters that the limits on work allow.
fn plan(tree: &Tree, size: [f64; 2], levels: Levels, paints: bool) -> Result<Plan, Unusable> {
    let mut excess = Excess::Steps;
    for cap in PIXEL_CAPS {
        let painted = if paints { painted_levels(size, levels, cap) } else { BTreeMap::new() };
        let mut drawn = fit(size, levels.possible, cap);
        drawn.extend(&painted);
        let costs = Vec::from_iter(drawn.iter().map(|(&level, &pixels)| {
            let map = raster::placement(size, level_scale(level));
            Cost::of(tree, map, pixels, painted.contains_key(&level))
        }));
        if costs.iter().any(|cost| cost.has_huge_tile) {
            return Err(Unusable::TooLarge);
        } else if costs.iter().map(|cost| cost.steps).sum::<f64>() > MOST_STEPS as f64 {
            excess = Excess::Steps;
        } else if costs.iter().any(|cost| cost.held > MOST_HELD_PIXELS as f64) {
            excess = Excess::Layers;
        } else {
            return Ok(Plan { drawn, painted });
        }
    }
    Err(excess.into())
}

fn draw(
    source: &str,
    size: [f64; 2],
    levels: Levels,
    color: bool,
    fonts: &Fonts,
) -> Result<Vec<Raster>, Unusable> {
    if fit(size, levels.possible, MOST_PIXELS).is_empty() {
        return Ok(Vec::new());
    }
    let tree = svg::tree(source, fonts)?;
    let is_solid = raster::is_solid(&tree);
    let Plan { drawn, painted } = plan(&tree, size, levels, color || !is_solid)?;
    let rasters = threads::map(drawn, |(level, pixels)| {
        let map = raster::placement(size, level_scale(level));
        let pixmap = painted.get(&level).and_then(|_| raster::colors(&tree, map, pixels));
        let silhouette = match is_solid {
            true => raster::silhouette(&tree, map, pixels),
            false => Silhouette::of(pixmap.as_ref()?),
        };
        Some(Raster::new(
            level,
            pixels,
            silhouette.runs(),
            pixmap.as_ref().filter(|_| color).map(|it| it.data()),
        ))
    });
    Ok(rasters.into_iter().flatten().collect())
}

fn question_mark(side: f32) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{side}\" height=\"{side}\" \
         viewBox=\"0 0 {side} {side}\"><g transform=\"scale({})\">\
         <path d=\"M0 0h64v64H0z\" fill=\"#ccc\"/>\
         <path d=\"M22 24c0-14 21-14 21 0c0 7-11 7-11 16m0 11v.1\" fill=\"none\" stroke=\"#555\" \
         stroke-width=\"6\" stroke-linecap=\"round\"/></g></svg>",
        side / 64.0
    )
}
