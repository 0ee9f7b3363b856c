//! Sine, cosine and powers. The wasm borrows JavaScript's, since its own would be an eighth of it.

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "Math")]
unsafe extern "C" {
    pub safe fn sin(radians: f64) -> f64;
    pub safe fn cos(radians: f64) -> f64;
    pub safe fn pow(base: f64, exponent: f64) -> f64;
}

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;

#[cfg(not(target_arch = "wasm32"))]
mod native {
    pub fn sin(radians: f64) -> f64 {
        radians.sin()
    }

    pub fn cos(radians: f64) -> f64 {
        radians.cos()
    }

    pub fn pow(base: f64, exponent: f64) -> f64 {
        base.powf(exponent)
    }
}
