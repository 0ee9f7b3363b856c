//! A project as Scratch holds it once it has loaded, whatever file it came from.

use std::sync::Arc;

use super::Items;
use crate::diagnostic::Diagnostic;
use crate::options::Settings;

#[derive(Debug, Default)]
pub struct Project {
    /// The stage, then the sprites as they were saved. No two sprites share a name, though one
    /// may be called "Stage".
    pub targets: Vec<Target>,
    pub monitors: Vec<Monitor>,
    /// From TurboWarp's settings comment.
    pub settings: Settings,
    /// Whether it was made for TurboWarp, whose keys and limits it may then count on.
    pub is_turbowarp: bool,
    /// Whether a key menu names one of TurboWarp's keys, which Scratch's editor cannot do.
    pub has_turbowarp_keys: bool,
    /// Whether it has a block that turns fencing or the miscellaneous limits on and off.
    pub changes_settings: bool,
    /// TurboWarp's custom fonts.
    pub fonts: Vec<Font>,
    pub extension_settings: Vec<SavedSetting>,
    /// The 64-bit FNV-1a hash of `project.json`.
    pub hash: u64,
    /// What was left out in reading.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Font {
    pub family: String,
    /// `None` if its file is missing.
    pub bytes: Option<Arc<[u8]>>,
}

/// Something that was saved for an extension, such as whether the video is on.
#[derive(Debug)]
pub struct SavedSetting {
    /// As the extension's opcodes start.
    pub extension: String,
    pub name: String,
    pub value: Value,
}

impl SavedSetting {
    pub fn new(extension: &str, name: &str, value: Value) -> Self {
        Self { extension: extension.into(), name: name.into(), value }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Text(String),
    Boolean(bool),
}

#[derive(Debug, Default)]
pub struct Target {
    pub name: String,
    /// Variables, lists and messages are in the order in which Scratch searches them.
    pub variables: Vec<Variable>,
    pub lists: Vec<List>,
    pub messages: Vec<Message>,
    /// Indexed by [`BlockId`], in Scratch's order. Those that `scripts` reaches form a forest.
    pub blocks: Vec<Block>,
    /// The first block of each stack, in the order in which Scratch starts them.
    pub scripts: Vec<BlockId>,
    /// Comments that belong to no block, and lie beside no stack.
    pub comments: Vec<String>,
    /// Never empty. Names are unique.
    pub costumes: Vec<Costume>,
    pub sounds: Vec<Sound>,
    /// An index into `costumes`.
    pub costume: usize,
    pub volume: f64,
    /// Only the stage's counts.
    pub tempo: f64,
    /// `None` for the stage.
    pub placement: Option<Placement>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub x: f64,
    pub y: f64,
    pub direction: f64,
    pub size: f64,
    pub visible: bool,
    pub draggable: bool,
    pub rotation_style: RotationStyle,
    /// From 1 at the back, with no gaps.
    pub layer: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RotationStyle {
    AllAround,
    LeftRight,
    DontRotate,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub id: String,
    pub name: String,
    pub value: Value,
    pub cloud: bool,
}

#[derive(Clone, Debug)]
pub struct List {
    pub id: String,
    pub name: String,
    pub items: Items,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub id: String,
    pub name: String,
}

pub type BlockId = usize;

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub origin: BlockOrigin,
    pub opcode: String,
    pub next: Option<BlockId>,
    /// In the order of evaluation. An empty or dangling input is left out, and so is a hidden shadow.
    pub inputs: Vec<(String, Input)>,
    pub fields: Vec<(String, Field)>,
    pub mutation: Option<Box<Mutation>>,
    pub comment: Option<String>,
}

/// Where a block is in the saved project.
#[derive(Clone, Debug, Default)]
pub struct BlockOrigin {
    /// Its key among its target's blocks. Scratch 2's blocks have none, and are numbered.
    pub id: Arc<str>,
    /// The x and y of its stack in the workspace. Scratch saves no place for the blocks below.
    pub stack: [f32; 2],
}

#[derive(Clone, Debug)]
pub enum Input {
    Literal(Value),
    Variable(Field),
    List(Field),
    Message(Field),
    /// A reporter, a menu, a prototype or the first block of a branch.
    Block(BlockId),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub value: Value,
    /// Of the variable, list or message that the field names, which its target or the stage holds.
    pub id: Option<String>,
}

/// The signature on a custom block's prototype or call.
#[derive(Clone, Debug, Default)]
pub struct Mutation {
    pub proccode: String,
    pub argument_ids: Vec<String>,
    /// These two are as saved, so their lengths may differ from that of `argument_ids`.
    pub argument_names: Vec<String>,
    pub argument_defaults: Vec<Value>,
    pub warp: bool,
}

#[derive(Clone, Debug)]
pub struct Costume {
    pub name: String,
    /// `None` when the file is missing. Its content decides its format.
    pub bytes: Option<Arc<[u8]>>,
    /// In the image's own pixels. `None` is the middle.
    pub center: Option<[f64; 2]>,
    /// A bitmap's pixels for each stage unit.
    pub resolution: f64,
    pub origin: Origin,
}

/// Which Scratch saved a costume's file.
#[derive(Clone, Debug, Default)]
pub enum Origin {
    #[default]
    Scratch3,
    /// Its SVG is in a dialect of its own, and a bitmap may have its text in a second bitmap.
    Scratch2 { text_layer: Option<Arc<[u8]>> },
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub name: String,
    /// `None` when the file is missing. Its content decides its format.
    pub bytes: Option<Arc<[u8]>>,
    /// 0 if the length was not saved.
    pub sample_count: f64,
    pub rate: f64,
}

#[derive(Clone, Debug)]
pub struct Monitor {
    /// For a variable or a list, its id.
    pub id: String,
    pub opcode: String,
    /// The reporter's fields, such as `VARIABLE` or `NUMBER_NAME`.
    pub params: Vec<(String, String)>,
    pub sprite: Option<String>,
    pub mode: MonitorMode,
    pub visible: bool,
    /// From the stage's top left corner. With `None` the player finds a free place.
    pub place: Option<(f64, f64)>,
    /// A list's size, or 0 for the default.
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MonitorMode {
    Normal,
    Large,
    Slider { min: f64, max: f64, whole: bool },
    List,
}

impl Block {
    pub fn input(&self, name: &str) -> Option<&Input> {
        self.inputs.iter().find(|(key, _)| key == name).map(|(_, input)| input)
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|(key, _)| key == name).map(|(_, field)| field)
    }
}

impl std::fmt::Display for Value {
    /// Shows the value as `join` would.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => f.write_str(ryu_js::Buffer::new().format(*number)),
            Self::Text(text) => f.write_str(text),
            Self::Boolean(boolean) => boolean.fmt(f),
        }
    }
}
