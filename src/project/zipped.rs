//! Unpacks a zipped folder whole, such as a built project or a class's submissions.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::{damaged, limits};
use crate::diagnostic::Diagnostic;
use crate::output::File;
use crate::output::paths::is_clutter;

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The files of the archive, if the file `name` lies at its top or in its only folder, and no
/// project of Scratch's does. Their paths start from there.
pub fn folder_with(name: &str, bytes: &[u8]) -> Result<Option<Vec<File>>, Diagnostic> {
    let Ok(zip) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    let mut entries = entries(&zip);
    let top = entries.first().and_then(|(_, path)| Some(path[..=path.find('/')?].to_owned()));
    if let Some(top) = top.filter(|top| entries.iter().all(|(_, path)| path.starts_with(top))) {
        entries.iter_mut().for_each(|(_, path)| drop(path.drain(..top.len())));
    }
    let has = |wanted| entries.iter().any(|(_, path)| path == wanted);
    (has(name) && !has("project.json")).then(|| unpack(zip, entries)).transpose()
}

/// Every file of the archive.
#[cfg(feature = "web")]
pub fn files(bytes: &[u8]) -> Result<Vec<File>, Diagnostic> {
    let zip = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| damaged(format_args!("its zip archive cannot be opened ({error})")))?;
    let entries = entries(&zip);
    unpack(zip, entries)
}

/// The index and path of each file. A path that leads upwards starts with a dot, so it is clutter.
fn entries(zip: &Zip) -> Vec<(usize, String)> {
    let entry = |index| {
        let name = zip.by_index_data(index).ok()?.name().ok()?.replace('\\', "/");
        let path = name.trim_start_matches("./");
        let is_plain = |part: &str| !part.is_empty() && !part.contains(':') && !is_clutter(part);
        path.split('/').all(is_plain).then(|| (index, path.to_owned()))
    };
    (0..zip.len()).filter_map(entry).collect()
}

fn unpack(mut zip: Zip, entries: Vec<(usize, String)>) -> Result<Vec<File>, Diagnostic> {
    let sizes =
        entries.iter().filter_map(|(index, _)| Some(zip.by_index_data(*index).ok()?.size()));
    limits::check_archive(sizes.fold(0, u64::saturating_add))?;
    let mut files = Vec::new();
    for (index, path) in entries {
        let mut bytes = Vec::new();
        let entry = zip.by_index(index).map_err(io::Error::from);
        entry
            .and_then(|mut entry| entry.read_to_end(&mut bytes))
            .map_err(|error| damaged(format_args!("its {path} cannot be unpacked ({error})")))?;
        files.push(File::new(path, bytes));
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files.dedup_by(|a, b| a.path == b.path);
    Ok(files)
}
