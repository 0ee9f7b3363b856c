//! Blocks that name a costume, a sound or a sprite that has been renamed or deleted.

use std::collections::{HashMap, HashSet};

use super::stacks::choice;
use super::{Scripts, Slips, Use, slip};
use crate::blocks::{Expression, Meaning, Slot};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::ir::{Origin, Routine, STAGE, SpriteId, cast};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Costume(SpriteId),
    Backdrop,
    Sound(SpriteId),
    Sprite,
}

struct Names<'a> {
    scripts: &'a Scripts<'a>,
    known: HashMap<Kind, (Vec<&'a str>, HashSet<&'a str>)>,
}

pub fn that_name_nothing(scripts: &Scripts, slips: &mut Slips) {
    let mut names = Names { scripts, known: HashMap::new() };
    for &Use { routine, origin, row, inputs } in &scripts.uses {
        for (slot, input) in row.slots.iter().zip(inputs) {
            let kind = match slot {
                Slot::Costume(_) => Kind::Costume(routine.sprite),
                Slot::Backdrop(_) => Kind::Backdrop,
                Slot::Sound(_) => Kind::Sound(routine.sprite),
                Slot::Object(_) => Kind::Sprite,
                _ => continue,
            };
            let is_hat = matches!(row.meaning, Meaning::Hat(_));
            let name = input
                .text()
                .filter(|name| is_hat && kind == Kind::Backdrop || !kind.understands(name));
            name.into_iter().for_each(|name| names.check(slips, routine, origin, kind, name));
        }
    }
    scripts.each_folded(Expression::Of, |routine, block| {
        let sprite = choice(&scripts.project.targets[routine.sprite.index()], block, "OBJECT");
        if let Some(name) = sprite.filter(|name| !Kind::Sprite.understands(name)) {
            names.check(slips, routine, &block.origin, Kind::Sprite, &name);
        }
    });
}

impl Kind {
    /// Whether the block gives this text a meaning that is not a name.
    fn understands(self, text: &str) -> bool {
        let is_number = cast::parse_number(text).is_some();
        match self {
            Self::Sprite => text.starts_with('_') && text.ends_with('_'),
            Self::Sound(_) => is_number,
            Self::Costume(_) => is_number || matches!(text, "next costume" | "previous costume"),
            Self::Backdrop => {
                let choice = text.strip_suffix(" backdrop");
                is_number || matches!(choice, Some("next" | "previous" | "random"))
            }
        }
    }
}

impl<'a> Names<'a> {
    fn check(
        &mut self,
        slips: &mut Slips,
        routine: &Routine,
        origin: &Origin,
        kind: Kind,
        name: &str,
    ) {
        let targets = &self.scripts.project.targets;
        let costumes =
            |id: SpriteId| targets[id.index()].costumes.iter().map(|it| &*it.name).collect();
        let (in_order, known) = self.known.entry(kind).or_insert_with(|| {
            let names: Vec<_> = match kind {
                Kind::Costume(sprite) => costumes(sprite),
                Kind::Backdrop => costumes(STAGE),
                Kind::Sound(id) => targets[id.index()].sounds.iter().map(|it| &*it.name).collect(),
                Kind::Sprite => targets[1..].iter().map(|it| &*it.name).collect(),
            };
            (names.clone(), names.into_iter().collect())
        });
        // A backdrop's hat, unlike the blocks, takes a name in any letter case.
        let is_hat = origin.id == routine.origin.id && kind == Kind::Backdrop;
        if known.contains(name)
            || is_hat && in_order.iter().any(|it| it.to_uppercase() == name.to_uppercase())
        {
            return;
        }
        let (code, noun) = match kind {
            Kind::Costume(_) => (Code::UnknownCostume, "costume"),
            Kind::Backdrop => (Code::UnknownCostume, "backdrop"),
            Kind::Sound(_) => (Code::UnknownSound, "sound"),
            Kind::Sprite => (Code::UnknownSprite, "sprite"),
        };
        let hint =
            format!("It may have been renamed or deleted. Choose a {noun} from the block's menu.");
        let slip = slip(code, format!("there is no {noun} {name:?}"), hint);
        let slip = slips.suggest(slip, name, in_order);
        slips.add_in(self.scripts, routine, origin, slip);
    }
}

impl Slips {
    /// Puts the name that was probably meant in front of the hint.
    pub(super) fn suggest(&self, slip: Diagnostic, name: &str, known: &[&str]) -> Diagnostic {
        /// Each search reads every name, and nobody reads this many warnings.
        const MOST_SEARCHES: usize = 200;
        let search = || nearest(name, known.iter().copied());
        match (self.added < MOST_SEARCHES).then(search).flatten() {
            Some(near) => {
                let hint =
                    format!("Did you mean {near:?}? {}", slip.hint.as_deref().unwrap_or_default());
                slip.hint(hint)
            }
            None => slip,
        }
    }
}
