use std::io::Read;

use flate2::read::GzDecoder;
use pretty_assertions::assert_eq;

use super::*;

fn pack(script: &str, others: &[(&str, &str)]) -> Result<String, Diagnostic> {
    let page = format!("<title>A</title>{SCRIPT_START}{script}</script><p>after</p>");
    let mut files = vec![File::new(PAGE, page)];
    files.extend(others.iter().map(|&(path, text)| File::new(path, text)));
    Ok(String::from_utf8(single_file(&files)?.bytes).unwrap())
}

fn unpack(html: &str) -> BTreeMap<String, String> {
    let pieces = html.split(r#"<script type="application/gzip">"#).skip(1);
    let decode = |piece: &str| BASE64_STANDARD.decode(piece.split_once('<').unwrap().0).unwrap();
    let mut archive = String::new();
    GzDecoder::new(&*pieces.flat_map(decode).collect::<Vec<_>>())
        .read_to_string(&mut archive)
        .unwrap();
    let (index, mut rest) = archive.split_once('\n').unwrap();
    let mut files = BTreeMap::new();
    for (path, size, _) in serde_json::from_str::<Vec<(String, usize, bool)>>(index).unwrap() {
        files.insert(path, rest[..size].to_owned());
        rest = &rest[size..];
    }
    files
}

#[test]
fn packs_what_is_imported_or_may_be_fetched() {
    let others = [
        ("a.js", r#"export * from "./lib/b.js"; import("./lazy.js"); import("node:fs");"#),
        ("a.js.map", "{}"),
        ("lib/b.js", r#"export { a } from "../a.js";"#),
        ("lazy.js", ""),
        ("unused.js", "not even JavaScript ("),
        ("assets/Cat/a.svg", "<svg/>"),
        ("package.json", "{}"),
    ];
    let files = unpack(&pack(r#"import "./a.js";"#, &others).unwrap());
    let paths: Vec<_> = files.keys().collect();
    assert_eq!(paths, ["a.js", "assets/Cat/a.svg", "index.html", "lazy.js", "lib/b.js"]);
}

#[test]
fn rewrites_references_and_leaves_text_that_looks_like_them() {
    let code = r#"say('得 import "./x.js"'); import b from "../得%20点.js"; f(import.meta.url);"#;
    let html = pack(r#"import "./lib/a.js";"#, &[("lib/a.js", code), ("得 点.js", "")]).unwrap();
    assert_eq!(
        unpack(&html)["lib/a.js"],
        r#"say('得 import "./x.js"'); import b from "embedded:/%E5%BE%97%20%E7%82%B9.js"; f(({"url":"embedded:/lib/a.js"}).url);
//# sourceURL=embedded:/lib/a.js"#
    );
}

#[test]
fn a_byte_order_mark_does_not_shift_the_rewrites() {
    let others = [("a.js", "\u{feff}import './b.js';\r\nf();"), ("b.js", "")];
    let files = unpack(&pack(r#"import "./a.js";"#, &others).unwrap());
    assert!(files["a.js"].starts_with("\u{feff}import \"embedded:/b.js\";\r\nf();"), "{files:?}");
}

#[test]
fn keeps_the_page_and_shows_none_of_the_projects_text() {
    let html = pack(r#"import "./a.js";"#, &[("a.js", "say('</script><b>')")]).unwrap();
    assert!(html.starts_with("<title>A</title><script") && html.ends_with("</script><p>after</p>"));
    assert!(!html.contains("<b>"));
}

#[test]
fn names_an_import_that_cannot_be_packed() {
    for (code, message) in [
        ("\nimport 'lodash';", r#"a.js, line 2: "lodash" is not a file of the project"#),
        ("import './gone.js';", r#"a.js, line 1: "./gone.js" is not a file of the project"#),
        ("import '../a.js';", r#"a.js, line 1: "../a.js" is not a file of the project"#),
        ("\n\nimport(name);", "a.js, line 3: the name of this import is computed"),
    ] {
        assert_eq!(pack(r#"import "./a.js";"#, &[("a.js", code)]).unwrap_err().message, message);
    }
}

#[test]
fn refuses_a_page_with_no_script_or_two() {
    let twice = format!("</script>{SCRIPT_START}");
    for error in [single_file(&[]).unwrap_err(), pack(&twice, &[]).unwrap_err()] {
        assert!(error.message.contains("exactly one"), "{error}");
    }
}

#[test]
fn refuses_markup_that_needs_a_file_beside_it() {
    let with = |markup: &str| pack(&format!("</script>{markup}<script>"), &[("a.css", "")]);
    for markup in [r#"<link rel="stylesheet" href="./a.css">"#, "<img\nsrc='a.css'>"] {
        assert!(with(markup).unwrap_err().message.contains("a.css"));
    }
    assert!(with(r#"<a href="https://example.org/a.css">src="a.css"</a>"#).is_ok());
}
