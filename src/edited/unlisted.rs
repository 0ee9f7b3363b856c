//! Finds modules that look like sprites, and that project.js does not lead to.

use std::collections::HashSet;

use super::program::Program;
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::syntax::source::Text;

pub fn check(program: &Program, files: &[File]) -> Vec<Diagnostic> {
    const EXTENDS: &str = "extends Sprite";
    let listed: HashSet<_> = program.files.iter().map(|it| &it.source.text.path).collect();
    let report = |file: &File| {
        let text = Text::decode(&file.path, &file.bytes).ok()?;
        let at = text.code.find(EXTENDS)?;
        let warning = Diagnostic::warning(
            Code::UnlistedSprite,
            format!("{} is not part of the project", file.path),
        );
        let hint = "Import it in project.js, and add it to `sprites` there.";
        Some(warning.label(text.label_bytes(at..at + EXTENDS.len(), "")).hint(hint))
    };
    let at_top =
        files.iter().filter(|file| super::is_module(&file.path) && !file.path.contains('/'));
    at_top.filter(|file| !listed.contains(&file.path)).filter_map(report).collect()
}
