use pretty_assertions::assert_eq;

use super::{bubbles, run, trace};
use crate::support::{Finished, Sandbox};

fn run_alone(project: &str) -> Finished {
    run(Sandbox::new().project("project.sb3", project), &[])
}

#[test]
fn print_puts_its_text_alone_on_a_line() {
    let finished = run_alone(
        r#"(sprite Cat (script (flag)
          (call |print %s| "100% \"sure\"") (say "hi") (call |print %s| (/ 1 4))
          (call |warn %s| "low") (call |error %s| "none")))"#,
    );
    assert_eq!(finished.stdout, "100% \"sure\"\nCat: hi\n0.25\n");
    assert_eq!(finished.success().stderr, "warning: low\nerror: none\n");
}

#[test]
fn the_debuggers_blocks_print_too() {
    let finished = run_alone(
        "(sprite Cat (script (flag)
          (call |\u{200b}\u{200b}log\u{200b}\u{200b} %s| 1)
          (call |\u{200b}\u{200b}breakpoint\u{200b}\u{200b}|)
          (call |\u{200b}\u{200b}warn\u{200b}\u{200b} %s| 2)
          (call |\u{200b}\u{200b}error\u{200b}\u{200b} %s| 3)))",
    );
    assert_eq!((&*finished.stdout, &*finished.stderr), ("1\n", "warning: 2\nerror: 3\n"));
}

#[test]
fn a_failed_assertion_fails_the_run_and_stops_nothing() {
    let finished = run_alone(
        r#"(sprite Cat (script (flag)
          (call |assert %b| (= 1 1)) (call |assert %b %s| (= 1 2) "sums") (say "still here")))"#,
    );
    assert_eq!((finished.code, &*finished.stdout), (Some(3), "Cat: still here\n"));
    assert!(finished.stderr.starts_with("assertion failed in Cat: sums\n"), "{}", finished.stderr);
}

#[test]
fn a_projects_own_definition_comes_first() {
    let finished = run_alone(
        r#"(sprite Cat (define (|print %s| text) (say text)) (script (flag) (call |print %s| "a")))
           (sprite Dog (define (|print %s| text)) (script (flag) (wait 0) (call |print %s| "b")))"#,
    );
    assert_eq!(finished.stdout, "Cat: a\nb\n");
}

#[test]
fn the_standard_library_changes_no_trace() {
    let project = r#"(sprite Cat (var n 0)
      (define (|warn %s| text))
      (define (down depth)
        (call |print %s| (random 1 9))
        (if (> depth 0) (call |warn %s| (random 1 9)) (call down (- depth 1))))
      (script (flag)
        (call down 3) (call hashCode) (call |print %s %s| 1 2) (call |assert %b| (> (random 1 9) 0))
        (set n (join (arg hashCode) (random 1 1000)))))"#;
    let unknown = ["print", "warn", "assert", "hashCode"]
        .iter()
        .fold(project.to_owned(), |text, name| text.replace(name, &format!("my{name}")));
    let sandbox = Sandbox::new();
    let expected = trace(&sandbox, &unknown, &[]);
    assert_eq!(expected.first_difference(&trace(&sandbox, project, &[])), None);
}

#[test]
fn hash_codes_differ_by_clone_and_agree_across_runs_and_engines() {
    let finished = run_alone(
        r#"(sprite Cat
          (script (flag) (say (call hashCode)) (say (call toString)) (clone "_myself_"))
          (script (on-clone) (say (call hashCode))))"#,
    );
    let said: Vec<_> = finished.stdout.lines().map(|line| &line["Cat: ".len()..]).collect();
    let [original, clone] = [said[0], said[2]].map(|code| code.parse::<i32>().unwrap());
    assert_eq!(said[1], format!("Cat@{original:x}"));
    assert!(original > 0 && clone > 0 && original != clone);
}

#[test]
fn speech_is_silent_and_takes_its_time() {
    let speak = r#"(block text2speech_speakAndWait $WORDS "fifteen letters")"#;
    let project = format!(
        r#"; scenario {{"frames": 100}}
        (sprite Cat
          (script (flag)
            {speak} (say "alto")
            (block text2speech_setLanguage LANGUAGE/text2speech_menu_languages/languages "de")
            (block text2speech_setVoice VOICE/text2speech_menu_voices/voices "SQUEAK")
            (clone "_myself_"))
          (script (on-clone) {speak} (say "squeak")))"#
    );
    // One second, and then 1 / 1.2 of a second in the voice that the clone inherits.
    assert_eq!(bubbles(&trace(&Sandbox::new(), &project, &[])), [(31, "alto"), (57, "squeak")]);
}

#[test]
fn translate_gives_its_text_back_unless_a_library_has_it() {
    let project = r#"(sprite Cat (script (flag) (repeat 2 (say (block translate_getTranslate
      $WORDS "cat" LANGUAGE/translate_menu_languages/languages "de")))
      (say (block translate_getViewerLanguage))))"#;
    let plain = run_alone(project).success();
    assert_eq!(plain.stdout, "Cat: cat\nCat: cat\nCat: English\n");
    assert_eq!(plain.stderr.matches("gives its text back unchanged").count(), 1);

    let library = r#"const translate = async ({ WORDS, LANGUAGE }) => `${WORDS} in ${LANGUAGE}`;
      export const blocks = { translate_getTranslate: { run: translate, returns: "string" } };"#;
    let supplied = run(&super::with_library(library, project), &["--lib", "lib.js"]);
    assert_eq!(supplied.stdout, "Cat: cat in de\nCat: cat in de\nCat: English\n");
    assert_eq!(supplied.stderr, "");
}

#[test]
fn a_build_holds_only_the_blocks_that_it_uses() {
    let sandbox = Sandbox::new();
    sandbox.project(
        "a.sb3",
        r#"(sprite Cat (define (|print %s| text)) (script (flag) (call |print %s| "hi")))"#,
    );
    sandbox.transpile(&["build", "a.sb3", "-o", "out"]).success();
    assert!(sandbox.read("out/Cat.js").contains(r#"print(this, "hi");"#));
    assert!(!sandbox.read("out/Cat.js").contains("print(text)"));
    assert!(!sandbox.read("out/libraries/standard.js").contains("assert"));
    assert!(!sandbox.path("out/libraries/speech.js").exists());
    sandbox.transpile(&["refresh", "out", "--check"]).success();
    assert_eq!(sandbox.transpile(&["run", "out"]).success().stdout, "hi\n");
}
