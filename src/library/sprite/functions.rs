//! Turns a compiled class into functions that take their sprite: `*hop(n) { this.move(n); }` becomes
//! `function* hop(sprite, n) { sprite.move(n); }`. It edits the text, so that comments stay.

use std::collections::{BTreeSet, HashMap};

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::{Export, deep};
use crate::diagnostic::Diagnostic;
use crate::emit::{Context, SpriteFiles, ast};
use crate::ir::STAGE;
use crate::js::edits::Edits;
use crate::js::source::{Source, range};
use crate::js::syntax::{callee, default_class, imports, key_name, own_member, quoted};
use crate::library::javascript::RUNTIME;
use crate::print;

pub(super) fn module(
    context: Context,
    files: &SpriteFiles,
    exports: &[Export],
) -> Result<String, Diagnostic> {
    let deepened = deep::with_twins(&Source::parse(&files.module.path, &files.module.bytes)?);
    let source = Source::parse(&files.module.path, deepened.code.as_bytes())?;
    let (_, class) = default_class(&source.module).expect("a sprite's module has its class");
    let names = Spellings::new(context, &source, class);

    let mut code = "// @ts-nocheck\n// Compiled from a sprite's custom blocks.\n\n".to_owned();
    // Stand-ins, which are linked when the library is loaded.
    code.extend(context.names.library_blocks.values().map(|name| import(name)));
    let (mut helpers, mut long_lists, mut data) = (Vec::new(), String::new(), files.data.iter());
    for specifier in imports(&source.module).flat_map(|import| &import.specifiers) {
        let name = specifier.local().sym.as_str();
        if let Some(file) = specifier.as_default().and_then(|_| data.next()) {
            let list = String::from_utf8_lossy(&file.bytes);
            long_lists += &list.replacen("export default", &format!("\nconst {name} ="), 1);
        } else if name != "Sprite" && !context.names.library_blocks.values().any(|it| it == name) {
            helpers.push(name);
        }
    }
    helpers.extend((!context.subject.program.variables.is_empty()).then_some("libraryVariables"));
    code += &(import(&helpers.join(", ")) + &long_lists + &deepened.counters);
    code += &variables(context, &source, class, &names);

    let mut start = source.text.code[..range(class.span).end]
        .rfind("\nexport default class")
        .map_or(0, |at| at + source.text.code[at..].find('{').unwrap_or(0) + 1);
    for member in &class.body {
        let end = range(member.span()).end;
        if let ClassMember::Method(method) = member {
            let text = names.function(method, &source).apply_within(&source.text.code, start..end);
            code += &format!("\n{}\n", text.replace("\n  ", "\n").trim_start());
        }
        start = end;
    }
    let rows: String = exports.iter().map(|export| row(context, export, &names)).collect();
    Ok(format!("{code}\nexport const blocks = {{\n{rows}}};\n"))
}

fn import(name: &str) -> String {
    format!("import {{ {name} }} from {RUNTIME:?};\n")
}

fn row(context: Context, &Export { proccode, routine }: &Export, names: &Spellings) -> String {
    let function = &names.functions[&context.names.methods[routine]];
    let routine = &context.subject.program.routines[routine];
    let inputs: String =
        (0..routine.parameters().len()).map(|at| format!("\"{at}\": \"any\",")).collect();
    let returns = if routine.reports() { "returns: \"any\"" } else { "" };
    format!("{}: {{ run: {function}, inputs: {{ {inputs} }}, {returns} }},\n", quoted(proccode))
}

/// The class's fields and the stage's variables, as runtime-js/library/variables.js wants them.
fn variables(context: Context, source: &Source, class: &Class, names: &Spellings) -> String {
    use ast::Postfix;
    let program = context.subject.program;
    if program.variables.is_empty() {
        return String::new();
    }
    let field = |member: &ClassMember| {
        let field = member.as_class_prop()?;
        Some(ast::property(source.text.of(&field.key), (**field.value.as_ref()?).clone()))
    };
    let global = |&id: &usize| {
        let variable = &program.variables[id];
        let mut saved = variable.saved.iter().map(ast::literal);
        let (kind, saved) = match variable.is_list {
            true => ("list", ast::array(saved)),
            false => ("variable", saved.next().unwrap_or_else(|| ast::number(0.0))),
        };
        let labels = [kind, &context.names.keys[id], &variable.name].map(ast::string);
        ast::array(labels.into_iter().chain([saved]))
    };
    let saved = ast::arrow(ast::object(class.body.iter().filter_map(field)));
    let globals = ast::array(program.sprites[STAGE].variables.iter().map(global));
    let own = ast::constant(&names.own, ast::name("libraryVariables").invoke([saved, globals]));
    let own = print::module(ast::module(vec![own.into()]), &print::Notes::default());
    let setup = format!("export function setup(stage) {{\n  {}(stage);\n}}\n", names.own);
    format!("\n{own}\n{setup}")
}

/// The new names, none of which the module has already.
struct Spellings {
    sprite: String,
    /// The function from a sprite to the library's variables.
    own: String,
    /// By method.
    functions: HashMap<String, String>,
}

impl Spellings {
    fn new(context: Context, source: &Source, class: &Class) -> Self {
        let mut used = Identifiers(["blocks", "setup", "stage"].map(str::to_owned).into());
        source.module.visit_with(&mut used);
        let mut taken = context.names.module_scope();
        for name in &used.0 {
            if taken.is_free(name) {
                taken.claim(name);
            }
        }
        let (sprite, own) = (taken.claim("sprite"), taken.claim("own"));
        let methods = class.body.iter().filter_map(|member| key_name(&member.as_method()?.key));
        Self {
            sprite,
            own,
            functions: methods.map(|name| (name.clone(), taken.claim(&name))).collect(),
        }
    }

    fn function(&self, method: &ClassMethod, source: &Source) -> Edits {
        let function = &method.function;
        let name = key_name(&method.key).map_or("", |key| &self.functions[&key]);
        let star = if function.is_generator { "*" } else { "" };
        let mut rewrite = Rewrite { names: self, source, edits: Edits::default() };
        let head = Span::new(method.span.lo, method.key.span_hi());
        rewrite.edits.replace(head, format!("function{star} {name}"));
        rewrite.pass_sprite(head.hi, function.params.first().map(Spanned::span_lo));
        function.body.visit_with(&mut rewrite);
        rewrite.edits
    }
}

struct Identifiers(BTreeSet<String>);

impl Visit for Identifiers {
    fn visit_ident(&mut self, name: &Ident) {
        self.0.insert(name.sym.to_string());
    }
}

struct Rewrite<'a> {
    names: &'a Spellings,
    source: &'a Source,
    edits: Edits,
}

impl Rewrite<'_> {
    /// Puts the sprite first in the brackets that open after `position`.
    fn pass_sprite(&mut self, position: BytePos, first: Option<BytePos>) {
        let rest = &self.source.text.code[range(Span::new(position, position)).start..];
        let inside = position + BytePos(rest.find('(').unwrap_or(0) as u32 + 1);
        let separator = match first {
            None => "",
            Some(first) if first == inside => ", ",
            Some(_) => ",",
        };
        self.edits.prepend(inside, format!("{}{separator}", self.names.sprite));
    }

    fn function_of(&self, expr: &Expr) -> Option<&String> {
        self.names.functions.get(own_member(expr)?)
    }

    /// A method of the class, or `this.warp(..)` or `this.recurse(..)` of such a thing.
    fn is_block(&self, expr: &Expr) -> bool {
        let wrapped = expr.as_call().and_then(|call| {
            let is_wrapper = matches!(own_member(callee(call)?)?, "warp" | "recurse");
            call.args.last().filter(|_| is_wrapper)
        });
        self.function_of(expr).is_some() || wrapped.is_some_and(|block| self.is_block(&block.expr))
    }
}

impl Visit for Rewrite<'_> {
    fn visit_call_expr(&mut self, call: &CallExpr) {
        if callee(call).is_some_and(|callee| self.is_block(callee)) {
            self.pass_sprite(call.callee.span_hi(), call.args.first().map(Spanned::span_lo));
        }
        call.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let Spellings { sprite, own, .. } = self.names;
        if let Some(function) = self.function_of(expr).cloned() {
            self.edits.replace(expr.span(), function);
        } else if let Some(this) = holder_of_table(expr) {
            self.edits.replace(this, format!("{own}({sprite})"));
        } else if expr.is_this() {
            self.edits.replace(expr.span(), sprite);
        } else {
            expr.visit_children_with(self);
        }
    }
}

/// The `this` of `this.vars`, `this.stage.lists` and the like.
fn holder_of_table(expr: &Expr) -> Option<Span> {
    let table = expr.as_member()?;
    let is_table = table.prop.is_ident_with("vars") || table.prop.is_ident_with("lists");
    let holder = match own_member(&table.obj) {
        Some("stage") => &table.obj.as_member()?.obj,
        _ => &table.obj,
    };
    (is_table && holder.is_this()).then(|| holder.span())
}
