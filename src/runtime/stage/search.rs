//! Searching an area of the stage without testing each of its points.

use super::quad::{Inverse, Spot};
use super::rect::{Area, greater};

impl Area {
    pub fn points(&self) -> f64 {
        let count = |low, high| greater(f64::from(high) - f64::from(low) + 1.0, 0.0);
        count(self.left, self.right) * count(self.bottom, self.top)
    }

    #[inline]
    pub fn any_point(&self, holds: impl Fn(f64, f64) -> bool) -> bool {
        for y in self.bottom..self.top + 1 {
            for x in self.left..self.right + 1 {
                if holds(x.into(), y.into()) {
                    return true;
                }
            }
        }
        false
    }

    /// Searches by halves, down to parts of `least` points, and skips those that fail `may_hold`.
    pub fn search(
        &self,
        least: f64,
        may_hold: &dyn Fn(&Self) -> bool,
        holds: &mut dyn FnMut(&Self) -> bool,
    ) -> bool {
        let points = self.points();
        if points == 0.0 || !may_hold(self) {
            return false;
        }
        if points <= least {
            return holds(self);
        }
        let (mut first, mut second) = (*self, *self);
        if self.right.abs_diff(self.left) > self.top.abs_diff(self.bottom) {
            first.right = self.left + (self.right.abs_diff(self.left) / 2) as i32;
            second.left = first.right + 1;
        } else {
            first.top = self.bottom + (self.top.abs_diff(self.bottom) / 2) as i32;
            second.bottom = first.top + 1;
        }
        first.search(least, may_hold, holds) || second.search(least, may_hold, holds)
    }

    /// Two corners of a box that holds the spots of all its points, however they are rounded.
    #[inline]
    pub fn spots(&self, inverse: &Inverse) -> [Spot; 2] {
        const ROUNDING: f64 = 1e-5;
        let [left, right, bottom, top] =
            [self.left, self.right, self.bottom, self.top].map(f64::from);
        let (start, end) = (inverse.spot(left, bottom), inverse.spot(right, top));
        let other = inverse.spot(left, top);
        let middle = [0, 1].map(|i| (start[i] + end[i]) / 2.0);
        let half = [0, 1].map(|i| {
            greater((start[i] - middle[i]).abs(), (other[i] - middle[i]).abs()) + ROUNDING
        });
        [[middle[0] - half[0], middle[1] - half[1]], [middle[0] + half[0], middle[1] + half[1]]]
    }
}
