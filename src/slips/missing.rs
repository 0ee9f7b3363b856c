//! Blocks that work only together with another, which the project lacks.

use std::collections::{HashMap, HashSet};

use super::{Scripts, Slips, Use, event_of, slip};
use crate::blocks::{Event, Meaning, Slot, Trait};
use crate::diagnostic::Code;
use crate::ir::{Expr, SpriteId};

/// `None` if the first input of any of them is computed, and so could be anything.
fn typed<'a>(uses: &[Use<'a>]) -> Option<Vec<&'a str>> {
    uses.iter().map(|it| it.inputs.first().and_then(Expr::text)).collect()
}

pub fn messages(scripts: &Scripts, slips: &mut Slips) {
    let mentions = scripts.uses.iter().filter(|it| matches!(it.row.slots, [Slot::Message(_)]));
    let (sent, received): (Vec<Use>, Vec<Use>) = mentions.partition(|it| it.row.is(Trait::Sends));
    let add_receiver = "Add a `when I receive` script for it, or delete the `broadcast` block.";
    let add_sender = "This script never starts. Add a `broadcast` block where it should.";
    for (mentions, others, verb, hint) in
        [(&sent, &received, "receives", add_receiver), (&received, &sent, "sends", add_sender)]
    {
        let Some(others) = typed(others) else { continue };
        let known: HashSet<_> = others.iter().map(|text| text.to_uppercase()).collect();
        for it in mentions {
            if let Some(name) = it.inputs[0].text().filter(|it| !known.contains(&it.to_uppercase()))
            {
                let message = format!("no script {verb} the message {name:?}");
                let slip = slips.suggest(slip(Code::UnknownMessage, message, hint), name, &others);
                slips.add_in(scripts, it.routine, it.origin, slip);
            }
        }
    }
}

pub fn clones(scripts: &Scripts, slips: &mut Slips) {
    let sprites = scripts.program.sprites.iter_enumerated().skip(1);
    let by_name: HashMap<_, _> = sprites.map(|(id, sprite)| (&*sprite.name, id)).collect();
    // A clone runs every script but those for the flag, and can be of use just by being touched.
    let awake =
        scripts.used.iter().filter(|it| it.custom().is_none() && event_of(it) != Some(Event::Flag));
    let mut of_use: HashSet<SpriteId> = awake.map(|routine| routine.sprite).collect();
    let touched = scripts.uses.iter().filter(|it| it.row.is(Trait::Touches));
    of_use.extend(touched.filter_map(|it| by_name.get(it.inputs.first()?.text()?)));

    let (mut cloned, mut is_any_cloned) = (HashSet::new(), false);
    for it in scripts.uses.iter().filter(|it| it.row.is(Trait::Clones)) {
        let sprite = match it.inputs.first().map(Expr::text) {
            None => Some(it.routine.sprite),
            Some(Some(name)) => by_name.get(name).copied(),
            Some(None) => {
                is_any_cloned = true;
                None
            }
        };
        let Some(sprite) = sprite.filter(|&sprite| cloned.insert(sprite)) else { continue };
        if !of_use.contains(&sprite) {
            let name = scripts.name(sprite);
            let message =
                format!("the clones of {name:?} have no script to run, so they do nothing");
            let hint = format!("Give {name:?} a `when I start as a clone` script.");
            slips.add_in(
                scripts,
                it.routine,
                it.origin,
                slip(Code::CloneNeverStarted, message, hint),
            );
        }
    }
    let hats = scripts.uses.iter().filter(|it| it.row.meaning == Meaning::Hat(Event::Clone));
    for it in hats.filter(|it| !is_any_cloned && !cloned.contains(&it.routine.sprite)) {
        let message = "no script makes a clone of this sprite, so this one never starts";
        let hint = "Add a `create clone of` block where the clone should appear.";
        slips.add_in(scripts, it.routine, it.origin, slip(Code::CloneNeverMade, message, hint));
    }
}

/// Each sprite has a pen of its own. A sprite that stamps is not trying to draw lines.
pub fn pen_down(scripts: &Scripts, slips: &mut Slips) {
    let drawing = scripts.uses_of("penDown").chain(scripts.uses_of("stamp"));
    let drawing: HashSet<_> = drawing.map(|it| it.routine.sprite).collect();
    let readies_pen =
        |name: &str| name == "penUp" || name.starts_with("setPen") || name.starts_with("changePen");
    for it in scripts.uses.iter().filter(|it| readies_pen(it.row.name)) {
        if !drawing.contains(&it.routine.sprite) {
            let message = "this sprite uses its pen but never puts it down, so it draws nothing";
            let hint = "Add `pen down` before the sprite moves.";
            slips.add_in(scripts, it.routine, it.origin, slip(Code::PenNeverDown, message, hint));
        }
    }
}

pub fn question(scripts: &Scripts, slips: &mut Slips) {
    if scripts.uses_of("ask").next().is_none() {
        for it in scripts.uses_of("answer") {
            let message = "no script asks a question, so `answer` is always empty";
            let hint = "Add `ask (...) and wait` before you use the answer.";
            slips.add_in(scripts, it.routine, it.origin, slip(Code::NeverAsked, message, hint));
        }
    }
}
