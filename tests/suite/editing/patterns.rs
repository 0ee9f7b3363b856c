//! An admitted pattern and a declined one behave alike.

use super::{built, edit, said};

const SCRIPT: &str = "
  const log = [];
  const source = (failing) => ({
    get b() { log.push('b'); return 2; },
    get a() { log.push('a'); if (failing) throw new Error('getter'); return 1; },
    get c() { log.push('c'); return 3; },
    __proto__: { inherited: 4 },
  });
  for (const value of [source(false), source(true), null, undefined]) {
    try {
      PATTERN
      log.push(a, b, JSON.stringify(rest));
    } catch (error) {
      log.push(error.name);
    }
  }
  this.say(log.join(' '));";

#[test]
fn reads_getters_rest_and_errors_are_the_same() {
    let patterns = [
        "const { a, b, ...rest } = value;",
        "const { ['a']: a, b, ...rest } = value;",
        "const { a = 0, b, ...rest } = value;",
        "let a, b, rest; ({ a, b, ...rest } = value);",
    ];
    for (index, pattern) in patterns.into_iter().enumerate() {
        let sandbox = built("(sprite Cat (script (flag) (move 1)))");
        edit(&sandbox, "out/Cat.js", "this.move(1);", &SCRIPT.replace("PATTERN", pattern));
        assert_eq!(said(&sandbox), "Cat: a b c 1 2 {\"c\":3} a Error TypeError TypeError\n");
        let explanation = sandbox.transpile(&["explain", "out"]).success().stdout;
        assert_eq!(explanation.contains("DestructuringDependency"), index > 0, "{explanation}");
    }
}
