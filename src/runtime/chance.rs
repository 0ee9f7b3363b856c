//! The seeded source of every draw that a block makes.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Chance(Xoshiro256PlusPlus);

impl Chance {
    fn seeded(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The top 53 bits, as a fraction below 1.
    fn draw(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl Default for Chance {
    fn default() -> Self {
        Self::seeded(0)
    }
}

exports! {
    fn chance_seed(core, high: u32, low: u32) {
        core.chance = Chance::seeded(u64::from(high) << 32 | u64::from(low));
    }

    fn chance_draw(core) -> f64 {
        core.chance.draw()
    }
}
