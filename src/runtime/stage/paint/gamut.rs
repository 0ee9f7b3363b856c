//! Bounds on the colours that a part of the stage can show, so that a search can skip that part.
//!
//! Blending and filtering only average colours. So if no colour under a part goes further in some
//! direction, such as "red less green", than the colour that is sought, then no blend of them does.

use super::Rgba;

/// Each channel and each difference of two, both ways.
const DIRECTIONS: usize = 12;

/// How far rounding a layer's channels once, and [`Gamut::add`]'s own allowance, can take a blend.
const ERROR_PER_ROUNDING: i16 = 2;

fn distances([red, green, blue]: [i16; 3]) -> [i16; DIRECTIONS] {
    let (a, b, c) = (red - green, green - blue, blue - red);
    [red, green, blue, a, b, c, -red, -green, -blue, -a, -b, -c]
}

#[derive(Clone, Copy, PartialEq)]
pub struct Gamut {
    /// How far the colours go in each direction.
    reach: [i16; DIRECTIONS],
    /// Whether every pixel is wholly transparent, and whether none lets anything through.
    pub is_clear: bool,
    pub is_opaque: bool,
}

impl Gamut {
    /// Of no pixel at all. It gives way to anything in a union.
    pub const EMPTY: Self = Self { reach: [-255; DIRECTIONS], is_clear: true, is_opaque: true };
    pub const CLEAR: Self = Self { is_opaque: false, ..Self::EMPTY };
    pub const UNKNOWN: Self = Self { reach: [255; DIRECTIONS], is_clear: false, is_opaque: false };

    pub fn add(&mut self, [red, green, blue, alpha]: Rgba) {
        let mut reach = distances([red, green, blue].map(i16::from));
        let pixel = if red.max(green).max(blue) > alpha {
            Self::UNKNOWN
        } else if alpha == 0 {
            Self::CLEAR
        } else {
            if alpha < 255 {
                // A faint pixel's own colour is mostly rounding, so one step of it is let off.
                reach =
                    reach.map(|it| (f32::from(it - 1) * 255.0 / f32::from(alpha)).ceil() as i16);
            }
            Self { reach, is_clear: false, is_opaque: alpha == 255 }
        };
        self.unite(&pixel);
    }

    #[inline]
    pub fn unite(&mut self, other: &Self) {
        for (own, other) in self.reach.iter_mut().zip(other.reach) {
            *own = other.max(*own);
        }
        self.is_clear &= other.is_clear;
        self.is_opaque &= other.is_opaque;
    }

    /// Allows for this many roundings of layers, and one of the white behind them.
    pub fn rounded(self, roundings: usize) -> Self {
        let error = 1 + ERROR_PER_ROUNDING * roundings.min(255) as i16;
        Self { reach: self.reach.map(|reach| reach + error), ..self }
    }

    /// False only if no colour in it has the `bits` of this one.
    pub fn may_hold(&self, color: [u8; 3], bits: [u8; 3]) -> bool {
        let low = [0, 1, 2].map(|i| i16::from(color[i] & bits[i]));
        let high = [0, 1, 2].map(|i| i16::from(color[i] | !bits[i]));
        let [a, b, c] = [0, 1, 2].map(|i| low[i] - high[(i + 1) % 3]);
        let [d, e, f] = [0, 1, 2].map(|i| low[(i + 1) % 3] - high[i]);
        let nearest = [low[0], low[1], low[2], a, b, c, -high[0], -high[1], -high[2], d, e, f];
        nearest.iter().zip(self.reach).all(|(&needed, reach)| needed <= reach)
    }
}
