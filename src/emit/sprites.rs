//! A sprite's module: its imports and its class.

use swc_common::DUMMY_SP;
use swc_ecma_ast::{ClassMember, Module};

use super::ast::{self, Import, Js, Postfix};
use super::map::Marks;
use super::{Emitter, Parked, SpriteFiles};
use crate::analysis::types::{ANY_TEXT, BOOLEAN, NAN, NUMBER, Type};
use crate::blocks::{LISTS, Table, VARIABLES};
use crate::ir::{STAGE, VariableId};
use crate::output::File;
use crate::output::paths;
use crate::syntax::mentions::Mentions;
use crate::syntax::print::{self, Notes};
use crate::syntax::twins::{PausableModule, TwinModule, TwinTree};
use crate::threads;

/// A longer list goes to a file of its own.
const MOST_INLINE_ITEMS: usize = 100;

/// The name of a JavaScript type, for `tsc`. A mixed variable is `any`, because `tsc` cannot follow
/// which type it has where.
pub fn javascript_type(known: Type) -> &'static str {
    let types = [(NUMBER | NAN, "number"), (BOOLEAN, "boolean"), (ANY_TEXT, "string")];
    types.into_iter().find(|&(kinds, _)| known.is(kinds)).map_or("any", |(_, name)| name)
}

/// A sprite's module, not yet printed.
pub(super) struct SpriteTree {
    pub module: Module,
    pub notes: Notes,
    pub marks: Option<Marks>,
    /// The functions of the runtime that it calls.
    pub helpers: Vec<&'static str>,
    pub long_lists: Vec<LongList>,
}

/// A list whose items are in a module of their own.
pub(super) struct LongList {
    /// The name by which the sprite's module imports it.
    pub local: String,
    pub path: String,
    pub list: VariableId,
}

#[derive(Default)]
struct LongLists {
    names: paths::Names,
    lists: Vec<LongList>,
}

impl Emitter<'_> {
    pub(super) fn sprite(self, parked: &[Parked]) -> SpriteFiles {
        let path = format!("{}.js", self.names.stems[self.sprite.index()]);
        let mut routines = self.program.sprites[self.sprite].routines.iter();
        let is_recursive = routines.any(|&id| self.selection.routines[id].is_recursive);
        let name = &self.program.sprites[self.sprite].name;
        let selection = self.selection;
        let has_page = !self.subject.options.headless;
        let SpriteTree { module, notes, marks, long_lists, .. } = self.tree(parked);
        let deep = is_recursive.then(|| TwinModule::of(&path, &module, None)).flatten();
        let pausable = has_page.then(|| PausableModule::of(&path, &module, None)).flatten();
        let twins = deep.map(|it| it.beside_printed(&notes)).into_iter();
        let twins = Vec::from_iter(twins.chain(pausable.map(|it| it.beside_printed(&notes))));
        let mut mentions = Mentions::of(&module);
        twins.iter().for_each(|twin| mentions.merge(Mentions::of(&twin.tree)));
        let runtime_modules = twins.iter().map(|twin| twin.runtime).collect();
        let list_file = |LongList { path, list, .. }| {
            File::new(path, print::exported_list(selection.saved(list).map(|it| ast::literal(&it))))
        };
        let ((code, places), (twins, data)) = threads::join(
            || print::module_with_places(module, &notes),
            || (threads::map(twins, TwinTree::print), threads::map(long_lists, list_file)),
        );
        let map = marks.map(|marks| marks.placed(name, places));
        SpriteFiles { module: File::new(path, code), map, data, twins, mentions, runtime_modules }
    }

    pub(super) fn tree(mut self, parked: &[Parked]) -> SpriteTree {
        let sprite = &self.program.sprites[self.sprite];
        let class = &self.names.classes[self.sprite];
        self.scope.claim(class);
        let mut long_lists = LongLists::default();
        let mut members = self.fields(&mut long_lists);
        let (mut scripts, mut methods) = (Vec::new(), Vec::new());
        let mut script_names = self.scope.clone();
        for &id in &sprite.routines {
            let routine = &self.selection.routines[id];
            match &routine.hat {
                Some(hat) => {
                    let name = script_names.claim(&self.script_name(id));
                    scripts.push(self.script(id, &name, hat, !scripts.is_empty()));
                }
                None if routine.is_placeholder => {}
                None => methods.push(self.method(id)),
            }
        }
        if !scripts.is_empty() {
            let scripts = self.helper("scriptsOf", [ast::name(class), ast::array(scripts)]);
            members.push(ast::field(DUMMY_SP, "scripts", true, scripts));
        }
        members.extend(methods);
        members.extend(self.parked_members(parked));

        let base = if self.sprite == STAGE { "StageBase" } else { "Sprite" };
        let helpers = self.imports.iter().copied().collect();
        self.imports.insert(base);
        let mut runtime: Vec<_> = self.imports.iter().map(|&name| (name, name)).collect();
        runtime.sort_by_key(|(name, _)| name.to_lowercase());
        let mut items = vec![ast::import(Import::Named(runtime), "runtime/index.js")];
        items.extend(self.library_import_items());
        items.extend(
            long_lists.lists.iter().map(|it| ast::import(Import::Default(&it.local), &it.path)),
        );
        let span = self.note(&sprite.comments, None, true);
        items.push(ast::export_class(span, class, base, members));
        SpriteTree {
            module: ast::module(items),
            notes: self.notes,
            marks: self.marks,
            helpers,
            long_lists: long_lists.lists,
        }
    }

    fn fields(&mut self, long_lists: &mut LongLists) -> Vec<ClassMember> {
        let variables = &self.program.sprites[self.sprite].variables;
        let (lists, vars): (Vec<_>, Vec<_>) =
            variables.iter().partition(|&&id| self.program.variables[id].is_list);
        let tables = [(VARIABLES, vars), (LISTS, lists)].into_iter().filter(|it| !it.1.is_empty());
        let field = |(table, ids): (Table, Vec<VariableId>)| {
            let property =
                |&id: &VariableId| ast::property(&self.names.keys[id], self.saved(id, long_lists));
            let mut value = ast::object(ids.iter().map(property).collect::<Vec<_>>());
            if !ids.iter().all(|&id| self.shows_its_type(id)) {
                value = self.helper("anyValues", [value]);
            }
            ast::field(DUMMY_SP, table.own, false, value)
        };
        tables.map(field).collect()
    }

    /// Whether `tsc` can tell from the saved value all that the variable or the list will hold.
    fn shows_its_type(&self, id: VariableId) -> bool {
        javascript_type(self.selection.variable_type(id)) != "any"
            && !self.program.variables[id].saved.is_empty()
    }

    fn saved(&mut self, id: VariableId, long_lists: &mut LongLists) -> Js {
        let variable = &self.program.variables[id];
        let mut values = self.selection.saved(id).map(|value| ast::literal(&value));
        if !variable.is_list {
            values.next().expect("a variable has a value")
        } else if variable.saved.len() <= MOST_INLINE_ITEMS {
            ast::array(values)
        } else {
            self.long_list(id, long_lists)
        }
    }

    fn long_list(&mut self, id: VariableId, long_lists: &mut LongLists) -> Js {
        let key = &self.names.keys[id];
        let file = long_lists.names.unique(key, "js");
        let path = format!("data/{}/{file}", self.names.stems[self.sprite.index()]);
        let local = self.scope.claim(&format!("{key}Items"));
        let copy = ast::name(&local).dot("slice").invoke([]);
        long_lists.lists.push(LongList { local, path, list: id });
        copy
    }
}
