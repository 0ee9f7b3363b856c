//! An explanation for people. Each code is worded once, at the end.

use indexmap::{IndexMap, IndexSet};

use super::{Call, Explanation, Reason, Routine, Typed, one_line};

#[derive(Default)]
struct Page<'a> {
    /// The lines of each sprite.
    sprites: IndexMap<&'a str, Vec<String>>,
    /// Each code's reason, and its remedies, which may differ for a script and a custom block.
    codes: IndexMap<&'a str, (&'a str, IndexSet<&'a str>)>,
}

impl Explanation {
    pub fn to_text(&self) -> String {
        let mut page = Page::default();
        for variable in &self.variables {
            let line = format!("  {} {}", variable.kind, page.typed(&variable.typed));
            page.sprites.entry(&variable.sprite).or_default().push(line);
        }
        for routine in &self.routines {
            let lines = self.routine_lines(routine, &mut page);
            page.sprites.entry(&routine.sprite).or_default().extend(lines);
        }
        let mut lines = Vec::new();
        for (sprite, own) in page.sprites {
            lines.extend([sprite.to_owned()].into_iter().chain(own).chain([String::new()]));
        }
        for (index, members) in self.cycles.iter().enumerate() {
            let names: Vec<_> = members.iter().map(|&id| self.routines[id].name()).collect();
            lines.push(format!("Cycle {}: {}", index + 1, names.join(", ")));
        }
        for (code, (reason, remedies)) in page.codes {
            lines.push(format!("{code}: {reason}. {}", Vec::from_iter(remedies).join(" ")));
        }
        let lines: Vec<_> = lines.iter().map(|line| one_line(line)).collect();
        format!("{}\n", lines.join("\n").trim_end())
    }

    fn routine_lines<'a>(&self, routine: &'a Routine, page: &mut Page<'a>) -> Vec<String> {
        let Routine { label, form, runs, .. } = routine;
        let mode = match *runs {
            "warp" => "without screen refresh",
            "paced" => "with screen refresh",
            _ => "with and without screen refresh",
        };
        let method = routine.method.as_ref().map(|name| format!(" {name}()")).unwrap_or_default();
        let mut lines = vec![format!("  {label}: {form}{method}, {mode}")];
        lines
            .extend(routine.parameters.iter().map(|it| format!("    argument {}", page.typed(it))));
        let calls: IndexSet<_> = routine.calls.iter().map(|call| self.call_line(call)).collect();
        lines.extend(calls);
        if !routine.locals.is_empty() {
            lines.push(format!("    in locals: {}", routine.locals.join(", ")));
        }
        lines.extend(
            routine.declines.iter().map(|it| format!("    declined: {}", page.decline(it))),
        );
        lines
    }

    fn call_line(&self, call: &Call) -> String {
        let callee = &self.routines[call.callee];
        let form = match (call.form, callee.cycle) {
            ("recurse", Some(cycle)) => {
                format!("recurse at depth {}, cycle {}", call.depth, cycle + 1)
            }
            (form, _) => form.to_owned(),
        };
        format!("    calls {}: {form}", callee.name())
    }
}

impl<'a> Page<'a> {
    fn typed(&mut self, Typed { name, proven, decline }: &'a Typed) -> String {
        match decline {
            Some(decline) => format!("{name:?}: {proven}, declined: {}", self.decline(decline)),
            None => format!("{name:?}: {proven}"),
        }
    }

    fn decline(&mut self, reason: &'a Reason) -> String {
        let (_, remedies) =
            self.codes.entry(&reason.code).or_insert((&reason.reason, IndexSet::new()));
        remedies.insert(&reason.remedy);
        match &reason.subject {
            Some(subject) => format!("{} ({subject})", reason.code),
            None => reason.code.clone(),
        }
    }
}
