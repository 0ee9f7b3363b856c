//! Reads expressions into terms, and calls into the table of calls.

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::reader::{Context, Reader, This};
use super::{Argument, Call, Operand, Shape, TermId, TermKind, UnitKind, Usage, Yield};
use crate::syntax::nodes::{callee, key_name, member_name, string};

/// `a.name(arguments)`, as `a` and the arguments.
fn method_call<'e>(call: &'e CallExpr, name: &str) -> Option<(&'e Expr, &'e [ExprOrSpread])> {
    let member = callee(call)?.as_member().filter(|member| member.prop.is_ident_with(name))?;
    Some((&member.obj, &call.args))
}

impl Reader<'_> {
    pub fn value(&mut self, expr: &Expr) -> TermId {
        self.used(expr, Usage::Value)
    }

    /// A value in a place where `yield*` could stand before it with no brackets.
    pub fn free_value(&mut self, expr: &Expr) -> TermId {
        let term = self.value(expr);
        if let TermKind::Call(call) = self.program.terms[term].kind
            && self.program.calls[call].place.span == expr.unwrap_parens().span()
        {
            self.program.calls[call].operand = Operand::Free;
        }
        term
    }

    pub fn used(&mut self, expr: &Expr, usage: Usage) -> TermId {
        let kind = match expr {
            Expr::Paren(inner) if usage == Usage::Value => return self.free_value(&inner.expr),
            Expr::Paren(inner) => return self.used(&inner.expr, usage),
            Expr::Ident(name) => return self.name(name),
            Expr::This(this) => return self.this(this.span),
            Expr::Member(member) => return self.member(member),
            Expr::Call(call) => return self.call(call, usage),
            Expr::Assign(assignment) => return self.assignment(assignment),
            Expr::Yield(inner) => return self.yielded(inner),
            Expr::Object(object) => return self.object(object),
            Expr::Class(class) => return self.class(class.ident.as_ref(), &class.class),
            Expr::Fn(_) | Expr::Arrow(_) => {
                let kind = self.function_kind();
                return self.function_of_kind(kind, expr);
            }
            Expr::OptChain(chain) => return self.optional(chain, usage),
            Expr::New(new) => {
                let callee = self.value(&new.callee);
                let arguments = new.args.as_deref().unwrap_or_default();
                return self.record(new.span, (callee, None), arguments, Shape::New, usage);
            }
            Expr::Seq(sequence) => {
                let (last, before) = sequence.exprs.split_last().expect("a sequence has parts");
                before.iter().for_each(|part| _ = self.used(part, Usage::Discarded));
                return self.used(last, usage);
            }
            Expr::Update(update) => {
                let target = self.value(&update.arg);
                let number = self.term(TermKind::Unary(UnaryOp::Plus, target), update.span);
                let one = self.term(TermKind::Number(1.0), update.span);
                let value = self.term(TermKind::Binary(BinaryOp::Add, number, one), update.span);
                self.store(target, value, true);
                return value;
            }
            Expr::Cond(conditional) => {
                self.value(&conditional.test);
                let usage = self.branch_usage(usage, expr.span());
                TermKind::Either(
                    self.used(&conditional.cons, usage),
                    self.used(&conditional.alt, usage),
                )
            }
            Expr::Bin(binary) if binary.op.may_short_circuit() => {
                let usage = self.branch_usage(usage, expr.span());
                TermKind::Binary(
                    binary.op,
                    self.value(&binary.left),
                    self.used(&binary.right, usage),
                )
            }
            Expr::Bin(binary) => {
                TermKind::Binary(binary.op, self.value(&binary.left), self.value(&binary.right))
            }
            Expr::Unary(unary) => TermKind::Unary(unary.op, self.value(&unary.arg)),
            Expr::Array(array) => {
                let items = array.elems.iter().flatten();
                TermKind::Array(items.map(|item| self.argument(item).value).collect())
            }
            Expr::SuperProp(member) => match (self.context.this, &member.prop) {
                (This::Instance(class), SuperProp::Ident(name)) => {
                    let base = self.term(TermKind::Super(class), member.obj.span);
                    TermKind::Member(base, Some(name.sym.to_string()))
                }
                _ => TermKind::Unknown,
            },
            Expr::Lit(Lit::Num(number)) => TermKind::Number(number.value),
            Expr::Lit(Lit::Bool(boolean)) => TermKind::Boolean(boolean.value),
            Expr::Lit(Lit::Null(_)) => TermKind::Undefined,
            _ => {
                self.context.exits += usize::from(expr.is_await_expr());
                expr.visit_children_with(self);
                let other = if expr.is_tpl() { TermKind::Template } else { TermKind::Unknown };
                string(expr).map_or(other, TermKind::Text)
            }
        };
        self.term(kind, expr.span())
    }

    /// In `yield* (a ? f() : g())`, neither call has a `yield*` of its own to change.
    fn branch_usage(&mut self, usage: Usage, span: Span) -> Usage {
        match usage {
            Usage::Delegated(_) | Usage::Finished(_) => {
                let place = self.place(span);
                if matches!(usage, Usage::Delegated(_)) {
                    self.current().yields.push(Yield { place, value: None, delegates: true });
                }
                Usage::Iterated
            }
            _ => usage,
        }
    }

    pub fn name(&mut self, name: &Ident) -> TermId {
        let kind = match &*name.sym {
            _ if name.ctxt != self.source.unresolved => TermKind::Variable(self.variable(name)),
            "undefined" => TermKind::Undefined,
            "NaN" => TermKind::Number(f64::NAN),
            "Infinity" => TermKind::Number(f64::INFINITY),
            global => TermKind::Global(global.to_owned()),
        };
        self.term(kind, name.span)
    }

    fn this(&mut self, span: Span) -> TermId {
        self.current().uses_this = true;
        match self.context.this {
            This::Instance(class) => self.term(TermKind::This(class), span),
            This::Object(object) => self.term(TermKind::Either(object, object), span),
            This::Unknown => self.term(TermKind::Unknown, span),
        }
    }

    pub fn member(&mut self, member: &MemberExpr) -> TermId {
        // Whoever takes `.next` of a result is stepping through it.
        let usage = if member.prop.is_ident_with("next") { Usage::Iterated } else { Usage::Value };
        let object = self.used(&member.obj, usage);
        member.prop.as_computed().inspect(|key| _ = self.value(&key.expr));
        self.term(TermKind::Member(object, member_name(&member.prop)), member.span)
    }

    fn optional(&mut self, chain: &OptChainExpr, usage: Usage) -> TermId {
        match &*chain.base {
            OptChainBase::Member(member) => self.member(member),
            OptChainBase::Call(call) => {
                let target = self.target(&call.callee);
                self.record(chain.span, target, &call.args, Shape::Other, usage)
            }
        }
    }

    fn yielded(&mut self, expr: &YieldExpr) -> TermId {
        self.context.exits += 1;
        let usage = if expr.delegate { Usage::Delegated(expr.span) } else { Usage::Value };
        let value = expr.arg.as_ref().map(|value| self.used(value, usage));
        match value {
            Some(value)
                if expr.delegate && matches!(self.program.terms[value].kind, TermKind::Call(_)) =>
            {
                value
            }
            _ => {
                let (place, delegates) = (self.place(expr.span), expr.delegate);
                self.current().yields.push(Yield { place, value, delegates });
                self.term(TermKind::Unknown, expr.span)
            }
        }
    }

    fn object(&mut self, object: &ObjectLit) -> TermId {
        // Its methods need a term for `this` before there is one for the object.
        let this = self.term(TermKind::Unknown, object.span);
        let entries = object.props.iter().filter_map(|property| match property {
            PropOrSpread::Spread(spread) => {
                let source = self.value(&spread.expr);
                Some((None, self.term(TermKind::Member(source, None), spread.span())))
            }
            PropOrSpread::Prop(property) => self.property(property, this),
        });
        let entries = entries.collect();
        let term = self.term(TermKind::Object(entries), object.span);
        self.program.terms[this].kind = TermKind::Either(term, term);
        term
    }

    fn property(&mut self, property: &Prop, this: TermId) -> Option<(Option<String>, TermId)> {
        let (key, function) = match property {
            Prop::Shorthand(name) => return Some((Some(name.sym.to_string()), self.name(name))),
            Prop::KeyValue(pair) => {
                pair.key.as_computed().inspect(|key| _ = self.value(&key.expr));
                return Some((key_name(&pair.key), self.free_value(&pair.value)));
            }
            Prop::Method(method) => (&method.key, &method.function),
            Prop::Getter(getter) => (&getter.key, &getter.function),
            Prop::Setter(setter) => (&setter.key, &setter.function),
            Prop::Assign(_) => return None,
        };
        let kind = match self.function_kind() {
            UnitKind::Lambda => UnitKind::ObjectMethod,
            kind => kind,
        };
        let name = key_name(key);
        let mut head = self.head(kind, name.as_deref().unwrap_or_default(), key.span());
        head.this = This::Object(this);
        head.star = property.is_method().then(|| key.span_lo());
        let unit = self.function(head, function);
        Some((name, self.term(TermKind::Function(unit), property.span())))
    }

    pub fn function_expression(&mut self, kind: UnitKind, expr: &FnExpr) -> TermId {
        let function = self.keyword_function(kind, expr.ident.as_ref(), &expr.function);
        expr.ident.as_ref().inspect(|name| self.declare(name, Some(function)));
        function
    }

    fn function_of_kind(&mut self, kind: UnitKind, expr: &Expr) -> TermId {
        let arrow = match expr.unwrap_parens() {
            Expr::Fn(function) => return self.function_expression(kind, function),
            Expr::Arrow(arrow) => arrow,
            _ => return self.value(expr),
        };
        let head = self.head(kind, "", arrow.span.with_hi(arrow.body.span_lo() - BytePos(1)));
        let unit = self.unit(head, false, |reader| {
            reader.parameters(arrow.params.iter());
            match &*arrow.body {
                ArrowFunctionBody::FunctionBody(body) => body.visit_with(reader),
                ArrowFunctionBody::Expr(body) => {
                    let value = reader.value(body);
                    reader.current().returns.push(value);
                }
            }
        });
        self.current().uses_this |= self.program.units[unit].uses_this;
        self.term(TermKind::Function(unit), arrow.span)
    }

    /// What is called, and the `this` that it gets.
    fn target(&mut self, callee: &Expr) -> (TermId, Option<TermId>) {
        let term = self.value(callee);
        match self.program.terms[term].kind {
            TermKind::Member(object, _) => (term, Some(object)),
            _ => (term, None),
        }
    }

    fn call(&mut self, call: &CallExpr, usage: Usage) -> TermId {
        let Some(function) = callee(call) else {
            call.args.visit_with(self);
            return self.term(TermKind::Unknown, call.span);
        };
        if let Some((_, [steps])) = method_call(call, "withoutRefresh") {
            return self.used(&steps.expr, Usage::Finished(call.span));
        }
        let head = call.callee.span();
        let (mut block, mut receiver, mut depth, mut warp) = (function, None, None, false);
        if let Some((sprite, [count, inner])) =
            block.as_call().and_then(|it| method_call(it, "recurse"))
        {
            (block, receiver, depth) = (&*inner.expr, Some(sprite), Some(self.value(&count.expr)));
        }
        if let Some((sprite, [inner])) = block.as_call().and_then(|it| method_call(it, "warp")) {
            (block, receiver, warp) = (&*inner.expr, Some(sprite), true);
        }
        if let Some(receiver) = receiver {
            let target = (self.value(block), Some(self.value(receiver)));
            let shape = Shape::Wrapped { head, depth, warp };
            return self.record(call.span, target, &call.args, shape, usage);
        }
        if let Some((function, [receiver, arguments @ ..])) = method_call(call, "call") {
            let target = (self.value(function), Some(self.value(&receiver.expr)));
            let end = arguments.first().map_or(call.span.hi - BytePos(1), Spanned::span_lo);
            return self.record(
                call.span,
                target,
                arguments,
                Shape::Explicit(head.with_hi(end)),
                usage,
            );
        }
        if let Some((function, [receiver, arguments @ ..])) = method_call(call, "apply") {
            let target = (self.value(function), Some(self.value(&receiver.expr)));
            let spread = |it: &ExprOrSpread| ExprOrSpread { spread: Some(it.span()), ..it.clone() };
            let arguments: Vec<_> = arguments.iter().map(spread).collect();
            return self.record(call.span, target, &arguments, Shape::Other, usage);
        }
        let target = self.target(function);
        let is_hat = function.as_ident().is_some_and(|name| self.hats.contains(&name.to_id()));
        if !is_hat && !self.context.in_scripts {
            return self.record(call.span, target, &call.args, Shape::Direct(head), usage);
        }
        let term = self.record(call.span, target, &[], Shape::Direct(head), usage);
        let id = self.program.calls.len() - 1;
        for (index, argument) in call.args.iter().enumerate() {
            let kind =
                if index + 1 == call.args.len() { UnitKind::Script } else { UnitKind::Fixed };
            let value = self.function_of_kind(kind, &argument.expr);
            self.program.calls[id].arguments.push(Argument { value, is_spread: false });
        }
        term
    }

    fn argument(&mut self, argument: &ExprOrSpread) -> Argument {
        if argument.spread.is_none() {
            return Argument { value: self.free_value(&argument.expr), is_spread: false };
        }
        let items = self.used(&argument.expr, Usage::Iterated);
        Argument {
            value: self.term(TermKind::Member(items, None), argument.span()),
            is_spread: true,
        }
    }

    fn record(
        &mut self,
        span: Span,
        (callee, receiver): (TermId, Option<TermId>),
        arguments: &[ExprOrSpread],
        shape: Shape,
        usage: Usage,
    ) -> TermId {
        let whole = if let Usage::Finished(whole) = usage { whole } else { span };
        let operand = Operand::within(self.context.statement, whole);
        let arguments = arguments.iter().map(|argument| self.argument(argument)).collect();
        let Context { unit, depth, statement_end, .. } = self.context;
        let place = self.place(span);
        let call = Call {
            unit,
            place,
            callee,
            receiver,
            arguments,
            depth,
            statement_end,
            shape,
            usage,
            operand,
        };
        self.program.calls.push(call);
        self.term(TermKind::Call(self.program.calls.len() - 1), span)
    }
}
