//! The flags that several commands share.

use std::path::PathBuf;

use anyhow::Result;

use super::input;
use crate::driver::api::{FRAME_RATES, STAGE_SIDES};
use crate::grading::scenario::touch_key;
use crate::options::{Options, Settings};
use crate::output::File;

/// How to compile.
#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Compiling")]
pub struct CompileFlags {
    /// Make an unsupported block a warning that does nothing, and not an error
    #[arg(long)]
    allow_unsupported: bool,
    /// Let a page or a test set this variable or list to any value
    #[arg(long, value_name = "NAME")]
    expose: Vec<String>,
    /// Seek blocks that have no definition in this library; a later one replaces an earlier one
    #[arg(long = "lib", value_name = "FILE")]
    pub libraries: Vec<PathBuf>,
    /// Draw letters that Scratch's fonts lack, such as Chinese or Arabic ones, in this font
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
    /// Use no fast form
    #[arg(long)]
    no_optimize: bool,
}

impl CompileFlags {
    /// Reads the libraries and the fonts.
    pub fn options(&self) -> Result<Options> {
        let read = |path: &PathBuf| Ok(File::new(path.to_string_lossy(), input::read(path)?));
        Ok(Options {
            allow_unsupported: self.allow_unsupported,
            no_optimize: self.no_optimize,
            expose: self.expose.clone(),
            libraries: self.libraries.iter().map(read).collect::<Result<_>>()?,
            fonts: self.fonts.iter().map(read).collect::<Result<_>>()?,
            ..Options::default()
        })
    }
}

/// How the page plays. What is left out comes from the project's TurboWarp settings comment.
#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Playing (a TurboWarp settings comment sets the defaults)")]
pub struct PageFlags {
    /// The page's title [default: the project's file name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Click the green flag as soon as the page has loaded
    #[arg(long)]
    autoplay: bool,
    /// Keep cloud variables under this name, so that they outlast a new save of the project
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    storage_key: Option<String>,
    /// The keys to show on a touch screen, such as "left arrow,right arrow,space" [default: those
    /// that the project listens for]
    #[arg(long, value_name = "KEYS", value_delimiter = ',', value_parser = touch_key)]
    touch_keys: Option<Vec<String>>,
    /// Show no keys on a touch screen
    #[arg(long, conflicts_with = "touch_keys")]
    no_touch_keys: bool,
    /// Run scripts without waiting for the screen
    #[arg(long, overrides_with = "no_turbo")]
    turbo: bool,
    /// Wait for the screen, as Scratch does
    #[arg(long)]
    no_turbo: bool,
    /// Frames a second, from 1 to 250
    #[arg(long, value_name = "FPS", value_parser = frame_rate)]
    frame_rate: Option<f64>,
    /// The most clones at one time, or `none`
    #[arg(long, value_name = "COUNT", value_parser = clone_limit)]
    clone_limit: Option<u32>,
    /// Keep sprites on the stage, as Scratch does
    #[arg(long, overrides_with = "no_fencing")]
    fencing: bool,
    /// Let sprites leave the stage
    #[arg(long)]
    no_fencing: bool,
    /// The stage's size, such as 640x360
    #[arg(long, value_name = "WxH", value_parser = stage_size)]
    stage_size: Option<(u32, u32)>,
}

impl PageFlags {
    /// `name` is the title unless one was given.
    pub fn apply(&self, options: Options, name: &str) -> Options {
        let switch = |on: bool, off: bool| (on || off).then_some(on);
        let settings = Settings {
            turbo: switch(self.turbo, self.no_turbo),
            frame_rate: self.frame_rate,
            clone_limit: self.clone_limit,
            fencing: switch(self.fencing, self.no_fencing),
            width: self.stage_size.map(|(width, _)| width),
            height: self.stage_size.map(|(_, height)| height),
            ..Settings::default()
        };
        let title = self.title.as_deref().unwrap_or(name).to_owned();
        Options {
            title: Some(title),
            autoplay: self.autoplay,
            storage_key: self.storage_key.clone(),
            touch_keys: self.no_touch_keys.then(Vec::new).or_else(|| self.touch_keys.clone()),
            settings,
            ..options
        }
    }
}

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|rate| FRAME_RATES.contains(rate));
    rate.ok_or("expected a number from 1 to 250")
}

fn clone_limit(text: &str) -> Result<u32, &'static str> {
    if text == "none" { Ok(u32::MAX) } else { text.parse().or(Err("expected a count, or `none`")) }
}

fn stage_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| STAGE_SIDES.contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    size.ok_or("expected a width and a height from 1 to 4096, such as 640x360")
}
