//! Upright rectangles, which Chromium shades by formula and not by samples.

use std::ops::Range;

use resvg::tiny_skia::Transform;

use super::curve::{Contour, Piece};
use super::scan::{Corner, Coverage, GRID, flatten};

/// Fills the contours if they are one, and tells whether it did.
pub fn fill(contours: &[Contour], map: &Transform, coverage: &mut dyn Coverage) -> Option<()> {
    let ([contour], 0.0, 0.0) = (contours, map.kx, map.ky) else { return None };
    as_rectangle(contour, map).map(|corners| rectangle(corners, coverage))
}

/// The bits for a part of a pixel. A part is never rounded to nothing or to the whole.
pub fn share(part: f64) -> u8 {
    let eighths = if part >= 1.0 { 8 } else { ((part * 8.0).round() as u8).clamp(1, 7) };
    0xff >> (8 - eighths)
}

/// The top left and bottom right corners.
fn as_rectangle(contour: &Contour, map: &Transform) -> Option<[Corner; 2]> {
    let is_upright = |piece: &Piece| matches!(piece, Piece::Line(a, b) if a.0 == b.0 || a.1 == b.1);
    contour.pieces.iter().all(is_upright).then_some(())?;
    let mut corners = flatten(contour, map);
    corners.push(corners[0]);
    corners.dedup();
    let [a, b, c, d, _] = corners[..] else { return None };
    let is_box = (a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y)
        || (a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x);
    is_box.then(|| [a.min(b).min(c).min(d), a.max(b).max(c).max(d)])
}

fn rectangle([from, to]: [Corner; 2], coverage: &mut dyn Coverage) {
    let [width, height] = coverage.size();
    for (rows, down) in bands(from.y, to.y, height) {
        for (columns, across) in bands(from.x, to.x, width) {
            let share = share((down * across) as f64 / (GRID * GRID) as f64);
            rows.clone().for_each(|row| coverage.add(row, columns.clone(), share));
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
