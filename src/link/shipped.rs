//! Tells the files that a page may load from those that only serve tools.

use super::runtime;

pub const PAGE: &str = "index.html";

/// At the top of a folder, for Node, editors and `refresh`.
const NAMES: [&str; 5] =
    ["package.json", "package-lock.json", "jsconfig.json", "tsconfig.json", "shapes.json"];
const ENDINGS: [&str; 4] = [".js.map", ".mjs.map", ".css.map", ".d.ts"];

pub fn is_for_tools(path: &str) -> bool {
    NAMES.contains(&path)
        || ENDINGS.iter().any(|ending| path.ends_with(ending))
        || path.starts_with('.')
        || path.strip_prefix(runtime::FOLDER).is_some_and(|it| it.starts_with("headless/"))
}
