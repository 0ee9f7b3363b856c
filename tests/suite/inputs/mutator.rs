//! Seeded changes to JSON and to bytes.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

/// Values that have broken readers, printers or JavaScript itself.
const AWKWARD: &str = r#"[null, true, false, 0, -0.0, -1, 0.5, 12, 13, 1e21, 1e308, -1e308, 4294967296,
    "", " ", "0", "-", "1e999", "NaN", "Infinity", "null", "a b", "9lives", "得点", "😀", "%s %b %n",
    "class", "yield", "this", "await", "arguments", "eval", "constructor", "__proto__", "toString",
    "Sprite", "Stage", "vars", "_stage_", "_myself_", "all", "last", "random", "[]", "[1,null]",
    "*/", "\"'`${", "\\", "a\nb\r", "\u2028", "\u0000", "</script>", [], {}, [[]], [1, null], [2, [12]]]"#;

pub struct Mutator {
    random: Xoshiro256PlusPlus,
    awkward: Vec<Value>,
}

impl Mutator {
    pub fn new(seed: u64) -> Self {
        let awkward = serde_json::from_str(AWKWARD).unwrap();
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed), awkward }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.random.next_u64() % limit as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    fn awkward(&mut self) -> Value {
        let index = self.below(self.awkward.len());
        self.awkward[index].clone()
    }

    /// Makes a few changes. Some take a part of `donor` that stands under the same key.
    pub fn json(&mut self, document: &mut Value, donor: &Value) {
        let (places, parts) = (pointers(document), pointers(donor));
        let key = |pointer: &str| pointer.rsplit('/').next().map(str::to_owned);
        for _ in 0..=self.below(6) {
            let place = self.pick(&places);
            let Some(value) = document.pointer_mut(place) else { continue };
            let like: Vec<_> = parts.iter().filter(|part| key(part) == key(place)).collect();
            match (self.below(5), value) {
                (0, Value::Object(entries)) if !entries.is_empty() => {
                    let key = entries.keys().nth(self.below(entries.len())).unwrap().clone();
                    entries.shift_remove(&key);
                }
                (0, Value::Array(items)) if !items.is_empty() => {
                    items.remove(self.below(items.len()));
                }
                (1, Value::Array(items)) if !items.is_empty() => {
                    items.push(self.pick(items).clone());
                }
                // Every use of a name changes together, so that the new one reaches the output.
                (0 | 1, Value::String(name)) => {
                    let (old, new) = (json!(name), self.awkward());
                    replace_all(document, &old, &new);
                }
                (2 | 3, value) if !like.is_empty() => {
                    *value = donor.pointer(like[self.below(like.len())]).unwrap().clone();
                }
                (_, value) => *value = self.awkward(),
            }
        }
    }

    pub fn bytes(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..=self.below(3) {
            if bytes.is_empty() {
                return;
            }
            let start = self.below(bytes.len());
            let end = bytes.len().min(start + 1 + self.below(8));
            match self.below(8) {
                0 => bytes.truncate(start),
                1 => drop(bytes.drain(start..end)),
                2 => bytes[start..end].fill(0xff),
                3 => drop(bytes.splice(start..start, self.awkward().to_string().into_bytes())),
                _ => bytes[start] ^= 1 << self.below(8),
            }
        }
    }
}

/// The JSON pointer of every value inside `value`.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
        }
        Value::Object(entries) => entries
            .iter()
            .map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it))
            .collect(),
        _ => Vec::new(),
    };
    let under = |(key, child): (String, &Value)| {
        let inner = pointers(child).into_iter().chain([String::new()]);
        inner.map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(under).collect()
}

fn replace_all(value: &mut Value, old: &Value, new: &Value) {
    match value {
        _ if value == old => *value = new.clone(),
        Value::Array(items) => items.iter_mut().for_each(|it| replace_all(it, old, new)),
        Value::Object(entries) => entries.values_mut().for_each(|it| replace_all(it, old, new)),
        _ => {}
    }
}
