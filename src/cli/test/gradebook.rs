//! CSV for a spreadsheet: a row for each project, and a column for each check that all of them had.

use std::sync::Arc;

use anyhow::Result;
use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::case::check_names;
use super::discover::ScenarioFile;
use super::outcome::{self, Outcome, Status};
use crate::cli::report::printable;

/// Excel holds 32,767 characters in a cell.
const LONGEST_CELL: usize = 32_000;

pub fn report(outcomes: &[Outcome], shared: &[Arc<ScenarioFile>]) -> Result<Vec<u8>> {
    // Without the byte order mark, Excel does not read UTF-8.
    let mut csv = WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .terminator(Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let mut header = ["project", "result", "passed", "checks"].map(String::from).to_vec();
    for file in shared {
        let names = check_names(&file.scenario);
        header.extend(names.iter().map(|name| text(&format!("{}: {name}", file.name))));
    }
    header.push("problems".to_owned());
    csv.write_record(header)?;

    for own in outcome::by_project(outcomes) {
        let checks = || own.iter().flat_map(|outcome| &outcome.checks);
        let mut row = vec![
            text(&own[0].project),
            outcome::worst(own).word().to_owned(),
            own.iter().map(Outcome::passed).sum::<usize>().to_string(),
            checks().count().to_string(),
        ];
        if !shared.is_empty() {
            row.extend(checks().map(|check| u8::from(check.has_passed()).to_string()));
        }
        let problems = own.iter().filter(|own| own.status() > Status::Passed).flat_map(|own| {
            own.problems().into_iter().map(|problem| format!("{}: {problem}", own.scenario))
        });
        row.push(text(&problems.collect::<Vec<_>>().join(" | ")));
        csv.write_record(row)?;
    }
    Ok(csv.into_inner()?)
}

/// One line that no spreadsheet takes for a formula, a number or a date.
fn text(text: &str) -> String {
    let line =
        printable(&text.replace(['\n', '\t'], " ")).chars().take(LONGEST_CELL).collect::<String>();
    let starts_formula =
        |text: &str| text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_numeric =
        !line.is_empty() && (!line.contains(char::is_alphabetic) || line.parse::<f64>().is_ok());
    // Where the list separator is a semicolon, Excel starts a cell after each, quoted or not.
    let guard = |part: &str| match starts_formula(part.trim_start_matches([' ', '"'])) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    let guarded = line.split(';').map(guard).collect::<Vec<_>>().join(";");
    if is_numeric && !guarded.starts_with('\'') { format!("'{guarded}") } else { guarded }
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn what_a_spreadsheet_would_compute_is_marked_as_text() {
        for cell in ["=1+1", "+A1.sb3", "-2+3", "@SUM(A1)", " =A1", "007", "1e5", "3/4", "＝A1"] {
            assert_eq!(text(cell), format!("'{cell}"));
        }
        assert_eq!(text("\t=A1"), "' =A1");
        assert_eq!(text("ada;=A1"), "ada;'=A1");
    }

    #[test]
    fn other_text_is_left_as_it_is() {
        for cell in ["", "ada.sb3", "7b/größe.sb3", "a = b; c"] {
            assert_eq!(text(cell), cell);
        }
    }
}
