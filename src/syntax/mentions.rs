//! The names that some code mentions, by which the linker tells what it uses.

use std::collections::HashSet;

use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::nodes::string;

/// No member of the runtime has a longer name.
const LONGEST_WORD: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// Members, imported names, keys and strings.
    words: HashSet<String>,
    /// Whether the code may use what it does not name.
    pub is_open: bool,
}

impl Mentions {
    pub fn of(node: &impl VisitWith<Self>) -> Self {
        let mut mentions = Self::default();
        node.visit_with(&mut mentions);
        mentions
    }

    pub fn merge(&mut self, other: Self) {
        self.words.extend(other.words);
        self.is_open |= other.is_open;
    }

    pub fn contains(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn may_use(&self, word: &str) -> bool {
        self.is_open || self.contains(word)
    }

    fn add(&mut self, word: &str) {
        if word.len() <= LONGEST_WORD && !self.contains(word) {
            self.words.insert(word.to_owned());
        }
    }
}

fn has_computed_key(member: &MemberExpr) -> bool {
    member.prop.as_computed().is_some_and(|key| string(&key.expr).is_none())
}

impl Visit for Mentions {
    fn visit_member_expr(&mut self, member: &MemberExpr) {
        self.is_open |= member.obj.is_this() && has_computed_key(member);
        member.visit_children_with(self);
    }

    /// `sprite[name]()`
    fn visit_callee(&mut self, callee: &Callee) {
        let member = callee.as_expr().and_then(|it| it.unwrap_parens().as_member());
        self.is_open |= member.is_some_and(has_computed_key);
        callee.visit_children_with(self);
    }

    /// A member or a key.
    fn visit_ident_name(&mut self, name: &IdentName) {
        self.add(&name.sym);
    }

    fn visit_private_name(&mut self, private: &PrivateName) {
        self.add(&private.name);
    }

    fn visit_prop(&mut self, property: &Prop) {
        match property {
            Prop::Shorthand(name) => self.add(&name.sym),
            _ => property.visit_children_with(self),
        }
    }

    /// `const { tempo } = this`
    fn visit_assign_pat_prop(&mut self, property: &AssignPatProp) {
        self.add(&property.key.sym);
        property.value.visit_with(self);
    }

    fn visit_import_named_specifier(&mut self, specifier: &ImportNamedSpecifier) {
        match &specifier.imported {
            Some(name) => self.add(&name.atom()),
            None => self.add(&specifier.local.sym),
        }
    }

    fn visit_export_named_specifier(&mut self, specifier: &ExportNamedSpecifier) {
        self.add(&specifier.orig.atom());
    }

    fn visit_str(&mut self, text: &Str) {
        self.add(text.value.as_str().unwrap_or_default());
    }

    fn visit_tpl_element(&mut self, text: &TplElement) {
        self.add(&text.raw);
    }
}
