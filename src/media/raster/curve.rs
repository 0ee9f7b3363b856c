//! Points and Bézier curves.

use std::ops::{Add, Mul, Sub};

use resvg::tiny_skia::{self, Path, PathSegment, Transform};

/// Chromium draws a curve as lines that stray from it by no more than this many pixels.
pub const TOLERANCE: f64 = 0.25;
const MOST_LINES: f64 = 1024.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl From<tiny_skia::Point> for Point {
    fn from(point: tiny_skia::Point) -> Self {
        Self(point.x.into(), point.y.into())
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn cross(self, other: Self) -> f64 {
        self.0 * other.1 - self.1 * other.0
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// Turned by a right angle.
    pub fn normal(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        self * cos + self.normal() * sin
    }

    pub fn angle_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other))
    }

    pub fn mapped(self, map: &Transform) -> Self {
        let [a, b, c, d, e, f] = [map.sx, map.ky, map.kx, map.sy, map.tx, map.ty].map(f64::from);
        Self(a * self.0 + c * self.1 + e, b * self.0 + d * self.1 + f)
    }
}

#[derive(Clone, Copy)]
pub struct Cubic(pub [Point; 4]);

impl Cubic {
    pub fn at(&self, t: f64) -> Point {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }

    /// The tangent's direction is `a t² + 2 b t + c`.
    pub fn tangent_terms(&self) -> [Point; 3] {
        let [p0, p1, p2, p3] = self.0;
        [p3 - p0 + (p1 - p2) * 3.0, (p2 - p1) - (p1 - p0), p1 - p0]
    }

    pub fn tangent(&self, t: f64) -> Point {
        let [a, b, c] = self.tangent_terms();
        (a * t + b * 2.0) * t + c
    }

    /// The unit tangents at both ends, or `None` for a mere point.
    pub fn end_tangents(&self) -> Option<[Point; 2]> {
        let [a, b, c, d] = self.0;
        let first = [b, c, d].into_iter().find(|&point| point != a)? - a;
        let last = d - [c, b, a].into_iter().find(|&point| point != d)?;
        Some([first.unit(), last.unit()])
    }

    pub fn split(&self, t: f64) -> [Self; 2] {
        let mix = |a: Point, b: Point| a + (b - a) * t;
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (mix(a, b), mix(b, c), mix(c, d));
        let (abc, bcd) = (mix(ab, bc), mix(bc, cd));
        let middle = mix(abc, bcd);
        [Self([a, ab, abc, middle]), Self([middle, bcd, cd, d])]
    }

    /// How many equal steps keep it within the tolerance, by Wang's formula.
    pub fn steps(&self, map: &Transform) -> usize {
        let [a, b, c, d] = self.0.map(|point| point.mapped(map));
        let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
        ((0.75 * bend / TOLERANCE).sqrt().ceil().min(MOST_LINES) as usize).max(1)
    }
}

#[derive(Clone, Copy)]
pub enum Piece {
    Line(Point, Point),
    Curve(Cubic),
}

pub struct Contour {
    pub start: Point,
    /// In a closed contour, they end at `start`.
    pub pieces: Vec<Piece>,
    pub is_closed: bool,
}

pub fn contours(path: &Path) -> Vec<Contour> {
    let mut contours: Vec<Contour> = Vec::new();
    let mut at = Point::default();
    for segment in path.segments() {
        if let PathSegment::MoveTo(start) = segment {
            at = start.into();
            contours.push(Contour { start: at, pieces: Vec::new(), is_closed: false });
        }
        let Some(contour) = contours.last_mut() else { continue };
        let piece = match segment {
            PathSegment::MoveTo(_) => continue,
            PathSegment::LineTo(end) => Piece::Line(at, end.into()),
            PathSegment::QuadTo(control, end) => {
                let towards = |from: Point| from + (Point::from(control) - from) * (2.0 / 3.0);
                Piece::Curve(Cubic([at, towards(at), towards(end.into()), end.into()]))
            }
            PathSegment::CubicTo(b, c, d) => {
                Piece::Curve(Cubic([at, b.into(), c.into(), d.into()]))
            }
            PathSegment::Close => {
                contour.is_closed = true;
                Piece::Line(at, contour.start)
            }
        };
        let (Piece::Line(_, end) | Piece::Curve(Cubic([.., end]))) = piece;
        at = end;
        contour.pieces.push(piece);
    }
    contours
}
