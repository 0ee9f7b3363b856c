//! Explains an edited folder as it will be once it is refreshed.

use super::{Explanation, Reason, Title, Typed, Variable};
use crate::call_graph::{Facts, Plan, Procedure};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::calls::{Target, is_block};
use crate::edited::program::{Place, Program, Store, UnitId, UnitKind, Usage};
use crate::edited::refresh::Project;
use crate::output::File;
use crate::syntax::destructuring::DECLINE_CODE;

pub fn of_folder(files: &[File]) -> (Option<Explanation>, Vec<Diagnostic>) {
    match Project::read(files) {
        Ok(project) => (Some(of(&project)), Vec::new()),
        Err(errors) => (None, errors),
    }
}

fn of(project: &Project) -> Explanation {
    let Project { program, calls, .. } = project;
    let mut declines = declines(project);
    // Modules and callbacks are shown only if there is something to say of them.
    let mut is_shown: Vec<_> = calls.table.iter().map(|it| !it.calls.is_empty()).collect();
    calls.table.iter().flat_map(|it| &it.calls).for_each(|call| is_shown[call.callee] = true);
    for (id, unit) in program.units.iter().enumerate() {
        is_shown[id] |=
            is_block(program, id) || unit.kind == UnitKind::Script || !declines[id].is_empty();
    }
    let shown: Vec<_> = (0..calls.table.len()).filter(|&id| is_shown[id]).collect();
    let index = |id: usize| shown.partition_point(|&other| other < id);

    let procedure = |&id: &usize| {
        let mut procedure: Procedure = calls.table[id].clone();
        procedure.calls.iter_mut().for_each(|call| call.callee = index(call.callee));
        procedure
    };
    let table: Vec<_> = shown.iter().map(procedure).collect();
    let procedures: Vec<Facts> =
        shown.iter().map(|&id| calls.plan.procedures[id].clone()).collect();
    let cycles = calls.plan.cycles.iter().map(|it| it.iter().copied().map(index).collect());
    let titles = shown.iter().map(|&id| title(project, id)).collect();
    let mut explanation =
        Explanation::new(titles, &table, &Plan { procedures, cycles: cycles.collect() });
    for (routine, &id) in explanation.routines.iter_mut().zip(&shown) {
        routine.declines.extend(declines.get_mut(id).map(std::mem::take).unwrap_or_default());
    }
    explanation.variables = variables(project);
    explanation
}

fn position(program: &Program, place: Place) -> String {
    let label = program.label(place, "");
    format!("{}:{}:{}", label.file, label.line, label.column)
}

fn title(project: &Project, id: UnitId) -> Title {
    let Project { program, manifest, calls } = project;
    let Some(unit) = program.units.get(id) else {
        let Title { sprite, label, .. } = title(project, calls.table[id].calls[0].callee);
        return Title {
            sprite,
            label: format!("a call in warp mode of the {label}"),
            method: None,
        };
    };
    let target = manifest.targets.iter().find(|target| Some(target.class) == unit.class);
    let path = &program.files[unit.place.file].source.text.path;
    let kind = match unit.kind {
        UnitKind::Module => "module",
        UnitKind::Script => "script",
        UnitKind::Method | UnitKind::ObjectMethod => "method",
        UnitKind::Function | UnitKind::Fixed => "function",
        UnitKind::Lambda => "lambda",
    };
    Title {
        sprite: target.map_or(path, |target| &target.name).clone(),
        label: format!("{kind} at {}", position(program, unit.place)),
        method: Some(unit.name.clone()).filter(|it| {
            !it.is_empty() && !matches!(unit.kind, UnitKind::Module | UnitKind::Script)
        }),
    }
}

/// By unit.
fn declines(Project { program, calls, .. }: &Project) -> Vec<Vec<Reason>> {
    let mut declines: Vec<_> = program.units.iter().map(|_| Vec::new()).collect();
    for pattern in program.declined_patterns.iter().filter(|it| program.is_editable(it.place)) {
        declines[pattern.unit].push(Reason {
            code: DECLINE_CODE.to_owned(),
            subject: Some(format!("{} at {}", pattern.shape, position(program, pattern.place))),
            reason: "the pattern has no flat slots, so any of its targets may get any member"
                .to_owned(),
            remedy: "Declare plain names for static keys, as in `const { a, b } = …`.".to_owned(),
        });
    }
    for (call, target) in program.calls.iter().zip(&calls.targets) {
        let is_delegated = matches!(call.usage, Usage::Delegated(_));
        let is_unresolved =
            matches!(target, Target::Unresolved(_)) || is_delegated && *target == Target::Outside;
        if is_unresolved && program.is_editable(call.place) {
            let callee = program.code(program.terms[call.callee].place);
            declines[call.unit].push(Reason {
                code: Code::UnresolvedCall.name().to_owned(),
                subject: Some(format!("{callee} at {}", position(program, call.place))),
                reason: "what is called is not known, so it may wait or be any method that fits"
                    .to_owned(),
                remedy: "Call a method by its name, on `this`.".to_owned(),
            });
        }
    }
    declines
}

fn variables(Project { program, manifest, .. }: &Project) -> Vec<Variable> {
    let mut variables = Vec::new();
    for target in &manifest.targets {
        for store in [Store::Variables, Store::Lists] {
            let keys =
                program.field(target.class, store.property()).and_then(|it| program.entries(it));
            for key in keys.unwrap_or_default().iter().filter_map(|(key, _)| key.as_deref()) {
                let text = |field| {
                    let data =
                        program.property(program.property(target.data, store.property())?, key)?;
                    program.text(program.property(data, field)?)
                };
                let (name, proven) = (text("name").unwrap_or(key), text("type").unwrap_or("any"));
                let typed =
                    Typed { name: name.to_owned(), proven: proven.to_owned(), decline: None };
                variables.push(Variable { sprite: target.name.clone(), kind: store.noun(), typed });
            }
        }
    }
    variables
}
