//! Scratch applies transforms to the points of a path and not to its pen. So a stretched path has
//! an even outline, of the mean width, and dashes keep their length.

use resvg::tiny_skia::Transform;
use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};

use super::xml::{Element, Node};

const CONTAINERS: [&str; 7] = ["defs", "g", "marker", "pattern", "svg", "switch", "symbol"];
const SHAPES: [&str; 9] =
    ["circle", "ellipse", "image", "line", "path", "polygon", "polyline", "rect", "text"];

/// What an element has from its own attributes and from those around it.
#[derive(Clone, Default)]
struct Context {
    transform: Transform,
    width: Option<String>,
    fill: Option<String>,
    stroke: Option<String>,
    is_dashed: bool,
    /// A width in a style overrides the one that Scratch has scaled.
    has_styled_width: bool,
}

impl Context {
    fn within(&self, element: &Element) -> Self {
        let inherit = |name, outer: &Option<String>| {
            element.get(name).map(str::to_owned).or_else(|| outer.clone())
        };
        let dashes = element.get("stroke-dasharray");
        Self {
            transform: self.transform.pre_concat(element.transform()),
            width: inherit("stroke-width", &self.width),
            fill: inherit("fill", &self.fill),
            stroke: inherit("stroke", &self.stroke),
            is_dashed: dashes.map_or(self.is_dashed, |list| list.contains(char::is_numeric)),
            has_styled_width: self.has_styled_width
                || element.get("style").is_some_and(|style| style.contains("stroke-width")),
        }
    }

    /// Zero when the width is not a plain number.
    fn width(&self) -> f64 {
        self.width.as_ref().map_or(1.0, |width| width.trim().parse().unwrap_or(0.0))
    }

    fn mean_scale(&self) -> f64 {
        let [a, b, c, d, ..] = terms(self.transform);
        let x = a.hypot(b);
        let y = if x == 0.0 { c.hypot(d) } else { (a * d - b * c) / x };
        ((x * x + y * y) / 2.0).sqrt()
    }

    /// Whether a browser, left to itself, would stroke a path otherwise than Scratch does.
    fn differs(&self) -> bool {
        let ([a, b, c, d, ..], scale) = (terms(self.transform), self.mean_scale());
        let is_even = ((a - d).hypot(b + c)).min((a + d).hypot(b - c)) < 0.005 * scale;
        let is_scaled = (scale - 1.0).abs() > 0.005;
        // A gradient would have to move with the points, so it keeps the browser's stroke.
        let is_plain = match self.stroke.as_deref() {
            Some(paint) => paint != "none" && !paint.starts_with("url("),
            None => self.has_styled_width,
        };
        is_plain
            && self.width() > 0.0
            && (!is_even || (is_scaled && (self.is_dashed || self.has_styled_width)))
    }
}

fn terms(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f64; 6] {
    [sx, ky, kx, sy, tx, ty].map(f64::from)
}

/// The widest stroke, as Scratch finds it when it measures a picture.
pub fn widest(root: &Element) -> f64 {
    fn within(element: &Element, outer: &Context) -> f64 {
        let context = outer.within(element);
        let name = element.name.as_str();
        let own = match name {
            "path" => context.width() * context.mean_scale(),
            _ if SHAPES.contains(&name) => context.width(),
            _ => {
                return element.elements().map(|child| within(child, &context)).fold(0.0, f64::max);
            }
        };
        own.max(if context.stroke.is_some() { 1.0 } else { 0.0 })
    }
    within(root, &Context::default())
}

pub fn even_out(root: &mut Element) {
    even_out_within(root, &Context::default().within(root));
}

fn even_out_within(container: &mut Element, outer: &Context) {
    for mut node in std::mem::take(&mut container.children) {
        if let Node::Element(element) = &mut node {
            let context = outer.within(element);
            if CONTAINERS.contains(&element.name.as_str()) {
                even_out_within(element, &context);
            } else if element.name == "path" && context.differs() {
                let fill = flatten(element, &context, outer.transform);
                container.children.extend(fill.map(Node::Element));
            }
        }
        container.children.push(node);
    }
}

/// Moves the transforms into the points. Gives a path to go before it, if a fill cannot follow.
fn flatten(path: &mut Element, context: &Context, outer: Transform) -> Option<Element> {
    let undo = terms(outer.invert()?).map(|term| (term as f32).to_string()).join(" ");
    let data = transformed(path.get("d")?, context.transform);
    let has_gradient = context.fill.as_ref().is_some_and(|paint| paint.starts_with("url("));
    let fill = has_gradient.then(|| path.clone().with("stroke", "none"));
    if has_gradient {
        path.set("fill", "none");
        path.take("id");
    }
    path.set("d", data);
    path.set("transform", format!("matrix({undo})"));
    path.set("stroke-width", ((context.width() * context.mean_scale()) as f32).to_string());
    fill
}

fn transformed(data: &str, transform: Transform) -> String {
    let [a, b, c, d, e, f] = terms(transform);
    let at =
        |x: f64, y: f64| format!("{} {}", (a * x + c * y + e) as f32, (b * x + d * y + f) as f32);
    let segments = SimplifyingPathParser::from(data).map_while(Result::ok);
    let commands = segments.map(|segment| match segment {
        Segment::MoveTo { x, y } => format!("M{}", at(x, y)),
        Segment::LineTo { x, y } => format!("L{}", at(x, y)),
        Segment::Quadratic { x1, y1, x, y } => format!("Q{} {}", at(x1, y1), at(x, y)),
        Segment::CurveTo { x1, y1, x2, y2, x, y } => {
            format!("C{} {} {}", at(x1, y1), at(x2, y2), at(x, y))
        }
        Segment::ClosePath => "Z".into(),
    });
    commands.collect()
}
