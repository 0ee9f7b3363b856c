//! Each slip is reported once, on its own line, and with a way out.

use pretty_assertions::assert_eq;

use super::{PROJECT, folder, problems, reports};
use crate::diagnostic::Diagnostic;
use crate::driver::folder::{Host, check, compile};
use crate::options::Options;
use crate::output::File;
use crate::output::manifest::Manifest;

/// Such as "warning NoEffect at `this.hide`: Put brackets after it".
fn summary(it: &Diagnostic) -> String {
    let label = &it.labels[0];
    let marked: String = label.source.chars().skip(label.column - 1).take(label.length).collect();
    let severity = if it.is_error() { "error" } else { "warning" };
    format!("{severity} {} at `{marked}`: {}", it.code, it.hint.as_deref().unwrap())
}

#[track_caller]
fn assert_one(found: &[Diagnostic], expected: &str, edit: &str) {
    let found: Vec<_> = found.iter().map(summary).collect();
    assert!(matches!(&found[..], [only] if only.starts_with(expected)), "{edit}\n{found:#?}");
}

fn in_method(body: &str) -> String {
    format!("*f(unknown) {{\n{body}\n}} /** @param {{any}} times */ hop(times) {{}}")
}

#[test]
fn slips_in_a_method() {
    for (body, expected) in [
        ("changeY(-5);", "error UnknownName at `changeY`: Write `this.changeY`."),
        (
            "this.stage.vars = { level: 2 };",
            "warning Misleading at `this.stage.vars`: Change what is",
        ),
        ("hop(1);", "error UnknownName at `hop`: Write `this.hop`."),
        ("score += 1;", "error UnknownName at `score`: Write `this.vars.score`."),
        ("this.say(levl);", "error UnknownName at `levl`: Did you mean `this.globals.level`?"),
        (
            "greaterThen(1, 2);",
            "error UnknownName at `greaterThen`: Did you mean `greaterThan`? Add",
        ),
        ("thsi.vars.score = 1;", "error UnknownName at `thsi`: Did you mean `this`?"),
        ("let speed = 1; this.move(sped);", "error UnknownName at `sped`: Did you mean `speed`?"),
        ("math.floor(1);", "error UnknownName at `math`: Did you mean `Math`?"),
        ("this.say(Hello);", "error UnknownName at `Hello`: Declare it"),
        ("this.say(name);", "warning UnknownName at `name`: Write `this.vars.name`."),
        (
            "this.startSond(1);",
            "warning UnknownMethod at `this.startSond`: Did you mean `startSound`?",
        ),
        ("this.setX(1);", "warning UnknownMethod at `this.setX`: Write `this.x = …`."),
        (
            "this.pickRandom(1, 2);",
            "warning UnknownMethod at `this.pickRandom`: Write `pickRandom(…)`",
        ),
        (
            "this.stage.vars.levl += 1;",
            "error UnknownVariable at `this.stage.vars.levl`: Did you mean `level`?",
        ),
        (
            "this.stage.vars.score += 1;",
            "error UnknownVariable at `this.stage.vars.score`: Write `this.vars.score`.",
        ),
        (
            "this.say(this.vars.things);",
            "error UnknownVariable at `this.vars.things`: Write `this.lists.things`.",
        ),
        ("this.sise = 50;", "warning UnknownProperty at `this.sise`: Did you mean `size`?"),
        (
            "this.move(this.directon);",
            "warning UnknownProperty at `this.directon`: Did you mean `direction`?",
        ),
        ("this.score += 1;", "warning UnknownProperty at `this.score`: Write `this.vars.score`."),
        (
            "this.costume = 'a';",
            "warning UnknownProperty at `this.costume`: Write `this.switchCostume(…)`.",
        ),
        (
            "this.costumeNumber += 1;",
            "error MisusedMember at `this.costumeNumber`: Write `this.switchCostume",
        ),
        (
            "this.size(50);",
            "error MisusedMember at `this.size`: Write `this.size` with no brackets, or",
        ),
        ("this.say = 'hi';", "warning MisusedMember at `this.say`: To run the block"),
        ("yield* this.move(1);", "error MisusedMember at `this.move`: Take the `yield*` away."),
        ("this.hide;", "warning NoEffect at `this.hide`: Put brackets after it: `this.hide()`."),
        ("this.hop;", "warning NoEffect at `this.hop`: Put brackets"),
        ("if (!this.touchingEdge) {}", "warning NoEffect at `this.touchingEdge`: Put brackets"),
        ("this.vars.score == 0;", "warning NoEffect at `this.vars.score == 0`: To set a value"),
        ("this.x + 1;", "warning NoEffect at `this.x + 1`: To change a value, write `+=`."),
        ("if (this.x); { this.hide(); }", "warning NoEffect at `;`: Take the `;` away."),
        ("whenFlagClicked(function () {});", "warning NoEffect at `whenFlagClicked`: Move it"),
        (
            "if (this.vars.score = 10) {}",
            "warning Misleading at `this.vars.score = 10`: To compare",
        ),
        ("if (0 < this.x < 5) {}", "warning Misleading at `0 < this.x < 5`: Make two"),
        ("this.x =+ 1;", "warning Misleading at `this.x =+ 1`: Write `+=`."),
        ("self.hide();", "warning UnknownName at `self`: Write `this.hide`."),
        (
            "this.stage.level = 1;",
            "warning UnknownProperty at `this.stage.level`: Write `this.stage.vars.level`.",
        ),
        ("unknown({ speed = 0 });", "error SyntaxError at `speed`: Write `speed: …`."),
        ("const a = 1; a++;", "error ConstantChanged at `a`: Declare it with `let`"),
        ("let a = 1; let a = 2;", "error SyntaxError at `a`: Declare it once."),
        ("this.goTo(-145);", "warning WrongArguments at `this.goTo`: Write `this.goTo(x, y)`."),
        ("this.say('hi', 2);", "warning WrongArguments at `this.say`: For a bubble that goes away"),
        ("this.hop();", "warning WrongArguments at `this.hop`: It is declared as `hop(times)`."),
        (
            "this.touchingColor('blue');",
            "warning WrongArguments at `'blue'`: Give its red, green and blue, as in \"#0000ff\".",
        ),
        ("this.move('ten');", "warning WrongArguments at `'ten'`: Give a number."),
        (
            "this.setEffect('gost', 1);",
            "warning WrongArguments at `'gost'`: Did you mean \"ghost\"?",
        ),
        (
            "this.rotationStyle = 'left right';",
            "warning WrongArguments at `'left right'`: Did you mean \"left-right\"?",
        ),
        ("addItem('things', 1);", "warning WrongArguments at `'things'`: Write it as in"),
        ("yield* this.waitUntil(this.x > 0);", "error WrongArguments at `this.x > 0`: Put `() =>`"),
        (
            "this.keyPressed('left');",
            "warning UnknownKey at `'left'`: Did you mean \"left arrow\"?",
        ),
        ("this.touching('edge');", "warning UnknownSprite at `'edge'`: Did you mean \"_edge_\"?"),
        (
            "this.showVariable('scroe');",
            "warning UnknownVariable at `'scroe'`: Did you mean \"score\"?",
        ),
        (
            "this.vars.score = 'a';",
            "error WrongType at `'a'`: Convert the value, as with `toNumber",
        ),
    ] {
        assert_one(&problems(&in_method(body)), expected, body);
    }
}

#[test]
fn ordinary_javascript_is_no_slip() {
    for body in [
        "console.log(Math.max(1, 2), JSON, document.title, process.argv, arguments, new Map());",
        "if (typeof THREE !== 'undefined') THREE.go(); window.best = 1; this.say(best);",
        "this.speed = 1; this.move(this.speed); this.forThePage = 1; this.visible = false;",
        "this[unknown] = 1; this.say(this.whatever);",
        "let a; while (a = this.lists.things.pop()) {} if ((a = 1)) {} a && this.hide();",
        "this.createClone(); this.goTo(...unknown); this.touchingColor('#f00'); this.move('10');",
        "for (let i = 0; i < 2; i++) { let i = 1; i++; } { const a = 1; } { let a; a = 2; }",
        "this.constructor.name; this.hasOwnProperty('a'); yield* this.waitUntil(() => true);",
    ] {
        reports(&[], &in_method(body));
    }
}

#[test]
fn slips_in_a_class_or_its_imports() {
    let script = "whenFlagClicked(function () {})";
    for (members, expected) in [
        (
            format!("static script = [{script}];"),
            "warning NoEffect at `script`: Write `static scripts =`.",
        ),
        (
            format!("scripts = [{script}];"),
            "warning NoEffect at `scripts`: Write `static scripts =`.",
        ),
        (
            "static scripts = [function* () {}];".into(),
            "warning NoEffect at `function* () {}`: Give it one",
        ),
        (
            "static scripts = [whenKeyPresed('a', function () {})];".into(),
            "error UnknownName at `whenKeyPresed`: Did you mean `whenKeyPressed`?",
        ),
        (
            "static scripts = [whenReceived(function () {})];".into(),
            "error WrongArguments at `whenReceived`: Write `whenReceived(message, function*",
        ),
        ("static lists = {};".into(), "warning NoEffect at `lists`: Write `lists = {`"),
        ("var = { speed: 1 };".into(), "warning NoEffect at `var`: Write `vars = {`"),
        ("hop() {} hop() {}".into(), "warning NoEffect at `hop`: Join the two"),
        (
            "\n}\nimport { move } from './runtime/index.js';".into(),
            "error UnknownImport at `move`: Take it out",
        ),
        (
            "\n}\nimport { Cat as A } from './Cat.js';".into(),
            "error UnknownImport at `Cat as A`: To import its default",
        ),
        (
            "\n}\nimport './runtime/indx.js';".into(),
            "error MissingModule at `'./runtime/indx.js'`: Did you mean runtime/index.js?",
        ),
        ("\n}\nimport './Cat';".into(), "error MissingModule at `'./Cat'`: Did you mean Cat.js?"),
        ("\n}\nimport 'lodash';".into(), "warning PackageImport at `'lodash'`: Copy its code"),
    ] {
        assert_one(&problems(&members), expected, &members);
    }
}

fn with_edit(path: &str, old: &str, new: &str) -> Vec<Diagnostic> {
    let mut files = folder("");
    let file = files.iter_mut().find(|file| file.path == path).unwrap();
    file.bytes = str::from_utf8(&file.bytes).unwrap().replace(old, new).into();
    check(&files).into_iter().filter(|it| it.code != "StaleFile").collect()
}

#[test]
fn a_class_that_is_no_sprite_is_shown_in_its_own_module() {
    for (old, new, expected) in [
        ("extends Sprite", "extends Sprit", "error NotASprite at `Sprit`"),
        (" extends Sprite", "", "error NotASprite at `Cat`"),
        ("export default ", "", "error NotASprite at `class Cat extends Sprite {`"),
    ] {
        let found = with_edit("Cat.js", old, new);
        assert_one(&found, expected, new);
        assert_eq!(found[0].labels[0].file, "Cat.js");
    }
}

#[test]
fn slips_in_project_js() {
    let monitor = |fields: &str| ("sprites: [", format!("monitors: [{{ {fields} }}], sprites: ["));
    let sprite = |fields: &str| ("class: Cat,", format!("class: Cat, {fields},"));
    for ((old, new), expected) in [
        (
            monitor("kind: 'variable', name: 'levle'"),
            "warning UnknownVariable at `'levle'`: Did you mean \"level\"?",
        ),
        (
            monitor("kind: 'variable', name: 'score'"),
            "warning UnknownVariable at `'score'`: Use its name",
        ),
        (
            monitor("kind: 'list', name: 'things', sprite: 'Kat'"),
            "warning UnknownSprite at `'Kat'`: Did you mean \"Cat\"?",
        ),
        (
            monitor("kind: 'reporter', name: 'timr'"),
            "warning InvalidField at `'timr'`: Did you mean \"timer\"?",
        ),
        (
            monitor("kind: 'var', name: 'level'"),
            "warning InvalidField at `'var'`: Give one of \"variable\",",
        ),
        (
            sprite("sounds: [{ name: 'pop', file: 'pop.wav' }]"),
            "warning MissingSound at `'pop.wav'`: Check the path",
        ),
        (
            sprite("costume: 'siting'"),
            "warning UnknownCostume at `'siting'`: Did you mean \"sitting\"?",
        ),
        (sprite("visible: 'false'"), "warning InvalidField at `'false'`: Give `true` or `false`"),
        (
            ("file: \"cat.svg\"", "file: 'cat.svg', centre: 1".into()),
            "warning UnknownField at `1`: Did you mean `center`?",
        ),
        (
            ("index: {", "idnex: {".into()),
            "warning UnknownVariable at `{ type: \"integer\" }`: Did you mean `index`?",
        ),
        (("\"integer\"", "'int'".into()), "warning InvalidField at `'int'`: Use \"integer\""),
    ] {
        assert!(PROJECT.contains(old));
        assert_one(&with_edit("project.js", old, &new), expected, &new);
    }
}

#[test]
fn a_loop_that_waits_for_another_script_has_to_yield() {
    for stuck in [
        "while (this.vars.index !== 0) { this.move(1); this.vars.score++; }",
        "while (!this.keyPressed('a')) this.hop(1);",
        "do {} while (this.timer < 2 && !this.touchingEdge());",
        "for (let i = 0; i < 5; ) this.move(i);",
    ] {
        assert_one(&problems(&in_method(stuck)), "warning EndlessLoop", stuck);
    }
    for ends in [
        "while (this.vars.index !== 0) { yield; }",
        "while (this.vars.index !== 0) this.vars.index--;",
        "while (this.vars.index !== 0) unknown();",
        "while (!this.touchingEdge()) this.move(1);",
        "while (this.x < 9) this.x += 1;",
        "while (this.lists.things.length < 9) addItem(this.lists.things, 1);",
        "let n = 9; const less = () => n--; while (n > 0) less();",
        "for (let i = 0; i < 5; i++) {} do {} while (false);",
    ] {
        reports(&[], &in_method(ends));
    }
    reports(&[], "f() { while (this.vars.index) this.g(); } g() { this.vars.index--; }");
}

/// The severity and the code of what is said before the folder runs.
fn on_running(files: &[File], host: Host, built: &Manifest) -> Vec<(bool, &'static str)> {
    let output = compile(files, &Options::default(), host, built);
    output.diagnostics.iter().map(|it| (it.is_error(), it.code)).collect()
}

#[test]
fn only_a_slip_that_keeps_the_project_from_loading_stops_a_run() {
    let run = |members: &str, host| on_running(&folder(members), host, &Manifest::default());
    assert_eq!(run("f() { changeY(1); }", Host::Page), [(false, "UnknownName")]);
    assert_eq!(
        run("static scripts = [whenClikced(() => {})];", Host::Headless),
        [(true, "UnknownName")]
    );
    assert_eq!(run("\n}\nimport 'lodash';", Host::Headless), []);
    assert_eq!(run("\n}\nimport 'lodash';", Host::Page), [(true, "PackageImport")]);

    let mut mapped = folder("\n}\nimport 'lodash';");
    let map = r#"<script type="importmap">{ "imports": { "lodash": "./lodash.js" } }</script>"#;
    mapped.push(File::new("index.html", map));
    assert_eq!(on_running(&mapped, Host::Page, &Manifest::default()), []);
}

#[test]
fn a_run_is_silent_on_what_the_blocks_had_until_the_module_is_edited() {
    let built = folder("f() { this.broadcast('unheard'); }");
    let edited = folder("g() { this.broadcast('unheard'); }");
    assert_eq!(on_running(&built, Host::Page, &Manifest::of(&built)), []);
    assert_eq!(on_running(&edited, Host::Page, &Manifest::of(&built)), [(false, "UnknownMessage")]);
}
