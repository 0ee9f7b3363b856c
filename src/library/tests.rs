use pretty_assertions::assert_eq;

use super::*;
use crate::declarations::{Declaration, Effects, Form};

fn precompiled(path: &str, source: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut diagnostics = Vec::new();
    precompile(&File::new(path, source), &[], &mut diagnostics).ok_or_else(|| diagnostics.remove(0))
}

#[test]
fn the_built_in_libraries_are_as_new_as_their_sources() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library/built-in");
    for stored in STORED {
        let name = Library::from_bytes(stored.as_bytes()).unwrap().name;
        let read =
            |within: &str| std::fs::read_to_string(folder.join(format!("{within}{name}.js")));
        let source = read("").or_else(|_| read("extensions/")).unwrap();
        let fresh =
            String::from_utf8(precompiled(&format!("{name}.js"), &source).unwrap()).unwrap();
        assert_eq!(
            stored.replace("\r\n", "\n"),
            fresh,
            "run: transpile lib {name}.js -o {name}.tlib"
        );
    }
}

fn load(sources: &[(&str, &str)]) -> Loaded {
    let files: Vec<_> = sources.iter().map(|&(path, source)| File::new(path, source)).collect();
    let mut diagnostics = Vec::new();
    let libraries = Loaded::load(&files, &mut diagnostics);
    assert_eq!(diagnostics, []);
    libraries
}

fn declared(source: &str, key: &str) -> Declaration {
    let libraries = load(&[("demo.js", source)]);
    libraries.declarations[libraries.declarations.find(key).unwrap()].clone()
}

fn emitted(libraries: &Loaded, keys: &[&str]) -> Vec<(String, String)> {
    let used = keys.iter().map(|key| libraries.declarations.find(key).unwrap()).collect();
    let files = libraries.emit(&used, &mut Vec::new());
    files.into_iter().map(|file| (file.path, String::from_utf8(file.bytes).unwrap())).collect()
}

fn refusal(source: &str) -> String {
    precompiled("demo.js", source).unwrap_err().to_string()
}

#[test]
fn only_what_is_used_is_emitted() {
    let source = r#"// Anyone may use this.

import { toNumber } from "sb3-transpile/runtime"
const FACTOR = 2 // Chosen with care.
const unused = new Map()
const started = Date.now()

/** Scales. */
const scale = (sprite, unused) => toNumber(unused) * FACTOR

function other() { return unused }
export { other }
export const blocks = { "scale %s": { run: scale, returns: "number" }, other };
"#;
    let module = r#"// Anyone may use this.

import { toNumber } from "../runtime/index.js";
const FACTOR = 2; // Chosen with care.
const started = Date.now();

/** Scales. */
export const scale = (sprite, unused) => toNumber(unused) * FACTOR;

export const blocks = {
  "scale %s": scale,
};
"#;
    let saved_on_windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    for source in [source, &saved_on_windows] {
        let files = emitted(&load(&[("lib/demo.js", source)]), &["scale %s"]);
        assert_eq!(files, [("libraries/demo.js".to_owned(), module.to_owned())]);
    }
}

#[test]
fn a_later_library_replaces_an_earlier_one_and_keeps_a_file_of_its_own() {
    let first = r#"function a() {} function b() {} const blocks = { a, b };"#;
    let second =
        r#"function b(sprite) {} function p(s, t) {} const blocks = { b, "print %s": p };"#;
    let libraries = load(&[("one/standard.js", first), ("two/standard.js", second)]);
    let path = |key| libraries.declarations.module_path(libraries.declarations.find(key).unwrap());
    let paths = ["warn %s", "a", "b", "print %s"].map(path).map(|path| &path["libraries/".len()..]);
    assert_eq!(paths, ["standard.js", "standard-2.js", "standard-3.js", "standard-3.js"]);
}

#[test]
fn an_admitted_pattern_becomes_flat_parameters() {
    let inputs = r#"inputs: { A: "any", B: "any", C: "any" }"#;
    for (parameters, flat) in [
        ("{ B, A: first }", "first, B"),
        ("sprite, { C: _1 }", "sprite, __0, __1, _1"),
        ("{ B, ...rest }", r#"_0, B, _2, rest = { "A": _0, "C": _2 }"#),
    ] {
        let source = format!(
            "function f({parameters}) {{}} const blocks = {{ x_f: {{ run: f, {inputs} }} }};"
        );
        assert_eq!(declared(&source, "x_f").declined, None);
        let module = &emitted(&load(&[("demo.js", &source)]), &["x_f"])[0].1;
        assert!(module.starts_with(&format!("export function f({flat}) {{}}")), "{module}");
    }
}

#[test]
fn a_declined_pattern_stays_and_gets_an_object() {
    for (function, reason) in [
        ("f({ A = 1 }) {}", "a default"),
        ("f({ A } = {}) {}", "a default"),
        ("f({ A: { length } }) {}", "a nested pattern"),
        ("f({ [key]: a }) {}", "a computed key"),
        ("f({ A, A: again }) {}", "a key that is read twice"),
        ("f({ A }) { f({ A }); }", "a function that the library also calls"),
        ("f({ A }) { arguments[0]; }", "reads `arguments`"),
    ] {
        let source = format!(
            r#"function {function} const blocks = {{ x_f: {{ run: f, inputs: {{ A: "any" }} }} }};"#
        );
        let declaration = declared(&source, "x_f");
        assert!(declaration.declined.unwrap().contains(reason), "{function}");
        assert!(emitted(&load(&[("demo.js", &source)]), &["x_f"])[0].1.contains(function));
    }
}

#[test]
fn effects_follow_the_helpers_that_a_block_uses() {
    let source = r#"
        const helper = (sprite) => sprite.touchingColor("red") && sprite.scope.set("score", 1);
        function look(sprite) { helper(sprite); }
        function poke(sprite) { const { vars } = sprite; }
        const blocks = { look: { run: look, writes: ["lives"] }, poke };"#;
    let opaque = Effects { opaque: true, ..Effects::default() };
    let writes = vec!["lives".to_owned(), "score".to_owned()];
    assert_eq!(
        declared(source, "look").effects,
        Effects { writes, senses_color: true, ..opaque.clone() }
    );
    assert_eq!(declared(source, "poke").effects, Effects { writes_any: true, ..opaque });
}

#[test]
fn the_standard_library_hides_nothing_from_the_analyses() {
    let standard = &load(&[]).libraries[0];
    for entry in &standard.blocks {
        let Declaration { effects, form, key, .. } = &entry.declaration;
        assert_eq!((effects, *form), (&Effects::default(), Form::Plain), "{key}");
    }
}

#[test]
fn a_faulty_library_is_named_with_the_cause() {
    let table = |rows: &str| format!("function f(sprite, a) {{}}\nconst blocks = {{ {rows} }};");
    let sources = [
        "function f( {".to_owned(),
        "export function f() {}".to_owned(),
        "import fs from 'node:fs';".to_owned(),
        "const blocks = make();".to_owned(),
        "async function* g() {} const blocks = { g };".to_owned(),
        "export async function setup() {} const blocks = {};".to_owned(),
        "function shout(text) {} const blocks = { 'shout %s': shout };".to_owned(),
        table("'go %s': missing"),
        table("go() {}"),
        table("'go %s': f, 'go %s': f"),
        table("x_go: { returns: 'number' }"),
        table("x_go: { run: f, return: 'number' }"),
        table("x_go: { run: f, returns: 'int' }"),
        table("x_go: { run: f, inputs: { SUBSTACK: 'stack' } }"),
        table("'go %s': { run: f, hat: 'edge' }"),
        table("'go %s %s': { run: f, inputs: { a: 'any' } }"),
    ];
    let report: Vec<_> =
        sources.iter().map(|source| format!("{source}\n{}\n", refusal(source))).collect();
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn a_precompiled_library_is_loaded_as_it_was_stored() {
    let source = "function go({ A }) {} const blocks = { x_go: go };";
    let stored = String::from_utf8(precompiled("demo.js", source).unwrap()).unwrap();
    assert_eq!(load(&[("other.tlib", &stored)]).libraries, load(&[("demo.js", source)]).libraries);

    let cause = |text: &str| precompiled("demo.tlib", text).unwrap_err().message;
    assert_eq!(
        cause(&stored.replace("\"version\": 1", "\"version\": 2, \"more\": 1")),
        "library \"demo.tlib\" has format version 2, and this program reads version 1"
    );
    assert!(
        cause(&stored[..stored.len() / 2]).starts_with("library \"demo.tlib\" is damaged: EOF")
    );
    for (old, new) in
        [("\"part\": 0", "\"part\": 9"), ("\"roots\": []", "\"roots\": [9]"), ("\"go\"", "\"a()\"")]
    {
        assert!(cause(&stored.replace(old, new)).contains("is damaged"), "{new}");
    }
    assert!(cause("{\"targets\": []}").ends_with("is JSON, and no precompiled library"));
}

#[test]
fn a_library_that_keeps_the_projects_blocks_gets_a_warning() {
    let warnings = |function: &str| {
        let row = r#"{ run: f, inputs: { N: "any", SUBSTACK: "stack" } }"#;
        let source = format!("let kept;\nfunction* {function}\nconst blocks = {{ x_f: {row} }};");
        let mut found = Vec::new();
        let loaded = Loaded::load(&[File::new("demo.js", source)], &mut found);
        assert!(
            loaded.declarations.find("x_f").is_some() && !found.iter().any(Diagnostic::is_error)
        );
        found.iter().map(|it| (it.code, it.labels[0].line)).collect::<Vec<_>>()
    };
    for stored in [
        "f({ SUBSTACK }) { kept = SUBSTACK; }",
        "f(sprite, n, body) { kept.set(sprite, body); }",
        "f(sprite, ...inputs) { kept = inputs[1]; }",
        "f(sprite, { SUBSTACK }) { keep(SUBSTACK); } function keep(it) { kept = { it }; }",
        "f(sprite, { SUBSTACK }) { sprite.host.after(1, () => SUBSTACK().next()); }",
        "f(sprite, { N }) { kept = function* () { yield* sprite.wait(N); }; }",
    ] {
        assert_eq!(warnings(stored), [("LambdaStored", 2)], "{stored}");
    }
    assert_eq!(warnings("f({ SUBSTACK }) { SUBSTACK(); }"), [("GeneratorWithoutYield", 2)]);
    for passed_down in [
        "f({ N, SUBSTACK }) { kept = N; yield* SUBSTACK(); }",
        "f(sprite, n, body) { kept = n; yield* twice({ body }); } function* twice(it) { yield* it.body(); }",
    ] {
        assert_eq!(warnings(passed_down), [], "{passed_down}");
    }
}

#[test]
fn a_key_that_is_nearly_a_blocks_gets_a_warning() {
    let warnings = |blocks: &str, key: &str| {
        let project = crate::assembler::assemble(&format!("(sprite Cat {blocks})"));
        let library = format!("function f(sprite, text) {{}} const blocks = {{ {key:?}: f }};");
        let libraries = load(&[("loud.js", &library)]).declarations;
        let found = near_misses(&crate::project::read(&project).unwrap(), &libraries);
        found.into_iter().map(|it| it.message).collect::<Vec<_>>()
    };
    let placeholder = r#"(define (shout text)) (script (flag) (call shout "hi"))"#;
    for key in ["Shout %s", "shuot %s"] {
        let message =
            format!(r#"no library has the block "shout %s", but library "loud" has {key:?}"#);
        assert_eq!(warnings(placeholder, key), [message]);
    }
    assert!(warnings(placeholder, "shout %s").is_empty());
    assert!(warnings(placeholder, "whisper %s").is_empty());
    assert!(warnings(&placeholder.replace("text))", "text) (say text))"), "Shout %s").is_empty());
}
