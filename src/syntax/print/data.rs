//! Prints a long list of literals as [`super::module`] would, but item by item and with no tree.

use swc_ecma_ast::{Expr, Lit};

use super::doc::WIDTH;
use super::text;

const INDENT: &str = "\n  ";

/// `export default [...]`, for a list that is too long for one line. Each item is a string, a number
/// or a boolean.
pub fn exported_list(items: impl Iterator<Item = Expr> + Clone) -> String {
    let is_finite = |item: Expr| matches!(item, Expr::Lit(Lit::Num(it)) if it.value.is_finite());
    let shares_lines = items.clone().all(is_finite);
    let (mut code, mut used) = (String::from("export default ["), WIDTH);
    for item in items {
        let spelled = match item.expect_lit() {
            Lit::Num(number) => text::number(number.value),
            Lit::Bool(boolean) => boolean.value.to_string(),
            Lit::Str(string) => text::string(&Vec::from_iter(string.value.to_ill_formed_utf16())),
            other => unreachable!("{other:?} is no value of Scratch"),
        };
        let length = spelled.len() + ",".len();
        let fits = shares_lines && used + " ".len() + length <= WIDTH;
        used = length + if fits { used + " ".len() } else { INDENT.len() - "\n".len() };
        code.extend([if fits { " " } else { INDENT }, &spelled, ","]);
    }
    code + "\n];\n"
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use swc_common::DUMMY_SP;

    use crate::syntax::{build, print};

    #[test]
    fn the_text_is_what_the_general_printer_gives() {
        let odd = [-0.0, 1e21, f64::NAN, f64::NEG_INFINITY].map(build::number);
        let others =
            [build::string("a \"得\"\n</script>"), build::string("1"), build::boolean(true)];
        for (count, last) in (101..).zip(odd.into_iter().chain(others)) {
            let numbers =
                (0..count * 3).map(|n: i32| build::number(f64::from(n.pow(3) % 1999 - 99) / 4.0));
            let items = numbers.chain([last]);
            let tree =
                build::module(vec![build::export_default(DUMMY_SP, build::array(items.clone()))]);
            assert_eq!(super::exported_list(items), print::module(tree, &print::Notes::default()));
        }
    }
}
