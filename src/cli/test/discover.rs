//! Finds the projects to test, and the scenarios for each.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::cli::engine::Engine;
use crate::cli::input::{self, ends_in};
use crate::cli::scenario::read_suite;
use crate::cli::write;
use crate::diagnostic::{Code, Diagnostic};
use crate::grading::suite::{self, SCENARIO_ENDING, Suite};
use crate::grading::{submission, test_file};

/// What lies among projects without being anybody's submission.
const OWN_ENDINGS: [&str; 7] = ["json", "jsonl", "gz", "png", "csv", "xml", "info"];
const MOST_NAMED: usize = 10;

pub struct Subject {
    pub path: PathBuf,
    pub suites: Vec<Arc<Suite>>,
}

impl Subject {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.suites.iter().map(|file| &file.path).chain([&self.path])
    }
}

fn file_name(path: &Path) -> String {
    input::spell(path.file_name().unwrap_or_default())
}

fn is_test(path: &Path) -> bool {
    file_name(path).ends_with(test_file::ENDING)
}

/// Whether a file that lies among projects is a scenario or a test of ours. Other test runners use
/// the same ending, so a test counts only if it imports our API.
fn is_for_a_project(path: &Path) -> bool {
    let imports_api =
        || fs::read(path).is_ok_and(|code| String::from_utf8_lossy(&code).contains(test_file::API));
    file_name(path).ends_with(SCENARIO_ENDING) || is_test(path) && path.is_file() && imports_api()
}

fn is_project_file(path: &Path) -> bool {
    let open = || path.is_file().then(|| fs::File::open(path).ok().map(BufReader::new))?;
    submission::is_project(path, open)
}

fn usage(message: String, hint: &str) -> anyhow::Error {
    Diagnostic::error(Code::Usage, message).hint(hint).into()
}

/// The scenarios and tests that `--scenario` names.
pub fn shared_suites(paths: &[PathBuf], engine: &Engine) -> Result<Vec<Arc<Suite>>> {
    let mut files = Vec::new();
    for path in paths {
        let mut found = if path.is_dir() { input::entries(path)? } else { vec![path.clone()] };
        found.retain(|file| file == path || ends_in(file, &["json"]) || is_test(file));
        if found.is_empty() {
            let message = format!("{} holds no scenario", path.display());
            return Err(usage(
                message,
                "A scenario's name ends in .json, and a test's in .test.js.",
            ));
        }
        files
            .extend(found.iter().map(|path| read_suite(path, engine)).collect::<Result<Vec<_>>>()?);
    }
    let names: Vec<_> = files.iter().map(|file| file.rubric.name.clone()).collect();
    for file in &mut files {
        if names.iter().filter(|name| **name == file.rubric.name).count() > 1 {
            file.rubric.name = file.path.display().to_string();
        }
    }
    Ok(files.into_iter().map(Arc::new).collect())
}

/// In an order that depends only on the paths, so that every shard sees the same.
pub fn subjects(
    paths: &[PathBuf],
    shared: &[Arc<Suite>],
    engine: &Engine,
) -> Result<(Vec<Subject>, Vec<Diagnostic>)> {
    let mut found = Found::default();
    for path in paths {
        let metadata =
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        if metadata.is_dir() && !input::is_built(path) && !input::is_unpacked(path) {
            found.search(path)?;
        } else {
            found.projects.insert(tidy(path));
        }
    }
    let mut seen = HashSet::new();
    found.projects.retain(|path| seen.insert(write::resolve(path)));
    if found.projects.is_empty() {
        let message = format!("there is no project in {}", listed(paths.iter()));
        return Err(usage(message, "A project's name ends in .sb3 or .sb2."));
    }

    if !shared.is_empty() {
        let subject = |path| Subject { path, suites: shared.to_vec() };
        found.others.retain(|path| !ends_in(path, &OWN_ENDINGS) && !is_test(path));
        let warning = passed_over("these are not projects, and were not tested", &found.others);
        return Ok((found.projects.into_iter().map(subject).collect(), Vec::from_iter(warning)));
    }
    let subjects = with_scenarios_beside(found.projects, engine)?;
    if subjects.iter().all(|subject| subject.suites.is_empty()) {
        let hint = "Put NAME.scenario.json or NAME.test.js beside NAME.sb3, name one with --scenario, or use --generate-input.";
        return Err(usage("there is no scenario to run".to_owned(), hint));
    }
    let used: HashSet<_> = subjects.iter().flat_map(Subject::paths).collect();
    found.others.retain(|path| !used.contains(path) && is_for_a_project(path));
    let warning = passed_over("these scenarios have no project beside them", &found.others);
    Ok((subjects, Vec::from_iter(warning)))
}

#[derive(Default)]
struct Found {
    projects: BTreeSet<PathBuf>,
    others: BTreeSet<PathBuf>,
}

impl Found {
    /// A built folder is code, so it is run only when the command names it.
    fn search(&mut self, folder: &Path) -> Result<()> {
        for path in input::entries(folder)?.iter().map(|path| tidy(path)) {
            let is_project = match path.is_dir() {
                false => is_project_file(&path),
                true if input::is_built(&path) => false,
                true if input::is_unpacked(&path) => true,
                true if path.is_symlink() => false,
                true if self.search(&path).is_ok() => continue,
                // A folder that cannot be read gets an outcome of its own, as a bad file does.
                true => true,
            };
            if is_project { &mut self.projects } else { &mut self.others }.insert(path);
        }
        Ok(())
    }
}

/// Without a leading `./` or a trailing `/`.
fn tidy(path: &Path) -> PathBuf {
    let bare = path.strip_prefix(".").ok().filter(|rest| *rest != "");
    bare.unwrap_or(path).components().collect()
}

/// `a.b.scenario.json` is for `a.b.sb3` if there is one, and otherwise for `a.sb3`.
fn with_scenarios_beside(projects: BTreeSet<PathBuf>, engine: &Engine) -> Result<Vec<Subject>> {
    let folder_of = |path: &Path| match path.file_name().and(path.parent()) {
        Some(folder) if folder == "" => PathBuf::from("."),
        Some(folder) => folder.to_owned(),
        None => path.join(".."),
    };
    let wanted: HashSet<_> = projects.iter().map(|p| (folder_of(p), input::name(p))).collect();
    let mut scenarios = BTreeMap::<_, Vec<_>>::new();
    for folder in projects.iter().map(|path| folder_of(path)).collect::<BTreeSet<_>>() {
        let entries = input::entries(&folder)?;
        let is_project = |path: &&PathBuf| path.is_dir() || is_project_file(path);
        let mut names: HashSet<_> =
            entries.iter().filter(is_project).map(|p| input::name(p)).collect();
        names.extend(wanted.iter().filter(|(own, _)| *own == folder).map(|(_, name)| name.clone()));
        for path in &entries {
            let file = file_name(path);
            let shorter = |name: &&str| name.rfind('.').map(|end| &file[..end]);
            let mut owners = std::iter::successors(suite::without_ending(&file), shorter);
            let owner = owners.find(|name| names.contains(*name));
            let key = owner.map(|name| (folder.clone(), name.to_owned()));
            if let Some(key) = key.filter(|key| wanted.contains(key) && is_for_a_project(path)) {
                scenarios.entry(key).or_default().push(Arc::new(read_suite(&tidy(path), engine)?));
            }
        }
    }
    let subject = |path: PathBuf| {
        let own = scenarios.get(&(folder_of(&path), input::name(&path)));
        Subject { suites: own.cloned().unwrap_or_default(), path }
    };
    Ok(projects.into_iter().map(subject).collect())
}

fn passed_over(what: &str, paths: &BTreeSet<PathBuf>) -> Option<Diagnostic> {
    let warn = || Diagnostic::warning(Code::NotTested, format!("{what}: {}", listed(paths.iter())));
    (!paths.is_empty()).then(warn)
}

fn listed<'a>(paths: impl ExactSizeIterator<Item = &'a PathBuf>) -> String {
    let more = paths.len().saturating_sub(MOST_NAMED);
    let mut names: Vec<_> =
        paths.take(MOST_NAMED).map(|path| input::spell(path.as_os_str())).collect();
    names.extend((more > 0).then(|| format!("and {more} more")));
    names.join(", ")
}
