//! Makes code short with swc's own passes: its renamer and its code generator.

use std::collections::{HashMap, HashSet};

use swc_atoms::Atom;
use swc_common::sync::Lrc;
use swc_common::{GLOBALS, Globals, Mark, SourceMap, SyntaxContext};
use swc_ecma_ast::{EsVersion, Id, Ident, Module, PrivateName};
use swc_ecma_codegen::text_writer::{JsWriter, omit_trailing_semi};
use swc_ecma_codegen::{Config, Emitter};
use swc_ecma_transforms_base::fixer::{fixer, paren_remover};
use swc_ecma_transforms_base::rename::{Renamer, renamer};
use swc_ecma_transforms_base::resolver;
use swc_ecma_visit::{VisitMut, VisitMutWith};

/// The commonest letters of code come first, since gzip gives them the shortest codes.
const LETTERS: &[u8] = b"etnsriaolhcudpfmgbvywkxzjqETNSRIAOLHCUDPFMGBVYWKXZJQ";

/// Without comments and spaces.
pub fn print(module: &Module) -> String {
    let (mut code, map) = (Vec::new(), Lrc::<SourceMap>::default());
    let wr = omit_trailing_semi(JsWriter::new(map.clone(), "\n", &mut code, None));
    let cfg = Config::default().with_minify(true).with_target(EsVersion::latest());
    Emitter { cfg, cm: map, comments: None, wr }
        .emit_module(module)
        .expect("a Vec takes any bytes");
    String::from_utf8(code).expect("swc writes UTF-8")
}

/// `resolve` and `shorten` have to be called inside this.
pub fn with_fresh_scopes<T>(work: impl FnOnce() -> T) -> T {
    GLOBALS.set(&Globals::new(), work)
}

/// Gives each binding an `Id` that no binding of another module has.
pub fn resolve(module: &mut Module) {
    struct Forget;
    impl VisitMut for Forget {
        fn visit_mut_syntax_context(&mut self, context: &mut SyntaxContext) {
            *context = SyntaxContext::empty();
        }
    }
    module.visit_mut_with(&mut Forget);
    module.visit_mut_with(&mut resolver(Mark::new(), Mark::new(), false));
}

/// Prints a resolved module with the shortest names for its private members, and for all of its
/// bindings but `kept`.
pub fn shorten(mut module: Module, kept: &HashSet<Id>) -> String {
    module.visit_mut_with(&mut PrivateNames::default());
    module.visit_mut_with(&mut renamer(Default::default(), ShortNames { kept }));
    module.visit_mut_with(&mut paren_remover(None));
    module.visit_mut_with(&mut fixer(None));
    print(&module)
}

fn short_name(mut number: usize) -> Atom {
    let mut name = String::from(LETTERS[number % LETTERS.len()] as char);
    while number >= LETTERS.len() {
        number = number / LETTERS.len() - 1;
        name.push(LETTERS[number % LETTERS.len()] as char);
    }
    name.into()
}

struct ShortNames<'a> {
    kept: &'a HashSet<Id>,
}

impl Renamer for ShortNames<'_> {
    type Target = Atom;
    const RESET_N: bool = false;
    const MANGLE: bool = true;

    fn new_name_for(&self, _: &Id, next: &mut usize) -> Atom {
        loop {
            let name = short_name(*next);
            *next += 1;
            if Ident::verify_symbol(&name).is_ok() {
                return name;
            }
        }
    }

    fn unresolved_symbols(&self) -> Vec<Atom> {
        self.kept.iter().map(|(name, _)| name.clone()).collect()
    }

    fn preserve_name(&self, binding: &Id) -> bool {
        self.kept.contains(binding)
    }
}

/// Each outermost class begins again at the first letter, which makes classes look alike to gzip.
#[derive(Default)]
struct PrivateNames {
    short: HashMap<Atom, Atom>,
    depth: usize,
}

impl VisitMut for PrivateNames {
    fn visit_mut_class(&mut self, class: &mut swc_ecma_ast::Class) {
        if self.depth == 0 {
            self.short.clear();
        }
        self.depth += 1;
        class.visit_mut_children_with(self);
        self.depth -= 1;
    }

    fn visit_mut_private_name(&mut self, private: &mut PrivateName) {
        let count = self.short.len();
        let short = self.short.entry(private.name.clone()).or_insert_with(|| short_name(count));
        private.name = short.clone();
    }
}
