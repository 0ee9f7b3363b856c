//! Joins the runtime's modules into one, which holds only what a project can reach.

mod graph;
mod shake;

use std::collections::{BTreeSet, HashSet};

use swc_ecma_ast::{Id, Module};

use self::graph::Graph;
use super::modules::{Folder, specifier};
use super::{minify, snippet, wasm};
use crate::diagnostic::Diagnostic;
use crate::link::runtime::{CORES, FOLDER};
use crate::syntax::mentions::Mentions;
use crate::syntax::nodes::{declaration, quoted};

/// No file of a folder has this path.
const BUNDLE: &str = "runtime";

/// Files by path: the bundle, in the place of each entry a module that passes on its exports, and
/// the wasm with only the functions that the bundle calls.
pub fn bundle(
    entries: &BTreeSet<String>,
    mentions: &Mentions,
    folder: &Folder,
) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    minify::with_fresh_scopes(|| {
        let graph = Graph::load(entries, folder)?;
        let (mut modules, mut exported) = (Vec::new(), Vec::<Id>::new());
        for entry in entries {
            let mut names = Vec::new();
            for (name, binding) in graph.exports(entry) {
                if name == "default" || mentions.may_use(&name) {
                    names.push(format!("_{} as {name}", exported.len()));
                    exported.push(binding);
                }
            }
            let code = format!("export{{{}}}from{}", names.join(","), quoted(&specifier(BUNDLE)));
            modules.push((entry.clone(), code.into_bytes()));
        }

        let (mut body, runtime) = shake::reachable(graph.join()?, &exported, mentions);
        // A sprite that project.js does not name takes the name of its class.
        let classes =
            body.iter().filter_map(|item| Some(declaration(item)?.as_class()?.ident.to_id()));
        let kept: HashSet<_> = classes.filter(|class| exported.contains(class)).collect();
        let list: Vec<_> =
            (0..exported.len()).map(|index| format!("${index} as _{index}")).collect();
        body.push(snippet::item(&format!("export {{ {} }}", list.join(",")), &exported));
        let code = minify::shorten(Module { body, ..Module::default() }, &kept);
        modules.push((BUNDLE.to_owned(), code.into_bytes()));
        let is_called = |name: &str| runtime.contains(name) || mentions.may_use(name);
        for path in CORES.map(|name| format!("{FOLDER}{name}")) {
            let shaken = folder.get(&*path).and_then(|core| wasm::shake(core, is_called));
            modules.extend(shaken.map(|bytes| (path, bytes)));
        }
        Ok(modules)
    })
}
