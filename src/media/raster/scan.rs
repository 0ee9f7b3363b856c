//! Finds the samples that a shape covers. A pixel has four, and corners snap to sixteenths.

use std::ops::Range;

use resvg::tiny_skia::Transform;
use resvg::usvg::FillRule;

use super::curve::{Contour, Piece, Point};

pub const GRID: i64 = 16;

/// How far across a pixel the samples lie that are 2, 6, 10 and 14 down it.
type Pattern = [i64; 4];
/// The standard one of multisampling.
const PATTERN: Pattern = [6, 14, 2, 10];
const TRANSPOSED_PATTERN: Pattern = [10, 2, 14, 6];

/// Takes what shapes cover.
pub trait Coverage {
    fn size(&self) -> [usize; 2];
    /// Each bit of `share` stands for an eighth of a pixel. `columns` is never empty.
    fn add(&mut self, row: usize, columns: Range<usize>, share: u8);
}

/// In sixteenths of a pixel, with y first so that corners sort from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    pub y: i64,
    pub x: i64,
}

impl Corner {
    pub fn new(Point(x, y): Point) -> Self {
        // Far enough for any picture, and near enough that no product overflows.
        let snap = |value: f64| (value * GRID as f64).clamp(-1e9, 1e9).round_ties_even() as i64;
        Self { y: snap(y), x: snap(x) }
    }
}

/// The rows of samples from one corner down to another.
fn sample_rows(top: Corner, bottom: Corner, height: usize) -> Range<i64> {
    let first_from = |y: i64| ((y + 1) >> 2).clamp(0, 4 * height as i64);
    first_from(top.y)..first_from(bottom.y)
}

/// The first pixel whose sample in this row is not left of the edge.
fn crossing(top: Corner, bottom: Corner, row: i64, pattern: &Pattern, width: usize) -> usize {
    let rise = bottom.y - top.y;
    let x = (top.x - pattern[row as usize % 4]) * rise + (4 * row + 2 - top.y) * (bottom.x - top.x);
    if x <= 0 { 0 } else { ((x as u64).div_ceil((GRID * rise) as u64) as usize).min(width) }
}

fn add_samples(coverage: &mut dyn Coverage, row: i64, columns: Range<usize>) {
    if !columns.is_empty() {
        coverage.add(row as usize / 4, columns, 3 << (row % 4 * 2));
    }
}

pub fn triangle(mut corners: [Corner; 3], coverage: &mut dyn Coverage) {
    corners.sort_unstable();
    let ([top, middle, bottom], [width, height]) = (corners, coverage.size());
    for (from, to) in [(top, middle), (middle, bottom)] {
        for row in sample_rows(from, to, height) {
            let a = crossing(top, bottom, row, &PATTERN, width);
            let b = crossing(from, to, row, &PATTERN, width);
            add_samples(coverage, row, a.min(b)..a.max(b));
        }
    }
}

pub fn fill(contours: &[Contour], rule: FillRule, map: &Transform, coverage: &mut dyn Coverage) {
    let pattern = if is_transposed(contours, map) { &TRANSPOSED_PATTERN } else { &PATTERN };
    let [width, height] = coverage.size();
    // The row, then the column, then whether the edge goes down, so that they sort in that order.
    let mut crossings = Vec::new();
    for contour in contours {
        let corners = flatten(contour, map);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (top, bottom) = (from.min(to), from.max(to));
            crossings.extend(sample_rows(top, bottom, height).map(|row| {
                (row as u64) << 32
                    | (crossing(top, bottom, row, pattern, width) as u64) << 1
                    | u64::from(from < to)
            }));
        }
    }
    // This sort takes advantage of the runs that edges leave.
    crossings.sort();
    let is_inside =
        |winding: i32| if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 };
    let (mut winding, mut start) = (0, 0);
    for crossing in crossings {
        let column = (crossing as u32 >> 1) as usize;
        let was_inside = is_inside(winding);
        winding += if crossing & 1 == 1 { 1 } else { -1 };
        if !was_inside {
            start = column;
        } else if !is_inside(winding) {
            add_samples(coverage, (crossing >> 32) as i64, start..column);
        }
    }
}

pub fn flatten(contour: &Contour, map: &Transform) -> Vec<Corner> {
    let mut points = vec![contour.start];
    for piece in &contour.pieces {
        match piece {
            Piece::Line(_, end) => points.push(*end),
            Piece::Curve(curve) => {
                let steps = curve.steps(map).next_power_of_two();
                points.extend((1..=steps).map(|step| curve.at(step as f64 / steps as f64)));
            }
        }
    }
    points.into_iter().map(|point| Corner::new(point.mapped(map))).collect()
}

/// Chromium fills a small path in an atlas, and mirrors it on its diagonal if it packs better so.
fn is_transposed(contours: &[Contour], map: &Transform) -> bool {
    // Scratch rounds a path's points, so one that should be on a pixel's edge is.
    const ROUNDING: f64 = 5e-5;
    let points =
        contours.iter().flat_map(|contour| &contour.pieces).flat_map(|piece| match *piece {
            Piece::Line(from, to) => [from, from, to, to],
            Piece::Curve(curve) => curve.0,
        });
    let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for Point(x, y) in points.map(|point| point.mapped(map)) {
        (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
    }
    let [width, height] =
        [0, 1].map(|axis| ((high[axis] - ROUNDING).ceil() - (low[axis] + ROUNDING).floor()) as u32);
    let is_small = width.max(height) <= 1024 && width * height <= 128 * 128;
    is_small
        && match width.next_power_of_two() == height.next_power_of_two() {
            true => width > height,
            false => height > width,
        }
}
