use pretty_assertions::assert_eq;

use super::*;
use crate::link::references::imported_files;

fn uses(code: &str) -> Uses {
    Uses::of_files(&[File::new("Cat.js", code)])
}

fn has(files: &[File], path: &str) -> bool {
    files.iter().any(|file| file.path.strip_prefix(FOLDER) == Some(path))
}

fn paths(files: &[File]) -> Vec<&str> {
    files.iter().map(|file| &file.path[FOLDER.len()..]).collect()
}

/// As the first release wrote it: with every part, and with no table.
fn older_runtime() -> Vec<File> {
    let paths = PUBLIC_ENTRIES.into_iter().chain(["core.wasm", "engine.js"]);
    let code = |path| match path {
        "index.js" => r#"import "./engine.js";"#,
        "index.d.ts" => "playNote(note, beats): Steps; get tempo(): number;",
        _ => "",
    };
    paths.map(|path| File::new(format!("{FOLDER}{path}"), code(path))).collect()
}

#[test]
fn a_part_is_linked_however_its_member_is_named() {
    for code in [
        "this.playNote(60, 1)",
        "other?.tempo",
        r#"this["playNote"](60, 1)"#,
        "this[`rest`](1)",
        "const { tempo } = this",
        "const { tempo: speed } = this",
        "class A extends B { f() { super.rest(1); } }",
        "this[name]",
        "other[`play${kind}`]()",
        r#"import band from "a-package";"#,
        r#"export default { monitors: [{ kind: "reporter", name: "tempo" }] };"#,
    ] {
        assert!(has(&files(&uses(code), false), "blocks/music.js"), "{code}");
    }
}

#[test]
fn a_part_is_left_out_with_the_files_that_only_it_imports() {
    let code =
        r#"import "node:fs"; const tempo = this.vars.score + this.lists.a[i]; // this.stamp"#;
    let linked = files(&uses(code), false);
    for path in ["blocks/music.js", "blocks/pen.js", "engine/canvas.js", "deep.js", "optional.js"] {
        assert!(!has(&linked, path), "{path}");
    }
    assert!(has(&linked, "core.wasm") && !has(&linked, "core-paint.wasm"));
}

#[test]
fn a_module_that_the_project_imports_is_linked() {
    assert!(has(&files(&uses(r#"import "./runtime/deep.js";"#), false), "deep.js"));
}

#[test]
fn every_row_can_be_chosen_and_every_import_is_there() {
    for path in EMBEDDED.keys().filter(|path| is_table(path)) {
        for row in &table(path).rows {
            assert!(row.is_used_by(&uses("this[anything]")), "{} has no words", row.name);
        }
    }
    for linked in [files(&Uses::default(), false), files(&uses("this[anything]"), true)] {
        for file in linked.iter().filter(|file| is_javascript(&file.path)) {
            let module = table::parse(str::from_utf8(&file.bytes).unwrap());
            for import in imported_files(&file.path[FOLDER.len()..], &module) {
                assert!(has(&linked, &import), "{} imports {import}", file.path);
            }
        }
    }
}

#[test]
fn going_by_lines_finds_what_the_parser_does_and_drops_only_comments() {
    for path in EMBEDDED.keys().filter(|path| is_javascript(path)) {
        let RuntimeModule { code, needs } = RuntimeModule::read(path, source(path), &[]);
        let [written, shipped] = [source(path), &code].map(table::parse);
        assert_eq!(needs, imported_files(path, &written), "{path}");
        // The shaders' comments stand in strings, and go too.
        let tokens = |it| module::without_comment_lines(&swc_ecma_codegen::to_code(it));
        assert_eq!(tokens(&shipped), tokens(&written), "{path}");
    }
}

#[test]
fn an_update_adds_parts_and_keeps_both_the_linked_ones_and_edits() {
    let mut folder = files(&uses("this.stamp()"), false);
    folder.iter_mut().find(|it| it.path.ends_with("hats.js")).unwrap().bytes.extend(b"// Mine");
    assert_eq!(paths(&update(&folder, &Uses::default(), false).writes), [""; 0]);

    let grown = update(&folder, &uses("this.tempo"), false);
    assert!(has(&grown.writes, "blocks/music.js") && !has(&grown.writes, "hats.js"));
    let table = grown.writes.iter().find(|it| it.path == "runtime/parts.js").unwrap();
    let table = String::from_utf8_lossy(&table.bytes);
    assert!(table.contains("  pen: ") && table.contains("  music: "), "{table}");
    assert!(grown.replaced.is_empty());
}

#[test]
fn an_older_runtime_stays_while_it_is_enough() {
    let kept = update(&older_runtime(), &uses("this.playNote(60, 1)"), false);
    assert!(kept.writes.is_empty() && kept.replaced.is_empty());
}

#[test]
fn an_older_runtime_is_replaced_once_the_code_uses_a_newer_name() {
    let folder = older_runtime();
    assert!(update(&folder, &uses("this.globals.score"), false).replaced == folder);
}

#[test]
fn an_older_runtime_that_lacks_a_file_or_a_part_is_replaced_whole() {
    let mut damaged = older_runtime();
    damaged.pop();
    let mut narrowed = older_runtime();
    narrowed.push(File::new("runtime/parts.js", "export const parts = {};"));
    for (folder, paint) in [(older_runtime(), true), (damaged, false), (narrowed, false)] {
        let uses = uses("this.tempo");
        let update = update(&folder, &uses, paint);
        assert!(update.writes == files(&uses, paint) && update.replaced == folder);
    }
}
