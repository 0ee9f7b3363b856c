//! The types of what a sprite's reporters give.
//!
//! Scratch usually keeps a sprite's position, direction and size within small bounds, but not always:
//!
//! - A costume with no width and no height sets no limit on the size, which may become infinite or
//!   NaN. The sprite's bounds then no longer keep it on the stage.
//! - Wrapping a huge direction into one turn leaves a rounding error, which is huge too.
//! - Moving infinitely far along one axis multiplies Infinity by 0 for the other.
//! - A saved file may hold any number.
//!
//! So each sprite has a cell for each of the three, and the blocks that change them write there.

use super::lattice::{ANY_TEXT, BOOLEAN, Type};
use super::{Inference, operators};
use crate::analysis::Subject;
use crate::blocks::{Form, Gives, Row, Trait};
use crate::ir::{Arithmetic, Routine, RoutineId, SpriteId};
use crate::options::Settings;
use crate::project::Target;

/// No saved number that an editor can produce is larger than this.
const ORDINARY: f64 = 1e9;
/// The share of a direction that may be left as an error when it is wrapped.
const WRAPPING_ERROR: f64 = 4.0 * f64::EPSILON;
const ANY_NUMBER: Type = Type::NUMBER.or_nan(true);

fn within(limit: f64) -> Type {
    Type::between(-limit, limit, false)
}

fn settings(subject: Subject) -> Settings {
    subject.project.loosest_settings(subject.options)
}

fn has_ordinary_geometry(target: &Target) -> bool {
    let placement = target.placement.iter().flat_map(|it| [it.x, it.y, it.direction, it.size]);
    let centers = target.costumes.iter().filter_map(|costume| costume.center).flatten();
    placement.chain(centers).all(|number| number.abs() <= ORDINARY)
}

/// The type of the timer, the volume and the other reporters whose range is small. A saved volume
/// or tempo counts as it is, until a block sets it.
pub fn ordinary_fraction(subject: Subject) -> Type {
    let saved = subject.project.targets.iter().flat_map(|target| [target.volume, target.tempo]);
    saved.fold(Type::FRACTION, |known, number| known.or(within(number.abs())))
}

impl Inference<'_> {
    pub(super) fn seed_properties(&mut self) {
        let Subject { project, program, libraries, .. } = self.subject;
        let cells = self.types.cells;
        // Code that we do not see may run any block with any input.
        let is_open = program.routines.iter().any(Routine::is_open)
            || program.library_blocks.iter().any(|&block| libraries[block].effects.opaque);
        for (sprite, target) in program.sprites.indices().zip(&project.targets) {
            let start = if has_ordinary_geometry(target) { Type::FRACTION } else { ANY_NUMBER };
            let is_fenced = settings(self.subject).fencing != Some(false);
            self.write_position(sprite, if is_fenced { start } else { ANY_NUMBER }, None);
            self.write(cells.direction(sprite), start, None);
            self.write(cells.size(sprite), start, None);
            if is_open {
                self.write_position(sprite, Type::NEVER.or_nan(true), None);
                self.write(cells.direction(sprite), Type::NUMBER, None);
                self.resize(sprite, ANY_NUMBER, None);
            }
        }
    }

    /// Follows a command of the routine `by`. `amount` is the type of its inputs together.
    pub(super) fn change_properties(&mut self, by: RoutineId, block: &Row, amount: Type) {
        let (cells, sprite) = (self.types.cells, self.subject.program.routines[by].sprite);
        if block.is(Trait::Travels) && amount.magnitude() > 1e300 {
            self.write_position(sprite, Type::NEVER.or_nan(true), Some(by));
        }
        if block.is(Trait::Follows) {
            let anywhere = self.read(cells.any_position(), by);
            self.write(cells.position(sprite), anywhere, Some(by));
        }
        if block.is(Trait::Turns) {
            self.write(
                cells.direction(sprite),
                within(amount.magnitude() * WRAPPING_ERROR),
                Some(by),
            );
        }
        if block.is(Trait::Resizes) {
            let old = self.read(cells.size(sprite), by);
            let sum = operators::arithmetic(Arithmetic::Add, old, amount);
            self.resize(sprite, if block.form == Form::Setter { amount } else { sum }, Some(by));
        }
    }

    fn resize(&mut self, sprite: SpriteId, size: Type, by: Option<RoutineId>) {
        let is_limited = self.subject.program.sprites[sprite].costumes_limit_size
            && settings(self.subject).fencing != Some(false);
        if is_limited {
            return;
        }
        self.write(self.types.cells.size(sprite), size, by);
        if size.magnitude() > ORDINARY {
            let reach = operators::arithmetic(Arithmetic::Multiply, size, within(ORDINARY));
            self.write_position(sprite, reach, by);
        }
    }

    fn write_position(&mut self, sprite: SpriteId, position: Type, by: Option<RoutineId>) {
        self.write(self.types.cells.position(sprite), position, by);
        self.write(self.types.cells.any_position(), position, by);
    }

    /// What one of `sprite`'s reporters gives to the routine `reader`.
    pub(super) fn sensed(&mut self, reader: RoutineId, block: &Row, sprite: SpriteId) -> Type {
        let cells = self.types.cells;
        match block.gives {
            Gives::Nothing | Gives::Value | Gives::Other => Type::ANY,
            Gives::Boolean => Type::only(BOOLEAN),
            Gives::Text => Type::only(ANY_TEXT),
            Gives::Coordinate => self.read(cells.position(sprite), reader),
            Gives::Distance => {
                let anywhere = self.read(cells.any_position(), reader);
                // The squares that are added up overflow long before the distance would.
                let high = if anywhere.high < 1e150 { 4.0 * anywhere.high } else { f64::INFINITY };
                Type { low: 0.0, high, ..anywhere }.or_nan(!anywhere.is_finite())
            }
            Gives::Whole | Gives::Fraction if block.is(Trait::ReadsSize) => {
                Type { whole: block.gives == Gives::Whole, ..self.read(cells.size(sprite), reader) }
            }
            // An infinite direction is ignored, so only the error of a finite one can be left.
            Gives::Fraction if block.is(Trait::ReadsDirection) => {
                let known = self.read(cells.direction(sprite), reader);
                within(known.magnitude().min(f64::MAX * WRAPPING_ERROR))
            }
            Gives::Whole
                if block.is(Trait::ReadsPointer)
                    && settings(self.subject).misc_limits == Some(false) =>
            {
                Type::FRACTION
            }
            Gives::Whole => Type::between(-1e15, 1e15, true),
            Gives::Fraction => self.ordinary_fraction,
        }
    }
}
