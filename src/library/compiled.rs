//! A library once it has been analysed, which is also what `transpile lib` stores.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::declarations::Declaration;
use crate::syntax::nodes::quoted;

/// Raised whenever the stored form changes, or what stored code expects of the runtime.
pub const VERSION: u64 = 1;
const FORMAT: &str = "transpile library";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    format: String,
    version: u64,
    pub name: String,
    /// The comments at the top of the module.
    header: String,
    pub blocks: Vec<Entry>,
    /// The module's top-level statements, in order.
    pub parts: Vec<Part>,
    /// The parts that are emitted with any block: `setup`, and those that have effects.
    pub roots: Vec<usize>,
    /// The blocks of other libraries that it calls. The first parts stand for these, one for each.
    pub imports: Vec<Import>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub declaration: Declaration,
    /// The part that holds the function.
    pub part: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// With the comments and the blank line before it.
    pub code: String,
    /// The parts whose names it mentions.
    pub uses: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// The name by which its code calls the function.
    pub local: String,
    /// As it was when this library was compiled.
    pub declaration: Declaration,
}

/// The fields that every version has.
#[derive(Deserialize)]
pub struct Header {
    format: Option<String>,
    version: Option<serde_json::Value>,
}

impl Header {
    pub fn read(bytes: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(bytes)
    }

    pub fn is_library(&self) -> bool {
        self.format.as_deref() == Some(FORMAT)
    }
}

impl Library {
    pub fn new(
        name: String,
        header: String,
        blocks: Vec<Entry>,
        parts: Vec<Part>,
        roots: Vec<usize>,
    ) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            name,
            header,
            blocks,
            parts,
            roots,
            imports: Vec::new(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("a library is plain data");
        bytes.push(b'\n');
        bytes
    }

    /// An error is the cause, in words that follow the library's name.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("is damaged: {error}");
        let header = Header::read(bytes).map_err(damaged)?;
        if !header.is_library() {
            return Err("is JSON, and no precompiled library".to_owned());
        }
        let version = header.version.unwrap_or_default();
        if version != VERSION {
            return Err(format!(
                "has format version {version}, and this program reads version {VERSION}"
            ));
        }
        let library: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        if library.is_sound() {
            Ok(library)
        } else {
            Err("is damaged: it refers to something that it does not hold".to_owned())
        }
    }

    fn is_sound(&self) -> bool {
        let uses = self.parts.iter().flat_map(|part| &part.uses);
        let mut parts = uses.chain(&self.roots).chain(self.blocks.iter().map(|entry| &entry.part));
        let exports = self.blocks.iter().map(|entry| &entry.declaration.export);
        let mut names = exports.chain(self.imports.iter().map(|import| &import.local));
        parts.all(|&part| part < self.parts.len())
            && self.imports.len() <= self.parts.len()
            && names.all(|name| is_name(name))
    }

    /// The module, with what `blocks` need and no more. Its `blocks` table fills the libraries'
    /// domain at run time. `import` gives the statement for an index into `imports`.
    pub fn module(&self, blocks: &[&Entry], mut import: impl FnMut(usize) -> String) -> String {
        let starts = blocks.iter().map(|entry| entry.part).chain(self.roots.iter().copied());
        let code_of = |part: usize| {
            if part < self.imports.len() { import(part) } else { self.parts[part].code.clone() }
        };
        let code: String = reach(&self.parts, starts).into_iter().map(code_of).collect();
        let row = |entry: &&Entry| {
            let key = &entry.declaration.key;
            let key = if is_name(key) { key.clone() } else { quoted(key) };
            format!("  {}: {},\n", key.replace('\u{200b}', "\\u200b"), entry.declaration.export)
        };
        let rows: String = blocks.iter().map(row).collect();
        let code = format!("{}\n\n{}", self.header, code.trim());
        format!("{}\n\nexport const blocks = {{\n{rows}}};\n", code.trim_start())
    }
}

fn is_name(text: &str) -> bool {
    swc_ecma_ast::Ident::verify_symbol(text).is_ok()
}

/// `starts`, and every part that they use, directly or not.
fn reach(parts: &[Part], starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
    let mut pending: Vec<usize> = starts.into_iter().collect();
    let mut reached = BTreeSet::new();
    while let Some(part) = pending.pop() {
        if reached.insert(part) {
            pending.extend(&parts[part].uses);
        }
    }
    reached
}
