//! Reads a diagnostic back from its JSON, as a command does with those of its workers.

use serde::{Deserialize, Deserializer};

use super::{Code, Diagnostic, Label, Severity};

#[derive(Deserialize)]
struct Fields {
    severity: Severity,
    code: Code,
    message: String,
    hint: Option<String>,
    sprite: Option<String>,
    script: Option<String>,
    #[serde(default)]
    labels: Vec<Label>,
}

impl<'de> Deserialize<'de> for Diagnostic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Fields { severity, code, message, hint, sprite, script, labels } =
            Fields::deserialize(deserializer)?;
        Ok(Self { hint, sprite, script, labels, ..Self::new(severity, code, message) })
    }
}
