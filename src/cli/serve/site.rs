//! The last good build, by URL. It is held in memory, so no request reaches the file system.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use percent_encoding::percent_decode_str;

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
}

pub struct Reply {
    pub status: u16,
    pub kind: &'static str,
    pub body: Arc<[u8]>,
}

impl Reply {
    pub fn refusal(status: u16, reason: &str) -> Self {
        Self { status, kind: "text/plain", body: reason.as_bytes().into() }
    }
}

impl Site {
    pub fn publish(&mut self, files: Vec<File>) {
        let mut hasher = DefaultHasher::new();
        files.iter().for_each(|file| (&file.path, &file.bytes).hash(&mut hasher));
        *self = Self {
            files: files.into_iter().map(|file| (file.path, file.bytes.into())).collect(),
            version: format!("{:x}", hasher.finish()),
            errors: String::new(),
        };
    }

    pub fn get(&self, url: &str) -> Reply {
        let path = url.split_once('?').map_or(url, |(path, _query)| path);
        let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        let path = if path.is_empty() { PAGE } else { &path };
        let body = match (path, self.files.get(path)) {
            (STATUS, _) => {
                let status = serde_json::json!({ "version": self.version, "errors": self.errors });
                status.to_string().into_bytes().into()
            }
            (RELOADER, _) => include_bytes!("reload.js").as_slice().into(),
            (PAGE, None) => self.reloading(EMPTY_PAGE.as_bytes()),
            (_, Some(page)) if path.ends_with(".html") => self.reloading(page),
            (_, Some(bytes)) => bytes.clone(),
            (_, None) => return Reply::refusal(404, "The project has no such file."),
        };
        Reply { status: 200, kind: media_type(path), body }
    }

    /// A page that follows the builds. Browsers put what comes after `</html>` in the body.
    fn reloading(&self, page: &[u8]) -> Arc<[u8]> {
        let script =
            format!(r#"<script type="module" src="/{RELOADER}?{}"></script>"#, self.version);
        [page, script.as_bytes()].concat().into()
    }
}

/// Browsers tell images and sounds from their bytes.
fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript",
        Some("css") => "text/css",
        Some("json" | "map") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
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
        let reply = site.get("/gr%C3%B6%C3%9Fe%201.js?fresh");
        assert_eq!(
            (reply.status, reply.kind, &*reply.body),
            (200, "text/javascript", &b"code"[..])
        );
        assert!(site.get("/").body.starts_with(b"<p><script"));
        for url in ["/Cargo.toml", "/../index.html", "/%ff"] {
            assert_eq!(site.get(url).status, 404);
        }
    }

    #[test]
    fn the_version_follows_the_content() {
        assert_eq!(site("a").version, site("a").version);
        assert_ne!(site("a").version, site("b").version);
    }
}
