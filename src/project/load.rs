//! What Scratch does to a project of any format between reading it and running it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::json::Scalar;
use super::{
    Costume, MonitorMode, Project, Sound, Target, forest, references, settings, turbowarp,
};
use crate::diagnostic::Diagnostic;

pub const DEFAULT_TEMPO: f64 = 60.0;
pub const FULL_VOLUME: f64 = 100.0;
const DEFAULT_SAMPLE_RATE: f64 = 48_000.0;
const MAX_CLOUD_VARIABLES: usize = 10;
const BLANK_IMAGE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>"#;

pub fn finish(mut project: Project) -> Result<Project, Diagnostic> {
    let mut sprite_names = UsedNames::default();
    for target in &mut project.targets {
        if target.placement.is_some() {
            target.name = sprite_names.claim(&target.name);
        }
        settle_costumes(target);
        // Only the stage's first few variables reach the cloud.
        let allowed = if target.placement.is_none() { MAX_CLOUD_VARIABLES } else { 0 };
        let wanted = target.variables.iter_mut().filter(|variable| variable.cloud);
        wanted.skip(allowed).for_each(|variable| variable.cloud = false);
    }
    references::reconcile(&mut project);
    match settings::read(&project.targets[0]) {
        Ok(None) => {}
        Ok(Some(settings)) => (project.settings, project.is_turbowarp) = (settings, true),
        Err(warning) => project.warnings.push(warning),
    }
    turbowarp::survey(&mut project);
    for target in &mut project.targets {
        forest::plant(target).map_err(|error| error.in_sprite(&target.name))?;
    }
    Ok(project)
}

fn settle_costumes(target: &mut Target) {
    if target.costumes.is_empty() {
        let name = if target.placement.is_some() { "costume1" } else { "backdrop1" };
        let bytes = Some(BLANK_IMAGE.as_bytes().into());
        target.costumes.push(Costume {
            name: name.into(),
            bytes,
            center: None,
            resolution: 1.0,
            origin: Default::default(),
        });
    }
    let mut names = UsedNames::default();
    for costume in &mut target.costumes {
        costume.name = names.claim(&costume.name);
    }
    target.costume = target.costume.min(target.costumes.len() - 1);
}

/// The stage for a sprite that was saved alone.
pub fn blank_stage() -> Target {
    Target { name: "Stage".into(), volume: FULL_VOLUME, tempo: DEFAULT_TEMPO, ..Target::default() }
}

pub fn sound(name: Scalar, bytes: Option<Arc<[u8]>>, samples: &Scalar, rate: &Scalar) -> Sound {
    let rate = rate.number().filter(|&rate| rate > 0.0);
    Sound {
        name: name.into_name(),
        bytes,
        // A count means nothing without its rate.
        sample_count: rate.and(samples.number()).unwrap_or(0.0).max(0.0),
        rate: rate.unwrap_or(DEFAULT_SAMPLE_RATE),
    }
}

pub fn slider(min: &Scalar, max: &Scalar, whole: &Scalar) -> MonitorMode {
    MonitorMode::Slider {
        min: min.number().unwrap_or(0.0),
        max: max.number().unwrap_or(100.0),
        whole: whole.flag().unwrap_or(true),
    }
}

/// Into -179 to 180, by Scratch's arithmetic, which leaves 180.5 as it is.
pub fn wrap_direction(degrees: f64) -> f64 {
    degrees - ((degrees + 179.0) / 360.0).floor() * 360.0
}

/// The indices of `keys` in rising order of key. One with no key stays behind its neighbour.
pub fn order_by(keys: impl Iterator<Item = Option<f64>>) -> Vec<usize> {
    let mut last = f64::NEG_INFINITY;
    let keys: Vec<f64> = keys
        .map(|key| {
            last = key.unwrap_or(last);
            last
        })
        .collect();
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    order
}

/// Scratch's way to keep names apart: a second "Cat" or "Cat7" becomes "Cat2", then "Cat3".
#[derive(Default)]
pub struct UsedNames {
    names: HashSet<String>,
    /// The last number tried for each stem, so that many equal names take linear time.
    numbers: HashMap<String, usize>,
}

impl UsedNames {
    pub fn add(&mut self, name: &str) {
        self.names.insert(name.into());
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit());
        let mut name = wanted.to_owned();
        while !self.names.insert(name.clone()) {
            let number = self.numbers.entry(stem.into()).or_insert(1);
            *number += 1;
            name = format!("{stem}{number}");
        }
        name
    }
}
