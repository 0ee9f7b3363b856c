//! Any input gives a diagnostic or JavaScript that parses.
//!
//! `FUZZ_SEEDS=1000..50000 cargo test --release --test suite fuzz` makes a long run.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, fs};

use rquickjs::loader::{BuiltinLoader, BuiltinResolver};
use rquickjs::{CatchResultExt, Context, Module, Runtime};
use sb3_transpile::{File, Options, Output, transpile};
use serde_json::{Value, json};

use super::files::{SQUARE, zip};
use super::mutator::Mutator;
use crate::support::{Assembly, Sandbox, repository};

/// Runs `case` for each seed, and keeps each input that fails.
fn fuzz(name: &str, quick: u64, make: impl Fn(&mut Mutator) -> Vec<u8>, case: impl Fn(&[u8])) {
    let parse = |range: String| {
        let (start, end) = range.split_once("..").expect("FUZZ_SEEDS is a range");
        start.parse().unwrap()..end.parse().unwrap()
    };
    let seeds: Range<u64> = env::var("FUZZ_SEEDS").map_or(0..quick, parse);
    let failing = seeds.filter_map(|seed| {
        let input = make(&mut Mutator::new(seed));
        catch_unwind(AssertUnwindSafe(|| case(&input))).err()?;
        let path = format!("{}/fuzz-{seed}.{name}", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&path, input).unwrap();
        Some(path)
    });
    assert_eq!(failing.take(20).collect::<Vec<_>>(), [""; 0]);
}

/// Has QuickJS compile each module, which also finds early errors such as a name declared twice.
fn assert_parses(output: &Output) {
    let (mut resolver, mut loader) = (BuiltinResolver::default(), BuiltinLoader::default());
    let modules = output.files.iter().filter(|file| file.path.ends_with(".js"));
    for file in modules.clone() {
        resolver.add_module(&file.path);
        loader.add_module(
            &file.path,
            if file.path.starts_with("runtime/") { &[] } else { &*file.bytes },
        );
    }
    let runtime = Runtime::new().unwrap();
    runtime.set_loader(resolver, loader);
    Context::full(&runtime).unwrap().with(|context| {
        for file in modules.filter(|file| !file.path.starts_with("runtime/")) {
            let module = Module::declare(context.clone(), &*file.path, &*file.bytes);
            module.catch(&context).unwrap_or_else(|error| panic!("{}: {error}", file.path));
        }
    });
}

#[test]
#[should_panic(expected = "Cat.js")]
fn a_module_that_does_not_parse_is_noticed() {
    let mut output = Output::default();
    output.files.push(File::new("Cat.js", "let a; let a;"));
    assert_parses(&output);
}

fn assert_builds_or_explains(project: &[u8]) {
    let mut options = Options::default();
    options.allow_unsupported = true;
    let output = transpile(project, &options);
    assert_eq!(output.has_errors(), output.files.is_empty());
    assert_parses(&output);
}

/// Changes the project's structure, and now and then the bytes of a file or of the whole archive.
fn mutated(mutator: &mut Mutator, sample: &Assembly, donor: &Value) -> Vec<u8> {
    let mut project = sample.project.clone();
    mutator.json(&mut project, donor);
    let mut files = sample.assets.clone();
    files.push(("project.json".into(), project.to_string().into()));
    if mutator.below(4) == 0 {
        let index = mutator.below(files.len());
        mutator.bytes(&mut files[index].1);
    }
    let mut archive = zip(&files);
    if mutator.below(10) == 0 {
        mutator.bytes(&mut archive);
    }
    archive
}

#[test]
fn scratch_3() {
    let folders = ["examples", "tests/cases/core", "tests/cases/stage"].map(repository);
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "blocks"));
    paths.sort();
    let samples: Vec<_> =
        paths.iter().map(|path| Assembly::new(&fs::read_to_string(path).unwrap())).collect();
    let make = |mutator: &mut Mutator| {
        let (sample, donor) = (mutator.pick(&samples), mutator.pick(&samples));
        mutated(mutator, sample, &donor.project)
    };
    fuzz("sb3", 200, make, assert_builds_or_explains);
}

#[test]
fn scratch_2() {
    let project = serde_json::from_str(include_str!("fixtures/scratch2.json")).unwrap();
    let sample = Assembly { project, assets: vec![("0.svg".into(), SQUARE.into())] };
    let make = |mutator: &mut Mutator| mutated(mutator, &sample, &sample.project);
    fuzz("sb2", 100, make, assert_builds_or_explains);
}

#[test]
fn scenarios() {
    let sample = json!({
        "frames": 5, "seed": 1, "passes": 9, "answers": ["Ada"], "settings": "project",
        "events": [
            { "frame": 1, "key": "space", "down": true },
            { "frame": 2, "mouse": [10, -20], "down": true },
        ],
    });
    let make = |mutator: &mut Mutator| {
        let mut scenario = sample.clone();
        let mut bytes = sample.to_string().into_bytes();
        if mutator.below(4) == 0 {
            mutator.bytes(&mut bytes);
            return bytes;
        }
        mutator.json(&mut scenario, &sample);
        scenario.to_string().into()
    };
    let sandbox = Sandbox::new();
    sandbox
        .project("in.sb3", r#"(sprite Cat (script (on-key "space") (say (random 1 (mouse-x)))))"#);
    fuzz("scenario.json", 40, make, |scenario| {
        sandbox.write("s.json", scenario);
        let finished =
            sandbox.transpile(&["run", "in.sb3", "--scenario", "s.json", "--engine", "embedded"]);
        let is_explained = finished.code == Some(2) && finished.stderr.contains("s.json");
        assert!(finished.code == Some(0) || is_explained, "{finished:?}");
    });
}
