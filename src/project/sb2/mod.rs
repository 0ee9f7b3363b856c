use super::*;
pub fn project(_: &str, _: &Archive) -> Result<Project, Diagnostic> {
    Err(not_a_project("Scratch 2 files cannot be read yet"))
}
