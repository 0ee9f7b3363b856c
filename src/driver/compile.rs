//! The pipeline from a project to its files. It does no I/O, and needs a large stack.

use std::sync::OnceLock;

use crate::analysis::{self, Subject};
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Context, Names};
use crate::library::{self, Loaded};
use crate::link::{Uses, runtime, scaffold};
use crate::options::Options;
use crate::options::plain::{Findings, Plain};
use crate::output::Output;
use crate::project::Project;
use crate::{ir, media, select, threads};

/// Does the work that is the same for every project, which an idle core can do while one is read.
pub fn read_ahead() {
    library::read_ahead();
    runtime::read_ahead();
}

pub fn compile(project: &Project, options: &Options) -> Output {
    let mut diagnostics = Vec::new();
    let Some((libraries, program)) = lower(project, options, &mut diagnostics) else {
        return Output::failed(diagnostics);
    };
    let subject =
        Subject { project, program: &program, libraries: &libraries.declarations, options };
    let names = Names::new(subject);

    let analysis = OnceLock::new();
    let code = || {
        let selection =
            select::select(subject, analysis.get_or_init(|| analysis::analyze(subject)));
        let context = Context { subject, selection: &selection, names: &names };
        let sprites = emit::sprites(context, &parked(subject));
        (selection, sprites)
    };
    let media = || {
        let effects = program.library_blocks.iter().map(|&block| &subject.libraries[block].effects);
        let drawn_fonts = Vec::from_iter(effects.flat_map(|it| &it.fonts).map(String::as_str));
        let needs = analysis::needs(subject);
        media::prepare(project, &needs, &names.stems, &options.fonts, &drawn_fonts)
    };
    let ((selection, sprites), media) = threads::join(code, media);
    let media = match media {
        Ok(media) => media,
        Err(error) => return Output::failed(diagnostics.into_iter().chain([error]).collect()),
    };

    let context = Context { subject, selection: &selection, names: &names };
    let mut files = libraries.emit(&program.library_blocks, &mut diagnostics);
    let mut uses = Uses::of_files(&files);
    let (manifest, mentions) = emit::manifest(context, &media, &sprites, &files);
    uses.mentions.merge(mentions);
    files.push(manifest);
    files.extend(emit::block_map(&sprites));
    for sprite in sprites {
        uses.mentions.merge(sprite.mentions);
        uses.modules.extend(sprite.runtime_modules.into_iter().map(String::from));
        files.extend([sprite.module].into_iter().chain(sprite.data).chain(sprite.twins));
    }
    files.extend(runtime::files(&uses, media.paint));
    files.extend(scaffold::with_credits(options, &media::credits::of(&media.files)));
    files.extend(media.files);
    files.sort_by(|a, b| a.path.cmp(&b.path));
    diagnostics.extend(media.warnings);
    Output { files, diagnostics }
}

/// The code of the stacks that have no hat. Nobody reads a build that is only made to be run.
fn parked(Subject { project, libraries, options, .. }: Subject) -> Vec<emit::Parked> {
    let program = (!options.headless).then(|| ir::lower_parked(project, libraries)).flatten();
    let Some(program) = &program else { return Vec::new() };
    // Nothing can be proven of code that does not run, so it assumes the ordinary case.
    let options = &Options { plain: Some(Plain::Apply(Findings::new())), ..Options::default() };
    let subject = Subject { project, program, libraries, options };
    let (analysis, names) = (analysis::analyze(subject), Names::new(subject));
    let selection = select::select(subject, &analysis);
    emit::parked(Context { subject, selection: &selection, names: &names })
}

/// Gives `None` after an error. An error in a library ends the work at once, because each call of one
/// of its blocks would otherwise be reported too.
pub fn lower(
    project: &Project,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Loaded, ir::Program)> {
    let is_sound = |diagnostics: &[Diagnostic]| !diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.extend_from_slice(&project.warnings);
    let libraries = Loaded::load(&options.libraries, diagnostics);
    diagnostics.extend(library::near_misses(project, &libraries.declarations));
    let program = is_sound(diagnostics)
        .then(|| ir::lower(project, &libraries.declarations, options, diagnostics))?;
    is_sound(diagnostics).then_some((libraries, program))
}
