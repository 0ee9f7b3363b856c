//! The convex outline of a costume, which gives a sprite its precise bounds.

use super::quad::{Quad, Spot, single};

/// A costume of more square units than this is scanned on a coarser grid.
const MOST_SAMPLES: f64 = (1 << 24) as f64;

/// Corners in the unit square of a [`Quad`]. Never empty.
pub struct Hull(Vec<[f64; 2]>);

impl Hull {
    /// Scans each row of a costume from both ends, a stage unit at a time.
    pub fn find([width, height]: [f64; 2], is_filled: &dyn Fn(Spot) -> bool) -> Option<Self> {
        let step = (width.max(1024.0) * height.max(1024.0) / MOST_SAMPLES).sqrt().ceil();
        let steps = |length: f64| (0..(length / step).ceil() as u32).map(|n| f64::from(n) * step);
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for y in steps(height) {
            let filled = |x: &f64| is_filled([single(x / width), single(y / height)]);
            let Some(first) = steps(width).find(filled) else { continue };
            let last = steps(width).map(|x| width - 1.0 - x).filter(|&x| x >= 0.0).find(filled);
            extend(&mut left, [first, y], 1.0);
            extend(&mut right, [last.unwrap_or(first), y], -1.0);
        }
        left.append(&mut right);
        for [x, y] in &mut left {
            *x = single(0.5 - *x / width - 1.0 / width / 2.0);
            *y = single(*y / height - 0.5 + 1.0 / height / 2.0);
        }
        (!left.is_empty()).then_some(Self(left))
    }

    pub fn on_stage<'a>(&'a self, quad: &'a Quad) -> impl Iterator<Item = [f64; 2]> + 'a {
        self.0.iter().map(|&corner| quad.apply(corner))
    }
}

/// Adds a point to the foot of a side, dropping the corners that no longer bulge to `outwards`.
fn extend(side: &mut Vec<[f64; 2]>, [x, y]: [f64; 2], outwards: f64) {
    while let [.., [x0, y0], [x1, y1]] = side[..] {
        if outwards * ((x - x0) * (y1 - y0) - (x1 - x0) * (y - y0)) > 0.0 {
            break;
        }
        side.pop();
    }
    side.push([x, y]);
}
