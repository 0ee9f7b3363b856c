//! Draws an SVG as Chromium does on a graphics card.
//!
//! A pixel counts in a collision if it is shaded at all, so the edges have to be Chromium's, and
//! resvg shades those otherwise. Paths are therefore scanned here. Everything else is resvg's.

mod cost;
mod curve;
mod figures;
mod paint;
mod rounded;
mod scan;
mod silhouette;
mod stroke;
#[cfg(test)]
mod tests;

use resvg::tiny_skia::Transform;
use resvg::usvg::{self, BlendMode, Group, Node, Paint, PaintOrder, Path, Tree};

pub use cost::{Cost, MOST_HELD_PIXELS, MOST_STEPS};
pub use paint::colors;
use scan::Coverage;
pub use silhouette::Silhouette;

/// Less than this may leave no trace at the edge of a shape.
const FAINT: f32 = 0.02;

/// One of the two ways in which a path is drawn.
#[derive(Clone, Copy)]
enum Ink<'a> {
    Fill(&'a usvg::Fill),
    Stroke(&'a usvg::Stroke),
}

impl<'a> Ink<'a> {
    fn of(path: &'a Path) -> impl Iterator<Item = Self> {
        let mut inks = [path.fill().map(Self::Fill), path.stroke().map(Self::Stroke)];
        if path.paint_order() == PaintOrder::StrokeAndFill {
            inks.reverse();
        }
        inks.into_iter().flatten().filter(|ink| path.is_visible() && ink.paint().1 > 0.0)
    }

    /// With its opacity.
    fn paint(self) -> (&'a Paint, f32) {
        match self {
            Self::Fill(fill) => (fill.paint(), fill.opacity().get()),
            Self::Stroke(stroke) => (stroke.paint(), stroke.opacity().get()),
        }
    }

    fn least_opacity(self) -> f32 {
        let (paint, opacity) = self.paint();
        let stops = match paint {
            Paint::Color(_) => return opacity,
            Paint::LinearGradient(gradient) => gradient.stops(),
            Paint::RadialGradient(gradient) => gradient.stops(),
            Paint::Pattern(_) => return 0.0,
        };
        opacity * stops.iter().map(|stop| stop.opacity().get()).fold(1.0, f32::min)
    }

    fn scan(self, path: &Path, map: &Transform, coverage: &mut dyn Coverage) {
        match self {
            Self::Fill(fill) => {
                let contours = curve::contours(path.data());
                figures::fill(&contours, map, coverage)
                    .or_else(|| rounded::fill(path, map, coverage))
                    .unwrap_or_else(|| scan::fill(&contours, fill.rule(), map, coverage));
            }
            Self::Stroke(stroke) if rounded::stroke(path, stroke, map, coverage).is_some() => {}
            Self::Stroke(stroke) => {
                let dash = stroke.to_tiny_skia().dash;
                let dashed = dash.and_then(|dash| path.data().dash(&dash, map.get_scale().0));
                let mut stroker = stroke::Stroker::new(stroke, map, coverage);
                for contour in curve::contours(dashed.as_ref().unwrap_or(path.data())) {
                    stroker.draw(&contour);
                }
            }
        }
    }
}

/// Takes a picture of this size to its raster. Chromium fits it to a size in 64ths of a pixel, and
/// then stretches that back.
pub fn placement(size: [f64; 2], scale: f64) -> Transform {
    let [x, y] = size.map(|length| (length * 64.0).floor() / 64.0 / length);
    let [sx, sy] = [x, y].map(|shrunk| x.min(y) / shrunk);
    let terms = [sx, sy, (1.0 - sx) * size[0] / 2.0, (1.0 - sy) * size[1] / 2.0];
    let [sx, sy, tx, ty] = terms.map(|term| (term * scale) as f32);
    Transform::from_row(sx, 0.0, 0.0, sy, tx, ty)
}

fn is_left_to_resvg(group: &Group) -> bool {
    group.clip_path().is_some()
        || group.mask().is_some()
        || !group.filters().is_empty()
        || group.blend_mode() != BlendMode::Normal
}

/// Whether the picture shows wherever its paths are, so that [`silhouette`] is right for it.
pub fn is_solid(tree: &Tree) -> bool {
    fn within(group: &Group, outer: f32) -> bool {
        let opacity = outer * group.opacity().get();
        let is_solid = |node: &Node| match node {
            Node::Group(group) => within(group, opacity),
            Node::Text(text) => within(text.flattened(), opacity),
            Node::Path(path) => Ink::of(path).all(|ink| opacity * ink.least_opacity() >= FAINT),
            Node::Image(_) => false,
        };
        !is_left_to_resvg(group) && group.children().iter().all(is_solid)
    }
    within(tree.root(), 1.0)
}

/// Takes time by the length of the outlines, where [`colors`] takes it by their area.
pub fn silhouette(tree: &Tree, map: Transform, size: [usize; 2]) -> Silhouette {
    fn add(group: &Group, outer: Transform, silhouette: &mut Silhouette) {
        let map = outer.pre_concat(group.transform());
        for node in group.children() {
            match node {
                Node::Group(group) => add(group, map, silhouette),
                Node::Text(text) => add(text.flattened(), map, silhouette),
                Node::Path(path) => Ink::of(path).for_each(|ink| ink.scan(path, &map, silhouette)),
                Node::Image(_) => {}
            }
        }
    }
    let mut silhouette = Silhouette::new(size);
    add(tree.root(), map, &mut silhouette);
    silhouette
}
