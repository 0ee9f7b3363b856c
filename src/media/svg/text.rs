//! Makes an SVG's text show without the project's fonts at hand.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::usvg::{Indent, WriteOptions};

use super::super::Unusable;
use super::super::fonts::{Fonts, Source};
use super::drawing::Drawing;
use super::frame;
use super::xml::{self, Element, Node};

/// Turns text into outlines. Text that a browser draws better stays text, and then takes along the
/// fonts that it names, which are far larger than outlines. Gives the letters that no font has.
pub fn settle(
    root: &mut Element,
    size: [f32; 2],
    fonts: &Fonts,
) -> Result<BTreeSet<char>, Unusable> {
    let has_fonts =
        |element: &Element| element.name == "style" && element.text().contains("@font-face");
    if !root.any(&|element| element.name == "text") {
        return Ok(BTreeSet::new());
    }
    let Drawing { tree, lettering } = Drawing::of(root.clone(), fonts)?;
    // A font that the user gave is nowhere else, so only outlines can carry its letters.
    let is_outlined = match lettering.needs_given_font {
        true => lettering.missing.is_empty(),
        false => !lettering.is_approximate && !root.any(&has_fonts),
    };
    if is_outlined {
        let options =
            WriteOptions { coordinates_precision: 4, indent: Indent::None, ..Default::default() };
        *root = xml::parse(&tree.to_string(&options))?;
        frame::set_size(root, size);
        super::sanitize::sanitize(root);
        super::strokes::even_out(root);
        return Ok(BTreeSet::new());
    }
    let named = lettering.named.iter().filter_map(|&face| fonts.0.get(face));
    for face in named.filter(|face| face.source == Source::Project) {
        let family = face.family.replace(['"', '\\', '\n'], "");
        let data = BASE64_STANDARD.encode(face.bytes());
        let rule =
            format!("@font-face{{font-family:\"{family}\";src:url(data:font/ttf;base64,{data})}}");
        let style = Element { children: vec![Node::Text(rule)], ..Element::new("style") };
        root.children.push(Node::Element(style));
    }
    Ok(lettering.missing)
}
