//! Reads project.js: which classes are the stage and the sprites, and what it says of each.

use std::collections::HashMap;

use indexmap::IndexSet;
use swc_common::Spanned;

use super::program::{ClassId, ENTRY, Meaning, Place, Program, Store, TermId, TermKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::nodes::declaration;

const FORMAT: f64 = 1.0;

pub struct Manifest {
    /// The object that project.js exports.
    pub root: TermId,
    /// The stage, then the sprites.
    pub targets: Vec<Target>,
    pub sprite_names: IndexSet<String>,
    /// The index of the target of each sprite. Of two sprites with one name, the first counts.
    pub by_name: HashMap<String, usize>,
    /// The indices of the targets of each class.
    by_class: Vec<Vec<usize>>,
}

pub struct Target {
    pub name: String,
    pub class: ClassId,
    /// Its object in project.js.
    pub data: TermId,
    pub costumes: Vec<Costume>,
    pub costume_names: IndexSet<String>,
    pub sounds: IndexSet<String>,
    /// By [`Store`]: the names in Scratch of the variables and lists whose keys differ from them.
    pub renamed: [IndexSet<String>; 2],
}

pub struct Costume {
    pub name: String,
    pub file: String,
    pub center: Option<[f64; 2]>,
    pub resolution: f64,
    pub place: Place,
}

impl Manifest {
    pub fn read(program: &Program) -> Result<Self, Diagnostic> {
        let root = program.export(0, "default").filter(|&root| program.entries(root).is_some());
        let root = root.ok_or_else(|| {
            Diagnostic::error(Code::NotAProject, format!("{ENTRY} does not export an object"))
                .hint("Write `export default { stage: { … }, sprites: [ … ] };`.")
        })?;
        let reader = Reader { program };
        if let Some(format) = program.property(root, "format")
            && program.number(format) != Some(FORMAT)
        {
            return Err(reader.error(format, format!("this transpile reads only format {FORMAT}")));
        }
        let stage = reader.required(root, "stage")?;
        let targets = [stage].into_iter().chain(reader.list(root, "sprites")?.iter().copied());
        let targets: Vec<_> = targets.map(|data| reader.target(data)).collect::<Result<_, _>>()?;
        let mut by_class = vec![Vec::new(); program.classes.len()];
        targets.iter().enumerate().for_each(|(index, target)| by_class[target.class].push(index));
        let sprite_names = targets[1..].iter().map(|it| it.name.clone()).collect();
        let sprites = targets.iter().enumerate().skip(1).rev();
        let by_name = sprites.map(|(index, it)| (it.name.clone(), index)).collect();
        Ok(Self { root, targets, sprite_names, by_name, by_class })
    }

    pub fn stage(&self) -> &Target {
        &self.targets[0]
    }

    /// The targets that run the code of `class`: its own, and those of classes that extend it.
    pub fn running<'a>(
        &'a self,
        program: &'a Program,
        class: ClassId,
    ) -> impl Iterator<Item = &'a Target> {
        self.indices_running(program, class).map(|index| &self.targets[index])
    }

    pub fn indices_running(
        &self,
        program: &Program,
        class: ClassId,
    ) -> impl Iterator<Item = usize> {
        program.descendants(class).flat_map(|class| &self.by_class[class]).copied()
    }
}

struct Reader<'a> {
    program: &'a Program,
}

impl<'a> Reader<'a> {
    fn error(&self, term: TermId, message: String) -> Diagnostic {
        Diagnostic::error(Code::InvalidProject, message)
            .label(self.program.label(self.program.terms[term].place, ""))
            .hint("runtime/project.js describes each field. Values must be written out, not computed.")
    }

    fn required(&self, object: TermId, name: &str) -> Result<TermId, Diagnostic> {
        let missing = || self.error(object, format!("this must be an object with `{name}`"));
        self.program.property(object, name).ok_or_else(missing)
    }

    fn list(&self, object: TermId, name: &str) -> Result<&'a [TermId], Diagnostic> {
        let list = self.required(object, name)?;
        self.program
            .items(list)
            .ok_or_else(|| self.error(list, format!("`{name}` must be an array")))
    }

    fn text(&self, object: TermId, name: &str) -> Result<String, Diagnostic> {
        let text = self.required(object, name)?;
        let wrong = || self.error(text, format!("`{name}` must be text"));
        self.program.text(text).map(str::to_owned).ok_or_else(wrong)
    }

    fn number(&self, term: TermId) -> Result<f64, Diagnostic> {
        self.program
            .number(term)
            .ok_or_else(|| self.error(term, "this must be a number".to_owned()))
    }

    fn target(&self, data: TermId) -> Result<Target, Diagnostic> {
        let program = self.program;
        let class = self.class(self.required(data, "class")?)?;
        let name = self.text(data, "name").unwrap_or_else(|_| program.classes[class].name.clone());
        let costumes = self.list(data, "costumes")?.iter().map(|&costume| self.costume(costume));
        let costumes: Vec<_> = costumes.collect::<Result<_, _>>()?;
        if costumes.is_empty() {
            return Err(self.error(data, format!("{name:?} needs at least one costume")));
        }
        let sounds = self.list(data, "sounds").unwrap_or_default().iter();
        let sounds = sounds.filter_map(|&sound| self.text(sound, "name").ok()).collect();
        let costume_names = costumes.iter().map(|it| it.name.clone()).collect();
        let renamed = [Store::Variables, Store::Lists].map(|store| {
            let table = program.property(data, store.property()).and_then(|it| program.entries(it));
            let names = table.unwrap_or_default().iter().map(|it| program.property(it.1, "name"));
            names.filter_map(|name| Some(program.text(name?)?.to_owned())).collect()
        });
        Ok(Target { name, class, data, costumes, costume_names, sounds, renamed })
    }

    fn class(&self, term: TermId) -> Result<ClassId, Diagnostic> {
        let program = self.program;
        if let Meaning::Class(class) = *program.meaning(term)
            && program.classes[class].is_sprite
        {
            return Ok(class);
        }
        let place = program.terms[term].place;
        let values = match program.terms[term].kind {
            TermKind::Variable(variable) => &program.variables[variable].values[..],
            _ => &[],
        };
        let imported = values.first().and_then(|&value| match program.terms[value].kind {
            TermKind::Import(file, _) => Some(file),
            _ => None,
        });
        let name = match imported {
            Some(file) => program.files[file].source.text.path.clone(),
            None => format!("`{}`", program.code(place)),
        };
        let mut error = Diagnostic::error(Code::NotASprite, format!("{name} is no sprite"))
            .hint("A sprite's module has `export default class Name extends Sprite { … }`, and imports `Sprite` from runtime/index.js.");
        if let Some((cause, why)) = self.why_no_sprite(term, imported) {
            error = error.label(program.label(cause, why));
        } else if matches!(program.terms[term].kind, TermKind::Global(_)) {
            error = error.hint(format!("Import it at the top of {ENTRY}, and check its spelling."));
        }
        Err(error.label(program.label(place, "it is listed as one here")))
    }

    /// The place to mend, for a class that is no sprite's or a module that exports no class.
    fn why_no_sprite(
        &self,
        term: TermId,
        imported: Option<usize>,
    ) -> Option<(Place, &'static str)> {
        let program = self.program;
        let &Meaning::Class(class) = program.meaning(term) else {
            let file = imported?;
            let body = &program.files[file].source.module.body;
            let class = body.iter().find(|item| declaration(item).is_some_and(|it| it.is_class()));
            return Some((
                Place { file, span: class.or(body.last())?.span() },
                "no class is exported by default",
            ));
        };
        let root = program.lineage(class).last()?;
        if let Some(base) = program.classes[root].base {
            return Some((program.terms[base].place, "this is not the runtime's `Sprite`"));
        }
        let declared =
            program.terms.iter().find(|it| matches!(it.kind, TermKind::Class(it) if it == root));
        Some((declared?.place, "this class extends nothing"))
    }

    fn costume(&self, data: TermId) -> Result<Costume, Diagnostic> {
        let program = self.program;
        let center = program.property(data, "center").map(|center| match program.items(center) {
            Some(&[x, y]) => Ok([self.number(x)?, self.number(y)?]),
            _ => Err(self.error(center, "`center` must be two numbers".to_owned())),
        });
        let resolution = program.property(data, "resolution").map(|term| self.number(term));
        Ok(Costume {
            name: self.text(data, "name")?,
            file: self.text(data, "file")?,
            center: center.transpose()?,
            resolution: resolution.transpose()?.unwrap_or(1.0),
            place: program.terms[data].place,
        })
    }
}
