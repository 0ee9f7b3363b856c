//! The two files that tell the runtime what touches what, and what a project needs of them.

pub mod format;
pub mod stamp;

pub const PATH: &str = "shapes.bin";

/// What a project can ask about its costumes. The lists are by sheet: the stage, then the sprites.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// Whether the sheet's outline matters, to touching, bouncing, picking or a bubble. If it does
    /// not, its costumes count as rectangles.
    pub touch: Vec<bool>,
    /// Colours are sensed or drawn. This implies `touch` for all.
    pub color: bool,
    /// The saved size and each that a script names, in percent.
    pub sizes: Vec<Vec<f64>>,
    /// Whether the sheet may take other sizes too.
    pub resizes: Vec<bool>,
}
