//! Reporters and variables that cannot hold what the author expects.

use std::collections::HashSet;

use super::{Scripts, Slips, field, slip};
use crate::blocks::Expression;
use crate::diagnostic::Code;
use crate::ir::{Action, Comparison, Op, Operator, STAGE, VariableId};

pub fn constant_comparisons(scripts: &Scripts, slips: &mut Slips) {
    let variables = scripts.program.variables.iter();
    let variables: HashSet<_> = variables.map(|it| (it.owner, it.name.to_lowercase())).collect();
    scripts.each_expr(|routine, expr| {
        let Op::Operator(Operator::Compare { comparison, left, right }) = &expr.op else { return };
        // A reporter that lowering has made a constant has a block of its own.
        let sides = [left, right].map(|it| it.literal().filter(|_| it.origin.id == expr.origin.id));
        let [Some(left), Some(right)] = sides.map(|side| side.map(ToString::to_string)) else {
            return;
        };
        // The authors of engines switch a part on or off with `1 = 1` or `1 = 0`.
        let is_switch = *comparison == Comparison::Equal
            && [&left, &right].iter().all(|it| matches!(&***it, "0" | "1"));
        if is_switch && routine.custom().is_some() {
            return;
        }
        let sign = match comparison {
            Comparison::Less => '<',
            Comparison::Equal => '=',
            Comparison::Greater => '>',
        };
        let is_variable = |text: &&String| {
            [routine.sprite, STAGE]
                .iter()
                .any(|&owner| variables.contains(&(owner, text.to_lowercase())))
        };
        let hint = match [&left, &right].into_iter().find(is_variable) {
            Some(name) => format!(
                "{name:?} is only typed here. Drag the variable's round block into its place."
            ),
            None => "Drag a round block, such as a variable or `answer`, into one side.".to_owned(),
        };
        let message = format!(
            "`({left}) {sign} ({right})` compares two typed values, so its answer never changes"
        );
        slips.add_in(scripts, routine, &expr.origin, slip(Code::ConstantComparison, message, hint));
    });
}

/// TurboWarp and its kin give a meaning to inputs with names such as `is compiled?`.
pub fn stray_inputs(scripts: &Scripts, slips: &mut Slips) {
    scripts.each_folded(Expression::Parameter, |routine, block| {
        let name = field(block, "VALUE").unwrap_or_default();
        if !name.ends_with('?') {
            let message =
                format!("{name:?} is not an input of this script, so it is always 0 here");
            let hint = "An input works only under its own `define` block. Use a variable here.";
            slips.add_in(scripts, routine, &block.origin, slip(Code::StrayInput, message, hint));
        }
    });
}

/// A variable that nobody reads or sees does no harm, and a cloud variable is meant to last.
pub fn never_set(scripts: &Scripts, slips: &mut Slips) {
    let variables = &scripts.program.variables;
    let (mut changes, mut is_set, mut own_reads) = (Vec::new(), HashSet::new(), HashSet::new());
    scripts.each_stmt(|routine, stmt| match &stmt.action {
        Action::Set { variable, value }
            if matches!(value.op, Op::Operator(Operator::Arithmetic { .. }))
                && let Some(own) = value.inputs().find(|input| input.is_variable(*variable)) =>
        {
            own_reads.insert(own.id);
            changes.push((routine, stmt, *variable));
        }
        _ => is_set.extend(stmt.written()),
    });
    let mut is_read = HashSet::<VariableId>::new();
    scripts.each_expr(|_, expr| {
        is_read.extend(expr.read().iter().filter(|_| !own_reads.contains(&expr.id)))
    });
    let monitors = scripts.project.monitors.iter().filter(|monitor| monitor.visible);
    let mut shown: HashSet<&str> = monitors.filter_map(|it| Some(&*it.params.first()?.1)).collect();
    shown.extend(scripts.uses_of("showVariable").filter_map(|it| it.inputs.first()?.text()));

    for (routine, stmt, id) in changes {
        let name = &variables[id].name;
        let matters = is_read.contains(&id) || shown.contains(name.as_str());
        if matters && variables[id].outside.is_none() && is_set.insert(id) {
            let message = format!(
                "{name:?} is changed but never set, so each run starts where the last one ended"
            );
            let hint = format!(
                "Add `set ({name}) to (0)`, or another first value, under `when flag clicked`."
            );
            slips.add_in(scripts, routine, &stmt.origin, slip(Code::NeverSet, message, hint));
        }
    }
}
