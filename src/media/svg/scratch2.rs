//! What Scratch does to an SVG from Scratch 2, which had an SVG dialect of its own.

use svgtypes::Length;

use super::xml::{self, Element, Node};

/// The SVG in today's dialect, or `None` when the bytes are not an SVG.
pub fn from_scratch2(svg: &[u8]) -> Option<Vec<u8>> {
    imagesize::image_type(svg).err()?;
    let mut root = xml::parse(&String::from_utf8_lossy(svg)).ok()?;
    super::sanitize::sanitize(&mut root);
    // With no view box, it gets measured.
    root.take("viewBox");
    root.walk(&mut |element| {
        if element.name == "linearGradient" && element.get("x2").is_none() {
            element.set("x2", "0");
        }
        if element.name == "text" {
            lay_out(element);
        }
        if element.get("stroke").is_some_and(|paint| paint.starts_with("url(#")) {
            element.set("stroke-linejoin", "round");
            element.set("stroke-linecap", "round");
        }
    });
    Some(root.to_xml().into_bytes())
}

/// Text hangs from its transform, ignores `x` and `y`, and breaks at new lines.
fn lay_out(text: &mut Element) {
    // Today's font, its line spacing in ems, and how far it is raised at size 22.
    let (font, spacing, raise) = match text.get("font-family").unwrap_or_default() {
        "" | "Helvetica" | "Sans Serif" => ("Sans Serif", 1.13, 3.0),
        "Donegal" | "Serif" => ("Serif", 1.25, 4.0),
        "Gloria" | "Handwriting" => ("Handwriting", 2.0, 11.0),
        "Mystery" | "Curly" => ("Curly", 1.38, 6.0),
        "Marker" => ("Marker", 1.45, 6.0),
        "Scratch" => ("Scratch", 0.89, 3.0),
        other => (other, 1.2, 0.0),
    };
    text.set("font-family", font.to_owned());
    let size = text.get("font-size").and_then(|size| size.parse::<Length>().ok());
    let size = size.map_or(18.0, |size| size.number);
    let transform = text.get("transform").unwrap_or_default();
    text.set("transform", format!("{transform} translate(2 {})", -raise * size / 22.0));
    text.set("font-size", size.to_string());
    text.set("xml:space", "preserve");
    text.take("x");
    text.take("y");
    if text.elements().next().is_none() {
        let line = |line: &str| {
            let content = Node::Text(if line.is_empty() { " " } else { line }.into());
            let span = Element { children: vec![content], ..Element::new("tspan") };
            Node::Element(span.with("x", "0").with("dy", format!("{spacing}em")))
        };
        text.children = text.text().split('\n').map(line).collect();
    }
}
