//! Spells the project's names as JavaScript's. A name that is valid as it is stays as it is.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use crate::analysis::Subject;
use crate::ir::STAGE;
use crate::library::LibraryBlock;
use crate::paths;

/// JavaScript's own words, and what runtime/index.js exports.
static RESERVED_BINDINGS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lists = [include_str!("reserved_words.txt"), include_str!("runtime_exports.txt")];
    lists.into_iter().flat_map(str::split_whitespace).collect()
});
/// What every sprite has.
static RESERVED_MEMBERS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("sprite_members.txt").split_whitespace().collect());
static RESERVED_KEYS: LazyLock<HashSet<&str>> = LazyLock::new(|| HashSet::from(["__proto__"]));

pub struct Names {
    /// By sprite.
    pub classes: Vec<String>,
    /// By sprite: its module's file name, without the extension.
    pub stems: Vec<String>,
    /// By variable.
    pub keys: Vec<String>,
    /// By routine. A script has none.
    pub methods: Vec<String>,
    pub library_blocks: BTreeMap<LibraryBlock, String>,
}

/// The names that are taken in one namespace.
#[derive(Clone)]
pub struct Taken {
    reserved: &'static HashSet<&'static str>,
    /// Each with the last number that was tried after it.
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

    /// Those that need no change choose first.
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
        sprites[STAGE] = "Stage";
        let classes = bindings.claim_all(&sprites, |name| capitalized(&spelled(name, "Sprite")));
        let mut files = paths::Names::default();
        for name in ["project.js", "main.js", "index.js"] {
            files.reserve(name);
        }
        let stem = |class: &String| files.unique(class, "js").trim_end_matches(".js").to_owned();
        let stems = classes.iter().map(stem).collect();

        let mut keys = vec![String::new(); program.variables.len()];
        let mut methods = vec![String::new(); program.routines.len()];
        for sprite in &program.sprites {
            for (is_list, fallback) in [(false, "variable"), (true, "list")] {
                let ids =
                    sprite.variables.iter().filter(|&&id| program.variables[id].is_list == is_list);
                let (ids, names): (Vec<usize>, Vec<_>) =
                    ids.map(|&id| (id, program.variables[id].name.as_str())).unzip();
                let claimed =
                    Taken::new(&RESERVED_KEYS).claim_all(&names, |name| spelled(name, fallback));
                ids.into_iter().zip(claimed).for_each(|(id, key)| keys[id] = key);
            }
            let words = |id: usize| Some((id, program.routines[id].custom()?.words.as_str()));
            let (ids, names): (Vec<_>, Vec<_>) = sprite.routines.clone().filter_map(words).unzip();
            let claimed =
                Taken::new(&RESERVED_MEMBERS).claim_all(&names, |name| spelled(name, "block"));
            ids.into_iter().zip(claimed).for_each(|(id, method)| methods[id] = method);
        }
        Self { classes, stems, keys, methods, library_blocks }
    }

    /// What every module may have imported.
    pub fn module_scope(&self) -> Taken {
        let mut taken = Taken::bindings();
        self.library_blocks.values().for_each(|name| drop(taken.claim(name)));
        taken
    }
}

/// Unicode keeps adding letters, and an engine knows only those of its day. The planes above the
/// ideographs, and the joiners that came lately, are left out for that reason.
fn is_part(character: char) -> bool {
    let is_late = matches!(character, '\u{200c}' | '\u{200d}' | '\u{30fb}' | '\u{ff65}')
        || ('\u{10000}'..'\u{20000}').contains(&character)
        || character > '\u{2a6d6}';
    character == '$' || unicode_ident::is_xid_continue(character) && !is_late
}

fn is_start(character: char) -> bool {
    is_part(character) && (matches!(character, '$' | '_') || unicode_ident::is_xid_start(character))
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(is_start) && name.chars().all(is_part)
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
