//! Scratch 2's `project.json` and `sprite.json`, as Scratch 3 imports them.

mod assets;
mod monitors;
mod names;
mod scripts;
mod selectors;
mod tree;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::archive::Archive;
use super::items::Items;
use super::json::Scalar;
use super::load::{self, DEFAULT_TEMPO, FULL_VOLUME};
use super::references::Kind;
use super::{List, Placement, Project, RotationStyle, Target, Variable, invalid_json};
use crate::diagnostic::Diagnostic;
use crate::threads;
use names::{Names, STAGE};
use tree::Node;

/// The stage, a sprite, a watcher or a list. Only their keys tell them apart.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a sprite, a watcher or a list")]
struct Object<'a> {
    obj_name: Scalar<'a>,
    children: Option<Vec<Object<'a>>>,
    variables: Option<Vec<SavedVariable<'a>>>,
    lists: Option<Vec<Object<'a>>>,
    scripts: Option<&'a RawValue>,
    script_comments: Option<&'a RawValue>,
    costumes: Option<Vec<assets::SavedCostume<'a>>>,
    sounds: Option<Vec<assets::SavedSound<'a>>>,
    current_costume_index: Scalar<'a>,
    #[serde(rename = "tempoBPM")]
    tempo: Scalar<'a>,

    scratch_x: Scalar<'a>,
    scratch_y: Scalar<'a>,
    direction: Scalar<'a>,
    scale: Scalar<'a>,
    rotation_style: Scalar<'a>,
    is_draggable: Scalar<'a>,
    index_in_library: Scalar<'a>,
    visible: Scalar<'a>,

    list_name: Scalar<'a>,
    contents: Items,
    target: Scalar<'a>,
    cmd: Scalar<'a>,
    param: Scalar<'a>,
    mode: Scalar<'a>,
    slider_min: Scalar<'a>,
    slider_max: Scalar<'a>,
    is_discrete: Scalar<'a>,
    x: Scalar<'a>,
    y: Scalar<'a>,
    width: Scalar<'a>,
    height: Scalar<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a variable")]
struct SavedVariable<'a> {
    name: Scalar<'a>,
    value: Scalar<'a>,
    is_persistent: Scalar<'a>,
}

pub fn project(text: &str, archive: &Archive) -> Result<Project, Diagnostic> {
    let mut stage: Object = serde_json::from_str(text).map_err(invalid_json)?;
    let children = match stage.children.take() {
        None if !stage.scratch_x.is_nothing() => vec![std::mem::take(&mut stage)],
        children => children.unwrap_or_default(),
    };
    // Sprites are saved from back to front, and listed by their place in the library.
    let (sprites, watchers): (Vec<_>, _) =
        children.into_iter().partition(|child| !child.obj_name.is_nothing());
    let listed = load::order_by(sprites.iter().map(|sprite| sprite.index_in_library.number()));
    let stage_name = std::mem::replace(&mut stage.obj_name, Scalar::Text("Stage".into()));

    let mut reader = Reader { archive, names: Names::default(), warnings: Vec::new() };
    let layers = [stage].into_iter().chain(sprites).enumerate();
    let mut by_layer: Vec<Target> =
        layers.map(|(layer, saved)| reader.target(saved, layer)).collect::<Result<_, _>>()?;
    let monitors = monitors::read(watchers, &by_layer, &stage_name.into_text(), &reader.names);
    by_layer[STAGE].messages = reader.names.into_messages();
    let order = [STAGE].into_iter().chain(listed.into_iter().map(|sprite| sprite + 1));
    let targets = order.map(|layer| std::mem::take(&mut by_layer[layer])).collect();
    Ok(Project { targets, monitors, warnings: reader.warnings, ..Project::default() })
}

struct Reader<'a> {
    archive: &'a Archive<'a>,
    names: Names,
    warnings: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn target(&mut self, saved: Object, layer: usize) -> Result<Target, Diagnostic> {
        let placement = (layer != STAGE).then(|| placement(&saved, layer));
        let name = saved.obj_name.into_string();
        let in_sprite = |problem: Diagnostic| problem.in_sprite(&name);
        let variables = self.variables(saved.variables.unwrap_or_default(), layer);
        let lists = self.lists(saved.lists.unwrap_or_default(), layer);

        let tokens = |json: Option<_>| json.map_or(Ok(Vec::new()), tree::tokens).map_err(in_sprite);
        let (scripts, comments) = (tokens(saved.scripts)?, tokens(saved.script_comments)?);
        let reader = scripts::Reader::new(layer, &mut self.names);
        let (code, warnings) = reader.read(Node(&scripts), Node(&comments));
        self.warnings.extend(warnings.into_iter().map(in_sprite));

        let costumes = saved.costumes.unwrap_or_default();
        let costumes =
            threads::map(costumes, |it| assets::costume(it, layer == STAGE, self.archive));
        let sounds = saved.sounds.into_iter().flatten().map(|it| assets::sound(it, self.archive));
        Ok(Target {
            variables,
            lists,
            costumes: costumes.into_iter().collect::<Result<_, _>>().map_err(in_sprite)?,
            sounds: sounds.collect::<Result<_, _>>().map_err(in_sprite)?,
            costume: saved.current_costume_index.number().unwrap_or(0.0) as usize,
            volume: FULL_VOLUME,
            tempo: saved.tempo.number().unwrap_or(DEFAULT_TEMPO),
            placement,
            name,
            ..code
        })
    }

    /// Of two with one name, the later replaces the earlier. So it is with lists.
    fn variables(&mut self, saved: Vec<SavedVariable>, owner: usize) -> Vec<Variable> {
        let variables = saved.into_iter().map(|SavedVariable { name, value, is_persistent }| {
            let name = name.into_string();
            let id = self.names.declare(owner, Kind::Variable, &name);
            let (value, cloud) = (value.into_value(), is_persistent.is_set());
            (id.clone(), Variable { id, name, value, cloud })
        });
        variables.collect::<IndexMap<_, _>>().into_values().collect()
    }

    fn lists(&mut self, saved: Vec<Object>, owner: usize) -> Vec<List> {
        let lists = saved.into_iter().map(|Object { list_name, contents, .. }| {
            let name = list_name.into_string();
            let id = self.names.declare(owner, Kind::List, &name);
            (id.clone(), List { id, name, items: contents })
        });
        lists.collect::<IndexMap<_, _>>().into_values().collect()
    }
}

fn placement(saved: &Object, layer: usize) -> Placement {
    Placement {
        x: saved.scratch_x.number().unwrap_or(0.0),
        y: saved.scratch_y.number().unwrap_or(0.0),
        direction: load::wrap_direction(saved.direction.number().unwrap_or(90.0)),
        size: (saved.scale.number().unwrap_or(1.0) * 100.0).clamp(f64::MIN, f64::MAX),
        visible: saved.visible.flag().unwrap_or(true),
        draggable: saved.is_draggable.is_set(),
        rotation_style: match saved.rotation_style.as_str() {
            Some("leftRight") => RotationStyle::LeftRight,
            Some("none") => RotationStyle::DontRotate,
            _ => RotationStyle::AllAround,
        },
        layer,
    }
}
