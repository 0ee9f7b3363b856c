//! CSV for a spreadsheet: a row for each project, and a column for each check that all of them had.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::outcome::{self, Check, Mark, Outcome, Rubric, Status};
use super::spreadsheet::text;

/// `shared` are the scenarios and tests that every project had, in the order of its outcomes.
pub fn report(outcomes: &[Outcome], shared: &[Rubric]) -> csv::Result<Vec<u8>> {
    // Without the byte order mark, Excel does not read UTF-8.
    let mut csv = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .terminator(Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let has_points = outcome::has_points(outcomes);
    let mut header = ["project", "result", "passed", "checks"].map(String::from).to_vec();
    if has_points {
        header.extend(["points", "out of"].map(String::from));
    }
    for Rubric { name, criteria } in shared {
        header.extend(criteria.iter().map(|check| text(&format!("{name}: {}", check.name))));
    }
    header.push("problems".to_owned());
    csv.write_record(header)?;

    for own in outcome::by_project(outcomes) {
        let mut row = vec![
            text(&own[0].project),
            outcome::worst(own).word().to_owned(),
            own.iter().map(Outcome::passed).sum::<usize>().to_string(),
            outcome::checks(own).count().to_string(),
        ];
        if has_points {
            let Mark { earned, possible } = outcome::mark(own);
            row.extend([earned.to_string(), possible.to_string()]);
        }
        if !shared.is_empty() {
            row.extend(outcome::checks(own).map(cell));
        }
        let problems = own.iter().filter(|own| own.status() > Status::Passed).flat_map(|own| {
            own.problems().into_iter().map(|problem| format!("{}: {problem}", own.scenario))
        });
        row.push(text(&problems.collect::<Vec<_>>().join(" | ").replace("\n  ", " - ")));
        csv.write_record(row)?;
    }
    Ok(csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The points earned. A check that the test could not mark is left empty, since 0 would be a verdict.
fn cell(check: &Check) -> String {
    match check.status() {
        Status::Unmarked => String::new(),
        _ => check.mark().earned.to_string(),
    }
}
