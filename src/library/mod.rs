//! Libraries, which give projects new blocks. Whatever its source, a library becomes a
//! [`compiled::Library`]: declarations, and JavaScript in parts that can be left out.

mod call;
mod compiled;
mod declaration;
mod javascript;
mod sprite;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::ops::Index;

pub use call::{Bound, Position};
use compiled::{Import, Library};
pub use declaration::{Declaration, Effects, Form, Input, InputKind, Shape, Type};

use crate::diagnostic::Diagnostic;
use crate::output::File;
use crate::paths::Names;

/// Each is what `transpile lib` makes of the module beside it.
const BUILT_IN: [&str; 3] = [
    include_str!("built-in/standard.tlib"),
    include_str!("built-in/speech.tlib"),
    include_str!("built-in/translate.tlib"),
];
const FOLDER: &str = "libraries/";
const MAX_BYTES: usize = 16 << 20;

/// One block of one library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LibraryBlock {
    library: usize,
    index: usize,
}

/// The libraries of one build.
#[derive(Debug, Default)]
pub struct Libraries {
    libraries: Vec<Library>,
    /// The path of each one's module in the output.
    paths: Vec<String>,
    file_names: Names,
    /// For each, the blocks that its imports lead to.
    links: Vec<Vec<LibraryBlock>>,
    by_key: HashMap<String, LibraryBlock>,
    /// The blocks of the libraries that the user gave.
    by_words: HashMap<String, LibraryBlock>,
}

impl Libraries {
    /// Reads the built-in libraries and then `files`. A later definition replaces an earlier one.
    pub fn load(files: &[File], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut libraries = Self::default();
        for stored in BUILT_IN {
            let library = Library::from_bytes(stored.as_bytes()).expect("a test reads these");
            libraries.add(library, Vec::new());
        }
        for file in files {
            let Some(library) = read(file, |_| &libraries, diagnostics) else { continue };
            match libraries.link(&library) {
                Ok(links) => libraries.add(library, links),
                Err(cause) => {
                    diagnostics.push(refusal(&file.path, cause).hint(
                        "Put the library that has the block before it, or precompile it again.",
                    ))
                }
            }
        }
        libraries
    }

    /// Finds the library's imports among the libraries before it.
    fn link(&self, library: &Library) -> Result<Vec<LibraryBlock>, String> {
        let link = |Import { declaration, .. }: &Import| {
            let key = &declaration.key;
            match self.find(&declaration::canonical(key)) {
                Some(block) if self[block].is_called_like(declaration) => Ok(block),
                Some(_) => Err(format!("calls the block {key:?}, whose declaration has changed")),
                None => Err(format!("calls the block {key:?}, which no library before it has")),
            }
        };
        library.imports.iter().map(link).collect()
    }

    fn add(&mut self, mut library: Library, links: Vec<LibraryBlock>) {
        for (index, entry) in library.blocks.iter_mut().enumerate() {
            entry.declaration.effects.absorb(links.iter().map(|&link| &self[link].effects));
            let block = LibraryBlock { library: self.libraries.len(), index };
            self.by_key.insert(declaration::canonical(&entry.declaration.key), block);
            if !self.is_built_in(block) {
                self.by_words.insert(declaration::words(&entry.declaration.key), block);
            }
        }
        self.paths.push(format!("{FOLDER}{}", self.file_names.unique(&library.name, "js")));
        self.libraries.push(library);
        self.links.push(links);
    }

    fn find(&self, key: &str) -> Option<LibraryBlock> {
        self.by_key.get(key).copied()
    }

    /// A built-in reporter's result has its declared type. Any other's has to be cast to it.
    pub fn is_built_in(&self, block: LibraryBlock) -> bool {
        block.library < BUILT_IN.len()
    }

    /// Whether the function could tell the text "10" from the number 10 in its `index`th value.
    pub fn can_tell(&self, block: LibraryBlock, index: usize) -> bool {
        let kind = self[block].value_inputs().nth(index).map(|input| &input.kind);
        !self.is_built_in(block) && kind == Some(&InputKind::Value(Type::Any))
    }

    /// The path of the module that exports the block's function, such as `libraries/standard.js`.
    pub fn module_path(&self, block: LibraryBlock) -> &str {
        &self.paths[block.library]
    }

    /// One module for each library of which a block is used, in the order of the libraries.
    pub fn emit(
        &self,
        used: &BTreeSet<LibraryBlock>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<File> {
        let mut used = used.clone();
        let mut files = Vec::new();
        // From the last, since a library may use the blocks of those before it.
        while let Some(&LibraryBlock { library: last, .. }) = used.last() {
            let library = &self.libraries[last];
            let blocks = used.split_off(&LibraryBlock { library: last, index: 0 });
            let warnings = blocks.iter().filter_map(|&block| self[block].warning.as_ref());
            diagnostics.extend(warnings.map(|text| Diagnostic::warning("LibraryWarning", text)));
            let entries: Vec<_> = blocks.iter().map(|block| &library.blocks[block.index]).collect();
            let module = library.module(&entries, |index| {
                let link = self.links[last][index];
                used.insert(link);
                let (export, local) = (&self[link].export, &library.imports[index].local);
                let alias = if export == local { String::new() } else { format!(" as {local}") };
                let file = &self.module_path(link)[FOLDER.len()..];
                format!("\nimport {{ {export}{alias} }} from \"./{file}\";")
            });
            files.push(File::new(&self.paths[last], module));
        }
        files.reverse();
        files
    }
}

impl Index<LibraryBlock> for Libraries {
    type Output = Declaration;

    fn index(&self, block: LibraryBlock) -> &Declaration {
        &self.libraries[block.library].blocks[block.index].declaration
    }
}

/// The stored form of `source`, which may call the `earlier` libraries if it is a sprite.
pub fn precompile(
    source: &File,
    earlier: &[File],
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<u8>> {
    // JavaScript needs no other library, so the built-in ones can be made when they are out of date.
    let loaded = std::cell::OnceCell::new();
    let load = |diagnostics: &mut _| loaded.get_or_init(|| Libraries::load(earlier, diagnostics));
    Some(read(source, load, diagnostics)?.to_bytes())
}

/// Of any version.
pub fn is_precompiled(bytes: &[u8]) -> bool {
    compiled::Header::read(without_mark(bytes)).is_ok_and(|header| header.is_library())
}

/// The content tells what kind of library a file is.
fn read<'a>(
    File { path, bytes }: &File,
    earlier: impl FnOnce(&mut Vec<Diagnostic>) -> &'a Libraries,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Library> {
    let refuse = |cause| refusal(path, cause);
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let name = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let library = if bytes.starts_with(b"PK") {
        return sprite::read(name, path, bytes, earlier(diagnostics), diagnostics);
    } else if bytes.len() > MAX_BYTES {
        Err(refuse(format!("is larger than {} MiB", MAX_BYTES >> 20)))
    } else if without_mark(bytes).trim_ascii_start().starts_with(b"{") {
        let hint = "Make it again from its source, with `transpile lib SOURCE -o FILE`.";
        Library::from_bytes(without_mark(bytes)).map_err(|cause| refuse(cause).hint(hint))
    } else {
        javascript::read(name, path, bytes)
    };
    library.map_err(|error| diagnostics.push(error)).ok()
}

fn refusal(path: &str, cause: String) -> Diagnostic {
    Diagnostic::error("BadLibrary", format!("library {path:?} {cause}"))
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
