//! Makes shapes.bin again when the code senses more, or the costumes are others, than it was made for.

use std::collections::HashMap;

use super::builtins::{self, Sensing};
use super::manifest::{Costume, Manifest};
use super::program::{Call, Meaning, Program, TermId, TermKind};
use super::stamp::{self, Stamp};
use crate::assets::{self, Needs};
use crate::diagnostic::Diagnostic;
use crate::output::File;
use crate::project;

const PATH: &str = "shapes.bin";

pub struct Shapes {
    /// Empty if those in the folder will do.
    pub files: Vec<File>,
    pub has_colors: bool,
    pub warnings: Vec<Diagnostic>,
}

pub fn update(
    program: &Program,
    manifest: &Manifest,
    files: &HashMap<&str, &[u8]>,
    wants_colors: bool,
) -> Result<Shapes, Diagnostic> {
    let mut sheets = Vec::new();
    for target in &manifest.targets {
        let read = |costume| Ok((costume, bytes(program, costume, files)?));
        sheets.push(target.costumes.iter().map(read).collect::<Result<Vec<_>, Diagnostic>>()?);
    }
    let hash = |sheet: &Vec<(&Costume, &[u8])>| {
        stamp::hash_costumes(sheet.iter().map(|(it, bytes)| (*bytes, it.center, it.resolution)))
    };
    let hashes: Vec<_> = sheets.iter().map(hash).collect();
    let old = files.get(stamp::PATH).filter(|_| files.contains_key(PATH));
    let old = old.and_then(|bytes| Stamp::read(bytes)).unwrap_or_default();
    let mut needs = needs(program, manifest);
    needs.color |= wants_colors;
    if old.sheets.iter().map(|sheet| &sheet.costumes).eq(&hashes) && covers(&old, &needs) {
        return Ok(Shapes { files: Vec::new(), has_colors: old.color, warnings: Vec::new() });
    }

    keep(&old, &hashes, &mut needs);
    let saved = |&(costume, bytes): &(&Costume, &[u8])| {
        let Costume { center, resolution, .. } = *costume;
        project::Costume {
            name: costume.name.clone(),
            bytes: Some(bytes.into()),
            center,
            resolution,
        }
    };
    let saved: Vec<Vec<_>> = sheets.iter().map(|sheet| sheet.iter().map(saved).collect()).collect();
    let names = manifest.targets.iter().map(|target| &*target.name);
    let targets: Vec<_> = names.zip(saved.iter().map(Vec::as_slice)).collect();
    let made = assets::costumes(&targets, &needs)?;
    let files =
        vec![File::new(PATH, made.shapes), Stamp::new(hashes.into_iter(), &needs).to_file()];
    Ok(Shapes { files, has_colors: needs.color, warnings: made.warnings })
}

fn bytes<'a>(
    program: &Program,
    costume: &Costume,
    files: &HashMap<&str, &'a [u8]>,
) -> Result<&'a [u8], Diagnostic> {
    files.get(costume.file.trim_start_matches("./")).copied().ok_or_else(|| {
        Diagnostic::error("MissingCostume", format!("there is no file {}", costume.file))
            .label(program.label(costume.place, "named here"))
    })
}

fn covers(stamp: &Stamp, needs: &Needs) -> bool {
    let covers_sheet = |(index, sheet): (usize, &stamp::Sheet)| {
        let mut sizes = needs.sizes[index].iter().filter(|size| size.is_finite());
        let has_sizes =
            sheet.resizes || !needs.resizes[index] && sizes.all(|size| sheet.sizes.contains(size));
        if stamp.color || sheet.touch { has_sizes } else { !needs.touch[index] }
    };
    (stamp.color || !needs.color) && stamp.sheets.iter().enumerate().all(covers_sheet)
}

/// An outline also sharpens fencing, so one that a build gave is never taken away.
fn keep(old: &Stamp, hashes: &[String], needs: &mut Needs) {
    needs.color |= old.color;
    for (index, hash) in hashes.iter().enumerate() {
        let in_place = old.sheets.get(index).filter(|_| old.sheets.len() == hashes.len());
        if let Some(sheet) = in_place.or_else(|| old.sheets.iter().find(|it| it.costumes == *hash))
        {
            needs.touch[index] |= sheet.touch;
            needs.resizes[index] |= sheet.resizes;
            needs.sizes[index].extend(&sheet.sizes);
        }
        needs.sizes[index].sort_by(f64::total_cmp);
        needs.sizes[index].dedup();
    }
}

struct Finder<'a> {
    program: &'a Program,
    manifest: &'a Manifest,
    needs: Needs,
}

fn needs(program: &Program, manifest: &Manifest) -> Needs {
    let saved = |name| manifest.targets.iter().map(move |it| program.property(it.data, name));
    let sizes =
        saved("size").map(|size| vec![size.and_then(|it| program.number(it)).unwrap_or(100.0)]);
    let none = vec![false; manifest.targets.len()];
    let needs = Needs { touch: none.clone(), color: false, sizes: sizes.collect(), resizes: none };
    let mut finder = Finder { program, manifest, needs };
    if saved("draggable")
        .flatten()
        .any(|it| matches!(program.literal(it), Some(TermKind::Boolean(true))))
    {
        finder.needs.touch[1..].fill(true);
    }
    program.calls.iter().for_each(|call| finder.call(call));
    for write in &program.writes {
        let TermKind::Member(object, Some(name)) = &program.terms[write.target].kind else {
            continue;
        };
        let is_false = matches!(program.literal(write.value), Some(TermKind::Boolean(false)));
        match (&**name, program.number(write.value)) {
            ("size", Some(size)) => {
                finder.each(Some(*object), |needs, at| needs.sizes[at].push(size))
            }
            ("size", None) => finder.each(Some(*object), |needs, at| needs.resizes[at] = true),
            ("draggable", _) if !is_false => finder.needs.touch[1..].fill(true),
            _ => {}
        }
    }
    finder.needs
}

impl Finder<'_> {
    /// For each sheet that `sprite` may be of.
    fn each(&mut self, sprite: Option<TermId>, mut need: impl FnMut(&mut Needs, usize)) {
        let program = self.program;
        for (index, target) in self.manifest.targets.iter().enumerate() {
            let may_be = match sprite.map(|sprite| program.meaning(sprite)) {
                Some(Meaning::Instance(class)) => {
                    program.lineage(target.class).any(|it| it == *class)
                }
                Some(Meaning::Unknown) | None => index > 0,
                Some(_) => false,
            };
            if may_be {
                need(&mut self.needs, index);
            }
        }
    }

    fn call(&mut self, call: &Call) {
        let program = self.program;
        let name = match (program.meaning(call.callee), &program.terms[call.callee].kind) {
            (Meaning::Builtin(name) | Meaning::Runtime(Some(name)), _) => name,
            (Meaning::Unknown, TermKind::Member(_, Some(name))) => name,
            _ => return,
        };
        let Some(sensing) = builtins::sensing(name) else { return };
        match sensing {
            Sensing::Color => self.needs.color = true,
            Sensing::Resizing => self.each(call.receiver, |needs, at| needs.resizes[at] = true),
            Sensing::Picking => self.needs.touch[1..].fill(true),
            Sensing::Bubble => self.each(call.receiver, |needs, at| needs.touch[at] |= at > 0),
            Sensing::Outline => self.each(call.receiver, |needs, at| needs.touch[at] = true),
            Sensing::Touching => {
                let scripts =
                    call.arguments.last().and_then(|it| match program.meaning(it.value) {
                        Meaning::Function(script) => program.units[*script].class,
                        _ => None,
                    });
                match scripts {
                    Some(class) => self.wearers_touch(class),
                    None => self.each(call.receiver, |needs, at| needs.touch[at] = true),
                }
                let other = call.arguments.first().and_then(|other| program.text(other.value));
                for (index, target) in self.manifest.targets.iter().enumerate().skip(1) {
                    self.needs.touch[index] |= other.is_none_or(|name| name == target.name);
                }
            }
        }
    }

    fn wearers_touch(&mut self, class: usize) {
        for (index, target) in self.manifest.targets.iter().enumerate() {
            self.needs.touch[index] |= self.program.lineage(target.class).any(|it| it == class);
        }
    }
}
