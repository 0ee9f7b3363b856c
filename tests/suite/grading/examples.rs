//! The examples in examples/grading give the verdicts that their solutions' names say.

use std::fs;

use crate::support::{Sandbox, repository};

/// `wrong-score-and-reset` fails `score` and `reset`, and may fail more.
fn grade(example: &str) {
    let (sandbox, folder) = (Sandbox::new(), repository("examples/grading"));
    let [class, test] =
        [example.to_owned(), format!("{example}.test.js")].map(|it| folder.join(it));
    let [class_name, test] = [&class, &test].map(|path| path.to_str().unwrap());
    sandbox.transpile(&[
        "test",
        class_name,
        "--scenario",
        test,
        "--csv",
        "r.csv",
        "--timeout",
        "5m",
    ]);

    let mut csv = csv::Reader::from_path(sandbox.path("r.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), fs::read_dir(class).unwrap().count());
    for row in rows {
        let name = row["project"].rsplit(['/', '\\']).next().unwrap().trim_end_matches(".sb3");
        let broken = name.strip_prefix("wrong-");
        assert_eq!(row["result"], if broken.is_some() { "failed" } else { "passed" }, "{row:?}");
        for check in broken.into_iter().flat_map(|checks| checks.split("-and-")) {
            let check = check.split('-').next().unwrap();
            assert_eq!(row[&format!("{example}: {check}")], "0", "{row:?}");
        }
    }
}

#[test]
fn the_catching_game() {
    grade("catch");
}

#[test]
fn the_boat_race() {
    grade("boat");
}
