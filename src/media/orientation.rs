//! Cameras save a JPEG as the sensor saw it, with an Exif tag that says how to turn it. Browsers obey.

use resvg::tiny_skia::{IntSize, Pixmap};

const START_OF_SCAN: u8 = 0xda;
const APP1: u8 = 0xe1;
const ORIENTATION_TAG: u16 = 0x0112;

/// The value of the tag, from 1 (upright) to 8.
#[derive(Clone, Copy)]
pub struct Orientation(u16);

impl Orientation {
    pub const UPRIGHT: Self = Self(1);

    pub fn of_jpeg(bytes: &[u8]) -> Self {
        let value = exif(bytes).and_then(tag_value);
        value.filter(|value| (1..=8).contains(value)).map_or(Self::UPRIGHT, Self)
    }

    /// From saved to shown, or back.
    pub fn arrange(self, [x, y]: [usize; 2]) -> [usize; 2] {
        if self.0 >= 5 { [y, x] } else { [x, y] }
    }

    pub fn apply(self, saved: Pixmap) -> Option<Pixmap> {
        if self.0 == Self::UPRIGHT.0 {
            return Some(saved);
        }
        let [width, height] = [saved.width() as usize, saved.height() as usize];
        let [columns, rows] = self.arrange([width, height]);
        let pixels = saved.data().as_chunks::<4>().0;
        let shown = (0..columns * rows).map(|at| {
            let [x, y] = self.arrange([at % columns, at / columns]);
            let x = if matches!(self.0, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
            let y = if matches!(self.0, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
            pixels[y * width + x]
        });
        let size = IntSize::from_wh(columns as u32, rows as u32)?;
        Pixmap::from_vec(shown.collect::<Vec<_>>().into_flattened(), size)
    }
}

/// The content of the first Exif segment.
fn exif(jpeg: &[u8]) -> Option<&[u8]> {
    let mut rest = jpeg.get(2..)?;
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let (segment, after) =
            rest.split_at_checked(2 + usize::from(u16::from_be_bytes([high, low])))?;
        if marker == APP1 && segment.get(4..10) == Some(b"Exif\0\0") {
            return segment.get(10..);
        }
        rest = after;
    }
    None
}

/// Exif is a TIFF file: the byte order, the offset of a directory, and there entries of 12 bytes.
fn tag_value(tiff: &[u8]) -> Option<u16> {
    let is_little = tiff.starts_with(b"II");
    let short = |at: usize| {
        let bytes = *tiff.get(at..)?.first_chunk()?;
        Some(if is_little { u16::from_le_bytes(bytes) } else { u16::from_be_bytes(bytes) })
    };
    // A segment is under 64 KiB, so the low half is the whole offset.
    let directory = usize::from(short(if is_little { 4 } else { 6 })?);
    let mut entries = (0..usize::from(short(directory)?)).map(|index| directory + 2 + 12 * index);
    short(entries.find(|&entry| short(entry) == Some(ORIENTATION_TAG))? + 8)
}
