//! A costume's rectangle. In Scratch it is the view box, whatever the width and height say, or
//! else the bounds of what is drawn.

use resvg::usvg::{self, Group, Rect};
use svgtypes::{Length, LengthUnit, NumberListParser};

use super::super::Unusable;
use super::xml::{Element, Node};
use super::{Drawing, Fonts, strokes};

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub origin: [f32; 2],
    pub size: [f32; 2],
}

/// Gives the SVG a view box from (0, 0), and a width and a height that agree with it.
pub fn settle(root: &mut Element, fonts: &Fonts) -> Result<Frame, Unusable> {
    let (frame, natural) = match root.get("viewBox").filter(|text| !text.is_empty()) {
        Some(text) => {
            let [width, height] = ["width", "height"].map(|name| root.get(name).and_then(pixels));
            (view_box(text).unwrap_or_default(), width.zip(height).map(<[f32; 2]>::from))
        }
        None => (measure(root, fonts)?, None),
    };
    let Frame { origin: [x, y], size: [width, height] } = frame;
    if let Some(transform) = root.take("transform") {
        wrap(root, Element::new("g").with("transform", transform));
    }
    let is_other = |natural: &[f32; 2]| (0..2).any(|i| (natural[i] - frame.size[i]).abs() > 0.01);
    if let Some([natural_width, natural_height]) = natural.filter(is_other) {
        // It is drawn at its natural size, in the corner of a raster of the view box's size.
        let mut inner = Element::new("svg")
            .with("width", natural_width.to_string())
            .with("height", natural_height.to_string())
            .with("viewBox", format!("{x} {y} {width} {height}"));
        if let Some(fit) = root.take("preserveAspectRatio") {
            inner.set("preserveAspectRatio", fit);
        }
        wrap(root, inner);
    } else if frame.origin != [0.0; 2] {
        wrap(root, Element::new("g").with("transform", format!("translate({} {})", -x, -y)));
    }
    set_size(root, frame.size);
    Ok(frame)
}

/// Leaves alone the attributes that are right already.
pub fn set_size(root: &mut Element, size: [f32; 2]) {
    for (name, length) in ["width", "height"].into_iter().zip(size) {
        if root.get(name).and_then(pixels) != Some(length) {
            root.set(name, length.to_string());
        }
    }
    let old = root.get("viewBox").and_then(view_box);
    if old.is_none_or(|old| old.origin != [0.0; 2] || old.size != size) {
        root.set("viewBox", format!("0 0 {} {}", size[0], size[1]));
    }
}

fn wrap(root: &mut Element, mut wrapper: Element) {
    wrapper.children = std::mem::take(&mut root.children);
    root.children.push(Node::Element(wrapper));
}

pub fn view_box(text: &str) -> Option<Frame> {
    let numbers: Vec<f64> = NumberListParser::from(text).collect::<Result<_, _>>().ok()?;
    let [x, y, width, height] = <[f64; 4]>::try_from(numbers).ok()?.map(|number| number as f32);
    let is_valid = width >= 0.0 && height >= 0.0 && (x + y + width + height).is_finite();
    is_valid.then_some(Frame { origin: [x, y], size: [width, height] })
}

fn pixels(length: &str) -> Option<f32> {
    in_pixels(length.trim().parse().ok()?)
}

/// `None` for a percentage.
pub fn in_pixels(Length { number, unit }: Length) -> Option<f32> {
    let each = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 9.6 / 2.54,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc | LengthUnit::Em => 16.0,
        LengthUnit::Ex => 8.0,
        _ => return None,
    };
    Some((number * each) as f32)
}

/// The bounds of all shapes, grown by half of the widest stroke.
fn measure(root: &mut Element, fonts: &Fonts) -> Result<Frame, Unusable> {
    root.take("viewBox");
    for name in ["width", "height"] {
        if root.get(name).and_then(pixels).is_none_or(|length| length <= 0.0) {
            root.set(name, "100");
        }
    }
    let tree = Drawing::of(root.clone(), fonts)?.tree;
    let Some(bounds) = bounds(tree.root()) else { return Ok(Frame::default()) };
    let has_area = bounds.width() > 0.0 && bounds.height() > 0.0;
    let stroke = if has_area { strokes::widest(root) } else { 0.0 };
    let frame = Frame {
        origin: [bounds.x(), bounds.y()].map(|side| (f64::from(side) - stroke / 2.0) as f32),
        size: [bounds.width(), bounds.height()].map(|length| (f64::from(length) + stroke) as f32),
    };
    frame.size.iter().all(|length| length.is_finite()).then_some(frame).ok_or(Unusable::TooLarge)
}

fn bounds(group: &Group) -> Option<Rect> {
    let parts = group.children().iter().filter_map(|node| match node {
        usvg::Node::Group(group) => bounds(group),
        usvg::Node::Path(path) => {
            path.data().clone().transform(path.abs_transform())?.compute_tight_bounds()
        }
        usvg::Node::Image(image) => Some(image.abs_bounding_box()),
        // A flourish can reach past its letter's cell.
        usvg::Node::Text(text) => {
            union(text.bounding_box(), text.stroke_bounding_box()).transform(text.abs_transform())
        }
    });
    parts.reduce(union)
}

fn union(a: Rect, b: Rect) -> Rect {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    Rect::from_ltrb(left, top, a.right().max(b.right()), a.bottom().max(b.bottom())).unwrap_or(a)
}
