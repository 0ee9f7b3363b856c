//! Makes an SVG's text show without Scratch's fonts at hand.

use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::usvg::{Indent, WriteOptions};

use super::super::Unusable;
use super::xml::{self, Element, Node};
use super::{Fonts, frame};

/// No font of Scratch's has the letters of a script from here on: Armenian, Hebrew, Arabic, CJK.
const FIRST_FOREIGN: char = '\u{530}';

/// Turns text into outlines. Text that needs a font of the browser's stays text, and then takes
/// along those of Scratch's that it uses, which are far larger than outlines.
pub fn settle(root: &mut Element, size: [f32; 2]) -> Result<(), Unusable> {
    let is_text = |element: &Element| element.name == "text";
    let has_fonts =
        |element: &Element| element.name == "style" && element.text().contains("@font-face");
    if !root.any(&is_text) || root.any(&has_fonts) {
        return Ok(());
    }
    let fonts = Fonts::default();
    let tree = super::parse(&root.to_xml(), &fonts)?;
    let is_native = |c: char| c < FIRST_FOREIGN && !c.is_whitespace();
    if !fonts.fell_short() {
        let options =
            WriteOptions { coordinates_precision: 4, indent: Indent::None, ..Default::default() };
        *root = xml::parse(&tree.to_string(&options))?;
        frame::set_size(root, size);
        super::sanitize::sanitize(root);
        super::strokes::even_out(root);
    } else if root.any(&|element| is_text(element) && element.text().contains(is_native)) {
        let faces = fonts.named().map(|(name, bytes)| {
            let data = BASE64_STANDARD.encode(bytes);
            format!("@font-face{{font-family:\"{name}\";src:url(data:font/ttf;base64,{data})}}")
        });
        for face in faces {
            let style = Element { children: vec![Node::Text(face)], ..Element::new("style") };
            root.children.push(Node::Element(style));
        }
    }
    Ok(())
}
