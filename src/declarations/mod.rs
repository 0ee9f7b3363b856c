//! The table of the blocks that libraries supply. The passes read it, and `library` fills it.

mod declaration;

use std::collections::HashMap;
use std::ops::Index;

pub use declaration::{
    Declaration, Effects, Form, Input, InputKind, Shape, Type, canonical, is_opcode, slots, words,
};

use crate::output::paths::Names;

/// Where the libraries' modules are in a built folder.
pub const FOLDER: &str = "libraries/";

/// One block of one library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LibraryBlock {
    /// The library's place in the order in which they were added.
    pub library: usize,
    /// The block's place in its library.
    pub index: usize,
}

/// What the libraries of one build declare.
#[derive(Debug, Default)]
pub struct Libraries {
    libraries: Vec<Declared>,
    file_names: Names,
    by_key: HashMap<String, LibraryBlock>,
    /// The blocks of the libraries that the user gave, by their labels without the slots.
    by_words: HashMap<String, LibraryBlock>,
}

#[derive(Debug)]
struct Declared {
    name: String,
    /// The path of its module in the output.
    path: String,
    is_built_in: bool,
    blocks: Vec<Declaration>,
}

impl Libraries {
    /// A block replaces any with the same key in the libraries that were added before.
    pub fn add(&mut self, name: &str, blocks: Vec<Declaration>, is_built_in: bool) {
        for (index, declaration) in blocks.iter().enumerate() {
            let block = LibraryBlock { library: self.libraries.len(), index };
            self.by_key.insert(canonical(&declaration.key), block);
            if !is_built_in {
                self.by_words.insert(declaration.words(), block);
            }
        }
        let path = format!("{FOLDER}{}", self.file_names.unique(name, "js"));
        self.libraries.push(Declared { name: name.to_owned(), path, is_built_in, blocks });
    }

    /// `key` is an opcode, or a proccode in its [`canonical`] form.
    pub fn find(&self, key: &str) -> Option<LibraryBlock> {
        self.by_key.get(key).copied()
    }

    /// Every block that [`Self::find`] can give, with its key.
    pub fn keys(&self) -> impl Iterator<Item = (&str, LibraryBlock)> {
        self.by_key.iter().map(|(key, &block)| (key.as_str(), block))
    }

    /// A block of a user's library whose label is that of `proccode`, whatever slots it has.
    pub fn find_by_words(&self, proccode: &str) -> Option<LibraryBlock> {
        self.by_words.get(&words(proccode)).copied()
    }

    /// The blocks of the libraries that the user gave, in order.
    pub fn given(&self) -> impl Iterator<Item = LibraryBlock> {
        let given = self.libraries.iter().enumerate().filter(|(_, it)| !it.is_built_in);
        given.flat_map(|(library, it)| {
            (0..it.blocks.len()).map(move |index| LibraryBlock { library, index })
        })
    }

    /// A built-in reporter's result has its declared type. Any other's has to be cast to it.
    pub fn is_built_in(&self, block: LibraryBlock) -> bool {
        self.libraries[block.library].is_built_in
    }

    /// Whether the function could tell the text "10" from the number 10 in its `index`th value.
    pub fn can_tell(&self, block: LibraryBlock, index: usize) -> bool {
        let kind = self[block].value_inputs().nth(index).map(|input| &input.kind);
        !self.is_built_in(block) && kind == Some(&InputKind::Value(Type::Any))
    }

    pub fn library_name(&self, block: LibraryBlock) -> &str {
        &self.libraries[block.library].name
    }

    /// The path of the module that exports the block's function, such as `libraries/standard.js`.
    pub fn module_path(&self, block: LibraryBlock) -> &str {
        &self.libraries[block.library].path
    }
}

impl Index<LibraryBlock> for Libraries {
    type Output = Declaration;

    fn index(&self, block: LibraryBlock) -> &Declaration {
        &self.libraries[block.library].blocks[block.index]
    }
}
