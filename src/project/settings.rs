//! TurboWarp's settings comment: a line of JSON on the stage that ends in `// _twconfig_`.

use serde::Deserialize;

use super::json::Scalar;
use super::{Target, text};
use crate::diagnostic::{Code, Diagnostic};
use crate::options::Settings;

pub const MARK: &str = " // _twconfig_";
const MAX_FRAME_RATE: f64 = 250.0;
/// TurboWarp's frame rate of 0 follows the screen.
const SCREEN_RATE: f64 = 60.0;
const MAX_STAGE_SIDE: f64 = 4096.0;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Saved<'a> {
    framerate: Scalar<'a>,
    turbo: Scalar<'a>,
    width: Scalar<'a>,
    height: Scalar<'a>,
    runtime_options: Option<RuntimeOptions<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct RuntimeOptions<'a> {
    max_clones: Scalar<'a>,
    misc_limits: Scalar<'a>,
    fencing: Scalar<'a>,
}

/// The error is a warning, as TurboWarp runs a project whose comment it cannot read.
pub fn read(stage: &Target) -> Result<Option<Settings>, Diagnostic> {
    let attached = stage.blocks.iter().filter_map(|block| block.comment.as_ref());
    let mut lines = stage.comments.iter().chain(attached).flat_map(|comment| comment.lines());
    let Some(line) = lines.find_map(|line| line.strip_suffix(MARK)) else {
        return Ok(None);
    };
    from_json(line).map(Some).map_err(|error| {
        let message = format!("TurboWarp's settings comment is ignored: {error}");
        Diagnostic::warning(Code::InvalidSettings, message)
            .hint("In TurboWarp, choose Advanced > Store settings in project.")
    })
}

pub fn from_json(json: &str) -> serde_json::Result<Settings> {
    let json = text::standard_json(json);
    let saved: Saved = serde_json::from_str(&json)?;
    let options = saved.runtime_options.unwrap_or_default();
    let side = |side: Scalar| Some(side.number().filter(|&n| n >= 1.0)?.min(MAX_STAGE_SIDE) as u32);
    let rate = |rate: f64| if rate > 0.0 { rate.min(MAX_FRAME_RATE) } else { SCREEN_RATE };
    Ok(Settings {
        turbo: saved.turbo.flag(),
        frame_rate: saved.framerate.number().map(rate),
        clone_limit: match options.max_clones.as_str() {
            Some("Infinity") => Some(u32::MAX),
            _ => options.max_clones.number().map(|limit| limit.ceil() as u32),
        },
        fencing: options.fencing.flag(),
        misc_limits: options.misc_limits.flag(),
        width: side(saved.width),
        height: side(saved.height),
    })
}
