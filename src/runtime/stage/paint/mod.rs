//! Colour: the pen, colour sensing and whole frames. Only projects that need it load it.

mod gamut;
mod memo;
mod pen;
mod pixels;
mod sense;
mod texture;

pub(super) use memo::Memo;
pub(super) use pen::Pen;
pub use pixels::Code;
pub(super) use pixels::StoredColors;

use super::Stage;
use super::rect::Area;
use pixels::Pixels;
use texture::Texture;

/// Red, green and blue multiplied by alpha, then alpha.
type Rgba = [u8; 4];

/// The same from 0 to 1, as a graphics card has it before blending.
type Fragment = [f32; 4];

const WHITE: Rgba = [255; 4];

fn channels(rgb: u32) -> [u8; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue]
}

#[inline]
fn blend(below: Rgba, above: Fragment) -> Rgba {
    let kept = 1.0 - above[3];
    [0, 1, 2, 3].map(|i| (above[i] * 255.0 + f32::from(below[i]) * kept + 0.5) as u8)
}

impl Stage {
    fn pixel_size(&self) -> [usize; 2] {
        self.extent.map(|half| (half * 2.0).max(1.0) as usize)
    }

    pub(super) fn pen(&mut self) -> &mut Pen {
        let size = self.pixel_size();
        self.pen.get_or_insert_with(|| Pen::new(size))
    }

    /// A body with the raster for its present size.
    fn texture(&mut self, id: usize) -> Option<Texture> {
        let (body, skin) = self.dressed(id);
        Texture::of_body(body, skin, body.level)
    }

    pub(super) fn stamp(&mut self, id: usize, area: Option<Area>) {
        let stamp = area.and_then(|area| Some((self.texture(id)?, area)));
        let pen = self.pen();
        if let Some((texture, area)) = stamp {
            pen.stamp(texture, area);
        }
    }

    /// The width and the height in 32 bits each, and then the rows of the frame, without bubbles.
    pub(super) fn draw(&mut self) -> Vec<u8> {
        let mut frame = Pixels::filled(self.pixel_size(), WHITE);
        for (layer, id) in self.layers.bodies().to_vec().into_iter().enumerate() {
            let extent = self.extent;
            let (body, skin) = self.dressed(id);
            let area = body.quad(skin).bounds().on_stage(extent).filter(|_| body.visible);
            if let (Some(area), Some(texture)) = (area, self.texture(id)) {
                texture.draw(&mut frame, &area);
            }
            if let (0, Some(pen)) = (layer, &mut self.pen) {
                pen.texture().draw(&mut frame, &pen.area());
            }
        }
        let size = frame.size.map(|length| (length as u32).to_le_bytes());
        [size.as_flattened(), frame.data.as_flattened()].concat()
    }
}
