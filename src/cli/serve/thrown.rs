//! Hears of the exceptions in a served page, and gives each its place in the user's files.

use std::path::PathBuf;

use serde::Deserialize;

use super::site::Site;
use crate::cli::report::render;
use crate::cli::{Reporter, input};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::thrown::{Folders, place};

/// Where reload.js posts them.
pub const PATH: &str = "/.serve/thrown";
pub const MOST_BYTES: usize = 64 << 10;

#[derive(Deserialize)]
pub struct Thrown {
    message: String,
    stack: String,
    sprite: Option<String>,
    script: Option<String>,
}

pub struct Listener {
    /// What is served.
    pub path: PathBuf,
    pub reporter: Reporter,
}

impl Listener {
    /// Prints the exception, and gives what the page is to show of it.
    pub fn hear(&self, Thrown { message, stack, sprite, script }: Thrown, site: &Site) -> String {
        let error = Diagnostic { sprite, script, ..Diagnostic::error(Code::ScriptError, message) };
        // A line of generated code means nothing to the author of the blocks, and the player has
        // shown them the script's name already.
        if !input::is_built(&self.path) {
            self.reporter.show(&error);
            return String::new();
        }
        let running = &|path: &str| site.file(path).map(<[u8]>::to_vec);
        let saved = &|path: &str| input::read_within(&self.path, path);
        let error = place(error, &stack, Folders { running, saved });
        self.reporter.show(&error);
        render(&error)
    }
}
