//! A library's top-level statements: what each declares and mentions, and its text as it is emitted.

use std::collections::{BTreeSet, HashMap, HashSet};

use swc_common::{Span, Spanned, SyntaxContext};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{Fault, fault, hinted};
use crate::declarations::Form;
use crate::library::compiled::Part;
use crate::syntax::edits::Edits;
use crate::syntax::nodes::declaration;
use crate::syntax::source::{Source, range, resolve};

/// How a library imports the runtime, and where that is from the libraries' folder.
const RUNTIME: &str = "sb3-transpile/runtime";
const RUNTIME_PATH: &str = "../runtime/index.js";

pub struct Items<'a> {
    source: &'a Source,
    declared_in: HashMap<Id, usize>,
    /// For each item, the items whose names it mentions.
    uses: Vec<Vec<usize>>,
    /// The names that code outside the table of blocks mentions.
    mentioned: HashSet<Id>,
    table: Option<(usize, &'a Expr)>,
    edits: Vec<Edits>,
    exported: HashSet<usize>,
    flattened: HashMap<Id, String>,
}

/// A function at the top level.
pub struct Function<'a> {
    pub item: usize,
    pub name: &'a Ident,
    pub parameters: Vec<&'a Pat>,
    pub form: Form,
}

impl Function<'_> {
    /// The parameter that gets the sprite.
    pub fn sprite(&self) -> Option<Id> {
        Some(self.parameters.first()?.as_ident()?.to_id())
    }
}

impl<'a> Items<'a> {
    pub fn of(source: &'a Source) -> Result<Self, Fault> {
        let body = &source.module.body;
        let mut items = Self {
            source,
            declared_in: HashMap::new(),
            uses: Vec::new(),
            mentioned: HashSet::new(),
            table: None,
            edits: body.iter().map(|_| Edits::default()).collect(),
            exported: HashSet::new(),
            flattened: HashMap::new(),
        };
        let names: Vec<Names> =
            body.iter().map(|item| Names::within(item, source.top_level)).collect();
        items.declared_in = declared_in(&names);
        for (index, item) in body.iter().enumerate() {
            items.note(index, item)?;
        }
        let table = items.table.map(|(index, _)| index);
        for (index, Names { mentioned, .. }) in names.into_iter().enumerate() {
            let mut used = declaring(&mentioned, &items.declared_in);
            used.retain(|&used| Some(used) != table);
            items.uses.push(used);
            let is_export_list =
                matches!(body[index], ModuleItem::ModuleDecl(ModuleDecl::ExportNamed(_)));
            if Some(index) != table && !is_export_list {
                items.mentioned.extend(mentioned);
            }
        }
        Ok(items)
    }

    fn note(&mut self, index: usize, item: &'a ModuleItem) -> Result<(), Fault> {
        let module = match item.as_module_decl() {
            Some(ModuleDecl::Import(import)) => Some(&import.src),
            Some(ModuleDecl::ExportAll(export)) => Some(&export.src),
            Some(ModuleDecl::ExportNamed(export)) => export.src.as_ref(),
            Some(ModuleDecl::ExportDecl(_)) => {
                self.exported.insert(index);
                None
            }
            _ => None,
        };
        if let Some(module) = module {
            if module.value != RUNTIME {
                let message = format!(
                    "it imports {}, and may import only {RUNTIME:?}",
                    self.source.text.of(module)
                );
                return hinted(
                    module.span,
                    message,
                    "A library is one file. Bundle it, or use `await import()` in an async block.",
                );
            }
            self.edits[index].replace(module.span, format!("{RUNTIME_PATH:?}"));
        }
        let variables = declaration(item).and_then(Decl::as_var).map_or(&[][..], |var| &var.decls);
        let is_table = |variable: &&VarDeclarator| {
            variable.name.as_ident().is_some_and(|name| name.sym == "blocks")
        };
        if let Some(table) = variables.iter().find(is_table) {
            let (Some(value), 1) = (&table.init, variables.len()) else {
                return fault(table.span, "`blocks` needs a statement of its own, with a value");
            };
            self.table = Some((index, value));
        }
        Ok(())
    }

    pub fn table(&self) -> Result<&'a Expr, Fault> {
        self.table.map(|(_, table)| table).ok_or(Fault {
            span: None,
            message: "it declares no blocks".to_owned(),
            hint: Some("Add a table such as: export const blocks = { \"greet %s\": greet };"),
        })
    }

    pub fn setup(&mut self) -> Result<Option<Function<'a>>, Fault> {
        let id: Id = ("setup".into(), self.source.top_level);
        let body = &self.source.module.body;
        let listed = body.iter().filter_map(|item| item.as_module_decl()?.as_export_named());
        let is_listed = listed.flat_map(|list| &list.specifiers).any(|specifier| {
            specifier
                .as_named()
                .is_some_and(|named| named.exported.is_none() && *named.orig.atom() == id.0)
        });
        match self.declared_in.get(&id) {
            Some(item) if is_listed || self.exported.contains(item) => {
                let setup = self.function(&Ident::new(id.0, body[*item].span(), id.1))?;
                if setup.form != Form::Plain {
                    return fault(
                        setup.name.span,
                        "`setup` runs in one step, so it must be a plain function",
                    );
                }
                self.export(&setup, None);
                Ok(Some(setup))
            }
            _ => Ok(None),
        }
    }

    pub fn function(&self, name: &Ident) -> Result<Function<'a>, Fault> {
        let found = self.declared_in.get(&name.to_id()).and_then(|&item| {
            let (name, value) = match declaration(&self.source.module.body[item])? {
                Decl::Fn(function) => {
                    return Some((item, &function.ident, parts_of(&function.function)));
                }
                Decl::Var(var) => var.decls.iter().find_map(|variable| {
                    let own = variable.name.as_ident().filter(|own| own.sym == name.sym)?;
                    Some((&own.id, variable.init.as_ref()?.unwrap_parens()))
                })?,
                _ => return None,
            };
            match value {
                Expr::Fn(function) => Some((item, name, parts_of(&function.function))),
                Expr::Arrow(arrow) => {
                    Some((item, name, (arrow.params.iter().collect(), arrow.is_async, false)))
                }
                _ => None,
            }
        });
        let Some((item, own_name, (parameters, is_async, is_generator))) = found else {
            return fault(
                name.span,
                format!("`{}` is no function at the top level of the file", name.sym),
            );
        };
        let form = match (is_async, is_generator) {
            (false, false) => Form::Plain,
            (false, true) => Form::Generator,
            (true, false) => Form::Async,
            (true, true) => {
                let hint = "In a generator, wait with `yield* sprite.waitFor(promise)`.";
                return hinted(
                    own_name.span,
                    format!("`{}` is both async and a generator", name.sym),
                    hint,
                );
            }
        };
        Ok(Function { item, name: own_name, parameters, form })
    }

    /// Whether the function's parameters can be changed without any of the library's code noticing.
    pub fn is_only_called_by_projects(&self, function: &Function) -> bool {
        let item = &self.source.module.body[function.item];
        !self.mentioned.contains(&function.name.to_id())
            && !Names::within(item, self.source.top_level).needs_its_signature
    }

    /// `flattened` is a pattern among its parameters, and the plain parameters that replace it.
    /// Gives false if the pattern has been replaced by others already.
    pub fn export(&mut self, function: &Function, flattened: Option<(Span, String)>) -> bool {
        let edits = &mut self.edits[function.item];
        if self.exported.insert(function.item) {
            edits.prepend(self.source.module.body[function.item].span_lo(), "export ");
        }
        let Some((pattern, parameters)) = flattened else { return true };
        let earlier = self.flattened.entry(function.name.to_id()).or_insert_with(|| {
            edits.replace(pattern, &parameters);
            parameters.clone()
        });
        *earlier == parameters
    }

    /// The items that may do something when the module loads.
    pub fn with_effects(&self) -> impl Iterator<Item = usize> {
        let items = self.source.module.body.iter().enumerate();
        items
            .filter(|(index, item)| {
                self.table.is_none_or(|(table, _)| table != *index) && !is_inert(item)
            })
            .map(|(index, _)| index)
    }

    pub fn into_parts(self) -> Vec<Part> {
        let (code, body) = (&self.source.text.code, &self.source.module.body);
        let mut start = body.first().map_or(0, |first| header(self.source, first.span()).len());
        let mut parts = Vec::new();
        for (index, (item, uses)) in body.iter().zip(self.uses).enumerate() {
            let end = range(item.span()).end;
            let mut text = self.edits[index].apply_within(code, start..end);
            // Parts are left out, so another statement may come next. It must not continue this one.
            if !text.ends_with(';')
                && !matches!(declaration(item), Some(Decl::Fn(_) | Decl::Class(_)))
            {
                text.push(';');
            }
            let gap =
                &code[end..body.get(index + 1).map_or(code.len(), |next| range(next.span()).start)];
            let remark =
                gap.lines().next().filter(|line| line.trim_start().starts_with("//")).unwrap_or("");
            start = end + remark.len();
            let line_break = if text.starts_with(['\r', '\n']) { "" } else { "\n" };
            let code = with_runtime_path(&format!("{line_break}{text}{remark}"));
            parts.push(Part { code, uses });
        }
        parts
    }
}

/// For each item of a module that the emitter built, the items whose names it mentions.
pub fn uses(module: &mut Module) -> Vec<Vec<usize>> {
    let top_level = resolve(module).top_level;
    let names: Vec<_> = module.body.iter().map(|item| Names::within(item, top_level)).collect();
    let declared_in = declared_in(&names);
    names.iter().map(|names| declaring(&names.mentioned, &declared_in)).collect()
}

/// The item that declares each top-level name.
fn declared_in(items: &[Names]) -> HashMap<Id, usize> {
    let items = items.iter().enumerate();
    items
        .flat_map(|(index, item)| item.declared.iter().map(move |id| (id.clone(), index)))
        .collect()
}

/// The items that declare `names`, in order.
fn declaring(names: &HashSet<Id>, declared_in: &HashMap<Id, usize>) -> Vec<usize> {
    let items: BTreeSet<_> = names.iter().filter_map(|id| declared_in.get(id).copied()).collect();
    items.into_iter().collect()
}

fn parts_of(function: &swc_ecma_ast::Function) -> (Vec<&Pat>, bool, bool) {
    (
        function.params.iter().map(|parameter| &parameter.pat).collect(),
        function.is_async,
        function.is_generator,
    )
}

/// The comments at the top that belong to the file, such as its licence, and to no statement.
pub fn header(source: &Source, first: Span) -> &str {
    let before = &source.text.code[..range(first).start];
    let breaks = before.rmatch_indices('\n').map(|(at, _)| at);
    let mut blank_lines = breaks
        .filter(|&at| before[at + 1..].starts_with('\n') || before[at + 1..].starts_with("\r\n"));
    let is_in_comment = |at: usize| before[..at].rfind("/*") > before[..at].rfind("*/");
    let end = blank_lines.next().map_or(0, |at| if is_in_comment(at) { before.len() } else { at });
    let shebang = before.lines().next().filter(|line| line.starts_with("#!")).map_or(0, str::len);
    before[..end.max(shebang)].trim_end()
}

/// Also leads a JSDoc `@import` to the runtime, and gives every line the same ending.
pub fn with_runtime_path(code: &str) -> String {
    let line = |line: &str| {
        if line.contains("@import") { line.replace(RUNTIME, RUNTIME_PATH) } else { line.to_owned() }
    };
    code.replace("\r\n", "\n").split_inclusive('\n').map(line).collect()
}

fn is_inert(item: &ModuleItem) -> bool {
    match (declaration(item), item) {
        (Some(Decl::Fn(_)), _) => true,
        (Some(Decl::Class(class)), _) => is_inert_class(&class.class),
        (Some(Decl::Var(var)), _) => var.decls.iter().all(|variable| {
            variable.name.is_ident() && variable.init.as_deref().is_none_or(is_inert_value)
        }),
        (_, ModuleItem::ModuleDecl(ModuleDecl::ExportDefaultExpr(export))) => {
            is_inert_value(&export.expr)
        }
        (None, ModuleItem::ModuleDecl(_)) => true,
        (_, item) => matches!(item, ModuleItem::Stmt(Stmt::Empty(_))),
    }
}

fn is_inert_class(class: &Class) -> bool {
    class.super_class.as_deref().is_none_or(Expr::is_ident)
        && class.body.iter().all(|member| match member {
            ClassMember::StaticBlock(_) => false,
            ClassMember::ClassProp(field) => !field.is_static && !field.key.is_computed(),
            ClassMember::PrivateProp(field) => !field.is_static,
            ClassMember::Method(method) => !method.key.is_computed(),
            _ => true,
        })
}

fn is_inert_value(value: &Expr) -> bool {
    let is_inert_element =
        |element: &ExprOrSpread| element.spread.is_none() && is_inert_value(&element.expr);
    match value.unwrap_parens() {
        Expr::Lit(_) | Expr::Ident(_) | Expr::Fn(_) | Expr::Arrow(_) => true,
        Expr::Tpl(template) => template.exprs.is_empty(),
        Expr::Unary(unary) => unary.arg.is_lit(),
        Expr::Bin(binary) => is_inert_value(&binary.left) && is_inert_value(&binary.right),
        Expr::Array(array) => array.elems.iter().flatten().all(is_inert_element),
        Expr::Object(object) => object.props.iter().all(|property| {
            match property.as_prop().map(|property| &**property) {
                Some(Prop::KeyValue(pair)) => {
                    !pair.key.is_computed() && is_inert_value(&pair.value)
                }
                Some(Prop::Shorthand(_)) => true,
                _ => false,
            }
        }),
        Expr::New(new) => {
            ["Map", "Set", "WeakMap", "WeakSet"]
                .into_iter()
                .any(|name| new.callee.is_ident_ref_to(name))
                && new.args.iter().flatten().all(is_inert_element)
        }
        _ => false,
    }
}

/// The top-level names in one item.
struct Names {
    top_level: SyntaxContext,
    declared: Vec<Id>,
    mentioned: HashSet<Id>,
    /// It reads `arguments`, or is a function expression that can call itself.
    needs_its_signature: bool,
    is_in_declarator: bool,
}

impl Names {
    fn within(item: &ModuleItem, top_level: SyntaxContext) -> Self {
        let mut names = Self {
            top_level,
            declared: Vec::new(),
            mentioned: HashSet::new(),
            needs_its_signature: false,
            is_in_declarator: false,
        };
        item.visit_with(&mut names);
        names
    }

    fn declare(&mut self, name: &Ident) {
        if name.ctxt == self.top_level {
            self.declared.push(name.to_id());
        }
    }
}

impl Visit for Names {
    fn visit_ident(&mut self, name: &Ident) {
        self.needs_its_signature |= name.sym == "arguments";
        if name.ctxt == self.top_level {
            self.mentioned.insert(name.to_id());
        }
    }

    fn visit_binding_ident(&mut self, name: &BindingIdent) {
        if self.is_in_declarator { self.declare(name) } else { self.visit_ident(name) }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        self.needs_its_signature |=
            expr.as_fn_expr().is_some_and(|function| function.ident.is_some());
        let outer = std::mem::take(&mut self.is_in_declarator);
        expr.visit_children_with(self);
        self.is_in_declarator = outer;
    }

    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        self.is_in_declarator = true;
        variable.visit_children_with(self);
        self.is_in_declarator = false;
    }

    fn visit_fn_decl(&mut self, function: &FnDecl) {
        self.declare(&function.ident);
        function.function.visit_with(self);
    }

    fn visit_class_decl(&mut self, class: &ClassDecl) {
        self.declare(&class.ident);
        class.class.visit_with(self);
    }

    fn visit_import_specifier(&mut self, specifier: &ImportSpecifier) {
        self.declare(specifier.local());
    }

    fn visit_default_decl(&mut self, default: &DefaultDecl) {
        let function = default.as_fn_expr().and_then(|function| function.ident.as_ref());
        let class = default.as_class().and_then(|class| class.ident.as_ref());
        function.or(class).into_iter().for_each(|name| self.declare(name));
        default.visit_children_with(self);
    }
}
