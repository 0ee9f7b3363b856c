//! Analyses a JavaScript module as a library, without running it.

mod effects;
mod items;
mod signature;
mod table;

use std::collections::HashSet;

use swc_common::{Span, Spanned};

use super::compiled::{Entry, Library, Part};
use super::{Declaration, Effects};
use crate::diagnostic::Diagnostic;
use crate::js::source::Source;
use items::Items;
pub use items::RUNTIME;

/// What is wrong with a library, and where.
pub struct Fault {
    span: Option<Span>,
    message: String,
    hint: Option<&'static str>,
}

fn fault<T>(span: Span, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { span: Some(span), message: message.into(), hint: None })
}

fn hinted<T>(span: Span, message: impl Into<String>, hint: &'static str) -> Result<T, Fault> {
    fault(span, message).map_err(|fault| Fault { hint: Some(hint), ..fault })
}

pub fn read(name: &str, path: &str, bytes: &[u8]) -> Result<Library, Diagnostic> {
    let source = Source::parse(path, bytes).map_err(|error| Diagnostic {
        message: format!("library {path:?} does not parse: {}", error.message),
        ..error
    })?;
    analyse(name, &source).map_err(|Fault { span, message, hint }| Diagnostic {
        hint: hint.map(str::to_owned),
        labels: span.map(|span| source.text.label(span, "")).into_iter().collect(),
        ..Diagnostic::error("BadLibrary", format!("library {path:?}: {message}"))
    })
}

fn analyse(name: &str, source: &Source) -> Result<Library, Fault> {
    let mut items = Items::of(source)?;
    let rows = table::rows(items.table()?)?;
    let setup = items.setup()?;
    let roots: Vec<usize> =
        items.with_effects().chain(setup.as_ref().map(|setup| setup.item)).collect();

    let mut sprites: HashSet<_> = setup.and_then(|setup| setup.sprite()).into_iter().collect();
    let prefix = signature::unused_prefix(&source.text.code);
    let mut blocks = Vec::new();
    for row in rows {
        let function = items.function(&row.run)?;
        let may_change = items.is_only_called_by_projects(&function);
        let signature = signature::of(&row, &function, may_change, &prefix)?;
        sprites.extend(function.sprite());
        if !items.export(&function, signature.flattened) {
            let message = format!("`{}` serves two blocks whose inputs differ", row.run.sym);
            return hinted(row.span, message, "Give each block a function of its own.");
        }
        let declaration = Declaration {
            key: row.key,
            export: row.run.sym.to_string(),
            shape: row.shape,
            form: function.form,
            inputs: signature.inputs,
            takes_sprite: function.sprite().is_some(),
            effects: Effects { writes: row.writes, ..Effects::default() },
            warning: row.warning,
            declined: signature.declined,
        };
        blocks.push(Entry { declaration, part: function.item });
    }

    let parts: Vec<Part> = items.into_parts();
    let body = &source.module.body;
    let by_part = effects::of_parts(body, &parts);
    // One function may keep the sprite for another, so this holds for the library as a whole.
    let opaque = effects::lets_sprite_out(&source.module, &sprites);
    let mut shared = Effects { opaque, ..Effects::default() };
    shared.absorb(roots.iter().map(|&root| &by_part[root]));
    for Entry { declaration, part } in &mut blocks {
        declaration.effects.absorb([&shared, &by_part[*part]].into_iter());
    }
    let header = body.first().map_or("", |first| items::header(source, first.span()));
    Ok(Library::new(name.to_owned(), items::with_runtime_path(header), blocks, parts, roots))
}
