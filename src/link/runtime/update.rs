//! Gives an edited folder the parts that it has come to use.
//!
//! A folder keeps the runtime that it has, of whatever version, as long as that is enough. Files of
//! two versions are never mixed, because they would not fit each other.

use std::collections::{HashMap, HashSet};

use super::table::{Row, entries, is_table};
use super::{EMBEDDED, FOLDER, HEADER, PUBLIC_ENTRIES, cores, link, table};
use crate::blocks;
use crate::link::references::{imported_files, is_javascript};
use crate::link::uses::Uses;
use crate::output::File;
use crate::syntax::source::Source;

#[derive(Default)]
pub struct Update {
    pub writes: Vec<File>,
    /// All the files of another version's runtime, if `writes` takes its place.
    pub replaced: Vec<File>,
}

/// What a folder has in `runtime/`, by the paths from there.
struct Present<'a>(HashMap<&'a str, &'a [u8]>);

pub fn update(folder: &[File], uses: &Uses, paint: bool) -> Update {
    let inside = folder.iter().filter_map(|it| Some((it.path.strip_prefix(FOLDER)?, &*it.bytes)));
    let present = Present(inside.collect());
    let tables = EMBEDDED.keys().filter(|path| is_table(path));
    let rows: HashMap<_, _> = tables.filter_map(|it| Some((&**it, present.rows(it)?))).collect();
    let has = |path: &str, row: &Row| rows.get(path).is_some_and(|it| it.contains(&row.name));
    let lacks_a_part = |path: &str| {
        let mut wanted = table(path).rows.iter().filter(|row| row.is_used_by(uses));
        rows.contains_key(path) && wanted.any(|row| !has(path, row))
    };

    if present.is_this_version() {
        let mut writes = link(&uses.modules, paint, |it, row| has(it, row) || row.is_used_by(uses));
        writes.retain(|file| {
            let path = &file.path[FOLDER.len()..];
            !present.0.contains_key(path) || is_table(path) && lacks_a_part(path)
        });
        Update { writes, replaced: Vec::new() }
    } else if present.is_whole(uses, paint)
        && present.declares_all(uses)
        && !rows.keys().any(|path| lacks_a_part(path))
    {
        Update::default()
    } else {
        let replaced = folder.iter().filter(|file| file.path.starts_with(FOLDER));
        Update { writes: super::files(uses, paint), replaced: replaced.cloned().collect() }
    }
}

/// Moves a replaced runtime to a hidden folder named after its contents, as it may have been edited.
pub fn set_aside(replaced: Vec<File>) -> impl Iterator<Item = File> {
    let mut checksum = flate2::Crc::new();
    replaced.iter().for_each(|file| checksum.update(&file.bytes));
    let folder = format!(".runtime-{:08x}/", checksum.sum());
    replaced.into_iter().map(move |it| File::new(it.path.replacen(FOLDER, &folder, 1), it.bytes))
}

impl Present<'_> {
    fn parsed(&self, path: &str) -> Option<Source> {
        Source::parse(path, self.0.get(path)?).ok()
    }

    fn rows(&self, table: &str) -> Option<HashSet<String>> {
        Some(entries(&self.parsed(table)?.module).map(|(name, _)| name).collect())
    }

    fn is_this_version(&self) -> bool {
        let table = self.0.get("parts.js");
        table.is_some_and(|bytes| String::from_utf8_lossy(bytes).contains(&*HEADER))
    }

    /// Whether it has each name of this version's runtime that the project mentions.
    fn declares_all(&self, uses: &Uses) -> bool {
        let declarations = String::from_utf8_lossy(self.0.get("index.d.ts").unwrap_or(&&[][..]));
        let declared: HashSet<_> = declarations.split(|it: char| !it.is_alphanumeric()).collect();
        let mut names = blocks::members().chain(blocks::exports());
        names.all(|name| declared.contains(name) || !uses.mentions.contains(name))
            && uses.setters.iter().all(|name| declarations.contains(&format!("set {name}(")))
    }

    /// Whether it has every file that the project reaches.
    fn is_whole(&self, uses: &Uses, paint: bool) -> bool {
        let [core, _] = cores(paint);
        let mut pending: Vec<_> =
            PUBLIC_ENTRIES.into_iter().chain([core]).map(Into::into).collect();
        pending.extend(uses.modules.iter().filter(|it| EMBEDDED.contains_key(*it)).cloned());
        let mut seen = HashSet::<String>::new();
        while let Some(path) = pending.pop() {
            if !self.0.contains_key(&*path) {
                return false;
            }
            if seen.insert(path.clone()) && is_javascript(&path) {
                let source = self.parsed(&path);
                pending.extend(source.iter().flat_map(|it| imported_files(&path, &it.module)));
            }
        }
        true
    }
}
