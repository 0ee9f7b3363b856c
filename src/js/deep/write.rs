//! Writes a twin module. Its methods are the readable ones' text, edited.

use std::collections::HashSet;

use swc_common::Spanned;
use swc_ecma_ast::{Ident, ImportDecl, ImportSpecifier};

use super::methods::{Form, Method};
use super::{Cycle, HEADER};
use crate::js::edits::Edits;
use crate::js::source::{Source, range};
use crate::js::syntax::{imports, quoted};

/// So many frames between a twin and its caller keep the call from counting as a recursion.
const OUT_OF_SIGHT: usize = 6;

struct Writer<'a> {
    source: &'a Source,
    methods: &'a [Method<'a>],
    /// Starts each name of the twin module's own, and no name of the sprite's.
    own: String,
    class: String,
}

pub fn module(
    source: &Source,
    class: Option<&Ident>,
    methods: &[Method],
    cycles: &[Cycle],
) -> String {
    let mut own = "$deep".to_owned();
    while source.text.code.contains(&own) {
        own.insert(0, '$');
    }
    let class = class.map_or_else(|| format!("{own}Sprite"), |name| name.sym.to_string());
    let writer = Writer { source, methods, own, class };
    let mut code = writer.imports(cycles);
    code.extend(cycles.iter().map(|cycle| writer.cycle(cycle)));
    code.replace("\r\n", "\n")
}

impl Writer<'_> {
    fn imports(&self, cycles: &[Cycle]) -> String {
        let Self { own, class, .. } = self;
        let path = &self.source.text.path;
        let root = "../".repeat(path.split('/').count());
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let members = cycles.iter().flat_map(|cycle| &cycle.members);
        let used: HashSet<_> = members.flat_map(|&it| &self.methods[it].outer_names).collect();

        let mut code = format!("{HEADER}\n// @ts-nocheck\n");
        code += &format!("import * as {own} from {};\n", quoted(&format!("{root}runtime/deep.js")));
        code += &format!("import {class} from {};\n", quoted(&format!("{root}{path}")));
        for import in imports(&self.source.module) {
            let from = import.src.value.to_string_lossy();
            let from = match from.starts_with('.') {
                true => format!("{root}{folder}{}", from.trim_start_matches("./")),
                false => from.into_owned(),
            };
            let specifiers = import.specifiers.iter();
            for specifier in specifiers.filter(|it| used.contains(&it.local().sym.to_string())) {
                code += &self.import(import, specifier, &from);
            }
        }
        code + &format!("\nconst {{ nested: {own}Nested, SHALLOW: {own}Limit }} = {own};\n")
    }

    fn import(&self, import: &ImportDecl, specifier: &ImportSpecifier, from: &str) -> String {
        let text = &self.source.text;
        let name = text.of(specifier);
        let name = if specifier.is_named() { format!("{{ {name} }}") } else { name.to_owned() };
        let with = import.with.as_ref().map(|with| format!(" with {}", text.of(with)));
        format!("import {name} from {}{};\n", quoted(from), with.unwrap_or_default())
    }

    fn cycle(&self, cycle: &Cycle) -> String {
        let Self { own, class, .. } = self;
        let (mut readable, mut copies, mut twins, mut wrappers) =
            <(String, String, String, String)>::default();
        let twin_of = |member: usize| format!("{own}Twins.{}", self.methods[member].name);
        for method in cycle.members.iter().map(|&member| &self.methods[member]) {
            let name = method.name;
            copies += &format!("  {}\n", self.source.text.of(method.node));
            twins += &format!("  {},\n", twin_method(self.source, method, cycle, twin_of));
            if !method.is_generator() {
                readable += &format!("const {own}_{name} = {class}.prototype.{name};\n");
                wrappers += &self.wrapper(method);
            } else if !cycle.has_plain_method {
                let pair = format!("{class}.prototype.{name}, {own}Twins.{name}");
                wrappers += &format!("  {name}: {own}.counted({pair}),\n");
            }
        }
        format!(
            "\n{{\n{readable}\nclass {own}Copies {{\n{copies}}}\n\nconst {own}Twins = {{\n{twins}}};\n\n\
             {own}.install({class}.prototype, {own}Copies, {{\n{wrappers}}});\n}}\n"
        )
    }

    /// Each method has code of its own here, so that the engine can inline the readable one.
    fn wrapper(&self, method: &Method) -> String {
        let (own, name) = (&self.own, method.name);
        let parameters = &method.node.function.params;
        let arguments = if method.uses_arguments || parameters.iter().any(|it| it.pat.is_rest()) {
            vec!["...all".to_owned()]
        } else {
            (0..parameters.len()).map(|index| format!("a{index}")).collect()
        };
        let passed: String = arguments.iter().map(|argument| format!(", {argument}")).collect();
        format!(
            "  {name}({}) {{
    const depth = {own}Nested.calls;
    if (depth >= {own}Limit) return this.withoutRefresh({own}Twins.{name}.call(this{passed}));
    {own}Nested.calls = depth + 1;
    try {{
      const result = {own}_{name}.call(this{passed});
      {own}Nested.calls = depth;
      return result;
    }} catch (error) {{
      {own}Nested.calls = depth;
      throw error;
    }}
  }},\n",
            arguments.join(", ")
        )
    }
}

/// The text of a method's twin, under the method's name. `twin_of` says how to reach another twin.
pub fn twin_method(
    source: &Source,
    method: &Method,
    cycle: &Cycle,
    twin_of: impl Fn(usize) -> String,
) -> String {
    let mut edits = Edits::default();
    if !method.is_generator() {
        edits.prepend(method.node.key.span_lo(), "*");
    }
    for call in &method.calls {
        let stays = call.form == Form::Recurse && !cycle.has_plain_method;
        if stays || cycle.members.binary_search(&call.callee).is_err() {
            continue;
        }
        let twin = twin_of(call.callee);
        let mut callee = format!("this.recurse({OUT_OF_SIGHT}, {twin})");
        if call.form == Form::Warp {
            callee = format!("this.warp({callee})");
        }
        let (open, close) = call.operand.brackets();
        edits.replace(call.whole.with_hi(call.arguments.lo), format!("{open}yield* {callee}"));
        if call.arguments.hi < call.whole.hi {
            edits.replace(call.whole.with_lo(call.arguments.hi), close);
        } else {
            edits.append(call.whole.hi, close);
        }
    }
    edits.apply_within(&source.text.code, range(method.node.span))
}
