//! The files that every built project has beside its own: the runtime and the page.

use include_dir::{Dir, DirEntry, include_dir};

use crate::options::Options;
use crate::output::File;
use crate::page;

static RUNTIME: Dir = include_dir!("$CARGO_MANIFEST_DIR/runtime-js");

/// With this, `node FOLDER` runs the project as a console program.
const PACKAGE: &str = r#"{
  "private": true,
  "type": "module",
  "main": "runtime/headless/main.js",
  "scripts": {
    "start": "node ."
  }
}
"#;

/// With this, editors and `tsc` check the project against runtime/index.d.ts.
const JSCONFIG: &str = r#"{
  "compilerOptions": {
    "checkJs": true,
    "strict": true,
    "target": "es2023",
    "module": "nodenext",
    "types": []
  },
  "files": ["project.js"]
}
"#;

/// The runtime's files whose comments someone reads in a built folder: `tsc`, or an editor of
/// project.js. The API's comments are in index.d.ts, and the rest would be a fifth of a page's load.
const COMMENTED: [&str; 2] = ["deep.js", "project.js"];

pub fn files(options: &Options, paint: bool) -> Vec<File> {
    let title = options.title.as_deref().unwrap_or("Scratch project");
    let mut files = vec![
        File::new("index.html", page::index_html(title, options.autoplay)),
        File::new("package.json", PACKAGE),
        File::new("jsconfig.json", JSCONFIG),
    ];
    files.extend(runtime(paint));
    files
}

/// `paint` chooses the wasm that knows the stage's colours.
pub fn runtime(paint: bool) -> Vec<File> {
    let mut files = Vec::new();
    let unused = ["vite", if paint { "core.wasm" } else { "core-paint.wasm" }];
    let mut pending: Vec<_> = RUNTIME.entries().iter().collect();
    while let Some(entry) = pending.pop() {
        let path = entry.path().to_string_lossy();
        match entry {
            _ if unused.contains(&&*path) => {}
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => {
                let is_plain_code = path.ends_with(".js") && !COMMENTED.contains(&&*path);
                let bytes = match file.contents_utf8().filter(|_| is_plain_code) {
                    Some(code) => without_comment_lines(code).into_bytes(),
                    None => file.contents().to_vec(),
                };
                files.push(File::new(format!("runtime/{path}"), bytes));
            }
        }
    }
    files
}

/// Only for our own code, in which no line of a string looks like a comment without being one.
fn without_comment_lines(code: &str) -> String {
    let mut kept = String::with_capacity(code.len());
    let mut is_in_comment = false;
    for line in code.lines() {
        let text = line.trim();
        let ends_comment = text.find("*/").map(|at| at + 2 == text.len());
        if is_in_comment || text.starts_with("/**") && ends_comment != Some(false) {
            is_in_comment = ends_comment.is_none();
        } else if !(text.starts_with("//") || text.is_empty() && kept.is_empty()) {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

#[test]
fn only_lines_that_are_all_comment_are_dropped() {
    let code = "// A\n\n/**\n * B\n */\n*steps() {\n  /** C */\n  /** @type {D} */ (e).f(); // G\n";
    assert_eq!(without_comment_lines(code), "*steps() {\n  /** @type {D} */ (e).f(); // G\n");
}
