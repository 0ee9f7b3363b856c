//! `shapes.json`: what `shapes.bin` was made from and for, so that `refresh` can tell when it is stale.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::Needs;
use crate::output::File;

pub const PATH: &str = "shapes.json";
const FORMAT: u32 = 1;

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Stamp {
    format: u32,
    pub color: bool,
    /// The stage, then the sprites.
    pub sheets: Vec<Sheet>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Sheet {
    /// A hash of its costumes' files, centres and resolutions.
    pub costumes: String,
    pub touch: bool,
    pub sizes: Vec<f64>,
    pub resizes: bool,
}

/// Each of a sheet's costumes is given as its file, its centre and its resolution.
pub fn hash_costumes<'a>(
    costumes: impl Iterator<Item = (&'a [u8], Option<[f64; 2]>, f64)>,
) -> String {
    let mut hasher = FnvHasher::default();
    for (bytes, center, resolution) in costumes {
        // Git may change the line endings of an SVG.
        bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.write(part));
        for number in center.into_iter().flatten().chain([resolution]) {
            hasher.write(&number.to_le_bytes());
        }
    }
    format!("{:016x}", hasher.finish())
}

impl Stamp {
    pub fn new(hashes: impl Iterator<Item = String>, needs: &Needs) -> Self {
        let sheet = |(index, costumes)| {
            let sizes: &Vec<f64> = &needs.sizes[index];
            let sizes = sizes.iter().copied().filter(|size| size.is_finite()).collect();
            Sheet { costumes, touch: needs.touch[index], sizes, resizes: needs.resizes[index] }
        };
        Self { format: FORMAT, color: needs.color, sheets: hashes.enumerate().map(sheet).collect() }
    }

    /// `None` if it is damaged or of another format, and so says nothing.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|stamp: &Self| stamp.format == FORMAT)
    }

    pub fn to_file(&self) -> File {
        File::new(PATH, serde_json::to_string(self).expect("a stamp is plain data") + "\n")
    }
}
