//! Why a fast form was declined. The names are stable codes, listed in docs/explain.md.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decline {
    NoOptimize,

    // A plain method in place of a generator.
    Waits,
    PollingLoop,
    PacedLoop,
    PacedRecursion,
    CallsGenerator,

    // Native operators, on a value that is proven to be of one type.
    Exposed,
    CloudVariable,
    LibraryWrites,
    TextIsObserved,
    MixedTypes,
    MayBeEmpty,
    MayBeNaN,

    // A variable in a local.
    MethodYields,
    SeenByCallee,
    SeenByBlock,
    ManyExits,
    ManyLocals,
}

impl Decline {
    /// What would lift it for a script, where that differs: a script has no caller, and no tick box.
    pub fn remedy_for_a_script(self) -> Option<&'static str> {
        match self {
            Self::Waits | Self::PollingLoop => {
                Some("A script that waits has to yield, so there is nothing to change.")
            }
            Self::PacedLoop => Some(
                "Move a script's loop into a custom block that runs without screen refresh, if its \
                 turns need not be seen.",
            ),
            _ => None,
        }
    }

    /// The reason, and what would lift it.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::NoOptimize => ("--no-optimize was given", "Build without it."),
            Self::Waits => (
                "it has a block that waits",
                "Move that block out of the custom block, to its caller.",
            ),
            Self::PollingLoop => (
                "it has a loop that only time, input or another script can end",
                "Wait in the caller, or give the loop a count.",
            ),
            Self::PacedLoop => (
                "it has a loop that runs with screen refresh",
                "Tick \"run without screen refresh\" on the custom block, or on each one that calls it.",
            ),
            Self::PacedRecursion => (
                "it takes part in a recursion that runs with screen refresh",
                "Tick \"run without screen refresh\" on the recursive block.",
            ),
            Self::CallsGenerator => {
                ("it calls a custom block that can yield", "Lift that block's decline.")
            }
            Self::Exposed => ("--expose opens it to any value", "Build without --expose for it."),
            Self::CloudVariable => (
                "a cloud variable may be loaded with any value",
                "Copy it, plus 0, to an ordinary variable.",
            ),
            Self::LibraryWrites => (
                "a library may write it",
                "Have the library name only the variables that it writes.",
            ),
            Self::TextIsObserved => (
                "it is given a number as text, and a bubble, a costume or sound switch, a key test, \
                 a joined list, a monitor or a library could tell",
                "Add 0 to the number where it is stored.",
            ),
            Self::MixedTypes => {
                ("it is given values of several types", "Use a variable of its own for each type.")
            }
            Self::MayBeEmpty => (
                "it may be empty text, as an item beyond the end of a list is",
                "Add 0 to the value where it is stored.",
            ),
            Self::MayBeNaN => (
                "it may be NaN, as 0 / 0 and Infinity - Infinity are, which Scratch reads as 0",
                "Add 0 to the value where it is stored.",
            ),
            Self::MethodYields => (
                "other scripts run while the method yields",
                "Move the loop to a block that runs without screen refresh.",
            ),
            Self::SeenByCallee => (
                "a custom block that the method calls uses it too",
                "Pass the value as an argument.",
            ),
            Self::SeenByBlock => (
                "a clone, a stop, an `of` block or a library in the method would see its old value",
                "Move that block out of the method.",
            ),
            Self::ManyExits => (
                "the method has too many exits to write it back at each",
                "Leave the method in fewer places.",
            ),
            Self::ManyLocals => {
                ("the method has busier variables in locals already", "Split the method.")
            }
        }
    }
}
