//! `--plain`: leaves out the conversions that replays show to be idle. docs/plain.md describes it.
//!
//! The project is compiled twice. In the first build each conversion is a call of a probe, which
//! does the same work and tells whether its values were ordinary. The second build is given what the
//! probes told. Both walk the same tree in the same order, so a conversion is known by its number.

#![allow(clippy::wildcard_enum_match_arm, reason = "a new kind of term is no conversion")]

mod conversions;
mod text;
mod walk;

use crate::analysis::{Analysis, Subject};
use crate::options::plain::{Findings, Plain, Seen};
use crate::output::File;
use crate::select::Routine;

/// Each line that a probe writes to standard error starts with this.
const MARK: &str = "\u{1f}probe ";

/// What came of the second build.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub blocks: usize,
    pub blocks_reached: usize,
    pub conversions: usize,
    pub kept: usize,
    /// Those left out that no replay reached.
    pub assumed: usize,
}

/// Takes a line that the probing build wrote to standard error. Any other line is passed over.
pub fn hear(findings: &mut Findings, line: &str) {
    let parse = || {
        let (probe, seen) = line.strip_prefix(MARK)?.split_once(' ')?;
        let all = [Seen::Ordinary, Seen::Fraction, Seen::Odd];
        Some((probe.parse().ok()?, *all.get(seen.parse::<usize>().ok()?)?))
    };
    if let Some((probe, seen)) = parse() {
        let worst = findings.entry(probe).or_insert(seen);
        *worst = seen.max(*worst);
    }
}

/// Puts the probes in or takes the idle conversions out, if the options say so.
pub(super) fn rewrite(subject: Subject, analysis: &Analysis, routines: &mut [Routine]) -> Tally {
    let findings = match &subject.options.plain {
        None => return Tally::default(),
        Some(Plain::Probe) => None,
        Some(Plain::Apply(findings)) => Some(findings),
    };
    let texts = text::Texts::new(subject.program, analysis);
    let mut rewriter = walk::Rewriter { findings, texts, probes: 0, tally: Tally::default() };
    routines.iter_mut().for_each(|routine| rewriter.routine(routine));
    rewriter.tally
}

/// Adds the module that defines the probes to a probing build, which needs the whole runtime.
pub fn add_probes(files: &mut Vec<File>) {
    const PATH: &str = "plain/probe.js";
    for manifest in files.iter_mut().filter(|file| file.path == "project.js") {
        manifest.bytes.splice(..0, format!("import \"./{PATH}\";\n").into_bytes());
    }
    let code = include_str!("probe.js").replace("sb3-transpile/runtime", "../runtime/index.js");
    files.push(File::new(PATH, code));
}
