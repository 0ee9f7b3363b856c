//! Transforms as CSS writes them: with units, and about a point of the element's own box.

use std::collections::HashMap;

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, Node, Tree};
use svgtypes::{Angle, Length, LengthUnit, TransformOrigin};

use super::super::frame;
use super::super::xml::Element;
use super::syntax;

/// The first four are in the order in which they apply.
pub const PROPERTIES: [&str; 6] =
    ["translate", "rotate", "scale", "transform", "transform-origin", "transform-box"];

/// Keeps a property for [`place`], apart from the attribute of its name, which has another syntax.
pub fn declare(element: &mut Element, name: &str, value: String) {
    match name {
        "transform-origin" => element.set(name, value),
        "transform" if functions(&value, [1.0; 2]).is_none() => {}
        _ => element.set(&format!("css-{name}"), value),
    }
}

fn has_own_box(element: &Element) -> bool {
    element.get("css-transform-box").is_some_and(|kind| kind != "view-box")
}

/// Gives an id to each element whose box has to be measured, and tells whether there is one.
pub fn name_boxes(root: &mut Element) -> bool {
    let mut count = 0;
    root.walk(&mut |element| {
        if has_own_box(element) {
            count += 1;
            if element.get("id").is_none() {
                element.set("id", format!("measured-{count}"));
            }
        }
    });
    count > 0
}

/// Writes the properties as one `transform` attribute. The boxes are taken from `measured`.
pub fn place(root: &mut Element, measured: Option<&Tree>) {
    let mut boxes = HashMap::new();
    measured.into_iter().for_each(|tree| gather_boxes(tree.root(), &mut boxes));
    let view = root.get("viewBox").and_then(frame::view_box).map_or([100.0; 2], |view| view.size);
    root.walk(&mut |element| {
        if element.attributes.iter().any(|(name, _)| name.starts_with("css-")) {
            let own =
                element.get("id").filter(|_| has_own_box(element)).and_then(|id| boxes.get(id));
            let (corner, size) =
                own.map_or(([0.0; 2], view), |it| ([it.x(), it.y()], [it.width(), it.height()]));
            let Transform { sx, ky, kx, sy, tx, ty } = combined(element, corner, size);
            element.take("transform-origin");
            element.set("transform", format!("matrix({sx} {ky} {kx} {sy} {tx} {ty})"));
        }
    });
}

fn gather_boxes<'a>(group: &'a Group, boxes: &mut HashMap<&'a str, Rect>) {
    for node in group.children() {
        boxes.extend(node.bounding_box().map(|bounds| (node.id(), bounds)));
        if let Node::Group(group) = node {
            gather_boxes(group, boxes);
        }
    }
}

fn combined(element: &Element, corner: [f32; 2], size: [f32; 2]) -> Transform {
    let origin = element.get("transform-origin").and_then(|it| it.parse::<TransformOrigin>().ok());
    let offsets = origin.map_or([Length::zero(); 2], |origin| [origin.x_offset, origin.y_offset]);
    let [x, y] = [0, 1].map(|axis| corner[axis] + distance(offsets[axis], size[axis]));
    let single = PROPERTIES[..3].iter().filter_map(|name| {
        let arguments = Vec::from_iter(element.get(&format!("css-{name}"))?.split_whitespace());
        function(name, &arguments, size)
    });
    let list = element.get("css-transform").and_then(|list| functions(list, size));
    let parts = single.chain([list.unwrap_or_else(|| element.transform())]);
    parts
        .fold(Transform::from_translate(x, y), |all, part| all.pre_concat(part))
        .pre_translate(-x, -y)
}

fn distance(length: Length, whole: f32) -> f32 {
    let share = (length.unit == LengthUnit::Percent).then(|| length.number as f32 / 100.0 * whole);
    share.or_else(|| frame::in_pixels(length)).unwrap_or_default()
}

/// `None` if any of them is malformed. Percentages are of `size`.
fn functions(list: &str, size: [f32; 2]) -> Option<Transform> {
    let list = list.trim().to_ascii_lowercase();
    let mut calls = list.split_inclusive(')').filter(|_| list != "none");
    calls.try_fold(Transform::identity(), |all, text| {
        let (name, arguments) = syntax::call(text)?;
        let arguments = Vec::from_iter(arguments.split(',').map(str::trim));
        Some(all.pre_concat(function(name, &arguments, size)?))
    })
}

fn function(name: &str, arguments: &[&str], [width, height]: [f32; 2]) -> Option<Transform> {
    let length = |text: &str, whole| Some(distance(text.parse().ok()?, whole));
    let number = |text: &str| length(text, 1.0);
    let angle = |text: &str| {
        let has_unit = text.ends_with(char::is_alphabetic) || text == "0";
        text.parse::<Angle>().ok().filter(|_| has_unit).map(|angle| angle.to_degrees() as f32)
    };
    let slope = |text: &str| Some(angle(text)?.to_radians().tan());
    Some(match (name, arguments) {
        ("translate" | "translatex", [x]) => Transform::from_translate(length(x, width)?, 0.0),
        ("translatey", [y]) => Transform::from_translate(0.0, length(y, height)?),
        ("translate" | "translate3d", [x, y, ..]) => {
            Transform::from_translate(length(x, width)?, length(y, height)?)
        }
        ("translatez" | "scalez" | "perspective", [_]) => Transform::identity(),
        ("scale", [both]) => Transform::from_scale(number(both)?, number(both)?),
        ("scale" | "scale3d", [x, y, ..]) => Transform::from_scale(number(x)?, number(y)?),
        ("scalex", [x]) => Transform::from_scale(number(x)?, 1.0),
        ("scaley", [y]) => Transform::from_scale(1.0, number(y)?),
        ("rotate" | "rotatez", [turn]) => Transform::from_rotate(angle(turn)?),
        ("rotatex", [turn]) => Transform::from_scale(1.0, angle(turn)?.to_radians().cos()),
        ("rotatey", [turn]) => Transform::from_scale(angle(turn)?.to_radians().cos(), 1.0),
        ("skew" | "skewx", [x]) => Transform::from_skew(slope(x)?, 0.0),
        ("skewy", [y]) => Transform::from_skew(0.0, slope(y)?),
        ("skew", [x, y]) => Transform::from_skew(slope(x)?, slope(y)?),
        ("matrix", [a, b, c, d, e, f]) | ("matrix3d", [a, b, _, _, c, d, .., e, f, _, _]) => {
            let [a, b, c, d, e, f] = [a, b, c, d, e, f].map(|term| number(term));
            Transform::from_row(a?, b?, c?, d?, e?, f?)
        }
        _ => return None,
    })
}
