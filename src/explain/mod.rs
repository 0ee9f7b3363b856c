//! The form chosen for each custom block, call and variable, and why. Either front end fills it.

mod blocks;
mod dot;
mod edited;
mod text;

use serde::Serialize;

pub use blocks::of_blocks;
pub use edited::of_folder;

use crate::call_graph::{CallForm, Modes, Plan, Procedure};
use crate::diagnostic::Decline;

#[derive(Debug, Serialize)]
pub struct Explanation {
    /// The version of this shape as JSON.
    format: u32,
    pub routines: Vec<Routine>,
    /// The recursions that need `recurse`, as indices into `routines`.
    cycles: Vec<Vec<usize>>,
    pub variables: Vec<Variable>,
}

/// A script or a custom block.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Routine {
    sprite: String,
    label: String,
    /// A script has none.
    method: Option<String>,
    /// "plain" or "generator".
    form: &'static str,
    /// "paced", "warp" or "either".
    runs: &'static str,
    cycle: Option<usize>,
    calls: Vec<Call>,
    pub parameters: Vec<Typed>,
    /// The variables that it keeps in locals.
    pub locals: Vec<String>,
    pub declines: Vec<Reason>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Call {
    /// An index into `routines`.
    callee: usize,
    /// "direct", "withoutRefresh", "yield", "warp" or "recurse".
    form: &'static str,
    depth: usize,
}

#[derive(Debug, Serialize)]
pub struct Variable {
    pub sprite: String,
    /// "variable" or "list".
    pub kind: &'static str,
    #[serde(flatten)]
    pub typed: Typed,
}

#[derive(Debug, Serialize)]
pub struct Typed {
    pub name: String,
    /// As in project.js, or "any".
    #[serde(rename = "type")]
    pub proven: String,
    pub decline: Option<Reason>,
}

#[derive(Debug, Serialize)]
pub struct Reason {
    pub code: String,
    /// The variable or the place that it is about.
    pub subject: Option<String>,
    pub reason: String,
    pub remedy: String,
}

/// What a front end calls one procedure of its table.
pub struct Title {
    pub sprite: String,
    pub label: String,
    pub method: Option<String>,
}

impl Reason {
    pub fn new(decline: Decline, subject: Option<String>) -> Self {
        let (reason, remedy) = decline.wording();
        Self { code: format!("{decline:?}"), subject, reason: reason.into(), remedy: remedy.into() }
    }
}

impl Explanation {
    /// Of the call graph alone. The front end adds what it knows of values.
    pub fn new(titles: Vec<Title>, table: &[Procedure], plan: &Plan) -> Self {
        let routine = |(id, Title { sprite, label, method }): (usize, Title)| {
            let (procedure, facts) = (&table[id], &plan.procedures[id]);
            let calls = procedure.calls.iter().zip(&facts.forms).map(|(call, form)| Call {
                callee: call.callee,
                depth: call.depth,
                form: match form {
                    CallForm::Direct => "direct",
                    CallForm::WithoutRefresh => "withoutRefresh",
                    CallForm::Yielding { recurse: true, .. } => "recurse",
                    CallForm::Yielding { warp: true, .. } => "warp",
                    CallForm::Yielding { .. } => "yield",
                },
            });
            let decline = |it: Decline| {
                let (reason, own) = (Reason::new(it, None), it.remedy_for_a_script());
                let remedy = own.filter(|_| method.is_none()).map(String::from);
                Reason { remedy: remedy.unwrap_or(reason.remedy), ..reason }
            };
            let declines = facts.yields.map(decline).into_iter().collect();
            Routine {
                sprite,
                label,
                method,
                form: if facts.yields.is_some() { "generator" } else { "plain" },
                runs: match procedure.modes(facts.entered, procedure.leaves_warp) {
                    Modes { paced: true, warp: true } => "either",
                    Modes { warp: true, .. } => "warp",
                    Modes { .. } => "paced",
                },
                cycle: facts.cycle,
                calls: calls.collect(),
                parameters: Vec::new(),
                locals: Vec::new(),
                declines,
            }
        };
        let routines = titles.into_iter().enumerate().map(routine).collect();
        Self { format: 1, routines, cycles: plan.cycles.clone(), variables: Vec::new() }
    }
}

impl Routine {
    fn name(&self) -> &str {
        self.method.as_ref().unwrap_or(&self.label)
    }
}

/// A name may hold any character, and has to stay on its line and out of the terminal's controls.
fn one_line(text: &str) -> String {
    let shown =
        |it: char| if it.is_control() { it.escape_default().to_string() } else { it.into() };
    text.chars().map(shown).collect()
}
