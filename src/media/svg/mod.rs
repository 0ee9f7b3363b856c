//! Rewrites an SVG so that any browser draws it as Scratch does. Doing so twice changes nothing.

mod css;
mod drawing;
mod frame;
mod letters;
mod reuse;
mod sanitize;
mod scratch2;
mod strokes;
#[cfg(test)]
mod tests;
mod text;
mod xml;

use std::collections::BTreeSet;

use resvg::usvg::{self, roxmltree};

use super::Unusable;
use super::fonts::Fonts;
pub use css::MOST_STYLE_STEPS;
use drawing::Drawing;
pub use drawing::{ELLIPSE_ID, RECTANGLE_ID};
pub use frame::Frame;
pub use reuse::{DEEPEST_REFERENCE, MOST_COPIES};
pub use scratch2::from_scratch2;
pub use xml::DEEPEST;

pub struct Mended {
    pub source: String,
    /// The part of the saved SVG's coordinates that it shows.
    pub frame: Frame,
    /// The letters of its text that no font has.
    pub missing: BTreeSet<char>,
}

pub fn mend(saved: &[u8], fonts: &Fonts) -> Result<Mended, Unusable> {
    let source = String::from_utf8_lossy(saved);
    let original = xml::parse(&source)?;
    let mut root = original.clone();
    sanitize::sanitize(&mut root);
    drawing::check_references(&root)?;
    let frame = frame::settle(&mut root, fonts)?;
    strokes::even_out(&mut root);
    let missing = match frame.size.contains(&0.0) {
        true => BTreeSet::new(),
        false => text::settle(&mut root, frame.size, fonts)?,
    };
    let is_kept = root == original && is_plain_xml(&source);
    Ok(Mended { source: if is_kept { source.into_owned() } else { root.to_xml() }, frame, missing })
}

/// Whether a browser would find in it just what [`xml::parse`] did.
fn is_plain_xml(source: &str) -> bool {
    let is_plain = |document: roxmltree::Document| {
        document.root_element().has_tag_name("svg")
            && !document.descendants().any(|node| node.is_pi())
    };
    !source.contains("<svg:") && roxmltree::Document::parse(source).is_ok_and(is_plain)
}

/// Parses a well-formed SVG for drawing.
pub fn tree(source: &str, fonts: &Fonts) -> Result<usvg::Tree, Unusable> {
    Ok(Drawing::marked(xml::parse(source)?, fonts)?.tree)
}
