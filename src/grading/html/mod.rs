//! The report as one page that needs no network: the class as a grid, and a sheet for each pupil.

mod grid;
mod overview;
mod sheet;

use std::fmt;

use quick_xml::escape::escape;

use super::outcome::{self, Check, Criterion, Mark, Outcome, Status, Verdict};
use crate::diagnostic::printable;

/// The page shows what pupils wrote, so nothing in it may reach out of the file.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Text from a project, a test or a file's name. It stays text, in an attribute too.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&escape(printable(self.0)))
    }
}

struct Class<'a> {
    pupils: Vec<Pupil<'a>>,
    /// Every check that some project had.
    columns: Vec<Column<'a>>,
    /// The names of the scenarios and tests.
    scenarios: Vec<&'a str>,
}

struct Pupil<'a> {
    /// The project's path, without the folders that the whole class shares.
    name: &'a str,
    /// The `id` of the sheet.
    anchor: String,
    outcomes: &'a [Outcome],
    status: Status,
    mark: Mark,
}

struct Column<'a> {
    scenario: &'a str,
    /// The check's place in its scenario.
    index: usize,
    criterion: &'a Criterion,
}

pub fn report(outcomes: &[Outcome]) -> String {
    let class = Class::new(outcomes);
    let title = match &class.scenarios[..] {
        [only] => (*only).to_owned(),
        all => format!("{} tests", all.len()),
    };
    let sheets: String = class.pupils.iter().map(|pupil| sheet::of(pupil, &class)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title}: class report</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title} <span>class report</span></h1>{figures}</header>
{mistakes}<main>
{grid}
<aside>
{sheets}{overview}
</aside>
</main>
<script type="module">
{script}</script>
</body>
</html>
"#,
        title = Text(&title),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        figures = overview::figures(&class),
        mistakes = overview::mistakes(outcomes),
        grid = grid::of(&class),
        overview = overview::of(&class),
    )
}

impl<'a> Class<'a> {
    fn new(outcomes: &'a [Outcome]) -> Self {
        let shared = shared_folders(outcomes);
        let pupil = |own: &'a [Outcome]| Pupil {
            name: &own[0].project[shared..],
            anchor: format!("project-{}", own[0].number + 1),
            outcomes: own,
            status: outcome::worst(own),
            mark: outcome::mark(own),
        };
        let mut columns = indexmap::IndexMap::new();
        for Outcome { scenario, checks, .. } in outcomes {
            for (index, Check { criterion, .. }) in checks.iter().enumerate() {
                let key = (scenario, index, &criterion.name);
                columns.entry(key).or_insert(Column { scenario, index, criterion });
            }
        }
        let columns: Vec<_> = columns.into_values().collect();
        let scenarios: indexmap::IndexSet<_> = columns.iter().map(|it| it.scenario).collect();
        let pupils = outcome::by_project(outcomes).map(pupil).collect();
        Self { pupils, columns, scenarios: scenarios.into_iter().collect() }
    }

    /// With its scenario's name if there are several.
    fn name_of(&self, scenario: &str, criterion: &Criterion) -> String {
        match self.scenarios.len() {
            1 => criterion.name.clone(),
            _ => format!("{scenario}: {}", criterion.name),
        }
    }

    /// The projects that had a column's check, each with its verdict.
    fn takers(&self, column: &Column) -> impl Iterator<Item = (&Pupil<'a>, &'a Check)> {
        self.pupils.iter().filter_map(|pupil| Some((pupil, pupil.check(column)?)))
    }
}

impl<'a> Pupil<'a> {
    fn check(&self, column: &Column) -> Option<&'a Check> {
        let own = self.outcomes.iter().find(|own| own.scenario == column.scenario)?;
        own.checks.get(column.index).filter(|it| it.criterion.name == column.criterion.name)
    }

    /// From 0 to 1.
    fn share(&self) -> f64 {
        share(self.mark.earned.0, self.mark.possible.0)
    }

    /// What kept the project from being marked in full, if anything did.
    fn trouble(&self) -> Option<&'static str> {
        match self.status {
            Status::Passed | Status::Failed => None,
            Status::Skipped => Some("no test"),
            Status::Unmarked => Some("not fully marked"),
            Status::TimedOut => Some("took too long"),
            Status::OutOfMemory => Some("out of memory"),
            Status::Error => Some("could not run"),
        }
    }
}

/// The class in page.css and the character that stand for a check's verdict.
fn sign_of(check: &Check) -> (&'static str, char) {
    match check.verdict {
        Verdict::Met | Verdict::Updated => ("passed", '✓'),
        Verdict::Unmet(_) => ("failed", '✗'),
        Verdict::Mistake(_) => ("unmarked", '?'),
        Verdict::Open => ("open", '–'),
    }
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// A bar that is filled to a share from 0 to 1.
fn bar(share: f64) -> String {
    format!(r#"<span class="bar"><span style="width:{:.0}%"></span></span>"#, 100.0 * share)
}

/// The length of the folders with which every project's path starts.
fn shared_folders(outcomes: &[Outcome]) -> usize {
    let Some(first) = outcomes.first().map(|outcome| &outcome.project) else { return 0 };
    let ends = first.rmatch_indices(['/', '\\']).map(|(at, _)| at + 1);
    ends.into_iter()
        .find(|&end| outcomes.iter().all(|other| other.project.starts_with(&first[..end])))
        .unwrap_or(0)
}
