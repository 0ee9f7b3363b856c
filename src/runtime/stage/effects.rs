//! The graphic effects of a body, and what four of them do to its shape.

use std::f64::consts::PI;

use super::quad::{Spot, single};
use super::rect::{greater, lesser};
use crate::runtime::elementary::{cos, pow, sin};

/// Each is the value that its block was given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effects {
    pub color: f64,
    fisheye: f64,
    whirl: f64,
    pub pixelate: f64,
    mosaic: f64,
    pub brightness: f64,
    pub ghost: f64,
}

impl Effects {
    /// Tells whether the effect is one that changes shapes.
    pub fn set(&mut self, index: u32, value: f64) -> bool {
        let (effect, reshapes) = match index {
            0 => (&mut self.color, false),
            1 => (&mut self.fisheye, true),
            2 => (&mut self.whirl, true),
            3 => (&mut self.pixelate, true),
            4 => (&mut self.mosaic, true),
            5 => (&mut self.brightness, false),
            _ => (&mut self.ghost, false),
        };
        *effect = if value.is_nan() { 0.0 } else { value };
        reshapes
    }

    pub fn distorts(&self) -> bool {
        self.fisheye != 0.0 || self.whirl != 0.0 || self.pixelate != 0.0 || self.mosaic != 0.0
    }

    /// The spot of a costume of this `size` that is shown in place of `spot`.
    #[inline(never)]
    pub fn distort(&self, mut spot: Spot, size: [f64; 2]) -> Spot {
        if self.mosaic != 0.0 {
            let tiles = lesser(((self.mosaic.abs() + 10.0) / 10.0 + 0.5).floor(), 512.0);
            spot = spot.map(|value| single((tiles * value).fract()));
        }
        if self.pixelate != 0.0 {
            spot = [0, 1].map(|axis| {
                let blocks = size[axis] / (self.pixelate.abs() / 10.0);
                single(((spot[axis] * blocks).floor() + 0.5) / blocks)
            });
        }
        if self.whirl != 0.0 {
            let [x, y] = spot.map(|value| value - 0.5);
            let pull = greater(1.0 - 2.0 * (x * x + y * y).sqrt(), 0.0);
            let angle = -self.whirl * PI / 180.0 * pull * pull;
            let (sin, cos) = (sin(angle), cos(angle));
            spot = [cos * x + sin * y, cos * y - sin * x].map(|value| single(value + 0.5));
        }
        if self.fisheye != 0.0 {
            let [x, y] = spot.map(|value| 2.0 * (value - 0.5));
            let from = (x * x + y * y).sqrt();
            let power = greater((self.fisheye + 100.0) / 100.0, 0.0);
            let to = if from < 1.0 { pow(from, power) } else { from };
            spot = [x, y].map(|value| single(0.5 + to * (value / from) / 2.0));
        }
        spot
    }
}
