use super::{folder, mends, reports};

#[test]
fn each_statement_with_a_body_is_one_deeper() {
    let statements = [
        ("CALL;", 0),
        ("if (n) CALL;", 1),
        ("if (CALL) {}", 0),
        ("if (n) {} else { CALL; }", 1),
        ("if (n) {} else if (n) { CALL; }", 2),
        ("if (n) {} else if (CALL) {}", 1),
        ("while (n) { CALL; }", 1),
        ("do { CALL; } while (n);", 1),
        ("for (let i = 0; i < n; i++) { if (i) CALL; }", 2),
        ("for (const a of n) CALL;", 1),
        ("for (const a in n) CALL;", 1),
        ("switch (n) { case 1: CALL; }", 1),
        ("switch (n) { default: { CALL; } }", 1),
        ("try { CALL; } finally {}", 1),
        ("try {} catch { CALL; }", 1),
        ("try {} finally { CALL; }", 1),
        ("{ CALL; }", 1),
        ("outer: while (n) { CALL; }", 1),
        ("n ? CALL : 0;", 0),
    ];
    for (statement, depth) in statements {
        let call = format!("yield* this.recurse(«9→{depth}», this.f)(n)");
        mends(&format!("*f(n) {{ {} }}", statement.replace("CALL", &call)));
    }
}

#[test]
fn a_plain_recursion_comes_to_yield_and_so_do_its_callers() {
    mends(
        "static scripts = [whenFlagClicked(function«*» () { «yield* »this.start(); })];
        «*»start() { /* kept */ «yield* this.recurse(0, »this.f«)»( 3 ); this.leaf(); }
        «*»f(n) { if (n) return «(yield* this.recurse(1, »this.f«)»(n - 1)«)» + 1; }
        leaf() {}",
    );
}

#[test]
fn recurse_goes_when_it_is_not_needed() {
    mends("*f() { yield* «this.recurse(0, this.g)→this.g»(); } *g() { yield; }");
    mends("/** @warp */ *f(n) { if (n) yield* «this.recurse(1, this.f)→this.f»(n - 1); }");
    mends("*f(n) { {{{{{{ yield* «this.recurse(1, this.f)→this.f»(n); }}}}}} }");
    mends("*f() { «yield* this.recurse(0, this.g)→this.g»(); } g() {}");
}

#[test]
fn a_method_that_starts_to_wait_becomes_a_generator() {
    mends("«*»f() { «yield* »this.g(); } «*»g() { yield* this.wait(1); }");
    mends("«*»f() { «yield* »this.g(); } «*»g() { while (this.x) { yield; } }");
    mends("«*»f() { «yield* »this.sayFor(1, 2); }");
    mends("*f() { yield«*» this.glide(1, 2 * 3, 4); yield«*» «this.recurse(0, »this.f«)»(); }");
    mends("«*»f() { const a = «yield* »this.g(«yield* »this.g()); } *g() { yield; return 1; }");
}

#[test]
fn a_line_with_no_semicolon_is_not_joined_to_the_one_before() {
    mends(
        "«*»f() {\n this.move(1)\n «void 0, (yield* »this.g()«)» && this.move(2)\n } *g() { yield; return 1; }",
    );
}

#[test]
fn warp_blocks_are_called_in_the_form_that_keeps_their_mode() {
    mends(
        "«*»f() { «yield* this.warp(»this.g«)»(); } /** @warp */ «*»g() { «yield* »this.wait(1); }",
    );
    mends("/** @warp */ f() { «this.withoutRefresh(»this.g()«)»; } *g() { yield; }");
    mends("f() { «this.withoutRefresh(»this.g()«)»; } /** @warp */ *g() { yield; }");
    mends(
        "/** @warp */ «*»f() { «this.withoutRefresh(→yield* »this.g()«)→»; } *g() { yield* this.wait(1); }",
    );
}

#[test]
fn warp_mode_that_the_author_asks_for_stays() {
    mends("f() { this.withoutRefresh(this.g()); } *g() { yield; }");
    mends("*f() { yield* this.warp(this.g)(); } *g() { yield* this.g(); }");
}

#[test]
fn iterators_and_ordinary_functions_are_left_alone() {
    mends(
        "f() { for (const a of this.all()) this.say(a); return this.all(); } *all() { yield 1; }",
    );
    mends("*f() { const steps = this.g(); yield* steps; } *g() { yield; }");
    mends("*f() { yield* this.pause(); } pause() { return this.wait(1); }");
    mends(
        "f() { this.say(product(5)); }\n}\nfunction product(n) { return n ? n * product(n - 1) : 1; }",
    );
    mends("f(n) { n.forEach((child) => this.f(child)); }");
}

#[test]
fn functions_outside_the_class_are_mended_too() {
    mends(
        "static scripts = [whenFlagClicked(main)]; *f() { yield* this.recurse(0, this.f)(); }\n}\n\
        function* main() { yield* «this.recurse(0, »this.f«)»(); }",
    );
    mends(
        "«*»f() { «yield* »rest(this); }\n}\nfunction«*» rest(sprite) { yield* sprite.wait(1); }",
    );
    mends(
        "*f() { yield* visit(this); }\n}\n\
        function* visit(sprite) { yield* «sprite.recurse(0, »sprite.f«)»(); }",
    );
}

#[test]
fn an_admitted_pattern_is_seen_through() {
    mends("*f(n) { const { f } = this; if (n) yield* «f.call(this, →this.recurse(1, f)(»n); }");
    mends("*f(n) { const { f: again } = this; yield* «this.recurse(0, »again«)»(n); }");
    mends(
        "*f() { const { g } = this; yield* «this.recurse(0, g)(→g.call(this, »1); } *g() { yield; }",
    );
    mends("f() { const { g } = this; g«(→.call(this»); } g() { this.move(1); }");
    mends("«*»f() { const self = this; «yield* self.recurse(0, »self.f«)»(); }");
}

#[test]
fn a_call_that_is_not_resolved_may_recurse() {
    mends("*f(name) { if (name) yield* «this.recurse(1, »this[name]«)»(); }");
    mends("*f() { const { g = null } = this; yield* «g.call(this→this.recurse(0, g)(»); } *g() {}");
    reports(&["UnresolvedCall"], "f(name) { this[name](); } *g() { yield; }");
    reports(&["UnresolvedCall"], "*f(all) { yield* this.f.apply(this, all); }");
    reports(&["UnresolvedCall"], "f(other) { other.g(); } *g() { yield; }");
}

#[test]
fn a_recursion_through_a_lambda_counts_it_as_a_c_block() {
    mends(
        "*f(n) { if (n) yield* this.twice(function* () { yield* «this.recurse(2, »this.f«)»(n - 1); }); }
        *twice(body) { yield* body.call(this); yield* body.call(this); }",
    );
}

#[test]
fn a_method_and_its_overrides_become_generators_together() {
    mends(
        "«*»f() { «yield* »this.g(); } «*»g() {}\n}\n\
        class Kitten extends Cat { *g() { «yield* »super.g(); yield; } }",
    );
}

#[test]
fn what_cannot_be_a_generator_is_reported() {
    let error = ["GeneratorWithoutYield"];
    reports(&error, "f(all) { all.forEach((it) => { this.g(it); }); } *g(it) { yield; }");
    reports(&error, "f(all) { all.forEach((it) => this.g(it)); } *g(it) { yield; }");
    reports(&error, "f() { setTimeout(() => 0); } get a() { this.wait(1); return 1; }");
    reports(&error, "f(all) { all.forEach(this.g, this); } g() { this.wait(1); }");
    reports(&["SyntaxError"], "f(all) { all.forEach(() => { yield; }); }");
}

#[test]
fn each_declined_shape_is_explained() {
    let shapes = [
        ("const { [key]: a } = this.vars;", "a computed key"),
        ("const { score = 1 } = this.vars;", "a default"),
        ("const { score: a = 1 } = this.vars;", "a default"),
        ("const { vars: { score } } = this;", "a nested pattern"),
        ("({ score: key.a } = this.vars);", "a target with no slot"),
        ("let score; ({ score } = this.vars);", "the form of an assignment"),
        ("const { score, name: a, ...rest } = this.vars;", ""),
    ];
    for (statement, shape) in shapes {
        let explanation =
            crate::explain::of_folder(&folder(&format!("f(key) {{ {statement} }}"))).0.unwrap();
        let declines = explanation.routines.iter().flat_map(|routine| &routine.declines);
        let shapes = declines
            .map(|it| (&*it.code, it.subject.as_ref().unwrap().split(" at ").next().unwrap()));
        let expected = (!shape.is_empty()).then_some(("DestructuringDependency", shape));
        assert_eq!(Vec::from_iter(shapes), Vec::from_iter(expected), "{statement}");
    }
}
