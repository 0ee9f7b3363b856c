//! Scratch 2's costumes and sounds, whose files are numbered.

use std::sync::Arc;

use serde::Deserialize;

use crate::diagnostic::Diagnostic;
use crate::project::archive::Archive;
use crate::project::json::Scalar;
use crate::project::{Costume, Origin, Sound, limits, load};

const STAGE_CENTER: [f64; 2] = [240.0, 180.0];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a costume")]
pub struct SavedCostume<'a> {
    costume_name: Scalar<'a>,
    #[serde(rename = "baseLayerID")]
    base_number: Scalar<'a>,
    #[serde(rename = "baseLayerMD5")]
    base_name: Scalar<'a>,
    /// The text of a costume from Scratch 1.4, as a second bitmap.
    #[serde(rename = "textLayerID")]
    text_number: Scalar<'a>,
    #[serde(rename = "textLayerMD5")]
    text_name: Scalar<'a>,
    bitmap_resolution: Scalar<'a>,
    rotation_center_x: Scalar<'a>,
    rotation_center_y: Scalar<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a sound")]
pub struct SavedSound<'a> {
    sound_name: Scalar<'a>,
    #[serde(rename = "soundID")]
    number: Scalar<'a>,
    md5: Scalar<'a>,
    rate: Scalar<'a>,
    sample_count: Scalar<'a>,
}

/// The file with that number and the extension of `name`, or else the one called `name`.
fn file(number: Scalar, name: &Scalar, archive: &Archive) -> Result<Option<Arc<[u8]>>, Diagnostic> {
    let name = name.as_str().unwrap_or_default();
    let extension = name.split_once('.').map(|(_, it)| it).filter(|it| !it.is_empty());
    archive.asset([&format!("{}.{}", number.into_text(), extension.unwrap_or("png")), name])
}

pub fn costume(
    saved: SavedCostume,
    on_stage: bool,
    archive: &Archive,
) -> Result<Costume, Diagnostic> {
    let name = saved.costume_name.into_name();
    let base = file(saved.base_number, &saved.base_name, archive)?;
    let text = match saved.text_name {
        Scalar::Text(_) => file(saved.text_number, &saved.text_name, archive)?,
        _ => None,
    };
    [&base, &text].into_iter().flatten().try_for_each(|it| limits::check_image(&name, it))?;
    let resolution = saved.bitmap_resolution.number().filter(|&it| it != 0.0).unwrap_or(1.0);
    let center = if on_stage {
        Some(STAGE_CENTER.map(|it| it * resolution))
    } else {
        saved.rotation_center_x.number().zip(saved.rotation_center_y.number()).map(Into::into)
    };
    Ok(Costume {
        name,
        bytes: base,
        center,
        resolution,
        origin: Origin::Scratch2 { text_layer: text },
    })
}

pub fn sound(saved: SavedSound, archive: &Archive) -> Result<Sound, Diagnostic> {
    let bytes = file(saved.number, &saved.md5, archive)?;
    Ok(load::sound(saved.sound_name, bytes, &saved.sample_count, &saved.rate))
}
