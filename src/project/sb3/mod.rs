//! Scratch 3's `project.json` and `sprite.json`.

mod blocks;

use std::borrow::Cow;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::archive::Archive;
use super::items::Items;
use super::json::{Entries, Row, Scalar};
use super::load::{self, DEFAULT_TEMPO, FULL_VOLUME};
use super::model::*;
use super::{damaged, limits};
use crate::diagnostic::Diagnostic;
use crate::threads;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a sprite")]
pub struct SavedTarget<'a> {
    is_stage: Scalar<'a>,
    name: Scalar<'a>,
    variables: Entries<'a, Row<Scalar<'a>, Scalar<'a>, Scalar<'a>>>,
    lists: Entries<'a, Row<Scalar<'a>, Items, IgnoredAny>>,
    broadcasts: Entries<'a, Scalar<'a>>,
    blocks: Entries<'a, blocks::Entry<'a>>,
    comments: Entries<'a, blocks::SavedComment<'a>>,
    costumes: Option<Vec<SavedAsset<'a>>>,
    sounds: Option<Vec<SavedAsset<'a>>>,
    current_costume: Scalar<'a>,
    volume: Scalar<'a>,
    tempo: Scalar<'a>,
    video_state: Scalar<'a>,
    video_transparency: Scalar<'a>,
    layer_order: Scalar<'a>,
    x: Scalar<'a>,
    y: Scalar<'a>,
    direction: Scalar<'a>,
    size: Scalar<'a>,
    visible: Scalar<'a>,
    draggable: Scalar<'a>,
    rotation_style: Scalar<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a costume or sound")]
struct SavedAsset<'a> {
    name: Scalar<'a>,
    asset_id: Scalar<'a>,
    data_format: Scalar<'a>,
    md5ext: Scalar<'a>,
    bitmap_resolution: Scalar<'a>,
    rotation_center_x: Scalar<'a>,
    rotation_center_y: Scalar<'a>,
    rate: Scalar<'a>,
    sample_count: Scalar<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a monitor")]
pub struct SavedMonitor<'a> {
    id: Scalar<'a>,
    opcode: Scalar<'a>,
    params: Entries<'a, Scalar<'a>>,
    sprite_name: Scalar<'a>,
    mode: Scalar<'a>,
    slider_min: Scalar<'a>,
    slider_max: Scalar<'a>,
    is_discrete: Scalar<'a>,
    visible: Scalar<'a>,
    x: Scalar<'a>,
    y: Scalar<'a>,
    width: Scalar<'a>,
    height: Scalar<'a>,
}

pub fn project(
    mut saved: Vec<SavedTarget>,
    monitors: Vec<SavedMonitor>,
    archive: &Archive,
) -> Result<Project, Diagnostic> {
    saved.sort_by_key(|target| !target.is_stage.is_set());
    match saved.iter().take_while(|target| target.is_stage.is_set()).count() {
        1 => {}
        0 => return Err(damaged("it has no stage")),
        stages => return Err(damaged(format_args!("it has {stages} stages"))),
    }
    let video = [
        ("state", saved[0].video_state.as_str().map(|state| Value::Text(state.into()))),
        ("transparency", saved[0].video_transparency.number().map(Value::Number)),
    ];
    let video = video
        .into_iter()
        .filter_map(|(name, value)| Some(SavedSetting::new("videoSensing", name, value?)));
    let mut layers = vec![0; saved.len()];
    let back_to_front = load::order_by(saved[1..].iter().map(|it| it.layer_order.number()));
    for (rank, sprite) in back_to_front.into_iter().enumerate() {
        layers[sprite + 1] = rank + 1;
    }
    // Gathered whole, so that the error does not depend on which thread was first.
    let targets =
        threads::map(saved.into_iter().zip(layers), |(it, layer)| target(it, layer, archive));
    Ok(Project {
        targets: targets.into_iter().collect::<Result<_, _>>()?,
        monitors: monitors.into_iter().map(monitor).collect(),
        extension_settings: video.collect(),
        ..Project::default()
    })
}

pub fn sprite(saved: SavedTarget, archive: &Archive) -> Result<Project, Diagnostic> {
    let targets = vec![load::blank_stage(), target(saved, 1, archive)?];
    Ok(Project { targets, ..Project::default() })
}

/// The stage is layer 0.
fn target(saved: SavedTarget, layer: usize, archive: &Archive) -> Result<Target, Diagnostic> {
    let placement = (layer > 0).then(|| placement(&saved, layer));
    let name = if layer > 0 { saved.name.into_name() } else { "Stage".into() };
    let costumes = threads::map(saved.costumes.unwrap_or_default(), |it| costume(it, archive));
    let sounds = threads::map(saved.sounds.unwrap_or_default(), |it| sound(it, archive));

    // Of two declarations with one id, a message replaces a list and a list a variable.
    let messages = by_safe_id(saved.broadcasts);
    let mut lists = by_safe_id(saved.lists);
    let mut variables = by_safe_id(saved.variables);
    variables.retain(|id, _| !lists.contains_key(id) && !messages.contains_key(id));
    lists.retain(|id, _| !messages.contains_key(id));
    let variables = variables.into_iter().map(|(id, Row(name, value, cloud))| Variable {
        id,
        name: name.into_name(),
        value: value.into_value(),
        cloud: cloud.is_set(),
    });
    let lists = lists.into_iter().map(|(id, Row(name, items, _))| List {
        id,
        name: name.into_name(),
        items,
    });
    let messages = messages.into_iter().map(|(id, name)| Message { id, name: name.into_name() });

    let in_sprite = |error: Diagnostic| error.in_sprite(&name);
    Ok(Target {
        variables: variables.collect(),
        lists: lists.collect(),
        messages: messages.collect(),
        costumes: costumes.into_iter().collect::<Result<_, _>>().map_err(in_sprite)?,
        sounds: sounds.into_iter().collect::<Result<_, _>>().map_err(in_sprite)?,
        costume: saved.current_costume.number().unwrap_or(0.0) as usize,
        volume: saved.volume.number().unwrap_or(FULL_VOLUME),
        tempo: saved.tempo.number().unwrap_or(DEFAULT_TEMPO),
        placement,
        name,
        ..blocks::code(saved.blocks, saved.comments)
    })
}

fn placement(saved: &SavedTarget, layer: usize) -> Placement {
    Placement {
        x: saved.x.number().unwrap_or(0.0),
        y: saved.y.number().unwrap_or(0.0),
        direction: load::wrap_direction(saved.direction.number().unwrap_or(90.0)),
        size: saved.size.number().unwrap_or(100.0),
        visible: saved.visible.flag().unwrap_or(true),
        draggable: saved.draggable.is_set(),
        rotation_style: match saved.rotation_style.as_str() {
            Some("left-right") => RotationStyle::LeftRight,
            Some("don't rotate") => RotationStyle::DontRotate,
            _ => RotationStyle::AllAround,
        },
        layer,
    }
}

const UNSAFE_IN_IDS: [(char, &str); 5] =
    [('<', "lt"), ('>', "gt"), ('&', "amp"), ('\'', "apos"), ('"', "quot")];

fn is_safe_id(id: &str) -> bool {
    !id.contains(UNSAFE_IN_IDS.map(|(character, _)| character))
}

/// Scratch spells out the characters of an id that XML reserves, so `a&b` and `aampb` are one id.
pub fn safe_id(id: Cow<str>) -> String {
    if is_safe_id(&id) {
        return id.into_owned();
    }
    UNSAFE_IN_IDS.iter().fold(id.into_owned(), |id, (character, word)| id.replace(*character, word))
}

/// A declaration whose id changes moves to the end, which decides between two with one name.
fn by_safe_id<T>(Entries(mut entries): Entries<T>) -> IndexMap<String, T> {
    entries.sort_by_cached_key(|(id, _)| !is_safe_id(id));
    entries.into_iter().map(|(id, declaration)| (safe_id(id), declaration)).collect()
}

impl SavedAsset<'_> {
    /// The two names that the file may have: from its id and format, and as saved whole.
    fn file_names(&self) -> (String, &str) {
        let id = self.asset_id.as_str().unwrap_or_default();
        let format = self.data_format.as_str().unwrap_or("png");
        (format!("{id}.{format}"), self.md5ext.as_str().unwrap_or_default())
    }
}

fn costume(saved: SavedAsset, archive: &Archive) -> Result<Costume, Diagnostic> {
    let (from_id, whole) = saved.file_names();
    let center = saved.rotation_center_x.number().zip(saved.rotation_center_y.number());
    let bytes = archive.asset([&from_id, whole])?;
    let resolution = saved.bitmap_resolution.number().unwrap_or(2.0);
    let name = saved.name.into_name();
    limits::check_image(&name, bytes.as_deref().unwrap_or_default())?;
    Ok(Costume {
        name,
        bytes,
        center: center.map(Into::into),
        resolution,
        origin: Default::default(),
    })
}

fn sound(saved: SavedAsset, archive: &Archive) -> Result<Sound, Diagnostic> {
    let (from_id, whole) = saved.file_names();
    let bytes = archive.asset([whole, &from_id])?;
    Ok(load::sound(saved.name, bytes, &saved.sample_count, &saved.rate))
}

fn monitor(saved: SavedMonitor) -> Monitor {
    let params = saved.params.0.into_iter();
    Monitor {
        id: safe_id(saved.id.into_text()),
        params: params.map(|(name, value)| (name.into_owned(), value.into_string())).collect(),
        sprite: Some(saved.sprite_name.into_name()).filter(|name| !name.is_empty()),
        mode: match saved.mode.as_str() {
            _ if saved.opcode.as_str() == Some("data_listcontents") => MonitorMode::List,
            Some("large") => MonitorMode::Large,
            Some("slider") => {
                load::slider(&saved.slider_min, &saved.slider_max, &saved.is_discrete)
            }
            _ => MonitorMode::Normal,
        },
        opcode: saved.opcode.into_name(),
        visible: saved.visible.flag().unwrap_or(true),
        place: saved.x.number().zip(saved.y.number()),
        width: saved.width.number().unwrap_or(0.0),
        height: saved.height.number().unwrap_or(0.0),
    }
}
