//! Writes terms.

use super::ast::{self, Js, Postfix};
use super::{Emitter, map};
use crate::analysis::PlannedCall;
use crate::analysis::types::Type;
use crate::blocks::VARIABLES;
use crate::call_graph::CallForm;
use crate::ir::{RoutineId, STAGE, SpriteId};
use crate::select::{Cast, Term};

impl Emitter<'_> {
    pub(super) fn term(&mut self, term: &Term) -> Js {
        match term {
            Term::Literal(value) => ast::literal(value),
            &Term::Variable(id) => self.variable(id),
            &Term::VariableOf(id) if self.program.variables[id].owner == STAGE => {
                ast::this().dot(VARIABLES.global).dot(&self.names.keys[id])
            }
            &Term::VariableOf(id) => {
                let owner = self.original(self.program.variables[id].owner);
                owner.dot(VARIABLES.own).dot(&self.names.keys[id])
            }
            Term::Parameter(id) => ast::name(&self.parameters[id]),
            Term::Binary { left, operator, right } => {
                ast::binary(self.term(left), *operator, self.term(right))
            }
            Term::Deferred(value) => ast::arrow(self.term(value)),
            Term::Not(value) => ast::not(self.term(value)),
            Term::Opposite(value) => ast::minus(self.term(value)),
            Term::Cast { from, to, value } => self.cast(*from, *to, value),
            Term::Function { name, arguments } => {
                let arguments = self.terms(arguments);
                self.helper(name, arguments)
            }
            Term::Math { name, input } => ast::name("Math").dot(name).invoke([self.term(input)]),
            Term::Template { texts, values } => ast::template(texts, self.terms(values)),
            Term::Length(value) => self.term(value).dot("length"),
            Term::CharAt { text, index } => {
                self.term(text).dot("charAt").invoke([self.term(index)])
            }
            Term::Element { list, index } => self.variable(*list).at(self.term(index)),
            Term::LastElement { list } => {
                self.variable(*list).dot("at").invoke([ast::number(-1.0)])
            }
            Term::Property { of, name } => {
                of.map_or_else(ast::this, |of| self.original(of)).dot(name)
            }
            Term::Method { name, arguments, waits } => {
                let call = ast::this().dot(name).invoke(self.terms(arguments));
                if *waits { ast::yield_all(call) } else { call }
            }
            Term::Call { callee, arguments, planned } => self.call(*callee, arguments, *planned),
            Term::Library(call) => self.awaited_library_call(call),
        }
    }

    fn terms(&mut self, terms: &[Term]) -> Vec<Js> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn cast(&mut self, from: Type, to: Cast, value: &Term) -> Js {
        let value = self.term(value);
        let function = match to {
            Cast::NumberOrEmpty => return ast::plus(value),
            Cast::Number => self.function("toNumber"),
            Cast::Text => ast::name("String"),
            Cast::Boolean => self.function("toBoolean"),
            Cast::Value => self.function("toValue"),
        };
        self.remark(function, || map::why_cast(to, from)).invoke([value])
    }

    fn call(&mut self, callee: RoutineId, arguments: &[Term], planned: PlannedCall) -> Js {
        let arguments = self.terms(arguments);
        let mut method = ast::this().dot(&self.names.methods[callee]);
        match planned.form {
            CallForm::Direct => method.invoke(arguments),
            CallForm::WithoutRefresh => {
                ast::this().dot("withoutRefresh").invoke([method.invoke(arguments)])
            }
            CallForm::Yielding { warp, recurse } => {
                if warp {
                    method = ast::this().dot("warp").invoke([method]);
                }
                if recurse {
                    let depth = ast::number(planned.depth as f64);
                    let recurse = ast::this().dot("recurse");
                    method = self
                        .remark(recurse, || map::why_recurse(planned.depth))
                        .invoke([depth, method]);
                }
                ast::yield_all(method.invoke(arguments))
            }
        }
    }

    /// The stage, or a sprite as opposed to its clones.
    fn original(&self, sprite: SpriteId) -> Js {
        if sprite == STAGE {
            return ast::this().dot("stage");
        }
        ast::this().dot("sprite").invoke([ast::string(&self.program.sprites[sprite].name)])
    }
}
