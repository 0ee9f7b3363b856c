//! Finds the samples that a shape covers. A pixel has four, and corners snap to sixteenths.

use std::ops::Range;

use resvg::tiny_skia::Transform;
use resvg::usvg::FillRule;

use super::curve::{Contour, Piece, Point};

const GRID: i64 = 16;
/// The standard pattern of multisampling. The samples lie at 2, 6, 10 and 14 down the pixel.
const SAMPLE_COLUMNS: [i64; 4] = [6, 14, 2, 10];

/// Takes what shapes cover.
pub trait Coverage {
    fn size(&self) -> [usize; 2];
    /// Each bit of `share` stands for an eighth of a pixel. `columns` is never empty.
    fn add(&mut self, row: usize, columns: Range<usize>, share: u8);
}

/// In sixteenths of a pixel, with y first so that corners sort from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    y: i64,
    x: i64,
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
fn crossing(top: Corner, bottom: Corner, row: i64, width: usize) -> usize {
    let rise = bottom.y - top.y;
    let x = (top.x - SAMPLE_COLUMNS[row as usize % 4]) * rise
        + (4 * row + 2 - top.y) * (bottom.x - top.x);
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
            let (a, b) = (crossing(top, bottom, row, width), crossing(from, to, row, width));
            add_samples(coverage, row, a.min(b)..a.max(b));
        }
    }
}

pub fn fill(contours: &[Contour], rule: FillRule, map: &Transform, coverage: &mut dyn Coverage) {
    if let Some(corners) = upright_rectangle(contours, map) {
        return rectangle(corners, coverage);
    }
    let [width, height] = coverage.size();
    // The row, then the column, then whether the edge goes down, so that they sort in that order.
    let mut crossings = Vec::new();
    for contour in contours {
        let corners = flatten(contour, map);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (top, bottom) = (from.min(to), from.max(to));
            crossings.extend(sample_rows(top, bottom, height).map(|row| {
                (row as u64) << 32
                    | (crossing(top, bottom, row, width) as u64) << 1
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

fn flatten(contour: &Contour, map: &Transform) -> Vec<Corner> {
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

/// The top left and bottom right corners, if the path is such a rectangle.
fn upright_rectangle(contours: &[Contour], map: &Transform) -> Option<[Corner; 2]> {
    let [contour] = contours else { return None };
    let is_upright = |piece: &Piece| matches!(piece, Piece::Line(a, b) if a.0 == b.0 || a.1 == b.1);
    (map.kx == 0.0 && map.ky == 0.0 && contour.pieces.iter().all(is_upright)).then_some(())?;
    let mut corners = flatten(contour, map);
    corners.push(corners[0]);
    corners.dedup();
    let [a, b, c, d, _] = corners[..] else { return None };
    let is_box = (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y)
        || (a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x);
    is_box.then(|| [a.min(b).min(c).min(d), a.max(b).max(c).max(d)])
}

/// Chromium finds the exact share of each pixel that a rectangle covers.
fn rectangle([from, to]: [Corner; 2], coverage: &mut dyn Coverage) {
    let [width, height] = coverage.size();
    for (rows, down) in bands(from.y, to.y, height) {
        for (columns, across) in bands(from.x, to.x, width) {
            let eighths = match down * across {
                256 => 8,
                part => ((part + 16) / 32).clamp(1, 7),
            };
            rows.clone().for_each(|row| coverage.add(row, columns.clone(), 0xff >> (8 - eighths)));
        }
    }
}

/// The first pixel, the whole ones and the last, each with the sixteenths of it that are covered.
fn bands(from: i64, to: i64, length: usize) -> impl Iterator<Item = (Range<usize>, i64)> {
    let [from, to] = [from, to].map(|side| side.clamp(0, length as i64 * GRID));
    let (first, last) = (from / GRID, to / GRID);
    let bands = [
        (first..first + 1, to.min((first + 1) * GRID) - from),
        (first + 1..last, GRID),
        (last.max(first + 1)..last + 1, to % GRID),
    ];
    let bands = bands.into_iter().filter(|(pixels, part)| *part > 0 && !pixels.is_empty());
    bands.map(|(pixels, part)| (pixels.start as usize..pixels.end as usize, part))
}
