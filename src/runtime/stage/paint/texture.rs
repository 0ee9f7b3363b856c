//! The colour of a body at a point of the stage. Scratch has two ways to find it, which differ by
//! up to a pixel: its own for small queries, and the graphics card's for large ones and to draw.

use std::rc::Rc;

use super::super::body::Body;
use super::super::effects::Effects;
use super::super::quad::{Inverse, Quad, Spot, is_inside};
use super::super::rect::Area;
use super::super::skin::{Skin, best_for};
use super::gamut::Gamut;
use super::pixels::{Pixels, TILE};
use super::{Fragment, Rgba, blend};

/// A raster this small is judged as a whole, since a part of the stage mostly covers all of it.
const FEW_PIXELS: usize = 16 * TILE * TILE;

pub struct Texture {
    inverse: Inverse,
    /// No point outside it is in the costume.
    area: Area,
    pixels: Rc<Pixels>,
    /// In stage units.
    size: [f64; 2],
    smooth: bool,
    distorts: bool,
    /// It has no effect of any kind.
    is_plain: bool,
    effects: Effects,
}

/// Rounds as a store into a `Uint8ClampedArray` does.
#[inline]
pub fn byte(value: f64) -> u8 {
    value.round_ties_even() as u8
}

impl Texture {
    pub fn of_body(body: &mut Body, skin: &Skin, level: u8) -> Option<Self> {
        let colored = skin.rasters.iter().filter(|raster| !raster.colors.is_empty());
        let raster = best_for(colored, level).filter(|_| skin.has_pixels_at(level))?;
        let (quad, distorts) = (body.quad(skin), body.effects.distorts());
        let Effects { color, brightness, ghost, .. } = body.effects;
        Some(Self {
            inverse: quad.inverse()?,
            area: quad.bounds().grown(1.0).snap(),
            pixels: raster.colors.pixels(raster.size),
            size: skin.size,
            smooth: body.is_smooth(skin),
            distorts,
            is_plain: !distorts && [color, brightness, ghost] == [0.0; 3],
            effects: body.effects,
        })
    }

    /// For a raster that covers the stage.
    pub fn of_stage(pixels: Rc<Pixels>) -> Self {
        let size = pixels.size.map(|length| length as f64);
        let quad = Quad::posed(size, pixels.origin(), 90.0, [100.0; 2]).at([0.0; 2]);
        let inverse = quad.inverse().expect("a raster has an area");
        let area = quad.bounds().grown(1.0).snap();
        Self {
            inverse,
            area,
            pixels,
            size,
            smooth: false,
            distorts: false,
            is_plain: true,
            effects: Effects::default(),
        }
    }

    pub fn without_ghost(mut self) -> Self {
        self.effects.ghost = 0.0;
        self
    }

    /// How many times a pixel of it is rounded on its way into a blend.
    pub fn roundings(&self) -> usize {
        if self.effects.ghost == 0.0 { 1 } else { 2 }
    }

    fn recolors(&self) -> bool {
        self.effects.color != 0.0 || self.effects.brightness != 0.0
    }

    fn lightening(&self) -> f64 {
        self.effects.brightness.clamp(-100.0, 100.0) / 100.0
    }

    fn opacity(&self) -> f64 {
        1.0 - self.effects.ghost.clamp(0.0, 100.0) / 100.0
    }

    /// False only if an area lies wholly outside the costume's rectangle.
    pub fn is_near(&self, area: &Area) -> bool {
        self.area.meets(area)
    }

    /// Holds all that either way finds at an area's points, or at the middles of pixels after them.
    pub fn gamut(&self, area: &Area) -> Gamut {
        if !self.is_near(area) {
            return Gamut::CLEAR;
        }
        let gamut = match self.distorts || self.pixels.data.len() <= FEW_PIXELS {
            true => {
                let mut gamut = self.pixels.whole_gamut();
                gamut.is_opaque = false;
                gamut
            }
            false => self.gamut_of_tiles(area),
        };
        if self.recolors() && !gamut.is_clear { Gamut::UNKNOWN } else { gamut }
    }

    fn gamut_of_tiles(&self, area: &Area) -> Gamut {
        let reached = Area { right: area.right + 1, top: area.top + 1, ..*area };
        let [low, high] = reached.spots(&self.inverse);
        let tile = |spot: Spot, margin: f64| {
            [0, 1].map(|axis| {
                let length = self.pixels.size[axis];
                let pixel = (spot[axis] * length as f64 + margin) as i32;
                (pixel.max(0) as usize).min(length - 1) / TILE
            })
        };
        // The two ways, and the filter, choose pixels that are up to one apart.
        let (first, last) = (tile(low, -1.0), tile(high, 1.0));
        let tiles = last[0].abs_diff(first[0]) * last[1].abs_diff(first[1]);
        if tiles as f64 > area.points() {
            return Gamut::UNKNOWN;
        }
        let mut gamut = self.pixels.gamut(first, last);
        gamut.is_opaque &= self.is_plain && is_inside(low) && is_inside(high);
        gamut
    }

    /// Scratch's own way: never filtered, and rounded to bytes after each step.
    #[inline]
    pub fn sample(&self, x: f64, y: f64) -> Rgba {
        let spot = self.inverse.rounded_spot(x, y);
        if self.is_plain { self.pixel_at(spot) } else { self.sample_with_effects(spot) }
    }

    #[inline]
    fn pixel_at(&self, [u, v]: Spot) -> Rgba {
        let [width, height] = self.pixels.size;
        match (0.0..=1.0).contains(&u) && (0.0..=1.0).contains(&v) {
            true => self.pixels.at(u * (width - 1) as f64, v * (height - 1) as f64),
            false => [0; 4],
        }
    }

    #[inline(never)]
    fn sample_with_effects(&self, mut spot: Spot) -> Rgba {
        if self.distorts && is_inside(spot) {
            spot = self.effects.distort(spot, self.size);
        }
        let mut pixel = self.pixel_at(spot);
        if self.recolors() && pixel[3] != 0 {
            pixel = self.recolor_bytes(pixel);
        }
        if self.effects.ghost != 0.0 {
            pixel = pixel.map(|channel| byte(f64::from(channel) * self.opacity()));
        }
        pixel
    }

    fn recolor_bytes(&self, [red, green, blue, alpha]: Rgba) -> Rgba {
        let opacity = f64::from(alpha) / 255.0;
        let mut rgb = [red, green, blue].map(|channel| byte(f64::from(channel) / opacity));
        if self.effects.color != 0.0 {
            let turned =
                turn_hue(rgb.map(|channel| f64::from(channel) / 255.0), self.effects.color);
            rgb = turned.map(|channel| byte(channel * 255.0 + 0.5));
        }
        let [red, green, blue] = rgb
            .map(|channel| byte(f64::from(channel) + self.lightening() * 255.0))
            .map(|channel| byte(f64::from(channel) * opacity));
        [red, green, blue, alpha]
    }

    /// The graphics card's way. `None` outside the costume's rectangle.
    #[inline]
    pub fn shade(&self, x: f64, y: f64) -> Option<Fragment> {
        let mut spot = Some(self.inverse.spot(x, y)).filter(|&spot| is_inside(spot))?;
        if self.distorts {
            spot = self.effects.distort(spot, self.size);
        }
        let mut color = self.filter(spot);
        if self.recolors() && color[3] > 0.0 {
            let alpha = f64::from(color[3]);
            let mut rgb = [0, 1, 2].map(|channel| f64::from(color[channel]) / alpha);
            if self.effects.color != 0.0 {
                rgb = turn_hue(rgb, self.effects.color);
            }
            for (channel, value) in color.iter_mut().zip(rgb) {
                *channel = ((value + self.lightening()).clamp(0.0, 1.0) * alpha) as f32;
            }
        }
        if self.effects.ghost != 0.0 {
            color = color.map(|channel| channel * self.opacity() as f32);
        }
        Some(color)
    }

    #[inline]
    fn filter(&self, spot: Spot) -> Fragment {
        let [x, y] = [0, 1].map(|axis| spot[axis] * self.pixels.size[axis] as f64);
        let at = |x, y| self.pixels.at(x, y).map(|channel| f32::from(channel) * (1.0 / 255.0));
        if !self.smooth {
            return at(x, y);
        }
        let mix = |a: Fragment, b: Fragment, share: f64| {
            [0, 1, 2, 3].map(|channel| a[channel] + (b[channel] - a[channel]) * share as f32)
        };
        let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
        let row = |y| mix(at(left, y), at(left + 1.0, y), x - 0.5 - left);
        mix(row(top), row(top + 1.0), y - 0.5 - top)
    }

    /// Draws on a raster of the whole stage, on the pixels between the sides of `area`.
    pub fn draw(&self, target: &mut Pixels, area: &Area) {
        let ([x0, y0], [width, height]) = (target.origin(), target.size);
        let column = |x: i32| ((x0 + f64::from(x)) as usize).min(width);
        let row = |y: i32| ((y0 - f64::from(y)) as usize).min(height);
        for y in row(area.top)..row(area.bottom) {
            for x in column(area.left)..column(area.right) {
                if let Some(color) = self.shade(x as f64 + 0.5 - x0, y0 - y as f64 - 0.5) {
                    let pixel = &mut target.data[y * width + x];
                    *pixel = blend(*pixel, color);
                }
            }
        }
    }
}

/// The colour effect. Greys and near blacks first get a little red, so that they change too.
fn turn_hue([red, green, blue]: [f64; 3], effect: f64) -> [f64; 3] {
    const LEAST_VALUE: f64 = 0.055;
    const LEAST_SATURATION: f64 = 0.09;
    let value = red.max(green).max(blue);
    let chroma = value - red.min(green).min(blue);
    // In sixths of a turn.
    let (hue, saturation, value) = if value < LEAST_VALUE {
        (0.0, 1.0, LEAST_VALUE)
    } else if chroma / value < LEAST_SATURATION {
        (0.0, LEAST_SATURATION, value)
    } else if value == red {
        ((green - blue) / chroma, chroma / value, value)
    } else if value == green {
        (2.0 + (blue - red) / chroma, chroma / value, value)
    } else {
        (4.0 + (red - green) / chroma, chroma / value, value)
    };
    [5.0, 3.0, 1.0].map(|offset| {
        let sixths = (offset + hue + 6.0 * (effect / 200.0).fract()).rem_euclid(6.0);
        value * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
    })
}
