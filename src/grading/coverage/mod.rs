//! Which scripts and blocks of a project ran, for people and as LCOV.

pub mod probes;

use std::fmt::Write;
use std::sync::Arc;

use super::listing::{Line, Script};
use crate::diagnostic::count;

/// The file of a build that lists the scripts, as JSON.
pub const LISTING: &str = "coverage.json";
/// The terminal names no more places of one project.
const MOST_GAPS: usize = 20;

#[derive(Clone)]
pub struct Coverage {
    scripts: Arc<[Script]>,
    /// How often each block was reached, in the order of the scripts' lines.
    counts: Vec<u64>,
}

/// A script's lines, each with its count if it is a block.
type Counted<'a> = Vec<(&'a Line, Option<u64>)>;

impl Coverage {
    /// `listing` is the content of the build's `LISTING`.
    pub fn new(listing: &[u8]) -> serde_json::Result<Self> {
        let scripts: Arc<[Script]> = serde_json::from_slice(listing)?;
        let blocks = scripts.iter().flat_map(|it| &it.lines).filter(|it| it.block.is_some());
        Ok(Self { counts: vec![0; blocks.count()], scripts })
    }

    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// Adds the counts of one run.
    pub fn add(&mut self, counts: &[u64]) {
        self.counts.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }

    /// How many blocks ran, and how many there are.
    pub fn blocks(&self) -> (usize, usize) {
        (self.counts.iter().filter(|&&count| count > 0).count(), self.counts.len())
    }

    fn counted(&self) -> Vec<(&Script, Counted<'_>)> {
        let mut counts = self.counts.iter().copied();
        let mut scripts = Vec::new();
        for script in self.scripts.iter() {
            let lines =
                script.lines.iter().map(|line| (line, line.block.and_then(|_| counts.next())));
            scripts.push((script, lines.collect()));
        }
        scripts
    }

    /// A line of figures, and then a line for each script or stretch of blocks that never ran.
    pub fn summary(&self) -> Vec<String> {
        let (scripts, (reached, blocks)) = (self.counted(), self.blocks());
        let started = scripts.iter().filter(|(_, lines)| starts(lines) > 0).count();
        let percent = (100 * reached).checked_div(blocks).unwrap_or(100);
        let (blocks, all) = (count(blocks, "block"), count(scripts.len(), "script"));
        let mut summary =
            vec![format!("{reached} of {blocks} ran ({percent}%), in {started} of {all}")];
        let gaps: Vec<_> = scripts.iter().flat_map(|(script, lines)| gaps(script, lines)).collect();
        let more = gaps.len().saturating_sub(MOST_GAPS);
        summary.extend(gaps.into_iter().take(MOST_GAPS));
        summary.extend((more > 0).then(|| format!("and {more} more; --lcov writes them all")));
        summary
    }

    /// The scripts as a text file, and the LCOV record whose line numbers refer to that file.
    pub fn lcov(&self, source_path: &str) -> (String, String) {
        let (mut source, mut number) = (String::new(), 0);
        let (mut names, mut calls, mut data) = (String::new(), String::new(), String::new());
        let scripts = self.counted();
        for (Script { sprite, label, .. }, lines) in &scripts {
            number += 2;
            // LCOV ends a name at a comma, and needs each to be different.
            let name = format!("{sprite}: {label} (line {number})").replace(',', " ");
            let _ = writeln!(source, "// {sprite}\n{label}");
            let _ = writeln!(names, "FN:{number},{name}");
            let _ = writeln!(calls, "FNDA:{},{name}", starts(lines));
            for (Line { depth, text, .. }, count) in lines {
                number += 1;
                let _ = writeln!(source, "{}{text}", "  ".repeat(depth + 1));
                data.extend(count.map(|count| format!("DA:{number},{count}\n")));
            }
            number += 1;
            source.push('\n');
        }
        let started = scripts.iter().filter(|(_, lines)| starts(lines) > 0).count();
        let (found, (reached, blocks)) = (scripts.len(), self.blocks());
        let record = format!(
            "TN:\nSF:{source_path}\n{names}{calls}FNF:{found}\nFNH:{started}\n\
             {data}LF:{blocks}\nLH:{reached}\nend_of_record\n"
        );
        (source, record)
    }
}

/// A script has started as often as its first block was reached.
fn starts(lines: &Counted) -> u64 {
    lines.first().and_then(|(_, count)| *count).unwrap_or(0)
}

fn gaps(Script { sprite, label, .. }: &Script, lines: &Counted) -> Vec<String> {
    let blocks: Vec<_> = lines.iter().filter_map(|(line, count)| Some((line, (*count)?))).collect();
    if starts(lines) == 0 {
        return vec![format!(
            "{sprite}, {label}: never started ({})",
            count(blocks.len(), "block")
        )];
    }
    let stretches = blocks.chunk_by(|a, b| (a.1 == 0) == (b.1 == 0)).filter(|it| it[0].1 == 0);
    let gap = |stretch: &[(&&Line, u64)]| {
        let rest = match stretch.len() - 1 {
            0 => String::new(),
            1 => " or the block after it".to_owned(),
            more => format!(" or the {more} blocks after it"),
        };
        format!("{sprite}, {label}: never reached `{}`{rest}", stretch[0].0.text)
    };
    stretches.map(gap).collect()
}
