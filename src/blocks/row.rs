//! One row of the table, and the words in which the table is written.

use super::meaning::{Event, Expression, Meaning, Owner, Statement};

/// A block, a name of the runtime, or both.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Empty for a row that is no block of its own.
    pub opcode: &'static str,
    /// The block as the editor shows it, with each slot as `{NAME}`.
    pub wording: &'static str,
    pub meaning: Meaning,
    /// The member or the export of the runtime. It is empty for [`Form::Syntax`].
    pub name: &'static str,
    pub form: Form,
    /// The inputs and fields, in the order in which the method or function takes them.
    pub slots: &'static [Slot],
    pub timing: Timing,
    pub gives: Gives,
    pub(super) choice: Choice,
    /// What a script or a monitor is called, where that is not the wording.
    short_wording: Option<&'static str>,
    traits: u32,
}

/// How JavaScript says it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `this.move(10)`
    Method,
    /// `this.x`
    Getter,
    /// `this.x = 10`
    Setter,
    /// `pickRandom(1, 10)`, imported from the runtime. Its classes are listed in this form too.
    Function,
    /// An operator, a statement or a function of the language itself.
    Syntax,
}

/// Which blocks with its opcode a row is for. The first row that fits counts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Any,
    Field {
        name: &'static str,
        value: &'static str,
    },
    LowerField {
        name: &'static str,
        value: &'static str,
    },
    /// The block's last input is this choice from its menu.
    Menu(&'static str),
}

/// An input or a field, by how its value is used and by its name in the saved block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The value is kept as it is.
    Any(&'static str),
    Number(&'static str),
    Text(&'static str),
    Condition(&'static str),
    /// Only the value's text and its number count, so `5` and `"5"` are the same.
    Compared(&'static str),
    /// A place in a list, which is a number or a word such as "last".
    Position(&'static str),
    /// A sprite's name, or a word such as `_mouse_`.
    Object(&'static str),
    Message(&'static str),
    Color(&'static str),
    // These five can tell a number from the text that spells it.
    Bubble(&'static str),
    Costume(&'static str),
    Backdrop(&'static str),
    Sound(&'static str),
    Key(&'static str),
    Field(&'static str),
    /// A field that Scratch reads in any letter case.
    LowerField(&'static str),
    /// Such a field that names a sound effect. The block does nothing if there is no such effect.
    SoundEffect(&'static str),
    /// A field that is passed as `true` when it holds the second text.
    Switch(&'static str, &'static str),
    /// The field that names a variable. A method is passed the name.
    Variable,
    /// The field that names a list. A method is passed the name.
    List,
    /// The blocks inside a C block.
    Stack(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Instant,
    /// Scratch runs the block again in each pass until it is done.
    Waits,
    /// The script sleeps, and Scratch resumes it in a later frame. See `analysis/endings.rs`.
    Promise,
    /// A promise if there is something to wait for, and otherwise instant.
    MaybePromise,
}

/// What calling or reading it gives. What waits gives this through `yield*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Nothing,
    Boolean,
    Text,
    /// A whole number. analysis/types/properties.rs has the bounds.
    Whole,
    /// Any number. analysis/types/properties.rs has the bounds.
    Fraction,
    /// A sprite's x or y, which is NaN after the sprite has been sent infinitely far.
    Coordinate,
    /// The distance between two such positions.
    Distance,
    /// A number, a text or a boolean.
    Value,
    /// An object, a function, or whatever it was given.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub enum Trait {
    /// It reads the clock, the keys, the pointer or loudness.
    ReadsOutside,
    /// It depends on the pointer, though a replay does not count that as polling.
    Points,
    /// It may end the script on the spot.
    Stops,
    /// It copies a sprite's variables.
    Clones,
    /// It sends the message in its slot.
    Sends,
    /// It changes the sprite's position at once.
    Moves,
    /// It multiplies a number by a share that may be 0, and moves by the product.
    Travels,
    /// It takes over another sprite's position.
    Follows,
    /// It needs the sprite's outline. Once Scratch has found that, it fences the sprite by it.
    Outlines,
    /// It tests the sprite's pixels, and those of the sprite in its slot if it has one.
    Touches,
    /// It needs the pixels of every sprite, to know which is under the pointer.
    Picks,
    SensesColor,
    Resizes,
    ReadsSize,
    /// It sets the direction to a number, or changes it by one.
    Turns,
    ReadsDirection,
    /// It gives the pointer's x or y, which TurboWarp rounds only with its limits on.
    ReadsPointer,
    SetsTimer,
    /// Scratch evaluates its last input again in each pass, and uses the new value.
    Rereads,
    /// It shows the monitor of the variable that it names.
    ShowsVariable,
    /// It keeps its last argument in a list.
    Stores,
    /// It is one of the sprite's tables of variables and lists.
    HoldsData,
    /// It neither sees nor changes anything of the project.
    Quiet,
    /// A monitor can show it.
    Monitored,
}

impl Slot {
    /// The name of the input or field in the saved block.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Any(name)
            | Self::Number(name)
            | Self::Text(name)
            | Self::Condition(name)
            | Self::Compared(name)
            | Self::Position(name)
            | Self::Object(name)
            | Self::Message(name)
            | Self::Color(name)
            | Self::Bubble(name)
            | Self::Costume(name)
            | Self::Backdrop(name)
            | Self::Sound(name)
            | Self::Key(name)
            | Self::Field(name)
            | Self::LowerField(name)
            | Self::SoundEffect(name)
            | Self::Switch(name, _)
            | Self::Stack(name) => name,
            Self::Variable => "VARIABLE",
            Self::List => "LIST",
        }
    }
}

impl Row {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits & 1 << wanted as u32 != 0
    }

    /// Whether a call does nothing until it is given to `yield*`.
    pub fn gives_steps(&self) -> bool {
        self.timing != Timing::Instant
    }

    /// What a script with this hat, or a monitor of this reporter, is called. `text` gives what
    /// stands in a slot.
    pub fn label(&self, text: impl Fn(&str) -> String) -> String {
        let mut parts = self.short_wording.unwrap_or(self.wording).split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        let slots = parts.filter_map(|part| part.split_once('}'));
        slots.fold(start, |label, (slot, rest)| label + &text(slot) + rest)
    }
}

const fn block(opcode: &'static str, wording: &'static str, meaning: Meaning) -> Row {
    Row {
        opcode,
        wording,
        meaning,
        name: "",
        form: Form::Syntax,
        slots: &[],
        timing: Timing::Instant,
        gives: Gives::Nothing,
        choice: Choice::Any,
        short_wording: None,
        traits: 0,
    }
}

pub const fn command(opcode: &'static str, wording: &'static str) -> Row {
    block(opcode, wording, Meaning::Command)
}

pub const fn reporter(opcode: &'static str, wording: &'static str, gives: Gives) -> Row {
    block(opcode, wording, Meaning::Reporter).gives(gives)
}

pub const fn attribute(owner: Owner, wording: &'static str, gives: Gives) -> Row {
    block("", wording, Meaning::Attribute(owner)).gives(gives)
}

pub const fn statement(opcode: &'static str, wording: &'static str, node: Statement) -> Row {
    block(opcode, wording, Meaning::Statement(node))
}

pub const fn expression(opcode: &'static str, wording: &'static str, node: Expression) -> Row {
    block(opcode, wording, Meaning::Expression(node))
}

pub const fn hat(opcode: &'static str, wording: &'static str, event: Event) -> Row {
    block(opcode, wording, Meaning::Hat(event)).gives(Gives::Other)
}

pub const fn call(opcode: &'static str) -> Row {
    block(opcode, "", Meaning::Call)
}

pub const fn obsolete(opcode: &'static str, wording: &'static str) -> Row {
    block(opcode, wording, Meaning::Obsolete)
}

/// A name of the runtime that no block stands for.
pub const fn runtime(gives: Gives) -> Row {
    block("", "", Meaning::NoBlock).gives(gives)
}

impl Row {
    pub(super) const fn method(self, name: &'static str, slots: &'static [Slot]) -> Self {
        Self { name, form: Form::Method, slots, ..self }
    }

    pub(super) const fn getter(self, name: &'static str) -> Self {
        Self { name, form: Form::Getter, ..self }
    }

    pub(super) const fn setter(self, name: &'static str, slots: &'static [Slot]) -> Self {
        Self { name, form: Form::Setter, slots, ..self }
    }

    pub(super) const fn function(self, name: &'static str, slots: &'static [Slot]) -> Self {
        Self { name, form: Form::Function, slots, ..self }
    }

    pub(super) const fn slots(self, slots: &'static [Slot]) -> Self {
        Self { slots, ..self }
    }

    pub(super) const fn gives(self, gives: Gives) -> Self {
        Self { gives, ..self }
    }

    pub(super) const fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub(super) const fn with(self, added: Trait) -> Self {
        Self { traits: self.traits | 1 << added as u32, ..self }
    }

    pub(super) const fn labelled(self, wording: &'static str) -> Self {
        Self { short_wording: Some(wording), ..self }
    }

    /// The row is only for a block whose field holds this value.
    pub(super) const fn when(self, name: &'static str, value: &'static str) -> Self {
        Self { choice: Choice::Field { name, value }, ..self }
    }

    /// The same for a field that Scratch reads in any letter case.
    pub(super) const fn when_lowered(self, name: &'static str, value: &'static str) -> Self {
        Self { choice: Choice::LowerField { name, value }, ..self }
    }

    /// The row is only for a block whose last input is this choice from its menu.
    pub(super) const fn when_chosen(self, choice: &'static str) -> Self {
        Self { choice: Choice::Menu(choice), ..self }
    }
}
