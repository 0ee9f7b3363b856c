//! The call graph, for Graphviz. A generator is drawn round, and a call with `recurse` bold.

use indexmap::{IndexMap, IndexSet};

use super::{Explanation, one_line};

fn quoted(text: &str) -> String {
    let text = one_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{text}\"")
}

impl Explanation {
    pub fn to_dot(&self) -> String {
        let mut sprites: IndexMap<&str, String> = IndexMap::new();
        let mut edges = IndexSet::new();
        for (id, routine) in self.routines.iter().enumerate() {
            let shape = if routine.form == "generator" { "ellipse" } else { "box" };
            let node = format!("    n{id} [label={}, shape={shape}];\n", quoted(&routine.label));
            sprites.entry(&routine.sprite).or_default().push_str(&node);
            for call in &routine.calls {
                let look = match call.form {
                    "direct" | "yield" => String::new(),
                    "recurse" => format!(" [label=\"recurse({})\", style=bold]", call.depth),
                    form => format!(" [label=\"{form}\"]"),
                };
                edges.insert(format!("  n{id} -> n{}{look};\n", call.callee));
            }
        }
        let cluster = |(index, (sprite, nodes)): (usize, (&str, String))| {
            format!("  subgraph cluster_{index} {{\n    label={};\n{nodes}  }}\n", quoted(sprite))
        };
        let body: String = sprites.into_iter().enumerate().map(cluster).chain(edges).collect();
        format!("digraph calls {{\n  rankdir=LR;\n{body}}}\n")
    }
}
