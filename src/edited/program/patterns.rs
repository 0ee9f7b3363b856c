//! Reads what values are given to: declarations, parameters, assignments and their patterns.

use swc_common::{Span, Spanned};
use swc_ecma_ast::*;

use super::reader::Reader;
use super::{Pattern, TermId, TermKind, Write};
use crate::syntax::destructuring;
use crate::syntax::nodes::key_name;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding {
    Declaration,
    Assignment,
}

impl Reader<'_> {
    pub fn parameters<'p>(&mut self, patterns: impl Iterator<Item = &'p Pat>) {
        for (index, pattern) in patterns.enumerate() {
            let value = self.term(TermKind::Parameter(self.context.unit, index), pattern.span());
            self.current().parameters.push(pattern.as_ident().map(|name| name.sym.to_string()));
            self.current().has_rest = pattern.is_rest();
            self.bind(pattern, value);
        }
    }

    pub fn bind(&mut self, pattern: &Pat, value: TermId) {
        self.pattern(pattern, value, Binding::Declaration);
    }

    pub fn assign_pattern(&mut self, pattern: &Pat, value: TermId) {
        self.pattern(pattern, value, Binding::Assignment);
    }

    pub fn assignment(&mut self, assignment: &AssignExpr) -> TermId {
        let value = self.free_value(&assignment.right);
        let target = match &assignment.left {
            AssignTarget::Simple(SimpleAssignTarget::Ident(name)) => self.name(name),
            AssignTarget::Simple(SimpleAssignTarget::Member(member)) => self.member(member),
            AssignTarget::Simple(SimpleAssignTarget::Paren(inner)) => self.value(&inner.expr),
            AssignTarget::Pat(AssignTargetPat::Object(pattern)) => {
                self.object_pattern(pattern, value, Binding::Assignment);
                return value;
            }
            AssignTarget::Pat(AssignTargetPat::Array(pattern)) => {
                self.array_pattern(pattern, value, Binding::Assignment);
                return value;
            }
            _ => return value,
        };
        let operator = assignment.op.to_update().filter(|operator| !operator.may_short_circuit());
        let value = operator.map_or(value, |operator| {
            self.term(TermKind::Binary(operator, target, value), assignment.span)
        });
        self.store(target, value, operator.is_some());
        value
    }

    pub fn store(&mut self, target: TermId, value: TermId, reads_first: bool) {
        match self.program.terms[target].kind {
            TermKind::Variable(variable) => self.program.variables[variable].values.push(value),
            TermKind::Member(..) => self.program.writes.push(Write { target, value, reads_first }),
            _ => {}
        }
    }

    fn pattern(&mut self, pattern: &Pat, value: TermId, binding: Binding) {
        match pattern {
            Pat::Ident(name) => self.named(name, value, binding),
            Pat::Object(pattern) => self.object_pattern(pattern, value, binding),
            Pat::Array(pattern) => self.array_pattern(pattern, value, binding),
            Pat::Rest(rest) => self.pattern(&rest.arg, value, binding),
            Pat::Assign(default) => {
                let value = self.or_default(value, Some(&default.right));
                self.pattern(&default.left, value, binding);
            }
            Pat::Expr(target) => {
                let target = self.value(target);
                self.store(target, value, false);
            }
            Pat::Invalid(_) => {}
        }
    }

    fn named(&mut self, name: &Ident, value: TermId, binding: Binding) {
        if binding == Binding::Declaration {
            return self.declare(name, Some(value));
        }
        let target = self.name(name);
        self.store(target, value, false);
    }

    fn or_default(&mut self, value: TermId, default: Option<&Expr>) -> TermId {
        let Some(default) = default else { return value };
        let other = self.value(default);
        self.term(TermKind::Either(value, other), default.span())
    }

    fn array_pattern(&mut self, pattern: &ArrayPat, value: TermId, binding: Binding) {
        // `[a, b] = [b, a]` gives each target its own value.
        let items = match &self.program.terms[value].kind {
            TermKind::Array(items) if items.len() == pattern.elems.len() => Some(items.clone()),
            _ => None,
        };
        for (index, element) in pattern.elems.iter().enumerate() {
            let Some(element) = element else { continue };
            let item = match &items {
                _ if element.is_rest() => self.copy(value, element.span()),
                Some(items) => items[index],
                None => self.term(TermKind::Member(value, None), element.span()),
            };
            self.pattern(element, item, binding);
        }
    }

    fn object_pattern(&mut self, pattern: &ObjectPat, value: TermId, binding: Binding) {
        let (span, declined) = match (destructuring::admit(pattern), binding) {
            (Err(declined), _) => (declined.span, Some(declined.shape)),
            (Ok(_), Binding::Assignment) => (pattern.span, Some("the form of an assignment")),
            (Ok(_), Binding::Declaration) => (pattern.span, None),
        };
        let (unit, place) = (self.context.unit, self.place(span));
        self.program.declined_patterns.extend(declined.map(|shape| Pattern { unit, place, shape }));
        for property in &pattern.props {
            // In a declined pattern, any target may get any member.
            let read = |reader: &mut Self, key: Option<String>, span| {
                reader.term(TermKind::Member(value, key.filter(|_| declined.is_none())), span)
            };
            match property {
                ObjectPatProp::Assign(shorthand) => {
                    let member =
                        read(self, Some(shorthand.key.sym.to_string()), shorthand.key.span);
                    let member = self.or_default(member, shorthand.value.as_deref());
                    self.named(&shorthand.key, member, binding);
                }
                ObjectPatProp::KeyValue(pair) => {
                    pair.key.as_computed().inspect(|key| _ = self.value(&key.expr));
                    let member = read(self, key_name(&pair.key), pair.key.span());
                    self.pattern(&pair.value, member, binding);
                }
                ObjectPatProp::Rest(rest) => {
                    let copy = self.copy(value, rest.span);
                    self.pattern(&rest.arg, copy, binding);
                }
            }
        }
    }

    /// A new object that may hold any member of `value`.
    fn copy(&mut self, value: TermId, span: Span) -> TermId {
        let any = self.term(TermKind::Member(value, None), span);
        self.term(TermKind::Object(vec![(None, any)]), span)
    }
}
