//! What a caller can choose about a build.

pub(crate) mod plain;

use serde::{Deserialize, Serialize};

use crate::output::File;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Options {
    /// Turns an unsupported block from an error into a warning and a no-op.
    pub allow_unsupported: bool,
    /// Declines every fast form.
    pub no_optimize: bool,
    /// Variables and lists, by their names in Scratch, that a page or a test may set to any value.
    pub expose: Vec<String>,
    /// JavaScript modules, sprites and precompiled libraries. A later one replaces an earlier one.
    pub libraries: Vec<File>,
    /// Font files, for the letters in costumes that Scratch's fonts lack. An earlier one comes first.
    pub fonts: Vec<File>,
    /// Adds blocks.map.json, which leads from each line of a sprite's module to its block.
    pub map: bool,
    /// The page's title.
    pub title: Option<String>,
    /// Clicks the green flag as soon as the page has loaded.
    pub autoplay: bool,
    /// Names what the project stores in a browser. By default the hash of the saved project.
    pub storage_key: Option<String>,
    /// The keys to show on a touch screen, by Scratch's names. By default those that the project
    /// listens for; an empty list shows none.
    pub touch_keys: Option<Vec<String>>,
    /// Takes the place of what the project's TurboWarp settings comment says.
    pub settings: Settings,
    /// Leaves out the twins that only a page runs.
    pub(crate) headless: bool,
    /// Which of its two builds `--plain` is making.
    pub(crate) plain: Option<plain::Plain>,
    /// Ships what it takes to draw the stage without a browser.
    pub(crate) screenshots: bool,
    /// Adds the runtime's tools for tests, profiles and generated input, and what they ask about blocks.
    pub(crate) inspected: bool,
    /// Counts how often each block is reached. It needs `inspected`.
    pub(crate) coverage: bool,
    /// The modules of the tests in JavaScript that will play the project.
    pub(crate) tests: Vec<File>,
}

/// Departures from Scratch's own limits. `None` leaves one as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
    pub turbo: Option<bool>,
    pub frame_rate: Option<f64>,
    /// `u32::MAX` stands for no limit.
    pub clone_limit: Option<u32>,
    pub fencing: Option<bool>,
    /// Whether pen size and sound effects keep to Scratch's ranges.
    pub misc_limits: Option<bool>,
    pub width: Option<u32>,
    pub height: Option<u32>,
}

impl Settings {
    /// These settings, with what they leave open taken from `defaults`.
    pub(crate) fn or(self, defaults: Self) -> Self {
        Self {
            turbo: self.turbo.or(defaults.turbo),
            frame_rate: self.frame_rate.or(defaults.frame_rate),
            clone_limit: self.clone_limit.or(defaults.clone_limit),
            fencing: self.fencing.or(defaults.fencing),
            misc_limits: self.misc_limits.or(defaults.misc_limits),
            width: self.width.or(defaults.width),
            height: self.height.or(defaults.height),
        }
    }
}
