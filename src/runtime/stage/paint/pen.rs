//! The pen's layer. Marks wait until something looks at it, as most are erased unseen.

use std::rc::Rc;

use super::super::rect::{Area, Rect, greater, lesser};
use super::pixels::Pixels;
use super::texture::Texture;
use super::{Fragment, blend, channels};

/// Bounds the memory of marks that wait.
const MOST_WAITING: usize = 1 << 16;

enum Mark {
    Line(Line),
    Stamp(Box<Texture>, Area),
}

pub struct Pen {
    pixels: Rc<Pixels>,
    /// Whether `pixels` has been drawn on, and whether that has since been erased.
    is_marked: bool,
    is_stale: bool,
    waiting: Vec<Mark>,
    pub(super) changes: u64,
}

impl Pen {
    pub fn new(size: [usize; 2]) -> Self {
        let pixels = Rc::new(Pixels::filled(size, [0; 4]));
        Self { pixels, is_marked: false, is_stale: false, waiting: Vec::new(), changes: 0 }
    }

    pub fn clear(&mut self) {
        self.changes += 1;
        self.waiting.clear();
        self.is_stale = self.is_marked;
    }

    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], diameter: f64, rgb: u32, alpha: f64) {
        self.add(Mark::Line(Line { from, to, diameter, rgb, alpha }));
    }

    pub(super) fn stamp(&mut self, texture: Texture, area: Area) {
        self.add(Mark::Stamp(Box::new(texture), area));
    }

    #[inline]
    fn add(&mut self, mark: Mark) {
        self.changes += 1;
        self.waiting.push(mark);
        if self.waiting.len() == MOST_WAITING {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        if !self.is_stale && self.waiting.is_empty() {
            return;
        }
        let pixels = Rc::make_mut(&mut self.pixels);
        pixels.forget_gamuts();
        if self.is_stale {
            pixels.data.fill([0; 4]);
            (self.is_marked, self.is_stale) = (false, false);
        }
        self.is_marked |= !self.waiting.is_empty();
        for mark in self.waiting.drain(..) {
            match mark {
                Mark::Line(line) => line.draw(pixels),
                Mark::Stamp(texture, area) => texture.draw(pixels, &area),
            }
        }
    }

    pub(super) fn texture(&mut self) -> Texture {
        self.flush();
        Texture::of_stage(self.pixels.clone())
    }

    pub(super) fn area(&self) -> Area {
        let [x, y] = self.pixels.origin();
        Rect { left: -x, right: x, bottom: -y, top: y }.snap()
    }
}

/// As the pen gave it, since most lines are never drawn here.
struct Line {
    from: [f64; 2],
    to: [f64; 2],
    diameter: f64,
    rgb: u32,
    alpha: f64,
}

impl Line {
    fn draw(&self, target: &mut Pixels) {
        let Self { from, to, diameter, rgb, alpha } = *self;
        // Scratch puts these two widths on the middles of pixels, to keep them sharp.
        let nudge = if diameter == 1.0 || diameter == 3.0 { 0.5 } else { 0.0 };
        let [left, top] = target.origin();
        let [[x0, y0], [x1, y1]] = [from, to].map(|[x, y]| [left + x + nudge, top - y - nudge]);
        let [red, green, blue] = channels(rgb).map(|channel| f64::from(channel) / 255.0 * alpha);
        let color: Fragment = [red, green, blue, alpha].map(|channel| channel as f32);
        // The line fades out over the last pixel before this distance.
        let reach = (diameter + 1.0) / 2.0;
        let [width, height] = target.size;
        let (dx, dy) = (x1 - x0, y1 - y0);
        let per_length = if dx == 0.0 && dy == 0.0 { 0.0 } else { 1.0 / (dx * dx + dy * dy) };
        let unit = |share| lesser(greater(share, 0.0), 1.0);
        // The pixels whose middles may be within reach of something between `a` and `b`.
        let around = |a, b, limit: usize| {
            (lesser(a, b) - reach + 0.5) as usize..limit.min((greater(a, b) + reach + 0.5) as usize)
        };
        for row in around(y0, y1, height) {
            let y = row as f64 + 0.5 - y0;
            let [first, last] =
                if dy == 0.0 { [0.0, 1.0] } else { [y - reach, y + reach].map(|y| unit(y / dy)) };
            for column in around(x0 + dx * first, x0 + dx * last, width) {
                let x = column as f64 + 0.5 - x0;
                let share = unit((x * dx + y * dy) * per_length);
                let (x, y) = (x - dx * share, y - dy * share);
                let cover = lesser(reach - (x * x + y * y).sqrt(), 1.0) as f32;
                if cover > 0.0 {
                    let pixel = &mut target.data[row * width + column];
                    *pixel = blend(*pixel, color.map(|channel| channel * cover));
                }
            }
        }
    }
}
