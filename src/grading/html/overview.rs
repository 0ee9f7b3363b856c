//! What the report says about the class as a whole.

use std::cmp::Reverse;

use super::{Class, Column, Pupil, Text, bar, share};
use crate::diagnostic::Diagnostic;
use crate::grading::outcome::{self, Outcome, Status, Verdict};

pub fn figures(class: &Class) -> String {
    let marked: Vec<_> = class.pupils.iter().filter(|it| it.status != Status::Skipped).collect();
    let tally = |status| marked.iter().filter(|pupil| pupil.status == status).count();
    let average = share(marked.iter().map(|pupil| pupil.share()).sum(), marked.len() as f64);
    let troubled = marked.iter().filter(|pupil| pupil.status > Status::Failed).count();
    let mut figures = vec![
        (class.pupils.len().to_string(), "handed in"),
        (tally(Status::Passed).to_string(), "passed every check"),
        (format!("{:.0}%", 100.0 * average), "average mark"),
    ];
    figures.extend((troubled > 0).then(|| (troubled.to_string(), "to look at by hand")));
    let item = |(figure, words)| format!("<li><b>{figure}</b> {words}</li>");
    format!(r#"<ul class="figures">{}</ul>"#, figures.into_iter().map(item).collect::<String>())
}

/// A notice for the teacher, if the test itself is wrong.
pub fn mistakes(outcomes: &[Outcome]) -> String {
    let item = |(mistake, projects): (&Diagnostic, Vec<&str>)| {
        let line = mistake.labels.first().map_or("", |label| label.source.trim());
        format!(
            "<li>{}<pre>{}</pre>It came out with {}.</li>",
            Text(&outcome::in_one_line(mistake)),
            Text(line),
            Text(&outcome::some_of(&projects)),
        )
    };
    match outcome::mistakes(outcomes).into_iter().map(item).collect::<String>() {
        items if items.is_empty() => items,
        items => format!(
            "<section class=\"mistakes\"><h2>The test has a mistake</h2>\
             <p>The checks with a ? have no mark yet. That is no fault of the projects.</p>\
             <ul>{items}</ul></section>\n"
        ),
    }
}

/// The checks that some failed, the hardest first. It is shown while no project is chosen.
pub fn of(class: &Class) -> String {
    let failers = |column| -> Vec<&Pupil> {
        let takers = class.takers(column);
        takers.filter(|(_, it)| matches!(it.verdict, Verdict::Unmet(_))).map(|it| it.0).collect()
    };
    let mut hard: Vec<_> = class.columns.iter().map(|column| (column, failers(column))).collect();
    hard.retain(|(_, pupils)| !pupils.is_empty());
    hard.sort_by_key(|(_, pupils)| Reverse(pupils.len()));
    let items: String = hard.iter().map(|(column, pupils)| item(column, pupils, class)).collect();
    let content = match items.is_empty() {
        true => "<p>No check that ran has failed.</p>".to_owned(),
        false => format!("<ol>{items}</ol>"),
    };
    format!(
        "<article id=\"overview\"><h2>What the class found hard</h2>\
         <p class=\"quiet\">Choose a project to see what went wrong in it. \
         Printing gives each one a page to hand back.</p>{content}</article>"
    )
}

fn item(column: &Column, pupils: &[&Pupil], class: &Class) -> String {
    let takers = class.takers(column).count();
    let link =
        |pupil: &&Pupil| format!(r##"<a href="#{}">{}</a> "##, pupil.anchor, Text(pupil.name));
    format!(
        "<li><h3>{}<span>{} of {takers} failed</span></h3>{}<p>{}</p><p class=\"names\">{}</p></li>",
        Text(&class.name_of(column.scenario, column.criterion)),
        pupils.len(),
        bar(share(pupils.len() as f64, takers as f64)),
        Text(column.criterion.hint.as_deref().unwrap_or_default()),
        pupils.iter().map(link).collect::<String>(),
    )
}
