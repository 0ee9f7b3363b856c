//! A costume as the stage knows it.
//!
//! Scratch rasterises an SVG at the power of two, or *level*, that each size needs, and tests
//! collisions against the largest raster that it has made so far.

use std::cell::OnceCell;
use std::rc::Rc;

use super::hull::Hull;
use super::mask::Mask;
use super::rect::{greater, lesser};
use super::shapes::{Bytes, Reader};

/// One pixel to a stage unit. A bitmap has this level alone, whatever its pixels.
pub const NATIVE_LEVEL: u8 = 8;
/// No level above the native one is wider or higher than this.
const LARGEST_TEXTURE: f64 = 2048.0;

/// The level that an SVG small enough for it gets at a size.
pub fn level_for(percent: f64) -> u8 {
    let bits = (percent.abs() / 100.0).to_bits();
    let exponent = (bits.div_ceil(1 << 52) as i32) - 1023;
    (exponent + i32::from(NATIVE_LEVEL)).clamp(0, 31) as u8
}

pub fn level_scale(level: u8) -> f64 {
    f64::from(1_u32 << level) / f64::from(1 << NATIVE_LEVEL)
}

/// The level that an SVG gets when `level` is asked of it, and its pixels, if it has any.
pub fn raster_size(size: [f64; 2], mut level: u8) -> Option<(u8, [usize; 2])> {
    let longest = greater(size[0], size[1]).ceil();
    while level > NATIVE_LEVEL && longest * level_scale(level) > LARGEST_TEXTURE {
        level -= 1;
    }
    let pixels = size.map(|length| (length * level_scale(level)) as usize);
    (lesser(size[0], size[1]) >= 0.5 && !pixels.contains(&0)).then_some((level, pixels))
}

/// The least and the greatest scale of a costume, on a stage that reaches to `extent`.
pub fn size_limits([width, height]: [f64; 2], extent: [f64; 2]) -> [f64; 2] {
    [
        lesser(1.0, greater(5.0 / width, 5.0 / height)),
        lesser(3.0 * extent[0] / width, 3.0 * extent[1] / height),
    ]
}

/// One level of a picture, decoded when it is first needed.
pub struct Raster {
    pub level: u8,
    pub size: [usize; 2],
    pub runs: Bytes,
    pub mask: OnceCell<Rc<Mask>>,
    #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
    pub colors: super::paint::StoredColors,
}

#[derive(Clone)]
pub struct Skin {
    pub size: [f64; 2],
    pub center: [f64; 2],
    pub is_vector: bool,
    /// In rising order. Empty when the build saw no need for pixels.
    pub rasters: Rc<Vec<Raster>>,
    /// The highest level that has been asked for and had pixels.
    pub level: Option<u8>,
    /// These two belong to `level`. The hull is that of a body with no distortion.
    mask: Option<Rc<Mask>>,
    pub hull: Option<Option<Rc<Hull>>>,
}

impl Skin {
    pub fn new(
        size: [f64; 2],
        center: [f64; 2],
        is_vector: bool,
        rasters: Rc<Vec<Raster>>,
    ) -> Self {
        let level = (!is_vector).then_some(NATIVE_LEVEL);
        Self { size, center, is_vector, rasters, level, mask: None, hull: None }
    }

    /// Notes that Scratch would now have drawn this level.
    #[inline]
    pub fn draw_at(&mut self, level: u8) {
        if self.is_vector && self.level < Some(level) && self.has_pixels_at(level) {
            (self.level, self.mask, self.hull) = (Some(level), None, None);
        }
    }

    #[inline(never)]
    pub fn has_pixels_at(&self, level: u8) -> bool {
        !self.is_vector || raster_size(self.size, level).is_some()
    }

    /// What collisions are tested against at present.
    pub fn mask(&mut self) -> Option<Rc<Mask>> {
        if self.mask.is_none() {
            self.mask = Some(self.mask_at(self.level?));
        }
        self.mask.clone()
    }

    #[cold]
    fn mask_at(&self, level: u8) -> Rc<Mask> {
        let decode = |raster: &Raster| Rc::new(Mask::decode(raster.size, raster.runs.reader()));
        match best_for(self.rasters.iter(), level) {
            Some(raster) => raster.mask.get_or_init(|| decode(raster)).clone(),
            None => {
                let size = self.size.map(|length| (length as usize).clamp(2, 512));
                Rc::new(Mask::decode(size, Reader::ONE_FILLED_RUN))
            }
        }
    }
}

/// The raster of that level, or else the next above, or else the largest.
pub fn best_for<'a>(rasters: impl Iterator<Item = &'a Raster>, level: u8) -> Option<&'a Raster> {
    rasters.reduce(|best, next| if best.level < level { next } else { best })
}
