//! Finds the variables, lists, methods, costumes, sounds, sprites and messages that do not exist.

use std::collections::HashSet;

use super::builtins::{self, Naming};
use super::manifest::{Manifest, Target};
use super::program::{Call, ClassId, Meaning, Program, Store, TermId, TermKind};
use crate::diagnostic::{Diagnostic, Severity};
use crate::output::File;

struct Names<'a> {
    program: &'a Program,
    manifest: &'a Manifest,
    /// The names of all properties that something assigns to.
    assigned: HashSet<&'a str>,
    found: Vec<Diagnostic>,
}

pub fn check(program: &Program, manifest: &Manifest) -> Vec<Diagnostic> {
    let makes = program.writes.iter().filter(|write| !write.reads_first);
    let assigned = makes.filter_map(|write| match &program.terms[write.target].kind {
        TermKind::Member(_, key) => key.as_deref(),
        _ => None,
    });
    let mut names = Names { program, manifest, assigned: assigned.collect(), found: Vec::new() };
    for (term, data) in program.terms.iter().enumerate() {
        if let (TermKind::Member(..), Meaning::Slot(class, store, key)) =
            (&data.kind, program.meaning(term))
        {
            names.slot(term, *class, *store, key);
        }
    }
    program.calls.iter().for_each(|call| names.call(call));
    names.messages();
    names.found
}

/// The candidate that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let name: String = name.to_lowercase().chars().take(LONGEST).collect();
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    let ranked = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    ranked
        .min()
        .filter(|&(distance, _)| distance <= name.chars().count().div_ceil(2))
        .map(|it| it.1)
}

impl<'a> Names<'a> {
    fn report(
        &mut self,
        severity: Severity,
        code: &'static str,
        message: String,
        term: TermId,
        hint: Option<String>,
    ) {
        let place = self.program.terms[term].place;
        if self.program.is_editable(place) {
            let diagnostic = Diagnostic::new(severity, code, message);
            self.found.push(Diagnostic { hint, ..diagnostic }.label(self.program.label(place, "")));
        }
    }

    /// The keys that a class declares, unless some are computed.
    fn keys(&self, class: ClassId, store: Store) -> Option<Vec<&'a str>> {
        let Some(table) = self.program.field(class, store.property()) else {
            return (!self.assigned.contains(store.property())).then(Vec::new);
        };
        self.program.entries(table)?.iter().map(|(key, _)| key.as_deref()).collect()
    }

    fn slot(&mut self, term: TermId, class: ClassId, store: Store, key: &str) {
        let program = self.program;
        let classes = || self.manifest.running(program, class).map(|it| it.class).chain([class]);
        let declares = |class| {
            program
                .field(class, store.property())
                .and_then(|it| program.property(it, key))
                .is_some()
        };
        if classes().any(declares) {
            return;
        }
        let Some(keys) = classes().map(|it| self.keys(it, store)).collect::<Option<Vec<_>>>()
        else {
            return;
        };
        let (noun, table) = (store.noun(), store.property());
        let hint = if declares(self.manifest.stage().class) {
            format!("It is the stage's: write `this.stage.{table}.{key}`.")
        } else if let Some(near) = nearest(key, keys.concat()) {
            format!("Did you mean `{near}`?")
        } else {
            format!("Declare it in the class's `{table}`.")
        };
        // An assignment makes it, though clones, monitors and tests may not see it.
        let severity =
            if self.assigned.contains(key) { Severity::Warning } else { Severity::Error };
        let message = format!("{} has no {noun} `{key}`", program.classes[class].name);
        self.report(severity, "UnknownVariable", message, term, Some(hint));
    }

    fn call(&mut self, call: &Call) {
        let program = self.program;
        let name = match program.meaning(call.callee) {
            Meaning::Builtin(name) | Meaning::Runtime(Some(name)) => name,
            _ => return,
        };
        let class = match call.receiver.map(|receiver| program.meaning(receiver)) {
            Some(Meaning::Instance(class)) => Some(*class),
            _ => None,
        };
        if let Some(class) = class {
            self.method(call, class, name);
        }
        let Some((naming, at)) = builtins::naming(name) else { return };
        let Some(argument) = call.arguments.get(at).map(|argument| argument.value) else { return };
        let Some(text) = program.text(argument) else { return };
        let wearers = || class.into_iter().flat_map(|class| self.manifest.running(program, class));
        let costumes = |target: &'a Target| target.costumes.iter().map(|it| &*it.name);
        let (code, noun, known): (_, _, Vec<&str>) = match naming {
            Naming::Costume => {
                ("UnknownCostume", "costume", wearers().flat_map(costumes).collect())
            }
            Naming::Backdrop => {
                ("UnknownCostume", "backdrop", costumes(self.manifest.stage()).collect())
            }
            Naming::Sound => (
                "UnknownSound",
                "sound",
                wearers().flat_map(|it| &it.sounds).map(|it| &**it).collect(),
            ),
            Naming::Sprite => (
                "UnknownSprite",
                "sprite",
                self.manifest.targets[1..].iter().map(|it| &*it.name).collect(),
            ),
            Naming::Sent | Naming::Received => return,
        };
        let is_special = match naming {
            Naming::Sprite => text.starts_with('_') && text.ends_with('_'),
            _ => {
                let choice = text.strip_suffix(noun).unwrap_or_default();
                matches!(choice, "next " | "previous " | "random ")
                    || text.trim().parse::<f64>().is_ok()
            }
        };
        let is_worn =
            matches!(naming, Naming::Backdrop | Naming::Sprite) || wearers().next().is_some();
        if is_worn && !is_special && !known.contains(&text) {
            let hint = nearest(text, known).map(|near| format!("Did you mean {near:?}?"));
            self.report(
                Severity::Warning,
                code,
                format!("there is no {noun} {text:?}"),
                argument,
                hint,
            );
        }
    }

    fn method(&mut self, call: &Call, class: ClassId, name: &str) {
        let program = self.program;
        let classes =
            self.manifest.running(program, class).flat_map(|it| program.lineage(it.class));
        let own: Vec<_> =
            classes.flat_map(|it| program.classes[it].methods.keys()).map(|it| &**it).collect();
        if builtins::member_result(name).is_some()
            || self.assigned.contains(name)
            || own.contains(&name)
        {
            return;
        }
        let hint = nearest(name, own.into_iter().chain(builtins::members()));
        let message = format!("{} has no method `{name}`", program.classes[class].name);
        let hint = hint.map(|near| format!("Did you mean `{near}`?"));
        self.report(Severity::Warning, "UnknownMethod", message, call.callee, hint);
    }

    /// The first argument of each call that sends, or else receives, a message.
    fn mentions(&self, naming: Naming) -> Vec<TermId> {
        let mentions = |call: &Call| {
            let name =
                match (self.program.meaning(call.callee), &self.program.terms[call.callee].kind) {
                    (Meaning::Builtin(name) | Meaning::Runtime(Some(name)), _) => name,
                    (Meaning::Unknown, TermKind::Member(_, Some(name))) => name,
                    _ => return None,
                };
            builtins::naming(name).filter(|it| it.0 == naming)?;
            call.arguments.first().map(|argument| argument.value)
        };
        self.program.calls.iter().filter_map(mentions).collect()
    }

    fn messages(&mut self) {
        let program = self.program;
        let (sent, received) = (self.mentions(Naming::Sent), self.mentions(Naming::Received));
        for (mentions, others, verb) in
            [(&sent, &received, "receives"), (&received, &sent, "sends")]
        {
            // A computed message may be any.
            let others: Option<Vec<_>> = others.iter().map(|&term| program.text(term)).collect();
            let Some(others) = others else { continue };
            let known: HashSet<_> = others.iter().map(|text| text.to_uppercase()).collect();
            for &term in mentions {
                if let Some(text) =
                    program.text(term).filter(|it| !known.contains(&it.to_uppercase()))
                {
                    let hint = nearest(text, others.iter().copied());
                    let hint = hint.map(|near| format!("Did you mean {near:?}?"));
                    let message = format!("no script {verb} the message {text:?}");
                    self.report(Severity::Warning, "UnknownMessage", message, term, hint);
                }
            }
        }
    }
}

/// Modules that look like sprites, and that project.js does not lead to.
pub fn unlisted_sprites(program: &Program, files: &[File]) -> Vec<Diagnostic> {
    let is_unlisted = |file: &&File| {
        super::is_module(&file.path)
            && !file.path.contains('/')
            && program.files.iter().all(|it| it.source.text.path != file.path)
            && String::from_utf8_lossy(&file.bytes).contains("extends Sprite")
    };
    let report = |file: &File| {
        Diagnostic::warning("UnlistedSprite", format!("{} is not part of the project", file.path))
            .hint("Import it in project.js, and add it to `sprites` there.")
    };
    files.iter().filter(is_unlisted).map(report).collect()
}
