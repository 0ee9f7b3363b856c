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

pub fn files(options: &Options, paint: bool) -> Vec<File> {
    let title = options.title.as_deref().unwrap_or("Scratch project");
    let mut files = vec![
        File::new("index.html", page::index_html(title, options.autoplay)),
        File::new("package.json", PACKAGE),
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
                files.push(File::new(format!("runtime/{path}"), file.contents()))
            }
        }
    }
    files
}
