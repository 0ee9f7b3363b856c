//! Costumes, sounds, sprites, keys and messages that do not exist. Scratch allows all of these, so
//! a project may have had them before it was built.

use indexmap::IndexSet;

use super::vocabulary::KEYS;
use super::{Slips, did_you_mean_text};
use crate::blocks::{Form, Slot, TURBOWARP_KEYS, Trait};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::builtins;
use crate::edited::program::{Call, ClassId, Meaning, Store, TermId};

impl Slips<'_> {
    pub(super) fn names(&mut self) {
        let program = self.program;
        let (mut sent, mut received) = (Vec::new(), Vec::new());
        for call in &program.calls {
            let Some(row) = builtins::possible_row(program, call) else { continue };
            let is_certain = builtins::row(program, call).is_some();
            for (&slot, argument) in row.slots.iter().zip(&call.arguments) {
                match (slot, program.text(argument.value)) {
                    (Slot::Message(_), _) if row.is(Trait::Sends) => sent.push(argument.value),
                    (Slot::Message(_), _) => received.push(argument.value),
                    (_, Some(text)) if is_certain => {
                        let slip = self.name(call, slot, text);
                        slip.into_iter().for_each(|slip| self.report_term(argument.value, slip));
                    }
                    _ => {}
                }
            }
        }
        self.messages(&sent, &received, "receives", "Add a script with `whenReceived`.");
        self.messages(&received, &sent, "sends", "Send it with `this.broadcast(…)`.");
    }

    fn name(&self, call: &Call, slot: Slot, text: &str) -> Option<Diagnostic> {
        let (program, manifest) = (self.program, self.manifest);
        let class = || match program.meaning(call.receiver?) {
            &Meaning::Instance(class) => Some(class),
            _ => None,
        };
        let running = |class: ClassId| manifest.running(program, class);
        let (code, noun, known): (_, _, Vec<&IndexSet<String>>) = match slot {
            Slot::Costume(_) => (
                Code::UnknownCostume,
                "costume",
                running(class()?).map(|it| &it.costume_names).collect(),
            ),
            Slot::Backdrop(_) => {
                (Code::UnknownCostume, "backdrop", vec![&manifest.stage().costume_names])
            }
            Slot::Sound(_) => {
                (Code::UnknownSound, "sound", running(class()?).map(|it| &it.sounds).collect())
            }
            Slot::Object(_) => (Code::UnknownSprite, "sprite", vec![&manifest.sprite_names]),
            Slot::Key(_) => return self.key(text),
            Slot::Variable => return self.monitored(class()?, Store::Variables, text),
            Slot::List => return self.monitored(class()?, Store::Lists, text),
            _ => return None,
        };
        let is_special = match slot {
            Slot::Object(_) => text.starts_with('_') && text.ends_with('_'),
            _ => {
                let choice = text.strip_suffix(noun).unwrap_or_default();
                matches!(choice, "next " | "previous " | "random ")
                    || text.trim().parse::<f64>().is_ok()
            }
        };
        // A hat finds its backdrop in any letter case.
        let is_hat = builtins::row(program, call).is_some_and(|row| row.form == Form::Function);
        let in_any_case = || known[0].iter().any(|it| it.to_uppercase() == text.to_uppercase());
        if is_hat && code == Code::UnknownCostume && in_any_case() {
            return None;
        }
        if is_special || known.is_empty() || known.iter().any(|names| names.contains(text)) {
            return None;
        }
        let special = ["_edge_", "_mouse_"].into_iter().filter(|_| code == Code::UnknownSprite);
        let near = self.nearest(text, known.into_iter().flatten().map(|it| &**it).chain(special));
        let hint = did_you_mean_text(near, &format!("project.js lists the name of each {noun}."));
        Some(Diagnostic::warning(code, format!("there is no {noun} {text:?}")).hint(hint))
    }

    fn key(&self, key: &str) -> Option<Diagnostic> {
        let settings = self.program.property(self.manifest.root, "settings");
        let is_turbowarp = settings.and_then(|it| self.program.property(it, "turboWarp")).is_some();
        let is_known = KEYS.contains(&key) || (is_turbowarp && TURBOWARP_KEYS.contains(&key));
        (key.chars().count() > 1 && !is_known).then(|| {
            let words = key.to_lowercase();
            let has_its_words = |name: &&str| name.split(' ').all(|word| words.contains(word));
            let is_its_start = |name: &&str| name.split(' ').next() == Some(&words);
            let near = KEYS.into_iter().find(|it| has_its_words(it) || is_its_start(it));
            let otherwise = format!("Use a letter, a digit, or one of {KEYS:?}.");
            Diagnostic::warning(Code::UnknownKey, format!("Scratch has no key {key:?}"))
                .hint(did_you_mean_text(near.or_else(|| self.nearest(key, KEYS)), &otherwise))
        })
    }

    /// For the blocks that show or hide a monitor.
    fn monitored(&self, class: ClassId, store: Store, name: &str) -> Option<Diagnostic> {
        let first = self.manifest.indices_running(self.program, class).next()?;
        self.unknown_in_scratch(first, store, name)
    }

    /// Reports each of `mentions` whose message is that of none of `others`.
    fn messages(&mut self, mentions: &[TermId], others: &[TermId], verb: &str, remedy: &str) {
        let program = self.program;
        // A computed message may be any.
        let others: Option<IndexSet<_>> = others.iter().map(|&term| program.text(term)).collect();
        let Some(others) = others else { return };
        let known: IndexSet<_> = others.iter().map(|text| text.to_uppercase()).collect();
        for &term in mentions {
            if let Some(text) = program.text(term).filter(|it| !known.contains(&it.to_uppercase()))
            {
                let hint = did_you_mean_text(self.nearest(text, others.iter().copied()), remedy);
                let message = format!("no script {verb} the message {text:?}");
                self.report_term(
                    term,
                    Diagnostic::warning(Code::UnknownMessage, message).hint(hint),
                );
            }
        }
    }
}
