//! What a test may ask about a project's blocks, as runtime-js/testing/blocks.js reads it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use index_vec::IndexVec;
use serde::Serialize;

use super::listing;
use crate::analysis::Subject;
use crate::blocks::{self, Event, Meaning, Trait};
use crate::emit::Names;
use crate::ir::{
    self, Action, Call, Entry, Expr, Op, Operator, Origin, Program, Routine, RoutineId, Stmt,
};
use crate::project::Block;

/// What a test can count, besides the blocks by their own words.
const KINDS: [&str; 7] =
    ["loop", "condition", "variable", "list", "custom block", "message", "clone"];
/// Stands among a routine's counts for all of its blocks.
const ANY: &str = "";

#[derive(Serialize)]
pub struct Outline {
    routines: Vec<Outlined>,
    /// Everything that can be counted, so that a slip in a test is not taken for a missing block.
    vocabulary: BTreeSet<String>,
    /// The texts that scripts compare an answer with.
    answers: BTreeSet<String>,
}

#[derive(Serialize)]
struct Outlined {
    /// The stage is 0.
    sheet: usize,
    label: String,
    /// The name that a custom block has in JavaScript.
    method: Option<String>,
    /// Empty if nothing can start the routine.
    counts: BTreeMap<String, usize>,
}

impl Outline {
    pub fn new(subject: Subject) -> Self {
        let Subject { project, program, .. } = subject;
        let (names, can_run) = (Names::new(subject), startable(program));
        let saved: Vec<HashMap<_, _>> = project
            .targets
            .iter()
            .map(|target| target.blocks.iter().map(|block| (&*block.origin.id, block)).collect())
            .collect();
        let outlined = |(id, routine): (RoutineId, &Routine)| Outlined {
            sheet: routine.sprite.index(),
            label: routine.label.clone(),
            method: routine.custom().map(|_| names.methods[id].clone()),
            counts: match can_run[id] {
                true => counts(program, routine, &saved[routine.sprite.index()]),
                false => BTreeMap::new(),
            },
        };
        let wordings =
            blocks::rows().filter(|row| !row.opcode.is_empty()).map(|row| words(row.wording));
        let vocabulary = wordings.chain(KINDS.map(String::from)).filter(|it| !it.is_empty());
        Self {
            routines: program.routines.iter_enumerated().map(outlined).collect(),
            vocabulary: vocabulary.collect(),
            answers: answers(program),
        }
    }
}

/// A block's wording without its slots and punctuation: "go to x: {X} y: {Y}" gives "go to x y".
fn words(wording: &str) -> String {
    let parts = wording.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest));
    let bare = parts.collect::<Vec<_>>().join(" ").replace([':', '?', ','], " ").to_lowercase();
    bare.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// How many blocks of each kind and wording a routine has. A loop, a condition or a custom block
/// with nothing in it is not one that the project uses.
fn counts(
    program: &Program,
    routine: &Routine,
    saved: &HashMap<&str, &Block>,
) -> BTreeMap<String, usize> {
    // One block may have become several nodes, as `change by` does.
    let mut found = HashSet::new();
    let mut add = |origin: &Origin, kind: Option<&str>| {
        let row = saved.get(&*origin.id).and_then(|block| listing::row_of(block));
        let wording = row.map(|row| words(row.wording));
        let all = [Some(ANY), kind, wording.as_deref()].into_iter().flatten();
        found.extend(all.map(|word| (origin.id.clone(), word.to_owned())));
    };
    let of_call = |call: &Call| {
        Some("custom block").filter(|_| !program.routines[call.callee].body.is_empty())
    };
    add(&routine.origin, None);
    ir::each_stmt(&routine.body, &mut |stmt| {
        let kind = match &stmt.action {
            Action::Loop { .. } | Action::If { .. } if stmt.bodies().all(<[Stmt]>::is_empty) => {
                return;
            }
            Action::Loop { .. } => Some("loop"),
            Action::If { .. } => Some("condition"),
            Action::Set { .. } => Some("variable"),
            Action::List { .. } => Some("list"),
            Action::Call(call) => of_call(call),
            Action::Command { block, .. } if block.is(Trait::Sends) => Some("message"),
            Action::Command { block, .. } if block.is(Trait::Clones) => Some("clone"),
            _ => None,
        };
        add(&stmt.origin, kind);
    });
    routine.each_expr(&mut |expr| match &expr.op {
        Op::Literal(_) => {}
        Op::Variable(_) | Op::VariableOf(_) => add(&expr.origin, Some("variable")),
        Op::List { .. } => add(&expr.origin, Some("list")),
        Op::Call(call) => add(&expr.origin, of_call(call)),
        _ => add(&expr.origin, None),
    });
    found.into_iter().fold(BTreeMap::new(), |mut counts, (_, word)| {
        *counts.entry(word).or_default() += 1;
        counts
    })
}

/// What a routine waits for, or what a block brings about. `None` is a name that is computed.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Cue {
    Message(Option<String>),
    CloneOf(Option<String>),
    Call(RoutineId),
    /// The flag, a key, a click or anything else that may come at any time.
    Outside,
}

/// Which routines something can start: the player, or a routine that can itself be started.
fn startable(program: &Program) -> IndexVec<RoutineId, bool> {
    let mut waiting = HashMap::<_, Vec<_>>::new();
    for (id, routine) in program.routines.iter_enumerated() {
        for cue in awaited(program, id, routine) {
            waiting.entry(cue).or_default().push(id);
        }
    }
    let (mut can_run, mut cues) = (program.by_routine(false), vec![Cue::Outside]);
    while let Some(cue) = cues.pop() {
        for id in waiting.remove(&cue).unwrap_or_default() {
            if !std::mem::replace(&mut can_run[id], true) {
                given(program, &program.routines[id], &mut cues);
            }
        }
    }
    can_run
}

fn awaited(program: &Program, id: RoutineId, routine: &Routine) -> Vec<Cue> {
    match &routine.entry {
        Entry::Hat { block, input } => match block.meaning {
            Meaning::Hat(Event::Never) => Vec::new(),
            Meaning::Hat(Event::Message) => {
                vec![message(input.as_ref()), Cue::Message(None)]
            }
            Meaning::Hat(Event::Clone) => {
                let name = program.sprites[routine.sprite].name.clone();
                vec![Cue::CloneOf(Some(name)), Cue::CloneOf(None)]
            }
            _ => vec![Cue::Outside],
        },
        Entry::LibraryHat { .. } => vec![Cue::Outside],
        Entry::Custom(_) => vec![Cue::Call(id)],
    }
}

fn message(input: Option<&Expr>) -> Cue {
    Cue::Message(input.and_then(Expr::literal).map(|name| name.to_string().to_uppercase()))
}

fn given(program: &Program, routine: &Routine, cues: &mut Vec<Cue>) {
    let own_name = || program.sprites[routine.sprite].name.clone();
    ir::each_stmt(&routine.body, &mut |stmt| match &stmt.action {
        Action::Call(call) => cues.push(Cue::Call(call.callee)),
        Action::Command { block, inputs, .. } if block.is(Trait::Sends) => {
            cues.push(message(inputs.first()));
        }
        Action::Command { block, inputs, .. } if block.is(Trait::Clones) => {
            let name =
                inputs.first().map_or(Some(own_name()), |it| it.literal().map(ToString::to_string));
            cues.push(Cue::CloneOf(name.map(|it| if it == "_myself_" { own_name() } else { it })));
        }
        _ => {}
    });
    routine.each_expr(&mut |expr| {
        if let Op::Call(call) = &expr.op {
            cues.push(Cue::Call(call.callee));
        }
    });
}

fn answers(program: &Program) -> BTreeSet<String> {
    let is_answer = |it: &Expr| matches!(&it.op, Op::Sense { block, .. } if block.name == "answer");
    let mut texts = BTreeSet::new();
    for routine in &program.routines {
        routine.each_expr(&mut |expr| {
            let is_test = matches!(
                expr.op,
                Op::Operator(Operator::Compare { .. } | Operator::Contains { .. })
            );
            if is_test && expr.inputs().any(is_answer) {
                texts.extend(expr.inputs().filter_map(Expr::literal).map(ToString::to_string));
            }
        });
    }
    texts
}
