//! Reads one module into the program: the reader's state, and its functions and classes.

use std::collections::{HashMap, HashSet};

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::{self as ast, *};
use swc_ecma_visit::VisitWith;

use super::load::Origin;
use super::{
    Class, ClassId, FileId, Place, Program, Term, TermId, TermKind, Unit, UnitId, UnitKind,
    Variable, VariableId,
};
use crate::syntax::nodes::{default_class, key_name};
use crate::syntax::source::Source;

pub struct Reader<'a> {
    pub program: &'a mut Program,
    pub source: &'a Source,
    pub origins: &'a HashMap<String, Origin>,
    variables: HashMap<Id, VariableId>,
    /// The names that the module imports hats by.
    pub hats: HashSet<Id>,
    /// The class that the module exports by default, which its scripts belong to.
    pub own_class: Option<ClassId>,
    pub context: Context,
    pub exports: HashMap<String, TermId>,
    pub forwards: Vec<FileId>,
}

/// Where in a unit the reader is.
#[derive(Default)]
pub struct Context {
    pub unit: UnitId,
    pub this: This,
    /// The C blocks round it.
    pub depth: usize,
    /// The expression of the last expression statement.
    pub statement: Option<Span>,
    /// Where the current statement at the unit's top level ends.
    pub statement_end: BytePos,
    pub in_scripts: bool,
    /// For each loop or `switch` round it, whether a `break` leaves it.
    pub breakable: Vec<bool>,
    /// How many ways out of any loop it has passed: `yield`, `await`, `return`, `throw` and labels.
    pub exits: usize,
}

#[derive(Clone, Copy, Default)]
pub enum This {
    #[default]
    Unknown,
    Instance(ClassId),
    Object(TermId),
}

/// What is known of a function before its body is read.
pub struct Head {
    pub kind: UnitKind,
    pub name: String,
    pub span: Span,
    pub this: This,
    pub star: Option<BytePos>,
    pub doc: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Gives the module's exports, and the modules whose exports it forwards.
    pub fn read(
        program: &'a mut Program,
        source: &'a Source,
        origins: &'a HashMap<String, Origin>,
    ) -> (HashMap<String, TermId>, Vec<FileId>) {
        let (variables, hats, context, exports, forwards) = Default::default();
        let own_class = None;
        let mut reader = Self {
            program,
            source,
            origins,
            variables,
            hats,
            own_class,
            context,
            exports,
            forwards,
        };
        if default_class(&source.module).is_some() {
            reader.own_class = Some(reader.program.classes.len());
            reader.program.classes.push(Class::default());
        }
        let head = reader.head(UnitKind::Module, &source.text.path, source.module.span);
        reader.unit(head, false, |reader| source.module.visit_with(reader));
        (reader.exports, reader.forwards)
    }

    pub fn place(&self, span: Span) -> Place {
        Place { file: self.program.files.len(), span }
    }

    pub fn term(&mut self, kind: TermKind, span: Span) -> TermId {
        self.program.terms.push(Term { kind, place: self.place(span), unit: self.context.unit });
        self.program.terms.len() - 1
    }

    pub fn current(&mut self) -> &mut Unit {
        &mut self.program.units[self.context.unit]
    }

    /// Its owner is settled when its declaration is read, which may be after a use.
    pub fn variable(&mut self, name: &Ident) -> VariableId {
        *self.variables.entry(name.to_id()).or_insert_with(|| {
            self.program.variables.push(Variable { owner: self.context.unit, values: Vec::new() });
            self.program.variables.len() - 1
        })
    }

    pub fn declare(&mut self, name: &Ident, value: Option<TermId>) {
        let variable = self.variable(name);
        self.program.variables[variable].owner = self.context.unit;
        self.program.variables[variable].values.extend(value);
    }

    pub fn head(&self, kind: UnitKind, name: &str, span: Span) -> Head {
        let this = self.context.this;
        Head { kind, name: name.to_owned(), span, this, star: None, doc: Vec::new() }
    }

    /// The kind that a function has when it is nothing special.
    pub fn function_kind(&mut self) -> UnitKind {
        if self.current().kind == UnitKind::Module { UnitKind::Function } else { UnitKind::Lambda }
    }

    pub fn unit(&mut self, head: Head, is_generator: bool, body: impl FnOnce(&mut Self)) -> UnitId {
        let Head { kind, name, span, this, star, doc } = head;
        let unit = self.program.units.len();
        self.program.units.push(Unit {
            kind,
            name,
            place: self.place(span),
            parent: (kind != UnitKind::Module).then_some((self.context.unit, self.context.depth)),
            class: if let This::Instance(class) = this { Some(class) } else { None },
            is_generator,
            star,
            doc,
            parameters: Vec::new(),
            has_rest: false,
            uses_this: false,
            yields: Vec::new(),
            returns: Vec::new(),
            captures: Vec::new(),
        });
        let inner = Context { unit, this, ..Default::default() };
        let outer = std::mem::replace(&mut self.context, inner);
        body(self);
        self.context = outer;
        unit
    }

    pub fn function(&mut self, mut head: Head, function: &Function) -> UnitId {
        head.star = head.star.filter(|_| !function.is_async);
        self.unit(head, function.is_generator, |reader| {
            reader.parameters(function.params.iter().map(|parameter| &parameter.pat));
            function.body.visit_with(reader);
        })
    }

    /// A function that starts with the keyword `function`.
    pub fn keyword_function(
        &mut self,
        kind: UnitKind,
        name: Option<&Ident>,
        function: &Function,
    ) -> TermId {
        let keyword = function.span.with_hi(function.span.lo + BytePos("function".len() as u32));
        let mut head = match name {
            Some(name) => self.head(kind, &name.sym, name.span),
            None => self.head(kind, "", keyword),
        };
        head.star = Some(keyword.hi);
        head.doc = self.source.doc(function.span.lo);
        head.this = match (kind, self.context.this, self.own_class) {
            (UnitKind::Lambda, this @ This::Instance(_), _) => this,
            (UnitKind::Script | UnitKind::Fixed, ..) if self.context.in_scripts => {
                self.context.this
            }
            (UnitKind::Script | UnitKind::Fixed, _, Some(class)) => This::Instance(class),
            _ => This::Unknown,
        };
        let unit = self.function(head, function);
        self.term(TermKind::Function(unit), function.span)
    }

    pub fn class(&mut self, name: Option<&Ident>, class: &ast::Class) -> TermId {
        let is_own = default_class(&self.source.module).is_some_and(|it| std::ptr::eq(it.1, class));
        let id = self.own_class.filter(|_| is_own).unwrap_or_else(|| {
            self.program.classes.push(Class::default());
            self.program.classes.len() - 1
        });
        self.program.classes[id].name = name.map(|name| name.sym.to_string()).unwrap_or_default();
        self.program.classes[id].base = class.super_class.as_ref().map(|base| self.value(base));
        let outer = std::mem::replace(&mut self.context.this, This::Instance(id));
        class.body.iter().for_each(|member| self.class_member(id, member));
        self.context.this = outer;
        let term = self.term(TermKind::Class(id), name.map_or(class.span, |name| name.span));
        name.inspect(|name| self.declare(name, Some(term)));
        term
    }

    fn class_member(&mut self, class: ClassId, member: &ClassMember) {
        let private = |key: &PrivateName| Some(format!("#{}", key.name));
        let (name, key, function, kind, is_static) = match member {
            ClassMember::Method(it) => {
                (key_name(&it.key), it.key.span(), &it.function, it.kind, it.is_static)
            }
            ClassMember::PrivateMethod(it) => {
                (private(&it.key), it.key.span, &it.function, it.kind, it.is_static)
            }
            ClassMember::ClassProp(it) => {
                return self.field(class, key_name(&it.key), it.value.as_deref(), it.is_static);
            }
            ClassMember::PrivateProp(it) => {
                return self.field(class, private(&it.key), it.value.as_deref(), it.is_static);
            }
            ClassMember::Constructor(it) => {
                self.unit(
                    self.head(UnitKind::Fixed, "constructor", it.key.span()),
                    false,
                    |reader| {
                        let parameters = it.params.iter().filter_map(ParamOrTsParamProp::as_param);
                        reader.parameters(parameters.map(|parameter| &parameter.pat));
                        it.body.visit_with(reader);
                    },
                );
                return;
            }
            _ => return member.visit_children_with(self),
        };
        let name = name.unwrap_or_default();
        let mut head = self.head(UnitKind::Fixed, &name, key);
        if is_static {
            head.this = This::Unknown;
        } else if kind == MethodKind::Method {
            (head.kind, head.star) = (UnitKind::Method, Some(key.lo));
            head.doc = self.source.doc(member.span_lo());
        }
        let is_method = head.kind == UnitKind::Method;
        let unit = self.function(head, function);
        if is_method {
            self.program.classes[class].methods.insert(name, unit);
        } else if !is_static {
            self.program.classes[class].fields.insert(name, None);
        }
    }

    fn field(
        &mut self,
        class: ClassId,
        name: Option<String>,
        value: Option<&Expr>,
        is_static: bool,
    ) {
        self.context.in_scripts = is_static && name.as_deref() == Some("scripts");
        let value = value.map(|value| self.value(value));
        self.context.in_scripts = false;
        self.program.classes[class]
            .fields
            .extend(name.filter(|_| !is_static).map(|it| (it, value)));
    }
}
