//! Estimates what it takes to draw a picture at one size, before anything is drawn.

use resvg::tiny_skia::{NonZeroRect, PathSegment, Point, Transform};
use resvg::usvg::filter::Filter;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Image, ImageKind, Mask, Node, Paint, Path, Tree};

use super::Ink;
use crate::runtime::stage::shapes::MOST_PIXELS;

/// For one costume, at all its sizes together. A step is about the work of blending one pixel.
pub const MOST_STEPS: u64 = 1 << 30;
/// The pixels of the layers that lie on one another at one time.
pub const MOST_HELD_PIXELS: u64 = 1 << 26;

/// The steps for a node, and for each segment or dash of a path.
const NODE: f64 = 200.0;
const PIECE: f64 = 100.0;
/// The steps for each row of pixels that an edge crosses.
const ROW: f64 = 20.0;
/// Chromium and tiny-skia draw a contour of over a million dashes as a solid line, at once. A length
/// here is only an estimate, so this leaves a margin.
const SOLID_DASHES: f64 = 2e7;
/// A filter's layer may reach this many times as far as the picture, each way.
const FILTER_REACH: f64 = 5.0;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub steps: f64,
    /// The most pixels that are held at one time.
    pub held: f64,
    /// Whether a pattern's tile has too many pixels. resvg makes room for one whole.
    pub has_huge_tile: bool,
}

/// Where something is drawn.
#[derive(Clone, Copy)]
struct Canvas {
    map: Transform,
    size: [f64; 2],
    /// The pixels of the layers under it.
    under: f64,
    /// Whether it takes colours, and not only a silhouette.
    is_painted: bool,
}

impl Canvas {
    fn moved(self, by: Transform) -> Self {
        Self { map: self.map.pre_concat(by), ..self }
    }

    fn area(self) -> f64 {
        self.size[0] * self.size[1]
    }

    fn scale(self) -> f64 {
        let (x, y) = self.map.get_scale();
        x.max(y).into()
    }

    /// The part of it that `bounds` may cover.
    fn part(self, bounds: Option<NonZeroRect>) -> Self {
        let bounds = bounds.and_then(|bounds| bounds.transform(self.map));
        let sides = bounds.map_or([0.0; 2], |bounds| [bounds.width(), bounds.height()]);
        Self { size: [0, 1].map(|axis| self.size[axis].min(f64::from(sides[axis]) + 2.0)), ..self }
    }
}

impl Cost {
    /// Stops counting at [`MOST_STEPS`].
    pub fn of(tree: &Tree, map: Transform, size: [usize; 2], is_painted: bool) -> Self {
        let mut cost = Self::default();
        let size = size.map(|side| side as f64);
        cost.children(tree.root(), Canvas { map, size, under: 0.0, is_painted });
        cost
    }

    /// Counts a new layer of the canvas's size, and gives it.
    fn layer(&mut self, canvas: Canvas) -> Canvas {
        let under = canvas.under + canvas.area();
        self.steps += 3.0 * canvas.area();
        self.held = self.held.max(under);
        Canvas { under, ..canvas }
    }

    fn children(&mut self, group: &Group, canvas: Canvas) {
        for node in group.children() {
            if self.steps > MOST_STEPS as f64 {
                return;
            }
            self.steps += NODE;
            match node {
                Node::Group(group) => self.group(group, canvas),
                Node::Text(text) => self.group(text.flattened(), canvas),
                Node::Path(path) => Ink::of(path).for_each(|ink| self.ink(path, ink, canvas)),
                Node::Image(image) => self.image(image, canvas),
            }
        }
    }

    fn group(&mut self, group: &Group, outer: Canvas) {
        let mut canvas = outer.moved(group.transform());
        if !group.filters().is_empty() {
            canvas.size = canvas.size.map(|side| side * FILTER_REACH);
        }
        if canvas.is_painted && group.should_isolate() {
            canvas = self.layer(canvas.part(group.layer_bounding_box()));
        }
        self.children(group, canvas);
        group.filters().iter().for_each(|filter| self.filter(filter, canvas));
        for clip in std::iter::successors(group.clip_path(), |clip| ClipPath::clip_path(clip)) {
            let layer = self.layer(canvas.moved(clip.transform()));
            self.children(clip.root(), layer);
        }
        for mask in std::iter::successors(group.mask(), |mask| Mask::mask(mask)) {
            let layer = self.layer(canvas);
            self.children(mask.root(), layer);
        }
    }

    fn filter(&mut self, filter: &Filter, mut canvas: Canvas) {
        for step in filter.nodes() {
            // The result of each step is kept until the last.
            canvas = self.layer(canvas);
            let each_pixel = match &step.primitive {
                Primitive::ConvolveMatrix(it) => 5.0 * it.kernel.len() as f64,
                Primitive::Turbulence(it) => 50.0 * f64::from(it.num_octaves.max(0)),
                Primitive::Morphology(it) => {
                    let radii = [it.radius_x, it.radius_y].map(|it| f64::from(it.max(0.0)));
                    let side = |at: usize| (2.0 * radii[at] * canvas.scale()).min(canvas.size[at]);
                    side(0) * side(1)
                }
                Primitive::Image(root) => {
                    self.children(root, canvas);
                    0.0
                }
                _ => 0.0,
            };
            self.steps += (each_pixel + 20.0) * canvas.area();
        }
    }

    /// A bitmap is decoded each time that it is drawn.
    fn image(&mut self, image: &Image, canvas: Canvas) {
        if let ImageKind::SVG(tree) = image.kind() {
            let layer = self.layer(canvas);
            return self.children(tree.root(), layer);
        }
        let pixels = f64::from(image.size().width()) * f64::from(image.size().height());
        self.steps += 3.0 * (pixels + canvas.part(image.bounding_box().to_non_zero_rect()).area());
        self.held = self.held.max(canvas.under + pixels);
    }

    fn ink(&mut self, path: &Path, ink: Ink, canvas: Canvas) {
        let outline = Outline::of(path, canvas);
        self.steps += PIECE * outline.pieces + ROW * outline.rows;
        match ink {
            // A fill holds four crossings of eight bytes for each row.
            Ink::Fill(_) => self.held = self.held.max(canvas.under + 8.0 * outline.rows),
            Ink::Stroke(stroke) => {
                let dashes = stroke.dasharray().map_or(0.0, |lengths| {
                    let period = f64::from(lengths.iter().sum::<f32>());
                    outline.length / period * lengths.len() as f64 / 2.0
                });
                let dashes =
                    if dashes > SOLID_DASHES && outline.contours == 1 { 0.0 } else { dashes };
                let width = (f64::from(stroke.width().get()) * canvas.scale()).min(canvas.size[1]);
                // A wide stroke has more triangles in a join or a cap, and taller ones.
                let each = 2.0 * PIECE + ROW * width * width.sqrt().max(1.0);
                self.steps += each * (outline.pieces + 2.0 * dashes);
            }
        }
        let area =
            canvas.part(path.stroke_bounding_box().and_then(|it| it.to_non_zero_rect())).area();
        let each_pixel = match ink.paint().0 {
            _ if !canvas.is_painted => 0.02,
            Paint::Color(_) => 1.0,
            Paint::LinearGradient(it) => 2.0 + it.stops().len() as f64 / 8.0,
            Paint::RadialGradient(it) => 2.0 + it.stops().len() as f64 / 8.0,
            Paint::Pattern(pattern) => {
                let (x, y) = canvas.map.pre_concat(pattern.transform()).get_scale();
                let sides = [x * pattern.rect().width(), y * pattern.rect().height()];
                let size = sides.map(|side| f64::from(side.max(1.0)));
                let tile = Canvas { map: Transform::from_scale(x, y), size, ..canvas };
                if tile.area() > MOST_PIXELS as f64 {
                    self.has_huge_tile = true;
                } else {
                    let layer = self.layer(tile);
                    self.children(pattern.root(), layer);
                }
                5.0
            }
        };
        self.steps += each_pixel * area;
    }
}

/// A path's measures, taken along its control points.
#[derive(Default)]
struct Outline {
    contours: usize,
    pieces: f64,
    /// In the path's own units.
    length: f64,
    /// The rows of pixels that its edges cross.
    rows: f64,
}

impl Outline {
    fn of(path: &Path, canvas: Canvas) -> Self {
        let (mut outline, mut start, mut at) = (Self::default(), Point::zero(), Point::zero());
        for segment in path.data().segments() {
            let points = match segment {
                PathSegment::MoveTo(point) => {
                    (start, at) = (point, point);
                    outline.contours += 1;
                    continue;
                }
                PathSegment::LineTo(end) => [end; 3],
                PathSegment::QuadTo(control, end) => [control, end, end],
                PathSegment::CubicTo(first, second, end) => [first, second, end],
                PathSegment::Close => [start; 3],
            };
            outline.pieces += 1.0;
            for point in points {
                let [x, y] = [point.x - at.x, point.y - at.y].map(f64::from);
                let rise = f64::from(canvas.map.ky) * x + f64::from(canvas.map.sy) * y;
                outline.length += (x * x + y * y).sqrt();
                outline.rows += rise.abs().min(canvas.size[1]);
                at = point;
            }
        }
        outline
    }
}
