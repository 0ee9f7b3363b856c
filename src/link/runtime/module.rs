//! One module of the runtime: what it needs, and its text as a built folder has it.
//!
//! Parsing the whole runtime would take longer than compiling a small project, so this goes by
//! lines, which is enough for code that Prettier has laid out. A test checks it against the parser
//! for every file.

use std::mem;

use memchr::memchr_iter;
use memchr::memmem::{find, find_iter};

use crate::link::references;

pub struct RuntimeModule {
    /// Without the lines that are all comment, which would be a fifth of a page's load. The API's
    /// comments are in index.d.ts.
    pub code: String,
    /// The files that it imports or names.
    pub needs: Vec<String>,
}

impl RuntimeModule {
    /// `data_files` are the paths of the runtime's files that are not code.
    pub fn read(path: &str, code: &str, data_files: &[&str]) -> Self {
        let code = without_comment_lines(code);
        let before_quotes = find_iter(code.as_bytes(), "\".").map(|at| code.split_at(at));
        let imports = before_quotes
            .filter(|(before, _)| begins_import(before))
            .filter_map(|(_, rest)| references::resolve(path, rest.split('"').nth(1)?));
        let is_named = |file: &&&str| {
            find(code.as_bytes(), file.rsplit('/').next().unwrap_or_default().as_bytes()).is_some()
        };
        let named = data_files.iter().filter(is_named).map(|&file| file.to_owned());
        Self { needs: imports.chain(named).collect(), code }
    }
}

/// Whether a string that follows `before` is what an import names. JSDoc can import a type too.
fn begins_import(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let is_in_comment = || line.rfind("/*") > line.rfind("*/");
    ["from ", "import ", "import("].iter().any(|start| line.ends_with(start)) && !is_in_comment()
}

pub fn without_comment_lines(code: &str) -> String {
    let mut kept = String::with_capacity(code.len());
    let mut is_in_comment = false;
    let mut start = 0;
    for end in memchr_iter(b'\n', code.as_bytes()).map(|at| at + 1).chain([code.len()]) {
        let line = &code[mem::replace(&mut start, end)..end];
        let text = line.trim_ascii();
        let ends_comment = || find(text.as_bytes(), b"*/").map(|at| at + 2 == text.len());
        if is_in_comment || text.starts_with("/**") && ends_comment() != Some(false) {
            is_in_comment = ends_comment().is_none();
        } else if !(text.starts_with("//") || text.is_empty() && kept.is_empty()) {
            kept += line;
        }
    }
    kept
}
