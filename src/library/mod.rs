//! Builds libraries, which give projects new blocks. Whatever its source, a library becomes a
//! [`compiled::Library`]: declarations, and JavaScript in parts that can be left out.

mod compiled;
mod effects;
mod javascript;
mod near_misses;
mod sprite;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use compiled::{Import, Library};
pub use near_misses::near_misses;

use crate::declarations::{FOLDER, Libraries, LibraryBlock, canonical};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;

/// Each is what `transpile lib` makes of the module beside it.
const STORED: [&str; 14] = [
    include_str!("built-in/standard.tlib"),
    include_str!("built-in/speech.tlib"),
    include_str!("built-in/translate.tlib"),
    include_str!("built-in/extensions/makey-makey.tlib"),
    include_str!("built-in/extensions/video-sensing.tlib"),
    include_str!("built-in/extensions/turbowarp-animated-text.tlib"),
    include_str!("built-in/extensions/turbowarp-comments.tlib"),
    include_str!("built-in/extensions/turbowarp-cursor.tlib"),
    include_str!("built-in/extensions/turbowarp-local-storage.tlib"),
    include_str!("built-in/extensions/turbowarp-more-events.tlib"),
    include_str!("built-in/extensions/turbowarp-runtime-options.tlib"),
    include_str!("built-in/extensions/turbowarp-stretch.tlib"),
    include_str!("built-in/extensions/turbowarp-temporary-variables.tlib"),
    include_str!("built-in/extensions/turbowarp-tween.tlib"),
];
static BUILT_IN: LazyLock<[Arc<Library>; STORED.len()]> = LazyLock::new(|| {
    STORED.map(|text| Arc::new(serde_json::from_str(text).expect("a test checks these")))
});
const MAX_BYTES: usize = 16 << 20;

/// The libraries of one build.
#[derive(Debug, Default)]
pub struct Loaded {
    pub declarations: Libraries,
    libraries: Vec<Arc<Library>>,
    /// For each library, the blocks that its imports lead to.
    links: Vec<Vec<LibraryBlock>>,
}

impl Loaded {
    /// Reads the built-in libraries and then `files`. A later definition replaces an earlier one.
    pub fn load(files: &[File], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut libraries = Self::default();
        for library in &*BUILT_IN {
            libraries.add(Arc::clone(library), Vec::new());
        }
        for file in files {
            let Some(library) = read(file, |_| &libraries.declarations, diagnostics) else {
                continue;
            };
            match libraries.link(&library) {
                Ok(links) => libraries.add(library.into(), links),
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
            match self.declarations.find(&canonical(key)) {
                Some(block) if self.declarations[block].is_called_like(declaration) => Ok(block),
                Some(_) => Err(format!("calls the block {key:?}, whose declaration has changed")),
                None => Err(format!("calls the block {key:?}, which no library before it has")),
            }
        };
        library.imports.iter().map(link).collect()
    }

    fn add(&mut self, library: Arc<Library>, links: Vec<LibraryBlock>) {
        let mut blocks: Vec<_> = library.blocks.iter().map(|it| it.declaration.clone()).collect();
        for block in &mut blocks {
            block.effects.absorb(links.iter().map(|&link| &self.declarations[link].effects));
        }
        self.declarations.add(&library.name, blocks, self.libraries.len() < BUILT_IN.len());
        self.libraries.push(library);
        self.links.push(links);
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
        while let Some(&block @ LibraryBlock { library: last, .. }) = used.last() {
            let library = &self.libraries[last];
            let blocks = used.split_off(&LibraryBlock { library: last, index: 0 });
            let warnings =
                blocks.iter().filter_map(|&block| self.declarations[block].warning.as_ref());
            diagnostics
                .extend(warnings.map(|text| Diagnostic::warning(Code::LibraryWarning, text)));
            let entries: Vec<_> = blocks.iter().map(|block| &library.blocks[block.index]).collect();
            let module = library.module(&entries, |index| {
                let link = self.links[last][index];
                used.insert(link);
                let (export, local) =
                    (&self.declarations[link].export, &library.imports[index].local);
                let alias = if export == local { String::new() } else { format!(" as {local}") };
                let file = &self.declarations.module_path(link)[FOLDER.len()..];
                format!("\nimport {{ {export}{alias} }} from \"./{file}\";")
            });
            files.push(File::new(self.declarations.module_path(block), module));
        }
        files.reverse();
        files
    }
}

/// Reads the built-in libraries, so that [`Loaded::load`] need not.
pub fn read_ahead() {
    LazyLock::force(&BUILT_IN);
}

/// The stored form of `source`, which may call the `earlier` libraries if it is a sprite.
pub fn precompile(
    source: &File,
    earlier: &[File],
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<u8>> {
    // JavaScript needs no other library, so the built-in ones can be made when they are out of date.
    let loaded = std::cell::OnceCell::new();
    let load = |diagnostics: &mut _| {
        &loaded.get_or_init(|| Loaded::load(earlier, diagnostics)).declarations
    };
    Some(read(source, load, diagnostics)?.to_bytes())
}

/// Whether the bytes are a precompiled library, of any version.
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
        javascript::read(name, path, bytes, diagnostics)
    };
    library.map_err(|error| diagnostics.push(error)).ok()
}

fn refusal(path: &str, cause: String) -> Diagnostic {
    Diagnostic::error(Code::BadLibrary, format!("library {path:?} {cause}"))
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
