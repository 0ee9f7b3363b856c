//! Which of the files in a class's folder are somebody's project.

use std::io::{Read, Seek};
use std::path::Path;

use zip::ZipArchive;

/// Browsers and mail programs turn `.sb3` into `.zip`. A `.sb` is found so that it can be refused.
const ENDINGS: [&str; 5] = ["sb3", "sb2", "sb", "sprite3", "zip"];

/// By its name, so that a broken submission gets a result, or else by its content: people lose
/// the ending, or add to it. `open` is called only if the name does not tell.
pub fn is_project<Content: Read + Seek>(
    path: &Path,
    open: impl FnOnce() -> Option<Content>,
) -> bool {
    let holds_project = || {
        let (mut content, mut start) = (open()?, [0; 2]);
        content.read_exact(&mut start).ok().filter(|()| start == *b"PK")?;
        ZipArchive::new(content).ok()?.index_for_name("project.json")
    };
    let ending = path.extension().unwrap_or_default();
    ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) || holds_project().is_some()
}
