//! An SVG as a tree that can be changed. Scratch reads SVG with an HTML parser, so this forgives
//! what that does: unknown entities and prefixes, bare ampersands, and tags left open.

use std::borrow::Cow;

use quick_xml::escape::{escape, partial_escape, resolve_xml_entity, unescape_with};
use quick_xml::events::{BytesStart, Event};
use resvg::tiny_skia::Transform;

use super::super::Unusable;

/// Elements within elements. It bounds the recursion of everything that walks an SVG.
pub const DEEPEST: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Element(Element),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl Into<String>) -> Self {
        self.set(name, value);
        self
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.attributes.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = value.into(),
            None => self.attributes.push((name.into(), value.into())),
        }
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(index).1)
    }

    /// What its `transform` attribute says.
    pub fn transform(&self) -> Transform {
        let Some(Ok(svgtypes::Transform { a, b, c, d, e, f })) =
            self.get("transform").map(str::parse)
        else {
            return Transform::identity();
        };
        Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// Calls `visit` on this element and then on all within it.
    pub fn walk(&mut self, visit: &mut impl FnMut(&mut Element)) {
        visit(self);
        for node in &mut self.children {
            if let Node::Element(element) = node {
                element.walk(visit);
            }
        }
    }

    pub fn any(&self, test: &impl Fn(&Element) -> bool) -> bool {
        test(self) || self.elements().any(|element| element.any(test))
    }

    /// All the text within it.
    pub fn text(&self) -> String {
        let parts = self.children.iter().map(|node| match node {
            Node::Element(element) => Cow::from(element.text()),
            Node::Text(text) => Cow::from(text),
        });
        parts.collect()
    }

    fn push_text(&mut self, text: &str) {
        match self.children.last_mut() {
            Some(Node::Text(before)) => before.push_str(text),
            _ => self.children.push(Node::Text(text.into())),
        }
    }

    pub fn to_xml(&self) -> String {
        let mut xml = String::new();
        self.write(&mut xml);
        xml
    }

    fn write(&self, xml: &mut String) {
        xml.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            let value = if is_bare(value) { value.into() } else { escape(value) };
            xml.extend([" ", name, "=\"", &value, "\""]);
        }
        if self.children.is_empty() {
            return xml.push_str("/>");
        }
        xml.push('>');
        for node in &self.children {
            match node {
                Node::Element(element) => element.write(xml),
                Node::Text(text) if is_bare(text) => xml.push_str(text),
                Node::Text(text) => xml.push_str(&partial_escape(text)),
            }
        }
        xml.extend(["</", &self.name, ">"]);
    }
}

/// The first `svg` element of a document.
pub fn parse(source: &str) -> Result<Element, Unusable> {
    let mut reader = quick_xml::Reader::from_str(source);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    let mut open: Vec<Element> = Vec::new();
    loop {
        let text = match reader.read_event() {
            Ok(Event::Start(tag)) if !open.is_empty() || name_of(tag.name().0) == "svg" => {
                open.push(start(&tag));
                if open.len() > DEEPEST {
                    return Err(Unusable::TooDeep);
                }
                continue;
            }
            Ok(Event::End(tag)) => {
                let name = name_of(tag.name().0);
                let depth = open.iter().rposition(|element| element.name == name);
                match depth.and_then(|depth| close(&mut open, depth)) {
                    Some(root) => return Ok(root),
                    None => continue,
                }
            }
            Ok(Event::Text(text)) => text.xml10_content(),
            Ok(Event::CData(text)) => text.xml10_content(),
            Ok(Event::GeneralRef(name)) => resolve(&format!("&{};", name.xml10_content())).into(),
            Err(quick_xml::Error::IllFormed(_)) => continue,
            Ok(Event::Eof) | Err(_) => return close(&mut open, 0).ok_or(Unusable::NotAnImage),
            Ok(_) => continue,
        };
        if let Some(parent) = open.last_mut() {
            parent.push_text(&legal(&text));
        }
    }
}

/// Closes all but `depth` elements, and gives the root if it is among them.
fn close(open: &mut Vec<Element>, depth: usize) -> Option<Element> {
    while open.len() > depth {
        let element = open.pop()?;
        match open.last_mut() {
            Some(parent) => parent.children.push(Node::Element(element)),
            None => return Some(element),
        }
    }
    None
}

fn name_of(tag: &str) -> &str {
    tag.strip_prefix("svg:").unwrap_or(tag)
}

fn start(tag: &BytesStart) -> Element {
    let attributes = tag.html_attributes().flatten().map(|attribute| {
        let value = match is_bare(&attribute.value) {
            true => attribute.value.into_owned(),
            false => resolve(&attribute.value).replace(['\t', '\n', '\r'], " "),
        };
        (attribute.key.0.to_owned(), value)
    });
    Element { attributes: attributes.collect(), ..Element::new(name_of(tag.name().0)) }
}

/// Whether XML reads and writes the text as it is. Most of a costume is path data or base64, so this
/// has no early exit, which lets the processor test many bytes at once.
fn is_bare(text: &str) -> bool {
    let is_bare =
        |byte| matches!(byte, b' '..=b'~') & !matches!(byte, b'<' | b'>' | b'&' | b'\'' | b'"');
    text.bytes().fold(true, |so_far, byte| so_far & is_bare(byte))
}

/// Replaces references to characters. Text with an unknown one stays as it is.
fn resolve(text: &str) -> String {
    let entity = |name: &str| resolve_xml_entity(name).or((name == "nbsp").then_some("\u{a0}"));
    legal(&unescape_with(text, entity).unwrap_or(text.into())).into_owned()
}

/// Drops the characters that no XML document may hold.
fn legal(text: &str) -> Cow<'_, str> {
    let is_illegal = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    if text.contains(is_illegal) { text.replace(is_illegal, "").into() } else { text.into() }
}
