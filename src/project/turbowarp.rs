//! What TurboWarp saves beside Scratch's own format, and how its projects are told from Scratch's.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value as Json;

use super::archive::Archive;
use super::{Block, Font, Project, SavedSetting, Value};
use crate::blocks::TURBOWARP_KEYS;
use crate::diagnostic::Diagnostic;
use crate::options::{Options, Settings};

/// How the opcodes of its own blocks start, and of the extensions that ask about keys or limits.
const OPCODES: [&str; 3] = ["tw_", "lmsMoreEvents_", "runtimeoptions_"];

/// Scratch ignores these keys of `project.json`, so any shape is tolerated.
#[derive(Default)]
pub struct Extras {
    pub meta: Json,
    pub extension_urls: Json,
    pub extension_storage: Json,
    pub custom_fonts: Json,
}

#[derive(Deserialize)]
struct SavedFont {
    family: String,
    /// A font of the system has no file.
    md5ext: String,
}

impl Extras {
    pub fn apply_to(self, mut project: Project, archive: &Archive) -> Result<Project, Diagnostic> {
        let marks = [&self.meta["platform"], &self.extension_urls, &self.custom_fonts];
        project.is_turbowarp = marks.iter().any(|mark| !mark.is_null());
        for font in self.custom_fonts.as_array().into_iter().flatten() {
            if let Ok(SavedFont { family, md5ext }) = SavedFont::deserialize(font) {
                project.fonts.push(Font { family, bytes: archive.asset([&md5ext, &md5ext])? });
            }
        }
        for (extension, storage) in self.extension_storage.as_object().into_iter().flatten() {
            for (name, value) in storage.as_object().into_iter().flatten() {
                let value = match value {
                    Json::String(text) => Value::Text(text.clone()),
                    Json::Bool(flag) => Value::Boolean(*flag),
                    Json::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
                    _ => continue,
                };
                project.extension_settings.push(SavedSetting::new(extension, name, value));
            }
        }
        Ok(project)
    }
}

impl Project {
    /// Its settings, with fencing and the miscellaneous limits off if a library may turn them off.
    pub fn loosest_settings(&self, options: &Options) -> Settings {
        let settings = options.settings.or(self.settings);
        match self.is_turbowarp && (self.changes_settings || !options.libraries.is_empty()) {
            true => Settings { fencing: Some(false), misc_limits: Some(false), ..settings },
            false => settings,
        }
    }
}

/// Notes what the blocks say of a project, and gives the variables in extensions' menus their names.
pub fn survey(project: &mut Project) {
    for block in project.targets.iter().flat_map(|target| &target.blocks) {
        project.has_turbowarp_keys |= names_its_key(block);
        // Older versions of TurboWarp leave no other mark on a project than their blocks.
        project.is_turbowarp |= project.has_turbowarp_keys
            || OPCODES.iter().any(|start| block.opcode.starts_with(start));
        project.changes_settings |= block.opcode == "runtimeoptions_setEnabled";
    }
    name_variables_in_menus(project);
}

fn names_its_key(block: &Block) -> bool {
    let key = block.field("KEY_OPTION").map(|field| field.value.to_string());
    key.is_some_and(|key| TURBOWARP_KEYS.contains(&key.as_str()))
}

/// An extension's menu of variables saves an id, and a library finds a variable by its name.
fn name_variables_in_menus(project: &mut Project) {
    let names = |index: usize, project: &Project| -> HashMap<String, String> {
        let variables = [0, index].into_iter().flat_map(|it| &project.targets[it].variables);
        variables.map(|variable| (variable.id.clone(), variable.name.clone())).collect()
    };
    for index in 0..project.targets.len() {
        let blocks = &project.targets[index].blocks;
        if !blocks.iter().any(|block| block.field("VAR").is_some()) {
            continue;
        }
        let names = names(index, project);
        let fields = project.targets[index].blocks.iter_mut().flat_map(|block| &mut block.fields);
        for (_, field) in fields.filter(|(name, _)| name == "VAR") {
            if let Some(name) = names.get(&super::sb3::safe_id(field.value.to_string().into())) {
                field.value = Value::Text(name.clone());
            }
        }
    }
}
