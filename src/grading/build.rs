//! Builds a project to be run headless, with what a test or a measurement needs beside it.

use super::coverage::{self, probes};
use super::listing;
use super::outline::Outline;
use super::test_file::TestFile;
use crate::analysis::Subject;
use crate::link::{runtime, scaffold};
use crate::options::Options;
use crate::options::plain::Plain;
use crate::output::{File, Output};
use crate::project::Project;
use crate::{driver, select};

/// Leaves out the files that only a page needs. Needs a large stack.
pub fn blocks(mut project: Project, options: &Options) -> Output {
    let mut options = options.clone();
    // A test may set any variable to any value, so no code may count on a type.
    for target in project.targets.iter().filter(|_| !options.tests.is_empty()) {
        options.expose.extend(target.variables.iter().map(|variable| variable.name.clone()));
        options.expose.extend(target.lists.iter().map(|list| list.name.clone()));
    }
    let (mut outline, mut listed) = (None, None);
    // If lowering fails, compiling fails below, and says why.
    if options.inspected
        && let Some((loaded, program)) = driver::compile::lower(&project, &options, &mut Vec::new())
    {
        let libraries = &loaded.declarations;
        let subject =
            Subject { project: &project, program: &program, libraries, options: &options };
        outline = Some(Outline::new(subject));
        listed = options.coverage.then(|| listing::scripts(&project, &program));
    }
    if let Some(scripts) = &listed {
        probes::insert(&mut project, scripts);
        options.libraries.push(probes::library());
    }

    let mut output = driver::compile::compile(&project, &options);
    if !output.has_errors() {
        output.files.extend(listed.map(|it| File::new(coverage::LISTING, to_json(&it))));
        equip(&mut output.files, &options, outline.as_ref());
        if matches!(options.plain, Some(Plain::Probe)) {
            select::plain::add_probes(&mut output.files);
        }
    }
    let is_for_pages = |path: &str| {
        ["assets/", "runtime/player/"].iter().any(|folder| path.starts_with(folder))
            || [".d.ts", ".map", ".html"].iter().any(|ending| path.ends_with(ending))
    };
    output.files.retain(|file| !is_for_pages(&file.path));
    output
}

/// Completes what `driver::folder::compile` gave. A built folder has no blocks to ask about.
pub fn folder(mut output: Output, options: &Options) -> Output {
    if !output.has_errors() {
        equip(&mut output.files, options, None);
    }
    output
}

/// A folder in which a test can be loaded, to list its checks, but not run.
pub fn without_project(test: &TestFile) -> Vec<File> {
    let options = Options { inspected: true, tests: test.files().collect(), ..Options::default() };
    let mut files = scaffold::files(&options);
    files.push(File::new("project.js", "export default {};"));
    files.push(File::new("shapes.bin", ""));
    equip(&mut files, &options, None);
    files
}

/// An inspected project gets the whole of today's runtime, with runtime/testing, because a test may
/// ask about what the project never uses.
fn equip(files: &mut Vec<File>, options: &Options, outline: Option<&Outline>) {
    if !options.inspected {
        return;
    }
    files.retain(|file| !file.path.starts_with(runtime::FOLDER));
    let is_for_pages = |path: &str| {
        path.starts_with("player/") || path.starts_with("vite/") || path.ends_with(".d.ts")
    };
    files.extend(runtime::unlinked(|path| !is_for_pages(path) && path != OUTLINE));
    let module = format!("export const outline = JSON.parse({});", to_json(&to_json(&outline)));
    files.push(File::new(format!("{}{OUTLINE}", runtime::FOLDER), module));
    files.extend_from_slice(&options.tests);
}

/// The module of the runtime that is written anew for each project.
const OUTLINE: &str = "testing/outline.js";

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
