//! PNG, JPEG, GIF and WebP costumes.

use std::sync::Arc;

use imagesize::ImageType;
use resvg::tiny_skia::{IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind};

use super::Unusable;
use super::orientation::Orientation;
use crate::runtime::stage::shapes::MOST_PIXELS;

#[derive(Clone, Copy)]
pub struct Bitmap {
    pub extension: &'static str,
    kind: fn(Arc<Vec<u8>>) -> ImageKind,
    /// As it is shown.
    pub pixels: [usize; 2],
    orientation: Orientation,
    /// Scratch knows two resolutions, and doubles the pixels of a bitmap that has the lower.
    pub is_coarse: bool,
}

impl Bitmap {
    /// Reads only the header. `None` when the bytes are in none of the formats.
    pub fn inspect(bytes: &[u8], is_coarse: bool) -> Option<Result<Self, Unusable>> {
        let (extension, kind): (_, fn(_) -> _) = match imagesize::image_type(bytes).ok()? {
            ImageType::Png => ("png", ImageKind::PNG),
            ImageType::Jpeg => ("jpg", ImageKind::JPEG),
            ImageType::Gif => ("gif", ImageKind::GIF),
            ImageType::Webp => ("webp", ImageKind::WEBP),
            _ => return None,
        };
        let size = imagesize::blob_size(bytes).map_or([0; 2], |size| [size.width, size.height]);
        let orientation =
            if extension == "jpg" { Orientation::of_jpeg(bytes) } else { Orientation::UPRIGHT };
        Some(match size[0].saturating_mul(size[1]) {
            0 => Err(Unusable::Damaged),
            pixels if pixels > MOST_PIXELS => Err(Unusable::TooLarge),
            _ => Ok(Self {
                extension,
                kind,
                pixels: orientation.arrange(size),
                orientation,
                is_coarse,
            }),
        })
    }

    pub fn resolution(&self) -> f64 {
        if self.is_coarse { 1.0 } else { 2.0 }
    }

    /// With two pixels to a stage unit, unless that would be too many.
    pub fn decode(&self, bytes: &[u8]) -> Result<Pixmap, Unusable> {
        let pixmap = match self.extension {
            "png" => Pixmap::decode_png(bytes).ok(),
            _ => self.decode_with_resvg(bytes).and_then(|saved| self.orientation.apply(saved)),
        };
        let pixmap = pixmap.ok_or(Unusable::Damaged)?;
        let is_doubled = self.is_coarse && 4 * pixmap.pixels().len() <= MOST_PIXELS;
        if is_doubled { doubled(&pixmap).ok_or(Unusable::TooLarge) } else { Ok(pixmap) }
    }

    /// resvg has the decoders, and offers them only for an image within an SVG.
    fn decode_with_resvg(&self, bytes: &[u8]) -> Option<Pixmap> {
        let [width, height] = self.orientation.arrange(self.pixels);
        let source = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>\
             <image href='bitmap' image-rendering='optimizeSpeed'/></svg>"
        );
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| Some((self.kind)(Arc::new(bytes.to_vec())))),
        };
        let resolvers = usvg::Resolvers { image_href, ..Default::default() };
        let tree = usvg::Tree::from_str(&source, &usvg::Options::default(), &resolvers).ok()?;
        let mut pixmap = Pixmap::new(width as u32, height as u32)?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        // resvg skips what it cannot decode, and no JPEG is transparent.
        (self.extension != "jpg" || pixmap.pixels()[0].is_opaque()).then_some(pixmap)
    }
}

/// Scratch 2 kept the text of a bitmap in a second PNG. Gives both as one PNG.
pub fn with_text_layer(base: &[u8], text: &[u8]) -> Option<Vec<u8>> {
    let decode = |bytes| Bitmap::inspect(bytes, false)?.ok()?.decode(bytes).ok();
    let (mut base, text) = (decode(base)?, decode(text)?);
    base.draw_pixmap(0, 0, text.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    base.encode_png().ok()
}

fn doubled(pixmap: &Pixmap) -> Option<Pixmap> {
    let rows = pixmap.data().as_chunks::<4>().0.chunks(pixmap.width() as usize);
    let pixels: Vec<_> =
        rows.flat_map(|row| [row, row]).flatten().map(|&pixel| [pixel; 2]).collect();
    let size = IntSize::from_wh(2 * pixmap.width(), 2 * pixmap.height())?;
    Pixmap::from_vec(pixels.into_flattened().into_flattened(), size)
}
