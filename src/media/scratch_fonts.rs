//! The fonts of Scratch's paint editor. fonts/LICENSES.md has their terms.
//!
//! They are part of the program, except in the compiler's wasm. There they would be a fifth of what
//! the studio loads, so the host gives them once a project needs one.

const OFL: &str = "SIL Open Font License 1.1, https://openfontlicense.org";

pub struct ScratchFont {
    pub family: &'static str,
    /// The credit that has to go wherever a copy goes.
    pub notice: &'static str,
    pub terms: &'static str,
    pub size: usize,
    #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
    bytes: &'static [u8],
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    file: &'static str,
}

macro_rules! font {
    ($family:literal, $file:literal, $notice:literal, $terms:expr) => {
        ScratchFont {
            family: $family,
            notice: $notice,
            terms: $terms,
            size: include_bytes!(concat!("fonts/", $file)).len(),
            #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
            bytes: include_bytes!(concat!("fonts/", $file)),
            #[cfg(all(feature = "web", target_arch = "wasm32"))]
            file: $file,
        }
    };
}

pub static SCRATCH_FONTS: [ScratchFont; 7] = [
    font!("Sans Serif", "NotoSans-Medium.ttf", "Noto Sans, copyright 2015 Google Inc.", OFL),
    font!(
        "Serif",
        "SourceSerifPro-Regular.otf",
        "Source Serif Pro, copyright 2014-2016 Adobe Systems Incorporated",
        OFL
    ),
    font!("Handwriting", "handlee-regular.ttf", "Handlee, copyright 2011 Admix Designs", OFL),
    font!("Marker", "Knewave.ttf", "Knewave, copyright 2011 Tyler Finck", OFL),
    font!(
        "Curly",
        "Griffy-Regular.ttf",
        "Griffy, copyright 2012 Font Diner, Inc DBA Neapolitan",
        OFL
    ),
    font!(
        "Pixel",
        "Grand9K-Pixel.ttf",
        "Grand9K Pixel, by Jayvee D. Enaguas, copyright 2009-2013 Grand Chaos Productions",
        "CC BY-SA 3.0, https://creativecommons.org/licenses/by-sa/3.0/"
    ),
    font!(
        "Scratch",
        "Scratch.ttf",
        "Scratch, by Jakob Fischer aka PizzaDude",
        "to be distributed freely"
    ),
];

/// The file of the font at this index.
#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
pub fn bytes(index: usize) -> &'static [u8] {
    SCRATCH_FONTS[index].bytes
}

/// The file of the font at this index.
#[cfg(all(feature = "web", target_arch = "wasm32"))]
pub fn bytes(index: usize) -> &'static [u8] {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Writes these files end to end, or throws, so that the request is made again with them.
        fn copy_fonts(names: *const u8, length: usize, destination: *mut u8);
    }
    let size = |fonts: &[ScratchFont]| fonts.iter().map(|font| font.size).sum::<usize>();
    static ALL: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
    let all = ALL.get_or_init(|| {
        let names = SCRATCH_FONTS.each_ref().map(|font| font.file).join(" ");
        let mut all = vec![0; size(&SCRATCH_FONTS)];
        // SAFETY: both buffers are live, and the second has the size of the files.
        unsafe { copy_fonts(names.as_ptr(), names.len(), all.as_mut_ptr()) };
        all
    });
    &all[size(&SCRATCH_FONTS[..index])..][..SCRATCH_FONTS[index].size]
}
