//! A teacher's NAME.test.js, with the files that it imports, made ready to run beside a project.

use std::hash::Hasher;
use std::path::{Component, Path, PathBuf};

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};
use swc_ecma_ast::{ModuleDecl, Str};

use super::outcome::Criterion;
use crate::diagnostic::{Code, Diagnostic, Label};
use crate::output::File;
use crate::syntax::edits::Edits;
use crate::syntax::nodes::quoted;
use crate::syntax::source::{Source, Text};

pub const ENDING: &str = ".test.js";
/// The name by which a test imports the API.
pub const API: &str = "sb3-transpile/test";
/// Where runtime-js/testing/runner.js looks for the modules.
const FOLDER: &str = "runtime/testing/files";
/// docs/limits.md states it.
const MOST_MODULES: usize = 100;

pub struct TestFile {
    /// The test itself, and then what it imports.
    modules: Vec<Module>,
}

struct Module {
    text: Text,
    /// Its name in `FOLDER`, which has nothing in it that a URL or a stack trace would change.
    name: String,
    /// With its imports leading to the other modules. Every line is where it was.
    code: String,
}

/// As runtime-js/testing/runner.js reads it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TestJob<'a> {
    pub module: &'a str,
    pub list_only: bool,
}

/// What the runner says when it has loaded a test.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Plan {
    Checks(Vec<Criterion>),
    Mistake(Mistake),
}

/// An exception of the test's own.
#[derive(Deserialize)]
pub struct Mistake {
    message: String,
    place: Option<Place>,
}

#[derive(Deserialize)]
struct Place {
    module: String,
    line: usize,
    column: usize,
}

impl TestFile {
    /// `read` gives a file's bytes, or says why it cannot. Needs a large stack.
    pub fn load(
        path: &Path,
        mut read: impl FnMut(&Path) -> Result<Vec<u8>, String>,
    ) -> Result<Self, Diagnostic> {
        let mut wanted: Vec<(PathBuf, Option<Label>)> = vec![(without_dots(path), None)];
        let mut modules = Vec::new();
        while let Some((path, imported_at)) = wanted.get(modules.len()).cloned() {
            let refusal =
                |message| Diagnostic { labels: Vec::from_iter(imported_at), ..bad(message) };
            let bytes = match modules.len() {
                MOST_MODULES => Err(format!("a test may have at most {MOST_MODULES} files")),
                _ => read(&path),
            };
            let source = Source::parse(&path.to_string_lossy(), &bytes.map_err(refusal)?).map_err(
                |error| Diagnostic { labels: error.labels, hint: error.hint, ..bad(error.message) },
            )?;
            let mut edits = Edits::default();
            for specifier in specifiers(&source) {
                let label = source.text.label(specifier.span, "");
                let target = match &*specifier.value.to_string_lossy() {
                    API => "../index.js".to_owned(),
                    name if name.starts_with("./") || name.starts_with("../") => {
                        let other = without_dots(&path.with_file_name("").join(name));
                        if wanted.iter().all(|(known, _)| *known != other) {
                            wanted.push((other.clone(), Some(label)));
                        }
                        format!("./{}", module_name(&other))
                    }
                    name => {
                        return Err(bad(format!("a test cannot import {name:?}"))
                            .label(label)
                            .hint(format!(
                                "It can import {API:?}, and files such as \"./helpers.js\"."
                            )));
                    }
                };
                edits.replace(specifier.span, quoted(&target));
            }
            let code = edits.apply(&source.text.code);
            modules.push(Module { text: source.text, name: module_name(&path), code });
        }
        Ok(Self { modules })
    }

    /// What has to lie beside a built project.
    pub fn files(&self) -> impl Iterator<Item = File> {
        self.modules.iter().map(|it| File::new(format!("{FOLDER}/{}", it.name), it.code.clone()))
    }

    pub fn job(&self, list_only: bool) -> TestJob<'_> {
        TestJob { module: &self.modules[0].name, list_only }
    }

    pub fn criteria(&self, plan: Plan) -> Result<Vec<Criterion>, Diagnostic> {
        match plan {
            Plan::Checks(criteria) if criteria.is_empty() => {
                Err(bad(format!("{} has no check", self.modules[0].text.path))
                    .hint(r#"Add one with test("its name", (game) => { ... })."#))
            }
            Plan::Checks(criteria) => Ok(criteria),
            Plan::Mistake(mistake) => Err(self.diagnose(mistake)),
        }
    }

    /// Points at the teacher's own line.
    pub fn diagnose(&self, Mistake { mut message, place }: Mistake) -> Diagnostic {
        message = message.replace("\"../index.js\"", API).replace("../index.js", API);
        message = message.replace("runtime/testing/index.js", API);
        for Module { text, name, .. } in &self.modules {
            message = message.replace(&format!("{FOLDER}/{name}"), &text.path);
            message = message.replace(&format!("./{name}"), &text.path);
        }
        let label = place.and_then(|Place { module, line, column }| {
            let module = self.modules.iter().find(|own| own.name == module)?;
            word_at(&module.text, line, column)
        });
        match label {
            Some(label) => bad(message).label(label),
            None => bad(format!("{message} (in {})", self.modules[0].text.path)),
        }
    }
}

fn bad(message: String) -> Diagnostic {
    Diagnostic::error(Code::BadTest, format!("mistake in the test: {message}"))
}

/// The names in a module's `import` and `export ... from`.
fn specifiers(source: &Source) -> impl Iterator<Item = &Str> {
    source.module.body.iter().filter_map(|item| match item.as_module_decl()? {
        ModuleDecl::Import(import) => Some(&*import.src),
        ModuleDecl::ExportAll(export) => Some(&*export.src),
        ModuleDecl::ExportNamed(export) => export.src.as_deref(),
        _ => None,
    })
}

fn module_name(path: &Path) -> String {
    let mut hasher = FnvHasher::default();
    hasher.write(path.as_os_str().as_encoded_bytes());
    format!("{:016x}.js", hasher.finish())
}

/// One spelling for each file, as JavaScript resolves an import.
fn without_dots(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}

/// The name that starts at a line and column, both counted from 1.
fn word_at(text: &Text, line: usize, column: usize) -> Option<Label> {
    let source = text.code.lines().nth(line.checked_sub(1)?)?;
    let column = column.clamp(1, source.chars().count().max(1));
    let length = source.chars().skip(column - 1).take_while(|c| c.is_alphanumeric()).count();
    let (file, source) = (text.path.clone(), source.to_owned());
    Some(Label { file, line, column, length: length.max(1), source, message: String::new() })
}
