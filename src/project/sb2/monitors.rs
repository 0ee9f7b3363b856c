//! Scratch 2's watchers, which lie among the stage's children.

use std::collections::HashMap;

use super::Object;
use super::names::{Names, STAGE};
use super::scripts::calendar_part;
use super::selectors::{Slot, translate};
use crate::project::references::Kind;
use crate::project::{Monitor, MonitorMode, Target, load};

/// `stage_name` is as saved, which may be in any language.
pub fn read(
    saved: Vec<Object>,
    targets: &[Target],
    stage_name: &str,
    names: &Names,
) -> Vec<Monitor> {
    let mut by_name = HashMap::from([(stage_name, STAGE)]);
    let mut by_list = HashMap::new();
    for (index, target) in targets.iter().enumerate() {
        by_name.entry(&target.name).or_insert(index);
        for list in &target.lists {
            by_list.entry(list.name.as_str()).or_insert(index);
        }
    }
    let read = |watcher: Object| {
        let owner = match watcher.target.as_str() {
            Some(name) => *by_name.get(name)?,
            None => *by_list.get(watcher.list_name.as_str()?)?,
        };
        let sprite = (owner != STAGE).then(|| targets[owner].name.clone());
        Some(Monitor { sprite, ..monitor(watcher, owner, names)? })
    };
    saved.into_iter().filter_map(read).collect()
}

fn monitor(saved: Object, owner: usize, names: &Names) -> Option<Monitor> {
    let is_list = !saved.list_name.is_nothing();
    let selector = if is_list { "contentsOfList:" } else { saved.cmd.as_str()? };
    let param = if is_list { saved.list_name } else { saved.param };
    let (opcode, slots) = translate(selector, None)?;
    let visible = saved.visible.is_set();
    let kind = Kind::of_reporter(opcode);
    // Only a variable's or list's monitor can be shown later, and the camera's is never imported.
    if (kind.is_none() && !visible) || opcode.starts_with("videoSensing") {
        return None;
    }
    let params = match (kind, slots) {
        (Some(kind), _) => Some((kind.field(), param.into_string())),
        (_, [Slot::Calendar]) => Some(("CURRENTMENU", calendar_part(param).to_string())),
        (_, [Slot::Fixed(name, value)]) => Some((*name, (*value).into())),
        _ => None,
    };
    Some(Monitor {
        id: match (kind, &params) {
            (Some(kind), Some((_, name))) => names.find(owner, kind, name),
            (_, Some((_, choice))) => format!("{owner}-{opcode}-{choice}"),
            (_, None) => format!("{owner}-{opcode}"),
        },
        opcode: opcode.into(),
        params: params.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        sprite: None,
        mode: match saved.mode.number() {
            _ if is_list => MonitorMode::List,
            Some(2.0) => MonitorMode::Large,
            Some(3.0) => load::slider(&saved.slider_min, &saved.slider_max, &saved.is_discrete),
            _ => MonitorMode::Normal,
        },
        visible,
        place: saved.x.number().zip(saved.y.number()),
        width: saved.width.number().unwrap_or(0.0),
        height: saved.height.number().unwrap_or(0.0),
    })
}
