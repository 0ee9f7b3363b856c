//! The time and the calls of each script and custom block, as a table.

use serde::Deserialize;

use crate::diagnostic::printable;

/// As runtime-js/testing/profile.js sends it.
#[derive(Deserialize)]
pub struct Cost {
    sprite: String,
    label: String,
    calls: u64,
    /// In ms, without the custom blocks that it calls.
    time: f64,
}

/// The dearest first. What never ran is left out.
pub fn table(mut costs: Vec<Cost>) -> String {
    costs.retain(|cost| cost.calls > 0);
    costs.sort_by(|a, b| b.time.total_cmp(&a.time));
    let total: f64 = costs.iter().map(|cost| cost.time).sum();
    let head = format!("{:>10} {:>6} {:>11}  script or custom block", "own time", "share", "calls");
    let row = |Cost { sprite, label, calls, time }: &Cost| {
        let share = if total > 0.0 { 100.0 * time / total } else { 0.0 };
        let name = printable(&format!("{sprite}: {label}")).replace('\n', " ");
        format!("{time:>7.1} ms {share:>5.1}% {calls:>11}  {name}")
    };
    [head].into_iter().chain(costs.iter().map(row)).collect::<Vec<_>>().join("\n")
}
