use pretty_assertions::assert_eq;
use resvg::tiny_skia::Pixmap;

use super::*;

fn square(color: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'>\
         <rect width='40' height='40' fill='{color}'/></svg>"
    )
}

fn folder(page: &str) -> Vec<File> {
    let project = r#"export default {
      stage: { costumes: [{ file: "sky.svg" }] },
      sprites: [{ costumes: [{ file: "blank.svg" }] }, { costumes: [{ file: "cat.svg" }] }],
    };"#;
    vec![
        File::new(PAGE, page),
        File::new("project.js", project),
        File::new("package.json", "{}"),
        File::new("sky.svg", square("blue")),
        File::new("blank.svg", square("none")),
        File::new("cat.svg", square("red")),
    ]
}

fn app(mut files: Vec<File>, icon: Option<&[u8]>) -> Result<Vec<File>, Diagnostic> {
    add(&mut files, icon).map(|()| files)
}

fn bytes<'a>(files: &'a [File], path: &str) -> &'a [u8] {
    &files.iter().find(|file| file.path == path).unwrap().bytes
}

fn color(files: &[File], x: u32, y: u32) -> [u8; 3] {
    let icon = Pixmap::decode_png(bytes(files, "icon-192.png")).unwrap();
    icon.pixel(x, y).map(|it| [it.red(), it.green(), it.blue()]).unwrap()
}

#[test]
fn the_app_is_named_by_the_title_as_text() {
    for page in [
        "<head><title>A &amp; \"B\" &lt;b></title></head>",
        "\u{feff}<TITLE> A & \"B\" <b>\r\n</TITLE>",
    ] {
        let files = app(folder(page), None).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(bytes(&files, MANIFEST)).unwrap();
        assert_eq!(manifest["name"], "A & \"B\" <b>");
    }
}

#[test]
fn the_icon_shows_the_first_sprite_that_can_be_seen_on_the_backdrop() {
    let files = app(folder("<title>A</title>"), None).unwrap();
    assert_eq!([color(&files, 96, 96), color(&files, 5, 5)], [[255, 0, 0], [0, 0, 255]]);
}

#[test]
fn a_given_icon_replaces_it_and_has_to_be_an_image() {
    let files = app(folder("<title>A</title>"), None).unwrap();
    assert_eq!(
        color(&app(files.clone(), Some(square("lime").as_bytes())).unwrap(), 5, 5),
        [0, 255, 0]
    );
    assert!(app(files, Some(b"text")).unwrap_err().message.contains("not an SVG, PNG"));
}

#[test]
fn a_second_time_changes_nothing() {
    let files = app(folder("<head>\n  <title>A</title>\n</head>"), None).unwrap();
    assert!(app(files.clone(), None).unwrap() == files);
    assert_eq!(renewed_worker(files.iter()).unwrap().bytes, bytes(&files, WORKER));
}

#[test]
fn the_worker_changes_with_what_is_played_and_with_nothing_else() {
    let files = app(folder("<title>A</title>"), None).unwrap();
    let changes = |path, text: String| {
        let edited = [File::new(path, text)];
        renewed_worker(files.iter().chain(&edited)).unwrap().bytes != bytes(&files, WORKER)
    };
    assert!(changes("cat.svg", square("black")) && changes("level.json", "{}".into()));
    assert!(!changes("package.json", "[]".into()) && !changes("cat.svg", square("red") + "\r"));
}

#[test]
fn a_worker_of_the_users_own_is_not_touched() {
    let mut files = folder("<title>A</title>");
    files.push(File::new(WORKER, "// Mine"));
    assert!(renewed_worker(files.iter()).is_none());
    assert!(app(files, None).unwrap_err().message.contains("its own service-worker.js"));
}
