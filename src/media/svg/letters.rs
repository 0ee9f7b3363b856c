//! Gives each letter of an SVG its font. Left to itself, usvg would set a whole line in another
//! font for the sake of one letter, and would draw nothing bold.

use std::collections::BTreeSet;

use svgtypes::parse_font_families;
use unicode_width::UnicodeWidthChar;

use super::super::fonts::{self, Fonts, SANS_SERIF, Source};
use super::xml::{Element, Node};

/// How much narrower than a CJK character the box is that Sans Serif shows in its place.
const SHORTFALL: &str = "0.4em";
/// The stroke with which Chromium thickens a font that has no bold.
const THICKENING: &str = "0.035em";

/// What became of a document's text.
#[derive(Default)]
pub struct Lettering {
    /// The faces that were asked for by name, and that drew something.
    pub named: BTreeSet<usize>,
    /// The letters that no font has.
    pub missing: BTreeSet<char>,
    /// Whether some letter is not quite as a browser would draw it.
    pub is_approximate: bool,
    pub needs_given_font: bool,
}

/// What a text inherits.
#[derive(Clone, Default)]
struct Style {
    family: String,
    fill: Option<String>,
    is_stroked: bool,
    is_bold: bool,
    is_slanted: bool,
    is_in_text: bool,
}

impl Style {
    fn within(&self, element: &Element) -> Self {
        let own = |name| element.get(name).map(str::trim).filter(|value| *value != "inherit");
        let is_bold =
            |weight: &str| weight.starts_with("bold") || weight.parse().unwrap_or(0) >= 600;
        Self {
            family: own("font-family").unwrap_or(&self.family).into(),
            fill: own("fill").or(self.fill.as_deref()).map(str::to_owned),
            is_stroked: own("stroke").map_or(self.is_stroked, |paint| paint != "none"),
            is_bold: own("font-weight").map_or(self.is_bold, is_bold),
            is_slanted: own("font-style").map_or(self.is_slanted, |style| style != "normal"),
            is_in_text: element.name == "text"
                || (self.is_in_text && !["title", "desc"].contains(&&*element.name)),
        }
    }
}

/// How a letter is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Glyph {
    In(usize),
    /// No font has it. A browser would find it elsewhere, an em wide, so its box is widened.
    WideBox,
}

/// The styles must have been resolved.
pub fn assign(root: &mut Element, fonts: &Fonts) -> Lettering {
    if !root.any(&|element| element.name == "text") {
        return Lettering::default();
    }
    let has = fonts.0.iter().map(|face| face.letters()).collect();
    let mut setter = Setter { fonts, has, lettering: Lettering::default() };
    setter.element(root, &Style::default());
    setter.lettering
}

struct Setter<'a, F> {
    fonts: &'a Fonts,
    /// For each face, a test for its letters.
    has: Vec<F>,
    lettering: Lettering,
}

impl<F: Fn(char) -> bool> Setter<'_, F> {
    fn element(&mut self, element: &mut Element, outer: &Style) {
        let style = outer.within(element);
        for mut node in std::mem::take(&mut element.children) {
            match &mut node {
                Node::Text(text) if style.is_in_text => {
                    element.children.extend(self.spans(text, &style));
                    continue;
                }
                Node::Element(child) => self.element(child, &style),
                Node::Text(_) => {}
            }
            element.children.push(node);
        }
    }

    fn spans(&mut self, text: &str, style: &Style) -> Vec<Node> {
        let families = parse_font_families(&style.family).unwrap_or_default();
        let (chosen, is_exact) = self.fonts.choose(&families);
        let order = Vec::from_iter([chosen].into_iter().chain(self.fonts.fallbacks()));
        let mut glyphs: Vec<(char, Glyph)> = Vec::new();
        for letter in text.chars() {
            let before = glyphs.last().map(|&(_, glyph)| glyph);
            let found = order.iter().copied().find(|&face| self.has[face](letter));
            let glyph = match found {
                _ if is_unseen(letter) && found.is_none() => before.unwrap_or(Glyph::In(chosen)),
                None if is_wide(letter) => Glyph::WideBox,
                _ => Glyph::In(found.unwrap_or(chosen)),
            };
            if !is_unseen(letter) {
                self.note(letter, found, is_exact.then_some(chosen), style);
            }
            glyphs.push((letter, glyph));
        }
        // usvg garbles a line in which two fonts join letters in different ways. Such a text gets
        // the font that has most of it, and usvg's own fallback for the rest.
        let mut others = Vec::new();
        if text.contains(may_join) {
            let count =
                |&face: &usize| text.chars().filter(|&letter| self.has[face](letter)).count();
            let best = order.iter().copied().rev().max_by_key(count).unwrap_or(chosen);
            for (_, glyph) in &mut glyphs {
                if let Glyph::In(face) = *glyph
                    && face != best
                {
                    others.extend((!others.contains(&face)).then_some(face));
                    *glyph = Glyph::In(best);
                    self.lettering.is_approximate = true;
                }
            }
        }
        let runs = glyphs.chunk_by(|(_, a), (_, b)| a == b);
        runs.map(|run| Node::Element(self.span(run, &others, style))).collect()
    }

    /// `named` is the face that the text asks for, if that one is at hand.
    fn note(&mut self, letter: char, found: Option<usize>, named: Option<usize>, style: &Style) {
        let lettering = &mut self.lettering;
        lettering.is_approximate |= found.is_none() || found != named;
        lettering.is_approximate |= style.is_bold || style.is_slanted;
        match found {
            None => drop(lettering.missing.insert(letter)),
            Some(face) if self.fonts.0[face].source == Source::Fallback => {
                lettering.needs_given_font = true;
            }
            Some(face) => lettering.named.extend(named.filter(|&named| named == face)),
        }
    }

    fn span(&self, run: &[(char, Glyph)], others: &[usize], style: &Style) -> Element {
        let text = Node::Text(run.iter().map(|&(letter, _)| letter).collect());
        let span = Element { children: vec![text], ..Element::new("tspan") };
        let Glyph::In(face) = run[0].1 else {
            let span = span.with("font-family", fonts::family_of([SANS_SERIF]));
            return span.with("letter-spacing", SHORTFALL);
        };
        let family = fonts::family_of([face].into_iter().chain(others.iter().copied()));
        let span = span.with("font-family", family);
        if !style.is_bold || style.is_stroked || self.fonts.0[face].has_bold() {
            return span;
        }
        span.with("stroke", style.fill.as_deref().unwrap_or("black"))
            .with("stroke-width", THICKENING)
            .with("stroke-dasharray", "none")
    }
}

fn is_wide(letter: char) -> bool {
    letter >= '\u{1100}' && letter.width() == Some(2)
}

/// Spaces, joiners and the signs that choose a variant.
fn is_unseen(letter: char) -> bool {
    letter.is_control()
        || (letter.is_whitespace() && !is_wide(letter))
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
            && letter.width() == Some(0)
}

/// Combining marks, and the scripts from Hebrew and Arabic to those of India and South-East Asia.
fn may_join(letter: char) -> bool {
    ('\u{590}'..'\u{1e00}').contains(&letter) || letter.width() == Some(0)
}
