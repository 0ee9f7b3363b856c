//! A source map for pausable twins, so that an error or a breakpoint in one has its line in the
//! code that the author wrote.

use std::collections::HashMap;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use swc_common::{Span, Spanned};
use swc_ecma_ast::{Module, Stmt};
use swc_ecma_visit::{VisitMut, VisitMutWith};
use swc_sourcemap::SourceMapBuilder;

use super::super::beside::preamble;
use crate::output::File;
use crate::syntax::build;
use crate::syntax::print::{self, Note, Notes};
use crate::syntax::source::{Text, range};

/// The statements of `tree` that have a span come from `original`.
pub fn write_with_map(path: &str, mut tree: Module, notes: Notes, original: &Text) -> [File; 2] {
    let mut marker = Marker { notes, offsets: HashMap::new() };
    tree.visit_mut_with(&mut marker);
    let (code, places) = print::module_with_places(tree, &marker.notes);

    let mut map = SourceMapBuilder::new(None);
    let source = format!("{}{}", "../".repeat(path.matches('/').count()), original.path);
    let source = map.add_source(source.into());
    let ends = original.code.match_indices('\n').map(|(at, _)| at + 1);
    let starts: Vec<_> = [0].into_iter().chain(ends).collect();
    for (line, owner) in (preamble().lines().count() as u32..).zip(places.lines) {
        let Some(&offset) = owner.and_then(|owner| marker.offsets.get(&owner)) else { continue };
        let from = starts.partition_point(|&start| start <= offset) - 1;
        let column = original.code[starts[from]..offset].encode_utf16().count();
        map.add_raw(line, 0, from as u32, column as u32, Some(source), None, false);
    }
    let mut bytes = Vec::new();
    map.into_sourcemap().to_writer(&mut bytes).expect("a vector takes any bytes");
    let name = utf8_percent_encode(path.rsplit('/').next().unwrap_or(path), NON_ALPHANUMERIC);
    let code = format!("{}{code}//# sourceMappingURL={name}.map\n", preamble());
    [File::new(path, code), File::new(format!("{path}.map"), bytes)]
}

/// Puts an empty note before each parsed statement.
struct Marker {
    notes: Notes,
    /// For each such note, where its statement starts in the original.
    offsets: HashMap<Span, usize>,
}

impl VisitMut for Marker {
    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        stmts.visit_mut_children_with(self);
        for stmt in std::mem::take(stmts) {
            if !stmt.span().is_dummy() && !stmt.is_empty() {
                let note = self.notes.add(Note::default());
                self.offsets.insert(note, range(stmt.span()).start);
                stmts.push(build::empty_stmt(note));
            }
            stmts.push(stmt);
        }
    }
}
