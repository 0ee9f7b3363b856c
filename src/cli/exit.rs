//! How a command ends.

use std::process::ExitCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    /// The project has errors, or a file could not be read or written.
    Failed = 1,
    /// The command line or a scenario is wrong. Clap ends with the same code.
    Usage = 2,
    ScriptFailed = 3,
    TestsFailed = 4,
    TimedOut = 5,
    OutOfMemory = 6,
}

pub const HELP: &str = "\
Exit codes:
  0  Success
  1  The project has errors, or a file could not be read or written
  2  The command line or a scenario is wrong
  3  A script or an assertion failed
  4  A test failed
  5  The project reached --timeout
  6  The project reached --max-memory";

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

impl Exit {
    /// The exit that an error of this `Diagnostic::code` leads to.
    pub fn for_code(code: &str) -> Self {
        match code {
            "Usage" | "BadScenario" => Self::Usage,
            "ScriptError" | "AssertionFailed" => Self::ScriptFailed,
            "Timeout" => Self::TimedOut,
            "OutOfMemory" => Self::OutOfMemory,
            _ => Self::Failed,
        }
    }
}
