//! Writes a sprite's custom blocks as a library: functions that take the calling sprite first.
//! What would be the method `*hop(n) { this.move(n); }` is `function* hop(sprite, n) { sprite.move(n); }`.

use std::collections::HashMap;

use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::{CallExpr, ClassMember, ClassProp, Function, Module, ModuleItem, Pat};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::ast::{self, Import, Js, Postfix};
use super::names::Taken;
use super::sprites::SpriteTree;
use super::{Context, Emitter};
use crate::blocks::{LISTS, VARIABLES};
use crate::ir::{STAGE, SpriteId};
use crate::syntax::nodes::{callee, default_class, identifiers, key_name, own_member};
use crate::syntax::print::Notes;
use crate::syntax::twins::{Links, Recursion, Wrapper};

/// The exports of runtime-js/deep.js that twins use.
const DEEP_EXPORTS: [&str; 3] = ["counted", "nested", "SHALLOW"];

/// A library's module, not yet printed.
pub struct Functions {
    /// Its first items are placeholders, one for each block of another library that it calls.
    pub module: Module,
    pub notes: Notes,
    /// One for each method that was asked for.
    pub exports: Vec<Export>,
    /// The index of the item that is `setup`, if the library has variables.
    pub setup: Option<usize>,
}

pub struct Export {
    pub name: String,
    /// An index into the module's items.
    pub item: usize,
    pub is_generator: bool,
}

/// `exported` has the methods, by name, that projects can call.
pub fn functions(context: Context, sprite: SpriteId, exported: &[&str]) -> Functions {
    let SpriteTree { module, notes, helpers, long_lists, .. } =
        Emitter::new(context, sprite).tree(&[]);
    let (_, class) = default_class(&module).expect("a sprite's module has its class");
    let mut names = Spellings::new(context, &module);
    let mut methods = methods(&class.body);
    let is_generator: HashMap<_, _> =
        methods.iter().map(|it| (it.name.clone(), it.is_generator())).collect();
    methods.iter().for_each(|method| names.add_function(&method.name, &method.name));

    let stand_in = |name: &String| runtime_import("index.js", [(&**name, &**name)]);
    let mut items: Vec<_> = context.names.library_blocks.values().map(stand_in).collect();
    let has_variables = !context.subject.program.variables.is_empty();
    let helpers = helpers.into_iter().chain(has_variables.then_some("libraryVariables"));
    items.push(runtime_import("index.js", helpers.map(|name| (name, name))));
    if let Some(recursion) = Recursion::find(&module) {
        add_twins(&recursion, &mut methods, &mut names);
        items.push(runtime_import("deep.js", DEEP_EXPORTS.map(|it| (it, &*names.deep[it]))));
    }
    for long in long_lists {
        let saved = context.selection.saved(long.list).map(|value| ast::literal(&value));
        items.push(ast::constant(&long.local, ast::array(saved)).into());
    }
    let setup = has_variables.then(|| {
        items.extend(variables(context, &class.body, &names));
        items.len() - 1
    });

    let mut places: HashMap<_, _> = exported.iter().map(|&method| (method, 0)).collect();
    for method in methods {
        let place = places.get_mut(&*method.name).map(|place| *place = items.len());
        let declaration = names.declaration(method);
        items.push(if place.is_some() { ast::export(declaration) } else { declaration.into() });
    }
    let export = |&method: &&str| Export {
        name: names.functions[method].clone(),
        item: places[method],
        is_generator: is_generator[method],
    };
    let exports = exported.iter().map(export).collect();
    Functions { module: ast::module(items), notes, exports, setup }
}

fn runtime_import<'a>(
    file: &str,
    names: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> ModuleItem {
    ast::import_from(Import::Named(names.into_iter().collect()), &format!("../runtime/{file}"))
}

/// A method of the class, or a twin or a wrapper that has joined them.
struct Method {
    name: String,
    /// The span of its comments.
    note: Span,
    body: Body,
}

enum Body {
    Function(Box<Function>),
    /// An expression whose value is a generator function.
    Value(Js),
}

impl Method {
    fn is_generator(&self) -> bool {
        !matches!(&self.body, Body::Function(function) if !function.is_generator)
    }
}

fn methods(members: &[ClassMember]) -> Vec<Method> {
    let method = |member: &ClassMember| {
        let method = member.as_method()?;
        let body = Body::Function(method.function.clone());
        Some(Method { name: key_name(&method.key)?, note: method.span, body })
    };
    members.iter().filter_map(method).collect()
}

/// A library is one module, so its twins join its other functions. A wrapper takes over the name
/// of its method, which goes on under another.
fn add_twins(recursion: &Recursion, methods: &mut Vec<Method>, names: &mut Spellings) {
    let places: HashMap<_, _> =
        methods.iter().enumerate().map(|(at, it)| (it.name.clone(), at)).collect();
    for cycle in &recursion.cycles {
        for twin in recursion.twins(cycle, names) {
            let mut add = |name: String, body| methods.push(Method { name, note: DUMMY_SP, body });
            names.add_function(&twin_key(twin.method), &format!("{}Deep", twin.method));
            add(twin_key(twin.method), Body::Function(twin.function));
            let wrapper = match twin.wrapper {
                Some(Wrapper::Plain(function)) => Body::Function(function),
                Some(Wrapper::Generator(value)) => Body::Value(value),
                None => continue,
            };
            add(twin.method.to_owned(), wrapper);
            names.add_function(&readable_key(twin.method), &format!("{}Shallow", twin.method));
            methods[places[twin.method]].name = readable_key(twin.method);
        }
    }
}

/// These two have a space in them, so that they are the name of no method.
fn twin_key(method: &str) -> String {
    format!("twin {method}")
}

fn readable_key(method: &str) -> String {
    format!("readable {method}")
}

/// Declares the class's fields and the stage's variables as runtime-js/library/variables.js wants
/// them, and then `setup`.
fn variables(context: Context, members: &[ClassMember], names: &Spellings) -> [ModuleItem; 2] {
    let program = context.subject.program;
    let field = |field: &ClassProp| {
        Some(ast::property(&key_name(&field.key)?, (**field.value.as_ref()?).clone()))
    };
    let globals = program.sprites[STAGE].variables.iter().map(|&id| {
        let variable = &program.variables[id];
        let mut saved = variable.saved.iter().map(|value| ast::literal(&value));
        let (kind, saved) = match variable.is_list {
            true => ("list", ast::array(saved)),
            false => ("variable", saved.next().unwrap_or_else(|| ast::number(0.0))),
        };
        let labels = [kind, &context.names.keys[id], &variable.name].map(ast::string);
        ast::array(labels.into_iter().chain([saved]))
    });
    let fields = members.iter().filter_map(ClassMember::as_class_prop).filter_map(field);
    let arguments = [ast::arrow(ast::object(fields)), ast::array(globals)];
    let own = ast::constant(&names.own, ast::name("libraryVariables").invoke(arguments));
    let join = ast::name(&names.own).invoke([ast::name("stage")]).into_stmt();
    let setup = ast::named_function("setup", ast::function(&["stage"], vec![join], false));
    [own.into(), ast::export(setup)]
}

/// The names that the library adds, none of which its methods use already.
struct Spellings {
    taken: Taken,
    sprite: String,
    /// The function from a sprite to the library's variables.
    own: String,
    /// By method.
    functions: HashMap<String, String>,
    /// By export of runtime-js/deep.js.
    deep: HashMap<&'static str, String>,
}

impl Spellings {
    fn new(context: Context, module: &Module) -> Self {
        let mut taken = context.names.module_scope();
        let used = identifiers(module);
        for name in used.iter().map(|it| &**it).chain(["blocks", "setup", "stage"]) {
            if taken.is_free(name) {
                taken.claim(name);
            }
        }
        let (sprite, own) = (taken.claim("sprite"), taken.claim("own"));
        let deep = DEEP_EXPORTS.map(|export| (export, taken.claim(export))).into();
        Self { taken, sprite, own, functions: HashMap::new(), deep }
    }

    fn add_function(&mut self, method: &str, wanted: &str) {
        self.functions.insert(method.to_owned(), self.taken.claim(wanted));
    }

    fn declaration(&self, Method { name, note, body }: Method) -> ast::JsStmt {
        let name = &self.functions[&name];
        match body {
            Body::Function(mut function) => {
                function.visit_mut_with(&mut WithoutThis(self));
                function.params.insert(0, Pat::Ident(self.sprite.as_str().into()).into());
                function.span = note;
                ast::named_function(name, function)
            }
            Body::Value(mut value) => {
                value.visit_mut_with(&mut WithoutThis(self));
                ast::constant(name, value)
            }
        }
    }

    fn function_of(&self, expr: &Js) -> Option<&String> {
        self.functions.get(own_member(expr)?)
    }

    /// Whether `expr` is a method of the class, or `this.warp(..)` or `this.recurse(..)` of one.
    fn is_block(&self, expr: &Js) -> bool {
        let wrapped = expr.as_call().and_then(|call| {
            let is_wrapper = matches!(own_member(callee(call)?)?, "warp" | "recurse");
            call.args.last().filter(|_| is_wrapper)
        });
        self.function_of(expr).is_some() || wrapped.is_some_and(|block| self.is_block(&block.expr))
    }
}

impl Links for Spellings {
    fn readable(&self, method: &str, _: bool) -> Js {
        ast::this().dot(&readable_key(method))
    }

    fn twin(&self, method: &str) -> Js {
        ast::this().dot(&twin_key(method))
    }

    fn runtime(&self, export: &str) -> Js {
        ast::name(&self.deep[export])
    }
}

/// Turns `this.f(a)` into `f(sprite, a)`, `this.vars` into `own(sprite).vars`, and any other `this`
/// into `sprite`.
struct WithoutThis<'a>(&'a Spellings);

impl VisitMut for WithoutThis<'_> {
    fn visit_mut_call_expr(&mut self, call: &mut CallExpr) {
        if callee(call).is_some_and(|callee| self.0.is_block(callee)) {
            call.args.insert(0, ast::this().into());
        }
        call.visit_mut_children_with(self);
    }

    fn visit_mut_expr(&mut self, expr: &mut Js) {
        let Spellings { sprite, own, .. } = self.0;
        if let Some(function) = self.0.function_of(expr) {
            *expr = ast::name(function);
        } else if let Some(member) = own_member(expr)
            && let Some(table) = [VARIABLES, LISTS].into_iter().find(|it| it.is_named(member))
        {
            let holder = ast::name(own).invoke([ast::name(sprite)]);
            *expr = if member == table.own { holder } else { holder.dot("stage") }.dot(table.own);
        } else if expr.is_this() {
            *expr = ast::name(sprite);
        } else {
            expr.visit_mut_children_with(self);
        }
    }
}
