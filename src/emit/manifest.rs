//! project.js: all of a project that is data and not code. runtime-js/project.js gives its shape.

use std::collections::{BTreeSet, HashSet};

use swc_ecma_ast::PropOrSpread;

use super::ast::{self, Import, Js};
use super::{Context, SpriteFiles};
use crate::analysis;
use crate::blocks::{self, Event, Meaning};
use crate::ir::{Entry, Outside, STAGE, SpriteId};
use crate::output::File;
use crate::output::media::Media;
use crate::project::{Monitor, MonitorMode, RotationStyle};
use crate::syntax::mentions::Mentions;
use crate::syntax::print::{self, Notes};

const FORMAT: f64 = 1.0;

/// An object literal, which leaves out what the runtime would assume anyway.
#[derive(Default)]
struct Record(Vec<PropOrSpread>);

impl Record {
    fn with(self, key: &str, value: Js) -> Self {
        self.maybe(key, Some(value))
    }

    fn maybe(mut self, key: &str, value: Option<Js>) -> Self {
        self.0.extend(value.map(|value| ast::property(key, value)));
        self
    }

    fn number(self, key: &str, value: f64, default: f64) -> Self {
        self.maybe(key, (value != default).then(|| ast::number(value)))
    }

    fn flag(self, key: &str, value: bool, default: bool) -> Self {
        self.maybe(key, (value != default).then(|| ast::boolean(value)))
    }

    fn list(self, key: &str, items: impl IntoIterator<Item = Js>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        self.maybe(key, (!items.is_empty()).then(|| ast::array(items)))
    }

    fn nested(self, key: &str, inner: Self) -> Self {
        self.maybe(key, (!inner.0.is_empty()).then(|| inner.finish()))
    }

    fn finish(self) -> Js {
        ast::object(self.0)
    }
}

/// Gives the module, and what it mentions.
pub fn manifest(
    context: Context,
    media: &Media,
    sprites: &[SpriteFiles],
    libraries: &[File],
) -> (File, Mentions) {
    let Context { subject, names, .. } = context;
    let mut scope = names.module_scope();
    let mut items = Vec::new();
    for (class, files) in names.classes.iter().zip(sprites) {
        scope.claim(class);
        items.push(ast::import(Import::Default(class), &files.module.path));
    }
    let mut namespaces = Vec::new();
    for library in libraries {
        let stem = library.path.trim_start_matches("libraries/").trim_end_matches(".js");
        let local = scope.claim(&super::names::spelled(stem, "library"));
        items.push(ast::import(Import::Namespace(&local), &library.path));
        namespaces.push(ast::name(&local));
    }
    let twins = sprites.iter().flat_map(|files| &files.twins);
    items.extend(twins.map(|twin| ast::import(Import::Named(Vec::new()), &twin.path)));

    let project = Record::default()
        .with("format", ast::number(FORMAT))
        .with("hash", ast::string(&format!("{:016x}", subject.project.hash)))
        .maybe("storageKey", subject.options.storage_key.as_deref().map(ast::string))
        .flag("paint", media.paint, false)
        .nested("settings", settings(context))
        .list("keys", analysis::named_keys(subject.program).iter().map(|key| ast::string(key)))
        .maybe("touchKeys", subject.options.touch_keys.as_deref().map(texts))
        .with("stage", target(context, media, STAGE))
        .with(
            "sprites",
            ast::array(
                subject.program.sprites.indices().skip(1).map(|id| target(context, media, id)),
            ),
        )
        .list("monitors", subject.project.monitors.iter().filter_map(monitor))
        .maybe("messages", subject.program.computes_messages.then(|| messages(context)))
        .list("fonts", media.fonts.iter().map(font))
        .nested("extensions", extensions(context))
        .list("libraries", namespaces);
    let mut notes = Notes::default();
    let doc = Some("@type {import(\"./runtime/index.js\").Project}".to_owned());
    let span = notes.add(print::Note { doc, blank_line: true, ..Default::default() });
    items.push(ast::export_default(span, project.finish()));
    let module = ast::module(items);
    let mentions = Mentions::of(&module);
    (File::new("project.js", print::module(module, &notes)), mentions)
}

/// The project's messages that no hat is written for, but that start a hat all the same because
/// the two are alike in upper case.
fn messages(Context { subject, .. }: Context) -> Js {
    let heard = subject.program.routines.iter().filter_map(|routine| match &routine.entry {
        Entry::Hat { block, input } if block.meaning == Meaning::Hat(Event::Message) => {
            input.as_ref()?.text()
        }
        Entry::Hat { .. } | Entry::LibraryHat { .. } | Entry::Custom(_) => None,
    });
    let (upper, lower): (HashSet<_>, HashSet<_>) =
        heard.map(|name| (name.to_uppercase(), name.to_lowercase())).unzip();
    let names = subject.project.targets[STAGE.index()].messages.iter().map(|it| &it.name);
    let alike = names
        .filter(|it| upper.contains(&it.to_uppercase()) && !lower.contains(&it.to_lowercase()));
    ast::array(alike.map(|name| ast::string(name)))
}

fn font((family, file): &(String, String)) -> Js {
    Record::default().with("family", ast::string(family)).with("file", ast::string(file)).finish()
}

/// What was saved for the extensions whose blocks the project uses.
fn extensions(Context { subject, .. }: Context) -> Record {
    let keys = subject.program.library_blocks.iter().map(|&block| &subject.libraries[block].key);
    let used: BTreeSet<_> = keys.filter_map(|key| Some(key.split_once('_')?.0)).collect();
    used.into_iter().fold(Record::default(), |all, extension| {
        let saved =
            subject.project.extension_settings.iter().filter(|it| it.extension == extension);
        let own =
            saved.fold(Record::default(), |own, it| own.with(&it.name, ast::literal(&it.value)));
        all.nested(extension, own)
    })
}

fn texts(texts: &[String]) -> Js {
    ast::array(texts.iter().map(|text| ast::string(text)))
}

fn settings(Context { subject, .. }: Context) -> Record {
    let settings = subject.options.settings.or(subject.project.settings);
    let limit = |limit| if limit == u32::MAX { f64::INFINITY } else { f64::from(limit) };
    Record::default()
        .flag("turboWarp", subject.project.is_turbowarp, false)
        .flag("turboWarpKeys", subject.project.has_turbowarp_keys, false)
        .maybe("turbo", settings.turbo.map(ast::boolean))
        .maybe("frameRate", settings.frame_rate.map(ast::number))
        .maybe("cloneLimit", settings.clone_limit.map(limit).map(ast::number))
        .maybe("fencing", settings.fencing.map(ast::boolean))
        .maybe("miscLimits", settings.misc_limits.map(ast::boolean))
        .maybe("width", settings.width.map(f64::from).map(ast::number))
        .maybe("height", settings.height.map(f64::from).map(ast::number))
}

fn target(context: Context, media: &Media, id: SpriteId) -> Js {
    let target = &context.subject.project.targets[id.index()];
    let mut record = Record::default()
        .with("class", ast::name(&context.names.classes[id]))
        .with("name", ast::string(&target.name));
    if let Some(placement) = target.placement {
        let style = match placement.rotation_style {
            RotationStyle::AllAround => None,
            RotationStyle::LeftRight => Some("left-right"),
            RotationStyle::DontRotate => Some("don't rotate"),
        };
        record = record
            .with("x", ast::number(placement.x))
            .with("y", ast::number(placement.y))
            .number("direction", placement.direction, 90.0)
            .number("size", placement.size, 100.0)
            .flag("visible", placement.visible, true)
            .flag("draggable", placement.draggable, false)
            .maybe("rotationStyle", style.map(ast::string))
            .with("layer", ast::number(placement.layer as f64));
    } else {
        record = record.number("tempo", target.tempo, 60.0);
    }
    let costumes =
        target.costumes.iter().zip(&media.costumes[id.index()]).map(|(costume, image)| {
            Record::default()
                .with("name", ast::string(&costume.name))
                .with("file", ast::string(&image.path))
                .with("center", ast::array(image.center.map(ast::number)))
                .number("resolution", image.resolution, 1.0)
                .finish()
        });
    let sounds = target.sounds.iter().zip(&media.sounds[id.index()]).map(|(sound, file)| {
        Record::default()
            .with("name", ast::string(&sound.name))
            .maybe("file", file.path.as_deref().map(ast::string))
            .with("samples", ast::number(file.samples))
            .with("rate", ast::number(file.rate))
            .finish()
    });
    record
        .number("volume", target.volume, 100.0)
        .maybe(
            "costume",
            (target.costume > 0).then(|| ast::string(&target.costumes[target.costume].name)),
        )
        .list("costumes", costumes)
        .list("sounds", sounds)
        .nested("vars", variables(context, id, false))
        .nested("lists", variables(context, id, true))
        .finish()
}

fn variables(
    Context { subject, selection, names }: Context,
    sprite: SpriteId,
    lists: bool,
) -> Record {
    let program = subject.program;
    let ids = program.sprites[sprite].variables.iter().copied();
    ids.filter(|&id| program.variables[id].is_list == lists).fold(
        Record::default(),
        |record, id| {
            let (variable, key) = (&program.variables[id], &names.keys[id]);
            let data = Record::default()
                .maybe("name", (variable.name != *key).then(|| ast::string(&variable.name)))
                .maybe("type", selection.variable_type(id).name().as_deref().map(ast::string))
                .flag("cloud", variable.outside == Some(Outside::Cloud), false);
            record.nested(key, data)
        },
    )
}

/// Gives `None` for a monitor of something that the runtime does not have, and for a hidden one that
/// no block can show.
fn monitor(monitor: &Monitor) -> Option<Js> {
    let parameter = monitor.params.first().map_or("", |(_, value)| value);
    let reporter = |name: &str| monitor.visible.then(|| ("reporter", name.to_owned()));
    let (kind, name) = match monitor.opcode.as_str() {
        "data_variable" => ("variable", parameter.to_owned()),
        "data_listcontents" => ("list", parameter.to_owned()),
        opcode => reporter(&blocks::monitor_label(opcode, parameter)?)?,
    };
    let record = Record::default()
        .with("kind", ast::string(kind))
        .with("name", ast::string(&name))
        .maybe("sprite", monitor.sprite.as_deref().map(ast::string))
        .flag("visible", monitor.visible, true)
        .maybe("x", monitor.place.map(|(x, _)| ast::number(x)))
        .maybe("y", monitor.place.map(|(_, y)| ast::number(y)));
    let record = match monitor.mode {
        MonitorMode::Normal => record,
        MonitorMode::Large => record.with("mode", ast::string("large")),
        MonitorMode::Slider { min, max, whole } => record
            .with("mode", ast::string("slider"))
            .with("min", ast::number(min))
            .with("max", ast::number(max))
            .with("step", ast::number(if whole { 1.0 } else { 0.01 })),
        MonitorMode::List => {
            record.number("width", monitor.width, 0.0).number("height", monitor.height, 0.0)
        }
    };
    Some(record.finish())
}
