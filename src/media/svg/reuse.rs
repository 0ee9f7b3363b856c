//! Bounds what references multiply. usvg makes a copy of a mask, a clip, a pattern, a marker or the
//! target of a `use` wherever it is used, so a few lines can stand for millions of elements. This
//! counts the copies before any is made.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use svgtypes::{FilterValue, FilterValueListParser, FuncIRI, IRI, Paint};

use super::super::Excess;
use super::xml::{self, Element, Node};

/// References that lead from one to the next, such as a mask within a mask.
pub const DEEPEST_REFERENCE: usize = 8;
/// Parts that one costume may come to, beyond twice those in its file.
pub const MOST_COPIES: usize = 250_000;

/// Elements that are drawn only where something refers to them.
const DEFINITIONS: &str =
    "clipPath defs filter linearGradient marker mask pattern radialGradient symbol";
const INHERITED: [&str; 5] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end"];

/// The values of [`INHERITED`].
type Inherited<'a> = [&'a str; 5];

/// How one document is reached: as the costume itself, or as an image within it.
#[derive(Clone, Copy)]
pub struct Reach {
    pub depth: usize,
    /// How often it is drawn.
    pub times: usize,
}

impl Reach {
    pub const COSTUME: Self = Self { depth: 0, times: 1 };
}

/// Adds the document's copies to those of its costume. Gives the reach of its images, at the worst.
pub fn count(root: &Element, reach: Reach, copies: &AtomicUsize) -> Result<Reach, Excess> {
    let mut walk = Walk::default();
    let free = 2 * walk.index(root, Inherited::default());
    walk.most = (free + MOST_COPIES.saturating_sub(copies.load(Relaxed))) / reach.times;
    walk.visit(root, Inherited::default(), reach.depth)?;
    copies.fetch_add((walk.parts * reach.times).saturating_sub(free), Relaxed);
    let times = reach.times * walk.images.into_values().max().unwrap_or(1);
    Ok(Reach { depth: walk.deepest_image + 1, times })
}

#[derive(Default)]
struct Walk<'a> {
    /// The first and the last element with each id, and what they inherit.
    targets: HashMap<&'a str, Vec<(&'a Element, Inherited<'a>)>>,
    /// The ids that are being followed. A reference to one of them is a cycle, and draws nothing.
    open: Vec<&'a str>,
    /// Elements within elements, through references too.
    nesting: usize,
    parts: usize,
    most: usize,
    images: HashMap<*const Element, usize>,
    deepest_image: usize,
}

impl<'a> Walk<'a> {
    /// Gives the parts that the file itself holds.
    fn index(&mut self, element: &'a Element, outer: Inherited<'a>) -> usize {
        if let Some(id) = element.get("id") {
            let same = self.targets.entry(id).or_default();
            same.truncate(1);
            same.push((element, outer));
        }
        let inner = inherit(element, outer);
        parts(element) + element.elements().map(|child| self.index(child, inner)).sum::<usize>()
    }

    fn visit(
        &mut self,
        element: &'a Element,
        outer: Inherited<'a>,
        depth: usize,
    ) -> Result<(), Excess> {
        self.parts += parts(element) + if element.name == "text" { text_parts(element) } else { 0 };
        self.nesting += 1;
        if self.parts > self.most {
            return Err(Excess::Copies);
        } else if depth > DEEPEST_REFERENCE || self.nesting > 2 * xml::DEEPEST {
            return Err(Excess::References);
        }
        let inherited = inherit(element, outer);
        for (id, times) in references(element, inherited) {
            (0..times).try_for_each(|_| self.follow(id, None, depth + 1))?;
        }
        let href = element.get("href").or(element.get("xlink:href"));
        match (element.name.as_str(), href.and_then(|href| IRI::from_str(href).ok())) {
            ("use", Some(IRI(id))) => self.follow(id, Some(inherited), depth + 1)?,
            ("feImage", Some(IRI(id))) => self.follow(id, None, depth + 1)?,
            // A gradient or a pattern only takes over another's settings.
            (_, Some(IRI(id))) => self.follow(id, None, depth)?,
            ("image" | "feImage", None) => {
                *self.images.entry(element).or_default() += 1;
                self.deepest_image = self.deepest_image.max(depth);
            }
            _ => {}
        }
        for child in element.elements() {
            match DEFINITIONS.split(' ').any(|name| name == child.name) {
                true => self.parts += 1,
                false => self.visit(child, inherited, depth)?,
            }
        }
        self.nesting -= 1;
        Ok(())
    }

    /// The target inherits from where it stands, unless `from` says otherwise.
    fn follow(
        &mut self,
        id: &'a str,
        from: Option<Inherited<'a>>,
        depth: usize,
    ) -> Result<(), Excess> {
        self.parts += 1;
        if self.open.contains(&id) {
            return Ok(());
        }
        self.open.push(id);
        for (target, outer) in self.targets.get(id).cloned().unwrap_or_default() {
            self.visit(target, from.unwrap_or(outer), depth)?;
        }
        self.open.pop();
        Ok(())
    }
}

fn inherit<'a>(element: &'a Element, outer: Inherited<'a>) -> Inherited<'a> {
    std::array::from_fn(|at| {
        let own = element.get(INHERITED[at]);
        own.filter(|it| *it != "inherit" && !it.starts_with("context-")).unwrap_or(outer[at])
    })
}

/// The ids that an element's properties name, and how often each is drawn.
fn references<'a>(element: &'a Element, inherited: Inherited<'a>) -> Vec<(&'a str, usize)> {
    let target = |value| FuncIRI::from_str(value).ok().map(|FuncIRI(id)| id);
    let own = ["mask", "clip-path"].iter().filter_map(|name| target(element.get(name)?));
    let mut found: Vec<_> = own.map(|id| (id, 1)).collect();
    let filters = FilterValueListParser::from(element.get("filter").unwrap_or("none"));
    for filter in filters.map_while(Result::ok) {
        if let FilterValue::Url(id) = filter {
            found.push((id, 1));
        }
    }
    let is_shape = "circle ellipse line path polygon polyline rect text textPath tspan"
        .split(' ')
        .any(|name| name == element.name);
    if is_shape {
        let [fill, stroke, start, middle, end] = inherited;
        for paint in [fill, stroke] {
            if let Ok(Paint::FuncIRI(id, _)) = Paint::from_str(paint) {
                found.push((id, 1));
            }
        }
        found.extend([start, end].into_iter().filter_map(target).map(|id| (id, 1)));
        found.extend(target(middle).map(|id| (id, corners(element))));
    }
    found
}

fn corners(shape: &Element) -> usize {
    match (shape.get("d"), shape.get("points")) {
        (Some(data), _) => {
            svgtypes::SimplifyingPathParser::from(data).map_while(Result::ok).count()
        }
        (_, Some(points)) => svgtypes::PointsParser::from(points).count(),
        _ => 8,
    }
}

/// An element is one part, and one more for each 200 bytes of its attributes.
fn parts(element: &Element) -> usize {
    1 + element.attributes.iter().map(|(_, value)| value.len()).sum::<usize>() / 200
}

/// Each letter becomes an outline. usvg also lays out a whole line once for each span in it.
fn text_parts(text: &Element) -> usize {
    /// Each line is its letters and its spans.
    fn lines(element: &Element, found: &mut Vec<[usize; 2]>) {
        if found.is_empty() || element.get("x").or(element.get("y")).is_some() {
            found.push([0, 0]);
        }
        for node in &element.children {
            match (node, found.last_mut()) {
                (Node::Element(span), _) => lines(span, found),
                (Node::Text(text), Some([letters, spans])) => {
                    *letters += text.chars().count();
                    *spans += 1;
                }
                (Node::Text(_), None) => {}
            }
        }
    }
    let mut found = Vec::new();
    lines(text, &mut found);
    let parts = |[letters, spans]: [usize; 2]| letters.saturating_mul(2 + spans / 8);
    found.into_iter().map(parts).fold(0, usize::saturating_add).min(usize::MAX / 4)
}
