//! Writes `shapes.bin`. docs/stage.md gives the format.

use crate::runtime::stage::paint::Code;
use crate::runtime::stage::shapes::SIGNATURE;

/// One level of a picture, encoded.
pub struct Raster(Vec<u8>);

impl Raster {
    /// `silhouette` has the lengths of its runs. `colors` is premultiplied RGBA, row by row.
    pub fn new(level: u8, size: [usize; 2], silhouette: Vec<usize>, colors: Option<&[u8]>) -> Self {
        let (mut raster, mut runs) = (Writer::default(), Writer::default());
        silhouette.into_iter().for_each(|run| runs.count(run));
        [level.into(), size[0], size[1]].into_iter().for_each(|number| raster.count(number));
        raster.bytes(&runs.0);
        raster.bytes(&colors.map(|colors| encode_colors(colors, size[0])).unwrap_or_default());
        Self(raster.0)
    }
}

pub struct Shape {
    pub is_vector: bool,
    pub size: [f64; 2],
    pub rasters: Vec<Raster>,
}

/// A costume: an index into the shapes, and its centre in stage units.
pub type Skin = (usize, [f64; 2]);

pub fn write(shapes: &[Shape], sheets: &[Vec<Skin>], colors: bool) -> Vec<u8> {
    let mut file = Writer(SIGNATURE.to_vec());
    file.count(colors.into());
    file.count(shapes.len());
    for shape in shapes {
        file.count(shape.is_vector.into());
        file.pair(shape.size);
        file.count(shape.rasters.len());
        shape.rasters.iter().for_each(|raster| file.0.extend(&raster.0));
    }
    file.count(sheets.len());
    for sheet in sheets {
        file.count(sheet.len());
        for &(shape, center) in sheet {
            file.count(shape);
            file.pair(center);
        }
    }
    file.0
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn count(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn pair(&mut self, pair: [f64; 2]) {
        self.0.extend(pair.iter().flat_map(|&number| (number as f32).to_le_bytes()));
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.0.extend(bytes);
    }
}

/// A general compressor would take several times as long, and its decoder would swell the runtime.
fn encode_colors(colors: &[u8], width: usize) -> Vec<u8> {
    let pixels = colors.as_chunks::<4>().0;
    let before = |at: usize| at.checked_sub(1).map_or([0; 4], |before| pixels[before]);
    let is_as_above = |at: usize| at >= width && pixels[at] == pixels[at - width];
    let steps = |at: usize| {
        let steps = [0, 1, 2, 3].map(|i| pixels[at][i].wrapping_sub(before(at)[i]).wrapping_add(8));
        let packed = steps.iter().rfold(0, |packed, &step| packed << 4 | u16::from(step));
        steps.iter().all(|&step| step < 16).then_some(packed.to_le_bytes())
    };
    let (mut codes, mut at) = (Writer::default(), 0);
    while at < pixels.len() {
        let repeats = pixels[at..].iter().take_while(|&&pixel| pixel == before(at)).count();
        let copies = (at..pixels.len()).take_while(|&at| is_as_above(at)).count();
        let (code, length) = if repeats > 0 || copies > 0 {
            if repeats >= copies { (Code::Repeat, repeats) } else { (Code::Above, copies) }
        } else {
            let is_near = steps(at).is_some();
            let is_alike = |&at: &usize| {
                pixels[at] != before(at) && !is_as_above(at) && steps(at).is_some() == is_near
            };
            let length = (at..pixels.len()).take_while(is_alike).count();
            (if is_near { Code::Steps } else { Code::Literal }, length)
        };
        codes.count(length << 2 | code as usize);
        match code {
            Code::Repeat | Code::Above => {}
            Code::Steps => codes.0.extend((at..at + length).filter_map(steps).flatten()),
            Code::Literal => codes.0.extend(pixels[at..at + length].as_flattened()),
        }
        at += length;
    }
    codes.0
}
