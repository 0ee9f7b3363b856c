//! Touching by shape. Two bodies touch when some whole point of the stage hits both.

use std::rc::Rc;

use super::body::Body;
use super::effects::Effects;
use super::mask::Mask;
use super::quad::{Inverse, is_inside};
use super::rect::{Area, Rect};
use super::skin::Skin;
use super::{BACKDROP, Stage};

/// A part of this many points is tested point by point.
const LEAST_PART: f64 = 32.0;
/// Looking through this many pixels of a mask takes about as long as testing one point.
const PIXELS_PER_POINT: f64 = 64.0;

/// Off the stage, sprites touch up to this far from its middle.
const FARTHEST: f64 = (1 << 24) as f64;
/// Bounds the work for sprites of any size. No stage is wider.
const WIDEST_SEARCH: i32 = 4098;

/// Tests points of the stage against one body.
pub struct Probe {
    inverse: Inverse,
    mask: Rc<Mask>,
    smooth: bool,
    /// With the costume's size.
    distortion: Option<(Effects, [f64; 2])>,
    /// No point outside it is a hit.
    area: Area,
}

impl Probe {
    /// `None` when nothing can hit the body.
    pub fn new(body: &mut Body, skin: &mut Skin) -> Option<Self> {
        body.prepare(skin);
        let (quad, mask) = (body.quad(skin), skin.mask()?);
        let inverse = quad.inverse()?;
        let distortion = body.effects.distorts().then_some((body.effects, skin.size));
        let reach = if distortion.is_some() { mask.full_reach() } else { mask.reach };
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(u, v)| quad.apply([0.5 - reach[u][0], reach[v][1] - 0.5]));
        let area = Rect::around(corners.into_iter()).snap();
        Some(Self { inverse, mask, smooth: body.is_smooth(skin), distortion, area })
    }

    #[inline(always)]
    pub fn hits(&self, x: f64, y: f64) -> bool {
        let mut spot = self.inverse.rounded_spot(x, y);
        if let Some((effects, size)) = &self.distortion
            && is_inside(spot)
        {
            spot = effects.distort(spot, *size);
        }
        self.mask.hits(spot, self.smooth)
    }

    /// False only if no point of the area hits.
    pub fn may_hit(&self, area: &Area) -> bool {
        self.distortion.is_some()
            || self.mask.may_hit(area.spots(&self.inverse), area.points() * PIXELS_PER_POINT)
    }

    fn meets(&self, other: &Self, within: &Area) -> bool {
        let area = within.intersection(&self.area).intersection(&other.area);
        // Two bodies whose areas overlap far enough to touch mostly do so in the middle.
        let [x, y] = [(area.left, area.right), (area.bottom, area.top)]
            .map(|(low, high)| f64::from(low.midpoint(high)));
        if area.points() > 0.0 && other.hits(x, y) && self.hits(x, y) {
            return true;
        }
        area.search(LEAST_PART, &|part| other.may_hit(part) && self.may_hit(part), &mut |part| {
            part.any_point(|x, y| other.hits(x, y) && self.hits(x, y))
        })
    }
}

/// The whole point that the pointer is over.
fn under_pointer([x, y]: [f64; 2]) -> [f64; 2] {
    [x.floor(), y.ceil()]
}

impl Stage {
    pub(super) fn probe(&mut self, id: usize) -> Option<Probe> {
        let (body, skin) = self.dressed(id);
        Probe::new(body, skin)
    }

    pub(super) fn search_area(&mut self, id: usize) -> Option<Area> {
        let extent = self.extent;
        let (body, skin) = self.dressed(id);
        body.search_area(skin, extent)
    }

    /// As in TurboWarp, a sprite that may leave the stage can touch things off it.
    pub(super) fn touch_area(&mut self, id: usize) -> Option<Area> {
        let extent = if self.fencing { self.extent } else { [FARTHEST; 2] };
        let (body, skin) = self.dressed(id);
        body.search_area(skin, extent)
    }

    pub(super) fn touches_sheet(&mut self, id: usize, sheet: usize) -> bool {
        let Some(own) = self.touch_area(id) else { return false };
        // A mask reaches a pixel past its bounds, so each obstacle is tested over all the overlaps.
        let mut overlaps = Area::EMPTY;
        self.near.clear();
        for &other in &self.sheets[sheet].bodies {
            let body = &mut self.bodies[other];
            if !body.is_known_to_miss(&own) && body.visible && !body.dragging && other != id {
                let area = body.obstacle_area(&mut self.skins);
                if own.meets(&area) {
                    overlaps = overlaps.union(&own.intersection(&area));
                    self.near.push(other);
                }
            }
        }
        if self.near.is_empty() || !self.bodies[id].visible {
            return false;
        }
        let overlaps = overlaps.nearest_part(WIDEST_SEARCH);
        let Some(probe) = self.probe(id) else { return false };
        (0..self.near.len()).any(|index| {
            self.probe(self.near[index]).is_some_and(|other| probe.meets(&other, &overlaps))
        })
    }

    pub(super) fn touches_edge(&mut self, id: usize) -> bool {
        let (bounds, [x, y]) = (self.bounds(id), self.extent);
        bounds.left < -x || bounds.right > x || bounds.bottom < -y || bounds.top > y
    }

    /// True of a hidden body too.
    pub(super) fn touches_pointer(&mut self, id: usize, pointer: [f64; 2]) -> bool {
        let [x, y] = under_pointer(pointer);
        self.probe(id).is_some_and(|probe| probe.hits(x, y))
    }

    /// The foremost body under the pointer that can be seen.
    pub(super) fn pick(&mut self, pointer: [f64; 2]) -> usize {
        let mut picked = BACKDROP;
        for layer in 1..self.layers.bodies().len() {
            let id = self.layers.bodies()[layer];
            let (body, skin) = self.dressed(id);
            if body.visible
                && body.effects.ghost < 100.0
                && body.known_bounds(skin).contains(under_pointer(pointer))
                && self.touches_pointer(id, pointer)
            {
                picked = id;
            }
        }
        picked
    }
}
