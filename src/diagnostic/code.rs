//! Every kind of problem that can be reported.

/// A variant's name is what users see in `--json` and in [`super::Diagnostic::code`], so a
/// released variant is never renamed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
pub enum Code {
    // Reading a project.
    BlockCycle,
    DamagedProject,
    DroppedBlock,
    DroppedScript,
    FileTooLarge,
    InvalidProject,
    InvalidScript,
    InvalidSettings,
    NotAProject,
    Scratch1,
    TooDeep,
    TooLarge,

    // Costumes and sounds.
    BadFont,
    MissingCostume,
    MissingLetters,
    TooComplex,
    TooManyPixels,
    UnusableCostume,
    UnusableSound,

    // Blocks.
    DuplicateDefinition,
    UndefinedBlock,
    UnsupportedBlock,
    WaitingHat,

    // Slips in blocks, which only `check` reports.
    CloneNeverMade,
    CloneNeverStarted,
    ConstantComparison,
    HiddenByForever,
    NeverAsked,
    NeverSet,
    NoHat,
    PenNeverDown,
    StrayInput,
    TestedOnce,

    // Libraries.
    BadLibrary,
    LibraryCall,
    LibraryScript,
    LibraryWarning,

    // Edited JavaScript.
    BadManifest,
    ConstantChanged,
    EndlessLoop,
    GeneratorWithoutYield,
    IgnoredFlag,
    InvalidField,
    LambdaReturned,
    LambdaStored,
    Misleading,
    MissingImport,
    MissingModule,
    MissingSound,
    MissingStar,
    MisusedMember,
    NestingTooDeep,
    NoEffect,
    NotASprite,
    NotUtf8,
    PackageImport,
    StaleCall,
    StaleFile,
    StaleLocal,
    StaleRecurse,
    SyntaxError,
    UnboundMethod,
    UnknownCostume,
    UnknownField,
    UnknownImport,
    UnknownKey,
    UnknownMessage,
    UnknownMethod,
    UnknownName,
    UnknownProperty,
    UnknownSound,
    UnknownSprite,
    UnknownVariable,
    UnlistedSprite,
    UnprovenType,
    UnresolvedCall,
    WrongArguments,
    WrongType,

    // Shipping.
    Pwa,
    SingleFile,

    // Running and testing.
    AssertionFailed,
    BadScenario,
    BadTest,
    NoAnswer,
    NoNode,
    NotTested,
    OutOfMemory,
    RunFailed,
    ScriptError,
    Timeout,

    // Commands and their files.
    Bug,
    EditedFileKept,
    Io,
    Usage,
    WarningsDenied,
    WouldOverwrite,
}

impl Code {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
