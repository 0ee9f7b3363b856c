//! Empties the functions of the runtime's wasm that nothing can call.

use std::collections::HashSet;
use std::ops::Range;

use wasmparser::{ElementItems, ExternalKind, Operator, Parser, Payload, TypeRef};

/// No locals, `unreachable`, `end`. It is valid for any signature, so no index has to change.
const EMPTY_BODY: &[u8] = &[0x00, 0x00, 0x0b];

#[derive(Default)]
struct Functions<'a> {
    /// They take the first indices, and have no bodies.
    imported: u32,
    /// Each body, with the functions that it calls.
    bodies: Vec<(&'a [u8], Vec<u32>)>,
    /// Those that JavaScript or a table can reach.
    roots: Vec<u32>,
    /// The section of the bodies, from its size on.
    section: Range<usize>,
}

/// `is_called` is asked about each export. `None` if the module cannot be read.
pub fn shake(module: &[u8], is_called: impl Fn(&str) -> bool) -> Option<Vec<u8>> {
    let Functions { imported, bodies, mut roots, section } = read(module, is_called).ok()?;
    let mut live = HashSet::new();
    while let Some(function) = roots.pop() {
        if function >= imported && live.insert(function) {
            roots.extend(&bodies.get((function - imported) as usize)?.1);
        }
    }
    let mut code = leb128(bodies.len());
    for (function, (body, _)) in (imported..).zip(bodies) {
        let body = if live.contains(&function) { body } else { EMPTY_BODY };
        code.extend(leb128(body.len()).iter().chain(body));
    }
    let (before, after) = (&module[..section.start], module.get(section.end..)?);
    (!section.is_empty()).then(|| [before, &leb128(code.len()), &code, after].concat())
}

fn read(module: &[u8], is_called: impl Fn(&str) -> bool) -> wasmparser::Result<Functions<'_>> {
    let (mut functions, mut section_start) = (Functions::default(), 0);
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        let section_end = payload.as_section().map(|(_, range)| range.end as usize);
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    functions.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    let is_root = export.kind == ExternalKind::Func && is_called(export.name);
                    functions.roots.extend(is_root.then_some(export.index));
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    if let ElementItems::Functions(indices) = element?.items {
                        functions.roots.extend(indices.into_iter().flatten());
                    }
                }
            }
            // A section begins with one byte for its kind.
            Payload::CodeSectionStart { unchecked_range, .. } => {
                functions.section = section_start + 1..unchecked_range.end as usize;
            }
            Payload::CodeSectionEntry(body) => {
                let mut callees = Vec::new();
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index }
                    | Operator::ReturnCall { function_index } = operator?
                    {
                        callees.push(function_index);
                    }
                }
                functions.bodies.push((body.as_bytes(), callees));
            }
            _ => {}
        }
        section_start = section_end.unwrap_or(section_start);
    }
    Ok(functions)
}

fn leb128(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

#[test]
fn a_function_stays_if_a_called_export_reaches_it() {
    let core = include_bytes!("../../../runtime-js/core.wasm");
    let bodies = |module: &[u8]| {
        let all = read(module, |_| false).unwrap().bodies;
        all.into_iter().map(|(body, callees)| (body == EMPTY_BODY, callees)).collect::<Vec<_>>()
    };
    let is_called = |name: &str| name == "next_thread";
    let shaken = shake(core, is_called).unwrap();
    assert!(shaken.len() < core.len() / 2);
    let Functions { imported, roots, .. } = read(core, is_called).unwrap();
    let (before, after) = (bodies(core), bodies(&shaken));
    let needed = after.iter().flat_map(|(_, callees)| callees).chain(&roots);
    for function in needed.filter_map(|it| it.checked_sub(imported)) {
        assert_eq!(after[function as usize], before[function as usize]);
    }
}
