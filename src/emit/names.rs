//! Spells the project's names as JavaScript's. A name that is valid as it is stays as it is.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use index_vec::IndexVec;

use crate::analysis::Subject;
use crate::blocks;
use crate::declarations::LibraryBlock;
use crate::ir::{RoutineId, STAGE, SpriteId, VariableId};
use crate::output::paths;
use crate::syntax::nodes::{is_part, is_start};

/// JavaScript's own words, and what runtime/index.js exports.
static RESERVED_BINDINGS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    include_str!("reserved_words.txt").split_whitespace().chain(blocks::exports()).collect()
});
static RESERVED_MEMBERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| blocks::reserved_members().collect());
static RESERVED_KEYS: LazyLock<HashSet<&str>> = LazyLock::new(|| HashSet::from(["__proto__"]));

pub struct Names {
    pub classes: IndexVec<SpriteId, String>,
    /// The file name of each sprite's module, without the extension.
    pub stems: Vec<String>,
    /// The key of each variable in `vars`, and of each list in `lists`.
    pub keys: IndexVec<VariableId, String>,
    /// Empty for a script.
    pub methods: IndexVec<RoutineId, String>,
    pub library_blocks: BTreeMap<LibraryBlock, String>,
}

/// The names that are taken in one namespace.
#[derive(Clone)]
pub struct Taken {
    reserved: &'static HashSet<&'static str>,
    /// Each name, with the last number that was tried after it.
    names: HashMap<String, usize>,
}

impl Taken {
    fn new(reserved: &'static HashSet<&'static str>) -> Self {
        Self { reserved, names: HashMap::new() }
    }

    pub fn bindings() -> Self {
        Self::new(&RESERVED_BINDINGS)
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.reserved.contains(name) && !self.names.contains_key(name)
    }

    /// The identifier itself, or with a number after it.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let separator = if wanted.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        while !self.is_free(&name) {
            let tried = self.names.entry(wanted.to_owned()).or_insert(1);
            *tried += 1;
            name = format!("{wanted}{separator}{tried}");
        }
        self.names.insert(name.clone(), 1);
        name
    }

    pub fn release(&mut self, name: &str) {
        self.names.remove(name);
    }

    /// Claims a spelling for each name. A name that is an identifier as it is has the first choice.
    pub fn claim_all(&mut self, names: &[&str], spell: impl Fn(&str) -> String) -> Vec<String> {
        let wanted: Vec<_> = names.iter().map(|name| spell(name)).collect();
        let keep = |(name, wanted): (&&str, &String)| {
            (name == wanted && self.is_free(name)).then(|| self.claim(name))
        };
        let kept: Vec<_> = names.iter().zip(&wanted).map(keep).collect();
        let settle =
            |(kept, wanted): (Option<String>, String)| kept.unwrap_or_else(|| self.claim(&wanted));
        kept.into_iter().zip(wanted).map(settle).collect()
    }
}

impl Names {
    pub fn new(subject: Subject) -> Self {
        let program = subject.program;
        let mut bindings = Taken::bindings();
        let block_name = |&block| (block, bindings.claim(&subject.libraries[block].export));
        let library_blocks = program.library_blocks.iter().map(block_name).collect();

        let mut sprites: Vec<_> =
            program.sprites.iter().map(|sprite| sprite.name.as_str()).collect();
        sprites[STAGE.index()] = "Stage";
        let classes = bindings.claim_all(&sprites, |name| capitalized(&spelled(name, "Sprite")));
        let mut files = paths::Names::default();
        for name in ["project.js", "main.js", "index.js"] {
            files.reserve(name);
        }
        let stem = |class: &String| files.unique(class, "js").trim_end_matches(".js").to_owned();
        let stems = classes.iter().map(stem).collect();

        let mut keys = IndexVec::from_vec(vec![String::new(); program.variables.len()]);
        let mut methods = program.by_routine(String::new());
        for sprite in &program.sprites {
            for (is_list, fallback) in [(false, "variable"), (true, "list")] {
                let ids =
                    sprite.variables.iter().filter(|&&id| program.variables[id].is_list == is_list);
                let (ids, names): (Vec<VariableId>, Vec<_>) =
                    ids.map(|&id| (id, program.variables[id].name.as_str())).unzip();
                let claimed =
                    Taken::new(&RESERVED_KEYS).claim_all(&names, |name| spelled(name, fallback));
                ids.into_iter().zip(claimed).for_each(|(id, key)| keys[id] = key);
            }
            let words = |&id: &RoutineId| Some((id, program.routines[id].custom()?.words.as_str()));
            let (ids, names): (Vec<_>, Vec<_>) = sprite.routines.iter().filter_map(words).unzip();
            let claimed =
                Taken::new(&RESERVED_MEMBERS).claim_all(&names, |name| spelled(name, "block"));
            ids.into_iter().zip(claimed).for_each(|(id, method)| methods[id] = method);
        }
        Self { classes: classes.into(), stems, keys, methods, library_blocks }
    }

    /// A scope in which all that any module may import is taken.
    pub fn module_scope(&self) -> Taken {
        let mut taken = Taken::bindings();
        self.library_blocks.values().for_each(|name| drop(taken.claim(name)));
        taken
    }
}

/// `my score` becomes `myScore`.
pub fn spelled(name: &str, fallback: &str) -> String {
    let words: Vec<_> = name.split(|it| !is_part(it)).filter(|word| !word.is_empty()).collect();
    let Some((first, rest)) = words.split_first() else { return fallback.to_owned() };
    let is_capitalized = !rest.is_empty() && !first.chars().skip(1).any(char::is_uppercase);
    let mut spelling = if is_capitalized { first.to_lowercase() } else { (*first).to_owned() };
    for word in rest {
        let is_shouted = |letter: char| letter.is_uppercase() || letter.is_ascii_digit();
        if spelling.ends_with(is_shouted) && word.chars().all(is_shouted) {
            spelling.push('_');
        }
        spelling += &capitalized(word);
    }
    spelling.retain(is_part);
    if spelling.starts_with(is_start) { spelling } else { format!("_{spelling}") }
}

fn capitalized(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase).filter(|&it| is_part(it));
    first.chain(letters).collect()
}
