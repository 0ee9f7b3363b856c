use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;
use pretty_assertions::assert_eq;

use super::*;

const START: &str = r#"<script type="module">import "./a.js";</script>"#;
const PIECE: &str = r#"<script type="application/gzip">"#;

fn pack(page: &str, others: &[(&str, &str)]) -> Result<String, Diagnostic> {
    let mut files = vec![File::new(PAGE, page), File::new("a.js", "")];
    files.extend(others.iter().map(|&(path, text)| File::new(path, text)));
    Ok(String::from_utf8(single_file(&files)?.bytes).unwrap())
}

fn packed_files(others: &[(&str, &str)]) -> BTreeMap<String, String> {
    let html = pack(START, others).unwrap();
    let digits = html.split_once(PIECE).unwrap().1.split_once('<').unwrap().0.replace('~', "<");
    let word = |digits: &[u8]| digits.iter().fold(0, |word, it| word * 85 + u32::from(it - b'('));
    let gzip: Vec<_> = digits.as_bytes().chunks(5).flat_map(|it| word(it).to_be_bytes()).collect();
    let (mut unzipped, mut archive) = (Vec::new(), String::new());
    GzDecoder::new(&*gzip).read_to_end(&mut unzipped).unwrap();
    let size = |at: usize| u32::from_be_bytes(unzipped[at..at + 4].try_into().unwrap());
    let (packed, rest) = unzipped[8..].split_at(size(0) as usize);
    let start = lzma_rust2::LzmaReader::new(packed, size(4).into(), 3, 0, 0, 1 << 20, None);
    start.unwrap().chain(rest).read_to_string(&mut archive).unwrap();
    let (index, mut rest) = archive.split_once('\n').unwrap();
    type Row = (String, usize, String, bool);
    let (_, index): (Vec<String>, Vec<Row>) = serde_json::from_str(index).unwrap();
    let mut files = BTreeMap::new();
    for (path, size, ..) in index {
        files.insert(path, rest[..size].to_owned());
        rest = &rest[size..];
    }
    files
}

/// The markup after the page's script, as it is packed. `LOGO` stands for logo.svg as a `data:` URL.
fn packed_markup(markup: &str) -> Result<String, Diagnostic> {
    let others = [("logo.svg", "<svg/>"), ("my logo.svg", "<svg/>"), ("rules.html", "")];
    let html = pack(&format!("{START}{markup}"), &others)?;
    let markup = html.split_once("</script>").unwrap().1.split_once(PIECE).unwrap().0;
    Ok(markup.replace("data:image/svg+xml;base64,PHN2Zy8+", "LOGO"))
}

#[test]
fn packs_what_is_imported_or_may_be_fetched() {
    let code = r#"export * from "./lib/b.js"; import("./lazy.js"); import("node:fs"); fetch("worker.js");"#;
    let own = ["assets/Cat/a.svg", "lazy.js", "level-config.json", "lib/b.js", "mods/package.json"];
    let own = [&own[..], &["worker.js", "world.map"]].concat();
    let for_tools = ["a.js.map", "jsconfig.json", "package.json", "types.d.ts", "unused.js"];
    let mut others: Vec<_> = own.iter().chain(&for_tools).map(|&path| (path, "")).collect();
    others.push(("a.js", code));
    let files = packed_files(&others);
    assert_eq!(Vec::from_iter(files.keys()), [&[".script-0.js", "a.js"], &own[..]].concat());
}

#[test]
fn rewrites_references_and_leaves_text_that_looks_like_them() {
    let code = "\u{feff}// Gone\r\nimport b from \"./得%20点.js\";\r\nsay('import \"./x.js\"', import.meta.url);";
    assert_eq!(
        packed_files(&[("a.js", code), ("得 点.js", "")])["a.js"],
        r#"import b from"~得 点.js";say('import "./x.js"',({url:"embedded:/a.js"}).url);"#
    );
}

#[test]
fn the_runtime_is_one_module_with_only_what_is_reached() {
    let files = packed_files(&[
        ("a.js", r#"import { Sprite } from "./runtime/index.js"; new Sprite().walk();"#),
        (
            "runtime/index.js",
            r#"export * from "./sprite.js"; export function unused() { return "NO"; }"#,
        ),
        (
            "runtime/sprite.js",
            r#"import { length as step } from "./steps.js";
            const unusedToo = "NO";
            export class Sprite {
              walk() { return this.helper(); }
              helper() { return { step, later: import("./later.js") }; }
              fly() { return unusedToo + this.#flap(); }
              #flap() { return "NO"; }
              toString() { return "implicit"; }
            }"#,
        ),
        ("runtime/steps.js", "export const length = 12345;"),
        ("runtime/later.js", "export const length = 6789;"),
    ]);
    assert_eq!(
        Vec::from_iter(files.keys()),
        [".script-0.js", "a.js", "runtime", "runtime/index.js"]
    );
    let bundle = &files["runtime"];
    for kept in ["class Sprite{walk()", "helper()", "{step:", "implicit", "12345", "6789"] {
        assert!(bundle.contains(kept), "{kept} in {bundle}");
    }
    assert!(!bundle.contains("NO") && !bundle.contains("import"), "{bundle}");
}

#[test]
fn keeps_the_page_and_shows_none_of_the_projects_text() {
    let page = format!("<meta charset=utf-8><title>A</title><body>{START}<p>after</body>\n");
    let html = pack(&page, &[("a.js", "say('</script><b>')")]).unwrap();
    assert!(
        html.starts_with("<meta charset=utf-8><script>") && html.ends_with("</script>\n</body>\n")
    );
    assert!(html.contains(&format!("</script><title>A</title><body><p>after{PIECE}")));
    assert!(!html.contains("<b>"));
}

#[test]
fn names_an_import_that_cannot_be_packed() {
    for (code, message) in [
        ("\nimport 'lodash';", r#"a.js:2:8: "lodash" is not a file of the project"#),
        ("import './gone.js';", r#"a.js:1:8: "./gone.js" is not a file of the project"#),
        ("import '../a.js';", r#"a.js:1:8: "../a.js" is not a file of the project"#),
        ("\n\nimport(name);", "a.js:3:1: the name of this import is computed"),
    ] {
        let error = pack(START, &[("a.js", code)]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let error = pack("\n\n<script type=module>\nimport 'b';</script>", &[]).unwrap_err();
    assert!(error.to_string().contains("index.html:4:8"), "{error}");
}

#[test]
fn refuses_a_page_with_no_script_or_an_open_one() {
    assert!(single_file(&[]).unwrap_err().message.contains("has no <script type=\"module\">"));
    assert_eq!(
        pack("<script type=module>", &[]).unwrap_err().message,
        "index.html has no </script>"
    );
}

#[test]
fn packs_a_reference_in_any_form() {
    let image = r#"<img src="LOGO">"#;
    for (markup, packed) in [
        ("<img src=logo.svg>", image),
        ("<IMG\r\nSRC = ' ./logo.svg?v=1 '>", image),
        (r#"<img src="/logo&#46;svg">"#, image),
        (r#"<img src="my%20logo.svg">"#, image),
        (r#"<img src="a\..\my logo.svg">"#, image),
        (
            r#"<img alt='"a" > b' src="logo.svg#part">"#,
            r#"<img alt="&quot;a&quot; &gt; b" src="LOGO#part">"#,
        ),
        (
            r#"<img srcset="logo.svg, https://a.example/b,c 2x,logo.svg 3x">"#,
            r#"<img srcset="LOGO, https://a.example/b,c 2x, LOGO 3x">"#,
        ),
        ("<video poster=logo.svg></video>", r#"<video poster="LOGO"></video>"#),
        ("<object data=logo.svg></object>", r#"<object data="LOGO"></object>"#),
        ("<svg><image xlink:href='logo.svg'/></svg>", r#"<svg><image xlink:href="LOGO" /></svg>"#),
        ("<link rel='shortcut icon' href=logo.svg>", r#"<link href="LOGO" rel="shortcut icon">"#),
        ("<link rel=modulepreload href=a.js>", ""),
        ("<a href=logo.svg download>", r#"<a download="logo.svg" href="LOGO">"#),
        ("<a href=index.html#top>", r##"<a href="#top">"##),
        (
            "<p style='background: url(logo.svg)'>",
            r#"<p style="background: url(&quot;LOGO&quot;)">"#,
        ),
        ("<style>a{b:URL( logo.svg )}</style>", r#"<style>a{b:url("LOGO")}</style>"#),
        (
            r"<style>@media (a){a{b:url(my\ logo.svg)}}</style>",
            r#"<style>@media (a){a{b:url("LOGO")}}</style>"#,
        ),
        ("<style>a{b:url('logo.svg?1')}</style>", r#"<style>a{b:url("LOGO")}</style>"#),
        (
            "<style>a{b:image-set('logo.svg' 1x type('a/b'))}</style>",
            r#"<style>a{b:image-set("LOGO" 1x type('a/b'))}</style>"#,
        ),
    ] {
        assert_eq!(packed_markup(markup).unwrap(), packed);
    }
}

#[test]
fn leaves_what_loads_no_file_of_the_folder() {
    for markup in [
        "<a href=../other-game/>src=logo.svg</a><!-- <img src=gone.png> -->",
        "<img src=https://a.example/logo.svg><img src=//a.example/a><img src='data:,'>",
        "<style>/* url(gone.png) */ a{content:'url(gone.png)';fill:url(#paint)}</style>",
        "<script>'<img src=gone.png>'</script><textarea><img src=gone.png></textarea>",
    ] {
        assert_eq!(packed_markup(markup).unwrap(), markup);
    }
}

#[test]
fn a_style_sheet_is_packed_with_what_it_refers_to() {
    let sheets = [
        ("css/a.css", "\u{feff}@import 'b.css';"),
        ("css/b.css", "@import url(a.css); a{b:url(../logo.svg)}"),
        ("logo.svg", "<svg/>"),
    ];
    let inlined = |text: &str| {
        let encoded = text.split_once("utf-8;base64,").unwrap().1.split_once('"').unwrap().0;
        String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap()
    };
    let html = pack(&format!("<link rel=stylesheet href=css/a.css>{START}"), &sheets).unwrap();
    let second = inlined(&inlined(&html));
    assert!(second.ends_with(r#"a{b:url("data:image/svg+xml;base64,PHN2Zy8+")}"#), "{second}");
    assert_eq!(inlined(&second), "");
}

#[test]
fn names_a_reference_that_cannot_be_packed() {
    for (markup, message) in [
        ("<img src=gone.png>", r#""gone.png", which is not a file of the project"#),
        (
            "<style>a{b:url(../logo.svg)}</style>",
            r#""../logo.svg", which is not a file of the project"#,
        ),
        ("<iframe src=rules.html></iframe>", "one file can hold only one page"),
        ("<a href=rules.html>", "cannot open from inside the page"),
        ("<svg><use href=logo.svg#a /></svg>", "cannot open from inside the page"),
        ("<base href=/games/>", "as the base of its addresses"),
    ] {
        let error = packed_markup(markup).unwrap_err();
        assert!(error.message.contains(message), "{error}");
    }
}
