//! Packs a built folder into one HTML file that plays offline.
//!
//! The page keeps its markup, with the files that it refers to inlined. Its module scripts give way
//! to an archive of the other files, and to `unpack.js`, which serves them from memory.

mod archive;
mod bundle;
mod inline;
mod markup;
mod minify;
mod modules;
mod snippet;
#[cfg(test)]
mod tests;
mod wasm;

use std::collections::BTreeMap;

use self::archive::{Archive, Entry};
use self::inline::Inliner;
use self::markup::Script;
use self::modules::Folder;
use super::media_type::media_type;
use super::references::is_javascript;
use super::runtime;
use super::shipped::{PAGE, is_for_tools};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::syntax::source::Text;

/// The page that `files` make, with all that it loads inside it.
pub fn single_file(files: &[File]) -> Result<File, Diagnostic> {
    let folder: Folder = files.iter().map(|file| (&*file.path, &*file.bytes)).collect();
    let page = Text::decode(PAGE, folder.get(PAGE).copied().unwrap_or_default())?;
    let mut inliner = Inliner::new(&folder);
    let markup = markup::read(&page.code, &mut inliner)?;
    if markup.scripts.is_empty() {
        let message = format!(r#"{PAGE} has no <script type="module"> element"#);
        return Err(
            Diagnostic::error(Code::SingleFile, message).hint("Start the project from one.")
        );
    }

    let (scripts, mut imported) = link_scripts(&markup.scripts, &folder)?;
    for (path, bytes) in imported.iter_mut().filter(|(path, _)| media_type(path) == "text/css") {
        *bytes = inliner.sheet(path)?.into_bytes();
    }
    let archive = Archive::new(&entries(&folder, &imported), &scripts);

    let mark = if page.has_byte_order_mark { "\u{FEFF}" } else { "" };
    let mut html = [mark, &markup.head, &archive.loader(), &markup.middle].concat();
    archive.write_pieces(&mut html);
    html.push_str(&markup.tail);
    Ok(File::new(PAGE, html))
}

/// The bytes of each module that is packed, by path.
type Imported = BTreeMap<String, Vec<u8>>;

/// The paths of the page's scripts, and all that they import.
fn link_scripts(
    scripts: &[Script],
    folder: &Folder,
) -> Result<(Vec<String>, Imported), Diagnostic> {
    const INLINE: &str = ".script-";
    let path = |(index, script): (usize, &Script)| match script {
        Script::File(path) => path.clone(),
        Script::Inline(_) => format!("{INLINE}{index}.js"),
    };
    let paths: Vec<_> = scripts.iter().enumerate().map(path).collect();
    let mut folder = folder.clone();
    for (path, script) in paths.iter().zip(scripts) {
        if let Script::Inline(code) = script {
            folder.insert(path, code.as_bytes());
        }
    }
    let imported = modules::link(&paths, &folder).map_err(|mut error| {
        let in_page = error.labels.iter_mut().filter(|label| label.file.starts_with(INLINE));
        in_page.for_each(|label| label.file = PAGE.to_owned());
        error
    })?;
    Ok((paths, imported))
}

/// The imported files, and those that the project may fetch.
fn entries<'a>(folder: &Folder<'a>, imported: &'a Imported) -> Vec<Entry<'a>> {
    let own_code = imported.iter().filter(|(path, _)| !path.starts_with("runtime"));
    let own_code: Vec<_> = own_code.filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).collect();
    let may_be_fetched = |path: &str| {
        let is_data = !is_for_tools(path) && !is_javascript(path) && path != PAGE;
        let name = path.rsplit('/').next().unwrap_or_default();
        let is_named = || own_code.iter().any(|code| code.contains(name));
        is_data || !path.starts_with(runtime::FOLDER) && is_named()
    };
    let fetched =
        folder.iter().filter(|(path, _)| !imported.contains_key(**path) && may_be_fetched(path));
    let fetched = fetched.map(|(path, bytes)| Entry { path, bytes, is_imported: false });
    let imported = imported.iter().map(|(path, bytes)| Entry { path, bytes, is_imported: true });
    let mut entries: Vec<_> = imported.collect();
    // Only so much gets the better compression, and one long list must not keep the rest from it.
    entries.sort_by_key(|entry| entry.bytes.len());
    entries.extend(fetched);
    entries
}
