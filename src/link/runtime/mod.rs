//! Chooses the files of a project's `runtime/`: those that its entries reach, once the tables of
//! optional parts have been narrowed to what the project uses.

mod module;
mod table;
#[cfg(test)]
mod tests;
mod update;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, DirEntry, include_dir};

use self::module::RuntimeModule;
use self::table::{Row, Table, is_table};
pub use self::update::{Update, set_aside, update};
use super::references::is_javascript;
use super::uses::Uses;
use crate::output::File;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/runtime-js");

pub const FOLDER: &str = "runtime/";
pub const CORES: [&str; 2] = ["core.wasm", "core-paint.wasm"];
/// Where a project's modules, a page and `node FOLDER` begin, in every version.
const PUBLIC_ENTRIES: [&str; 4] = ["index.js", "index.d.ts", "player/index.js", "headless/main.js"];
/// Where `transpile run` begins.
const WORKERS: [&str; 2] = ["headless/node-worker.js", "headless/embedded-worker.js"];
/// The files whose comments someone reads in a built folder: `tsc`, or an editor of project.js.
const COMMENTED: [&str; 2] = ["deep.js", "project.js"];
/// The other files that `tsc` reaches from a project's own. Their types go with their comments.
const UNCHECKED: [&str; 4] =
    ["pausable.js", "engine/thread.js", "engine/turns.js", "engine/unwinding.js"];

struct Embedded {
    bytes: &'static [u8],
    /// These two are read when they are first needed.
    table: OnceLock<Table>,
    module: OnceLock<RuntimeModule>,
}

static EMBEDDED: LazyLock<BTreeMap<String, Embedded>> = LazyLock::new(|| {
    let (mut files, mut pending) = (BTreeMap::new(), Vec::from_iter(SOURCES.entries()));
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => {
                let path = file.path().to_string_lossy().replace('\\', "/");
                let (table, module) = Default::default();
                files.insert(path, Embedded { bytes: file.contents(), table, module });
            }
        }
    }
    files
});

/// The first line of a narrowed table. Its checksum tells which runtime the table belongs to.
static HEADER: LazyLock<String> = LazyLock::new(|| {
    let mut checksum = flate2::Crc::new();
    EMBEDDED.values().for_each(|file| checksum.update(file.bytes));
    let checksum = checksum.sum();
    format!(
        "// The parts of runtime {checksum:08x} that are linked. `transpile refresh` adds more."
    )
});

fn source(path: &str) -> &'static str {
    str::from_utf8(EMBEDDED[path].bytes).expect("the runtime is UTF-8")
}

fn table(path: &str) -> &'static Table {
    EMBEDDED[path].table.get_or_init(|| Table::read(path, source))
}

/// The wasm that a project gets, and the one that it does not. `paint` knows the stage's colours.
fn cores(paint: bool) -> [&'static str; 2] {
    let [plain, with_colors] = CORES;
    if paint { [with_colors, plain] } else { [plain, with_colors] }
}

/// The runtime for a project.
pub fn files(uses: &Uses, paint: bool) -> Vec<File> {
    link(&uses.modules, paint, |_, row| row.is_used_by(uses))
}

/// Reads the part of the runtime that every project gets, so that [`files`] need not.
pub fn read_ahead() {
    reach(&BTreeSet::new(), false, |_, _| false);
}

/// The files as they are written, with every part in them. Nothing has to be parsed for this.
pub fn unlinked(is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = File> {
    let wanted = EMBEDDED.iter().filter(move |(path, _)| is_wanted(path));
    wanted.map(|(path, file)| File::new(format!("{FOLDER}{path}"), file.bytes))
}

/// `is_linked` is given a table's path and one of its rows.
fn link(
    entries: &BTreeSet<String>,
    paint: bool,
    is_linked: impl Fn(&str, &Row) -> bool,
) -> Vec<File> {
    let linked = reach(entries, paint, is_linked).into_iter();
    linked.map(|(path, bytes)| File::new(format!("{FOLDER}{path}"), bytes)).collect()
}

/// The content of each file that the entries lead to, by its path in the runtime.
fn reach(
    entries: &BTreeSet<String>,
    paint: bool,
    is_linked: impl Fn(&str, &Row) -> bool,
) -> BTreeMap<&'static str, Cow<'static, [u8]>> {
    let data_files: Vec<_> = EMBEDDED
        .keys()
        .map(|it| &**it)
        .filter(|it| !is_javascript(it) && !it.ends_with(".ts"))
        .collect();
    let [_, unwanted_core] = cores(paint);
    let mut linked = BTreeMap::new();
    let mut pending: Vec<_> = PUBLIC_ENTRIES.into_iter().chain(WORKERS).map(String::from).collect();
    pending.extend(entries.iter().cloned());
    while let Some(path) = pending.pop() {
        let Some((path, file)) = EMBEDDED.get_key_value(&path) else { continue };
        if linked.contains_key(&**path) || path == unwanted_core {
            continue;
        }
        let read = |code: &str| RuntimeModule::read(path, code, &data_files);
        let bytes = if is_table(path) {
            let module = read(&table(path).narrowed(|row| is_linked(path, row)));
            pending.extend(module.needs);
            format!("{}\n{}", *HEADER, module.code).into_bytes().into()
        } else if is_javascript(path) {
            let module = file.module.get_or_init(|| read(source(path)));
            pending.extend_from_slice(&module.needs);
            if COMMENTED.contains(&&**path) {
                file.bytes.into()
            } else if UNCHECKED.contains(&&**path) {
                format!("// @ts-nocheck\n{}", module.code).into_bytes().into()
            } else {
                module.code.as_bytes().into()
            }
        } else {
            file.bytes.into()
        };
        linked.insert(&**path, bytes);
    }
    linked
}
