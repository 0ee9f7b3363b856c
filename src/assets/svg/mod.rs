//! Rewrites an SVG so that any browser draws it as Scratch does. Doing so twice changes nothing.

mod frame;
mod hints;
mod sanitize;
mod scratch2;
mod strokes;
mod text;
mod xml;

use resvg::usvg::{self, ImageHrefResolver, roxmltree};

use super::Unusable;
use super::fonts::Fonts;
use crate::runtime::stage::shapes::MOST_PIXELS;
pub use frame::Frame;
pub use hints::ELLIPSE_ID;
pub use scratch2::from_scratch2;
pub use xml::DEEPEST;

/// The mended SVG, and the part of the saved one's coordinates that it shows.
pub fn mend(saved: &[u8]) -> Result<(String, Frame), Unusable> {
    let source = String::from_utf8_lossy(saved);
    let original = xml::parse(&source)?;
    let mut root = original.clone();
    sanitize::sanitize(&mut root);
    let frame = frame::settle(&mut root)?;
    strokes::even_out(&mut root);
    if !frame.size.contains(&0.0) {
        text::settle(&mut root, frame.size)?;
    }
    let is_kept = root == original && is_plain_xml(&source);
    Ok((if is_kept { source.into_owned() } else { root.to_xml() }, frame))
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
    parse(&hints::added(source)?, fonts)
}

/// It can load no file, and no bitmap past the limit.
fn parse(source: &str, fonts: &Fonts) -> Result<usvg::Tree, Unusable> {
    let embedded = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(move |media_type, bytes, options, resolvers| {
            let size = imagesize::blob_size(&bytes);
            let is_huge =
                size.is_ok_and(|size| size.width.saturating_mul(size.height) > MOST_PIXELS);
            if is_huge { None } else { embedded(media_type, bytes, options, resolvers) }
        }),
        resolve_string: Box::new(|_, _, _| None),
    };
    let options =
        usvg::Options { font_size: 16.0, max_depth: 2 * DEEPEST as u32, ..Default::default() };
    usvg::Tree::from_str(source, &options, &usvg::Resolvers { image_href, font: fonts })
        .map_err(|error| Unusable::Undrawable(error.to_string()))
}
