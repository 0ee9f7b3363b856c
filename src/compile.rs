//! The pipeline from a project to its files. It does no I/O, and needs a large stack.

use crate::analysis::{self, Subject};
use crate::diagnostic::Diagnostic;
use crate::emit::{self, Context, Names};
use crate::library::Libraries;
use crate::options::Options;
use crate::output::Output;
use crate::project::Project;
use crate::{ir, media, scaffold};

pub fn compile(project: &Project, options: &Options) -> Output {
    let mut diagnostics = Vec::new();
    let Some((libraries, program)) = lower(project, options, &mut diagnostics) else {
        return Output::failed(diagnostics);
    };
    let subject = Subject { project, program: &program, libraries: &libraries, options };
    let names = Names::new(subject);

    let code = || {
        let analysis = analysis::analyze(subject);
        let sprites = emit::sprites(Context { subject, analysis: &analysis, names: &names });
        (analysis, sprites)
    };
    let media = || media::prepare(project, &analysis::needs(subject), &names.stems);
    let ((analysis, sprites), media) = rayon::join(code, media);
    let media = match media {
        Ok(media) => media,
        Err(error) => return Output::failed(diagnostics.into_iter().chain([error]).collect()),
    };

    let context = Context { subject, analysis: &analysis, names: &names };
    let mut files = libraries.emit(&program.library_blocks, &mut diagnostics);
    files.push(emit::manifest(context, &media, &sprites, &files));
    for sprite in sprites {
        files.extend([sprite.module].into_iter().chain(sprite.data).chain(sprite.twin));
    }
    files.extend(media.files.into_iter().chain(scaffold::files(options, media.paint)));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    diagnostics.extend(media.warnings);
    Output { files, diagnostics }
}

/// `None` after an error. A library's ends the work at once, or each of its blocks would be another.
pub fn lower(
    project: &Project,
    options: &Options,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Libraries, ir::Program)> {
    let is_sound = |diagnostics: &[Diagnostic]| !diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.extend_from_slice(&project.warnings);
    let libraries = Libraries::load(&options.libraries, diagnostics);
    let program =
        is_sound(diagnostics).then(|| ir::lower(project, &libraries, options, diagnostics))?;
    is_sound(diagnostics).then_some((libraries, program))
}
