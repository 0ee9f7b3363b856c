//! Touching by shape. Two bodies touch when some whole point of the stage hits both.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::body::Body;
use super::effects::Effects;
use super::mask::Mask;
use super::quad::{Inverse, Spot, is_inside};
use super::rect::{Area, Rect};
use super::skin::Skin;
use super::{BACKDROP, Stage};

/// Tests points of the stage against one body.
pub struct Probe {
    inverse: Inverse,
    mask: Rc<Mask>,
    smooth: bool,
    /// With the costume's size.
    distortion: Option<(Effects, [f64; 2])>,
    /// No spot outside `reach` is a hit, and no point outside `area`.
    reach: [Spot; 2],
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
        Some(Self { inverse, mask, smooth: body.is_smooth(skin), distortion, reach, area })
    }

    #[inline]
    pub fn hits(&self, x: f64, y: f64) -> bool {
        let mut spot = self.inverse.rounded_spot(x, y);
        if let Some((effects, size)) = &self.distortion
            && is_inside(spot)
        {
            spot = effects.distort(spot, *size);
        }
        self.mask.hits(spot, self.smooth)
    }

    /// The part of a row that is worth testing.
    #[inline]
    pub fn narrow(&self, row: RangeInclusive<i32>, y: f64) -> RangeInclusive<i32> {
        self.inverse.narrow(row, y, self.reach)
    }

    fn meets(&self, other: &Self, within: &Area) -> bool {
        let area = within.intersection(&self.area).intersection(&other.area);
        (area.bottom..=area.top).map(f64::from).any(|y| {
            let row = other.narrow(self.narrow(area.left..=area.right, y), y);
            row.map(f64::from).any(|x| self.hits(x, y) && other.hits(x, y))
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

    pub(super) fn touches_sheet(&mut self, id: usize, sheet: usize) -> bool {
        let Some(own) = self.search_area(id) else { return false };
        // A mask reaches a pixel past its bounds, so each obstacle is tested over all the overlaps.
        let mut overlaps = Area::EMPTY;
        self.near.clear();
        for &other in &self.sheets[sheet].bodies {
            let body = &mut self.bodies[other];
            if body.visible && !body.dragging && other != id {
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
