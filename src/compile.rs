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
    let mut diagnostics = project.warnings.clone();
    let libraries = Libraries::load(&options.libraries, &mut diagnostics);
    let program = ir::lower(project, &libraries, options, &mut diagnostics);
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Output::failed(diagnostics);
    }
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
