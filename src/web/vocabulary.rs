//! The runtime's names with their blocks' wording, for the editor's completions and tooltips.

use serde::Serialize;

use crate::blocks::{self, Form, Row};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Word {
    name: &'static str,
    /// `method`, `property` or `function`.
    kind: &'static str,
    /// Empty for a name that stands for no block.
    wording: String,
    parameters: Vec<String>,
    needs_yield: bool,
}

pub fn words() -> Vec<Word> {
    blocks::rows().filter_map(word).collect()
}

fn word(row: &Row) -> Option<Word> {
    let kind = match row.form {
        Form::Method => "method",
        Form::Getter | Form::Setter => "property",
        Form::Function => "function",
        Form::Syntax => return None,
    };
    Some(Word {
        name: row.name,
        kind,
        wording: row.label(|slot| format!("({})", slot.to_lowercase())),
        parameters: row.slots.iter().map(|slot| slot.name().to_lowercase()).collect(),
        needs_yield: row.gives_steps(),
    })
}
