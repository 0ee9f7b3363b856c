//! Rasters in colour, and their form in `shapes.bin`.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::super::shapes::{Bytes, Reader};
use super::Rgba;
use super::gamut::Gamut;

/// The side of the squares of pixels whose gamuts are kept.
pub const TILE: usize = 16;

#[derive(Clone)]
pub struct Pixels {
    pub size: [usize; 2],
    /// In reading order.
    pub data: Vec<Rgba>,
    tiles: RefCell<Tiles>,
    whole: OnceCell<Gamut>,
}

/// The gamut of each tile, from when it is first needed. Tiles of one flat colour share theirs.
#[derive(Clone, Default)]
struct Tiles {
    /// In reading order: an index into `gamuts`, or [`UNMEASURED`]. Empty until one is needed.
    indices: Vec<usize>,
    gamuts: Vec<Gamut>,
}

const UNMEASURED: usize = usize::MAX;

impl Tiles {
    fn index_of(&mut self, gamut: Gamut) -> usize {
        let recent = self.gamuts.len().saturating_sub(4)..self.gamuts.len();
        recent.into_iter().find(|&index| self.gamuts[index] == gamut).unwrap_or_else(|| {
            self.gamuts.push(gamut);
            self.gamuts.len() - 1
        })
    }
}

impl Pixels {
    pub fn filled(size: [usize; 2], color: Rgba) -> Self {
        let data = vec![color; size[0] * size[1]];
        Self { size, data, tiles: RefCell::default(), whole: OnceCell::new() }
    }

    /// Has to follow each change to `data`.
    pub fn forget_gamuts(&mut self) {
        self.tiles.take();
        self.whole.take();
    }

    pub fn whole_gamut(&self) -> Gamut {
        *self.whole.get_or_init(|| self.gamut([0; 2], self.size.map(|length| (length - 1) / TILE)))
    }

    /// Of all the tiles from one to another, which are given by column and row.
    pub fn gamut(&self, first: [usize; 2], last: [usize; 2]) -> Gamut {
        let [across, down] = self.size.map(|length| length.div_ceil(TILE));
        let mut tiles = self.tiles.borrow_mut();
        if tiles.indices.is_empty() {
            tiles.indices = vec![UNMEASURED; across * down];
        }
        let (mut gamut, mut previous) = (Gamut::EMPTY, UNMEASURED);
        for row in first[1]..last[1] + 1 {
            for column in first[0]..last[0] + 1 {
                let at = row * across + column;
                if tiles.indices[at] == UNMEASURED {
                    tiles.indices[at] = tiles.index_of(self.measure_tile(column, row));
                }
                if tiles.indices[at] != previous {
                    previous = tiles.indices[at];
                    gamut.unite(&tiles.gamuts[previous]);
                }
            }
        }
        gamut
    }

    #[inline(never)]
    fn measure_tile(&self, column: usize, row: usize) -> Gamut {
        let [width, height] = self.size;
        let (mut gamut, mut previous) = (Gamut::EMPTY, None);
        for y in row * TILE..height.min((row + 1) * TILE) {
            for &pixel in &self.data[y * width..][column * TILE..width.min((column + 1) * TILE)] {
                if previous.replace(u32::from_ne_bytes(pixel)) != Some(u32::from_ne_bytes(pixel)) {
                    gamut.add(pixel);
                }
            }
        }
        gamut
    }

    /// Past an edge, the pixel on that edge.
    #[inline]
    pub fn at(&self, x: f64, y: f64) -> Rgba {
        let [width, height] = self.size;
        let within = |at: f64, length: usize| ((at as i32).max(0) as usize).min(length - 1);
        self.data[within(y, height) * width + within(x, width)]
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
