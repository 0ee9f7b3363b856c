//! The ways in which a project arrives.

use super::files::{assert_refusal, assert_says, build, overwrite, replay, unpacked, zip};
use crate::support::{Assembly, Sandbox};

/// Where the fence stops the sprite shows that its costume was found.
fn walker() -> Assembly {
    Assembly::new("(sprite Cat (script (flag) (set-x 999) (say (x))))")
}

#[test]
fn a_zipped_folder_from_a_mac() {
    let mut files = vec![("__MACOSX/project.json".to_owned(), b"\0\x05\x16\x07".to_vec())];
    files.extend(unpacked(&walker(), "my game/"));
    assert_says(&zip(&files), &["245"]);
}

#[test]
fn of_two_entries_with_one_name_the_later_counts() {
    let mut files = vec![("project.jsoN".to_owned(), b"stale".to_vec())];
    files.extend(unpacked(&walker(), ""));
    let mut archive = zip(&files);
    overwrite(&mut archive, b"project.jsoN", b"project.json");
    assert_says(&archive, &["245"]);
}

#[test]
fn an_unpacked_folder_with_spaces_and_accents_in_its_path() {
    let sandbox = Sandbox::new();
    for (name, bytes) in unpacked(&walker(), "mon jeu é/") {
        sandbox.write(&name, bytes);
    }
    sandbox.write("s.json", r#"{"frames": 2}"#);
    let finished = sandbox.transpile(&["run", "mon jeu é", "--scenario", "s.json"]).success();
    assert_eq!(finished.stdout, "Cat: 245\n");
}

#[test]
fn bare_json_as_an_editor_saves_it() {
    let project = Assembly::new(r#"(sprite Cat (script (flag) (say "größe")))"#).project;
    let text = format!("\u{feff}{project:#}\n").replace('\n', "\r\n");
    assert_eq!(replay(text.as_bytes()).said(), ["größe"]);
}

#[test]
fn a_bare_infinity_is_read() {
    let project = Assembly::new(r#"(sprite Cat (var n "BARE") (script (flag) (say (/ 1 n))))"#);
    let text = project.project.to_string().replace("\"BARE\"", "Infinity");
    assert_says(text.as_bytes(), &["0"]);
}

#[test]
fn a_sprite_saved_alone_brings_the_globals_that_it_names() {
    let mut assembly = Assembly::new(
        "(stage (var score 5)) (sprite Cat (script (flag) (change score 1) (set-x 999)))",
    );
    let sprite = assembly.project["targets"][1].to_string();
    assembly.assets.push(("sprite.json".into(), sprite.into()));
    let end = replay(&zip(&assembly.assets)).end();
    assert_eq!(end.variable("Stage", "score"), "1");
    assert_eq!(end.field("Cat", "x"), "245");
}

#[test]
fn what_is_no_project_gets_its_cause_named() {
    let whole = walker().to_sb3();
    let cases: [(&[u8], &str); 10] = [
        (b"", "it is empty"),
        (b"<!doctype html>", "it is a web page"),
        (b"hello", "neither a zip archive nor a JSON object"),
        (b"ScratchV02\0\0", "Scratch 1.4"),
        (br#"{"name": "package"}"#, "no \"targets\""),
        (br#"{"targets": []}"#, "no stage"),
        (b"{\"targets\":\n[{\"blocks\": 5}]}", "expected an object at line 2"),
        (&whole[..whole.len() / 2], "cut short"),
        (&zip(&[("notes.txt", "")]), "no project.json"),
        (&zip(&[("game.sb3", &whole)]), "\"game.sb3\""),
    ];
    for (bytes, cause) in cases {
        assert_refusal(&build(bytes).1, cause);
    }
}
