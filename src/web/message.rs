//! What crosses between JavaScript and the compiler: a JSON value, and groups of files.
//!
//! As bytes it is the length of a header in 32 bits, the header as JSON, and the files' contents.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::diagnostic::{Code, Diagnostic};
use crate::output::{File, Output};

#[derive(Default)]
pub struct Message {
    pub value: Value,
    groups: IndexMap<String, Vec<File>>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    value: Value,
    /// The path and size of each file, in the order of their contents.
    groups: IndexMap<String, Vec<(String, usize)>>,
}

impl Message {
    /// `value` is an object, to which the diagnostics are added as data and as text.
    pub fn new(mut value: Value, diagnostics: &[Diagnostic]) -> Self {
        value["diagnostics"] = json!(diagnostics);
        value["report"] = diagnostics.iter().map(Diagnostic::to_string).collect();
        Self { value, ..Self::default() }
    }

    pub fn with(mut self, group: &str, files: Vec<File>) -> Self {
        self.groups.insert(group.to_owned(), files);
        self
    }

    /// A group that was not sent is empty.
    pub fn take(&mut self, group: &str) -> Vec<File> {
        self.groups.swap_remove(group).unwrap_or_default()
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let (length, rest) = bytes.split_at(4);
        let length = u32::from_le_bytes(length.try_into().expect("four bytes were split off"));
        let (header, mut contents) = rest.split_at(length as usize);
        let Header { value, groups } = serde_json::from_slice(header).map_err(misuse)?;
        let mut read = |(path, size): (String, usize)| {
            File::new(path, contents.split_off(..size).expect("the header has the true sizes"))
        };
        let groups = groups
            .into_iter()
            .map(|(name, files)| (name, files.into_iter().map(&mut read).collect()));
        Ok(Self { value, groups: groups.collect() })
    }

    pub fn encode(self) -> Vec<u8> {
        let entry = |file: &File| (file.path.clone(), file.bytes.len());
        let groups = self
            .groups
            .iter()
            .map(|(name, files)| (name.clone(), files.iter().map(entry).collect()));
        let header = Header { value: self.value, groups: groups.collect() };
        let header = serde_json::to_vec(&header).expect("a header is always JSON");
        let length = (header.len() as u32).to_le_bytes();
        let contents = self.groups.values().flatten().map(|file| &*file.bytes);
        [&length[..], &header].into_iter().chain(contents).collect::<Vec<_>>().concat()
    }
}

impl From<Diagnostic> for Message {
    fn from(error: Diagnostic) -> Self {
        Self::new(json!({}), &[error])
    }
}

impl From<Output> for Message {
    fn from(Output { files, diagnostics }: Output) -> Self {
        Self::new(json!({}), &diagnostics).with("files", files)
    }
}

/// A request holds what a caller of the npm package passed, so its faults are that caller's.
pub fn misuse(error: serde_json::Error) -> Diagnostic {
    Diagnostic::error(Code::Usage, format!("the options are wrong: {error}"))
}
