//! Which pixels of a raster are not wholly transparent.

use super::quad::Spot;
use super::rect::{greater, lesser};
use super::shapes::Reader;

pub struct Mask {
    /// The last column and the last row.
    last: [f64; 2],
    /// Bytes in a row of `bits`.
    stride: usize,
    /// With a blank pixel all around, so that a filtered test needs no further check.
    bits: Vec<u8>,
    /// No test passes outside this box, given by two corners.
    pub reach: [Spot; 2],
}

impl Mask {
    /// `runs` holds the lengths of blank and filled runs in turn, in reading order.
    pub fn decode([width, height]: [usize; 2], mut runs: Reader) -> Self {
        let stride = width / 8 + 3;
        let mut bits = vec![0; stride * (height + 2)];
        let (mut low, mut high) = ([width, height], [0, 0]);
        let mut at = 0_usize;
        while let (Some(blank), Some(filled)) = (runs.count(), runs.count()) {
            at = at.saturating_add(blank);
            let end = at.saturating_add(filled).min(width * height);
            while at < end {
                let (x, y) = (at % width, at / width);
                let length = (end - at).min(width - x);
                fill(&mut bits[(y + 1) * stride..], x + 1, x + 1 + length);
                (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x + length), y + 1]);
                at += length;
            }
        }
        let last = [width, height].map(|length| length as f64 - 1.0);
        Self { last, stride, bits, reach: reach(low, high, last) }
    }

    /// The most that a test can reach, whichever pixels are filled.
    pub fn full_reach(&self) -> [Spot; 2] {
        reach([0, 0], self.last.map(|last| last as usize + 1), self.last)
    }

    /// `smooth` also counts the pixels to the right and below.
    #[inline(always)]
    pub fn hits(&self, spot: Spot, smooth: bool) -> bool {
        let [x, y] = [0, 1].map(|axis| (spot[axis] * self.last[axis]).floor());
        if !(x >= -1.0 && y >= -1.0 && x <= self.last[0] && y <= self.last[1]) {
            return false;
        }
        let (x, y) = ((x as i32 + 1) as usize, (y as i32 + 1) as usize);
        let at = y * self.stride + x / 8;
        let pair = |at: usize| u16::from_le_bytes([self.bits[at], self.bits[at + 1]]) >> (x % 8);
        if smooth { (pair(at) | pair(at + self.stride)) & 3 != 0 } else { pair(at) & 1 != 0 }
    }

    /// False only if no spot in a box hits. It gives up rather than look at over `most` pixels.
    pub fn may_hit(&self, [low, high]: [Spot; 2], most: f64) -> bool {
        // As places in `bits`, and with the further pixel that a smooth test counts.
        let place = |spot: f64, axis: usize, further: f64| {
            let last = self.last[axis];
            lesser(greater(0.0, (spot * last).floor() + 1.0 + further), last + 2.0) as i32 as usize
        };
        let (left, right) = (place(low[0], 0, 0.0), place(high[0], 0, 1.0));
        let (top, bottom) = (place(low[1], 1, 0.0), place(high[1], 1, 1.0));
        if left > right || top > bottom || ((right - left) * (bottom - top)) as f64 > most {
            return true;
        }
        let (first, last) = (left / 8, right / 8);
        let (head, tail) = (0xff << (left % 8), 0xff >> (7 - right % 8));
        (top..bottom + 1).any(|y| match self.bits[y * self.stride..][first..last + 1] {
            [only] => only & head & tail != 0,
            [start, ref middle @ .., end] => {
                middle.iter().fold(start & head | end & tail, |all, byte| all | byte) != 0
            }
            [] => false,
        })
    }
}

fn fill(row: &mut [u8], start: usize, end: usize) {
    let (first, last) = (start / 8, (end - 1) / 8);
    let (head, tail) = (0xff << (start % 8), 0xff >> (7 - (end - 1) % 8));
    if first == last {
        row[first] |= head & tail;
    } else {
        row[first] |= head;
        row[first + 1..last].fill(0xff);
        row[last] |= tail;
    }
}

/// The spots that can hit pixels in `low..high`. Every spot hits a raster that is one pixel wide.
fn reach(low: [usize; 2], high: [usize; 2], last: [f64; 2]) -> [Spot; 2] {
    const ROUNDING: f64 = 1e-4;
    let spot = |pixel: f64, axis: usize| pixel / last[axis].max(1e-6);
    [
        [0, 1].map(|axis| spot(low[axis] as f64 - 1.0, axis) - ROUNDING),
        [0, 1].map(|axis| spot(high[axis] as f64, axis) + ROUNDING),
    ]
}
