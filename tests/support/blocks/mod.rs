//! Assembles Scratch projects from the `.blocks` notation, which `../README.md` describes.
//! A mistake in the source panics.

// Each test binary uses only some of this.
#![allow(dead_code)]

mod form;
mod scripts;

use std::io::{Cursor, Write};

use serde_json::{Map, Value, json};
use zip::write::SimpleFileOptions;

use form::{Form, all};
use scripts::Scripts;

const SAMPLE_RATE: u32 = 8000;

/// The bytes of an `.sb3` file.
pub fn assemble(source: &str) -> Vec<u8> {
    Assembly::new(source).to_sb3()
}

/// 60 frames with seed 1, and over that what the source's `; scenario {...}` line says.
pub fn scenario(source: &str) -> Value {
    let mut scenario = json!({ "frames": 60, "seed": 1 });
    if let Some(line) = source.lines().find_map(|line| line.trim().strip_prefix("; scenario ")) {
        merge(&mut scenario, serde_json::from_str(line).expect("the scenario is not JSON"));
    }
    scenario
}

/// A project before it is zipped, for a test that needs what the notation cannot say.
#[derive(Default)]
pub struct Assembly {
    pub project: Value,
    /// File names and contents.
    pub assets: Vec<(String, Vec<u8>)>,
}

impl Assembly {
    pub fn new(source: &str) -> Self {
        let forms = form::parse(source);
        check_kinds(&forms, "stage sprite");
        let mut sources = vec![("Stage", all(&forms, "stage").next().unwrap_or_default())];
        sources.extend(all(&forms, "sprite").map(|rest| (rest[0].text(), &rest[1..])));

        let mut assembly = Self::default();
        let mut targets: Vec<Value> = Vec::new();
        let mut messages = Map::new();
        let mut monitors = Vec::new();
        for (layer, (name, forms)) in sources.into_iter().enumerate() {
            let mut target = assembly.target(name, forms, layer);
            let scopes = [&target, targets.first().unwrap_or(&target)];
            let Scripts { blocks, comments, .. } = Scripts::assemble(forms, scopes, &mut messages);
            merge(&mut target, json!({ "blocks": blocks, "comments": comments }));
            for rest in all(forms, "monitor") {
                monitors.push(monitor(&target, rest, monitors.len()));
            }
            targets.push(target);
        }
        targets[0]["broadcasts"] = messages.into();
        let extensions: Vec<_> =
            ["pen", "music"].into_iter().filter(|e| uses(&targets, e)).collect();
        assembly.project = json!({
            "targets": targets,
            "monitors": monitors,
            "extensions": extensions,
            "meta": { "semver": "3.0.0", "vm": "0.2.0", "agent": "" },
        });
        assembly
    }

    /// Stores a file, and gives the fields by which a costume or a sound names it.
    pub fn add_asset(&mut self, bytes: Vec<u8>, format: &str) -> Value {
        let id = format!("{:x}", md5::compute(&bytes));
        let file = format!("{id}.{format}");
        if !self.assets.iter().any(|(name, _)| *name == file) {
            self.assets.push((file.clone(), bytes));
        }
        json!({ "assetId": id, "dataFormat": format, "md5ext": file })
    }

    pub fn to_sb3(&self) -> Vec<u8> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let project = ("project.json".to_owned(), self.project.to_string().into_bytes());
        for (name, bytes) in [&project].into_iter().chain(&self.assets) {
            archive.start_file(name, SimpleFileOptions::default()).unwrap();
            archive.write_all(bytes).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    /// All of a target but its scripts.
    fn target(&mut self, name: &str, forms: &[Form], layer: usize) -> Value {
        check_kinds(forms, "var list look svg sound at saved monitor comment script define warp");
        let is_stage = layer == 0;
        let mut costumes: Vec<_> = forms.iter().filter_map(|form| self.costume(form)).collect();
        if costumes.is_empty() {
            let plain =
                if is_stage { "(look backdrop1 480 360 #ffffff)" } else { "(look costume1)" };
            costumes.extend(self.costume(&form::parse(plain)[0]));
        }
        let sounds: Vec<_> = all(forms, "sound").map(|rest| self.sound(rest)).collect();
        let mut target = json!({
            "isStage": is_stage,
            "name": name,
            "variables": declared(name, forms, "var", |rest| rest.first().map_or(json!(0), initial)),
            "lists": declared(name, forms, "list", |items| items.iter().map(initial).collect()),
            "broadcasts": {},
            "blocks": {},
            "comments": {},
            "currentCostume": 0,
            "costumes": costumes,
            "sounds": sounds,
            "volume": 100,
            "layerOrder": layer,
        });
        let at = |axis: usize| all(forms, "at").next().map_or(0.0, |rest| rest[axis].number());
        let placement = json!({
            "visible": true,
            "x": number(at(0)),
            "y": number(at(1)),
            "size": 100,
            "direction": 90,
            "draggable": false,
            "rotationStyle": "all around",
        });
        merge(&mut target, if is_stage { json!({ "tempo": 60 }) } else { placement });
        all(forms, "saved").for_each(|pairs| merge(&mut target, object(pairs)));
        target
    }

    fn costume(&mut self, form: &Form) -> Option<Value> {
        let (name, center, svg) = match form.split() {
            ("svg", [name, x, y, svg]) => (name, [x.number(), y.number()], svg.text().to_owned()),
            ("look", [name, rest @ ..]) => {
                let [w, h] = [0, 1].map(|index| rest.get(index).map_or(40.0, Form::number));
                let fill = rest.get(2).map_or("#ff8800", Form::text);
                let size = format!(r#"width="{w}" height="{h}""#);
                let svg = format!(
                    r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {w} {h}"><rect {size} fill="{fill}"/></svg>"#
                );
                (name, [w / 2.0, h / 2.0], svg)
            }
            ("svg", _) => panic!("expected (svg NAME CENTER_X CENTER_Y TEXT), found {form:?}"),
            _ => return None,
        };
        let mut costume = json!({
            "name": name.text(),
            "bitmapResolution": 1,
            "rotationCenterX": number(center[0]),
            "rotationCenterY": number(center[1]),
        });
        merge(&mut costume, self.add_asset(svg.into_bytes(), "svg"));
        Some(costume)
    }

    fn sound(&mut self, rest: &[Form]) -> Value {
        let samples = (rest[1].number() * f64::from(SAMPLE_RATE)).round() as u32;
        let hertz = rest.get(2).map_or(0, |pitch| pitch.number() as u32);
        let mut sound =
            json!({ "name": rest[0].text(), "rate": SAMPLE_RATE, "sampleCount": samples });
        merge(&mut sound, self.add_asset(wav(samples, hertz), "wav"));
        sound
    }
}

/// An 8-bit mono square wave that fades out, or silence at 0 Hz.
fn wav(samples: u32, hertz: u32) -> Vec<u8> {
    let rate = SAMPLE_RATE.to_le_bytes();
    let mut bytes = [
        b"RIFF".as_slice(),
        &(36 + samples).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &rate,
        &rate,
        b"\x01\0\x08\0data",
        &samples.to_le_bytes(),
    ]
    .concat();
    bytes.extend((0..samples).map(|index| {
        let level = if hertz == 0 { 0 } else { (32 * (samples - index) / samples) as u8 };
        let half_waves = 2 * u64::from(index) * u64::from(hertz) / u64::from(SAMPLE_RATE);
        if half_waves % 2 == 0 { 128 + level } else { 128 - level }
    }));
    bytes
}

fn monitor(target: &Value, rest: &[Form], row: usize) -> Value {
    let (owner, name) = (target["name"].as_str().unwrap(), rest[0].text());
    let variable = format!("{owner}-var-{name}");
    let mut monitor = if target["variables"].get(&variable).is_some() {
        json!({
            "id": variable,
            "mode": "default",
            "opcode": "data_variable",
            "params": { "VARIABLE": name },
            "value": 0,
            "sliderMin": 0,
            "sliderMax": 100,
            "isDiscrete": true,
        })
    } else {
        let list = format!("{owner}-list-{name}");
        assert!(target["lists"].get(&list).is_some(), "{owner} does not declare {name}");
        json!({
            "id": list,
            "mode": "list",
            "opcode": "data_listcontents",
            "params": { "LIST": name },
            "value": [],
        })
    };
    let sprite = (target["isStage"] == false).then_some(owner);
    let place = json!({
        "spriteName": sprite, "width": 0, "height": 0, "x": 5, "y": 5 + 27 * row, "visible": true,
    });
    merge(&mut monitor, place);
    merge(&mut monitor, object(&rest[1..]));
    monitor
}

fn declared(owner: &str, forms: &[Form], kind: &str, value: impl Fn(&[Form]) -> Value) -> Value {
    let entry = |rest: &[Form]| {
        let name = rest[0].text();
        (format!("{owner}-{kind}-{name}"), json!([name, value(&rest[1..])]))
    };
    Value::Object(all(forms, kind).map(entry).collect())
}

/// Text, or with `(json 5)` and `(json true)` a value of another type.
fn initial(form: &Form) -> Value {
    match form {
        Form::List(_) => match form.split() {
            ("json", [text]) => serde_json::from_str(text.text()).expect("a value is not JSON"),
            _ => panic!("expected a text or (json ...), found {form:?}"),
        },
        _ => json!(form.text()),
    }
}

/// From `size 50 visible false`. What reads as JSON is taken as JSON.
fn object(pairs: &[Form]) -> Value {
    let value = |text| serde_json::from_str(text).unwrap_or_else(|_| json!(text));
    Value::Object(pairs.chunks(2).map(|p| (p[0].text().into(), value(p[1].text()))).collect())
}

fn uses(targets: &[Value], extension: &str) -> bool {
    let mut blocks = targets.iter().flat_map(|target| target["blocks"].as_object().unwrap());
    blocks.any(|(_, block)| block["opcode"].as_str().unwrap().split('_').next() == Some(extension))
}

fn check_kinds(forms: &[Form], kinds: &str) {
    for (word, _) in forms.iter().map(Form::split) {
        assert!(
            kinds.split(' ').any(|kind| kind == word),
            "found {word}, expected one of: {kinds}"
        );
    }
}

/// Spelt as JavaScript would: 20 and not 20.0.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

fn merge(into: &mut Value, from: Value) {
    let Value::Object(fields) = from else { panic!("expected an object, found {from}") };
    into.as_object_mut().unwrap().extend(fields);
}
