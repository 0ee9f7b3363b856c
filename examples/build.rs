//! A build script that turns the crate's `game.sb3` into one page, which the crate then embeds:
//!
//! ```ignore
//! const GAME: &str = include_str!(concat!(env!("OUT_DIR"), "/game.html"));
//! ```

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use sb3_transpile::{Options, single_file, transpile};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=game.sb3");
    let mut options = Options::default();
    options.autoplay = true;
    let output = transpile(&fs::read("game.sb3")?, &options);

    for diagnostic in &output.diagnostics {
        for line in diagnostic.to_string().lines() {
            println!("cargo::warning=game.sb3: {line}");
        }
    }
    if output.has_errors() {
        return Err("game.sb3 does not compile".into());
    }
    let page = PathBuf::from(env::var("OUT_DIR")?).join("game.html");
    Ok(fs::write(page, single_file(&output.files)?.bytes)?)
}
