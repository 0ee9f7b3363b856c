//! Short ways to build swc's nodes.

use swc_common::{DUMMY_SP, Span, Spanned, SyntaxContext};
use swc_ecma_ast::*;
pub use swc_ecma_ast::{AssignOp, BinaryOp, Expr as Js, Stmt as JsStmt, UpdateOp, VarDeclKind};

use super::nodes::is_identifier;

fn identifier(name: &str) -> Ident {
    Ident::new(name.into(), DUMMY_SP, SyntaxContext::empty())
}

fn string_literal(text: &str) -> Str {
    Str { span: DUMMY_SP, value: text.into(), raw: None }
}

pub fn name(name: &str) -> Js {
    identifier(name).into()
}

pub fn this() -> Js {
    ThisExpr { span: DUMMY_SP }.into()
}

pub fn number(value: f64) -> Js {
    Lit::Num(Number { span: DUMMY_SP, value, raw: None }).into()
}

pub fn string(text: &str) -> Js {
    Lit::Str(string_literal(text)).into()
}

pub fn boolean(value: bool) -> Js {
    Lit::Bool(Bool { span: DUMMY_SP, value }).into()
}

/// There is one more text than there are values.
pub fn template(texts: &[String], values: Vec<Js>) -> Js {
    let quasis = texts.iter().map(|text| crate::syntax::print::template_element(text)).collect();
    Tpl { span: DUMMY_SP, exprs: values.into_iter().map(Box::new).collect(), quasis }.into()
}

fn arguments(values: impl IntoIterator<Item = Js>) -> impl Iterator<Item = ExprOrSpread> {
    values.into_iter().map(|value| ExprOrSpread { spread: None, expr: Box::new(value) })
}

pub fn array(items: impl IntoIterator<Item = Js>) -> Js {
    ArrayLit { span: DUMMY_SP, elems: arguments(items).map(Some).collect() }.into()
}

pub fn property(key: &str, value: Js) -> PropOrSpread {
    let key = if is_identifier(key) && key != "__proto__" {
        PropName::Ident(IdentName::new(key.into(), DUMMY_SP))
    } else {
        PropName::Computed(ComputedPropName { span: DUMMY_SP, expr: Box::new(string(key)) })
    };
    Prop::KeyValue(KeyValueProp { key, value: Box::new(value) }).into()
}

pub fn object_method(key: &str, mut function: Box<Function>) -> PropOrSpread {
    function.span = DUMMY_SP;
    Prop::Method(MethodProp { key: PropName::Ident(key.into()), function }).into()
}

pub fn object(properties: impl IntoIterator<Item = PropOrSpread>) -> Js {
    ObjectLit { span: DUMMY_SP, props: properties.into_iter().collect() }.into()
}

pub fn binary(left: Js, op: BinaryOp, right: Js) -> Js {
    BinExpr { span: DUMMY_SP, op, left: Box::new(left), right: Box::new(right) }.into()
}

pub fn not(value: Js) -> Js {
    UnaryExpr { span: DUMMY_SP, op: UnaryOp::Bang, arg: Box::new(value) }.into()
}

pub fn minus(value: Js) -> Js {
    UnaryExpr { span: DUMMY_SP, op: UnaryOp::Minus, arg: Box::new(value) }.into()
}

pub fn plus(value: Js) -> Js {
    UnaryExpr { span: DUMMY_SP, op: UnaryOp::Plus, arg: Box::new(value) }.into()
}

pub fn assign(target: Js, op: AssignOp, value: Js) -> Js {
    let left = AssignTarget::try_from(Box::new(target)).expect("a name or a member");
    AssignExpr { span: DUMMY_SP, op, left, right: Box::new(value) }.into()
}

pub fn update(target: Js, op: UpdateOp) -> Js {
    UpdateExpr { span: DUMMY_SP, op, prefix: false, arg: Box::new(target) }.into()
}

pub fn yield_value(value: Option<Js>) -> Js {
    YieldExpr { span: DUMMY_SP, arg: value.map(Box::new), delegate: false }.into()
}

pub fn yield_all(steps: Js) -> Js {
    YieldExpr { span: DUMMY_SP, arg: Some(Box::new(steps)), delegate: true }.into()
}

pub fn arrow(result: Js) -> Js {
    ArrowExpr { body: Box::new(ArrowFunctionBody::Expr(Box::new(result))), ..Default::default() }
        .into()
}

pub fn function(parameters: &[&str], stmts: Vec<JsStmt>, is_generator: bool) -> Box<Function> {
    let params = parameters.iter().map(|name| Pat::from(identifier(name)).into()).collect();
    let body = Some(FunctionBody { span: DUMMY_SP, stmts });
    Box::new(Function { params, body, is_generator, ..Default::default() })
}

pub fn lambda(parameters: &[&str], stmts: Vec<JsStmt>, is_generator: bool) -> Js {
    FnExpr { ident: None, function: function(parameters, stmts, is_generator) }.into()
}

pub fn named_lambda(name: &str, stmts: Vec<JsStmt>, is_generator: bool) -> Js {
    FnExpr { ident: Some(identifier(name)), function: function(&[], stmts, is_generator) }.into()
}

/// As [`Postfix::invoke`], for arguments that may be spread.
pub fn call(callee: Js, args: impl IntoIterator<Item = ExprOrSpread>) -> Js {
    let (callee, args) = (Callee::Expr(Box::new(callee)), args.into_iter().collect());
    CallExpr { callee, args, ..Default::default() }.into()
}

pub fn named_function(name: &str, function: Box<Function>) -> JsStmt {
    Decl::Fn(FnDecl { ident: identifier(name), declare: false, function }).into()
}

/// What follows an expression.
pub trait Postfix {
    fn dot(self, member: &str) -> Js;
    fn at(self, index: Js) -> Js;
    fn invoke(self, args: impl IntoIterator<Item = Js>) -> Js;
    fn into_stmt(self) -> JsStmt;
}

impl Postfix for Js {
    fn dot(self, member: &str) -> Js {
        let prop = MemberProp::Ident(IdentName::new(member.into(), DUMMY_SP));
        MemberExpr { span: DUMMY_SP, obj: Box::new(self), prop }.into()
    }

    fn at(self, index: Js) -> Js {
        let prop = MemberProp::Computed(ComputedPropName { span: DUMMY_SP, expr: Box::new(index) });
        MemberExpr { span: DUMMY_SP, obj: Box::new(self), prop }.into()
    }

    fn invoke(self, args: impl IntoIterator<Item = Js>) -> Js {
        call(self, arguments(args))
    }

    fn into_stmt(self) -> JsStmt {
        ExprStmt { span: DUMMY_SP, expr: Box::new(self) }.into()
    }
}

pub fn block(stmts: Vec<JsStmt>) -> JsStmt {
    BlockStmt { stmts, ..Default::default() }.into()
}

pub fn if_stmt(test: Js, then: JsStmt, otherwise: Option<JsStmt>) -> JsStmt {
    let (test, cons, alt) = (Box::new(test), Box::new(then), otherwise.map(Box::new));
    IfStmt { span: DUMMY_SP, test, cons, alt }.into()
}

pub fn while_stmt(test: Js, body: JsStmt) -> JsStmt {
    WhileStmt { span: DUMMY_SP, test: Box::new(test), body: Box::new(body) }.into()
}

pub fn for_stmt((counter, start): (&str, Js), test: Js, update: Js, body: JsStmt) -> JsStmt {
    let init = declaration(VarDeclKind::Let, identifier(counter).into(), start);
    let (init, test, update) = (Some(init.into()), Some(Box::new(test)), Some(Box::new(update)));
    ForStmt { span: DUMMY_SP, init, test, update, body: Box::new(body) }.into()
}

pub fn return_stmt(value: Option<Js>) -> JsStmt {
    ReturnStmt { span: DUMMY_SP, arg: value.map(Box::new) }.into()
}

pub fn throw_stmt(value: Js) -> JsStmt {
    ThrowStmt { span: DUMMY_SP, arg: Box::new(value) }.into()
}

pub fn try_catch(tried: Vec<JsStmt>, error: &str, on_error: Vec<JsStmt>) -> JsStmt {
    let [block, body] = [tried, on_error].map(|stmts| BlockStmt { stmts, ..Default::default() });
    let handler = Some(CatchClause { span: DUMMY_SP, param: Some(identifier(error).into()), body });
    TryStmt { span: DUMMY_SP, block, handler, finalizer: None }.into()
}

pub fn continue_stmt() -> JsStmt {
    ContinueStmt { span: DUMMY_SP, label: None }.into()
}

/// It prints as its note alone.
pub fn empty_stmt(span: Span) -> JsStmt {
    EmptyStmt { span }.into()
}

fn declaration(kind: VarDeclKind, name: Pat, value: Js) -> Box<VarDecl> {
    let declarator =
        VarDeclarator { span: DUMMY_SP, name, init: Some(Box::new(value)), definite: false };
    Box::new(VarDecl { kind, decls: vec![declarator], ..Default::default() })
}

pub fn constant(name: &str, value: Js) -> JsStmt {
    Decl::Var(declaration(VarDeclKind::Const, identifier(name).into(), value)).into()
}

/// `const { key: local } = source;`
pub fn destructure(kind: VarDeclKind, keys_and_locals: &[(&str, &str)], source: Js) -> JsStmt {
    let part = |&(key, local): &(&str, &str)| {
        if key == local {
            ObjectPatProp::Assign(AssignPatProp {
                span: DUMMY_SP,
                key: identifier(key).into(),
                value: None,
            })
        } else {
            let key = PropName::Ident(IdentName::new(key.into(), DUMMY_SP));
            ObjectPatProp::KeyValue(KeyValuePatProp {
                key,
                value: Box::new(identifier(local).into()),
            })
        }
    };
    let props = keys_and_locals.iter().map(part).collect();
    let pattern = ObjectPat { span: DUMMY_SP, props, optional: false, type_ann: None };
    Decl::Var(declaration(kind, pattern.into(), source)).into()
}

/// Gives a statement the span of its note.
pub fn set_span(stmt: &mut JsStmt, span: Span) {
    match stmt {
        Stmt::Block(BlockStmt { span: own, .. })
        | Stmt::Empty(EmptyStmt { span: own })
        | Stmt::Expr(ExprStmt { span: own, .. })
        | Stmt::If(IfStmt { span: own, .. })
        | Stmt::While(WhileStmt { span: own, .. })
        | Stmt::For(ForStmt { span: own, .. })
        | Stmt::Return(ReturnStmt { span: own, .. }) => *own = span,
        Stmt::Decl(Decl::Var(declaration)) => declaration.span = span,
        _ => unreachable!("no block begins with another kind of statement"),
    }
}

pub fn field(span: Span, key: &str, is_static: bool, value: Js) -> ClassMember {
    let key = PropName::Ident(IdentName::new(key.into(), DUMMY_SP));
    ClassProp { span, key, value: Some(Box::new(value)), is_static, ..Default::default() }.into()
}

pub fn method(span: Span, key: &str, function: Box<Function>) -> ClassMember {
    let key = PropName::Ident(IdentName::new(key.into(), DUMMY_SP));
    ClassMethod { span, key, function, ..Default::default() }.into()
}

pub fn class(name: &str, body: Vec<ClassMember>) -> JsStmt {
    let class = Box::new(Class { body, ..Default::default() });
    Decl::Class(ClassDecl { ident: identifier(name), declare: false, class }).into()
}

/// The export takes over the declaration's note.
pub fn export(declaration: JsStmt) -> ModuleItem {
    let decl = declaration.expect_decl();
    ModuleDecl::from(ExportDecl { span: decl.span(), decl }).into()
}

pub fn export_class(span: Span, class: &str, base: &str, body: Vec<ClassMember>) -> ModuleItem {
    let ident = Some(identifier(class));
    let class =
        Box::new(Class { body, super_class: Some(Box::new(name(base))), ..Default::default() });
    ModuleDecl::from(ExportDefaultDecl { span, decl: ClassExpr { ident, class }.into() }).into()
}

pub fn export_default(span: Span, value: Js) -> ModuleItem {
    ModuleDecl::from(ExportDefaultExpr { span, expr: Box::new(value) }).into()
}

/// What a module takes from another.
pub enum Import<'a> {
    Default(&'a str),
    Namespace(&'a str),
    /// Each export with its local name.
    Named(Vec<(&'a str, &'a str)>),
}

/// `path` is relative to the folder of the importing module.
pub fn import(what: Import, path: &str) -> ModuleItem {
    import_from(what, &format!("./{path}"))
}

pub fn import_from(what: Import, specifier: &str) -> ModuleItem {
    let span = DUMMY_SP;
    let named = |(export, local): (&str, &str)| {
        let imported = (export != local).then(|| identifier(export).into());
        ImportNamedSpecifier { span, local: identifier(local), imported, is_type_only: false }
            .into()
    };
    let specifiers = match what {
        Import::Default(local) => {
            vec![ImportDefaultSpecifier { span, local: identifier(local) }.into()]
        }
        Import::Namespace(local) => {
            vec![ImportStarAsSpecifier { span, local: identifier(local) }.into()]
        }
        Import::Named(names) => names.into_iter().map(named).collect(),
    };
    let src = Box::new(string_literal(specifier));
    let phase = ImportPhase::default();
    ModuleDecl::from(ImportDecl { span, specifiers, src, type_only: false, with: None, phase })
        .into()
}

pub fn module(body: Vec<ModuleItem>) -> Module {
    Module { span: DUMMY_SP, body, shebang: None }
}
