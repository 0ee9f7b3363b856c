//! Works out what an edited folder needs to be correct again. It changes nothing itself.

use std::collections::{HashMap, HashSet};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use swc_common::{BytePos, Span, Spanned};

use super::calls::Calls;
use super::manifest::Manifest;
use super::program::{ENTRY, Meaning, Program, TermKind};
use super::{keys, locals, loops, mend, quarantine, shapes, slips, sounds, types, unlisted};
use crate::diagnostic::{Code, Diagnostic};
use crate::output::File;
use crate::syntax::edits::Edits;
use crate::syntax::nodes::{imports, quoted};
use crate::syntax::source::{Source, range};
use crate::syntax::twins::{self, PausableModule, TwinModule};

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
    /// Twins that no method needs any more, and what is left of a runtime that was replaced.
    pub removals: Vec<String>,
    /// One for each thing that is out of date.
    pub stale: Vec<Diagnostic>,
    /// What only the author can mend.
    pub diagnostics: Vec<Diagnostic>,
    /// Mistakes that do not keep the folder from being mended.
    pub slips: slips::Found,
    /// Whether the folder needs the runtime that knows the stage's colours.
    pub has_colors: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Wishes {
    /// Rewritten modules lead back to the edited ones, for files that are not written in place.
    pub source_maps: bool,
    pub colors: bool,
    /// Whether to add the twins that a page can pause. Those that the folder has are always kept up.
    pub pausable: bool,
    /// Whether to look for slips too.
    pub slips: bool,
}

impl Project {
    pub fn read(files: &[File]) -> Result<Self, Vec<Diagnostic>> {
        let mut program = Program::load(files)?;
        program.link();
        let manifest = Manifest::read(&program).map_err(|error| vec![error])?;
        let sprites =
            manifest.by_name.iter().map(|(name, &it)| (&**name, manifest.targets[it].class));
        let sprites = sprites.collect();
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
        refresh.diagnostics.extend(unlisted::check(program, files));
        if !refresh.has_errors() {
            let by_path = files.iter().map(|file| (&*file.path, &*file.bytes)).collect();
            let mut writer = Writer {
                project: self,
                files: by_path,
                edits: mended.edits,
                refresh: &mut refresh,
            };
            if let Err(error) = writer.write(wishes) {
                refresh.diagnostics.push(error);
            }
        }
        if refresh.has_errors() {
            refresh.writes.clear();
        }
        if wishes.slips {
            refresh.slips = slips::find(program, manifest, files);
        }
        refresh
    }
}

impl Refresh {
    pub fn note_stale(&mut self, message: String) {
        self.stale.push(super::stale(Code::StaleFile, message));
    }

    /// Writes one of transpile's own files, unless the folder has it already as `old`.
    pub fn replace(&mut self, old: Option<&[u8]>, file: File) {
        let letters = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(['\r', '\u{FEFF}'], "");
        let state = match old {
            Some(old) if *old == file.bytes => return,
            // Git or an editor may have changed a module's line endings.
            Some(old) if super::is_module(&file.path) && letters(old) == letters(&file.bytes) => {
                return;
            }
            Some(_) => "out of date",
            None => "missing",
        };
        self.note_stale(format!("{} is {state}", file.path));
        self.writes.push(file);
    }

    pub fn has_errors(&self) -> bool {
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
        self.refresh.has_colors = shapes.has_colors;
        for path in sounds::fill_in_lengths(program, manifest, &self.files, &mut self.edits) {
            self.refresh.note_stale(format!("{ENTRY} does not say how long {path} is"));
        }
        if keys::update(program, manifest, &mut self.edits) {
            self.refresh.note_stale(format!("{ENTRY} does not list the keys that the code names"));
        }
        let twins = self.twins(wishes)?;
        self.import_twins(&twins);
        (0..program.files.len()).for_each(|module| self.rewrite(module, wishes.source_maps));
        Ok(())
    }

    fn replace(&mut self, file: File) {
        self.refresh.replace(self.files.get(&*file.path).copied(), file);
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
        self.refresh
            .note_stale(format!("{ENTRY} does not ask for the colours that the code senses"));
    }

    /// Writes the twins of the modules as they will be once they are mended, and gives their paths.
    fn twins(&mut self, wishes: Wishes) -> Result<Vec<String>, Diagnostic> {
        let program = &self.project.program;
        // A twin calls twins, and so would pass over a subclass's own methods.
        let extended: HashSet<_> = program.classes.iter().filter_map(|it| it.parent).collect();
        let mut paths = Vec::new();
        for (id, module) in program.files.iter().enumerate() {
            let class = module.exports.get("default").map(|&term| program.meaning(term));
            if !matches!(class, Some(Meaning::Class(it)) if program.classes[*it].is_sprite && !extended.contains(it))
            {
                continue;
            }
            let (text, edits) = (&module.source.text, &self.edits[id]);
            let mend = || Source::parse(&text.path, edits.apply(&text.code).as_bytes());
            let mended = (!edits.is_empty()).then(mend).transpose()?;
            let source = mended.as_ref().unwrap_or(&module.source);
            let top_level = Some(source.top_level);
            if let Some(twins) = TwinModule::of(&text.path, &source.module, top_level) {
                if !self.stored(twins.path()).is_some_and(|it| twins.is_equivalent(source, it)) {
                    self.replace(twins.beside_parsed(source));
                }
                paths.push(twins.path().to_owned());
            }
            if let Some(twins) = PausableModule::of(&text.path, &source.module, top_level)
                && (wishes.pausable || self.files.contains_key(twins.path()))
            {
                if wishes.pausable && wishes.source_maps {
                    self.refresh.writes.extend(twins.beside_parsed_with_map(source));
                } else if !self
                    .stored(twins.path())
                    .is_some_and(|it| twins.is_equivalent(source, it))
                {
                    self.replace(twins.beside_parsed(source));
                }
                paths.push(twins.path().to_owned());
            }
        }
        Ok(paths)
    }

    /// A stored twin that does not parse is out of date, as a missing one is.
    fn stored(&self, path: &str) -> Option<Source> {
        Source::parse(path, self.files.get(path)?).ok()
    }

    fn import_twins(&mut self, twins: &[String]) {
        let wanted: HashSet<&str> = twins.iter().map(|path| &**path).collect();
        let entry = &self.project.program.files[0].source;
        let is_ours = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(twins::HEADER);
        let is_unwanted = |path: &str| {
            path.starts_with(twins::FOLDER)
                && !wanted.contains(path)
                && self.files.get(path).is_none_or(|bytes| is_ours(bytes))
        };
        let mut unwanted: Vec<_> =
            self.files.keys().filter(|it| is_unwanted(it)).map(|&it| it.to_owned()).collect();
        unwanted.sort();

        let (mut imported, mut notes) = (HashSet::new(), Vec::new());
        let mut end = BytePos(1);
        for import in imports(&entry.module) {
            let path = import.src.value.to_string_lossy();
            let path = path.trim_start_matches("./");
            imported.insert(path.to_owned());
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
        let missing: Vec<_> = twins.iter().filter(|&path| !imported.contains(path)).collect();
        let line = |path: &&String| {
            format!("{}import {};", entry.text.newline(), quoted(&format!("./{path}")))
        };
        if !missing.is_empty() {
            self.edits[0].append(end, missing.iter().map(line).collect::<String>());
        }
        notes.extend(missing.iter().map(|path| format!("{ENTRY} does not import {path}")));
        notes.extend(unwanted.iter().map(|path| format!("{path} is not needed")));
        notes.into_iter().for_each(|note| self.refresh.note_stale(note));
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
