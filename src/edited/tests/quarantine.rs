use super::{problems, reports};

/// `LAMBDA` in `members` is a function that yields.
#[track_caller]
fn judges(codes: &[&str], members: &str) {
    reports(codes, &members.replace("LAMBDA", "function* () { yield; }"));
}

#[test]
fn a_lambda_may_go_down_and_stay_in_locals() {
    judges(&[], "*f() { yield* this.run(LAMBDA); } *run(body) { yield* body(); }");
    judges(&[], "*f() { const a = LAMBDA; let b; b = a; yield* b(); }");
    judges(&[], "*f() { const box = { a: LAMBDA }; box.b = LAMBDA; yield* box.a(); }");
    judges(&[], "*f() { yield* this.same(LAMBDA)(); } same(it) { return it; }");
    judges(&[], "f(all) { all.forEach((it) => this.g(it)); } g(it) {}");
}

#[test]
fn harmless_values_may_go_anywhere() {
    judges(&[], "f() { shared = (a) => a + this.x; return () => this.move(1); }");
    judges(
        &[],
        "f() { const box = { run: LAMBDA, count: 1 }; shared = box.count; return box.count; }",
    );
    judges(&[], "static scripts = [whenFlagClicked(LAMBDA)];");
    judges(&[], "*within() { yield* this.scope.with(this.stage, LAMBDA); }");
    judges(
        &[],
        "f() { shared = this.same(1); const a = this.same(LAMBDA); } same(it) { return it; }",
    );
}

#[test]
fn a_lazy_map_may_return_an_object_that_holds_the_lambda() {
    let maps = [
        "function map(list, f) { return { list, f }; }",
        "function map(list, f) { return { length: list.length, *at(i) { return yield* f(list[i]); } }; }",
        "function map(list, f) { return { f, *[Symbol.iterator]() { for (const a of list) yield this.f(a); } }; }",
        "const map = (list, f) => function* (i) { return yield* f(list[i]); };",
    ];
    for map in maps {
        let using = |rest| format!("*f() {{ const lazy = map([1], LAMBDA); {rest} }}\n}}\n{map}");
        judges(&[], &using("shared = lazy.length; yield* lazy.at(0);"));
        judges(&["LambdaReturned"], &using("return lazy;"));
        judges(&["LambdaStored"], &using("shared = lazy;"));
    }
}

#[test]
fn a_lambda_may_not_leave_the_function_that_declares_it() {
    for body in [
        "return LAMBDA;",
        "return () => this.g();",
        "const a = LAMBDA; return this.x ? a : null;",
        "return { inner: { a: LAMBDA } };",
        "const box = {}; box.a = LAMBDA; return box;",
        "const { a } = { a: LAMBDA }; return a;",
        "const { b, ...rest } = { a: LAMBDA, b: 1 }; return { ...rest };",
        "const a = LAMBDA; return () => a;",
        "return LAMBDA.bind(this);",
        "return this.same(LAMBDA);",
        "function* a() { yield* this.wait(1); } return a;",
    ] {
        judges(
            &["LambdaReturned"],
            &format!("f() {{ {body} }} g() {{}} same(it) {{ return it; }}"),
        );
    }
}

#[test]
fn a_lambda_may_not_be_stored_out_of_sight() {
    for (body, container) in [
        ("this.later = LAMBDA;", "a sprite's field"),
        ("this.vars.anything = LAMBDA;", "a sprite's variable"),
        ("const { vars } = this; vars.anything = { a: LAMBDA };", "a sprite's variable"),
        ("addItem(this.lists.things, LAMBDA);", "a list"),
        ("this.lists.things[0] = LAMBDA;", "a list"),
        ("this.lists.things.push(LAMBDA);", "a list or an array"),
        ("const all = [LAMBDA];", "an array"),
        ("new Map().set(1, LAMBDA);", "a Map"),
        ("new Set().add(LAMBDA);", "a Set"),
        ("new Cat(LAMBDA);", "a class instance"),
        ("shared = LAMBDA;", "a module's variable"),
        ("globalThis.a = LAMBDA;", "an object that is no local literal"),
        ("setTimeout(() => this.keep(), 1);", "a timer"),
        ("this.keep(LAMBDA);", "a sprite's field"),
        ("this.keepAll(1, { a: LAMBDA });", "a sprite's field"),
        ("let outer; [1].forEach(() => { outer = LAMBDA; });", "a variable of an outer function"),
    ] {
        let keep = "keep(it) { this.kept = it; } keepAll(...all) { this.keep(all[1].a); }";
        let members =
            format!("f() {{ {body} }} {keep}").replace("LAMBDA", "function* () { yield; }");
        let [problem] = &problems(&members)[..] else {
            panic!("{body}: {:#?}", problems(&members))
        };
        assert_eq!(problem.code, "LambdaStored", "{body}");
        assert!(problem.message.ends_with(container), "{body}: {}", problem.message);
    }
}

#[test]
fn the_error_shows_both_places() {
    let problem = problems("f() {\nconst a = function* () { yield; };\nshared = a;\n }").remove(0);
    let places: Vec<_> =
        problem.labels.iter().map(|it| (it.line, it.column, &*it.message)).collect();
    assert_eq!(places, [(8, 10, "stored here"), (7, 11, "declared here")]);
}

#[test]
fn a_lambda_that_is_a_generator_needs_yield_wherever_it_is_called() {
    judges(&["GeneratorWithoutYield"], "f() { this.run(LAMBDA); } run(body) { body(); }");
    judges(&[], "f() { this.run(() => this.g()); } run(body) { body(); } g() {}");
}
