//! What a run is asked to do, as runtime-js/headless/job.js reads it.

use serde::Serialize;

use super::scenario::{Expectation, Scenario, Seed};
use super::test_file::TestJob;

#[derive(Default, Serialize)]
pub struct Job<'a> {
    pub scenario: Option<&'a Scenario>,
    /// For a run with no scenario.
    pub seed: Option<&'a Seed>,
    pub expect: Option<&'a [Expectation]>,
    pub test: Option<TestJob<'a>>,
    pub trace: bool,
    pub screenshot: bool,
    /// Whether each failure comes with a picture of the stage.
    pub pictures: bool,
    /// Needs a build that is `inspected`.
    pub profile: bool,
}

impl Job<'_> {
    /// Whether it runs with no real clock, chance or devices.
    pub fn is_replay(&self) -> bool {
        self.scenario.is_some() || self.test.is_some()
    }

    /// The worker ends itself at the deadline, which is in ms since 1970.
    ///
    /// A folder may bring an older runtime. That refuses format 2, and would silently pass over
    /// what it does not know.
    pub fn to_json(&self, deadline: Option<u64>) -> serde_json::Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            format: u32,
            deadline: Option<u64>,
            #[serde(flatten)]
            job: &'a Job<'a>,
        }
        let is_newer = self.scenario.map_or(self.seed.is_some(), Scenario::drags);
        serde_json::to_vec(&Versioned { format: if is_newer { 2 } else { 1 }, deadline, job: self })
    }
}
