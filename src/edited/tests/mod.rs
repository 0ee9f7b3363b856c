//! Each test gives the members of one sprite's class, and looks at what becomes of them.

mod checks;
mod mending;
mod quarantine;
mod slips;

use pretty_assertions::assert_eq;

use crate::diagnostic::Diagnostic;
use crate::output::File;

const PROJECT: &str = r#"import { StageBase } from "./runtime/index.js";
import Cat from "./Cat.js";
class Stage extends StageBase { vars = { level: 1 }; }
const costumes = [{ name: "sitting", file: "cat.svg" }];
export default {
  stage: { class: Stage, costumes },
  sprites: [{
    class: Cat,
    costumes,
    vars: { score: { type: "finite" }, index: { type: "integer" }, name: { type: "text" } },
    lists: { scores: { type: "finite" } },
  }],
};
"#;

const HEAD: &str = r#"import { addItem, Sprite, toNumber, whenFlagClicked, whenReceived } from "./runtime/index.js";
let shared;
export default class Cat extends Sprite {
  vars = { score: 0, index: 1, name: "", anything: 0 };
  lists = { scores: [], things: [] };
"#;

/// `members` may close the class, and go on with what stands after it.
fn folder(members: &str) -> Vec<File> {
    let end = if members.contains("\n}\n") { "" } else { "\n}\n" };
    vec![
        File::new("project.js", PROJECT),
        File::new("Cat.js", format!("{HEAD}{members}{end}")),
        File::new("cat.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#),
    ]
}

fn refreshed(members: &str) -> String {
    let refresh = crate::driver::folder::refresh(&folder(members));
    assert_eq!(refresh.diagnostics, [], "in\n{members}");
    let Some(cat) = refresh.writes.into_iter().find(|file| file.path == "Cat.js") else {
        return members.to_owned();
    };
    let code = &str::from_utf8(&cat.bytes).unwrap()[HEAD.len()..];
    code.strip_suffix("\n}\n").filter(|_| !members.contains("\n}\n")).unwrap_or(code).to_owned()
}

/// In `edited`, `«old→new»` is what `refresh` has to change, and `«new»` what it has to add.
#[track_caller]
fn mends(edited: &str) {
    let (mut before, mut after) = (String::new(), String::new());
    for (index, part) in edited.split(['«', '»']).enumerate() {
        let change = part.split_once('→').unwrap_or(("", part));
        let (old, new) = if index % 2 == 0 { (part, part) } else { change };
        before += old;
        after += new;
    }
    assert_eq!(refreshed(&before), after);
    assert_eq!(refreshed(&after), after, "a second run");
}

/// What `check` says of the code itself.
fn problems(members: &str) -> Vec<Diagnostic> {
    let mut problems = crate::driver::folder::check(&folder(members));
    problems.retain(|problem| !matches!(problem.code, "StaleFile" | "StaleRecurse"));
    problems
}

#[track_caller]
fn reports(codes: &[&str], members: &str) {
    let problems = problems(members);
    let found: Vec<_> = problems.iter().map(|problem| problem.code).collect();
    assert_eq!(found, codes, "in\n{members}\n{problems:#?}");
}
