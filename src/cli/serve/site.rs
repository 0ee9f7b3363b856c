//! The last good build, by URL. It is held in memory, so no request reaches the file system.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use crate::link::media_type;
use crate::output::File;

const PAGE: &str = "index.html";
/// No build has a hidden file, so these two take the place of none.
const STATUS: &str = ".serve/status";
const RELOADER: &str = ".serve/reload.js";
const EMPTY_PAGE: &str = r#"<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">"#;

#[derive(Default)]
pub struct Site {
    files: HashMap<String, Arc<[u8]>>,
    /// A hash of the files, so that a page that outlives the server follows the next one.
    version: String,
    /// Why the latest build failed, if it did.
    pub errors: String,
    /// The warnings of the last good build that have a place in a file.
    pub warnings: String,
}

pub struct Reply {
    pub status: u16,
    pub kind: &'static str,
    pub body: Arc<[u8]>,
}

impl Reply {
    pub fn text(status: u16, text: &str) -> Self {
        Self { status, kind: "text/plain; charset=utf-8", body: text.as_bytes().into() }
    }
}

impl Site {
    pub fn publish(&mut self, files: Vec<File>) {
        let mut hasher = DefaultHasher::new();
        files.iter().for_each(|file| (&file.path, &file.bytes).hash(&mut hasher));
        *self = Self {
            files: files.into_iter().map(|file| (file.path, file.bytes.into())).collect(),
            version: format!("{:x}", hasher.finish()),
            ..Self::default()
        };
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    /// `path` is a URL's, without its query.
    pub fn get(&self, path: &str) -> Reply {
        let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        let path = if path.is_empty() { PAGE } else { &path };
        let body = match (path, self.files.get(path)) {
            (STATUS, _) => {
                let status = serde_json::json!({ "version": self.version, "errors": self.errors, "warnings": self.warnings });
                status.to_string().into_bytes().into()
            }
            (RELOADER, _) => include_bytes!("reload.js").as_slice().into(),
            (PAGE, None) => self.reloading(EMPTY_PAGE.as_bytes()),
            (_, Some(page)) if path.ends_with(".html") => self.reloading(page),
            (_, Some(bytes)) => bytes.clone(),
            (_, None) => return Reply::text(404, "The project has no such file."),
        };
        Reply { status: 200, kind: media_type(path), body }
    }

    /// A page that follows the builds. The script comes first, where no broken tag can swallow it.
    fn reloading(&self, page: &[u8]) -> Arc<[u8]> {
        let script =
            format!(r#"<script type="module" src="/{RELOADER}?{}"></script>"#, self.version);
        let page = as_text(page);
        let (doctype, rest) = page.split_at(after_doctype(&page).unwrap_or(0));
        [doctype, &script, rest].concat().into_bytes().into()
    }
}

/// As a browser would read it: UTF-8, unless a byte order mark says UTF-16.
fn as_text(page: &[u8]) -> String {
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match page {
        [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
        [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
        _ => return String::from_utf8_lossy(page).trim_start_matches('\u{feff}').to_owned(),
    };
    String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}

/// Only comments may come before the doctype, or the browser lays the page out in its quirks mode.
fn after_doctype(page: &str) -> Option<usize> {
    let mut rest = page.trim_ascii_start();
    while let Some(comment) = rest.strip_prefix("<!--") {
        rest = comment.split_once("-->")?.1.trim_ascii_start();
    }
    rest.get(.."<!doctype".len()).filter(|start| start.eq_ignore_ascii_case("<!doctype"))?;
    Some(page.len() - rest.split_once('>')?.1.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(code: &str) -> Site {
        let mut site = Site::default();
        site.publish(vec![File::new(PAGE, "<p>"), File::new("größe 1.js", code)]);
        site
    }

    #[test]
    fn urls_name_the_files_of_the_build() {
        let site = site("code");
        let reply = site.get("/gr%C3%B6%C3%9Fe%201.js");
        assert_eq!(
            (reply.status, reply.kind, &*reply.body),
            (200, "text/javascript", &b"code"[..])
        );
        for url in ["/Cargo.toml", "/../index.html", "/%ff"] {
            assert_eq!(site.get(url).status, 404);
        }
    }

    #[test]
    fn only_the_doctype_comes_before_the_script_that_reloads() {
        let pages: [(&[u8], _, _); 5] = [
            (b"<!DOCTYPE html><style>", "<!DOCTYPE html>", "<style>"),
            (b"\xef\xbb\xbf<!-- a --> <!doctype html>", "<!-- a --> <!doctype html>", ""),
            (b"<!-- <!doctype html>", "", "<!-- <!doctype html>"),
            (b"<!doctype html", "", "<!doctype html"),
            (b"\xff\xfe<\0p\0", "", "<p"),
        ];
        for (page, before, after) in pages {
            let page = String::from_utf8(site("").reloading(page).to_vec()).unwrap();
            assert!(page.starts_with(&format!("{before}<script ")), "{page}");
            assert!(page.ends_with(&format!("</script>{after}")), "{page}");
        }
    }

    #[test]
    fn the_version_follows_the_content() {
        assert_eq!(site("a").version, site("a").version);
        assert_ne!(site("a").version, site("b").version);
    }
}
