use pretty_assertions::assert_eq;
use swc_common::{BytePos, DUMMY_SP, EqIgnoreSpan};
use swc_ecma_ast::*;
use swc_ecma_parser::{Parser, StringInput, Syntax};
use swc_ecma_transforms_base::fixer::paren_remover;
use swc_ecma_visit::VisitMutWith;

use super::{Note, Notes, module, template_element, text};

fn parse(source: &str) -> Module {
    let input = StringInput::new(source, BytePos(1), BytePos(1 + source.len() as u32));
    let mut parser = Parser::new(Syntax::default(), input, None);
    parser.parse_module().unwrap_or_else(|error| panic!("{error:?} in\n{source}"))
}

fn reprint(source: &str) -> String {
    module(parse(source), &Notes::default())
}

fn print_expression(expr: impl Into<Expr>) -> String {
    let statement = Stmt::Expr(ExprStmt { span: DUMMY_SP, expr: Box::new(expr.into()) });
    module(Module { body: vec![statement.into()], ..Default::default() }, &Notes::default())
}

fn comment(text: &str) -> Note {
    Note { comments: vec![text.to_owned()], ..Default::default() }
}

/// The sample is formatted by Prettier.
#[test]
fn the_layout_is_prettiers() {
    let sample = include_str!("samples/layout.txt");
    assert_eq!(reprint(sample), sample);
}

#[test]
fn unusual_syntax_keeps_its_meaning() {
    let long = "a".repeat(100);
    for line in include_str!("samples/syntax.txt").lines() {
        for source in [line.to_owned(), line.replace("NAME", &long)] {
            let printed = reprint(&source);
            let [mut before, mut after] = [parse(&source), parse(&printed)];
            before.visit_mut_with(&mut paren_remover(None));
            after.visit_mut_with(&mut paren_remover(None));
            assert!(before.eq_ignore_span(&after), "{source}\nbecame\n{printed}");
        }
    }
}

#[test]
fn numbers_are_spelled_as_javascript_spells_them() {
    let values = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -0.0, 1e21, 1e-7, 0.1, 1e20];
    let elems = values.map(|value| Some(Expr::from(value).into())).to_vec();
    assert_eq!(
        print_expression(ArrayLit { span: DUMMY_SP, elems }),
        "[Infinity, -Infinity, NaN, -0, 1e+21, 1e-7, 0.1, 100000000000000000000];\n"
    );
}

#[test]
fn text_is_escaped_only_where_it_must_be() {
    assert_eq!(
        reprint(r#"f('größe 得点 🐱', "\u2028\0\ud800\n", 'say "hi"', "</SCRIPT><b>");"#),
        "f(\"größe 得点 🐱\", \"\\u2028\\u0000\\uD800\\n\", 'say \"hi\"', \"\\x3C/SCRIPT><b>\");\n"
    );
    let quasis = vec![template_element("`${a}\\\r\né$"), template_element("{")];
    let template = Tpl { span: DUMMY_SP, exprs: vec![Ident::from("b").into()], quasis };
    assert_eq!(print_expression(template), "`\\`\\${a}\\\\\\r\\né$${b}{`;\n");
}

#[test]
fn a_comment_stays_a_comment() {
    let hostile = "a\rb\u{2028}c\r\n@ts-nocheck\n//# sourceMappingURL=x\n</script>";
    assert_eq!(
        text::line_comments(hostile, 100),
        [
            "// a",
            "// b",
            "// c",
            "// \\@ts-nocheck",
            "// //# sourceMappingURL =x",
            "// <\\/script>"
        ]
    );
    assert_eq!(text::doc_comment("a */ b", 100), ["/** a *\\/ b */"]);
    assert_eq!(text::line_comments("one two three", 11), ["// one two", "// three"]);
}

#[test]
fn notes_stand_before_their_nodes() {
    struct Annotate(Notes);
    impl swc_ecma_visit::VisitMut for Annotate {
        fn visit_mut_break_stmt(&mut self, node: &mut BreakStmt) {
            node.span = self.0.add(Note { blank_line: true, ..comment("statement") });
        }
        fn visit_mut_empty_stmt(&mut self, node: &mut EmptyStmt) {
            node.span = self.0.add(comment("alone"));
        }
        fn visit_mut_class_method(&mut self, node: &mut ClassMethod) {
            node.span = self.0.add(Note { doc: Some("One.\n@warp".into()), ..comment("member") });
            node.visit_mut_children_with(self);
        }
        fn visit_mut_key_value_prop(&mut self, node: &mut KeyValueProp) {
            node.key.as_mut_ident().unwrap().span = self.0.add(comment("property"));
        }
        fn visit_mut_null(&mut self, node: &mut Null) {
            node.span = self.0.add(Note { blank_line: true, ..Default::default() });
        }
    }
    let mut parsed =
        parse("class A { a = { b: 1 }; c = [null, null]; d() { for (;;) { e(); break; ; } } }");
    let mut annotate = Annotate(Notes::default());
    parsed.visit_mut_with(&mut annotate);
    assert_eq!(module(parsed, &annotate.0), include_str!("samples/notes.txt"));
}

#[test]
fn output_grows_in_proportion_to_depth() {
    const DEPTH: usize = 2000;
    let check = || {
        let blocks = format!("{}a();{}", "if (a) {".repeat(DEPTH), "}".repeat(DEPTH));
        let calls = format!("{}1{};", "f(a, ".repeat(DEPTH), ")".repeat(DEPTH));
        for source in [blocks, calls] {
            let printed = reprint(&source);
            assert!(printed.len() < DEPTH * 400);
            assert!(parse(&printed).eq_ignore_span(&parse(&source)));
        }
    };
    std::thread::Builder::new().stack_size(512 << 20).spawn(check).unwrap().join().unwrap();
}
