//! How much a project may hold. docs/limits.md gives the same figures to users.

use imagesize::ImageType;

use crate::diagnostic::{Code, Diagnostic};

const MEBIBYTE: u64 = 1 << 20;
const MAX_FILE_BYTES: u64 = 200 * MEBIBYTE;
const MAX_TOTAL_BYTES: u64 = 1024 * MEBIBYTE;
const MAX_IMAGE_PIXELS: u64 = 32_000_000;
/// Blocks inside one another, whether C blocks or reporters.
pub const MAX_NESTING: usize = 5_000;
/// Copies made for one sprite, of blocks that the file puts in several places at once.
pub const MAX_COPIES: usize = 100_000;

pub fn too_large(message: String) -> Diagnostic {
    Diagnostic::error(Code::TooLarge, message)
}

pub fn too_deep() -> Diagnostic {
    Diagnostic::error(Code::TooDeep, format!("blocks are nested more than {MAX_NESTING} deep"))
        .hint("Move the inner blocks into a custom block.")
}

pub fn check_file(name: &str, bytes: u64) -> Result<(), Diagnostic> {
    check_size(&format!("{name} takes"), bytes, MAX_FILE_BYTES)
}

pub fn check_archive(bytes: u64) -> Result<(), Diagnostic> {
    check_size("the archive unpacks to", bytes, MAX_TOTAL_BYTES)
}

fn check_size(subject: &str, bytes: u64, limit: u64) -> Result<(), Diagnostic> {
    if bytes <= limit {
        return Ok(());
    }
    let (size, limit) = (bytes.div_ceil(MEBIBYTE), limit / MEBIBYTE);
    Err(too_large(format!("{subject} {size} MiB, and the limit is {limit} MiB")))
}

/// A file counts once for each use, because each use is decoded and written.
pub fn check_assets(bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_TOTAL_BYTES {
        return Ok(());
    }
    let limit = MAX_TOTAL_BYTES / MEBIBYTE;
    Err(too_large(format!("the costumes and sounds take more than the limit of {limit} MiB")))
}

/// Reads the header alone, so a huge image is never decoded.
pub fn check_image(costume: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    use ImageType::{Bmp, Gif, Jpeg, Png, Webp};
    if let Ok(Bmp | Gif | Jpeg | Png | Webp) = imagesize::image_type(bytes)
        && let Ok(imagesize::ImageSize { width, height }) = imagesize::blob_size(bytes)
        // A BMP that is stored top row first has a negative height.
        && let height = (height as i32).unsigned_abs()
        && (width as u64).saturating_mul(height.into()) > MAX_IMAGE_PIXELS
    {
        let limit = MAX_IMAGE_PIXELS / 1_000_000;
        return Err(too_large(format!(
            "the costume {costume:?} is {width} by {height} pixels, and the limit is {limit} million"
        ))
        .hint("Scale the image down. The stage shows 960 by 720 of a bitmap's pixels."));
    }
    Ok(())
}
