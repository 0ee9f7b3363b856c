//! PNG, JPEG, GIF, WebP and BMP costumes.

use std::io::Cursor;
use std::sync::Arc;

use imagesize::ImageType;
use resvg::tiny_skia::{ColorU8, IntSize, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{self, ImageHrefResolver, ImageKind};
use zune_bmp::BmpDecoder;
use zune_bmp::zune_core::bytestream::ZCursor;

use super::Unusable;
use super::orientation::Orientation;
use crate::runtime::stage::shapes::MOST_PIXELS;

#[derive(Clone, Copy)]
pub struct Bitmap {
    pub extension: &'static str,
    /// As it is shown.
    pub pixels: [usize; 2],
    orientation: Orientation,
    /// Scratch knows two resolutions, and doubles the pixels of a bitmap that has the lower.
    pub is_coarse: bool,
}

impl Bitmap {
    /// Reads only the header. `None` when the bytes are in none of the formats.
    pub fn inspect(bytes: &[u8], is_coarse: bool) -> Option<Result<Self, Unusable>> {
        let extension = match imagesize::image_type(bytes).ok()? {
            ImageType::Png => "png",
            ImageType::Jpeg => "jpg",
            ImageType::Gif => "gif",
            ImageType::Webp => "webp",
            ImageType::Bmp => "bmp",
            _ => return None,
        };
        let size = size(bytes).unwrap_or_default();
        let orientation =
            if extension == "jpg" { Orientation::of_jpeg(bytes) } else { Orientation::UPRIGHT };
        Some(match size[0].saturating_mul(size[1]) {
            0 => Err(Unusable::Damaged),
            pixels if pixels > MOST_PIXELS => Err(Unusable::TooLarge),
            _ => Ok(Self { extension, pixels: orientation.arrange(size), orientation, is_coarse }),
        })
    }

    pub fn resolution(&self) -> f64 {
        if self.is_coarse { 1.0 } else { 2.0 }
    }

    /// With two pixels to a stage unit, unless that would be too many.
    pub fn decode(&self, bytes: &[u8]) -> Result<Pixmap, Unusable> {
        let pixmap = match self.extension {
            "png" => decode_png(bytes),
            "bmp" => decode_bmp(bytes),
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
            resolve_string: Box::new(|_, _, _| for_resvg(Arc::new(bytes.to_vec()))),
        };
        let resolvers = usvg::Resolvers { image_href, ..Default::default() };
        let tree = usvg::Tree::from_str(&source, &usvg::Options::default(), &resolvers).ok()?;
        let mut pixmap = Pixmap::new(width as u32, height as u32)?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        // resvg skips what it cannot decode, and no JPEG is transparent.
        (self.extension != "jpg" || pixmap.pixels()[0].is_opaque()).then_some(pixmap)
    }
}

/// A bitmap as resvg takes it within an SVG. It has no decoder for BMP.
pub fn for_resvg(bytes: Arc<Vec<u8>>) -> Option<ImageKind> {
    Some(match imagesize::image_type(&bytes).ok()? {
        ImageType::Png => ImageKind::PNG(bytes),
        ImageType::Jpeg => ImageKind::JPEG(bytes),
        ImageType::Gif => ImageKind::GIF(bytes),
        ImageType::Webp => ImageKind::WEBP(bytes),
        ImageType::Bmp => ImageKind::PNG(Arc::new(decode_bmp(&bytes)?.encode_png().ok()?)),
        _ => return None,
    })
}

/// The width and height in a bitmap's header. imagesize misreads a BMP that is stored top row first.
pub fn size(bytes: &[u8]) -> Option<[usize; 2]> {
    if imagesize::image_type(bytes).ok()? == ImageType::Bmp {
        let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
        decoder.decode_headers().ok()?;
        return decoder.dimensions().map(Into::into);
    }
    imagesize::blob_size(bytes).ok().map(|size| [size.width, size.height])
}

/// `Pixmap::decode_png` gives the same, but multiplies every pixel by its alpha. Most are opaque or
/// clear, and skipping those halves the time.
fn decode_png(bytes: &[u8]) -> Option<Pixmap> {
    fn widen<const N: usize>(samples: &[u8], rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
        Vec::from_iter(samples.as_chunks().0.iter().copied().map(rgba)).into_flattened()
    }
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut samples).ok()?;
    let mut pixels = match frame.color_type.samples() {
        1 => widen(&samples, |[gray]| [gray, gray, gray, 255]),
        2 => widen(&samples, |[gray, alpha]| [gray, gray, gray, alpha]),
        3 => widen(&samples, |[red, green, blue]| [red, green, blue, 255]),
        _ => samples,
    };
    for pixel in pixels.as_chunks_mut().0 {
        if let [red, green, blue, alpha @ ..=254] = *pixel
            && *pixel != [0; 4]
        {
            let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            *pixel = [color.red(), color.green(), color.blue(), alpha];
        }
    }
    Pixmap::from_vec(pixels, IntSize::from_wh(frame.width, frame.height)?)
}

fn decode_bmp(bytes: &[u8]) -> Option<Pixmap> {
    let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
    let samples = decoder.decode().ok()?;
    let ((width, height), channels) =
        (decoder.dimensions()?, decoder.colorspace()?.num_components());
    // Many programs leave the fourth byte at zero, and a browser then takes the picture as opaque.
    let has_alpha = channels == 4 && samples.chunks(4).any(|pixel| pixel[3] > 0);
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    for (pixel, sample) in pixmap.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        let [red, green, blue] = sample.first_chunk().copied().unwrap_or([sample[0]; 3]);
        let alpha = if has_alpha { sample[3] } else { 255 };
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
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
