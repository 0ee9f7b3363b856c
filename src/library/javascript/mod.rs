//! Analyses a JavaScript module as a library, without running it.

mod items;
mod signature;
mod table;

use std::collections::HashSet;

use swc_common::{Span, Spanned};

use super::compiled::{Entry, Library};
use super::effects;
use crate::declarations::{Declaration, InputKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::edited::quarantine::{self, Handed};
use crate::syntax::source::Source;
use items::Items;
pub use items::uses;
use signature::Signature;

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

pub fn read(
    name: &str,
    path: &str,
    bytes: &[u8],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Library, Diagnostic> {
    let source = Source::parse(path, bytes).map_err(|error| Diagnostic {
        message: format!("library {path:?} does not parse: {}", error.message),
        ..error
    })?;
    let (library, handed) =
        analyse(name, &source).map_err(|Fault { span, message, hint }| Diagnostic {
            hint: hint.map(str::to_owned),
            labels: span.map(|span| source.text.label(span, "")).into_iter().collect(),
            ..Diagnostic::error(Code::BadLibrary, format!("library {path:?}: {message}"))
        })?;
    warnings.extend(quarantine::check_library(source, &handed));
    Ok(library)
}

fn analyse(name: &str, source: &Source) -> Result<(Library, Vec<Handed>), Fault> {
    let mut items = Items::of(source)?;
    let rows = table::rows(items.table()?)?;
    let setup = items.setup()?;
    let roots: Vec<usize> =
        items.with_effects().chain(setup.as_ref().map(|setup| setup.item)).collect();

    let mut sprites: HashSet<_> = setup.and_then(|setup| setup.sprite()).into_iter().collect();
    let prefix = signature::unused_prefix(&source.text.code);
    let (mut blocks, mut handed) = (Vec::new(), Vec::new());
    for row in rows {
        let function = items.function(&row.run)?;
        let may_change = items.is_only_called_by_projects(&function);
        let signature = signature::of(&row, &function, may_change, &prefix)?;
        sprites.extend(function.sprite());
        if !items.export(&function, signature.flattened) {
            let message = format!("`{}` serves two blocks whose inputs differ", row.run.sym);
            return hinted(row.span, message, "Give each block a function of its own.");
        }
        for (index, input) in signature.inputs.iter().enumerate() {
            let Signature { is_by_name, .. } = signature;
            let parameter =
                usize::from(function.sprite().is_some()) + if is_by_name { 0 } else { index };
            if !matches!(input.kind, InputKind::Value(_)) {
                let (function, input) = (row.run.span, input.name.clone());
                handed.push(Handed { function, parameter, input, is_by_name });
            }
        }
        let declaration = Declaration {
            key: row.key,
            export: row.run.sym.to_string(),
            shape: row.shape,
            form: function.form,
            inputs: signature.inputs,
            takes_sprite: function.sprite().is_some(),
            effects: row.effects,
            warning: row.warning,
            declined: signature.declined,
        };
        blocks.push(Entry { declaration, part: function.item });
    }

    let header = source.module.body.first().map_or("", |first| items::header(source, first.span()));
    let (header, parts) = (items::with_runtime_path(header), items.into_parts());
    let mut library = Library::new(name.to_owned(), header, blocks, parts, roots);
    effects::add(&mut library, &source.module, effects::lets_sprite_out(&source.module, &sprites));
    Ok((library, handed))
}
