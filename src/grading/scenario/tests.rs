use serde_json::{Value, json};

use super::Scenario;

fn read(text: &str) -> Value {
    json!(Scenario::parse("s.json", text.as_bytes()).unwrap())
}

/// The message and the hint.
fn refusal(text: &str) -> String {
    let error = Scenario::parse("s.json", text.as_bytes()).unwrap_err();
    format!("{} {}", error.message, error.hint.unwrap_or_default())
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let refusal = refusal(text);
    assert!(refusal.contains(words), "{text}: {refusal}");
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let clean = read(r#"{"frames": 30, "seed": 1, "answers": ["1.50", "true"]}"#);
    let saved =
        "\u{feff}{\r\n\t\"answers\": [1.50, true],\r\n\"seed\": \"1\", \"frames\": 30.0}\r\n";
    assert_eq!(read(saved), clean);
}

#[test]
fn a_seed_keeps_all_64_bits() {
    for seed in ["18446744073709551615", "-1"] {
        let scenario = read(&format!(r#"{{"frames": 1, "seed": {seed}}}"#));
        assert_eq!(scenario["seed"], "18446744073709551615");
    }
    assert_refused(r#"{"frames": 1, "seed": 18446744073709551616}"#, "at most 64 bits");
}

#[test]
fn a_misspelt_field_is_named_at_any_depth() {
    for (fields, meant) in [
        (r#""anwsers": []"#, "answers"),
        (r#""Seed": 1"#, "seed"),
        (r#""settings": "Project""#, "project"),
        (r#""events": [{"frame": 1, "keys": "a"}]"#, "key"),
        (r#""expect": [{"variables": {}}]"#, "vars"),
        (r#""expect": [{"says": "Hi"}]"#, "said"),
        (r#""expect": [{"said": [{"not": {"contain": "a"}}]}]"#, "contains"),
        (r#""expect": [{"effects": {"gost": 1}}]"#, "ghost"),
        (r#""snapshot": {"pictures": "a.png"}"#, "picture"),
    ] {
        assert_refused(
            &format!(r#"{{"frames": 1, {fields}}}"#),
            &format!("Did you mean {meant:?}?"),
        );
    }
    assert_refused(r#"{"zzz": 1}"#, r#""frames", "seed""#);
}

#[test]
fn a_key_by_another_name_gets_scratchs() {
    let event = |key| {
        format!(r#"{{"frames": 1, "events": [{{"frame": 1, "key": "{key}", "down": true}}]}}"#)
    };
    for (key, meant) in [
        ("spcae", "space"),
        ("Spacebar", "space"),
        ("ArrowLeft", "left arrow"),
        ("up", "up arrow"),
        ("rihgt arrow", "right arrow"),
        ("Return", "enter"),
        ("KeyW", "w"),
    ] {
        assert_refused(&event(key), &format!("Did you mean {meant:?}?"));
    }
    assert_eq!(read(&event("Space")), read(&event("space")));
    assert_eq!(read(&event("LEFT Arrow ")), read(&event("left arrow")));
    assert_refused(&event("F11"), r#"no key called "F11" Expected one such as "space""#);
}

#[test]
fn what_could_never_happen_or_never_fail_is_refused() {
    for (fields, words) in [
        (r#""passes": 0"#, r#""passes": expected a whole number from 1"#),
        (r#""answers": "Ada""#, r#""answers": invalid type: string "Ada", expected a list"#),
        (r#""expect": {"x": 1}"#, "invalid type: fields in { }, expected a list in [ ]"),
        (r#""frames": 2"#, "duplicate field"),
        (r#""format": 2"#, "reads format 1"),
        (r#""events": [{"frame": 0, "key": "a", "down": true}]"#, "a whole number from 1"),
        (r#""events": [{"frame": 1, "key": "a"}]"#, r#"needs "down""#),
        (r#""events": [{"frame": 1, "mouse": [1]}]"#, "an x and a y"),
        (r#""expect": [{"sprite": "Cat", "vars": {}}]"#, "expects nothing"),
        (r#""expect": [{"frame": 10, "x": 1}]"#, "the scenario ends at 9"),
        (r#""expect": [{"x": {}}]"#, "anything would pass"),
        (r#""expect": [{"x": {"min": 2, "max": 1}}]"#, "nothing would pass"),
        (r#""expect": [{"said": []}]"#, r#"empty "said""#),
        (r#""expect": [{"said": {"matches": "("}}]"#, "not a regular expression"),
        (r#""expect": [{"lists": {"log": "a"}}]"#, "items in [ ]"),
        (r#""snapshot": {"trace": "game.sb3"}"#, "must end in .jsonl"),
    ] {
        assert_refused(&format!(r#"{{"frames": 9, {fields}}}"#), words);
    }
}

#[test]
fn what_is_not_json_is_told_why() {
    assert_refused("", "is empty");
    assert_refused(r#"{"frames": 1,}"#, "trailing comma");
    assert_refused("{\"frames\": 1 // a second\n}", "no comments");
    assert_refused("{“frames”: 1}", "straight double quotes");
    assert_refused("{\"frames\":\u{a0}1}", "special space");
    assert_refused(r#"{"frames": 1"#, "the file ends in the middle");
}
