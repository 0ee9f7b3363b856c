//! What a library's code may do to a project, judged by the members that it names.

use std::collections::HashSet;

use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::compiled::{Entry, Library, Part};
use crate::blocks::{self, Trait};
use crate::call_graph::components;
use crate::declarations::Effects;
use crate::syntax::nodes::{callee, key_name, member_name, string};

/// The members of a sprite's host that neither see nor change anything of the project.
const QUIET_HOST: [&str; 9] = [
    "print",
    "printError",
    "fail",
    "now",
    "random",
    "storage",
    "scriptState",
    "projectState",
    "onStop",
];
/// The methods of a scope whose first argument names what they write.
const WRITERS: [&str; 3] = ["set", "setList", "define"];

/// Adds to each block's effects those of the code that it uses, and of the code that always runs.
/// `opaque` is from [`lets_sprite_out`]. It holds for all blocks, as one function may keep the
/// sprite for another.
pub fn add(library: &mut Library, module: &Module, opaque: bool) {
    let by_part = of_parts(&module.body, &library.parts);
    let mut shared = Effects { opaque, ..Effects::default() };
    shared.absorb(library.roots.iter().map(|&root| &by_part[root]));
    for Entry { declaration, part } in &mut library.blocks {
        declaration.effects.absorb([&shared, &by_part[*part]].into_iter());
    }
}

/// For each item, its own effects and those of all that it uses.
fn of_parts(items: &[ModuleItem], parts: &[Part]) -> Vec<Effects> {
    let mut effects: Vec<Effects> = items.iter().map(of).collect();
    let uses = parts.iter().enumerate();
    let edges = uses.flat_map(|(index, part)| part.uses.iter().map(move |&used| (index, used)));
    for members in components(parts.len(), edges) {
        let reached = members.iter().flat_map(|&member| &parts[member].uses);
        let mut shared = Effects::default();
        shared.absorb(reached.chain(&members).map(|&part| &effects[part]));
        members.into_iter().for_each(|member| effects[member].clone_from(&shared));
    }
    effects
}

fn of(item: &ModuleItem) -> Effects {
    let mut finder = Finder(Effects::default());
    item.visit_with(&mut finder);
    finder.0
}

struct Finder(Effects);

impl Finder {
    fn member(&mut self, name: Option<String>) {
        let Some(row) = name.and_then(|name| blocks::member(&name)) else { return };
        self.0.writes_any |= row.is(Trait::HoldsData);
        self.0.senses_color |= row.is(Trait::SensesColor);
        self.0.senses_touching |= row.is(Trait::Touches);
    }
}

impl Visit for Finder {
    fn visit_member_prop(&mut self, property: &MemberProp) {
        self.member(member_name(property));
        property.visit_children_with(self);
    }

    fn visit_object_pat_prop(&mut self, property: &ObjectPatProp) {
        self.member(match property {
            ObjectPatProp::KeyValue(pair) => key_name(&pair.key),
            ObjectPatProp::Assign(shorthand) => Some(shorthand.key.sym.to_string()),
            ObjectPatProp::Rest(_) => None,
        });
        property.visit_children_with(self);
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        if let Some(method) = callee(call).and_then(Expr::as_member)
            && is_one_of(method, &WRITERS)
            && let Some(name) = call.args.first().and_then(|first| string(&first.expr))
        {
            self.0.writes.push(name);
        }
        call.visit_children_with(self);
    }
}

/// Whether any of `sprites`, which are parameters, is used for more than a quiet member.
pub fn lets_sprite_out(module: &Module, sprites: &HashSet<Id>) -> bool {
    let mut escape = Escape { sprites, found: false };
    module.visit_with(&mut escape);
    escape.found
}

struct Escape<'a> {
    sprites: &'a HashSet<Id>,
    found: bool,
}

impl Visit for Escape<'_> {
    fn visit_ident(&mut self, name: &Ident) {
        self.found |= self.sprites.contains(&name.to_id()) || name.sym == "arguments";
    }

    fn visit_binding_ident(&mut self, _: &BindingIdent) {}

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        let is_quiet = match &*member.obj {
            Expr::Ident(_) => member_name(&member.prop)
                .and_then(|name| blocks::member(&name))
                .is_some_and(|row| row.is(Trait::Quiet)),
            Expr::Member(host) => {
                host.obj.is_ident() && is_one_of(host, &["host"]) && is_one_of(member, &QUIET_HOST)
            }
            _ => false,
        };
        if !is_quiet {
            member.visit_children_with(self);
        }
    }
}

fn is_one_of(member: &MemberExpr, names: &[&str]) -> bool {
    member_name(&member.prop).is_some_and(|name| names.contains(&name.as_str()))
}
