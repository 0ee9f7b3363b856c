use std::collections::HashMap;

use serde_json::Value;

use super::build;
use crate::options::Options;
use crate::output::Output;
use crate::{assembler, project};

const SOURCE: &str = r#"(sprite Cat (var n "x") (list log)
    (define (fall depth) (if (> depth 0) (call fall (- depth 1))))
    (warp (poll) (until (key "space") (change n 1)))
    (script (flag)
        (forever
            (if-else (= n 1)
                (then (comment "Größe" (say (* n 2))))
                (else (if-else (key "a") (then (call fall 2)) (else (call poll))))))))"#;

fn text<'a>(output: &'a Output, path: &str) -> &'a str {
    let file = output.files.iter().find(|file| file.path == path).unwrap();
    std::str::from_utf8(&file.bytes).unwrap()
}

#[test]
fn each_line_leads_to_its_block_and_each_conversion_to_its_reason() {
    let output = build(SOURCE, &Options { map: true, ..Options::default() });
    let code = text(&output, "Cat.js");
    assert_eq!(code, text(&build(SOURCE, &Options::default()), "Cat.js"));

    let project = project::read(&assembler::assemble(SOURCE)).unwrap();
    let blocks = project.targets[1].blocks.iter();
    let opcodes: HashMap<_, _> = blocks.map(|it| (&*it.origin.id, &*it.opcode)).collect();
    let map: Value = serde_json::from_str(text(&output, "blocks.map.json")).unwrap();
    let map = &map["modules"]["Cat.js"];
    assert_eq!(map["lines"].as_array().unwrap().len(), code.lines().count());

    let mut shown = String::new();
    for (index, line) in code.lines().enumerate() {
        let opcode = map["lines"][index].as_str().map_or("", |id| opcodes[id]);
        shown += &format!("{}\n", format!("{opcode:24}{line}").trim_end());
        for note in map["notes"].as_array().unwrap().iter().filter(|it| it["line"] == index + 1) {
            let [column, length] = ["column", "length"].map(|key| note[key].as_u64().unwrap());
            let (before, marks) = (" ".repeat(23 + column as usize), "^".repeat(length as usize));
            shown += &format!("{before}{marks} {}\n", note["text"].as_str().unwrap());
        }
    }
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(shown);
    });
}
