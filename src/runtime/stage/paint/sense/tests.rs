use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::super::super::shapes::SIGNATURE;
use super::super::Code;
use super::*;

const SIDE: u8 = 70;
const SHEETS: u8 = 4;

struct Chance(Xoshiro256PlusPlus);

impl Chance {
    fn within(&mut self, low: i32, high: i32) -> i32 {
        low + (self.0.next_u64() % (high - low + 1) as u64) as i32
    }

    fn of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u64() as usize % choices.len()]
    }

    fn pixel(&mut self) -> Rgba {
        let alpha = self.of(&[0, 0, 1, 3, 100, 254, 255, 255, 255]);
        let mut channel = || ((self.of(&[0, 7, 8, 130, 247, 255]) * alpha + 127) / 255) as u8;
        [channel(), channel(), channel(), alpha as u8]
    }
}

fn push_count(bytes: &mut Vec<u8>, mut count: usize) {
    while count >= 128 {
        bytes.push(count as u8 | 128);
        count >>= 7;
    }
    bytes.push(count as u8);
}

/// A `shapes.bin` in which each sheet has one costume of four flat patches, and a full mask.
fn patchwork(chance: &mut Chance) -> Vec<u8> {
    let pair = |length: f32| [length.to_le_bytes(); 2].concat();
    let side = i32::from(SIDE);
    let mut file = [SIGNATURE, &[1, SHEETS]].concat();
    for _ in 0..SHEETS {
        file.push(chance.of(&[0, 1]));
        file.extend(pair(SIDE.into()));
        file.extend([1, 8, SIDE, SIDE, 3, 0]);
        push_count(&mut file, usize::from(SIDE).pow(2));
        let patches = [(); 4].map(|()| chance.pixel());
        // The patches meet at or next to the edge of a tile.
        let [column, row] = [(); 2].map(|()| chance.of(&[16, 32, 48]) + chance.within(-1, 1));
        let mut colors = Vec::new();
        push_count(&mut colors, usize::from(SIDE).pow(2) * 4 + Code::Literal as usize);
        for at in 0..side * side {
            colors.extend(
                patches[usize::from(at % side < column) * 2 + usize::from(at / side < row)],
            );
        }
        push_count(&mut file, colors.len());
        file.extend(colors);
    }
    file.push(SHEETS);
    for picture in 0..SHEETS {
        file.extend([1, picture]);
        file.extend(pair(f32::from(SIDE) / 2.0));
    }
    file
}

fn layers(chance: &mut Chance) -> Vec<Texture> {
    let mut stage = Stage::default();
    assert!(stage.load(patchwork(chance)));
    let texture = |id| {
        stage.create(id, id);
        let body = &mut stage.bodies[id];
        body.place([(); 2].map(|()| chance.within(-30, 30).into()));
        let (turned, scale) = (chance.within(-179, 180), chance.of(&[40.0, 100.0, 100.0, 330.0]));
        body.orient(chance.of(&[90, turned]).into(), [chance.of(&[scale, -scale]), scale]);
        body.set_effect(chance.of(&[0, 2, 5, 6, 6, 6]), chance.of(&[0.0, 0.0, 0.0, 37.0, 99.0]));
        stage.texture(id)
    };
    (0..usize::from(SHEETS)).filter_map(texture).collect()
}

#[test]
fn a_part_is_skipped_only_if_neither_way_finds_the_colour_there() {
    let mut chance = Chance(Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut parts, mut skipped) = (0, 0);
    for _ in 0..100 {
        let layers = layers(&mut chance);
        for _ in 0..20 {
            let [left, bottom] = [(); 2].map(|()| chance.within(-50, 40));
            let part = Area { left, right: left + 5, bottom, top: bottom + 5 };
            let (gamut, near) = (gamut_of(&layers, &part), near(&layers, &part));
            for at in 0..36 {
                let [x, y] = [left + at % 6, bottom + at / 6].map(f64::from);
                let [red, green, blue, _] = drawn_at(&near, x + 0.5, y + 0.5);
                for color in [[red, green, blue], seen_at(&near, x, y)] {
                    assert!(gamut.may_hold(color, [0xff; 3]), "{color:?} in {part:?}");
                }
                let shown = layers[0].shade(x + 0.5, y + 0.5).unwrap_or_default();
                if layers[0].sample(x, y)[3] > 0 || shown[3] > 0.0 {
                    assert!(layers[0].is_near(&part) && may_cover(&layers[0], &part));
                }
            }
            parts += 1;
            skipped += usize::from(!may_show(&layers, [200, 20, 90], &part));
        }
    }
    assert!(skipped * 2 > parts, "only {skipped} of {parts} parts were skipped");
}
