use std::fs;

use pretty_assertions::assert_eq;

use super::run;
use crate::support::{Assembly, Sandbox, repository};

fn example(name: &str) -> Vec<u8> {
    fs::read(repository("examples/libraries").join(name)).unwrap()
}

/// What the example prints, which is the same with its library precompiled.
fn output(project: &str, library: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("project.sb3", example(project)).write(library, example(library));
    sandbox.transpile(&["lib", library, "-o", "stored.tlib"]).success();
    let direct = run(&sandbox, &["--lib", library]).success().stdout;
    let stored = sandbox.transpile(&["run", "project.sb3", "--lib", "stored.tlib"]).success();
    assert_eq!(stored.stdout, direct);
    direct
}

#[test]
fn the_console_program_prints_and_asserts() {
    let finished = run(Sandbox::new().write("project.sb3", example("primes.sb3")), &[]).success();
    assert_eq!(finished.stdout, "Primes below 30: 2 3 5 7 11 13 17 19 23 29\n");
}

#[test]
fn the_sprite_library_draws() {
    let printed = output("drawing.sb3", "figures.sprite3");
    assert_eq!(printed, "Artist: I ended at x 20\nPolygons drawn: 2\n");
}

#[test]
fn the_extension_has_a_reporter_and_a_c_block() {
    let printed = output("poem.sb3", "words.js");
    assert_eq!(printed, "Poet: 3 words\nPoet: cats\nPoet: can\nPoet: code\n");
}

#[test]
fn each_example_is_what_its_source_says() {
    let saved = |name: &str, entry: &str| -> serde_json::Value {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(example(name))).unwrap();
        serde_json::from_reader(archive.by_name(entry).unwrap()).unwrap()
    };
    let assembled = |name: &str| {
        Assembly::new(&String::from_utf8(example(&format!("{name}.blocks"))).unwrap()).project
    };
    for name in ["primes", "drawing", "poem"] {
        assert_eq!(saved(&format!("{name}.sb3"), "project.json"), assembled(name));
    }
    assert_eq!(saved("figures.sprite3", "sprite.json"), assembled("figures")["targets"][1]);
}
