//! Snapshots of the output, each stored with the blocks that it came from. Reading them is how
//! readability is judged. `INSTA_UPDATE=always cargo test` rewrites them.

mod map;
mod naming;
mod pacing;
mod problems;
mod recursion;
mod values;

use crate::options::Options;
use crate::output::Output;

fn build(source: &str, options: &Options) -> Output {
    crate::driver::api::transpile(&crate::assembler::assemble(source), options)
}

/// The blocks, then the diagnostics and the module of the sprite `Cat`, whose forms they are.
fn shown(forms: &str, options: &Options) -> String {
    let output = build(&format!("(sprite Cat {forms})"), options);
    let module = output.files.iter().filter(|file| file.path == "Cat.js");
    let parts = (output.diagnostics.iter().map(ToString::to_string))
        .chain(module.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()));
    let blocks: Vec<_> = forms.lines().map(|line| line.trim_start_matches("        ")).collect();
    format!("{}\n\n{}", blocks.join("\n").trim(), parts.collect::<Vec<_>>().join("\n\n"))
}

macro_rules! check {
    ($forms:expr) => {
        check!($forms, &crate::options::Options::default())
    };
    ($forms:expr, $options:expr) => {
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(super::shown($forms, $options));
        })
    };
}
use check;
