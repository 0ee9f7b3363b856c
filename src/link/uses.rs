//! What a project's own code asks of the runtime.
//!
//! One rule serves generated code, edited code and libraries, so `build` and `refresh` agree. It
//! goes by names alone, and so errs only towards linking too much.

use std::collections::BTreeSet;

use swc_ecma_ast::{Module, SimpleAssignTarget};
use swc_ecma_visit::{Visit, VisitWith};

use super::references::{self, is_javascript};
use crate::blocks;
use crate::output::File;
use crate::syntax::mentions::Mentions;
use crate::syntax::source::Source;
use crate::threads;

#[derive(Debug, Default)]
pub struct Uses {
    pub mentions: Mentions,
    /// The files of `runtime/` that it imports, by their paths from there.
    pub modules: BTreeSet<String>,
    /// The properties of a sprite that it assigns to, of which an older runtime may lack one.
    pub setters: BTreeSet<&'static str>,
}

impl Uses {
    /// Of all the modules in a folder but the runtime's and the lists in `data/`.
    pub fn of_files<'a>(files: impl IntoIterator<Item = &'a File>) -> Self {
        let is_code = |file: &&File| {
            let is_in = |folder| file.path.starts_with(folder);
            is_javascript(&file.path) && !is_in("runtime/") && !is_in("data/")
        };
        let each = threads::map(files.into_iter().filter(is_code), |file| {
            // A file that does not parse cannot run either.
            let source = Source::parse_edited(&file.path, &file.bytes).ok()?;
            Some(Self::of_module(&file.path, &source.module))
        });
        let mut all = Self::default();
        for Self { mentions, modules, setters } in each.into_iter().flatten() {
            all.mentions.merge(mentions);
            all.modules.extend(modules);
            all.setters.extend(setters);
        }
        all
    }

    fn of_module(path: &str, module: &Module) -> Self {
        let mut uses = Self { mentions: Mentions::of(module), ..Self::default() };
        module.visit_with(&mut uses);
        for specifier in references::imports(module).into_iter().filter_map(|it| it.specifier) {
            match references::resolve(path, &specifier) {
                Some(file) => uses.modules.extend(file.strip_prefix("runtime/").map(Into::into)),
                // A package's code is not at hand, and it may be given a sprite.
                None => uses.mentions.is_open |= !specifier.starts_with("node:"),
            }
        }
        uses
    }
}

impl Visit for Uses {
    fn visit_simple_assign_target(&mut self, target: &SimpleAssignTarget) {
        let name =
            target.as_member().filter(|it| it.obj.is_this()).and_then(|it| it.prop.as_ident());
        self.setters.extend(name.and_then(|name| Some(blocks::setter(&name.sym)?.name)));
        target.visit_children_with(self);
    }
}
