//! Reads `shapes.bin`. docs/stage.md gives the format.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::Sheet;
use super::skin::{Raster, Skin};

/// Ends in the version of the format.
pub const SIGNATURE: &[u8] = b"shapes\0\x01";
/// The most pixels in one raster.
pub const MOST_PIXELS: usize = 1 << 25;

pub(super) struct Shapes {
    pub sheets: Vec<Sheet>,
    pub skins: Vec<Skin>,
    pub colors: bool,
}

/// A part of the file.
pub(super) struct Bytes(Rc<Vec<u8>>, Range<usize>);

impl Bytes {
    pub fn reader(&self) -> Reader<'_> {
        Reader(&self.0[self.1.clone()])
    }
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// A mask with no blank pixel, whatever its size.
    pub const ONE_FILLED_RUN: Self = Self(&[0, 0xff, 0xff, 0xff, 0x7f]);

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    /// A LEB128 number of up to 32 bits.
    #[inline(never)]
    pub fn count(&mut self) -> Option<usize> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *self.0.split_off_first()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(value as usize);
            }
        }
        None
    }

    fn pair(&mut self) -> Option<[f64; 2]> {
        let mut float = || Some(f64::from(f32::from_le_bytes(self.take(4)?.try_into().ok()?)));
        Some([float()?, float()?])
    }

    /// The reader has to be one of the whole `file`.
    fn bytes(&mut self, file: &Rc<Vec<u8>>) -> Option<Bytes> {
        let length = self.count()?;
        let start = file.len() - self.0.len();
        self.take(length).map(|_| Bytes(file.clone(), start..start + length))
    }
}

/// `None` when the file is damaged or of another version.
pub(super) fn read(file: Vec<u8>) -> Option<Shapes> {
    let file = Rc::new(file);
    let mut reader = Reader(file.strip_prefix(SIGNATURE)?);
    let colors = reader.count()? != 0;
    let mut pictures = Vec::new();
    for _ in 0..reader.count()? {
        let (is_vector, size) = (reader.count()? != 0, reader.pair()?);
        let mut rasters = Vec::new();
        for _ in 0..reader.count()? {
            rasters.push(raster(&mut reader, &file)?);
        }
        size.iter().all(|length| (0.0..f64::INFINITY).contains(length)).then_some(())?;
        pictures.push((is_vector, size, Rc::new(rasters)));
    }
    let (mut sheets, mut skins) = (Vec::new(), Vec::new());
    for _ in 0..reader.count()? {
        let first = skins.len();
        for _ in 0..reader.count().filter(|&costumes| costumes > 0)? {
            let (is_vector, size, rasters) = pictures.get(reader.count()?)?;
            skins.push(Skin::new(*size, reader.pair()?, *is_vector, rasters.clone()));
        }
        sheets.push(Sheet { skins: first..skins.len(), bodies: Vec::new() });
    }
    reader.0.is_empty().then_some(Shapes { sheets, skins, colors })
}

fn raster(reader: &mut Reader, file: &Rc<Vec<u8>>) -> Option<Raster> {
    let (level, size) = (u8::try_from(reader.count()?).ok()?, [reader.count()?, reader.count()?]);
    size[0].checked_mul(size[1]).filter(|pixels| (1..=MOST_PIXELS).contains(pixels))?;
    let (runs, _colors) = (reader.bytes(file)?, reader.bytes(file)?);
    Some(Raster {
        level,
        size,
        runs,
        mask: OnceCell::new(),
        #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
        colors: super::paint::StoredColors::new(_colors),
    })
}
