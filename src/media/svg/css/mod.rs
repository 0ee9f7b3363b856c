//! Works out an SVG's styles as a browser does, and leaves them as attributes in the forms that
//! usvg knows. This is for drawing only: a costume's file keeps its CSS.

mod color;
mod sheet;
mod syntax;
pub mod transform;

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use svgtypes::FontShorthand;

use super::super::Excess;
use super::xml::{Element, Node};
pub use sheet::MOST_STYLE_STEPS;
use sheet::Steps;
use syntax::Declaration;

const COLORS: &str = "color fill flood-color lighting-color stop-color stroke";
/// Later passes read these, so they become attributes. Any other property stays in `style`.
const READ_LATER: &str = "clip-path filter font-family font-size font-stretch font-style \
    font-variant font-weight marker-end marker-mid marker-start mask";
const GEOMETRY: &str = "cx cy height r rx ry width x y";
const DEEPEST_VARIABLE: usize = 16;

/// The custom properties of an element and of those around it, the outermost first.
type Variables<'a> = Vec<HashMap<&'a str, &'a str>>;

/// Applies the style sheets and takes them out. Gives their text.
pub fn resolve(root: &mut Element) -> Result<String, Excess> {
    let mut css = String::new();
    root.walk(&mut |element| {
        if element.name == "style" {
            css += &syntax::without_comments(&element.text());
            element.children.clear();
        }
    });
    let steps = Steps::default();
    let mut matches = sheet::matching(root, &css, &steps).into_iter();
    apply(root, &mut matches, &Vec::new(), &steps);
    if steps.are_used_up() { Err(Excess::Styles) } else { Ok(css) }
}

/// `matches` has the style sheets' declarations for each element, in the document's order.
fn apply<'a>(
    element: &mut Element,
    matches: &mut impl Iterator<Item = Vec<Declaration<'a>>>,
    outer: &Variables,
    steps: &Steps,
) {
    let inline = syntax::without_comments(&element.take("style").unwrap_or_default());
    let mut declarations: Vec<Declaration> = matches.next().unwrap_or_default();
    declarations.extend(syntax::declarations(&inline));
    declarations.sort_by_key(|declaration| declaration.is_important);
    let (custom, ordinary): (Vec<_>, Vec<_>) =
        declarations.into_iter().partition(|declaration| declaration.name.starts_with("--"));
    let widened;
    let variables = if custom.is_empty() || !steps.take(outer.iter().map(HashMap::len).sum()) {
        outer
    } else {
        let own = custom.iter().map(|declaration| (declaration.name, declaration.value));
        widened = outer.iter().cloned().chain([own.collect()]).collect();
        &widened
    };

    element.attributes.retain_mut(|(name, value)| {
        if is_among(name, COLORS) || value.starts_with("var(") {
            let filled = substitute(value, variables, 0, steps);
            let plain = if is_among(name, COLORS) { filled.and_then(color::plain) } else { filled };
            return plain.map(|plain| *value = plain).is_some();
        }
        true
    });
    let mut style = String::new();
    for Declaration { name, value, .. } in ordinary {
        let name = name.to_ascii_lowercase();
        match substitute(value, variables, 0, steps) {
            Some(value) if value != "unset" => declare(element, &name, value, &mut style),
            _ => drop(element.take(&name)),
        }
    }
    if !style.is_empty() {
        element.set("style", style);
    }
    for node in &mut element.children {
        if let Node::Element(child) = node {
            apply(child, matches, variables, steps);
        }
    }
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

/// A value that makes no sense changes nothing, so the declaration before it counts.
fn declare(element: &mut Element, name: &str, value: String, style: &mut String) {
    let is_figure = is_among(&element.name, "circle ellipse image rect");
    match name {
        _ if is_among(name, COLORS) => {
            color::plain(value).into_iter().for_each(|color| element.set(name, color));
        }
        _ if is_among(name, READ_LATER) || (is_figure && is_among(name, GEOMETRY)) => {
            element.set(name, value);
        }
        _ if transform::PROPERTIES.contains(&name) => transform::declare(element, name, value),
        "marker" => ["start", "mid", "end"]
            .iter()
            .for_each(|at| element.set(&format!("marker-{at}"), &value)),
        "font" => {
            FontShorthand::from_str(&value).into_iter().for_each(|font| set_font(element, font))
        }
        "d" => {
            if let Some(("path", data)) = syntax::call(&value) {
                element.set("d", data.trim_matches(['"', '\'', ' ']));
            }
        }
        _ if name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
            && !name.starts_with('-')
            && !value.contains([';', '{', '}']) =>
        {
            style.extend([name, ":", &value, ";"]);
        }
        _ => {}
    }
}

fn set_font(element: &mut Element, font: FontShorthand) {
    element.set("font-family", font.font_family);
    element.set("font-size", font.font_size);
    for (name, value) in [
        ("font-style", font.font_style),
        ("font-variant", font.font_variant),
        ("font-weight", font.font_weight),
        ("font-stretch", font.font_stretch),
    ] {
        element.set(name, value.unwrap_or("normal"));
    }
}

/// Fills in each `var()`. `None` if one has neither a value nor a fallback.
fn substitute(value: &str, variables: &Variables, depth: usize, steps: &Steps) -> Option<String> {
    (depth <= DEEPEST_VARIABLE && steps.take(value.len() + variables.len())).then_some(())?;
    let (mut filled, mut rest) = (String::new(), value);
    while let Some((before, after)) = rest.split_once("var(") {
        let (inside, after) = syntax::split_once(after, b")").unwrap_or((after, ""));
        let (name, fallback) = inside.split_once(',').map_or((inside, None), |(a, b)| (a, Some(b)));
        let found = variables.iter().rev().find_map(|scope| scope.get(name.trim()).copied());
        filled += before;
        filled += &substitute(found.or(fallback)?.trim(), variables, depth + 1, steps)?;
        rest = after;
    }
    Some(filled + rest)
}

/// The family and the file of each font that a style sheet holds.
pub fn font_faces(css: &str) -> impl Iterator<Item = (&str, Vec<u8>)> {
    syntax::rules(css).filter(|(name, _)| *name == "@font-face").filter_map(|(_, block)| {
        let value = |name| Some(syntax::declarations(block).find(|it| it.name == name)?.value);
        let data = value("src")?.split_once("base64,")?.1.split([')', '"', '\'']).next()?;
        Some((value("font-family")?.trim_matches(['"', '\'']), BASE64_STANDARD.decode(data).ok()?))
    })
}
