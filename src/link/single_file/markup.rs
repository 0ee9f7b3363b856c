//! Reads index.html: takes out its module scripts, and packs what the rest of it refers to.

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use quick_xml::escape::escape;

use super::PAGE;
use super::inline::{Inliner, Target, refusal};
use crate::diagnostic::{Code, Diagnostic};

/// The kinds of `<link>` whose file a browser loads.
const LOADED_LINKS: [&str; 5] = ["stylesheet", "icon", "apple-touch-icon", "mask-icon", "preload"];
/// These only speed up a server's page, or let it be installed.
const DROPPED_LINKS: [&str; 3] = ["modulepreload", "prefetch", "manifest"];

/// The page in three parts. The loader goes between the first two, and the archive before the last.
#[derive(Default)]
pub struct Markup {
    pub head: String,
    pub middle: String,
    pub tail: String,
    pub scripts: Vec<Script>,
}

pub enum Script {
    File(String),
    /// Its lines have the numbers that they have in the page.
    Inline(String),
}

pub fn read(html: &str, inliner: &mut Inliner) -> Result<Markup, Diagnostic> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let tokens = Tokenizer::new_with_emitter(html, emitter).flatten();
    let mut reader =
        Reader { html, inliner, markup: Markup::default(), copied: 0, has_head: false };
    let (mut open, mut body_end) = (None, html.len());
    for token in tokens {
        match token {
            Token::StartTag(tag) if [&b"script"[..], b"style"].contains(&&**tag.name) => {
                open = Some(Tag::from(tag));
            }
            Token::StartTag(tag) => reader.start_tag(tag.into())?,
            Token::EndTag(end) => match open.take() {
                Some(tag) => reader.raw_element(tag, end.span.start..end.span.end)?,
                None if *end.name == b"body" => body_end = end.span.start,
                None => {}
            },
            _ => {}
        }
    }
    if let Some(Tag { name, .. }) = open {
        return Err(Diagnostic::error(Code::SingleFile, format!("{PAGE} has no </{name}>")));
    }
    let tail = body_end.max(reader.copied);
    reader.replace(tail..tail, "");
    Ok(Markup { tail: html[tail..].to_owned(), ..reader.markup })
}

#[derive(Clone, PartialEq)]
struct Tag {
    name: String,
    attributes: Vec<(String, String)>,
    is_self_closing: bool,
    place: Range<usize>,
}

impl From<StartTag<usize>> for Tag {
    fn from(tag: StartTag<usize>) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            name: text(&tag.name),
            attributes: tag.attributes.iter().map(|(name, it)| (text(name), text(it))).collect(),
            is_self_closing: tag.self_closing,
            place: tag.span.start..tag.span.end,
        }
    }
}

impl Tag {
    fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| &**value)
    }

    /// Whether one of the words of an attribute is among `words`.
    fn has(&self, attribute: &str, words: &[&str]) -> bool {
        let value = self.get(attribute).unwrap_or_default().to_ascii_lowercase();
        value.split_ascii_whitespace().any(|word| words.contains(&word))
    }

    fn to_markup(&self) -> String {
        let each = self.attributes.iter().map(|(name, it)| format!(" {name}=\"{}\"", escape(it)));
        let slash = if self.is_self_closing { " /" } else { "" };
        format!("<{}{}{slash}>", self.name, String::from_iter(each))
    }
}

struct Reader<'a, 'b> {
    html: &'a str,
    inliner: &'a mut Inliner<'b>,
    markup: Markup,
    copied: usize,
    has_head: bool,
}

impl Reader<'_, '_> {
    fn replace(&mut self, place: Range<usize>, text: &str) {
        self.markup.middle.extend([&self.html[self.copied..place.start], text]);
        self.copied = place.end;
    }

    /// The loader comes early, but never before the character set, which browsers seek only at the top.
    fn end_head(&mut self, at: usize) {
        if !std::mem::replace(&mut self.has_head, true) {
            self.replace(at..at, "");
            self.markup.head = std::mem::take(&mut self.markup.middle);
        }
    }

    fn start_tag(&mut self, tag: Tag) -> Result<(), Diagnostic> {
        if tag.name == "link" && tag.has("rel", &DROPPED_LINKS) {
            self.replace(tag.place, "");
            return Ok(());
        }
        let mut packed = tag.clone();
        for (name, value) in &mut packed.attributes {
            *value = self.attribute(&tag, name, value)?;
        }
        if packed != tag {
            // The packed file is not the one that the hash was made of.
            packed.attributes.retain(|(name, _)| name != "integrity");
            self.replace(tag.place.clone(), &packed.to_markup());
        }
        if tag.name == "body" || tag.name == "meta" && tag.get("charset").is_some() {
            self.end_head(tag.place.end);
        }
        Ok(())
    }

    /// A `script` or a `style`, whose end tag is at `end`.
    fn raw_element(&mut self, tag: Tag, end: Range<usize>) -> Result<(), Diagnostic> {
        let inside = tag.place.end..end.start;
        let text = &self.html[inside.clone()];
        if tag.name == "style" {
            let css = self.inliner.css(PAGE, text)?;
            self.replace(inside, &css);
            return Ok(());
        }
        let script = match tag.get("src") {
            _ if !tag.has("type", &["module"]) => None,
            Some(url) => self.inliner.file(PAGE, url)?.map(Script::File),
            None => {
                let lines_above = self.html[..inside.start].matches('\n');
                Some(Script::Inline(lines_above.chain([text]).collect()))
            }
        };
        let Some(script) = script else { return self.start_tag(tag) };
        self.markup.scripts.push(script);
        self.end_head(tag.place.start);
        self.replace(tag.place.start..end.end, "");
        Ok(())
    }

    fn attribute(&mut self, tag: &Tag, name: &str, value: &str) -> Result<String, Diagnostic> {
        let inliner = &mut *self.inliner;
        let file = match inliner.target(PAGE, value) {
            Target::File(path) => Some(path),
            Target::Missing | Target::Elsewhere => None,
        };
        let is_download = file.is_some() && tag.get("download").is_some();
        match (&*tag.name, name, file) {
            (_, "style", _) => inliner.css(PAGE, value),
            (_, "srcset" | "imagesrcset", _) => source_set(value, inliner),
            (_, "src" | "poster" | "background", _) | ("object", "data", _) => {
                inliner.url(PAGE, value)
            }
            ("image" | "feimage" | "script", "href" | "xlink:href", _) => inliner.url(PAGE, value),
            ("link", "href", _) if tag.has("rel", &LOADED_LINKS) => inliner.url(PAGE, value),
            ("a" | "area", "href", _) if is_download => inliner.url(PAGE, value),
            ("a" | "area", "download", _) if value.is_empty() => {
                Ok(match inliner.target(PAGE, tag.get("href").unwrap_or_default()) {
                    Target::File(path) => path.rsplit('/').next().unwrap_or_default().to_owned(),
                    Target::Missing | Target::Elsewhere => String::new(),
                })
            }
            ("a" | "area", "href", Some(path)) if path == PAGE => {
                Ok(value[value.find(['?', '#']).unwrap_or(value.len())..].to_owned())
            }
            ("a" | "area" | "use", "href" | "xlink:href", Some(_)) => {
                Err(refusal(PAGE, value, "which a browser cannot open from inside the page").hint(
                    "Move that file's contents into index.html, or give the link `download`.",
                ))
            }
            ("base", "href", _) => Err(refusal(PAGE, value, "as the base of its addresses")
                .hint("Remove the <base> element, since one file has nothing beside it.")),
            _ => Ok(value.to_owned()),
        }
    }
}

/// `a.png 1x, b.png 2x`. An address ends only at a space, so that it can hold a comma.
fn source_set(mut rest: &str, inliner: &mut Inliner) -> Result<String, Diagnostic> {
    let mut candidates = Vec::new();
    loop {
        rest = rest.trim_start_matches(|it: char| it == ',' || it.is_ascii_whitespace());
        let Some(word) = rest.split_ascii_whitespace().next() else { break };
        let url = word.trim_end_matches(',');
        let after = &rest[url.len()..];
        let (descriptor, others) = after.split_once(',').unwrap_or((after, ""));
        candidates.push(inliner.url(PAGE, url)? + descriptor.trim_ascii_end());
        rest = others;
    }
    Ok(candidates.join(", "))
}
