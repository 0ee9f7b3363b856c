//! The command line: the only part that touches files.

pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
