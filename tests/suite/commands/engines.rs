use pretty_assertions::assert_eq;

use super::{GREETER, fails, transpile};
use crate::support::{ENGINES, Finished, Sandbox, replay};

/// A built folder `game`, whose sprite has these scripts written by hand.
fn edited(scripts: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", "(sprite Cat)").write("s.json", r#"{"frames": 5}"#);
    transpile(&sandbox, "game.sb3").success();
    let scripts = scripts.iter().map(|body| format!("whenFlagClicked(function* () {{ {body} }}),"));
    let source = format!(
        "import {{ Sprite, whenFlagClicked }} from './runtime/index.js';
         export default class Cat extends Sprite {{ static scripts = [{}]; }}",
        scripts.collect::<String>()
    );
    sandbox.write("game/Cat.js", source);
    sandbox
}

fn run(sandbox: &Sandbox, engine: &str) -> Finished {
    transpile(sandbox, &format!("run game --scenario s.json --engine {engine}"))
}

#[test]
fn without_node_the_embedded_engine_takes_over() {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", GREETER);
    let run = |line: &[&str]| Finished::run(sandbox.command(line).env("PATH", ""), "Ada\n");
    assert_eq!(run(&["run", "game.sb3"]).success().stdout, "Cat: Name?\nCat: Hello, Ada\n");
    fails(run(&["run", "game.sb3", "--engine", "node"]), 1, "no `node` on the PATH");
}

/// Node 20's own result differs from Chromium's for each of these, but for the special cases.
#[test]
fn every_engine_has_the_digits_of_chromium() {
    let source = r#"(sprite Cat (list out) (script (flag)
        (add out (math "floor" (math "e ^" (* 2 (math "ln" 3)))))))"#;
    let (calls, results): (Vec<_>, Vec<_>) = [
        ("Math.sin(2.5)", "0.5984721441039565"),
        ("Math.cos(0.1)", "0.9950041652780258"),
        ("Math.tan(2.2)", "-1.3738230567687946"),
        ("Math.asin(0.32)", "0.3257294872946302"),
        ("Math.acos(0.05)", "1.5207754699891265"),
        ("Math.atan(2.4)", "1.176005207095135"),
        ("Math.exp(1.7)", "5.4739473917272"),
        ("Math.log(1.4)", "0.3364722366212129"),
        ("Math.atan2(1, 7)", "0.14189705460416394"),
        ("Math.pow(10, 2.5)", "316.22776601683796"),
        ("Math.pow(1, Infinity)", "NaN"),
        ("Math.pow(NaN, 0)", "1"),
        ("1 / Math.sin(-0)", "-Infinity"),
        ("Math.log(0)", "-Infinity"),
        ("Math.atan2(1)", "NaN"),
        ("Math.exp('0')", "1"),
    ]
    .into_iter()
    .unzip();
    let sandbox = edited(&[&format!("console.log([{}].join(' '))", calls.join(", "))]);
    let expected = results.join(" ") + "\n";
    for engine in ENGINES {
        assert_eq!(replay(source, engine).end().list("Cat", "out"), ["9"], "{engine}");
        assert_eq!(run(&sandbox, engine).success().stdout, expected, "{engine}");
    }
    assert_eq!(sandbox.node(&["game"]).success().stdout, expected);
}

#[test]
fn a_failing_script_is_named_and_the_others_go_on() {
    let sandbox = edited(&["throw new Error('no cheese');", "yield; this.say('still here');"]);
    for engine in ENGINES {
        let finished = run(&sandbox, engine);
        assert_eq!(finished.stdout, "Cat: still here\n");
        let stderr = fails(finished, 3, "no cheese");
        assert!(stderr.starts_with("error: Sprite \"Cat\", script \"when "), "{stderr}");
        assert!(stderr.contains("--> Cat.js:2:"), "{stderr}");
    }
    fails(sandbox.node(&["game"]), 3, "no cheese");
}

#[test]
fn a_module_that_does_not_load_is_an_error() {
    let sandbox = edited(&[]);
    sandbox.write("game/Cat.js", sandbox.read("game/Cat.js") + "throw new Error('not today');");
    for engine in ENGINES {
        fails(run(&sandbox, engine), 1, "not today");
    }
}

#[test]
fn a_folder_that_needs_mending_runs_mended_and_stays_as_it_is() {
    let sandbox = edited(&["this.say(word);"]);
    let source = format!("import word from 'word';{}", sandbox.read("game/Cat.js"));
    sandbox
        .write("game/Cat.js", &source)
        .write("node_modules/word/index.js", "module.exports = 'up';");
    std::fs::remove_dir_all(sandbox.path("game/runtime")).unwrap();
    if cfg!(unix) {
        assert_eq!(run(&sandbox, "node").success().stdout, "Cat: up\n");
    }
    assert!(!sandbox.path("game/runtime").exists());
    fails(transpile(&sandbox, "build game"), 2, "transpile refresh");
    transpile(&sandbox, "build game -o whole").success();
    assert_eq!(sandbox.node(&["whole"]).success().stdout, "Cat: up\n");
}

#[test]
fn a_promise_takes_one_frame_and_one_that_cannot_settle_is_an_error() {
    let sandbox = edited(&[
        "const word = yield* this.waitFor(new Promise((give) => setTimeout(give, 120, 'late')));
         this.say(`${word} ${this.timer}`);
         yield* this.waitFor(new Promise(() => {}));",
    ]);
    for engine in ENGINES {
        let finished = run(&sandbox, engine);
        assert_eq!(finished.stdout, "Cat: late 0.066\n");
        fails(finished, 3, "nothing can settle");
    }
}

#[test]
fn both_engines_draw_one_picture_of_a_project_and_of_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", r#"(sprite Cat (script (flag) (pen-down) (move 90) (say "Hi")))"#);
    sandbox.write("s.json", r#"{"frames": 2}"#);
    transpile(&sandbox, "game.sb3").success();
    let picture = |what: &str| {
        transpile(&sandbox, &format!("run {what} --scenario s.json --screenshot end.png"))
            .success();
        resvg::tiny_skia::Pixmap::load_png(sandbox.path("end.png")).unwrap()
    };
    let first = picture("game.sb3 --engine node");
    let is_white = |x, y| first.pixel(x, y).is_some_and(|pixel| pixel.green() == 255);
    assert!(is_white(10, 10) && !is_white(330, 180) && !(is_white(280, 179) && is_white(280, 180)));
    assert!(picture("game.sb3 --engine embedded") == first && picture("game") == first);
}

#[test]
fn long_lines_and_bubbles_keep_their_order() {
    let sandbox = edited(&["this.say(1); console.log('x'.repeat(300_000)); this.say('\\ud83d');"]);
    for engine in ENGINES {
        let expected = format!("Cat: 1\n{}\nCat: \u{fffd}\n", "x".repeat(300_000));
        assert!(run(&sandbox, engine).success().stdout == expected, "{engine}");
    }
}

#[test]
fn the_memory_limit_cannot_be_caught() {
    let sandbox = edited(&[
        "const all = []; while (all.length >= 0) try { all.push([all.length]); } catch {}",
    ]);
    let line = "run game --scenario s.json --engine embedded --max-memory 16";
    fails(transpile(&sandbox, line), 6, "memory limit");
}

#[test]
fn the_embedded_engine_reaches_nothing_outside_the_folder() {
    let sandbox = edited(&[]);
    sandbox.write("secret.js", "").write("game/own.js", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(sandbox.path("secret.js"), sandbox.path("game/link.js")).unwrap();
    let absolute = sandbox.path("secret.js").display().to_string();
    let names = [
        "./own.js",
        "../secret.js",
        "./%2e%2e/secret.js",
        "./link.js",
        &absolute,
        "node:fs",
        "qjs:os",
        "std",
    ];
    let probe = format!(
        "for (const name of {names:?}) await import(name).then(() => console.log(name), () => {{}});
         for (const name of ['process', 'require', 'fetch', 'std', 'os', 'WebSocket'])
           if (name in globalThis) console.log(name);"
    );
    sandbox.write("game/Cat.js", sandbox.read("game/Cat.js") + &probe);
    assert_eq!(run(&sandbox, "embedded").success().stdout, "./own.js\n");
}
