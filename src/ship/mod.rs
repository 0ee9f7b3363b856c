//! Packs a built folder into one HTML file that plays offline.
//!
//! The page keeps its markup. Its module script gives way to an archive of the other files and to
//! `unpack.js`, which serves them from memory. The archive is base64, so nothing in a project can
//! end a tag.

mod modules;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::diagnostic::Diagnostic;
use crate::output::File;

const PAGE: &str = "index.html";
const SCRIPT_START: &str = r#"<script type="module">"#;
const SCRIPT_END: &str = "</script>";
/// Bytes of the archive in one element, which keeps each far below a browser's longest string.
const PIECE: usize = 3 << 20;
/// Files that serve editors and Node, by how their names end.
const NOT_PLAYED: [&str; 4] = [".map", ".d.ts", "package.json", "config.json"];

/// The page that `files` make, with all that it loads inside it.
pub fn single_file(files: &[File]) -> Result<File, Diagnostic> {
    let files: BTreeMap<&str, &[u8]> = files.iter().map(|f| (&*f.path, &*f.bytes)).collect();
    let page = String::from_utf8_lossy(files.get(PAGE).copied().unwrap_or_default());
    let (before, script, after) = split_at_script(&page).ok_or_else(|| {
        let message = format!("{PAGE} does not have exactly one {SCRIPT_START} element");
        Diagnostic::error("SingleFile", message).hint("Start the project from one such element.")
    })?;

    let mut links = [before, after].into_iter().flat_map(links);
    if let Some(link) = links.find(|link| files.contains_key(link.trim_start_matches("./"))) {
        let message = format!("{PAGE} links to {link:?}, which its markup could not load offline");
        let hint = "Put that file's contents in the page, or import or fetch it from a module.";
        return Err(Diagnostic::error("SingleFile", message).hint(hint));
    }

    let modules = modules::link(PAGE, script, &files)?;
    let mut packed: BTreeMap<&str, &[u8]> = files.clone();
    packed.retain(|path, _| is_played(path));
    packed.extend(modules.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())));
    let archive = archive(&packed, &modules).expect("writing to memory does not fail");

    let mut html = before.to_owned();
    for piece in archive.chunks(PIECE) {
        html.push_str(r#"<script type="application/gzip">"#);
        BASE64_STANDARD.encode_string(piece, &mut html);
        html.push_str("</script>\n");
    }
    html.extend(["<script>\n", include_str!("unpack.js"), SCRIPT_END, after]);
    Ok(File::new(PAGE, html))
}

/// What comes before the page's one module script, its code, and what follows it.
fn split_at_script(page: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = page.split_once(SCRIPT_START)?;
    let (script, after) = rest.split_once(SCRIPT_END)?;
    (!after.contains(SCRIPT_START)).then_some((before, script, after))
}

/// The values of the `src` and `href` attributes in some markup.
fn links(markup: &str) -> impl Iterator<Item = &str> {
    let tags = markup.split('<').filter_map(|rest| Some(rest.split_once('>')?.0));
    let attributes = tags.flat_map(|tag| ["src=", "href="].map(|name| tag.split_once(name)));
    attributes.flatten().filter_map(|(_, rest)| rest.split(['"', '\'']).nth(1))
}

/// Whether the project may fetch this file. Modules are packed only if something imports them.
fn is_played(path: &str) -> bool {
    let is_for_tools = path.starts_with('.') || NOT_PLAYED.iter().any(|end| path.ends_with(end));
    !is_for_tools && !modules::is_javascript(path)
}

/// Gzip of a line of JSON, `[[path, size, is imported], ...]`, and then each file's bytes.
fn archive(
    files: &BTreeMap<&str, &[u8]>,
    modules: &BTreeMap<String, Vec<u8>>,
) -> io::Result<Vec<u8>> {
    let index: Vec<_> = files
        .iter()
        .map(|(&path, bytes)| (path, bytes.len(), modules.contains_key(path)))
        .collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    writeln!(gzip, "{}", serde_json::to_string(&index)?)?;
    files.values().try_for_each(|bytes| gzip.write_all(bytes))?;
    gzip.finish()
}
