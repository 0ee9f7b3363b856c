//! What a value may be or hold, of the things that the quarantine follows.

use std::collections::BTreeSet;

use crate::edited::program::{Key, UnitId};

/// Paths are cut to this length, so that a value which holds itself has a finite description.
const LONGEST_PATH: usize = 4;
/// The key under which a function holds what it has captured.
const CLOSURE: &str = "[[Scope]]";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Lambda(UnitId),
    /// Whatever a caller has at `path` within that argument.
    Argument {
        unit: UnitId,
        index: usize,
        path: Vec<Key>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    /// Under these keys, the outermost first. With none, the value is the thing itself.
    At(Vec<Key>),
    /// Too deep to keep track of: any read may give it.
    Somewhere,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holding(BTreeSet<(Origin, Position)>);

impl Holding {
    pub fn of(origin: Origin) -> Self {
        Self(BTreeSet::from([(origin, Position::At(Vec::new()))]))
    }

    /// Tells whether that added anything.
    pub fn add(&mut self, other: Self) -> bool {
        let before = self.0.len();
        self.0.extend(other.0);
        self.0.len() > before
    }

    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.0.iter().map(|(origin, _)| origin)
    }

    /// What the value may itself be.
    pub fn itself(&self) -> impl Iterator<Item = &Origin> {
        let is_itself = |at: &Position| matches!(at, Position::At(keys) if keys.is_empty());
        self.0.iter().filter(move |(_, position)| is_itself(position)).map(|(origin, _)| origin)
    }

    /// An object that has this value under `key`.
    pub fn under(&self, key: &Key) -> Self {
        self.moved(|position| match position {
            Position::At(keys) if keys.len() < LONGEST_PATH => {
                Position::At([key].into_iter().chain(keys).cloned().collect())
            }
            _ => Position::Somewhere,
        })
    }

    /// A function that has captured this value.
    pub fn captured(&self) -> Self {
        self.moved(|_| Position::At(vec![Some(CLOSURE.to_owned())]))
    }

    fn moved(&self, position: impl Fn(&Position) -> Position) -> Self {
        Self(self.0.iter().map(|(origin, old)| (origin.clone(), position(old))).collect())
    }

    /// What reading `key` from this value may give.
    pub fn read(&self, key: &Key) -> Self {
        let read = |(origin, position): &(Origin, Position)| match position {
            Position::Somewhere => Some((origin.clone(), Position::Somewhere)),
            Position::At(keys) => match (keys.split_first(), origin) {
                (Some((first, rest)), _) => (first == key || first.is_none() || key.is_none())
                    .then(|| (origin.clone(), Position::At(rest.to_vec()))),
                (None, Origin::Lambda(_)) => None,
                (None, Origin::Argument { unit, index, path }) => {
                    let path = path.iter().chain([key]).take(LONGEST_PATH).cloned().collect();
                    Some((Origin::Argument { unit: *unit, index: *index, path }, position.clone()))
                }
            },
        };
        Self(self.0.iter().filter_map(read).collect())
    }

    pub fn read_path(&self, path: &[Key]) -> Self {
        path.iter().fold(self.clone(), |value, key| value.read(key))
    }

    /// This result of `callee` as one caller gets it, given what that caller passes at each index.
    pub fn for_caller(&self, callee: UnitId, argument: impl Fn(usize) -> Self) -> Self {
        let mut result = Self::default();
        for (origin, position) in &self.0 {
            let held = match origin {
                Origin::Argument { unit, index, path } if *unit == callee => {
                    argument(*index).read_path(path)
                }
                _ => Self::of(origin.clone()),
            };
            result.add(match position {
                Position::At(keys) => keys.iter().rfold(held, |held, key| held.under(key)),
                Position::Somewhere => held.moved(|_| position.clone()),
            });
        }
        result
    }

    pub fn without(mut self, is_dropped: impl Fn(&Origin) -> bool) -> Self {
        self.0.retain(|(origin, _)| !is_dropped(origin));
        self
    }
}
