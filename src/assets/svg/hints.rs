//! What the rasteriser has to know and usvg would lose. None of it reaches a costume's file.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use super::super::Unusable;
use super::xml::{self, Element, Node};

/// The id of every path that was a `circle` or an `ellipse`.
pub const ELLIPSE_ID: &str = "ellipse-element";

/// How much narrower than a CJK character the box is that Sans Serif shows in its place.
const SHORTFALL: &str = "0.4em";

fn is_wide(character: char) -> bool {
    character >= '\u{1100}' && character.width() == Some(2)
}

pub fn added(source: &str) -> Result<Cow<'_, str>, Unusable> {
    let has = |tag| source.contains(tag);
    if !(has("<circle") || has("<ellipse") || (has("<text") && source.contains(is_wide))) {
        return Ok(source.into());
    }
    let mut root = xml::parse(source)?;
    let has_styles = has("<style");
    root.walk(&mut |element| match element.name.as_str() {
        // A style may select it by its id.
        "circle" | "ellipse" if !has_styles || element.get("id").is_none() => {
            element.set("id", ELLIPSE_ID)
        }
        "text" => widen(element),
        _ => {}
    });
    Ok(root.to_xml().into())
}

/// Scratch's fonts have no wide characters. A browser finds them elsewhere, an em wide each.
fn widen(text: &mut Element) {
    for node in std::mem::take(&mut text.children) {
        match node {
            Node::Element(mut span) => {
                widen(&mut span);
                text.children.push(Node::Element(span));
            }
            Node::Text(content) => {
                let characters: Vec<char> = content.chars().collect();
                text.children
                    .extend(characters.chunk_by(|&a, &b| is_wide(a) == is_wide(b)).map(run));
            }
        }
    }
}

fn run(characters: &[char]) -> Node {
    let content = Node::Text(characters.iter().collect());
    if !is_wide(characters[0]) {
        return content;
    }
    let span = Element { children: vec![content], ..Element::new("tspan") };
    Node::Element(span.with("font-family", "Sans Serif").with("letter-spacing", SHORTFALL))
}
