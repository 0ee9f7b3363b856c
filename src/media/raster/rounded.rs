//! Ellipses, their outlines, and rectangles that are turned or have round corners.
//! Chromium shades these by formula.

use std::ops::Range;

use resvg::tiny_skia::{PathSegment, Transform};
use resvg::usvg::{Path, Stroke};

use super::super::svg::{ELLIPSE_ID, RECTANGLE_ID};
use super::curve::Point;
use super::figures::share;
use super::scan::{Corner, Coverage, GRID};

/// Fills the path if it was such an element, and tells whether it did.
pub fn fill(path: &Path, map: &Transform, coverage: &mut dyn Coverage) -> Option<()> {
    let is_ellipse = path.id() == ELLIPSE_ID;
    (is_ellipse || path.id() == RECTANGLE_ID).then_some(())?;
    if map.kx != 0.0 || map.ky != 0.0 {
        return turned(path, is_ellipse, map, coverage);
    }
    let (center, half) = upright_bounds(path, map, true)?;
    let radii = if is_ellipse { half } else { corner_radii(path, map)? };
    let part = |column: usize, row: usize| {
        let offset = middle(column, row) - center;
        let beyond = Point(offset.0.abs() - half.0, offset.1.abs() - half.1);
        // A pixel that lies just half a pixel off counts at the top and the left only.
        if beyond.0 > 0.5 || beyond.1 > 0.5 || offset.0 == half.0 + 0.5 || offset.1 == half.1 + 0.5
        {
            0.0
        } else if !is_ellipse && (beyond.0 <= -radii.0 || beyond.1 <= -radii.1) {
            (0.5 - beyond.0).min(1.0) * (0.5 - beyond.1).min(1.0)
        } else {
            let inset = half - radii;
            let hub = center + Point(inset.0.copysign(offset.0), inset.1.copysign(offset.1));
            within_unit_circle(|at| divided(at - hub, radii), column, row)
        }
    };
    shade(center.1, half.1, |_| center.0, part, |_, _| 0.0, coverage);
    Some(())
}

fn turned(
    path: &Path,
    is_ellipse: bool,
    map: &Transform,
    coverage: &mut dyn Coverage,
) -> Option<()> {
    let bounds = path.bounding_box()?;
    let (x, y) = (bounds.width() / 2.0, bounds.height() / 2.0);
    let from_unit = map.pre_translate(bounds.x() + x, bounds.y() + y).pre_scale(x, y);
    let to_unit = from_unit.invert()?;
    let Transform { sx, ky, kx, sy, tx, ty } = from_unit;
    let [sx, ky, kx, sy, tx, ty] = [sx, ky, kx, sy, tx, ty].map(f64::from);
    if is_ellipse {
        let lean = (sx * ky + kx * sy) / (ky * ky + sy * sy);
        let part = |column, row| within_unit_circle(|at| at.mapped(&to_unit), column, row);
        shade(ty, ky.hypot(sy), |y| tx + lean * (y - ty), part, |_, _| 0.0, coverage);
        return Some(());
    }
    (path.data().points().len() == 4).then_some(())?;
    // Each side fades over a pixel's width and height together.
    let Transform { sx: a, kx: b, ky: c, sy: d, .. } = to_unit;
    let fade = Point((a.abs() + b.abs()).into(), (c.abs() + d.abs()).into());
    let part = |column, row| {
        let Point(u, v) = middle(column, row).mapped(&to_unit);
        0.5 + ((1.0 - u.abs()) / fade.0).min((1.0 - v.abs()) / fade.1)
    };
    let lowest = Point(sx * ky.signum() + kx * sy.signum(), ky.abs() + sy.abs());
    shade(ty, lowest.1, |y| tx + lowest.0 / lowest.1 * (y - ty), part, |_, _| 0.0, coverage);
    Some(())
}

/// Strokes the path if it was a circle, or an upright ellipse with a stroke that is thin enough.
pub fn stroke(
    path: &Path,
    stroke: &Stroke,
    map: &Transform,
    coverage: &mut dyn Coverage,
) -> Option<()> {
    let is_even =
        map.kx == 0.0 && map.ky == 0.0 && (map.sx.abs() / map.sy.abs() - 1.0).abs() < 1e-3;
    (path.id() == ELLIPSE_ID && is_even && stroke.dasharray().is_none()).then_some(())?;
    let (center, radii) = upright_bounds(path, map, false)?;
    let reach = f64::from(stroke.width().get() * map.sx.abs()).max(1.0) / 2.0;
    let (least, most) = (radii.0.min(radii.1), radii.0.max(radii.1));
    let is_circle = most - least < 1e-3 * most;
    (is_circle || (reach * most <= least * least && (reach <= 0.5 || most <= 2.0 * least)))
        .then_some(())?;
    let edge = |grown: f64| {
        let radii = radii + Point(grown, grown);
        move |column, row| {
            let offset = middle(column, row) - center;
            let unit = divided(offset, radii);
            if radii.0.min(radii.1) <= 0.0 {
                0.0
            } else if is_circle {
                0.5 + radii.0 - offset.length()
            } else {
                0.5 + (1.0 - unit.dot(unit)) / (2.0 * divided(unit, radii).length())
            }
        }
    };
    shade(center.1, radii.1 + reach, |_| center.0, edge(reach), edge(-reach), coverage);
    Some(())
}

/// The centre and half of each side, in pixels.
fn upright_bounds(path: &Path, map: &Transform, is_snapped: bool) -> Option<(Point, Point)> {
    let bounds = path.bounding_box()?;
    let [from, to] =
        [(bounds.left(), bounds.top()), (bounds.right(), bounds.bottom())].map(|(x, y)| {
            let point = Point(x.into(), y.into()).mapped(map);
            let Corner { x, y } = Corner::new(point);
            if is_snapped { Point(x as f64, y as f64) * (1.0 / GRID as f64) } else { point }
        });
    let half = |side: f64| (side.abs() / 2.0).max(0.01);
    Some(((from + to) * 0.5, Point(half(to.0 - from.0), half(to.1 - from.1))))
}

/// usvg starts such a rectangle where its top side does, and ends it at the top of its left side.
fn corner_radii(path: &Path, map: &Transform) -> Option<Point> {
    let bounds = path.bounding_box()?;
    let ends = path.data().segments().filter_map(|segment| match segment {
        PathSegment::LineTo(end) => Some(end),
        _ => None,
    });
    let (across, down) =
        (path.data().points().first()?.x - bounds.x(), ends.last()?.y - bounds.y());
    let radii = Point((across * map.sx).abs().into(), (down * map.sy).abs().into());
    (radii.0.min(radii.1) > 0.0).then_some(radii)
}

fn middle(column: usize, row: usize) -> Point {
    Point(column as f64 + 0.5, row as f64 + 0.5)
}

fn divided(point: Point, by: Point) -> Point {
    Point(point.0 / by.0, point.1 / by.1)
}

/// A pixel's share falls with x² + y², over that sum's change across its block of four pixels.
fn within_unit_circle(to_unit: impl Fn(Point) -> Point, column: usize, row: usize) -> f64 {
    let square = |column, row| {
        let at = to_unit(middle(column, row));
        at.dot(at)
    };
    let own = square(column, row);
    let change = (square(column ^ 1, row) - own).abs() + (square(column, row ^ 1) - own).abs();
    0.5 - (own - 1.0) / change
}

/// Shades a convex shape, less a convex hole. `outer` and `hole` give the part of a pixel that each
/// covers, and `spine` gives the x at which a row is covered most.
fn shade(
    center: f64,
    reach: f64,
    spine: impl Fn(f64) -> f64,
    outer: impl Fn(usize, usize) -> f64,
    hole: impl Fn(usize, usize) -> f64,
    coverage: &mut dyn Coverage,
) {
    let [width, height] = coverage.size();
    for row in (center - reach - 1.0) as usize..height.min((center + reach + 2.0) as usize) {
        let spine = (spine(row as f64 + 0.5) as usize).min(width - 1);
        let find = |test: &dyn Fn(usize) -> bool| around(spine, width, test);
        let (touched, whole) =
            (find(&|at| outer(at, row) > 0.0), find(&|at| outer(at, row) >= 1.0));
        let (nicked, gone) = (find(&|at| hole(at, row) > 0.0), find(&|at| hole(at, row) >= 1.0));
        // The formulas wobble from one block of four to the next, so the edges get a margin.
        let mut column = touched.start.saturating_sub(2);
        while column < width.min(touched.end + 2) {
            let solid_end =
                if column < nicked.start && !nicked.is_empty() { nicked.start } else { whole.end };
            let next = if gone.contains(&column) {
                gone.end
            } else if whole.contains(&column) && !nicked.contains(&column) {
                coverage.add(row, column..solid_end.min(whole.end), 0xff);
                solid_end.min(whole.end)
            } else {
                let part = outer(column, row).min(1.0) * (1.0 - hole(column, row).clamp(0.0, 1.0));
                if part > 0.5 / 255.0 {
                    coverage.add(row, column..column + 1, share(part));
                }
                column + 1
            };
            column = next;
        }
    }
}

/// The columns on both sides of `spine` that pass the test.
fn around(spine: usize, width: usize, test: &dyn Fn(usize) -> bool) -> Range<usize> {
    if !test(spine) {
        return spine..spine;
    }
    let first_where = |mut range: Range<usize>, wanted: bool| {
        while !range.is_empty() {
            let half = range.start.midpoint(range.end);
            range = if test(half) == wanted { range.start..half } else { half + 1..range.end };
        }
        range.start
    };
    first_where(0..spine, true)..first_where(spine + 1..width, false)
}
