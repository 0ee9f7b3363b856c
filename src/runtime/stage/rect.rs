//! Rectangles in stage coordinates, where y goes up.

/// Unlike `f64::min`, one instruction in wasm.
#[inline]
pub fn lesser(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline]
pub fn greater(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Rect {
    pub fn around(points: impl Iterator<Item = [f64; 2]>) -> Self {
        let far = f64::INFINITY;
        points.fold(Self { left: far, right: -far, bottom: far, top: -far }, |rect, [x, y]| Self {
            left: lesser(rect.left, x),
            right: greater(rect.right, x),
            bottom: lesser(rect.bottom, y),
            top: greater(rect.top, y),
        })
    }

    pub fn contains(&self, [x, y]: [f64; 2]) -> bool {
        self.left <= x && x <= self.right && self.bottom <= y && y <= self.top
    }

    #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
    pub fn grown(&self, margin: f64) -> Self {
        let Self { left, right, bottom, top } = self;
        Self {
            left: left - margin,
            right: right + margin,
            bottom: bottom - margin,
            top: top + margin,
        }
    }

    /// Rounds outwards.
    pub fn snap(&self) -> Area {
        Area {
            left: self.left.floor() as i32,
            right: self.right.ceil() as i32,
            bottom: self.bottom.floor() as i32,
            top: self.top.ceil() as i32,
        }
    }

    /// The whole points of the part that is on the stage, if that part has a width and a height.
    pub fn on_stage(&self, [x, y]: [f64; 2]) -> Option<Area> {
        let inside = |value, limit: f64| lesser(greater(value, -limit), limit);
        let (left, right) = (inside(self.left, x), inside(self.right, x));
        let (bottom, top) = (inside(self.bottom, y), inside(self.top, y));
        let area = Self { left, right, bottom, top }.snap();
        (area.left != area.right && area.bottom != area.top).then_some(area)
    }

    pub fn sides(&self) -> [f64; 4] {
        [self.left, self.right, self.bottom, self.top]
    }
}

/// Whole points, with all four sides included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: i32,
    pub right: i32,
    pub bottom: i32,
    pub top: i32,
}

impl Area {
    /// Gives way to anything in a union.
    pub const EMPTY: Self =
        Self { left: i32::MAX, right: i32::MIN, bottom: i32::MAX, top: i32::MIN };

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        // With sprites all over the stage, each test alone is a branch that cannot be predicted.
        (self.left <= other.right)
            & (other.left <= self.right)
            & (self.bottom <= other.top)
            & (other.bottom <= self.top)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            right: self.right.min(other.right),
            bottom: self.bottom.max(other.bottom),
            top: self.top.min(other.top),
        }
    }

    /// The part nearest to the stage's middle that is at most `side` each way.
    pub fn nearest_part(&self, side: i32) -> Self {
        let start = |low: i32, high: i32| (-side / 2).min(high - side).max(low);
        let (left, bottom) = (start(self.left, self.right), start(self.bottom, self.top));
        self.intersection(&Self { left, right: left + side, bottom, top: bottom + side })
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }
}
