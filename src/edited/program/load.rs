//! Finds the modules that project.js reaches, and reads each.

use std::collections::HashMap;

use indexmap::IndexSet;
use swc_ecma_ast::{ModuleDecl, Str};

use super::reader::Reader;
use super::{FileId, Module, Program};
use crate::declarations;
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::spelling;
use crate::output::File;
use crate::syntax::source::Source;
use crate::syntax::twins;

pub const ENTRY: &str = "project.js";
const RUNTIME: &str = "runtime/index.js";

/// What an import leads to.
#[derive(Clone, Copy)]
pub enum Origin {
    Runtime,
    Module(FileId),
    /// A package, or a file that holds nothing to check.
    Elsewhere,
}

impl Program {
    /// Needs a large stack.
    pub fn load(files: &[File]) -> Result<Self, Vec<Diagnostic>> {
        let bytes: HashMap<_, _> = files.iter().map(|file| (&*file.path, &*file.bytes)).collect();
        if !bytes.contains_key(ENTRY) {
            let error = Diagnostic::error(Code::NotAProject, format!("the folder has no {ENTRY}"));
            return Err(vec![error.hint("Give a folder that `transpile build` wrote.")]);
        }
        let mut paths = IndexSet::from([ENTRY.to_owned()]);
        let (mut sources, mut errors) = (Vec::new(), Vec::new());
        let mut next = 0;
        while let Some(path) = paths.get_index(next).cloned() {
            next += 1;
            match Source::parse_edited(&path, bytes[&*path]) {
                Ok(source) => {
                    let origins = origins(&source, &bytes, &mut paths, &mut errors);
                    sources.push((source, origins));
                }
                Err(error) => errors.push(error),
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }

        let mut program = Self::default();
        for (source, origins) in sources {
            let (exports, forwards) = Reader::read(&mut program, &source, &origins);
            let is_library = source.text.path.starts_with(declarations::FOLDER);
            program.files.push(Module { source, is_library, exports, forwards });
        }
        Ok(program)
    }

    /// A program of one library's source, whose imports all lead to the runtime.
    pub fn of_library(source: Source) -> Self {
        let origin = |it: &Str| (it.value.to_string_lossy().into_owned(), Origin::Runtime);
        let origins = specifiers(&source).map(origin).collect();
        let mut program = Self::default();
        let (exports, forwards) = Reader::read(&mut program, &source, &origins);
        program.files.push(Module { source, is_library: true, exports, forwards });
        program.link();
        program
    }
}

/// Where each specifier of a module leads. New modules are added to `paths`.
fn origins(
    source: &Source,
    files: &HashMap<&str, &[u8]>,
    paths: &mut IndexSet<String>,
    errors: &mut Vec<Diagnostic>,
) -> HashMap<String, Origin> {
    let mut origins = HashMap::new();
    for specifier in specifiers(source) {
        let text = specifier.value.to_string_lossy().into_owned();
        let origin = match resolve(&source.text.path, &text) {
            Some(path) if path == RUNTIME => Origin::Runtime,
            // The runtime's other files are added to a folder that lacks them.
            Some(path)
                if path.starts_with("runtime/") && strsim::osa_distance(&path, RUNTIME) > 3 =>
            {
                Origin::Elsewhere
            }
            Some(path) if path.starts_with(twins::FOLDER) => Origin::Elsewhere,
            Some(path) if !files.contains_key(&*path) => {
                let error =
                    Diagnostic::error(Code::MissingModule, format!("there is no file {path}"));
                let label = source.text.label(specifier.span, "imported here");
                let known = files.keys().copied().chain([RUNTIME]).filter(|_| errors.is_empty());
                let hint = spelling::for_missing_file(&path, known);
                errors.push(error.label(label).hint(hint));
                Origin::Elsewhere
            }
            Some(path)
                if crate::edited::is_module(&path)
                    && !["data/", "runtime/"].iter().any(|it| path.starts_with(it)) =>
            {
                Origin::Module(paths.insert_full(path).0)
            }
            _ => Origin::Elsewhere,
        };
        origins.insert(text, origin);
    }
    origins
}

/// What follows `from` in each import and export of a module.
pub fn specifiers(source: &Source) -> impl Iterator<Item = &Str> {
    source.module.body.iter().filter_map(|item| match item.as_module_decl()? {
        ModuleDecl::Import(import) => Some(&*import.src),
        ModuleDecl::ExportAll(export) => Some(&*export.src),
        ModuleDecl::ExportNamed(export) => export.src.as_deref(),
        _ => None,
    })
}

/// The path within the folder that a relative specifier names.
pub fn resolve(importer: &str, specifier: &str) -> Option<String> {
    if !specifier.starts_with('.') {
        return None;
    }
    let specifier = percent_encoding::percent_decode_str(specifier).decode_utf8_lossy();
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in specifier.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
