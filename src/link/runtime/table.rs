//! A table of optional parts: a parts.js of the runtime. runtime-js/optional.js gives its form.

use std::collections::HashSet;

use swc_common::Spanned;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::link::literals::{properties, property};
use crate::link::references;
use crate::link::uses::Uses;
use crate::syntax::nodes::{declaration, imports, key_name, quoted, string};
use crate::syntax::source::{Source, range};

pub fn is_table(path: &str) -> bool {
    path.rsplit('/').next() == Some("parts.js")
}

pub fn parse(code: &str) -> Module {
    Source::parse("", code.as_bytes()).expect("the runtime parses").module
}

pub struct Table {
    /// Each name that the table imports, with the statement that would import it alone.
    imports: Vec<(String, String)>,
    pub rows: Vec<Row>,
}

/// `pen: optional({ blocks: PenBlocks, Canvas }, "words")`
pub struct Row {
    pub name: String,
    /// The source of the first argument, and the names that it refers to.
    code: String,
    names: HashSet<String>,
    words: Vec<String>,
    /// What its `blocks` add to `Sprite`.
    members: Vec<String>,
}

impl Row {
    pub fn is_used_by(&self, uses: &Uses) -> bool {
        self.words.iter().chain(&self.members).any(|word| uses.mentions.may_use(word))
    }
}

/// The name and the value of each entry of `export const parts`.
pub fn entries(module: &Module) -> impl Iterator<Item = (String, &Expr)> {
    let variables = module.body.iter().filter_map(|item| declaration(item)?.as_var());
    let mut declarators = variables.flat_map(|it| &it.decls);
    let parts = declarators.find(|it| it.name.as_ident().is_some_and(|name| name.sym == "parts"));
    parts.and_then(|it| it.init.as_deref()).into_iter().flat_map(properties)
}

impl Table {
    /// `source` gives the code of any module of the runtime.
    pub fn read(path: &str, source: impl Fn(&str) -> &'static str) -> Self {
        let code = source(path);
        let module = parse(code);
        let specifiers: Vec<_> = imports(&module)
            .flat_map(|it| it.specifiers.iter().map(move |one| (it, one)))
            .collect();
        let members_of = |class: &Ident| {
            let (import, _) = specifiers.iter().find(|(_, it)| it.local().sym == class.sym)?;
            let file = references::resolve(path, import.src.value.as_str()?)?;
            Some(members(&parse(source(&file)), &class.sym))
        };
        let row = |(name, value): (String, &Expr)| {
            let arguments = &value.as_call().expect("a row is a call of `optional`").args;
            let part = &*arguments[0].expr;
            let words = arguments.get(1).map(|it| string(&it.expr).expect("words are one string"));
            let blocks = property(part, "blocks");
            let mut names = Names::default();
            part.visit_with(&mut names);
            Row {
                name,
                code: code[range(part.span())].to_owned(),
                names: names.0,
                words: words.unwrap_or_default().split_whitespace().map(Into::into).collect(),
                members: blocks.and_then(|it| members_of(it.as_ident()?)).unwrap_or_default(),
            }
        };
        let statement = |&(import, one): &(&ImportDecl, &ImportSpecifier)| {
            let (what, from) = (&code[range(one.span())], &code[range(import.src.span)]);
            let what = if one.is_named() { format!("{{ {what} }}") } else { what.to_owned() };
            (one.local().sym.to_string(), format!("import {what} from {from};\n"))
        };
        Self {
            imports: specifiers.iter().map(statement).collect(),
            rows: entries(&module).map(row).collect(),
        }
    }

    /// The module with only some of the rows.
    pub fn narrowed(&self, is_linked: impl Fn(&Row) -> bool) -> String {
        let (linked, left): (Vec<_>, Vec<_>) = self.rows.iter().partition(|row| is_linked(row));
        let is_needed = |name: &String| linked.iter().any(|row| row.names.contains(name));
        let needed = self.imports.iter().filter(|(name, _)| is_needed(name));
        let mut code: String = needed.map(|(_, statement)| &**statement).collect();
        code += "\nexport const parts = {\n";
        code.extend(linked.iter().map(|row| format!("  {}: {},\n", row.name, row.code)));
        code += "};\n";
        if self.rows.iter().any(|row| !row.members.is_empty()) {
            let members = left.iter().flat_map(|row| &row.members).map(|name| quoted(name));
            code +=
                &format!("\nexport const leftOut = [{}];\n", Vec::from_iter(members).join(", "));
        }
        code
    }
}

fn members(module: &Module, class: &str) -> Vec<String> {
    let classes = module.body.iter().filter_map(|item| declaration(item)?.as_class());
    let body = classes.filter(|it| it.ident.sym == class).flat_map(|it| &it.class.body);
    let mut names: Vec<_> = body.filter_map(|it| key_name(&it.as_method()?.key)).collect();
    // A getter and its setter stand together.
    names.dedup();
    names
}

#[derive(Default)]
struct Names(HashSet<String>);

impl Visit for Names {
    fn visit_ident(&mut self, name: &Ident) {
        self.0.insert(name.sym.to_string());
    }
}
