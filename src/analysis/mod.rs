//! What can be known of a program before it runs. Each analysis gives a table and leaves the tree
//! as it was. `calls` knows no front end, and serves edited JavaScript too.

pub mod calls;
pub mod cells;
mod decline;
mod effects;
mod endings;
mod literals;
mod locals;
mod loops;
mod pacing;
mod senses;
pub mod types;

pub use decline::Decline;
pub use endings::Ending;
pub use locals::Locals;
pub use loops::Patience;
pub use pacing::{Pacing, PlannedCall};
pub use senses::needs;

use crate::ir::Program;
use crate::library::Libraries;
use crate::options::Options;
use crate::project::Project;

pub struct Analysis {
    pub endings: endings::Endings,
    pub pacing: Pacing,
    pub literals: literals::Literals,
    pub types: types::Types,
    /// By routine.
    pub locals: Vec<Locals>,
}

/// What every analysis is given.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub project: &'a Project,
    pub program: &'a Program,
    pub libraries: &'a Libraries,
    pub options: &'a Options,
}

pub fn analyze(subject: Subject) -> Analysis {
    let effects = effects::of_routines(subject);
    let endings = endings::Endings::new(subject);
    let pacing = Pacing::new(subject, &effects, &endings);
    let literals = literals::Literals::new(subject);
    let types = types::infer(subject, &effects, &pacing, &literals);
    let locals = locals::choose(subject, &effects, &pacing);
    Analysis { endings, pacing, literals, types, locals }
}
