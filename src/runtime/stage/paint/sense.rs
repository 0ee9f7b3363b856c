//! `touching color` and `color is touching`.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::super::rect::Area;
use super::super::{BACKDROP, Stage};
use super::gamut::Gamut;
use super::memo::{Memo, Part, Scene};
use super::texture::{Texture, byte};
use super::{Rgba, WHITE, blend, channels};

/// Points times layers that Scratch tests itself. It leaves the other rows to the graphics card.
const OWN_WORK: f64 = 40_000.0;

/// The bits that count in the colour that is sought, and in the sprite's own.
const SOUGHT_BITS: [u8; 3] = [0xf8, 0xf8, 0xf0];
const OWN_BITS: [u8; 3] = [0xfc; 3];
/// How near the graphics card needs the sprite's own colour to be, of 255.
const OWN_TOLERANCE: f32 = 2.001;

/// A part of this many points is tested point by point.
const LEAST_PART: f64 = 128.0;
/// A gamut is worth finding for a part of this size. A larger one seldom lacks the colour.
const WORTH_A_GAMUT: RangeInclusive<f64> = 32.0..=4096.0;

fn agree(a: &[u8], b: [u8; 3], bits: [u8; 3]) -> bool {
    (0..3).all(|channel| (a[channel] ^ b[channel]) & bits[channel] == 0)
}

#[derive(Clone, Copy)]
enum Layer {
    Body(usize),
    Pen,
}

impl Stage {
    /// With `own`, only the parts of the body that have that colour count.
    pub(in super::super) fn touches_color(
        &mut self,
        id: usize,
        own: Option<u32>,
        rgb: u32,
    ) -> bool {
        let Some(searched) = self.touch_area(id) else { return false };
        // However large a sprite is, it searches no more than a square that would hold the stage.
        let searched = searched.nearest_part(2 * self.extent[0].max(self.extent[1]) as i32 + 4);
        let (layers, overlaps) = self.layers_in(&searched, id);
        let part = |layer: &Layer| match *layer {
            Layer::Body(id) => Part::Body(self.bodies[id].look(&self.skins)),
            Layer::Pen => Part::Pen(self.pen.as_ref().map_or(0, |pen| pen.changes)),
        };
        let parts = [Layer::Body(id)].iter().chain(&layers).map(part).collect();
        self.memos.resize_with(self.bodies.len(), Memo::default);
        if let Some(known) = self.memos[id].recall(Scene { searched, overlaps, parts }, (own, rgb))
        {
            return known;
        }
        let sought = channels(rgb);
        // White shows wherever nothing else does.
        let area = if agree(&WHITE, sought, SOUGHT_BITS) { searched } else { overlaps };
        let answer = self.search(id, own.map(channels), sought, &layers, area);
        self.memos[id].keep((own, rgb), answer);
        answer
    }

    fn search(
        &mut self,
        id: usize,
        own: Option<[u8; 3]>,
        sought: [u8; 3],
        layers: &[Layer],
        area: Area,
    ) -> bool {
        if area.left > area.right {
            return false;
        }
        let work_per_row = f64::from(area.right - area.left) * (layers.len() + 1) as f64;
        let handover = (area.bottom..=area.top)
            .find(|y| work_per_row * f64::from(y - area.bottom) >= OWN_WORK);
        let lower = Area { top: handover.map_or(area.top, |y| y - 1), ..area };
        self.sample_for(id, own, sought, layers, &lower)
            || handover.is_some_and(|bottom| {
                self.shade_for(id, own, sought, layers, &Area { bottom, ..area })
            })
    }

    /// What shows in an area besides the body `id`, from the back, and the part that it may cover.
    fn layers_in(&mut self, area: &Area, id: usize) -> (Vec<Layer>, Area) {
        let (mut layers, mut covered) = (Vec::with_capacity(16), Area::EMPTY);
        let mut consider = |layer, other: Area| {
            if area.meets(&other) {
                layers.push(layer);
                covered = covered.union(&area.intersection(&other));
            }
        };
        for &other in self.layers.bodies() {
            let body = &mut self.bodies[other];
            if !body.is_known_to_miss(area) && body.visible && other != id {
                consider(Layer::Body(other), body.obstacle_area(&mut self.skins));
            }
            if let (BACKDROP, Some(pen)) = (other, &self.pen) {
                consider(Layer::Pen, pen.area());
            }
        }
        (layers, covered)
    }

    /// A body with the raster that collisions are tested against.
    fn largest_texture(&mut self, id: usize) -> Option<Texture> {
        let (body, skin) = self.dressed(id);
        body.prepare(skin);
        Texture::of_body(body, skin, skin.level?)
    }

    fn textures(
        &mut self,
        layers: &[Layer],
        of_body: fn(&mut Self, usize) -> Option<Texture>,
    ) -> Vec<Texture> {
        let texture = |layer: &Layer| match *layer {
            Layer::Body(id) => of_body(self, id),
            Layer::Pen => Some(self.pen().texture()),
        };
        let mut textures = Vec::with_capacity(layers.len());
        textures.extend(layers.iter().filter_map(texture));
        textures
    }

    /// Scratch's own way: at whole points, blending from the front.
    fn sample_for(
        &mut self,
        id: usize,
        own: Option<[u8; 3]>,
        sought: [u8; 3],
        layers: &[Layer],
        area: &Area,
    ) -> bool {
        let Some(probe) = self.probe(id) else { return false };
        let own = match own {
            Some(color) => match self.largest_texture(id) {
                Some(texture) => Some((color, texture.without_ghost())),
                None => return false,
            },
            None => None,
        };
        let textures = self.textures(layers, Self::largest_texture);
        let counts = |x, y| match &own {
            Some((color, texture)) => {
                let pixel = texture.sample(x, y);
                pixel[3] > 0 && agree(&pixel, *color, OWN_BITS)
            }
            None => probe.hits(x, y),
        };
        let may_count = |part: &Area| match &own {
            Some((_, texture)) => may_cover(texture, part),
            None => probe.may_hit(part),
        };
        let may_hold = |part: &Area| may_count(part) && may_show(&textures, sought, part);
        area.search(LEAST_PART, &may_hold, &mut |part| {
            let near = near(&textures, part);
            part.any_point(|x, y| counts(x, y) && agree(&seen_at(&near, x, y), sought, SOUGHT_BITS))
        })
    }

    /// The graphics card's way: at the middles of pixels, blending from the back.
    fn shade_for(
        &mut self,
        id: usize,
        own: Option<[u8; 3]>,
        sought: [u8; 3],
        layers: &[Layer],
        area: &Area,
    ) -> bool {
        let Some(body) = self.texture(id).map(Texture::without_ghost) else { return false };
        let textures = self.textures(layers, Self::texture);
        let counts = |x, y| {
            body.shade(x, y).is_some_and(|shown| match own {
                Some(color) => {
                    (0..3).all(|i| (shown[i] * 255.0 - f32::from(color[i])).abs() <= OWN_TOLERANCE)
                }
                None => shown[3] > 0.0,
            })
        };
        // A transparent pixel passes for the body's own colour, if that is black.
        let may_count = |part: &Area| own.is_some() || may_cover(&body, part);
        let may_hold = |part: &Area| may_count(part) && may_show(&textures, sought, part);
        let pixels = Area { right: area.right - 1, top: area.top - 1, ..*area };
        pixels.search(LEAST_PART, &may_hold, &mut |part| {
            let near = near(&textures, part);
            part.any_point(|x, y| {
                let (x, y) = (x + 0.5, y + 0.5);
                counts(x, y) && agree(&drawn_at(&near, x, y), sought, SOUGHT_BITS)
            })
        })
    }
}

fn near<'a>(layers: &'a [Texture], part: &Area) -> Vec<&'a Texture> {
    layers.iter().filter(|layer| layer.is_near(part)).collect()
}

/// False only if a texture is wholly transparent in a part of the stage.
fn may_cover(texture: &Texture, part: &Area) -> bool {
    !WORTH_A_GAMUT.contains(&part.points()) || !texture.gamut(part).is_clear
}

/// False only if the layers blend to the colour nowhere in a part.
fn may_show(layers: &[Texture], sought: [u8; 3], part: &Area) -> bool {
    !WORTH_A_GAMUT.contains(&part.points()) || gamut_of(layers, part).may_hold(sought, SOUGHT_BITS)
}

/// Holds every colour that the layers, given from the back, blend to in a part.
fn gamut_of(layers: &[Texture], part: &Area) -> Gamut {
    let (mut seen, mut roundings) = (Gamut::EMPTY, 0);
    for layer in layers.iter().rev() {
        let gamut = layer.gamut(part);
        if gamut.is_clear {
            continue;
        }
        seen.unite(&gamut);
        roundings += layer.roundings();
        if gamut.is_opaque {
            return seen.rounded(roundings);
        }
    }
    seen.add(WHITE);
    seen.rounded(roundings)
}

/// The graphics card's way. The layers are given from the back.
#[inline]
fn drawn_at(layers: &[&Texture], x: f64, y: f64) -> Rgba {
    layers.iter().filter_map(|layer| layer.shade(x, y)).fold(WHITE, blend)
}

/// Scratch's own way. The layers are given from the back.
#[inline]
fn seen_at(layers: &[&Texture], x: f64, y: f64) -> [u8; 3] {
    let (mut seen, mut clear) = ([0; 3], 1.0);
    let mut add = |[red, green, blue, _]: [u8; 4], share: f64| {
        for (sum, channel) in seen.iter_mut().zip([red, green, blue]) {
            *sum = byte(f64::from(*sum) + f64::from(channel) * share);
        }
    };
    for texture in layers.iter().rev() {
        match texture.sample(x, y) {
            [0, 0, 0, 0] => {}
            [red, green, blue, 255] if clear == 1.0 => return [red, green, blue],
            pixel => {
                add(pixel, clear);
                clear *= 1.0 - f64::from(pixel[3]) / 255.0;
            }
        }
    }
    if clear == 1.0 {
        return [WHITE[0], WHITE[1], WHITE[2]];
    }
    add(WHITE, clear);
    seen
}
