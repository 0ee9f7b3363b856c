//! The fonts that text is drawn with: Scratch's, a project's own, and those that the user gives.
//! No font of the machine is used, so that a build is the same everywhere.

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use skrifa::raw::FileRef;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::scratch_fonts::{self, SCRATCH_FONTS};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;

/// Indices of faces.
pub const SANS_SERIF: usize = 0;
pub const SERIF: usize = 1;

/// Words in the names of common fonts that have no serifs.
const SANS_NAMES: &str = "sans arial helvetica verdana tahoma calibri segoe roboto trebuchet gothic \
    futura impact ubuntu lato montserrat poppins system-ui apple-system mono courier consolas";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// Scratch or the project has it, so a costume that stays text must take it along.
    Project,
    /// The costume's own style sheet holds it.
    Costume,
    /// The user gave it, for the letters that other fonts lack.
    Fallback,
}

#[derive(Clone, Debug)]
pub struct Face {
    pub family: String,
    file: FontFile,
    pub source: Source,
}

#[derive(Clone, Debug)]
enum FontFile {
    /// An index into [`SCRATCH_FONTS`].
    Scratch(usize),
    Given(FontData),
}

impl Face {
    /// Reads TrueType, OpenType, WOFF and WOFF 2, and the first font of a collection. With no
    /// `family` it goes by the name in the file.
    pub fn read(bytes: &[u8], family: Option<&str>, source: Source) -> Option<Self> {
        let bytes = match bytes.first_chunk()? {
            b"wOFF" => wuff::decompress_woff1(bytes).ok()?,
            b"wOF2" => wuff::decompress_woff2(bytes).ok()?,
            _ => bytes.to_vec(),
        };
        let font = FileRef::new(&bytes).ok()?.fonts().next()?.ok()?;
        font.charmap().has_map().then_some(())?;
        let own = || font.localized_strings(StringId::FAMILY_NAME).english_or_first();
        let family = family.map(str::to_owned).or_else(|| Some(own()?.to_string()));
        let file = FontFile::Given(FontData::new(bytes, 0));
        Some(Self { family: family.unwrap_or_default(), file, source })
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.file {
            &FontFile::Scratch(index) => scratch_fonts::bytes(index),
            FontFile::Given(data) => data.as_bytes(),
        }
    }

    fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.bytes(), 0).ok()
    }

    /// A test for the letters that it has.
    pub fn letters(&self) -> impl Fn(char) -> bool {
        let letters = self.font().map(|font| font.charmap());
        move |letter| letters.as_ref().is_some_and(|letters| letters.map(letter).is_some())
    }

    /// Whether it draws bold letters without being thickened.
    pub fn has_bold(&self) -> bool {
        self.font().is_some_and(|font| {
            font.attributes().weight.value() >= 600.0
                || font.axes().get_by_tag(Tag::new(b"wght")).is_some()
        })
    }
}

/// Scratch's faces come first.
#[derive(Clone, Debug)]
pub struct Fonts(pub Vec<Face>);

impl Default for Fonts {
    fn default() -> Self {
        let face = |index: usize| Face {
            family: SCRATCH_FONTS[index].family.into(),
            file: FontFile::Scratch(index),
            source: Source::Project,
        };
        Self((0..SCRATCH_FONTS.len()).map(face).collect())
    }
}

impl Fonts {
    pub fn with_fallbacks(files: &[File]) -> Result<Self, Diagnostic> {
        let mut fonts = Self::default();
        for File { path, bytes, .. } in files {
            fonts.0.push(Face::read(bytes, None, Source::Fallback).ok_or_else(|| {
                Diagnostic::error(Code::BadFont, format!("{path} is not a font, or is damaged"))
                    .hint("Give a .ttf, .otf, .ttc, .woff or .woff2 file.")
            })?);
        }
        Ok(fonts)
    }

    /// The face for a `font-family`, and whether it is the very one that a browser would use.
    pub fn choose(&self, families: &[FontFamily]) -> (usize, bool) {
        let found = families.iter().enumerate().find_map(|(place, family)| match family {
            // CSS takes "Serif" for its generic family, so Scratch shows the browser's own.
            FontFamily::Serif => Some((SERIF, false)),
            FontFamily::Named(name) => {
                let named = self.0.iter().rposition(|face| face.family.eq_ignore_ascii_case(name));
                let name = name.to_lowercase();
                let is_sans = SANS_NAMES.split(' ').any(|word| name.contains(word));
                let named = named.map(|face| (face, place == 0 && face != SERIF));
                named.or(is_sans.then_some((SANS_SERIF, false)))
            }
            _ => Some((SANS_SERIF, false)),
        });
        // A browser that lacks all of them falls back on a font with serifs.
        found.unwrap_or((SERIF, false))
    }

    /// The faces to try, in order, for a letter that the chosen one lacks.
    pub fn fallbacks(&self) -> impl Iterator<Item = usize> {
        let given = (0..self.0.len()).filter(|&face| self.0[face].source == Source::Fallback);
        [SANS_SERIF, SERIF].into_iter().chain(given)
    }
}

/// The `font-family` by which usvg is told to use these faces, in order.
pub fn family_of(faces: impl IntoIterator<Item = usize>) -> String {
    Vec::from_iter(faces.into_iter().map(|face| format!("face-{face}"))).join(",")
}

fn keys(font: &Font) -> impl Iterator<Item = FontKey> {
    font.families().iter().filter_map(|family| match family {
        FontFamily::Named(name) => name.strip_prefix("face-")?.parse().ok().map(FontKey),
        _ => None,
    })
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        keys(font).next().or(Some(FontKey(SANS_SERIF as u64)))
    }

    fn select_fallback(&self, _: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        keys(font).find(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.0.get(key.0 as usize).map(|face| match &face.file {
            &FontFile::Scratch(index) => FontData::new(scratch_fonts::bytes(index), 0),
            FontFile::Given(data) => data.clone(),
        })
    }
}
