//! The pixels of a picture that show at all.

use std::ops::Range;

use resvg::tiny_skia::Pixmap;

use super::scan::Coverage;

pub struct Silhouette {
    size: [usize; 2],
    /// A bit for each pixel, in reading order.
    words: Vec<u64>,
}

impl Silhouette {
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, words: vec![0; size[0] * size[1] / 64 + 1] }
    }

    pub fn of(pixmap: &Pixmap) -> Self {
        let mut silhouette = Self::new([pixmap.width() as usize, pixmap.height() as usize]);
        for (word, pixels) in silhouette.words.iter_mut().zip(pixmap.pixels().chunks(64)) {
            let alphas = pixels.iter().map(|pixel| pixel.alpha());
            *word = match alphas.clone().filter(|&alpha| alpha > 0).count() {
                0 => 0,
                64 => u64::MAX,
                _ => alphas.rfold(0, |word, alpha| word << 1 | u64::from(alpha > 0)),
            };
        }
        silhouette
    }

    /// The lengths of blank and filled runs in turn, up to the last filled one.
    pub fn runs(&self) -> Vec<usize> {
        let (mut runs, mut start, mut carry) = (Vec::new(), 0, 0);
        for (index, word) in self.words.iter().enumerate() {
            let mut changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            while changes != 0 {
                let end = index * 64 + changes.trailing_zeros() as usize;
                runs.push(end - start);
                (start, changes) = (end, changes & (changes - 1));
            }
        }
        runs
    }
}

impl Coverage for Silhouette {
    fn size(&self) -> [usize; 2] {
        self.size
    }

    fn add(&mut self, row: usize, columns: Range<usize>, _: u8) {
        let [start, end] = [columns.start, columns.end].map(|column| row * self.size[0] + column);
        let (first, last) = (start / 64, end / 64);
        let (head, tail) = (u64::MAX << (start % 64), !(u64::MAX << (end % 64)));
        if first == last {
            self.words[first] |= head & tail;
        } else {
            self.words[first] |= head;
            self.words[first + 1..last].fill(u64::MAX);
            self.words[last] |= tail;
        }
    }
}
