//! The quarantine for a library in JavaScript. Beside its own lambdas, such a library gets the
//! project's: the bodies of its C blocks, and the custom blocks that it calls back.

use std::collections::HashMap;

use swc_common::Span;

use super::{Fate, Flow, checked_lambdas};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::program::{Meaning, Place, Program, TermKind, UnitId};
use crate::syntax::source::Source;

/// An input through which a library's function gets blocks of the project.
pub struct Handed {
    /// Where the table of blocks names the function.
    pub function: Span,
    pub parameter: usize,
    pub input: String,
    /// Whether the parameter is an object that has the input under its name.
    pub is_by_name: bool,
}

/// Whether a method of a library's host keeps a function in order to call it later.
pub fn keeps_listener(method: &str) -> bool {
    matches!(method, "after" | "onClone" | "onPause" | "onStop")
}

/// All that it finds are warnings.
pub fn check_library(source: Source, handed: &[Handed]) -> Vec<Diagnostic> {
    let program = Program::of_library(source);
    let flow = Flow::settle(&program, checked_lambdas(&program));
    let function = |(id, term): (usize, &crate::edited::program::Term)| match (
        &term.kind,
        program.meaning(id),
    ) {
        (TermKind::Variable(_), &Meaning::Function(unit)) => Some((term.place.span, unit)),
        _ => None,
    };
    let functions: HashMap<_, _> = program.terms.iter().enumerate().filter_map(function).collect();
    let mut found: Vec<_> = flow.reports().collect();
    for handed in handed {
        let Some(&unit) = functions.get(&handed.function) else { continue };
        let reports = fates(&flow, unit, handed).into_iter();
        found.extend(
            reports.filter_map(|(fate, place)| report(&program, unit, handed, fate, place)),
        );
    }
    crate::edited::in_order(found)
}

fn fates(flow: &Flow, unit: UnitId, handed: &Handed) -> Vec<(Fate, Place)> {
    let function = &flow.program.units[unit];
    let last = function.parameters.len().saturating_sub(1);
    let is_in_rest = function.has_rest && handed.parameter >= last;
    let parameter = if is_in_rest { last } else { handed.parameter };
    let is_the_input = |path: &[Option<String>]| match path {
        [] => true,
        [None] => handed.is_by_name || is_in_rest,
        [Some(key)] => handed.is_by_name && *key == handed.input,
        _ => false,
    };
    let summaries = flow.summaries[unit].iter();
    let own = summaries.filter(|((index, path), _)| *index == parameter && is_the_input(path));
    own.flat_map(|(_, fates)| fates).copied().collect()
}

fn report(
    program: &Program,
    unit: UnitId,
    handed: &Handed,
    fate: Fate,
    place: Place,
) -> Option<Diagnostic> {
    let blocks = format!("the project's blocks in the input {:?}", handed.input);
    let (code, message, here, hint) = match fate {
        Fate::Stored(container) => (
            Code::LambdaStored,
            format!("{blocks} are stored in {container}"),
            "stored here",
            "They need the frames of the script that called the block, so run them before your \
             function returns. To start blocks later, declare a hat and use `host.startHats`.",
        ),
        Fate::CalledPlainly => (
            Code::GeneratorWithoutYield,
            format!("{blocks} are called without `yield*`, so they never run"),
            "called here",
            "Put `yield*` before the call.",
        ),
        Fate::Returned => return None,
    };
    let given = program.label(program.units[unit].place, "given to this function");
    Some(
        Diagnostic::warning(code, message)
            .label(program.label(place, here))
            .label(given)
            .hint(hint),
    )
}
