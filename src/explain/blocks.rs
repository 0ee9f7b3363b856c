//! The explanation of a project of blocks.

use super::{Explanation, Reason, Title, Typed, Variable};
use crate::analysis::cells::Cell;
use crate::analysis::types::{ANY_TEXT, BOOLEAN, EMPTY, NAN, NUMBER};
use crate::analysis::{Analysis, Subject};
use crate::declarations::Libraries;
use crate::diagnostic::Decline;
use crate::emit::Names;
use crate::ir::{self, Outside, ParameterId, Routine, RoutineId, VariableId};
use crate::select;

pub fn of_blocks(subject: Subject, analysis: &Analysis) -> Explanation {
    let (program, names) = (subject.program, Names::new(subject));
    let title = |(id, routine): (RoutineId, &Routine)| Title {
        sprite: program.sprites[routine.sprite].name.clone(),
        label: routine.label.clone(),
        method: routine.custom().map(|_| names.methods[id].clone()),
    };
    let titles = program.routines.iter_enumerated().map(title).collect();
    let mut explanation = Explanation::new(titles, &analysis.pacing.table, &analysis.pacing.plan);

    let selection = select::select(subject, analysis);
    let name_of = |id: VariableId| program.variables[id].name.clone();
    for (id, explained) in program.routines.indices().zip(&mut explanation.routines) {
        let parameter = |&id: &ParameterId| {
            let cell = analysis.types.cells.parameter(id);
            typed(subject, analysis, cell, &program.parameters[id].name, None)
        };
        explained.parameters = program.routines[id].parameters().iter().map(parameter).collect();
        let locals = &selection.routines[id].locals;
        explained.locals =
            locals.written.iter().chain(&locals.constant).copied().map(name_of).collect();
        for declined in locals.declined.chunk_by(|a, b| a.1 == b.1) {
            let names: Vec<_> = declined.iter().map(|&(id, _)| name_of(id)).collect();
            explained.declines.push(Reason::new(declined[0].1, Some(names.join(", "))));
        }
        explained.declines.extend(argument_objects(subject.libraries, &program.routines[id]));
    }
    let variable = |(id, variable): (VariableId, &ir::Variable)| Variable {
        sprite: program.sprites[variable.owner].name.clone(),
        kind: if variable.is_list { "list" } else { "variable" },
        typed: typed(subject, analysis, id.into(), &variable.name, variable.outside),
    };
    explanation.variables = program.variables.iter_enumerated().map(variable).collect();
    explanation
}

/// The library blocks that a routine has to call with an object.
fn argument_objects(libraries: &Libraries, routine: &Routine) -> Vec<Reason> {
    let reason = |block| {
        Some(Reason {
            code: crate::syntax::destructuring::DECLINE_CODE.to_owned(),
            subject: Some(libraries[block].key.clone()),
            reason: format!(
                "its inputs go in an object, for {}",
                libraries[block].declined.as_ref()?
            ),
            remedy: "Destructure plain keys to plain names, in a function that only projects call."
                .to_owned(),
        })
    };
    routine.library_blocks().into_iter().filter_map(reason).collect()
}

fn typed(
    subject: Subject,
    analysis: &Analysis,
    cell: Cell,
    name: &str,
    outside: Option<Outside>,
) -> Typed {
    let (held, cause) = (analysis.types.held(cell), analysis.types.cause(cell));
    let writer = match cause.routine.map(|id| &subject.program.routines[id]) {
        Some(routine) => {
            format!("{}: {}", subject.program.sprites[routine.sprite].name, routine.label)
        }
        None => "as saved".to_owned(),
    };
    let decline = match outside {
        _ if let Some(withheld) = analysis.withheld => Some((withheld, None)),
        Some(Outside::Exposed) => Some((Decline::Exposed, None)),
        Some(Outside::Cloud) => Some((Decline::CloudVariable, None)),
        Some(Outside::Library) => Some((Decline::LibraryWrites, None)),
        _ if cause.is_spelled_number => Some((Decline::TextIsObserved, None)),
        _ if [NUMBER, BOOLEAN, ANY_TEXT].into_iter().any(|kinds| held.is(kinds)) => None,
        _ if held.is(NUMBER | NAN) => Some((Decline::MayBeNaN, Some(writer))),
        _ if held.is(NUMBER | NAN | EMPTY) => Some((Decline::MayBeEmpty, Some(writer))),
        _ => Some((Decline::MixedTypes, cause.routine.map(|_| writer))),
    };
    Typed {
        name: name.to_owned(),
        proven: held.name().unwrap_or_else(|| "any".to_owned()),
        decline: decline.map(|(decline, subject)| Reason::new(decline, subject)),
    }
}
