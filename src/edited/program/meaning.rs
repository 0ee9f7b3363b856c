//! Works out what each term stands for, seeing through constants, imports and flat slots.

use std::collections::{HashMap, HashSet};

use super::{ClassId, FileId, Program, TermId, TermKind, UnitId, UnitKind, Usage};
use crate::blocks::{LISTS, Table, VARIABLES};
use crate::edited::builtins;
use crate::edited::calls::is_block;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Meaning {
    #[default]
    Unknown,
    /// A number, text, a boolean, an object or an array, as that term writes it out.
    Literal(TermId),
    Class(ClassId),
    Function(UnitId),
    /// A method that has been bound to its `this`.
    Bound(UnitId),
    Instance(ClassId),
    /// The runtime's classes as `super` sees them.
    Base,
    /// A sprite's `vars` or `lists`.
    Table(ClassId, Store),
    Slot(ClassId, Store, String),
    /// A variable or a list of that class, but not known which.
    AnySlot(ClassId, Store),
    /// A member that a sprite's class does not declare. If it exists at all, it is the runtime's.
    Builtin(String),
    /// A member of that class, but not known which.
    AnyMember(ClassId),
    /// An export of the runtime, or all of them.
    Runtime(Option<String>),
    Namespace(FileId),
    /// Such as `Math.floor`.
    Global(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    Variables,
    Lists,
}

impl Store {
    fn table(self) -> Table {
        match self {
            Self::Variables => VARIABLES,
            Self::Lists => LISTS,
        }
    }

    pub fn property(self) -> &'static str {
        self.table().own
    }

    /// The property by which any sprite reaches the stage's.
    pub fn global_property(self) -> &'static str {
        self.table().global
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Variables => "variable",
            Self::Lists => "list",
        }
    }
}

struct Resolver<'a> {
    program: &'a Program,
    /// The stage's class, and each sprite's with its name.
    stage: Option<ClassId>,
    sprites: &'a HashMap<&'a str, ClassId>,
    known: Vec<Option<Meaning>>,
    /// Properties that something assigns to, so that a literal's own value is not the only one.
    written: HashSet<&'a str>,
}

impl Program {
    /// Links each class to its base. project.js can be read after this.
    pub fn link(&mut self) {
        self.index_properties();
        self.resolve(None, &HashMap::new());
        for class in 0..self.classes.len() {
            let base = self.classes[class].base.map(|base| self.meaning(base).clone());
            match base {
                Some(Meaning::Class(parent)) if self.lineage(parent).all(|it| it != class) => {
                    self.classes[class].parent = Some(parent);
                    self.classes[parent].children.push(class);
                }
                Some(Meaning::Runtime(Some(name))) => {
                    self.classes[class].is_sprite = name == "Sprite" || name == "StageBase";
                }
                _ => {}
            }
        }
        for class in 0..self.classes.len() {
            let is_sprite = self.lineage(class).any(|it| self.classes[it].is_sprite);
            self.classes[class].is_sprite = is_sprite;
        }
        self.gather_captures();
    }

    /// Works the meanings out again, now that `this.stage` and `this.sprite(name)` are known.
    pub fn resolve(&mut self, stage: Option<ClassId>, sprites: &HashMap<&str, ClassId>) {
        let written = self.writes.iter().filter_map(|write| match &self.terms[write.target].kind {
            TermKind::Member(_, key) => key.as_deref(),
            _ => None,
        });
        let (known, written) = (vec![None; self.terms.len()], written.collect());
        let mut resolver = Resolver { program: self, stage, sprites, known, written };
        self.meanings = (0..self.terms.len()).map(|term| resolver.meaning(term)).collect();
    }

    /// Takes `yield this.glide(…)` for the `yield*` that is meant.
    pub fn delegate_starless_yields(&mut self) {
        for unit in 0..self.units.len() {
            for it in std::mem::take(&mut self.units[unit].yields) {
                let call = it.value.filter(|_| !it.delegates).map(|value| &self.terms[value].kind);
                match call {
                    Some(&TermKind::Call(call)) if self.gives_steps(self.calls[call].callee) => {
                        self.calls[call].usage = Usage::Delegated(it.place.span);
                    }
                    _ => self.units[unit].yields.push(it),
                }
            }
        }
    }

    fn gives_steps(&self, callee: TermId) -> bool {
        match self.meaning(callee) {
            Meaning::Builtin(name) => builtins::gives_steps(name),
            &Meaning::Function(unit) => self.units[unit].is_generator && is_block(self, unit),
            _ => false,
        }
    }

    pub fn export(&self, file: FileId, name: &str) -> Option<TermId> {
        let (mut seen, mut pending) = (HashSet::from([file]), vec![file]);
        while let Some(file) = pending.pop() {
            if let Some(&term) = self.files[file].exports.get(name) {
                return Some(term);
            }
            pending.extend(self.files[file].forwards.iter().filter(|&&it| seen.insert(it)));
        }
        None
    }

    fn index_properties(&mut self) {
        const MOST_SEARCHED: usize = 16;
        for (id, term) in self.terms.iter().enumerate() {
            if let TermKind::Object(entries) = &term.kind
                && entries.len() > MOST_SEARCHED
            {
                let named = entries.iter().map(|(key, value)| Some((key.clone()?, *value)));
                self.properties.extend(named.collect::<Option<_>>().map(|named| (id, named)));
            }
        }
    }

    fn gather_captures(&mut self) {
        let mut captured = HashSet::new();
        for term in &self.terms {
            let TermKind::Variable(variable) = term.kind else { continue };
            let owner = self.variables[variable].owner;
            if self.units[owner].kind != UnitKind::Module {
                for unit in self.enclosing(term.unit).take_while(|&unit| unit != owner) {
                    captured.insert((unit, variable));
                }
            }
        }
        captured.into_iter().for_each(|(unit, variable)| self.units[unit].captures.push(variable));
    }
}

impl Resolver<'_> {
    fn meaning(&mut self, term: TermId) -> Meaning {
        if let Some(known) = &self.known[term] {
            return known.clone();
        }
        // A term that is defined by itself finds this, and so stays unknown.
        self.known[term] = Some(Meaning::Unknown);
        let meaning = self.work_out(term).unwrap_or_default();
        self.known[term].insert(meaning).clone()
    }

    fn work_out(&mut self, term: TermId) -> Option<Meaning> {
        let program = self.program;
        Some(match &program.terms[term].kind {
            TermKind::Number(_) | TermKind::Text(_) | TermKind::Boolean(_) => {
                Meaning::Literal(term)
            }
            TermKind::Object(_) | TermKind::Array(_) => Meaning::Literal(term),
            TermKind::Unary(..) if self.is_negative_number(term) => Meaning::Literal(term),
            TermKind::This(class) => Meaning::Instance(*class),
            TermKind::Super(class) => {
                program.classes[*class].parent.map_or(Meaning::Base, Meaning::Instance)
            }
            TermKind::Global(name) => Meaning::Global(name.clone()),
            TermKind::Function(unit) => Meaning::Function(*unit),
            TermKind::Class(class) => Meaning::Class(*class),
            TermKind::Runtime(name) => Meaning::Runtime(name.clone()),
            TermKind::Import(file, None) => Meaning::Namespace(*file),
            TermKind::Import(file, Some(name)) => self.meaning(program.export(*file, name)?),
            TermKind::Variable(variable) => match program.variables[*variable].values[..] {
                [only] => self.meaning(only),
                _ => return None,
            },
            TermKind::Either(first, second) => {
                let meaning = self.meaning(*first);
                let is_any = matches!(meaning, Meaning::AnyMember(_) | Meaning::AnySlot(..));
                (is_any || meaning == self.meaning(*second)).then_some(meaning)?
            }
            TermKind::Member(object, key) => {
                let object = self.meaning(*object);
                self.member(object, key.as_deref())?
            }
            TermKind::Call(call) => self.result(&program.calls[*call])?,
            _ => return None,
        })
    }

    fn is_negative_number(&self, term: TermId) -> bool {
        let terms = &self.program.terms;
        matches!(terms[term].kind, TermKind::Unary(swc_ecma_ast::UnaryOp::Minus, operand)
            if matches!(terms[operand].kind, TermKind::Number(_)))
    }

    fn member(&mut self, object: Meaning, key: Option<&str>) -> Option<Meaning> {
        let program = self.program;
        Some(match (object, key) {
            (Meaning::Instance(class), None) => Meaning::AnyMember(class),
            (Meaning::Instance(class), Some(name)) => self.member_of_instance(class, name)?,
            (Meaning::Class(class), Some("prototype")) => Meaning::Instance(class),
            (Meaning::Base, Some(name)) => Meaning::Builtin(name.to_owned()),
            (Meaning::Table(class, store), Some(key)) => {
                Meaning::Slot(class, store, key.to_owned())
            }
            (Meaning::Table(class, store), None) => Meaning::AnySlot(class, store),
            (Meaning::Runtime(None), Some(name)) => Meaning::Runtime(Some(name.to_owned())),
            (Meaning::Namespace(file), Some(name)) => self.meaning(program.export(file, name)?),
            (Meaning::Global(path), Some(name)) if !path.contains('.') => {
                Meaning::Global(format!("{path}.{name}"))
            }
            (Meaning::Literal(object), Some(name)) if !self.written.contains(name) => {
                if let Some(properties) = program.properties.get(&object) {
                    return Some(self.meaning(*properties.get(name)?));
                }
                let TermKind::Object(entries) = &program.terms[object].kind else { return None };
                // A computed key or a spread after it may take its place.
                let could_be = |key: &Option<String>| key.as_deref().is_none_or(|key| key == name);
                let (key, value) = entries.iter().rfind(|(key, _)| could_be(key))?;
                key.as_ref().map(|_| self.meaning(*value))?
            }
            _ => return None,
        })
    }

    fn member_of_instance(&self, class: ClassId, name: &str) -> Option<Meaning> {
        let program = self.program;
        if let Some(method) = program.method(class, name) {
            return Some(Meaning::Function(method));
        }
        let is_field =
            program.lineage(class).any(|it| program.classes[it].fields.contains_key(name));
        program.classes[class].is_sprite.then_some(())?;
        Some(match name {
            "vars" => Meaning::Table(class, Store::Variables),
            "lists" => Meaning::Table(class, Store::Lists),
            "stage" => Meaning::Instance(self.stage?),
            _ if is_field => return None,
            "globals" => Meaning::Table(self.stage?, Store::Variables),
            "globalLists" => Meaning::Table(self.stage?, Store::Lists),
            _ => Meaning::Builtin(name.to_owned()),
        })
    }

    fn result(&mut self, call: &super::Call) -> Option<Meaning> {
        let terms = &self.program.terms;
        match (self.meaning(call.callee), &terms[call.callee].kind) {
            (Meaning::Class(class), _) => Some(Meaning::Instance(class)),
            (Meaning::Runtime(Some(name)), _) if name == "anyValues" => {
                Some(self.meaning(call.arguments.first()?.value))
            }
            (Meaning::Builtin(name), _) if name == "sprite" => {
                let Meaning::Literal(name) = self.meaning(call.arguments.first()?.value) else {
                    return None;
                };
                let TermKind::Text(name) = &terms[name].kind else { return None };
                self.sprites.get(&**name).copied().map(Meaning::Instance)
            }
            (_, TermKind::Member(function, Some(key)))
                if key == "bind" && call.arguments.len() == 1 =>
            {
                let Meaning::Function(unit) = self.meaning(*function) else { return None };
                Some(Meaning::Bound(unit))
            }
            _ => None,
        }
    }
}
