//! Upright rectangles and ellipses, which Chromium shades by formula and not by samples.

use std::ops::Range;

use resvg::tiny_skia::Transform;
use resvg::usvg::Path;

use super::super::svg::ELLIPSE_ID;
use super::curve::{Contour, Piece, Point};
use super::scan::{Corner, Coverage, GRID, flatten};

/// Fills the path if it is one of the two, and tells whether it was.
pub fn fill(
    path: &Path,
    contours: &[Contour],
    map: &Transform,
    coverage: &mut dyn Coverage,
) -> bool {
    let ([contour], 0.0, 0.0) = (contours, map.kx, map.ky) else { return false };
    if let Some(corners) = as_rectangle(contour, map) {
        rectangle(corners, coverage);
    } else if let (ELLIPSE_ID, Some(bounds)) = (path.id(), path.bounding_box()) {
        let corners = [(bounds.left(), bounds.top()), (bounds.right(), bounds.bottom())];
        ellipse(corners.map(|(x, y)| Corner::new(Point(x.into(), y.into()).mapped(map))), coverage);
    } else {
        return false;
    }
    true
}

/// The bits for a part of a pixel. A part is never rounded to nothing or to the whole.
fn share(part: f64) -> u8 {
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

/// A pixel's share falls with x² + y², over that sum's change across its block of four pixels.
fn ellipse([from, to]: [Corner; 2], coverage: &mut dyn Coverage) {
    let [width, height] = coverage.size();
    let axis = |a: i64, b: i64| ((a + b) as f64 / 32.0, ((a - b).abs() as f64 / 32.0).max(0.01));
    let (across, down) = (axis(from.x, to.x), axis(from.y, to.y));
    let square = |pixel: usize, (center, radius): (f64, f64)| {
        ((pixel as f64 + 0.5 - center) / radius).powi(2)
    };
    let change = |pixel: usize, axis| (square(pixel | 1, axis) - square(pixel & !1, axis)).abs();
    let near = |(center, radius): (f64, f64), length: usize| {
        (center - radius - 0.5) as usize..length.min((center + radius + 1.5) as usize)
    };
    for row in near(down, height) {
        let part = |column| {
            let excess = square(column, across) + square(row, down) - 1.0;
            0.5 - excess / (change(column, across) + change(row, down))
        };
        let reach = (1.0 - square(row, (down.0, down.1 + 2.0))).sqrt() * (across.1 + 2.0);
        let mut columns = near((across.0, reach.min(across.1)), width);
        let mut add_edge = |column: usize| {
            let part = part(column);
            if part > 0.5 / 255.0 {
                coverage.add(row, column..column + 1, share(part));
            }
            part >= 1.0
        };
        if columns.any(&mut add_edge)
            && columns.rfind(|&column| add_edge(column)).is_some()
            && !columns.is_empty()
        {
            coverage.add(row, columns, 0xff);
        }
    }
}
