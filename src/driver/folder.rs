//! The pipeline for a built folder, edited or not. It does no I/O, and needs a large stack.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::edited::program::ENTRY;
use crate::edited::{self, Refresh, Wishes};
use crate::link::{Uses, pwa, runtime, scaffold};
use crate::options::Options;
use crate::output::manifest::{Fingerprint, Manifest, overlap};
use crate::output::{File, Output};

/// What has to be written to make a folder correct in place.
pub fn refresh(files: &[File]) -> Refresh {
    complete(files, Wishes { pausable: true, ..Wishes::default() })
}

/// Where a folder is to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Page,
    Headless,
    /// In a page or in Node, as its user chooses.
    Either,
}

impl Host {
    pub fn of_build(single_file: bool, pwa: bool) -> Self {
        if single_file || pwa { Self::Page } else { Self::Either }
    }
}

/// The folder as it has to be to run. Rewritten modules have source maps that lead back to `files`.
/// `built` is the record of what the build wrote, if the folder has one.
pub fn compile(files: &[File], options: &Options, host: Host, built: &Manifest) -> Output {
    let wishes = Wishes {
        source_maps: true,
        colors: options.screenshots,
        slips: true,
        pausable: !options.headless,
    };
    let Refresh { writes, removals, mut diagnostics, slips, .. } = complete(files, wishes);
    let with = |severity| move |slip| Diagnostic { severity, ..slip };
    diagnostics.extend(edited::in_order(slips.fatal));
    match host {
        Host::Page => diagnostics.extend(slips.packages.into_iter().map(with(Severity::Error))),
        Host::Either => diagnostics.extend(slips.packages),
        Host::Headless => {}
    }
    // The run may never get to a line that would throw, so such a slip does not stop it.
    let mut others = edited::in_order(without_inherited(slips.others, files, built));
    others.sort_by_key(|slip| !slip.is_error());
    diagnostics.extend(others.into_iter().map(with(Severity::Warning)));
    let has_files = !options.libraries.is_empty() || !options.fonts.is_empty();
    if options.no_optimize || !options.expose.is_empty() || has_files {
        let message = "--no-optimize, --expose, --lib and --font are for blocks, and do nothing to JavaScript";
        diagnostics.push(Diagnostic::warning(Code::IgnoredFlag, message));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Output::failed(diagnostics);
    }
    let kept = files.iter().filter(|file| !removals.contains(&file.path)).cloned();
    let by_path: IndexMap<_, _> =
        kept.chain(writes).map(|file| (file.path.clone(), file)).collect();
    Output { files: by_path.into_values().collect(), diagnostics }
}

/// All that is wrong with the folder as it stands, whether `refresh` can mend it or not.
pub fn check(files: &[File]) -> Vec<Diagnostic> {
    edited::in_order(examine(files).concat())
}

/// What `check` finds: first what only the author can mend, and then what `refresh` mends.
pub fn examine(files: &[File]) -> [Vec<Diagnostic>; 2] {
    let Refresh { diagnostics, stale, slips, .. } =
        complete(files, Wishes { slips: true, ..Wishes::default() });
    [edited::in_order([diagnostics, slips.fatal, slips.packages, slips.others].concat()), stale]
}

/// Leaves out the slips that the blocks had already, such as a message that nothing receives. They
/// are those of a kind that Scratch allows, where neither the module nor project.js has been edited.
fn without_inherited(
    mut slips: Vec<Diagnostic>,
    files: &[File],
    built: &Manifest,
) -> Vec<Diagnostic> {
    use Code::*;
    let allowed =
        [UnknownCostume, UnknownKey, UnknownMessage, UnknownSound, UnknownSprite, WrongArguments]
            .map(Code::name);
    let concerned: HashSet<_> =
        slips.iter().map(|slip| &*slip.labels[0].file).chain([ENTRY]).collect();
    let is_unedited = |file: &&File| {
        concerned.contains(&*file.path)
            && built
                .files
                .get(&file.path)
                .is_some_and(|it| overlap(it, &Fingerprint::all_of(&file.bytes)))
    };
    let unedited: HashSet<_> = files.iter().filter(is_unedited).map(|file| &*file.path).collect();
    if unedited.contains(ENTRY) {
        slips.retain(|slip| {
            !(allowed.contains(&slip.code) && unedited.contains(&*slip.labels[0].file))
        });
    }
    slips
}

/// Mends the folder's own files, and adds those of the runtime and the page that it lacks.
fn complete(files: &[File], wishes: Wishes) -> Refresh {
    let mut refresh = edited::refresh(files, wishes);
    if refresh.has_errors() {
        return refresh;
    }
    let present: HashMap<_, _> = files.iter().map(|it| (&*it.path, &*it.bytes)).collect();
    let uses = Uses::of_files(files.iter().chain(&refresh.writes));
    let runtime::Update { writes, replaced } = runtime::update(files, &uses, refresh.has_colors);
    if replaced.is_empty() {
        // A folder that was written by hand lacks dozens of these, and one warning is enough.
        let noted = refresh.stale.len();
        writes
            .into_iter()
            .for_each(|file| refresh.replace(present.get(&*file.path).copied(), file));
        if refresh.stale.len() > noted + 1 {
            refresh.stale.truncate(noted);
            refresh.note_stale("runtime/ lacks files that the project needs".into());
        }
    } else {
        refresh.note_stale(
            "runtime/ is of another version, and lacks something that is needed".into(),
        );
        let is_gone = |old: &&File| writes.iter().all(|new| new.path != old.path);
        refresh.removals.extend(replaced.iter().filter(is_gone).map(|old| old.path.clone()));
        refresh.writes.extend(writes);
        let is_in_place = !wishes.source_maps;
        if is_in_place {
            refresh.writes.extend(runtime::set_aside(replaced));
        }
    }
    let page = scaffold::files(&Options::default()).into_iter();
    page.filter(|it| !present.contains_key(&*it.path)).for_each(|it| refresh.replace(None, it));
    let kept = files.iter().filter(|file| !refresh.removals.contains(&file.path));
    if let Some(worker) = pwa::renewed_worker(kept.chain(&refresh.writes)) {
        refresh.replace(present.get(&*worker.path).copied(), worker);
    }
    refresh
}
