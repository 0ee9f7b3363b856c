//! The rectangle that a costume fills on the stage.

use std::f64::consts::PI;

use super::rect::Rect;
use crate::runtime::elementary::{cos, sin};

/// Scratch keeps vectors and matrices in 32 bits, and computes with them in 64.
#[inline]
pub fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

/// A place in a costume, from (0, 0) at its top left to (1, 1) at its bottom right.
pub type Spot = [f64; 2];

/// Takes the unit square around the origin to the stage. The square's x runs to the costume's left.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    across: [f64; 2],
    down: [f64; 2],
    middle: [f64; 2],
}

impl Quad {
    /// For a body at the origin; only [`Quad::at`] gives a quad that is ready for use.
    pub fn posed(size: [f64; 2], center: [f64; 2], direction: f64, scale: [f64; 2]) -> Self {
        let angle = (270.0 - direction) * PI / 180.0;
        let (sin, cos) = (single(sin(angle)), single(cos(angle)));
        let [width, height] = [0, 1].map(|axis| single(size[axis] * scale[axis] / 100.0));
        let [x, y] = [0, 1].map(|i| single((center[i] - size[i] / 2.0) * scale[i] / 100.0));
        Self {
            across: [single(width * cos), single(width * sin)],
            down: [single(height * -sin), single(height * cos)],
            middle: [cos * x + sin * y, sin * x - cos * y],
        }
    }

    #[inline]
    pub fn at(self, [x, y]: [f64; 2]) -> Self {
        Self { middle: [single(self.middle[0] + x), single(self.middle[1] + y)], ..self }
    }

    pub fn bounds(&self) -> Rect {
        let [x, y] = self.middle;
        let [dx, dy] = [0, 1].map(|i| (self.across[i] / 2.0).abs() + (self.down[i] / 2.0).abs());
        Rect { left: x - dx, right: x + dx, bottom: y - dy, top: y + dy }
    }

    /// Where a point of the unit square lands.
    #[inline]
    pub fn apply(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| single(x * self.across[axis] + y * self.down[axis] + self.middle[axis]))
    }

    /// `None` when the quad has no area.
    pub fn inverse(&self) -> Option<Inverse> {
        let Self { across: [a, b], down: [c, d], middle: [x, y] } = *self;
        let factor = 1.0 / (a * d - c * b);
        let row = |terms: [f64; 3]| terms.map(|term| single(factor * term));
        let (u, v) = (row([d, -c, c * y - x * d]), row([-b, a, x * b - a * y]));
        factor.is_finite().then_some(Inverse { u, v })
    }
}

/// Takes the stage to a costume.
#[derive(Clone, Copy, Debug)]
pub struct Inverse {
    u: [f64; 3],
    v: [f64; 3],
}

impl Inverse {
    #[inline]
    pub fn spot(&self, x: f64, y: f64) -> Spot {
        let Self { u, v } = self;
        [0.5 - (x * u[0] + y * u[1] + u[2]), (x * v[0] + y * v[1] + v[2]) + 0.5]
    }

    /// The same, with the roundings of a collision test.
    #[inline]
    pub fn rounded_spot(&self, x: f64, y: f64) -> Spot {
        self.spot(x, y).map(single).map(|value| if value.abs() < 1e-6 { 0.0 } else { value })
    }
}

#[inline]
pub fn is_inside(spot: Spot) -> bool {
    (0.0..1.0).contains(&spot[0]) && (0.0..1.0).contains(&spot[1])
}
