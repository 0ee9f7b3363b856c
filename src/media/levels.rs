//! Which rasters of an SVG a project can come to need.

use std::ops::BitOrAssign;

use crate::runtime::stage::{NATIVE_LEVEL, level_for, size_limits};

/// Half the width and half the height of Scratch's own stage.
const EXTENT: [f64; 2] = [240.0, 180.0];

/// Sets of levels, with a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Levels {
    /// For the sizes that the project names.
    pub named: u32,
    /// With those that a computed size may bring.
    pub possible: u32,
}

impl Levels {
    /// A size is limited by the costume worn when it is set, and then stays for any other.
    pub fn of_sheet(costumes: &[[f64; 2]], sizes: &[f64], resizes: bool) -> Self {
        let mut levels = Self { named: 1 << NATIVE_LEVEL, possible: 0 };
        let asked = sizes.iter().fold(0, |set, &size| set | 1 << level_for(size.max(0.0)));
        levels.named |= asked;
        for &costume in costumes {
            let [least, most] = size_limits(costume, EXTENT).map(|scale| level_for(scale * 100.0));
            levels.named =
                each(asked).fold(levels.named, |set, level| set | 1 << level.max(least).min(most));
            if resizes {
                levels.possible |= u32::MAX >> (31 - most);
            }
        }
        levels.possible |= levels.named;
        levels
    }
}

impl BitOrAssign for Levels {
    fn bitor_assign(&mut self, other: Self) {
        self.named |= other.named;
        self.possible |= other.possible;
    }
}

/// The members of a set, rising.
pub fn each(set: u32) -> impl Iterator<Item = u8> {
    (0..32).filter(move |level| set >> level & 1 == 1)
}
