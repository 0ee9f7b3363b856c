//! Reads the files that Scratch saves into one model.
//!
//! A file's content decides its format. `sb3` and `sb2` turn it into targets, and `load` then does
//! to either what Scratch does before the green flag.

mod archive;
mod comments;
mod forest;
mod items;
mod json;
mod limits;
mod load;
mod model;
mod packaged;
mod references;
mod sb2;
mod sb3;
mod settings;
#[cfg(test)]
mod tests;
mod text;
mod turbowarp;
pub mod zipped;

use std::hash::Hasher;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::threads;
use archive::Archive;
pub use items::Items;
pub use model::*;
use packaged::Page;

/// Reads a project or a sprite of Scratch 3 or 2, zipped or as bare JSON. A sprite gets a blank stage.
/// It also reads the pages and the zips that TurboWarp's packager makes of these.
pub fn read(bytes: &[u8]) -> Result<Project, Diagnostic> {
    if bytes.starts_with(b"PK") {
        read_archive(&Archive::zipped(bytes)?)
    } else if packaged::is_markup(bytes) {
        let page = Page::read(bytes);
        Ok(page.apply_to(read_saved(&page.project_file()?)?))
    } else {
        read_saved(bytes)
    }
}

/// What an editor saves, which never holds another project.
fn read_saved(bytes: &[u8]) -> Result<Project, Diagnostic> {
    if bytes.starts_with(b"PK") {
        let archive = Archive::zipped(bytes)?;
        read_json(&archive.manifest()?, &archive)
    } else if bytes.starts_with(b"ScratchV0") || bytes.starts_with(b"ObjS\x01Stch") {
        Err(Diagnostic::error(Code::Scratch1, "this is a Scratch 1.4 file, which cannot be read")
            .hint("Open it in Scratch 3 and choose File > Save to your computer, for an .sb3."))
    } else {
        limits::check_file("the project", bytes.len() as u64)?;
        read_json(bytes, &Archive::unpacked(&[]))
    }
}

/// Reads the files of an unpacked project.
pub fn read_files(files: &[File]) -> Result<Project, Diagnostic> {
    read_archive(&Archive::unpacked(files))
}

fn read_archive(archive: &Archive) -> Result<Project, Diagnostic> {
    let page = archive.page()?.map(|html| Page::read(&html)).unwrap_or_default();
    let project = if archive.has_manifest() {
        read_json(&archive.manifest()?, archive)
    } else if let Some(inner) = archive.file("project.zip")? {
        read_saved(&inner)
    } else if page.holds_project() {
        read_saved(&page.project_file()?)
    } else {
        Err(archive.without_manifest())
    };
    Ok(page.apply_to(project?))
}

fn read_json(bytes: &[u8], archive: &Archive) -> Result<Project, Diagnostic> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut hasher = fnv::FnvHasher::default();
    let (project, ()) = threads::join(|| parse(bytes, archive), || hasher.write(bytes));
    load::finish(Project { hash: hasher.finish(), ..project? })
}

/// A Scratch 3 project, with the keys that tell the other formats from it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    #[serde(borrow)]
    targets: Option<Vec<sb3::SavedTarget<'a>>>,
    #[serde(borrow)]
    monitors: Option<Vec<sb3::SavedMonitor<'a>>>,
    #[serde(default)]
    meta: Json,
    #[serde(default, rename = "extensionURLs")]
    extension_urls: Json,
    #[serde(default)]
    extension_storage: Json,
    #[serde(default)]
    custom_fonts: Json,
    obj_name: Option<IgnoredAny>,
    blocks: Option<IgnoredAny>,
}

fn parse(bytes: &[u8], archive: &Archive) -> Result<Project, Diagnostic> {
    let text = String::from_utf8_lossy(bytes);
    match text.trim_start().chars().next() {
        Some('{') => {}
        Some(_) => return Err(not_a_project("it is neither a zip archive nor a JSON object")),
        None => return Err(not_a_project("it is empty")),
    }
    let text = text::standard_json(&text);
    match serde_json::from_str(&text).map_err(invalid_json)? {
        Document {
            targets: Some(targets),
            monitors,
            meta,
            extension_urls,
            extension_storage,
            custom_fonts,
            ..
        } => {
            let extras =
                turbowarp::Extras { meta, extension_urls, extension_storage, custom_fonts };
            extras.apply_to(sb3::project(targets, monitors.unwrap_or_default(), archive)?, archive)
        }
        Document { obj_name: Some(_), .. } => sb2::project(&text, archive),
        Document { blocks: Some(_), extension_urls, custom_fonts, .. } => {
            let sprite = sb3::sprite(serde_json::from_str(&text).map_err(invalid_json)?, archive)?;
            turbowarp::Extras { extension_urls, custom_fonts, ..Default::default() }
                .apply_to(sprite, archive)
        }
        _ => Err(not_a_project("its JSON has no \"targets\"")),
    }
}

fn not_a_project(reason: &str) -> Diagnostic {
    Diagnostic::error(Code::NotAProject, format!("this is not a Scratch project: {reason}"))
}

fn damaged(fault: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Code::DamagedProject, format!("the project is damaged: {fault}"))
}

fn invalid_json(error: serde_json::Error) -> Diagnostic {
    damaged(format_args!("in its JSON, {error}"))
}
