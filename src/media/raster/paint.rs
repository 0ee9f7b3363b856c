//! An SVG in colour.

use std::ops::Range;

use resvg::tiny_skia::{self, IntRect, Mask, Pixmap, PixmapPaint, Shader, Transform};
use resvg::usvg::{self, Group, Node, Paint, SpreadMethod, Tree};

use super::scan::Coverage;
use super::{Ink, is_left_to_resvg};

const NUDGE: f32 = 1.0 / 256.0;

pub fn colors(tree: &Tree, map: Transform, [width, height]: [usize; 2]) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    let mut stencil = Stencil::new(Mask::new(width as u32, height as u32)?);
    paint_group(tree.root(), map, &mut stencil, &mut pixmap);
    Some(pixmap)
}

fn paint_group(group: &Group, outer: Transform, stencil: &mut Stencil, pixmap: &mut Pixmap) {
    let map = outer.pre_concat(group.transform());
    for node in group.children() {
        if paint_node(node, map, stencil, pixmap).is_none()
            && let Some(bounds) = node.abs_layer_bounding_box()
        {
            // resvg moves a node's bounds to the origin. The nudge settles ties between two pixels
            // of a bitmap as Chromium does.
            let map = map.post_translate(NUDGE, NUDGE);
            resvg::render_node(
                node,
                map.pre_translate(bounds.x(), bounds.y()),
                &mut pixmap.as_mut(),
            );
        }
    }
}

/// `None` leaves the node to resvg.
fn paint_node(
    node: &Node,
    map: Transform,
    stencil: &mut Stencil,
    pixmap: &mut Pixmap,
) -> Option<()> {
    match node {
        Node::Image(_) => return None,
        Node::Group(group) if is_left_to_resvg(group) => return None,
        Node::Group(group) if group.opacity().get() < 1.0 => {
            paint_faded(group, map, pixmap).unwrap_or(())
        }
        Node::Group(group) => paint_group(group, map, stencil, pixmap),
        Node::Text(text) => paint_group(text.flattened(), map, stencil, pixmap),
        Node::Path(path) => {
            let inks = Ink::of(path).map(|ink| Some((ink, shader(ink, map)?)));
            for (ink, shader) in inks.collect::<Option<Vec<_>>>()? {
                ink.scan(path, &map, stencil);
                stencil.paint(shader, pixmap);
            }
        }
    }
    Some(())
}

/// On a layer no larger than the group. `None` when the group is out of sight.
fn paint_faded(group: &Group, map: Transform, pixmap: &mut Pixmap) -> Option<()> {
    let bounds = group.layer_bounding_box()?.transform(map.pre_concat(group.transform()))?;
    let whole = IntRect::from_xywh(0, 0, pixmap.width(), pixmap.height())?.to_rect();
    let area = bounds.to_rect().outset(1.0, 1.0)?.intersect(&whole)?.round_out()?;
    let mut layer = Pixmap::new(area.width(), area.height())?;
    let mut stencil = Stencil::new(Mask::new(area.width(), area.height())?);
    let map = map.post_translate(-area.x() as f32, -area.y() as f32);
    paint_group(group, map, &mut stencil, &mut layer);
    let paint = PixmapPaint { opacity: group.opacity().get(), ..PixmapPaint::default() };
    pixmap.draw_pixmap(area.x(), area.y(), layer.as_ref(), &paint, Transform::identity(), None);
    Some(())
}

/// `None` for a pattern.
fn shader(ink: Ink, map: Transform) -> Option<Shader<'static>> {
    let (paint, opacity) = ink.paint();
    let color = |usvg::Color { red, green, blue }, alpha: f32| {
        tiny_skia::Color::from_rgba8(red, green, blue, (alpha * opacity * 255.0).round() as u8)
    };
    let parts = |gradient: &usvg::BaseGradient| {
        let stops = gradient.stops().iter().map(|stop| {
            tiny_skia::GradientStop::new(
                stop.offset().get(),
                color(stop.color(), stop.opacity().get()),
            )
        });
        let spread = match gradient.spread_method() {
            SpreadMethod::Pad => tiny_skia::SpreadMode::Pad,
            SpreadMethod::Reflect => tiny_skia::SpreadMode::Reflect,
            SpreadMethod::Repeat => tiny_skia::SpreadMode::Repeat,
        };
        (stops.collect(), spread, map.pre_concat(gradient.transform()))
    };
    match paint {
        Paint::Color(plain) => Some(Shader::SolidColor(color(*plain, 1.0))),
        Paint::LinearGradient(line) => {
            let (stops, spread, map) = parts(line);
            let (from, to) = ((line.x1(), line.y1()).into(), (line.x2(), line.y2()).into());
            tiny_skia::LinearGradient::new(from, to, stops, spread, map)
        }
        Paint::RadialGradient(disc) => {
            let (stops, spread, map) = parts(disc);
            let (focus, center) = ((disc.fx(), disc.fy()).into(), (disc.cx(), disc.cy()).into());
            tiny_skia::RadialGradient::new(focus, 0.0, center, disc.r().get(), stops, spread, map)
        }
        Paint::Pattern(_) => None,
    }
}

/// Gathers what one fill or stroke covers, so that its overlapping parts are painted once.
struct Stencil {
    shares: Mask,
    /// The columns and rows that hold anything.
    used: Option<[Range<usize>; 2]>,
}

impl Stencil {
    fn new(shares: Mask) -> Self {
        Self { shares, used: None }
    }

    fn paint(&mut self, shader: Shader, pixmap: &mut Pixmap) {
        let Some([columns, rows]) = self.used.take() else { return };
        let width = self.size()[0];
        let spans =
            || rows.clone().map(|row| row * width + columns.start..row * width + columns.end);
        for span in spans() {
            for share in &mut self.shares.data_mut()[span] {
                *share = (share.count_ones() * 32).min(255) as u8;
            }
        }
        let [left, top, right, bottom] =
            [columns.start, rows.start, columns.end, rows.end].map(|side| side as f32);
        if let Some(area) = tiny_skia::Rect::from_ltrb(left, top, right, bottom) {
            let paint = tiny_skia::Paint { shader, anti_alias: false, ..Default::default() };
            pixmap.fill_rect(area, &paint, Transform::identity(), Some(&self.shares));
        }
        spans().for_each(|span| self.shares.data_mut()[span].fill(0));
    }
}

impl Coverage for Stencil {
    fn size(&self) -> [usize; 2] {
        [self.shares.width() as usize, self.shares.height() as usize]
    }

    fn add(&mut self, row: usize, columns: Range<usize>, share: u8) {
        let start = row * self.size()[0];
        for pixel in &mut self.shares.data_mut()[start + columns.start..start + columns.end] {
            *pixel |= share;
        }
        let [across, down] = self.used.get_or_insert([columns.clone(), row..row + 1]);
        *across = across.start.min(columns.start)..across.end.max(columns.end);
        *down = down.start.min(row)..down.end.max(row + 1);
    }
}
