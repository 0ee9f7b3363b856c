//! A sprite's module: its imports and its class.

use swc_common::DUMMY_SP;
use swc_ecma_ast::{ClassMember, ModuleItem};

use super::ast::{self, Import, Js, Postfix};
use super::{Emitter, SpriteFiles};
use crate::analysis::types::{ANY_TEXT, BOOLEAN, NAN, NUMBER, Type};
use crate::ir::{STAGE, VariableId};
use crate::output::File;
use crate::{js, paths, print};

/// A longer list goes to a file of its own.
const MOST_INLINE_ITEMS: usize = 100;

/// The name of a JavaScript type, for `tsc`. It cannot follow a mixed variable as we do.
pub fn javascript_type(known: Type) -> &'static str {
    let types = [(NUMBER | NAN, "number"), (BOOLEAN, "boolean"), (ANY_TEXT, "string")];
    types.into_iter().find(|&(kinds, _)| known.is(kinds)).map_or("any", |(_, name)| name)
}

#[derive(Default)]
struct LongLists {
    names: paths::Names,
    files: Vec<File>,
    imports: Vec<ModuleItem>,
}

impl Emitter<'_> {
    pub(super) fn sprite(mut self) -> SpriteFiles {
        let sprite = &self.program.sprites[self.sprite];
        let class = &self.names.classes[self.sprite];
        self.scope.claim(class);
        let mut long_lists = LongLists::default();
        let mut members = self.fields(&mut long_lists);
        let routines = sprite.routines.clone().filter(|&id| !self.is_placeholder(id));
        let (custom, scripts): (Vec<_>, Vec<_>) =
            routines.partition(|&id| self.program.routines[id].custom().is_some());
        if !scripts.is_empty() {
            let scripts: Vec<_> =
                scripts.iter().map(|&id| self.script(id, id != scripts[0])).collect();
            let doc = format!("@type {{import(\"./runtime/index.js\").Script<{class}>[]}}");
            let span = self.note(&[], Some(doc), false);
            members.push(ast::field(span, "scripts", true, ast::array(scripts)));
        }
        members.extend(custom.iter().map(|&id| self.method(id)));

        let base = if self.sprite == STAGE { "StageBase" } else { "Sprite" };
        self.imports.insert(base);
        let mut runtime: Vec<_> = self.imports.iter().map(|&name| (name, name)).collect();
        runtime.sort_by_key(|(name, _)| name.to_lowercase());
        let mut items = vec![ast::import(Import::Named(runtime), "runtime/index.js")];
        items.extend(self.library_import_items());
        items.extend(long_lists.imports);
        let span = self.note(&sprite.comments, None, true);
        items.push(ast::export_class(span, class, base, members));

        let path = format!("{}.js", self.names.stems[self.sprite]);
        let code = print::module(ast::module(items), &self.notes);
        let is_recursive = |&id: &usize| self.analysis.pacing.plan.procedures[id].is_recursive;
        let twin = custom.iter().any(is_recursive).then(|| js::deep::twin(&path, &code)).flatten();
        SpriteFiles { module: File::new(path, code), data: long_lists.files, twin }
    }

    fn fields(&mut self, long_lists: &mut LongLists) -> Vec<ClassMember> {
        let (mut vars, mut lists) = (Vec::new(), Vec::new());
        for &id in &self.program.sprites[self.sprite].variables {
            let variable = &self.program.variables[id];
            let held = javascript_type(self.analysis.types.held(id));
            // The saved value shows the type, unless there is none or there are several.
            let is_evident = held != "any" && !variable.saved.is_empty();
            let doc = format!("@type {{{held}{}}}", if variable.is_list { "[]" } else { "" });
            let span = if is_evident { DUMMY_SP } else { self.note(&[], Some(doc), false) };
            let mut values = variable
                .saved
                .iter()
                .map(|value| ast::literal(&self.analysis.literals.stored(id, value)));
            let key = &self.names.keys[id];
            if !variable.is_list {
                vars.extend(values.next().map(|value| ast::noted_property(span, key, value)));
            } else if variable.saved.len() <= MOST_INLINE_ITEMS {
                lists.push(ast::noted_property(span, key, ast::array(values)));
            } else {
                let items = ast::array(values);
                lists.push(ast::noted_property(span, key, self.long_list(id, items, long_lists)));
            }
        }
        let fields =
            [("vars", vars), ("lists", lists)].into_iter().filter(|(_, it)| !it.is_empty());
        fields.map(|(name, it)| ast::field(DUMMY_SP, name, false, ast::object(it))).collect()
    }

    fn long_list(&mut self, id: VariableId, items: Js, long_lists: &mut LongLists) -> Js {
        let key = &self.names.keys[id];
        let file = long_lists.names.unique(key, "js");
        let path = format!("data/{}/{file}", self.names.stems[self.sprite]);
        let local = self.scope.claim(&format!("{key}Items"));
        long_lists.imports.push(ast::import(Import::Default(&local), &path));
        let module = ast::module(vec![ast::export_default(DUMMY_SP, items)]);
        long_lists.files.push(File::new(path, print::module(module, &print::Notes::default())));
        ast::name(&local).dot("slice").invoke([])
    }
}
