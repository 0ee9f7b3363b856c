//! Where sprites are and what they touch.
//!
//! The answers are Scratch's, so the arithmetic keeps Scratch's roundings, and two of its caches
//! are part of the model: the largest raster drawn of each SVG, and whether a hull is known.

mod body;
mod effects;
mod exports;
mod hull;
mod layers;
mod mask;
#[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
pub mod paint;
mod quad;
mod rect;
mod search;
pub mod shapes;
mod skin;
#[cfg(all(test, feature = "compiler"))]
mod tests;
mod touch;

#[cfg(not(target_arch = "wasm32"))]
pub use exports::EXPORTS;
pub use skin::{NATIVE_LEVEL, level_for, level_scale, raster_size, size_limits};

use body::Body;
use layers::Layers;
use rect::{Area, Rect, greater, lesser};
use skin::Skin;

/// How much of a sprite a fence keeps on the stage.
const FENCE: f64 = 15.0;
/// How much of a sprite's top a bubble points at.
const BUBBLE_SLICE: f64 = 8.0;

/// The stage's own body.
const BACKDROP: usize = 0;

/// A sprite or the stage, with all its clones.
#[derive(Default)]
struct Sheet {
    /// Its costumes, as indices into [`Stage::skins`].
    skins: std::ops::Range<usize>,
    bodies: Vec<usize>,
}

pub struct Stage {
    /// Half the width and half the height.
    extent: [f64; 2],
    fencing: bool,
    has_colors: bool,
    sheets: Vec<Sheet>,
    skins: Vec<Skin>,
    bodies: Vec<Body>,
    /// By body, the skin that it wears in place of a costume, once it has had one.
    drapes: Vec<Option<usize>>,
    layers: Layers,
    /// The bodies that a query has yet to test, kept for its allocation.
    near: Vec<usize>,
    saved: Option<(Vec<Body>, Vec<Skin>)>,
    /// `None` until something draws or erases.
    #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
    pen: Option<paint::Pen>,
    /// By body.
    #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
    memos: Vec<paint::Memo>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            extent: [240.0, 180.0],
            fencing: true,
            has_colors: false,
            sheets: Vec::new(),
            skins: Vec::new(),
            bodies: Vec::new(),
            drapes: Vec::new(),
            layers: Layers::default(),
            near: Vec::new(),
            saved: None,
            #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
            pen: None,
            #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
            memos: Vec::new(),
        }
    }
}

impl Stage {
    fn load(&mut self, file: Vec<u8>) -> bool {
        let Some(shapes) = shapes::read(file) else { return false };
        (self.sheets, self.skins, self.has_colors) = (shapes.sheets, shapes.skins, shapes.colors);
        true
    }

    /// Keeps what a query may change, for one that the project itself does not make.
    fn save(&mut self) {
        self.saved = Some((self.bodies.clone(), self.skins.clone()));
    }

    fn restore(&mut self) {
        if let Some(saved) = self.saved.take() {
            (self.bodies, self.skins) = saved;
            // A query that is answered from memory would not raise the levels again.
            #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
            self.memos.clear();
        }
    }

    /// A body with the skin that it wears.
    fn dressed(&mut self, id: usize) -> (&mut Body, &mut Skin) {
        let body = &mut self.bodies[id];
        let skin = &mut self.skins[body.skin];
        (body, skin)
    }

    fn insert(&mut self, id: usize, body: Body) {
        self.sheets[body.sheet].bodies.push(id);
        if self.bodies.len() <= id {
            self.bodies.resize_with(id + 1, Body::default);
        }
        self.bodies[id] = body;
    }

    fn create(&mut self, id: usize, sheet: usize) {
        self.insert(id, Body::new(sheet, self.sheets[sheet].skins.start));
        self.layers.add(id);
    }

    fn clone_body(&mut self, id: usize, from: usize) {
        self.insert(id, self.bodies[from].offspring());
        self.layers.add_behind(id, from);
    }

    fn destroy(&mut self, id: usize) {
        let body = std::mem::take(&mut self.bodies[id]);
        self.sheets[body.sheet].bodies.retain(|&other| other != id);
        self.layers.remove(id);
    }

    fn set_costume(&mut self, id: usize, index: usize) {
        let body = &mut self.bodies[id];
        if let Some(skin) = self.sheets[body.sheet].skins.clone().nth(index) {
            body.wear(skin);
        }
    }

    /// Makes a body a filled rectangle, until its costume is set.
    fn drape(&mut self, id: usize, size: [f64; 2], center: [f64; 2]) {
        if self.drapes.len() <= id {
            self.drapes.resize(id + 1, None);
        }
        let skin = Skin::new(size, center, false, Default::default());
        let index = *self.drapes[id].get_or_insert(self.skins.len());
        match self.skins.get_mut(index) {
            Some(old) => *old = skin,
            None => self.skins.push(skin),
        }
        // The body has to forget what it knew, even if it wears this skin already.
        self.set_costume(id, 0);
        self.bodies[id].wear(index);
    }

    fn configure(&mut self, size: [f64; 2], fencing: bool) {
        let extent = size.map(|length| length / 2.0);
        #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
        if extent != self.extent {
            self.pen = None;
            self.memos.clear();
        }
        (self.extent, self.fencing) = (extent, fencing);
    }

    /// Drawing a body makes its costume's raster for the size that it has.
    fn end_frame(&mut self) {
        for body in self.bodies.iter().filter(|body| body.visible) {
            self.skins[body.skin].draw_at(body.level);
        }
    }

    /// A stamp draws its costume too. Gives the area that it covers.
    fn prepare_stamp(&mut self, id: usize) -> Option<Area> {
        let area = self.search_area(id)?;
        let (body, skin) = self.dressed(id);
        skin.draw_at(body.level);
        Some(area)
    }

    /// Moves a body as near to `target` as the fence lets it.
    #[inline]
    fn move_body(&mut self, id: usize, mut target: [f64; 2]) -> [f64; 2] {
        let (extent, fencing) = (self.extent, self.fencing);
        let (body, skin) = self.dressed(id);
        let slack = FENCE + 1.0 + body.eccentricity(skin);
        if fencing && (target[0].abs() + slack > extent[0] || target[1].abs() + slack > extent[1]) {
            let Rect { left, right, bottom, top } = body.quad(skin).bounds();
            let kept = lesser(FENCE, (lesser(right - left, top - bottom) / 2.0).floor());
            target[0] = fence(body.position[0], target[0], left, right, extent[0] - kept);
            target[1] = fence(body.position[1], target[1], bottom, top, extent[1] - kept);
        }
        body.place(target);
        target
    }

    fn limit_size(&mut self, id: usize, percent: f64) -> f64 {
        let [least, most] = match self.fencing {
            true => size_limits(self.skins[self.bodies[id].skin].size, self.extent),
            false => [0.0, f64::INFINITY],
        };
        lesser(greater(percent / 100.0, least), most) * 100.0
    }

    /// The bounds of the hull, or of the costume's rectangle when nothing shows.
    fn bounds(&mut self, id: usize) -> Rect {
        let (body, skin) = self.dressed(id);
        body.find_hull(skin);
        body.known_bounds(skin)
    }

    fn bubble_bounds(&mut self, id: usize) -> Rect {
        let top = self.bounds(id).top;
        let (body, skin) = self.dressed(id);
        let quad = body.quad(skin);
        match &body.hull {
            Some(hull) => {
                Rect::around(hull.on_stage(&quad).filter(|point| point[1] > top - BUBBLE_SLICE))
            }
            None => Rect::around([body.position].into_iter()),
        }
    }
}

/// Along one axis, for a body at `from` that spans `low..high` and may not pass `limit`.
fn fence(from: f64, to: f64, low: f64, high: f64, limit: f64) -> f64 {
    let step = to - from;
    if high + step < -limit {
        (from - (limit + high)).ceil()
    } else if low + step > limit {
        (from + (limit - low)).floor()
    } else {
        to
    }
}
