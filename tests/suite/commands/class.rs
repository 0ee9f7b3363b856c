//! No submission, and no report that cannot be written, harms the rest of a class.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use super::{ENDLESS, GREETER, fails, transpile};
use crate::support::{Finished, Sandbox};

const TEST: &str = "test class --scenario s.json --engine embedded --csv grades.csv";

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.json", r#"{"frames": 3}"#).project("class/ada.sb3", GREETER);
    sandbox
}

/// The first two cells of each row, and the last.
fn rows(sandbox: &Sandbox) -> (Vec<String>, String) {
    let mut csv = csv::Reader::from_path(sandbox.path("grades.csv")).unwrap();
    let rows: Vec<Vec<String>> = csv.deserialize().map(Result::unwrap).collect();
    let problems = rows.iter().map(|row| row.last().unwrap().as_str()).collect();
    (rows.iter().map(|row| row[..2].join(" ")).collect(), problems)
}

/// Runs the binary from a shell's `script`, in which it is `"$0"`.
fn shell(sandbox: &Sandbox, script: &str) -> Finished {
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_transpile")]).current_dir(sandbox.path(""));
    Finished::run(&mut command, "")
}

#[test]
fn compiling_is_under_the_memory_limit_and_many_jobs_fit_a_memory_cap() {
    let sandbox = class();
    sandbox.write("class/huge.sb3", vec![b' '; 40 << 20]);
    for n in 1..9 {
        sandbox.project(&format!("class/more-{n}.sb3"), GREETER);
    }
    let script =
        format!(r#"ulimit -d 2097152; RAYON_NUM_THREADS=16 "$0" {TEST} --max-memory 32 -j 10"#);
    fails(shell(&sandbox, &script), 4, "");
    let (rows, problems) = rows(&sandbox);
    assert_eq!(
        rows[..3],
        ["class/ada.sb3 passed", "class/huge.sb3 memory", "class/more-1.sb3 passed"]
    );
    assert!(
        rows.len() == 10 && problems.contains("building the project was stopped"),
        "{problems}"
    );
    fails(transpile(&sandbox, "run class/huge.sb3 --max-memory 32"), 6, "memory limit of 32 MB");
}

#[test]
fn reading_is_under_the_time_limit() {
    let sandbox = class();
    shell(&sandbox, "mkfifo silent.sb3").success();
    fails(
        transpile(&sandbox, "run silent.sb3 --timeout 200ms"),
        5,
        "building the project was stopped",
    );
}

#[test]
fn a_pipe_or_a_device_in_the_class_is_an_error_of_its_own() {
    let sandbox = class();
    shell(&sandbox, "cd class && mkfifo pipe.sb3 nameless && ln -s /dev/zero zero.sb3").success();
    fails(transpile(&sandbox, TEST), 4, "not tested: class/nameless");
    let (rows, problems) = rows(&sandbox);
    assert_eq!(rows, ["class/ada.sb3 passed", "class/pipe.sb3 error", "class/zero.sb3 error"]);
    assert!(problems.contains("class/pipe.sb3: this is a pipe"), "{problems}");
    let piped = r#"cat class/ada.sb3 | "$0" test /dev/stdin --scenario s.json --engine embedded"#;
    shell(&sandbox, piped).success();
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_stay_apart() {
    let sandbox = class();
    let latin_1 = |name: &[u8]| sandbox.path("class").join(OsStr::from_bytes(name));
    fs::rename(sandbox.path("class/ada.sb3"), latin_1(b"Ren\xe9.sb3")).unwrap();
    fs::write(latin_1(b"Ren\xe8.sb3"), "").unwrap();
    sandbox.write("class/Ren%E8.sb3", "");
    fails(transpile(&sandbox, TEST), 4, "");
    let expected = ["class/Ren%E8.sb3 error", "class/Ren%E8.sb3 error", "class/Ren%E9.sb3 passed"];
    assert_eq!(rows(&sandbox).0, expected);
}

#[test]
#[cfg(target_os = "linux")]
fn each_report_is_written_whatever_becomes_of_the_others() {
    let sandbox = class();
    let finished = shell(&sandbox, &format!(r#""$0" {TEST} --junit s.json/r.xml >/dev/full"#));
    assert!(fails(finished, 1, "cannot write s.json/r.xml").contains("standard output"));
    assert_eq!(rows(&sandbox).0, ["class/ada.sb3 passed"]);

    let line = "test class --scenario s.json --engine embedded --csv /dev/full --junit r.xml";
    fails(transpile(&sandbox, line), 1, "cannot write /dev/full");
    assert!(sandbox.read("r.xml").contains("ada.sb3"));

    let run = r#""$0" run class/ada.sb3 --scenario s.json --trace t.jsonl >/dev/full"#;
    fails(shell(&sandbox, run), 1, "standard output");
    assert!(sandbox.read("t.jsonl").contains("Name?"));
}

#[test]
fn an_interrupt_leaves_no_temporary_folder_and_no_report() {
    let sandbox = class();
    sandbox.project("class/endless.sb3", ENDLESS);
    let temporary = sandbox.path("tmp");
    fs::create_dir(&temporary).unwrap();
    let run = "run class/endless.sb3 --scenario s.json";
    for (line, signal) in [(TEST, libc::SIGINT), (run, libc::SIGTERM)] {
        let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
        // SAFETY: The closure makes one system call. A test runner may be ignoring the signal.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, move || {
                libc::signal(signal, libc::SIG_DFL);
                Ok(())
            });
        }
        let mut child = command.env("TMPDIR", &temporary).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next().unwrap().unwrap();
        while fs::read_dir(&temporary).unwrap().count() == 0 {
            std::thread::yield_now();
        }
        // SAFETY: The process is this test's own child, and has not been waited for.
        unsafe { libc::kill(child.id() as i32, signal) };
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0, "{line}");
    }
    assert!(!sandbox.path("grades.csv").exists());
}
