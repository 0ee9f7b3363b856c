//! Members of a sprite's class that the runtime will not find: `static script = [`, `static vars`,
//! or a method that a later one hides.

use std::collections::HashMap;

use swc_common::Spanned;
use swc_ecma_ast::{ClassMember, ClassProp, Expr, MethodKind};

use super::Slips;
use crate::blocks;
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::edited::program::{FileId, Meaning, Place};
use crate::syntax::nodes::{callee, default_class, key_name};

impl Slips<'_> {
    pub(super) fn classes(&mut self) {
        let program = self.program;
        for (file, module) in program.files.iter().enumerate() {
            let exported = module.exports.get("default").map(|&term| program.meaning(term));
            if matches!(exported, Some(&Meaning::Class(class)) if program.classes[class].is_sprite)
                && let Some((_, class)) = default_class(&module.source.module)
            {
                self.class(file, &class.body);
            }
        }
    }

    fn class(&mut self, file: FileId, members: &[ClassMember]) {
        let mut seen = HashMap::new();
        for member in members {
            let (key, is_static) = match member {
                ClassMember::ClassProp(field) => (&field.key, field.is_static),
                ClassMember::Method(method) if method.kind == MethodKind::Method => {
                    (&method.key, method.is_static)
                }
                _ => continue,
            };
            let (Some(name), place) = (key_name(key), Place { file, span: key.span() }) else {
                continue;
            };
            if let Some(slip) =
                member.as_class_prop().and_then(|field| self.field(file, field, &name))
            {
                self.report(place, slip);
            }
            if let Some(earlier) = seen.insert((name.clone(), is_static), place) {
                let slip = Diagnostic::warning(
                    Code::NoEffect,
                    format!("`{name}` is declared twice, and only the last one counts"),
                )
                .label(self.program.label(place, ""))
                .label(self.program.label(earlier, "this one is lost"));
                self.found.others.push(slip.hint("Join the two, or rename one of them."));
            }
        }
    }

    fn field(&mut self, file: FileId, field: &ClassProp, name: &str) -> Option<Diagnostic> {
        let value = field.value.as_deref()?.unwrap_parens();
        let warning = |message: &str| Diagnostic::warning(Code::NoEffect, message);
        // The value may be wrapped in a call that tells editors its type.
        let value = value.as_call().and_then(|call| call.args.last()).map_or(value, |it| &it.expr);
        if let Some(array) = value.as_array() {
            let items = || array.elems.iter().flatten().map(|item| item.expr.unwrap_parens());
            if name == "scripts" && field.is_static {
                for bare in items().filter(|item| item.is_fn_expr() || item.is_arrow()) {
                    let slip = warning("this script has no hat, so it never starts");
                    let hint = "Give it one, as in `whenFlagClicked(function* () { … })`.";
                    self.report(Place { file, span: bare.span() }, slip.hint(hint));
                }
            } else if items().any(is_hat) && (name == "scripts" || !self.read.contains(name)) {
                return Some(
                    warning("these scripts never start").hint("Write `static scripts =`."),
                );
            }
        }
        let table = nearest(name, ["vars", "lists"]).or((name == "variables").then_some("vars"))?;
        let is_lost = if name == table { field.is_static } else { !self.read.contains(name) };
        (value.is_object() && is_lost).then(|| {
            warning(&format!("the sprite does not get these as its `{table}`"))
                .hint(format!("Write `{table} = {{`, with no `static`."))
        })
    }
}

fn is_hat(item: &Expr) -> bool {
    let name = item.as_call().and_then(callee).and_then(Expr::as_ident);
    let row = name.and_then(|name| blocks::export(&name.sym));
    row.is_some_and(|row| matches!(row.meaning, blocks::Meaning::Hat(_)))
}
