//! The class as a table: a row for each project, and a column for each check.

use super::{Class, Column, Pupil, Text, bar, share, sign_of};
use crate::grading::outcome::{Check, Mark, Verdict};

pub fn of(class: &Class) -> String {
    let heads: String = class.columns.iter().map(|column| head(column, class)).collect();
    let rows: String = class.pupils.iter().map(|pupil| row(pupil, class)).collect();
    let feet: String = class.columns.iter().map(|column| foot(column, class)).collect();
    format!(
        r#"<section class="grid" aria-label="The class">
<table>
<thead><tr><th scope="col"><button>Project</button></th><th scope="col"><button>Mark</button></th>{heads}</tr></thead>
<tbody>
{rows}</tbody>
<tfoot><tr><th scope="row" colspan="2">Passed</th>{feet}</tr></tfoot>
</table>
</section>"#
    )
}

fn head(Column { scenario, criterion, .. }: &Column, class: &Class) -> String {
    let (name, points) = (class.name_of(scenario, criterion), criterion.worth());
    format!(r#"<th scope="col"><button>{}</button><small>{points} pt</small></th>"#, Text(&name))
}

fn row(pupil: &Pupil, class: &Class) -> String {
    let Pupil { name, anchor, mark: Mark { earned, possible }, .. } = pupil;
    let trouble = pupil.trouble().map(|words| format!(" <em>{words}</em>")).unwrap_or_default();
    let cells: String = class.columns.iter().map(|it| cell(pupil.check(it), anchor)).collect();
    format!(
        "<tr><th scope=\"row\"><a href=\"#{anchor}\">{}</a>{trouble}</th>\
         <td class=\"mark\" data-order=\"{earned}\"><b>{earned}</b> / {possible}{}</td>{cells}</tr>\n",
        Text(name),
        bar(pupil.share()),
    )
}

fn cell(check: Option<&Check>, anchor: &str) -> String {
    let Some(check) = check else { return r#"<td data-order="3"></td>"#.to_owned() };
    let (kind, sign) = sign_of(check);
    let (order, words) = match &check.verdict {
        Verdict::Unmet(unmet) => (0, &*unmet.problem),
        Verdict::Open => (1, "not reached"),
        Verdict::Mistake(_) => (1, "the test has a mistake"),
        Verdict::Met | Verdict::Updated => (2, "passed"),
    };
    format!(
        r##"<td data-order="{order}"><a class="sign {kind}" href="#{anchor}" tabindex="-1" title="{}">{sign}</a></td>"##,
        Text(words)
    )
}

fn foot(column: &Column, class: &Class) -> String {
    let passed = class.takers(column).filter(|(_, check)| check.has_passed()).count();
    format!("<td>{:.0}%</td>", 100.0 * share(passed as f64, class.takers(column).count() as f64))
}
