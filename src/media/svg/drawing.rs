//! Hands an SVG to usvg, with its styles and fonts settled and within the limits on its work.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use resvg::usvg::{self, ImageHrefResolver, ImageKind};

use super::super::fonts::{Face, Fonts, Source};
use super::super::{Unusable, bitmap};
use super::css::{self, transform};
use super::letters::{self, Lettering};
use super::reuse::{self, Reach};
use super::sanitize::SVG_NAMESPACE;
use super::xml::{self, DEEPEST, Element};
use crate::runtime::stage::shapes::MOST_PIXELS;

/// The ids of the paths that were a `circle` or an `ellipse`, and a `rect`. usvg would not tell.
pub const ELLIPSE_ID: &str = "ellipse-element";
pub const RECTANGLE_ID: &str = "rect-element";

pub struct Drawing {
    pub tree: usvg::Tree,
    pub lettering: Lettering,
}

impl Drawing {
    pub fn of(root: Element, fonts: &Fonts) -> Result<Self, Unusable> {
        Reader::new(fonts).document(root, Reach::COSTUME, false)
    }

    /// With its ellipses and rectangles marked for the rasteriser.
    pub fn marked(root: Element, fonts: &Fonts) -> Result<Self, Unusable> {
        Reader::new(fonts).document(root, Reach::COSTUME, true)
    }
}

/// Checks the limits on references for a costume that may never be drawn here, as a page draws it.
pub fn check_references(root: &Element) -> Result<(), Unusable> {
    if root.any(&|element| ["clipPath", "marker", "mask", "pattern"].contains(&&*element.name)) {
        let mut root = root.clone();
        css::resolve(&mut root)?;
        reuse::count(&root, Reach::COSTUME, &AtomicUsize::new(0))?;
    }
    Ok(())
}

/// Reads one costume and the SVG images within it. It can load no file.
struct Reader<'a> {
    fonts: &'a Fonts,
    copies: AtomicUsize,
    /// Why an image was refused. usvg would only leave it out.
    refusal: OnceLock<Unusable>,
}

impl<'a> Reader<'a> {
    fn new(fonts: &'a Fonts) -> Self {
        Self { fonts, copies: AtomicUsize::new(0), refusal: OnceLock::new() }
    }

    fn document(&self, mut root: Element, reach: Reach, marks: bool) -> Result<Drawing, Unusable> {
        let sheets = css::resolve(&mut root)?;
        let mut fonts = self.fonts.clone();
        let own = css::font_faces(&sheets);
        fonts
            .0
            .extend(own.filter_map(|(name, file)| Face::read(&file, Some(name), Source::Costume)));
        let lettering = letters::assign(&mut root, &fonts);
        let has_boxes = transform::name_boxes(&mut root);
        let images = reuse::count(&root, reach, &self.copies)?;
        let measured = has_boxes.then(|| self.parse(&root, &fonts, images)).transpose()?;
        transform::place(&mut root, measured.as_ref());
        root.walk(&mut |element| match element.name.as_str() {
            "circle" | "ellipse" if marks => element.set("id", ELLIPSE_ID),
            "rect" if marks => element.set("id", RECTANGLE_ID),
            _ => {}
        });
        Ok(Drawing { tree: self.parse(&root, &fonts, images)?, lettering })
    }

    fn parse(&self, root: &Element, fonts: &Fonts, images: Reach) -> Result<usvg::Tree, Unusable> {
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _, _| self.image(bytes, images)),
            resolve_string: Box::new(|_, _, _| None),
        };
        let options =
            usvg::Options { font_size: 16.0, max_depth: 2 * DEEPEST as u32, ..Default::default() };
        let resolvers = usvg::Resolvers { image_href, font: fonts };
        let tree = usvg::Tree::from_str(&root.to_xml(), &options, &resolvers);
        match self.refusal.get() {
            Some(refusal) => Err(refusal.clone()),
            None => tree.map_err(|error| Unusable::Undrawable(error.to_string())),
        }
    }

    /// Told by its content, as in a browser. `None` if it is damaged, or a bitmap past the limit.
    fn image(&self, bytes: Arc<Vec<u8>>, reach: Reach) -> Option<ImageKind> {
        if let Some([width, height]) = bitmap::size(&bytes) {
            return (width.saturating_mul(height) <= MOST_PIXELS)
                .then(|| bitmap::for_resvg(bytes))?;
        }
        self.refusal.get().is_none().then_some(())?;
        // Scratch does not clean an SVG within an SVG, so this one can have `use` and filters.
        let root = xml::parse(&String::from_utf8_lossy(&bytes)).ok()?.with("xmlns", SVG_NAMESPACE);
        match self.document(root, reach, false) {
            Ok(drawing) => return Some(ImageKind::SVG(drawing.tree)),
            Err(refusal @ Unusable::TooComplex(_)) => drop(self.refusal.set(refusal)),
            Err(_) => {}
        }
        None
    }
}
