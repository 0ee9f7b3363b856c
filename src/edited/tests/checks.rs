use super::{folder, problems, reports};
use crate::driver::folder;
use crate::output::File;

#[track_caller]
fn in_method(codes: &[&str], body: &str) {
    reports(codes, &format!("*f(unknown) {{ {body} }}\n/** @param {{number}} n */\ng(n) {{}}"));
}

#[test]
fn a_value_that_breaks_a_proven_type_is_an_error() {
    for body in [
        "this.vars.score = 'high';",
        "this.vars.score += `${unknown}`;",
        "this.vars.score = this.answer;",
        "this.vars.score = this.vars.name;",
        "this.vars.score = this.x > 0;",
        "this.vars.name = 1;",
        "this.vars.index = 0.5;",
        "const { vars } = this; const word = 'a'; vars.score = word;",
        "let { score } = this.vars; score = 'a'; this.vars.score = score;",
        "({ a: this.vars.score } = { a: 1 }); this.vars.score = null;",
        "Object.assign(this.vars, { score: 'a' });",
        "addItem(this.lists.scores, 'a');",
        "const { scores } = this.lists; scores.push('a');",
        "this.lists.scores[0] = 'a';",
        "this.lists.scores = [1, 'a'];",
        "this.g('a');",
    ] {
        let problems =
            problems(&format!("f(unknown) {{ {body} }}\n/** @param {{number}} n */\ng(n) {{}}"));
        let errors: Vec<_> = problems.iter().filter(|it| it.is_error()).map(|it| it.code).collect();
        assert_eq!(errors, ["WrongType"], "{body}");
    }
    reports(&["WrongType"], "f() { this.put(this.lists.scores); } put(list) { list.push('a'); }");
    reports(&["WrongType"], "f() { mark(this); }\n}\nfunction mark(it) { it.vars.score = 'a'; }");
    reports(&["WrongType"], "f() { this.set('a'); } set(value) { this.vars.score = value; }");
    reports(&["WrongType"], "f() { this.vars.score = this.word(); } word() { return 'a'; }");
}

#[test]
fn a_value_that_may_break_one_is_a_warning() {
    in_method(&["UnprovenType"], "this.vars.score = this.vars.anything;");
    in_method(&["UnprovenType"], "this.vars.score = this.x ? 1 : 'a';");
    in_method(&["UnprovenType"], "this.vars.score = JSON.parse('1');");
    in_method(&["UnprovenType"], "this.vars.index = this.vars.index / 2;");
    in_method(&["UnprovenType"], "this.vars[unknown] = 'a';");
    in_method(&["UnprovenType"], "let a = 1; if (this.x) a = 'a'; this.vars.score = a;");
}

#[test]
fn a_value_that_keeps_to_its_type_passes() {
    in_method(&[], "this.vars.score = toNumber(this.answer) * 2; this.vars.index++;");
    in_method(&[], "this.vars.index = Math.floor(this.x / 2) + this.lists.scores.length;");
    in_method(&[], "this.vars.anything = 1; this.vars.score = this.vars.anything;");
    in_method(&[], "this.vars.name += this.vars.score; this.vars.anything = 'a';");
    in_method(&[], "this.lists.scores = this.lists.scores.filter((it) => it > 0);");
}

#[test]
fn a_variable_in_a_local_must_stay_out_of_sight() {
    let holding = |middle| {
        format!(
            "*f() {{ let {{ score }} = this.vars; score++; {middle} this.vars.score = score; }}
            reads() {{ this.say(this.vars.score); }} other() {{}} leads() {{ this.reads(); }}"
        )
    };
    reports(&[], &holding("this.other();"));
    for middle in ["yield;", "yield* this.wait(1);", "this.leads();", "this.say(this.vars.score);"]
    {
        reports(&["StaleLocal"], &holding(middle));
    }
}

#[test]
fn an_endless_loop_has_to_yield() {
    for endless in
        ["while (true) {}", "for (;;) { while (this.x) break; }", "do this.g(1); while (1);"]
    {
        in_method(&["EndlessLoop"], endless);
    }
    in_method(&["EndlessLoop"], "while (true) { unknown(function* () { yield; }); }");
    for exit in
        ["yield;", "break;", "return;", "throw 1;", "yield* this.wait(1);", "this.stopAll();"]
    {
        in_method(&[], &format!("while (true) {{ if (this.x) {exit} }}"));
    }
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    for (body, code, hint) in [
        ("this.say(this.vars.scroe);", "UnknownVariable", "Did you mean `score`?"),
        ("const { nmae } = this.vars;", "UnknownVariable", "Did you mean `name`?"),
        ("this.lists.thing.pop();", "UnknownVariable", "Did you mean `things`?"),
        ("this.vars.level++;", "UnknownVariable", "It is the stage's: write `this.globals.level`."),
        ("this.switchCostume('Siting');", "UnknownCostume", "Did you mean \"sitting\"?"),
        ("this.touching('cat');", "UnknownSprite", "Did you mean \"Cat\"?"),
        ("this.broadcast('strat');", "UnknownMessage", "Did you mean \"start\"?"),
        ("this.keyPressed('ArrowLeft');", "UnknownKey", "Did you mean \"left arrow\"?"),
        ("pickRandom(1, 2);", "MissingImport", "Add it to the import from runtime/index.js."),
        ("this.mvoe(1);", "UnknownMethod", "Did you mean `move`?"),
    ] {
        let scripts =
            "static scripts = [whenReceived('start', function () { this.broadcast('START'); })];";
        let problems = problems(&format!("{scripts} f() {{ {body} }}"));
        let found: Vec<_> = problems.iter().map(|it| (it.code, it.hint.as_deref())).collect();
        assert_eq!(found, [(code, Some(hint))], "{body}");
    }
    in_method(
        &[],
        "this.switchCostume('next costume'); this.switchCostume('2'); this.touching('_edge_');",
    );
}

#[test]
fn slips_in_the_runtimes_own_words_are_found() {
    reports(&["UnknownImport"], "\n}\nimport { whenKeyPresed } from './runtime/index.js';");
    for script in ["async function () { await 1; }", "() => this.move(1)"] {
        reports(&["InvalidScript"], &format!("static scripts = [whenFlagClicked({script})];"));
    }
    let mut files = folder("");
    files[0].bytes = super::PROJECT.replace("class: Cat,", "class: Cat, visable: false,").into();
    files.push(File::new("Dog.js", "export default class Dog extends Sprite {}"));
    let codes: Vec<_> = folder::check(&files).iter().map(|it| it.code).collect();
    assert!(codes.contains(&"UnknownField") && codes.contains(&"UnlistedSprite"), "{codes:?}");
}

#[test]
fn a_folder_that_cannot_be_read_gets_one_clear_error() {
    let with = |path: &str, bytes: &[u8]| {
        let mut files = folder("");
        files.retain(|file| file.path != path);
        files.extend((!bytes.is_empty()).then(|| File::new(path, bytes)));
        let refresh = folder::refresh(&files);
        assert_eq!(refresh.writes, []);
        let [error] = &refresh.diagnostics[..] else { panic!("{:?}", refresh.diagnostics) };
        error.to_string().lines().next().unwrap().to_owned()
    };
    assert_eq!(with("Cat.js", b"\nlet a = ;"), "error: Cat.js:2:9: Expression expected");
    assert_eq!(with("Cat.js", b"export default 1;"), "error: Cat.js:1:1: Cat.js is no sprite");
    assert_eq!(
        with("Cat.js", b"export default class {}"),
        "error: Cat.js:1:16: Cat.js is no sprite"
    );
    assert_eq!(with("Cat.js", b"\n// caf\xE9"), "error: line 2 of Cat.js is not UTF-8");
    assert_eq!(with("Cat.js", b""), "error: project.js:2:17: there is no file Cat.js");
    assert_eq!(with("cat.svg", b""), "error: project.js:4:19: there is no file cat.svg");
    assert_eq!(with("project.js", b"export {};"), "error: project.js does not export an object");
}
