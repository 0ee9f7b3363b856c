//! What can be proven of a program before it runs. Each analysis gives a table, and leaves the
//! tree as it was.

#![deny(clippy::wildcard_enum_match_arm)]

pub mod cells;
mod effects;
mod endings;
mod keys;
mod literals;
mod loops;
mod pacing;
mod senses;
mod settling;
pub mod types;

pub use effects::Effects;
pub use endings::Ending;
use index_vec::IndexVec;
pub use keys::named_keys;
pub use loops::Patience;
pub use pacing::{Pacing, PlannedCall};
pub use senses::needs;

use crate::declarations::Libraries;
use crate::diagnostic::Decline;
use crate::ir::{Program, RoutineId};
use crate::options::Options;
use crate::project::Project;
use literals::Literals;
use types::Types;

pub struct Analysis {
    pub effects: IndexVec<RoutineId, Effects>,
    pub endings: endings::Endings,
    pub pacing: Pacing,
    pub literals: Literals,
    pub types: Types,
    /// Why nothing was proven, if that is so.
    pub withheld: Option<Decline>,
}

/// What every pass is given.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub project: &'a Project,
    pub program: &'a Program,
    pub libraries: &'a Libraries,
    pub options: &'a Options,
}

/// This is the one place that asks about `--no-optimize`. Each fast form needs a proof, so tables
/// that prove nothing make `select` decline them all.
pub fn analyze(subject: Subject) -> Analysis {
    let effects = effects::of_routines(subject);
    let endings = endings::Endings::new(subject);
    let survey = pacing::Survey::new(subject, &effects, &endings);
    if subject.options.no_optimize {
        let (pacing, literals) = (survey.unproven(), Literals::unproven(subject.program));
        let (types, withheld) = (Types::unproven(subject), Some(Decline::NoOptimize));
        return Analysis { effects, endings, pacing, literals, types, withheld };
    }
    let (pacing, literals) = (survey.planned(), Literals::new(subject));
    let types = types::infer(subject, &effects, &pacing, &literals);
    Analysis { effects, endings, pacing, literals, types, withheld: None }
}

/// The routines in groups that call each other, callees before their callers.
fn components(callees: &IndexVec<RoutineId, Vec<RoutineId>>) -> Vec<Vec<RoutineId>> {
    let calls = callees.iter().enumerate();
    let edges = calls.flat_map(|(from, all)| all.iter().map(move |to| (from, to.index())));
    let groups = crate::call_graph::components(callees.len(), edges).into_iter();
    groups.map(|members| members.into_iter().map(RoutineId::new).collect()).collect()
}
