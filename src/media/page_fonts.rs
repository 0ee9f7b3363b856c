//! The fonts of a project's own, and those that a page needs for the text that libraries draw.

use super::fonts::{Face, Fonts, SERIF, Source};
use super::scratch_fonts::SCRATCH_FONTS;
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::output::paths::Names;
use crate::project::{Font, Input, Project, Value};

/// Adds the project's own fonts. Gives a warning for each that cannot be used.
pub fn add_own(project: &Project, fonts: &mut Fonts) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for Font { family, bytes } in &project.fonts {
        match bytes.as_ref().and_then(|bytes| Face::read(bytes, Some(family), Source::Project)) {
            Some(face) => fonts.0.push(face),
            None => warnings.push(
                Diagnostic::warning(
                    Code::BadFont,
                    format!("the file of the font {family:?} is missing or damaged"),
                )
                .hint("Its text is drawn in another font. Add the font again in TurboWarp."),
            ),
        }
    }
    warnings
}

/// Each family with its file: those that libraries ask for, and those that the project's blocks name.
pub fn files(project: &Project, fonts: &Fonts, asked: &[&str]) -> Vec<(String, File)> {
    if asked.is_empty() {
        return Vec::new();
    }
    let blocks = project.targets.iter().flat_map(|target| &target.blocks);
    let values = blocks.flat_map(|block| {
        let typed = block.inputs.iter().filter_map(|(_, input)| match input {
            Input::Literal(value) => Some(value),
            _ => None,
        });
        typed.chain(block.fields.iter().map(|(_, field)| &field.value))
    });
    let texts = Vec::from_iter(values.filter_map(|value| match value {
        Value::Text(text) => Some(text.as_str()),
        _ => None,
    }));
    let is_wanted = |&(index, face): &(usize, &Face)| {
        // The menu's choice for a custom font ends in its fallback: `"Mine", Marker`.
        let names =
            |text: &&str| text.rsplit(", ").next() == Some(&face.family) || *text == "Random";
        let is_own = index >= SCRATCH_FONTS.len() && face.source == Source::Project;
        // A browser takes "Serif" for its own generic family.
        is_own
            || (index < SCRATCH_FONTS.len()
                && index != SERIF
                && asked.iter().chain(&texts).any(names))
    };
    let mut names = Names::default();
    let file = |(_, face): (usize, &Face)| {
        let path = format!("assets/fonts/{}", names.unique(&face.family, "ttf"));
        (face.family.clone(), File::new(path, face.bytes()))
    };
    fonts.0.iter().enumerate().filter(is_wanted).map(file).collect()
}
