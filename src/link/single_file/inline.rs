//! Turns the addresses in markup and in CSS into `data:` URLs, which need no file beside the page.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cssparser::{ParseError, Parser, Token};

use super::modules::Folder;
use crate::diagnostic::{Code, Diagnostic};
use crate::link::media_type::{HTML, media_type};
use crate::link::references;
use crate::syntax::source::Text;

/// A style sheet is packed once for each `@import`, so a few files could otherwise fill any memory.
const MAX_BYTES: usize = 1 << 30;

pub struct Inliner<'a> {
    folder: &'a Folder<'a>,
    /// The style sheets that are being packed, each imported by the one before it.
    open: Vec<String>,
    bytes: usize,
}

/// Where an address leads.
pub enum Target {
    File(String),
    /// Somewhere in or near the folder, where there is no file.
    Missing,
    /// To the web, to a `data:` URL or to a place in the same page.
    Elsewhere,
}

pub fn refusal(base: &str, url: &str, reason: &str) -> Diagnostic {
    Diagnostic::error(Code::SingleFile, format!("{base} refers to {url:?}, {reason}"))
}

impl<'a> Inliner<'a> {
    pub fn new(folder: &'a Folder<'a>) -> Self {
        Self { folder, open: Vec::new(), bytes: 0 }
    }

    /// For an address in the file `base`. Browsers ignore the space round one, and read `\` as `/`.
    pub fn target(&self, base: &str, url: &str) -> Target {
        let url = url.trim_ascii().replace('\\', "/");
        let has_scheme = url.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':'));
        if has_scheme || url.is_empty() || url.starts_with('#') || url.starts_with("//") {
            return Target::Elsewhere;
        }
        let path = match url.strip_prefix('/') {
            Some(from_root) => references::join("", from_root),
            None => references::join(base, &url),
        };
        path.filter(|path| self.folder.contains_key(&**path)).map_or(Target::Missing, Target::File)
    }

    /// The file that the page would load. `None` if the address can stay as it is.
    pub fn file(&self, base: &str, url: &str) -> Result<Option<String>, Diagnostic> {
        match self.target(base, url) {
            Target::File(path) => Ok(Some(path)),
            Target::Elsewhere => Ok(None),
            Target::Missing => Err(refusal(base, url, "which is not a file of the project")
                .hint("Copy the file into the project, or give its whole address on the web.")),
        }
    }

    /// The address to use in the place of `url`.
    pub fn url(&mut self, base: &str, url: &str) -> Result<String, Diagnostic> {
        let Some(path) = self.file(base, url)? else { return Ok(url.to_owned()) };
        let (kind, encoded) = match media_type(&path) {
            HTML => {
                return Err(refusal(base, url, "and one file can hold only one page")
                    .hint("Move that page's contents into index.html."));
            }
            "text/css" => ("text/css;charset=utf-8", BASE64_STANDARD.encode(self.sheet(&path)?)),
            "text/javascript" => ("text/javascript;charset=utf-8", self.encoded(&path)),
            kind => (kind, self.encoded(&path)),
        };
        self.bytes += encoded.len();
        if self.bytes > MAX_BYTES {
            let reason = format!("and the page's files pass the limit of {} MiB", MAX_BYTES >> 20);
            return Err(refusal(base, url, &reason));
        }
        let fragment = url.find('#').map_or("", |at| url[at..].trim_ascii_end());
        Ok(format!("data:{kind};base64,{encoded}{fragment}"))
    }

    fn encoded(&self, path: &str) -> String {
        BASE64_STANDARD.encode(self.folder[path])
    }

    /// A CSS file, packed. Browsers ignore an `@import` that closes a circle.
    pub fn sheet(&mut self, path: &str) -> Result<String, Diagnostic> {
        if self.open.iter().any(|open| open == path) {
            return Ok(String::new());
        }
        self.open.push(path.to_owned());
        let css = self.css(path, &Text::decode(path, self.folder[path])?.code);
        self.open.pop();
        css
    }

    /// A style sheet or a `style` attribute that stands in the file `base`.
    pub fn css(&mut self, base: &str, css: &str) -> Result<String, Diagnostic> {
        let mut addresses = Vec::new();
        find_addresses(&mut Parser::new(css), false, &mut addresses);
        let (mut packed, mut copied) = (String::new(), 0);
        for Address { start, end, url, is_string } in addresses {
            let inlined = self.url(base, &url)?;
            if inlined != url {
                let mut quoted = String::new();
                cssparser::serialize_string(&inlined, &mut quoted)
                    .expect("a String takes any text");
                // Only a fragment can hold this, and in a `style` element it could end the element.
                let quoted = quoted.replace('<', "%3C");
                packed += &css[copied..start];
                packed += &if is_string { quoted } else { format!("url({quoted})") };
                copied = end;
            }
        }
        Ok(packed + &css[copied..])
    }
}

struct Address {
    start: usize,
    end: usize,
    url: String,
    /// `"a.png"`, as against `url(a.png)`.
    is_string: bool,
}

/// `strings_count` inside the functions that take an address in quotes.
fn find_addresses(parser: &mut Parser, strings_count: bool, found: &mut Vec<Address>) {
    // The at-rule that the token before this one began.
    let mut rule = String::new();
    loop {
        parser.skip_whitespace();
        let start = parser.position().byte_index();
        let Ok(token) = parser.next().cloned() else { return };
        let end = parser.position().byte_index();
        let mut descend = |strings_count, found: &mut Vec<Address>| {
            _ = parser.parse_nested_block(|inside| {
                find_addresses(inside, strings_count, found);
                Ok::<_, ParseError<()>>(())
            });
        };
        match &token {
            Token::UnquotedUrl(url) => {
                found.push(Address { start, end, url: url.to_string(), is_string: false })
            }
            Token::QuotedString(url) if strings_count || rule == "import" => {
                found.push(Address { start, end, url: url.to_string(), is_string: true });
            }
            Token::Function(name) => {
                let name = name.to_ascii_lowercase();
                descend(name == "url" || name.ends_with("image-set"), found);
            }
            // The condition of `@supports (background: url(a.png))` loads nothing.
            Token::ParenthesisBlock => {}
            Token::CurlyBracketBlock | Token::SquareBracketBlock => descend(false, found),
            _ => {}
        }
        rule = if let Token::AtKeyword(name) = token {
            name.to_ascii_lowercase()
        } else {
            String::new()
        };
    }
}
