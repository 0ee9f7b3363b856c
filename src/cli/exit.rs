//! How a command ends.

use std::process::ExitCode;

use crate::diagnostic::Code;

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
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TimedOut | Self::OutOfMemory)
    }

    /// The exit that an error of this kind leads to.
    pub fn for_code(code: Code) -> Self {
        match code {
            Code::Usage | Code::BadScenario | Code::BadTest => Self::Usage,
            Code::ScriptError | Code::AssertionFailed => Self::ScriptFailed,
            Code::Timeout => Self::TimedOut,
            Code::OutOfMemory => Self::OutOfMemory,
            _ => Self::Failed,
        }
    }
}
