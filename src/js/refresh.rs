//! Works out what an edited folder needs to be correct again. It changes nothing itself.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use swc_common::{BytePos, Span, Spanned};

use super::calls::Calls;
use super::edits::Edits;
use super::manifest::Manifest;
use super::program::{ENTRY, Meaning, Program, TermKind};
use super::source::{Source, range};
use super::syntax::{imports, quoted};
use super::{deep, locals, loops, mend, names, quarantine, shapes, types};
use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::output::File;
use crate::scaffold;

const NOT_IN_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?');

/// A folder's modules, and what is concluded from them.
pub struct Project {
    pub program: Program,
    pub manifest: Manifest,
    pub calls: Calls,
}

#[derive(Default)]
pub struct Refresh {
    /// Empty when there is an error among the diagnostics.
    pub writes: Vec<File>,
    /// Twins that no method needs any more.
    pub removals: Vec<String>,
    /// One for each thing that is out of date.
    pub stale: Vec<Diagnostic>,
    /// What only the author can mend.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Default)]
pub struct Wishes {
    /// Rewritten modules lead back to the edited ones, for files that are not written in place.
    pub source_maps: bool,
    pub colors: bool,
}

impl Project {
    pub fn read(files: &[File]) -> Result<Self, Vec<Diagnostic>> {
        let mut program = Program::load(files)?;
        program.link();
        let manifest = Manifest::read(&program).map_err(|error| vec![error])?;
        let sprites: Vec<_> =
            manifest.targets[1..].iter().map(|it| (it.name.clone(), it.class)).collect();
        program.resolve(Some(manifest.stage().class), &sprites);
        program.delegate_starless_yields();
        let calls = Calls::analyze(&program);
        Ok(Self { program, manifest, calls })
    }

    pub fn refresh(&self, files: &[File], wishes: Wishes) -> Refresh {
        let Self { program, manifest, calls } = self;
        let mended = mend::mend(program, calls);
        let mut refresh =
            Refresh { stale: mended.stale, diagnostics: mended.problems, ..Refresh::default() };
        refresh.diagnostics.extend(quarantine::check(program));
        refresh.diagnostics.extend(loops::check(program, calls));
        refresh.diagnostics.extend(types::check(program, manifest, calls));
        refresh.diagnostics.extend(locals::check(program, calls));
        refresh.diagnostics.extend(names::unlisted_sprites(program, files));
        if !refresh.has_errors() {
            let files = files.iter().map(|file| (&*file.path, &*file.bytes)).collect();
            let mut writer =
                Writer { project: self, files, edits: mended.edits, refresh: &mut refresh };
            if let Err(error) = writer.write(wishes) {
                refresh.diagnostics.push(error);
            }
        }
        if refresh.has_errors() {
            refresh.writes.clear();
        }
        refresh
    }
}

impl Refresh {
    fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

struct Writer<'a> {
    project: &'a Project,
    files: HashMap<&'a str, &'a [u8]>,
    /// By module.
    edits: Vec<Edits>,
    refresh: &'a mut Refresh,
}

impl Writer<'_> {
    fn write(&mut self, wishes: Wishes) -> Result<(), Diagnostic> {
        let Project { program, manifest, .. } = self.project;
        let shapes = shapes::update(program, manifest, &self.files, wishes.colors)?;
        self.refresh.diagnostics.extend(shapes.warnings);
        shapes.files.into_iter().for_each(|file| self.replace(file));
        if shapes.has_colors {
            self.ask_for_paint();
        }
        let twins = self.twins()?;
        self.import_twins(&twins);
        twins.into_iter().for_each(|twin| self.replace(twin));
        for file in scaffold::files(&Options::default(), shapes.has_colors) {
            if !self.files.contains_key(&*file.path) {
                self.replace(file);
            }
        }
        (0..program.files.len()).for_each(|module| self.rewrite(module, wishes.source_maps));
        Ok(())
    }

    fn note(&mut self, message: String) {
        self.refresh.stale.push(super::stale("StaleFile", message));
    }

    /// Writes a file that is transpile's own, unless it differs only in its line endings.
    fn replace(&mut self, file: File) {
        let letters = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(['\r', '\u{FEFF}'], "");
        let state = match self.files.get(&*file.path) {
            Some(old) if super::is_module(&file.path) && letters(old) == letters(&file.bytes) => {
                return;
            }
            Some(old) if **old == file.bytes => return,
            Some(_) => "out of date",
            None => "missing",
        };
        self.note(format!("{} is {state}", file.path));
        self.refresh.writes.push(file);
    }

    fn ask_for_paint(&mut self) {
        let Project { program, manifest, .. } = self.project;
        let &Meaning::Literal(root) = program.meaning(manifest.root) else { return };
        match program.property(root, "paint") {
            Some(paint) if matches!(program.literal(paint), Some(TermKind::Boolean(true))) => {
                return;
            }
            Some(paint) => {
                let place = program.terms[paint].place;
                self.edits[place.file].replace(place.span, "true");
            }
            None => {
                let place = program.terms[root].place;
                let inside = &program.code(place)[1..];
                let space = &inside[..inside.len() - inside.trim_start().len()];
                self.edits[place.file]
                    .append(place.span.lo + BytePos(1), format!("{space}paint: true,"));
            }
        }
        self.note(format!("{ENTRY} does not ask for the colours that the code senses"));
    }

    /// Of the modules as they will be.
    fn twins(&self) -> Result<Vec<File>, Diagnostic> {
        let program = &self.project.program;
        let mut twins = Vec::new();
        for (module, edits) in program.files.iter().zip(&self.edits) {
            let source = &module.source;
            // A twin calls twins, and so would pass over a subclass's own methods.
            let is_leaf = |class| program.classes.iter().all(|it| it.parent != Some(class));
            let class = module.exports.get("default").map(|&term| program.meaning(term));
            if !matches!(class, Some(&Meaning::Class(it)) if program.classes[it].is_sprite && is_leaf(it))
            {
                continue;
            }
            twins.extend(if edits.is_empty() {
                deep::twin_of(source)
            } else {
                deep::twin_of(&Source::parse(
                    &source.text.path,
                    edits.apply(&source.text.code).as_bytes(),
                )?)
            });
        }
        Ok(twins)
    }

    fn import_twins(&mut self, twins: &[File]) {
        let entry = &self.project.program.files[0].source;
        let is_ours = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(deep::HEADER);
        let is_unwanted = |path: &str| {
            path.starts_with(deep::FOLDER)
                && twins.iter().all(|twin| twin.path != path)
                && self.files.get(path).is_none_or(|bytes| is_ours(bytes))
        };
        let mut unwanted: Vec<_> =
            self.files.keys().filter(|it| is_unwanted(it)).map(|&it| it.to_owned()).collect();
        unwanted.sort();

        let (mut missing, mut notes) =
            (Vec::from_iter(twins.iter().map(|twin| &*twin.path)), Vec::new());
        let mut end = BytePos(1);
        for import in imports(&entry.module) {
            let path = import.src.value.to_string_lossy();
            let path = path.trim_start_matches("./");
            missing.retain(|&twin| twin != path);
            if is_unwanted(path) {
                let after = &entry.text.code[range(import.span).end..];
                let newline = Some(entry.text.newline()).filter(|&it| after.starts_with(it));
                let line_end = import.span.hi + BytePos(newline.map_or(0, str::len) as u32);
                self.edits[0].replace(Span::new(import.span.lo, line_end), "");
                notes.push(format!("{ENTRY} imports {path}, which is not needed"));
            } else {
                end = import.span_hi();
            }
        }
        let line = |path: &&str| {
            format!("{}import {};", entry.text.newline(), quoted(&format!("./{path}")))
        };
        if !missing.is_empty() {
            self.edits[0].append(end, missing.iter().map(line).collect::<String>());
        }
        notes.extend(missing.iter().map(|path| format!("{ENTRY} does not import {path}")));
        notes.extend(unwanted.iter().map(|path| format!("{path} is not needed")));
        notes.into_iter().for_each(|note| self.note(note));
        self.refresh.removals = unwanted;
    }

    fn rewrite(&mut self, module: usize, with_source_map: bool) {
        let (text, edits) = (&self.project.program.files[module].source.text, &self.edits[module]);
        if edits.is_empty() {
            return;
        }
        let mark = if text.has_byte_order_mark { "\u{FEFF}" } else { "" };
        let mut code = format!("{mark}{}", edits.apply(&text.code));
        if with_source_map {
            let name = text.path.rsplit('/').next().unwrap_or_default();
            let url = utf8_percent_encode(name, NOT_IN_URL).to_string();
            code += &format!("{0}//# sourceMappingURL={url}.map{0}", text.newline());
            let map = edits.source_map(&text.code, &url);
            self.refresh.writes.push(File::new(format!("{}.map", text.path), map));
        }
        self.refresh.writes.push(File::new(&text.path, code));
    }
}
