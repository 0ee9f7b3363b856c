//! Scratch's fonts. No font of the machine is used, so that a build is the same everywhere.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};

pub const FACES: [(&str, &[u8]); 7] = [
    ("Sans Serif", include_bytes!("fonts/NotoSans-Medium.ttf")),
    ("Serif", include_bytes!("fonts/SourceSerifPro-Regular.otf")),
    ("Handwriting", include_bytes!("fonts/handlee-regular.ttf")),
    ("Marker", include_bytes!("fonts/Knewave.ttf")),
    ("Curly", include_bytes!("fonts/Griffy-Regular.ttf")),
    ("Pixel", include_bytes!("fonts/Grand9K-Pixel.ttf")),
    ("Scratch", include_bytes!("fonts/Scratch.ttf")),
];
const SANS_SERIF: FontKey = FontKey(0);
const SERIF: FontKey = FontKey(1);

/// Gives fonts to one document, and notes what it asked for.
#[derive(Default)]
pub struct Fonts {
    /// A bit for each of [`FACES`].
    named: AtomicU8,
    substituted: AtomicBool,
}

impl Fonts {
    /// Whether some text needs a font or a character that only the viewer's browser has.
    pub fn fell_short(&self) -> bool {
        self.substituted.load(Relaxed)
    }

    pub fn named(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        let named = self.named.load(Relaxed);
        (0..FACES.len()).filter(move |index| named >> index & 1 == 1).map(|index| FACES[index])
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let family = font.families().first();
        if let Some(FontFamily::Named(name)) = family
            && let Some(index) = FACES.iter().position(|(face, _)| face == name)
            // CSS takes "Serif" for its generic family, so Scratch shows the browser's own.
            && FontKey(index as u64) != SERIF
        {
            self.named.fetch_or(1 << index, Relaxed);
            return Some(FontKey(index as u64));
        }
        self.substituted.store(true, Relaxed);
        // A browser that lacks the font falls back on one with serifs.
        let is_sans = font.families().contains(&FontFamily::SansSerif);
        Some(if is_sans { SANS_SERIF } else { SERIF })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        self.substituted.store(true, Relaxed);
        Some(SANS_SERIF)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        FACES.get(key.0 as usize).map(|&(_, bytes)| FontData::new(bytes, 0))
    }
}
