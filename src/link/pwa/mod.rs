//! Makes a built folder an app that a browser can install, and play offline.

mod icon;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::Hasher;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use serde_json::json;

use super::shipped::{PAGE, is_for_tools};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::syntax::source::Text;

const WORKER: &str = "service-worker.js";
const MANIFEST: &str = "manifest.webmanifest";
const WORKER_HEADER: &str = "// Written by transpile. `transpile refresh` keeps it up to date.";
/// As in page.html.
const BACKGROUND: &str = "#16181f";
/// Browsers ask for these two sizes.
const ICON_SIDES: [u32; 2] = [192, 512];

/// The bytes of each file, by path.
type Folder<'a> = BTreeMap<&'a str, &'a [u8]>;

/// Adds what `files` lack of an app. `icon` is an image, in the place of one made from the project.
pub fn add(files: &mut Vec<File>, icon: Option<&[u8]>) -> Result<(), Diagnostic> {
    let folder: Folder = files.iter().map(|file| (&*file.path, &*file.bytes)).collect();
    if folder.get(WORKER).is_some_and(|bytes| !is_our_worker(bytes)) {
        return Err(Diagnostic::error(Code::Pwa, format!("the project has its own {WORKER}"))
            .hint("Give that file another name, or build without --pwa."));
    }
    let page = Text::decode(PAGE, folder.get(PAGE).copied().unwrap_or_default())?;
    let (title, head_end) = read_head(&page.code)?;

    let mut added = Vec::new();
    if !page.code.contains(WORKER) {
        let (head, rest) = page.code.split_at(head_end);
        let tags = include_str!("head.html").replace("BACKGROUND", BACKGROUND);
        let tags: String = tags.lines().flat_map(|it| [page.newline(), "    ", it]).collect();
        let (kept, indent) = head.split_at(head.trim_end().len());
        added.push(File::new(PAGE, [kept, &tags, indent, rest].concat()));
    }
    if !folder.contains_key(MANIFEST) {
        added.push(manifest(&title));
    }
    for side in ICON_SIDES {
        let path = icon_path(side);
        match icon {
            Some(image) => added.push(File::new(path, icon::from_image(image, side)?)),
            None if folder.contains_key(&*path) => {}
            None => added.push(File::new(path, icon::of_project(&folder, side))),
        }
    }
    files.retain(|file| file.path != WORKER && added.iter().all(|it| it.path != file.path));
    files.extend(added);
    files.push(worker(files.iter()));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(())
}

/// The service worker that these files need, if they have one of ours. Of two files with one path
/// the later counts.
pub fn renewed_worker<'a>(mut files: impl Iterator<Item = &'a File> + Clone) -> Option<File> {
    let all = files.clone();
    files.any(|file| file.path == WORKER && is_our_worker(&file.bytes)).then(|| worker(all))
}

fn is_our_worker(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains(WORKER_HEADER)
}

/// Its text changes with any file that it lists, which is how a browser learns of a new build.
fn worker<'a>(files: impl Iterator<Item = &'a File>) -> File {
    let cached = files.filter(|file| file.path != WORKER && !is_for_tools(&file.path));
    let cached: Folder = cached.map(|file| (&*file.path, &*file.bytes)).collect();
    let mut hasher = fnv::FnvHasher::default();
    // Git may change line endings.
    let pieces = cached.values().flat_map(|bytes| bytes.split(|&byte| byte == b'\r'));
    pieces.for_each(|piece| hasher.write(piece));
    cached.keys().for_each(|path| hasher.write(path.as_bytes()));
    let build = json!({
        "version": format!("{:016x}", hasher.finish()),
        "files": Vec::from_iter(cached.keys()),
    });
    let code = include_str!("service-worker.js");
    File::new(WORKER, format!("{WORKER_HEADER}\nconst BUILD = {build:#};\n\n{code}"))
}

fn icon_path(side: u32) -> String {
    format!("icon-{side}.png")
}

fn manifest(title: &str) -> File {
    let icon = |side| json!({ "src": icon_path(side), "sizes": format!("{side}x{side}"), "type": "image/png" });
    let manifest = json!({
        "name": if title.is_empty() { "Scratch project" } else { title },
        "start_url": PAGE,
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": ICON_SIDES.map(icon),
    });
    File::new(MANIFEST, format!("{manifest:#}\n"))
}

/// The page's title, and the last place that is sure to be in its head.
fn read_head(html: &str) -> Result<(String, usize), Diagnostic> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut text, mut title, mut end) = (String::new(), None, None);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(_) => text.clear(),
            Token::String(letters) => text += &String::from_utf8_lossy(&letters),
            Token::EndTag(tag) if *tag.name == b"title" && title.is_none() => {
                (title, end) = (Some(text.trim().to_owned()), Some(tag.span.end));
            }
            Token::EndTag(tag) if *tag.name == b"head" => {
                end = Some(tag.span.start);
                break;
            }
            _ => {}
        }
    }
    let headless =
        || Diagnostic::error(Code::Pwa, format!("{PAGE} has neither a <head> nor a <title>"));
    Ok((title.unwrap_or_default(), end.ok_or_else(headless)?))
}
