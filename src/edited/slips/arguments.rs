//! Calls that are given too few arguments, too many, or one that the block cannot use.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Slips, did_you_mean_text, vocabulary};
use crate::blocks::{self, Form, Row, Slot};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::builtins;
use crate::edited::calls::is_block;
use crate::edited::program::{Call, Meaning, TermId, TermKind, UnitId, Usage};

impl Slips<'_> {
    pub(super) fn arguments(&mut self) {
        let program = self.program;
        let mut counts: HashMap<_, RangeInclusive<usize>> = HashMap::new();
        for row in blocks::rows().filter(|row| row.meaning != blocks::Meaning::NoBlock) {
            let count = row.slots.len() + usize::from(is_hat(row));
            let known =
                counts.entry((row.name, row.form == Form::Function)).or_insert(count..=count);
            *known = count.min(*known.start())..=count.max(*known.end());
        }
        for call in program.calls.iter().filter(|it| it.arguments.iter().all(|it| !it.is_spread)) {
            if let Some(row) = builtins::row(program, call).filter(|row| row.form != Form::Getter) {
                match counts.get(&(row.name, row.form == Form::Function)) {
                    Some(counts) if !counts.contains(&call.arguments.len()) => {
                        self.miscounted(call, row)
                    }
                    _ => {
                        let given = row.slots.iter().zip(&call.arguments);
                        given.for_each(|(&slot, it)| self.argument(row, slot, it.value));
                    }
                }
                self.usage(call, row);
            } else if let &Meaning::Function(unit) = program.meaning(call.callee) {
                self.custom_block(call, unit);
            }
        }
        for write in program.writes.iter().filter(|write| !write.reads_first) {
            if let Meaning::Builtin(name) = program.meaning(write.target)
                && let Some(row @ &Row { slots: &[slot], .. }) = blocks::setter(name)
            {
                self.argument(row, slot, write.value);
            }
        }
    }

    fn miscounted(&mut self, call: &Call, row: &Row) {
        let (name, given) = (row.name, call.arguments.len());
        let wanted = row.slots.len() + usize::from(is_hat(row));
        let message = format!("`{name}` takes {}, and is given {given}", arguments(wanted));
        let starts_with_text =
            call.arguments.first().is_some_and(|it| self.program.text(it.value).is_some());
        let hint = match (name, given) {
            ("say" | "think", 2) => {
                format!("For a bubble that goes away, write `yield* this.{name}For(…)`.")
            }
            ("goTo", 1) if starts_with_text => {
                "To go to a sprite, write `this.goToSprite(…)`.".to_owned()
            }
            _ => format!("Write `{}`.", signature(row)),
        };
        let slip = match is_hat(row) && given < wanted {
            true => Diagnostic::error(Code::WrongArguments, message),
            false => Diagnostic::warning(Code::WrongArguments, message),
        };
        self.report_term(call.callee, slip.hint(hint));
    }

    fn custom_block(&mut self, call: &Call, unit: UnitId) {
        let method = &self.program.units[unit];
        let (given, wanted) = (call.arguments.len(), method.parameters.len());
        // A parameter that is not documented may well be optional.
        let is_needed = |name: &Option<String>| {
            let names =
                |line: &String| name.as_ref().is_some_and(|it| line.contains(&format!("}} {it}")));
            method.doc.iter().any(names)
        };
        let is_wrong = given > wanted && !method.has_rest
            || method.parameters.iter().skip(given).any(is_needed);
        if is_wrong && is_block(self.program, unit) {
            let message =
                format!("`{}` takes {}, and is given {given}", method.name, arguments(wanted));
            let names: Vec<_> =
                method.parameters.iter().map(|it| it.as_deref().unwrap_or("…")).collect();
            let hint = format!("It is declared as `{}({})`.", method.name, names.join(", "));
            self.report_term(
                call.callee,
                Diagnostic::warning(Code::WrongArguments, message).hint(hint),
            );
        }
    }

    fn usage(&mut self, call: &Call, row: &Row) {
        let name = row.name;
        let slip = match call.usage {
            Usage::Delegated(_) if !row.gives_steps() && row.gives == blocks::Gives::Nothing => {
                Diagnostic::error(
                    Code::MisusedMember,
                    format!("`{name}` does not wait, so `yield*` cannot run it"),
                )
                .hint("Take the `yield*` away.")
            }
            Usage::Discarded if is_hat(row) => {
                Diagnostic::warning(Code::NoEffect, "this script never starts")
                    .hint("Move it into the class's `static scripts`.")
            }
            _ => return,
        };
        self.report_term(call.callee, slip);
    }

    fn argument(&mut self, row: &Row, slot: Slot, value: TermId) {
        let program = self.program;
        let warning = |message: String| Diagnostic::warning(Code::WrongArguments, message);
        let is_condition = match program.terms[value].kind {
            TermKind::Binary(operator, ..) => !operator.may_short_circuit(),
            TermKind::Unary(..) | TermKind::Boolean(_) => true,
            TermKind::Call(call) => builtins::row(program, &program.calls[call]).is_some(),
            _ => matches!(program.meaning(value), Meaning::Builtin(_) | Meaning::Slot(..)),
        };
        if row.name == "waitUntil" && is_condition {
            let slip = Diagnostic::error(
                Code::WrongArguments,
                "`waitUntil` needs a function, which it can ask again and again",
            );
            return self.report_term(value, slip.hint("Put `() =>` before the condition."));
        }
        let Some(text) = program.text(value) else { return };
        let slip = match (slot, vocabulary::choices(row, slot)) {
            (_, Some(choices)) if !choices.contains(&text) => {
                let otherwise = format!("Use one of {choices:?}.");
                warning(format!("`{}` does not know {text:?}", row.name))
                    .hint(did_you_mean_text(self.nearest(text, choices.iter().copied()), &otherwise))
            }
            (Slot::Color(_), _) if !is_color(text) && !is_number(text) => {
                let example = text.parse().unwrap_or(svgtypes::Color::red());
                let svgtypes::Color { red, green, blue, .. } = example;
                warning(format!("{text:?} is no colour that Scratch knows, and counts as black"))
                    .hint(format!("Give its red, green and blue, as in \"#{red:02x}{green:02x}{blue:02x}\"."))
            }
            (Slot::Number(_), _) if !is_number(text) => {
                warning(format!("`{}` needs a number here, and {text:?} counts as 0", row.name))
                    .hint("Give a number. To use a variable, write it with no quotes, as in `this.vars.speed`.")
            }
            (Slot::List, _) if row.form == Form::Function => {
                warning(format!("`{}` needs the list itself, and not its name", row.name))
                    .hint("Write it as in `this.lists.scores`, or `this.globalLists.scores`.")
            }
            _ => return,
        };
        self.report_term(value, slip);
    }
}

fn is_hat(row: &Row) -> bool {
    matches!(row.meaning, blocks::Meaning::Hat(_))
}

fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        _ => format!("{count} arguments"),
    }
}

/// Such as `this.goTo(x, y)`.
fn signature(row: &Row) -> String {
    let word = |slot: &Slot| match slot {
        Slot::Object(_) => "sprite".to_owned(),
        Slot::Message(_) => "message".to_owned(),
        Slot::Sound(_) => "sound".to_owned(),
        Slot::Key(_) => "key".to_owned(),
        _ => slot.name().to_lowercase(),
    };
    let script = is_hat(row).then(|| "function* () { … }".to_owned());
    let inputs: Vec<_> = row.slots.iter().map(word).chain(script).collect();
    let this = if row.form == Form::Method { "this." } else { "" };
    format!("{this}{}({})", row.name, inputs.join(", "))
}

fn is_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').filter(|digits| [3, 6].contains(&digits.len()));
    digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// An empty slot is how Scratch's users write 0.
fn is_number(text: &str) -> bool {
    let text = text.trim();
    text.is_empty()
        || text.parse::<f64>().is_ok()
        || ["0x", "0b", "0o"].iter().any(|it| text.starts_with(it))
}
