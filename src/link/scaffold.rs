//! The files that every built project has beside its own and the runtime's.

use crate::link::page;
use crate::options::Options;
use crate::output::File;

/// With this, `node FOLDER` runs the project as a console program.
const PACKAGE: &str = r#"{
  "private": true,
  "type": "module",
  "main": "runtime/headless/main.js",
  "scripts": {
    "start": "node ."
  }
}
"#;

/// With this, editors and `tsc` check the project against runtime/index.d.ts.
const JSCONFIG: &str = r#"{
  "compilerOptions": {
    "checkJs": true,
    "strict": true,
    "target": "es2023",
    "module": "nodenext",
    "types": []
  },
  "files": ["project.js"]
}
"#;

pub fn files(options: &Options) -> Vec<File> {
    with_credits(options, &[])
}

/// `credits` are those of the fonts that the project carries, and go into the page as comments.
pub fn with_credits(options: &Options, credits: &[String]) -> Vec<File> {
    let comments = String::from_iter(credits.iter().map(|it| format!("<!-- Font: {it} -->\n")));
    let title = options.title.as_deref().unwrap_or("Scratch project");
    vec![
        File::new("index.html", page::index_html(title, options.autoplay) + &comments),
        File::new("package.json", PACKAGE),
        File::new("jsconfig.json", JSCONFIG),
    ]
}
