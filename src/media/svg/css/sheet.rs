//! Finds the rules of the style sheets that apply to each element.

use std::cell::Cell;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::super::xml::Element;
use super::syntax::{self, Declaration};

/// A short selector can take any time to match, and a variable can grow to any length.
pub const MOST_STYLE_STEPS: usize = 50_000_000;
/// What it counts to hold one declaration for one element.
const DECLARATION_STEPS: usize = 30;

#[derive(Default)]
pub struct Steps(Cell<usize>);

impl Steps {
    /// Whether the work may go on.
    pub fn take(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_add(steps));
        !self.are_used_up()
    }

    pub fn are_used_up(&self) -> bool {
        self.0.get() > MOST_STYLE_STEPS
    }
}

/// An element, with the indices of the relatives that a selector can ask for.
struct Entry<'a> {
    element: &'a Element,
    parent: Option<usize>,
    before: Option<usize>,
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    entries: &'a [Entry<'a>],
    at: usize,
    steps: &'a Steps,
}

/// For each element in the document's order, its declarations with the weakest first.
pub fn matching<'a>(root: &Element, css: &'a str, steps: &Steps) -> Vec<Vec<Declaration<'a>>> {
    let (mut blocks, mut selectors) = (Vec::new(), Vec::new());
    for (list, block) in rules(css) {
        // simplecss has no `:root`, which is where variables are mostly set.
        let list = syntax::split(list, b",").map(|it| if it == ":root" { "svg" } else { it });
        selectors.extend(list.filter_map(Selector::parse).map(|it| (it, blocks.len())));
        blocks.push(Vec::from_iter(syntax::declarations(block)));
    }
    if selectors.is_empty() {
        return Vec::new();
    }
    selectors.sort_by_cached_key(|(selector, _)| selector.specificity());
    let mut entries = Vec::new();
    list(root, None, None, &mut entries);
    let declarations = |at| {
        let cursor = Cursor { entries: &entries, at, steps };
        let tried = selectors.iter().take_while(|_| steps.take(1));
        let found = tried.filter(|(it, _)| it.matches(&cursor)).map(|&(_, block)| &blocks[block]);
        found
            .filter(|block| steps.take(DECLARATION_STEPS * block.len()))
            .flatten()
            .copied()
            .collect()
    };
    (0..entries.len()).map(declarations).collect()
}

/// Those for a screen with a light colour scheme. Any other condition counts as false.
fn rules(css: &str) -> impl Iterator<Item = (&str, &str)> {
    syntax::rules(css).flat_map(|(before, block)| match before.replace(' ', "").as_str() {
        "@mediascreen" | "@mediaall" | "@media(prefers-color-scheme:light)" => {
            syntax::rules(block).collect()
        }
        other if other.starts_with('@') => Vec::new(),
        _ => vec![(before, block)],
    })
}

fn list<'a>(
    element: &'a Element,
    parent: Option<usize>,
    before: Option<usize>,
    entries: &mut Vec<Entry<'a>>,
) {
    let (own, mut last) = (entries.len(), None);
    entries.push(Entry { element, parent, before });
    for child in element.elements() {
        list(child, Some(own), last.replace(entries.len()), entries);
    }
}

impl Cursor<'_> {
    fn go(&self, to: Option<usize>) -> Option<Self> {
        to.filter(|_| self.steps.take(1)).map(|at| Self { at, ..*self })
    }
}

impl simplecss::Element for Cursor<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.go(self.entries[self.at].parent)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.go(self.entries[self.at].before)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.entries[self.at].element.name == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.entries[self.at].element.get(name);
        value.is_some_and(|value| self.steps.take(value.len() / 16) && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.entries[self.at].before.is_none()
    }
}
