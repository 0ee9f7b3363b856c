//! What a build with `--plain` is told of its own replays. src/select/plain does the work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Plain {
    Probe,
    Apply(Findings),
}

/// What the probes have told, by their numbers. One that was never reached has no entry.
pub type Findings = BTreeMap<u32, Seen>;

/// From best to worst, as probe.js numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Seen {
    Ordinary,
    /// A position in a list, which only needed rounding down.
    Fraction,
    Odd,
}
