//! Removes what Scratch removes: scripts, links, references to other files, and with them `use`
//! and the steps of filters.

use super::xml::{Element, Node};

pub const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

/// The elements that Scratch keeps and that have a part in a still picture.
const KEPT: &str = "circle clipPath defs desc ellipse filter g image line linearGradient marker \
    mask path pattern polygon polyline radialGradient rect stop style svg switch symbol text \
    textPath title tspan";

/// Attributes that would change the picture, had Scratch not dropped them.
const DROPPED: [&str; 3] = ["dominant-baseline", "fr", "vector-effect"];

pub fn sanitize(root: &mut Element) {
    clean(root);
    root.set("xmlns", SVG_NAMESPACE);
    if root.any(&|element| element.get("xlink:href").is_some()) {
        root.set("xmlns:xlink", XLINK_NAMESPACE);
    }
}

fn clean(element: &mut Element) {
    if let Some(view_box) = element.take("viewbox") {
        element.set("viewBox", view_box);
    }
    let is_image = element.name == "image";
    element.attributes.retain(|(name, value)| is_allowed(name, value, is_image));
    if is_image {
        mend_image(element);
    }
    if element.name == "style" && !element.children.is_empty() {
        element.children = vec![Node::Text(local_css(&element.text()))];
    }
    for node in std::mem::take(&mut element.children) {
        adopt(node, &mut element.children);
    }
}

fn adopt(node: Node, siblings: &mut Vec<Node>) {
    let Node::Element(mut element) = node else { return siblings.push(node) };
    if let Some(name) = KEPT.split(' ').find(|name| name.eq_ignore_ascii_case(&element.name)) {
        name.clone_into(&mut element.name);
        clean(&mut element);
        siblings.push(Node::Element(element));
    } else if !["foreignobject", "metadata", "script"].contains(&&*element.name.to_lowercase()) {
        element.children.into_iter().for_each(|child| adopt(child, siblings));
    }
}

fn is_allowed(name: &str, value: &str, is_image: bool) -> bool {
    match name {
        "href" | "xlink:href" => {
            let target = value.trim_start();
            target.starts_with('#') || (is_image && is_data(target))
        }
        "xmlns" => value == SVG_NAMESPACE,
        "xmlns:xlink" => value == XLINK_NAMESPACE,
        "xml:space" => true,
        _ => {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
                && !name.to_ascii_lowercase().starts_with("on")
                && !DROPPED.contains(&name)
                && (name.starts_with("data-") || !reaches_out(value))
        }
    }
}

fn is_data(target: &str) -> bool {
    target.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Whether a piece of CSS may name another file. An escape can spell `url`.
fn reaches_out(css: &str) -> bool {
    if !css.contains(['(', '@', '\\']) {
        return false;
    }
    let css = css.to_ascii_lowercase();
    let mut targets =
        css.split("url(").skip(1).map(|rest| rest.trim_start_matches([' ', '"', '\'']));
    ["\\", "@import", "image-set("].iter().any(|sign| css.contains(sign))
        || targets.any(|target| !target.starts_with('#') && !is_data(target))
}

fn local_css(css: &str) -> String {
    let pieces = css.split_inclusive([';', '{', '}']).map(|piece| match reaches_out(piece) {
        true => &piece[piece.trim_end_matches(['{', '}']).len()..],
        false => piece,
    });
    pieces.collect()
}

/// Scratch never smooths a bitmap within an SVG, and puts right a media type that Photoshop writes.
fn mend_image(image: &mut Element) {
    let style = image.get("style").unwrap_or_default();
    if !style.contains("image-rendering") {
        image.set("style", format!("image-rendering:pixelated;{style}"));
    }
    if let Some(data) = image.get("xlink:href").and_then(|href| href.strip_prefix("data:img/png")) {
        image.set("xlink:href", format!("data:image/png{data}"));
    }
}
