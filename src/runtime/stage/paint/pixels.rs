//! Rasters in colour, and their form in `shapes.bin`.

use std::cell::OnceCell;
use std::rc::Rc;

use super::super::shapes::{Bytes, Reader};
use super::Rgba;

#[derive(Clone)]
pub struct Pixels {
    pub size: [usize; 2],
    /// In reading order.
    pub data: Vec<Rgba>,
}

impl Pixels {
    pub fn filled(size: [usize; 2], color: Rgba) -> Self {
        Self { size, data: vec![color; size[0] * size[1]] }
    }

    /// Past an edge, the pixel on that edge.
    #[inline]
    pub fn at(&self, x: f64, y: f64) -> Rgba {
        let [width, height] = self.size;
        self.data[(y as usize).min(height - 1) * width + (x as usize).min(width - 1)]
    }

    /// Where the stage's origin is, in a raster of the whole stage.
    pub fn origin(&self) -> [f64; 2] {
        self.size.map(|length| length as f64 / 2.0)
    }
}

/// The low two bits of a count, which say how that many pixels are given.
#[derive(Clone, Copy, PartialEq)]
pub enum Code {
    /// Each is the pixel before it.
    Repeat,
    /// Each is the pixel above it.
    Above,
    /// Two bytes each: steps of -8 to 7 from the pixel before, a channel in each four bits.
    Steps,
    /// Four bytes each.
    Literal,
}

/// Colours that are decoded when they are first needed.
pub struct StoredColors {
    codes: Bytes,
    pixels: OnceCell<Rc<Pixels>>,
}

impl StoredColors {
    pub(in super::super) fn new(codes: Bytes) -> Self {
        Self { codes, pixels: OnceCell::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.codes.reader().0.is_empty()
    }

    pub fn pixels(&self, size: [usize; 2]) -> Rc<Pixels> {
        let pixels = self.pixels.get_or_init(|| {
            let mut pixels = Pixels::filled(size, [0; 4]);
            // What a damaged file leaves out stays transparent.
            decode(self.codes.reader(), &mut pixels.data, size[0]);
            Rc::new(pixels)
        });
        pixels.clone()
    }
}

fn decode(mut codes: Reader, data: &mut [Rgba], width: usize) -> Option<()> {
    let (mut at, mut pixel) = (0, [0_u8; 4]);
    loop {
        let header = codes.count()?;
        let code = [Code::Repeat, Code::Above, Code::Steps, Code::Literal][header % 4];
        for _ in 0..header / 4 {
            pixel = match code {
                Code::Repeat => pixel,
                Code::Above => *data.get(usize::checked_sub(at, width)?)?,
                Code::Steps => {
                    let steps = u16::from_le_bytes(codes.take(2)?.try_into().ok()?);
                    let step = |channel: usize| (steps >> (4 * channel) & 15) as i8 - 8;
                    [0, 1, 2, 3].map(|channel| pixel[channel].wrapping_add_signed(step(channel)))
                }
                Code::Literal => codes.take(4)?.try_into().ok()?,
            };
            *data.get_mut(at)? = pixel;
            at += 1;
        }
    }
}
