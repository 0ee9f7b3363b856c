//! Strokes as strips of triangles, with their corners where Chromium puts them: at equal steps
//! along a curve, and also at equal turns of its tangent.

use std::f64::consts::PI;

use resvg::tiny_skia::Transform;
use resvg::usvg::{LineCap, LineJoin, Stroke};

use super::curve::{Contour, Cubic, Piece, Point, TOLERANCE};
use super::scan::{self, Corner, Coverage};

/// Bounds the work for a stroke that is far wider than any picture.
const LEAST_TURN: f64 = 0.01;

pub struct Stroker<'a> {
    stroke: &'a Stroke,
    radius: f64,
    /// The most that the tangent turns from one rung of a strip to the next.
    turn: f64,
    map: &'a Transform,
    coverage: &'a mut dyn Coverage,
}

impl<'a> Stroker<'a> {
    pub fn new(stroke: &'a Stroke, map: &'a Transform, coverage: &'a mut dyn Coverage) -> Self {
        let radius = f64::from(stroke.width().get()) / 2.0;
        let (x, y) = map.get_scale();
        let turn = 2.0 * (1.0 - TOLERANCE / (radius * f64::from(x.max(y)))).max(-1.0).acos();
        Self { stroke, radius, turn: turn.max(LEAST_TURN), map, coverage }
    }

    pub fn draw(&mut self, contour: &Contour) {
        // The tangent at the start, and the point and tangent so far.
        let mut ends: Option<(Point, Point, Point)> = None;
        for piece in &contour.pieces {
            let (curve, is_line) = match *piece {
                Piece::Line(from, to) => (Cubic([from, from, to, to]), true),
                Piece::Curve(curve @ Cubic([a, b, c, d])) => (curve, a == b && c == d),
            };
            let (Cubic([from, .., to]), Some([first, last])) = (curve, curve.end_tangents()) else {
                continue;
            };
            if let Some((_, _, before)) = ends {
                self.join(from, before, first, self.stroke.linejoin());
            }
            if is_line {
                self.strip([(from, first), (to, first)]);
            } else {
                self.curve(curve);
            }
            ends = Some((ends.map_or(first, |(start, ..)| start), to, last));
        }
        match ends {
            Some((first, _, last)) if contour.is_closed => {
                self.join(contour.start, last, first, self.stroke.linejoin());
            }
            Some((first, end, last)) => {
                self.cap(contour.start, first * -1.0);
                self.cap(end, last);
            }
            None if contour.pieces.is_empty() => {}
            None => [-1.0, 1.0].into_iter().for_each(|x| self.cap(contour.start, Point(x, 0.0))),
        }
    }

    fn corner(&self, point: Point) -> Corner {
        Corner::new(point.mapped(self.map))
    }

    /// Each rung is a point with its unit tangent.
    fn strip(&mut self, rungs: impl IntoIterator<Item = (Point, Point)>) {
        let mut before = None;
        for (point, tangent) in rungs {
            let side = tangent.normal() * self.radius;
            let (left, right) = (self.corner(point + side), self.corner(point - side));
            if let Some((old_left, old_right)) = before.replace((left, right)) {
                scan::triangle([old_left, old_right, left], self.coverage);
                scan::triangle([old_right, left, right], self.coverage);
            }
        }
    }

    /// The unit tangents that part a turn evenly, with both its ends.
    fn turns(&self, from: Point, angle: f64) -> impl ExactSizeIterator<Item = Point> + use<> {
        let count = ((angle.abs() / self.turn).ceil() as usize).max(1);
        (0..count + 1).map(move |step| from.turned(angle * step as f64 / count as f64))
    }

    fn fan(&mut self, center: Point, spokes: impl IntoIterator<Item = Point>) {
        let (hub, mut before) = (self.corner(center), None);
        for spoke in spokes {
            let tip = self.corner(center + spoke * self.radius);
            if let Some(old) = before.replace(tip) {
                scan::triangle([hub, old, tip], self.coverage);
            }
        }
    }

    fn join(&mut self, at: Point, before: Point, after: Point, join: LineJoin) {
        let angle = before.angle_to(after);
        let [from, to] = [before, after].map(|tangent| tangent.normal() * -angle.signum());
        let miter = 1.0 / (angle / 2.0).cos();
        match join {
            LineJoin::Round => self.fan(at, self.turns(from, angle)),
            LineJoin::Miter | LineJoin::MiterClip
                if miter <= f64::from(self.stroke.miterlimit().get()) =>
            {
                self.fan(at, [from, from.turned(angle / 2.0) * miter, to]);
            }
            LineJoin::Miter | LineJoin::MiterClip | LineJoin::Bevel => self.fan(at, [from, to]),
        }
    }

    fn cap(&mut self, at: Point, outwards: Point) {
        match self.stroke.linecap() {
            LineCap::Butt => {}
            LineCap::Square => {
                self.strip([(at, outwards), (at + outwards * self.radius, outwards)])
            }
            LineCap::Round => self.disc(at),
        }
    }

    fn disc(&mut self, at: Point) {
        for y in [-1.0, 1.0] {
            self.fan(at, self.turns(Point(0.0, y), PI));
        }
    }

    fn curve(&mut self, mut curve: Cubic) {
        let mut done = 0.0;
        for t in cuts(&curve) {
            let [head, tail] = curve.split((t - done) / (1.0 - done));
            self.arc(&head);
            if let (Some([_, before]), Some([after, _])) =
                (head.end_tangents(), tail.end_tangents())
                && before.dot(after) < 0.0
            {
                // A cusp.
                self.disc(tail.0[0]);
            }
            (curve, done) = (tail, t);
        }
        self.arc(&curve);
    }

    /// For a curve that bends one way, by no more than half a turn.
    fn arc(&mut self, curve: &Cubic) {
        let Some([first, last]) = curve.end_tangents() else { return };
        let [a, b, c, d] = curve.0;
        let angle = first.angle_to(last).abs().copysign((c - a).cross(d - b));
        let steps = curve.steps(self.map);
        let even = (1..steps).map(|step| step as f64 / steps as f64);
        let mut rungs: Vec<_> = even.map(|t| (t, curve.tangent(t).unit())).collect();
        let turns = self.turns(first, angle);
        let inner = turns.len() - 2;
        rungs.extend(
            turns.skip(1).take(inner).map(|tangent| (time_of(curve, tangent, angle), tangent)),
        );
        rungs.retain(|(_, tangent)| tangent.0.is_finite());
        rungs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let middle = rungs.into_iter().map(|(t, tangent)| (curve.at(t), tangent));
        self.strip([(a, first)].into_iter().chain(middle).chain([(d, last)]));
    }
}

/// When a curve that turns by `angle` in all has this tangent.
fn time_of(curve: &Cubic, tangent: Point, angle: f64) -> f64 {
    (2..18).fold(0.5, |t, halving| {
        t + 0.5_f64.powi(halving).copysign(curve.tangent(t).cross(tangent) * angle)
    })
}

/// Where a curve changes the way that it bends or, if it never does, has made half a turn.
fn cuts(curve: &Cubic) -> impl Iterator<Item = f64> + use<> {
    const MARGIN: f64 = 1.0 / 2048.0;
    let [p, q, r] = curve.tangent_terms();
    let (a, b, c) = (p.cross(q), p.cross(r) / -2.0, q.cross(r));
    let discriminant = b * b - a * c;
    let [first, second] = if discriminant < 0.0 {
        [c / b, f64::NAN]
    } else {
        let root = b + discriminant.sqrt().copysign(b);
        [root / a, c / root]
    };
    let sorted = if second < first { [second, first] } else { [first, second] };
    sorted.into_iter().filter(|t| (MARGIN..1.0 - MARGIN).contains(t))
}
