//! Small pieces of our own code as trees. `$0`, `$1` and so on stand for the given bindings.

use swc_ecma_ast::{Expr, Id, Ident, ModuleItem};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use crate::syntax::source::Source;

pub fn item(code: &str, bindings: &[Id]) -> ModuleItem {
    let mut module = Source::parse("", code.as_bytes()).expect("a snippet parses").module;
    super::minify::resolve(&mut module);
    module.visit_mut_with(&mut Fill(bindings));
    module.body.remove(0)
}

pub fn expression(code: &str, bindings: &[Id]) -> Expr {
    *item(&format!("({code})"), bindings).expect_stmt().expect_expr().expr
}

struct Fill<'a>(&'a [Id]);

impl VisitMut for Fill<'_> {
    fn visit_mut_ident(&mut self, name: &mut Ident) {
        if let Some(index) = name.sym.strip_prefix('$').and_then(|it| it.parse::<usize>().ok()) {
            (name.sym, name.ctxt) = self.0[index].clone();
        }
    }
}
