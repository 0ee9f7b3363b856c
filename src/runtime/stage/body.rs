//! A sprite, a clone or the backdrop, as it is drawn.

use std::rc::Rc;

use super::effects::Effects;
use super::hull::Hull;
use super::quad::{Quad, single};
use super::rect::{Area, Rect, greater};
use super::skin::{NATIVE_LEVEL, Skin, level_for};

/// The default is a free slot, which is hidden. The fields keep their order, so that a search through
/// many bodies finds the first three, which are all that it reads of most, in one cache line.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Body {
    /// Set once the body has been looked at as an obstacle, until it changes.
    area: Option<Area>,
    pub visible: bool,
    pub dragging: bool,
    /// The raster level that its scale asks for.
    pub level: u8,
    pub sheet: usize,
    pub skin: usize,
    /// Whole numbers: a sprite is drawn at its rounded position.
    pub position: [f64; 2],
    direction: f64,
    /// In percent.
    scale: [f64; 2],
    pub effects: Effects,
    /// Known from the first call for precise bounds until the shape changes. All bounds use it.
    pub hull: Option<Rc<Hull>>,
    pose: Option<Quad>,
}

/// All that decides which colour a body has where.
#[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
#[derive(PartialEq)]
pub struct Look {
    skin: usize,
    skin_level: Option<u8>,
    position: [f64; 2],
    direction: f64,
    scale: [f64; 2],
    effects: Effects,
}

impl Body {
    #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
    pub fn look(&self, skins: &[Skin]) -> Look {
        let Self { skin, position, direction, scale, effects, .. } = *self;
        Look { skin, skin_level: skins[skin].level, position, direction, scale, effects }
    }

    pub fn new(sheet: usize, skin: usize) -> Self {
        let (direction, scale, level) = (90.0, [100.0; 2], NATIVE_LEVEL);
        Self { sheet, skin, direction, scale, level, visible: true, ..Self::default() }
    }

    pub fn offspring(&self) -> Self {
        Self { area: None, hull: None, dragging: false, ..self.clone() }
    }

    #[inline]
    pub fn place(&mut self, position: [f64; 2]) {
        self.position = position.map(|value| single((value + 0.5).floor()));
        self.area = None;
    }

    pub fn orient(&mut self, direction: f64, scale: [f64; 2]) {
        let scale = scale.map(single);
        if scale != self.scale {
            self.level = level_for(greater(scale[0].abs(), scale[1].abs()));
        } else if direction == self.direction {
            return;
        }
        (self.direction, self.scale, self.pose, self.area) = (direction, scale, None, None);
    }

    pub fn wear(&mut self, skin: usize) {
        if skin != self.skin {
            (self.skin, self.pose) = (skin, None);
            self.forget_hull();
        }
    }

    pub fn show(&mut self, visible: bool) {
        if visible != self.visible {
            self.visible = visible;
            self.forget_hull();
        }
    }

    pub fn set_effect(&mut self, index: u32, value: f64) {
        if self.effects.set(index, value) {
            self.forget_hull();
        }
    }

    fn forget_hull(&mut self) {
        (self.hull, self.area) = (None, None);
    }

    /// At least the distance from the position to the costume's middle, found with no sine.
    #[inline]
    pub fn eccentricity(&self, skin: &Skin) -> f64 {
        let along = |i: usize| ((skin.center[i] - skin.size[i] * 0.5) * self.scale[i]).abs();
        (along(0) + along(1)) * 0.01
    }

    #[inline]
    pub fn quad(&mut self, skin: &Skin) -> Quad {
        let pose = || Quad::posed(skin.size, skin.center, self.direction, self.scale);
        self.pose.get_or_insert_with(pose).at(self.position)
    }

    /// Whether it is filtered. Only an SVG is, and not when it is upright at about its own size.
    pub fn is_smooth(&self, skin: &Skin) -> bool {
        let is_plain = (self.direction / 90.0).fract() == 0.0
            && self.scale.iter().all(|scale| (scale.abs() - 100.0).abs() < 1.0);
        skin.is_vector && (!is_plain || self.effects.distorts())
    }

    /// Brings the skin's raster up to what this body needs for a test.
    pub fn prepare(&self, skin: &mut Skin) {
        skin.draw_at(self.level);
        if self.effects.pixelate != 0.0 {
            skin.draw_at(NATIVE_LEVEL);
        }
    }

    pub fn find_hull(&mut self, skin: &mut Skin) {
        if self.hull.is_some() || !self.visible {
            return;
        }
        self.area = None;
        self.prepare(skin);
        let Some(mask) = skin.mask() else { return };
        let size = skin.size;
        self.hull = if self.effects.distorts() {
            Hull::find(size, &|spot| mask.hits(self.effects.distort(spot, size), true)).map(Rc::new)
        } else {
            let find = || Hull::find(size, &|spot| mask.hits(spot, true)).map(Rc::new);
            skin.hull.get_or_insert_with(find).clone()
        };
    }

    /// The hull's bounds if it happens to be known, or else the costume's.
    pub fn known_bounds(&mut self, skin: &Skin) -> Rect {
        let quad = self.quad(skin);
        match &self.hull {
            Some(hull) => Rect::around(hull.on_stage(&quad)),
            None => quad.bounds(),
        }
    }

    /// A quick test that rules out most obstacles: it has been measured, and is elsewhere.
    #[inline]
    pub fn is_known_to_miss(&self, area: &Area) -> bool {
        matches!(&self.area, Some(own) if !own.meets(area))
    }

    /// Where it may be touched by another.
    #[inline]
    pub fn obstacle_area(&mut self, skins: &mut [Skin]) -> Area {
        self.area.unwrap_or_else(|| self.measure(&mut skins[self.skin]))
    }

    #[inline(never)]
    fn measure(&mut self, skin: &mut Skin) -> Area {
        skin.draw_at(self.level);
        let area = self.known_bounds(skin).snap();
        *self.area.insert(area)
    }

    /// Where it looks for others, or leaves a stamp.
    pub fn search_area(&mut self, skin: &mut Skin, extent: [f64; 2]) -> Option<Area> {
        skin.draw_at(NATIVE_LEVEL);
        let is_empty = skin.size.contains(&0.0);
        (is_empty || skin.has_pixels_at(NATIVE_LEVEL)).then_some(())?;
        self.known_bounds(skin).on_stage(extent)
    }
}
