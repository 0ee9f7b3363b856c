//! Reads project.js: which classes are the stage and the sprites, and what it says of each.

use super::program::{ClassId, ENTRY, Meaning, Place, Program, TermId, TermKind};
use crate::diagnostic::Diagnostic;

const FORMAT: f64 = 1.0;

pub struct Manifest {
    /// The object that project.js exports.
    pub root: TermId,
    /// The stage, then the sprites.
    pub targets: Vec<Target>,
}

pub struct Target {
    pub name: String,
    pub class: ClassId,
    /// Its object in project.js.
    pub data: TermId,
    pub costumes: Vec<Costume>,
    pub sounds: Vec<String>,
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
            Diagnostic::error("NotAProject", format!("{ENTRY} does not export an object"))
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
        let targets = targets.map(|data| reader.target(data)).collect::<Result<_, _>>()?;
        Ok(Self { root, targets })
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
        self.targets
            .iter()
            .filter(move |target| program.lineage(target.class).any(|it| it == class))
    }
}

struct Reader<'a> {
    program: &'a Program,
}

impl<'a> Reader<'a> {
    fn error(&self, term: TermId, message: String) -> Diagnostic {
        Diagnostic::error("InvalidProject", message)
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
        Ok(Target { name, class, data, costumes, sounds })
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
        let message = match values.first().map(|&value| &program.terms[value].kind) {
            Some(TermKind::Import(file, _)) => {
                format!("{} is no sprite", program.files[*file].source.text.path)
            }
            _ => format!("`{}` is no sprite", program.code(place)),
        };
        Err(Diagnostic::error("NotASprite", message)
            .label(program.label(place, "it is listed as one here"))
            .hint("A sprite's module has `export default class Name extends Sprite { … }`."))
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
