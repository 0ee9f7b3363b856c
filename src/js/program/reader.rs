//! Reads the declarations and statements of one module into the program.

use std::collections::{HashMap, HashSet};

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::{self as ast, *};
use swc_ecma_visit::{Visit, VisitWith};

use super::load::Origin;
use super::{
    Class, ClassId, FileId, Loop, Place, Program, Term, TermId, TermKind, Unit, UnitId, UnitKind,
    Usage, Variable, VariableId,
};
use crate::js::source::Source;
use crate::js::syntax::{default_class, key_name};

pub struct Reader<'a> {
    pub program: &'a mut Program,
    pub source: &'a Source,
    origins: &'a HashMap<String, Origin>,
    variables: HashMap<Id, VariableId>,
    /// The names that the module imports hats by.
    pub hats: HashSet<Id>,
    /// The class that the module exports by default, which its scripts belong to.
    pub own_class: Option<ClassId>,
    pub context: Context,
    exports: HashMap<String, TermId>,
    forwards: Vec<FileId>,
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
    breakable: Vec<bool>,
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

    fn imported(&mut self, from: &Str, name: Option<String>, span: Span) -> TermId {
        let kind = match self.origins[&*from.value.to_string_lossy()] {
            Origin::Runtime => TermKind::Runtime(name),
            Origin::Module(file) => TermKind::Import(file, name),
            Origin::Elsewhere => TermKind::Unknown,
        };
        self.term(kind, span)
    }

    /// Reads the body of a C block.
    fn inside(&mut self, body: &impl VisitWith<Self>) {
        self.context.depth += 1;
        body.visit_with(self);
        self.context.depth -= 1;
    }

    /// Reads a loop. With no `test`, or one that is always true, it may be endless.
    fn repeat(&mut self, span: Span, keyword: &str, test: Option<&Expr>, body: &Stmt) {
        let (exits, first_call) = (self.context.exits, self.program.calls.len());
        test.inspect(|test| _ = self.free_value(test));
        let is_left = self.breakable(body);
        let is_endless = test.is_none_or(|test| match test.unwrap_parens() {
            Expr::Lit(Lit::Bool(value)) => value.value,
            Expr::Lit(Lit::Num(number)) => number.value != 0.0,
            _ => false,
        });
        if is_endless && !is_left && exits == self.context.exits {
            let place = self.place(span.with_hi(span.lo + BytePos(keyword.len() as u32)));
            let calls = first_call..self.program.calls.len();
            self.program.endless_loops.push(Loop { place, calls });
        }
    }

    /// Reads a body that `break` can leave, and tells whether one does.
    fn breakable(&mut self, body: &impl VisitWith<Self>) -> bool {
        self.context.breakable.push(false);
        self.inside(body);
        self.context.breakable.pop() == Some(true)
    }

    fn for_each(&mut self, target: &ForHead, item: TermId, body: &Stmt) {
        match target {
            ForHead::VarDecl(it) => it.decls.iter().for_each(|it| self.bind(&it.name, item)),
            ForHead::UsingDecl(it) => it.decls.iter().for_each(|it| self.bind(&it.name, item)),
            ForHead::Pat(pattern) => self.assign_pattern(pattern, item),
        }
        self.breakable(body);
    }
}

fn export_name(name: &ModuleExportName) -> String {
    name.atom().to_string()
}

impl Visit for Reader<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.value(expr);
    }

    fn visit_stmts(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if self.context.depth == 0 {
                self.context.statement_end = statement.span_hi();
            }
            match statement {
                Stmt::Block(block) => self.inside(block),
                _ => statement.visit_with(self),
            }
        }
    }

    fn visit_expr_stmt(&mut self, statement: &ExprStmt) {
        self.context.statement = Some(statement.expr.span());
        self.used(&statement.expr, Usage::Discarded);
    }

    fn visit_var_declarator(&mut self, declarator: &VarDeclarator) {
        match (&declarator.init, &declarator.name) {
            (Some(value), pattern) => {
                let value = self.free_value(value);
                self.bind(pattern, value);
            }
            (None, pattern) => pattern.as_ident().into_iter().for_each(|it| self.declare(it, None)),
        }
    }

    fn visit_fn_decl(&mut self, declaration: &FnDecl) {
        let kind = self.function_kind();
        let function = self.keyword_function(kind, Some(&declaration.ident), &declaration.function);
        self.declare(&declaration.ident, Some(function));
    }

    fn visit_class_decl(&mut self, declaration: &ClassDecl) {
        self.class(Some(&declaration.ident), &declaration.class);
    }

    fn visit_if_stmt(&mut self, statement: &IfStmt) {
        self.free_value(&statement.test);
        self.inside(&statement.cons);
        self.inside(&statement.alt);
    }

    fn visit_while_stmt(&mut self, statement: &WhileStmt) {
        self.repeat(statement.span, "while", Some(&statement.test), &statement.body);
    }

    fn visit_do_while_stmt(&mut self, statement: &DoWhileStmt) {
        self.repeat(statement.span, "do", Some(&statement.test), &statement.body);
    }

    fn visit_for_stmt(&mut self, statement: &ForStmt) {
        statement.init.visit_with(self);
        statement.update.visit_with(self);
        self.repeat(statement.span, "for", statement.test.as_deref(), &statement.body);
    }

    fn visit_for_of_stmt(&mut self, statement: &ForOfStmt) {
        let items = self.used(&statement.right, Usage::Iterated);
        let item = self.term(TermKind::Member(items, None), statement.right.span());
        self.for_each(&statement.left, item, &statement.body);
    }

    fn visit_for_in_stmt(&mut self, statement: &ForInStmt) {
        statement.right.visit_with(self);
        let key = self.term(TermKind::Template, statement.left.span());
        self.for_each(&statement.left, key, &statement.body);
    }

    fn visit_switch_stmt(&mut self, statement: &SwitchStmt) {
        statement.discriminant.visit_with(self);
        for case in &statement.cases {
            case.test.visit_with(self);
            match &case.cons[..] {
                [block @ Stmt::Block(_)] => self.breakable(block),
                _ => self.breakable(&case.cons),
            };
        }
    }

    fn visit_try_stmt(&mut self, statement: &TryStmt) {
        self.inside(&statement.block);
        if let Some(handler) = &statement.handler {
            let error = self.term(TermKind::Unknown, handler.span);
            handler.param.iter().for_each(|pattern| self.bind(pattern, error));
            self.inside(&handler.body);
        }
        self.inside(&statement.finalizer);
    }

    fn visit_break_stmt(&mut self, statement: &BreakStmt) {
        match (&statement.label, self.context.breakable.last_mut()) {
            (None, Some(is_left)) => *is_left = true,
            _ => self.context.exits += 1,
        }
    }

    fn visit_continue_stmt(&mut self, statement: &ContinueStmt) {
        self.context.exits += usize::from(statement.label.is_some());
    }

    fn visit_return_stmt(&mut self, statement: &ReturnStmt) {
        self.context.exits += 1;
        let value = statement.arg.as_ref().map(|value| self.free_value(value));
        self.current().returns.extend(value);
    }

    fn visit_throw_stmt(&mut self, statement: &ThrowStmt) {
        self.context.exits += 1;
        let thrown = self.value(&statement.arg);
        // What is thrown can be caught anywhere, as what is in an array can be read anywhere.
        self.term(TermKind::Array(vec![thrown]), statement.span);
    }

    fn visit_import_decl(&mut self, import: &ImportDecl) {
        for specifier in &import.specifiers {
            let name = match specifier {
                ImportSpecifier::Named(it) => {
                    Some(it.imported.as_ref().map_or_else(|| it.local.sym.to_string(), export_name))
                }
                ImportSpecifier::Default(_) => Some("default".to_owned()),
                ImportSpecifier::Namespace(_) => None,
            };
            let value = self.imported(&import.src, name, specifier.span());
            if let TermKind::Runtime(Some(name)) = &self.program.terms[value].kind
                && name.starts_with("when")
            {
                self.hats.insert(specifier.local().to_id());
            }
            self.declare(specifier.local(), Some(value));
        }
    }

    fn visit_export_decl(&mut self, export: &ExportDecl) {
        export.decl.visit_with(self);
        let names: Vec<&Ident> = match &export.decl {
            Decl::Class(it) => vec![&it.ident],
            Decl::Fn(it) => vec![&it.ident],
            Decl::Var(it) => {
                it.decls.iter().filter_map(|it| Some(&it.name.as_ident()?.id)).collect()
            }
            _ => Vec::new(),
        };
        for name in names {
            let value = self.name(name);
            self.exports.insert(name.sym.to_string(), value);
        }
    }

    fn visit_export_default_decl(&mut self, export: &ExportDefaultDecl) {
        let value = match &export.decl {
            DefaultDecl::Class(it) => self.class(it.ident.as_ref(), &it.class),
            DefaultDecl::Fn(it) => self.function_expression(UnitKind::Function, it),
            DefaultDecl::TsInterfaceDecl(_) => return,
        };
        self.exports.insert("default".to_owned(), value);
    }

    fn visit_export_default_expr(&mut self, export: &ExportDefaultExpr) {
        let value = self.value(&export.expr);
        self.exports.insert("default".to_owned(), value);
    }

    fn visit_named_export(&mut self, export: &NamedExport) {
        for specifier in export.specifiers.iter().filter_map(ExportSpecifier::as_named) {
            let value = match (&export.src, &specifier.orig) {
                (None, ModuleExportName::Ident(name)) => self.name(name),
                (Some(from), name) => self.imported(from, Some(export_name(name)), specifier.span),
                (None, ModuleExportName::Str(_)) => continue,
            };
            let name = specifier.exported.as_ref().unwrap_or(&specifier.orig);
            self.exports.insert(export_name(name), value);
        }
    }

    fn visit_export_all(&mut self, export: &ExportAll) {
        if let Origin::Module(file) = self.origins[&*export.src.value.to_string_lossy()] {
            self.forwards.push(file);
        }
    }
}
