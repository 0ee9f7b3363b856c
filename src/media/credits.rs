//! The credits that Scratch's fonts ask for wherever a copy of one goes. fonts/LICENSES.md has the terms.

use super::scratch_fonts::{self, SCRATCH_FONTS, ScratchFont};
use crate::output::File;

/// A line for each of Scratch's fonts that `files` carry, as a file or inside a costume.
pub fn of(files: &[File]) -> Vec<String> {
    let drawings = files.iter().filter(|file| file.path.ends_with(".svg"));
    let drawings = drawings.filter_map(|file| str::from_utf8(&file.bytes).ok());
    let with_fonts: Vec<_> = drawings.filter(|svg| svg.contains("@font-face")).collect();
    let is_carried = |&(index, font): &(usize, &ScratchFont)| {
        let rule = format!("@font-face{{font-family:\"{}\"", font.family);
        let is_copy =
            |it: &File| it.bytes.len() == font.size && it.bytes == scratch_fonts::bytes(index);
        files.iter().any(is_copy) || with_fonts.iter().any(|it| it.contains(&rule))
    };
    let carried = SCRATCH_FONTS.iter().enumerate().filter(is_carried);
    carried.map(|(_, font)| format!("{} ({})", font.notice, font.terms)).collect()
}
