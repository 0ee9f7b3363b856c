//! `touching color` and `color is touching`.

use std::ops::RangeInclusive;

use super::super::rect::Area;
use super::super::{BACKDROP, Stage};
use super::memo::{Memo, Part, Scene};
use super::texture::{Texture, byte};
use super::{WHITE, blend, channels};

/// Points times layers that Scratch tests itself. It leaves the other rows to the graphics card.
const OWN_WORK: f64 = 40_000.0;

/// The bits that count in the colour that is sought, and in the sprite's own.
const SOUGHT_BITS: [u8; 3] = [0xf8, 0xf8, 0xf0];
const OWN_BITS: [u8; 3] = [0xfc; 3];
/// How near the graphics card needs the sprite's own colour to be, of 255.
const OWN_TOLERANCE: f32 = 2.001;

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
        let Some(searched) = self.search_area(id) else { return false };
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
        let (mut layers, mut covered) = (Vec::new(), Area::EMPTY);
        let mut consider = |layer, other: Area| {
            if area.meets(&other) {
                layers.push(layer);
                covered = covered.union(&area.intersection(&other));
            }
        };
        for &other in self.layers.bodies() {
            let body = &mut self.bodies[other];
            if body.visible && other != id {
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
        layers.iter().filter_map(texture).collect()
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
        let mut spans = Vec::with_capacity(textures.len());
        (area.bottom..=area.top).any(|row| {
            let y = f64::from(row);
            let columns = probe.narrow(area.left..=area.right, y);
            spans.clear();
            let all = textures.iter().rev().map(|it| (it.narrow(&columns, row), it));
            spans.extend(all.filter(|(span, _)| !span.is_empty()));
            columns.into_iter().any(|x| {
                counts(f64::from(x), y) && agree(&seen_at(&spans, x, y), sought, SOUGHT_BITS)
            })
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
        let drawn = |x, y| textures.iter().filter_map(|layer| layer.shade(x, y)).fold(WHITE, blend);
        let middles = |from, to| (from..to).map(|edge: i32| f64::from(edge) + 0.5);
        middles(area.bottom, area.top).any(|y| {
            middles(area.left, area.right)
                .any(|x| counts(x, y) && agree(&drawn(x, y), sought, SOUGHT_BITS))
        })
    }
}

/// `spans` has the layers that cross the row, from the front, with the columns that each may cover.
#[inline]
fn seen_at(spans: &[(RangeInclusive<i32>, &Texture)], x: i32, y: f64) -> [u8; 3] {
    let (mut seen, mut clear) = ([0; 3], 1.0);
    let mut add = |[red, green, blue, _]: [u8; 4], share: f64| {
        for (sum, channel) in seen.iter_mut().zip([red, green, blue]) {
            *sum = byte(f64::from(*sum) + f64::from(channel) * share);
        }
    };
    for (_, texture) in spans.iter().filter(|(span, _)| span.contains(&x)) {
        match texture.sample(f64::from(x), y) {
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
