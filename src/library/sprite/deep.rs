//! Lets a library's recursion go deeper than the engine's stack. A sprite's twins are a module of
//! their own, and a library is one module, so here they join the class.

use swc_common::Spanned;

use crate::js::deep::methods::{self, Method};
use crate::js::deep::{cycles, twin_method};
use crate::js::edits::Edits;
use crate::js::source::Source;
use crate::js::syntax::default_class;

/// A counter of the calls that nest on the engine's stack, and the count at which a twin takes over.
/// They are those of runtime-js/deep.js, which says why they differ.
const PLAIN: (&str, usize) = ("calls", 250);
const GENERATORS: (&str, usize) = ("generators", 50);

pub(super) struct Deepened {
    pub code: String,
    /// Declares the counters that `code` uses.
    pub counters: String,
}

/// The module of a compiled sprite, with a twin after each method that recurses on the engine's stack.
pub(super) fn with_twins(source: &Source) -> Deepened {
    let code = &source.text.code;
    let (class_name, class) =
        default_class(&source.module).expect("a sprite's module has its class");
    let methods = methods::read(source, class_name, class);
    let cycles = cycles(&methods);
    let unused = |word: &str| {
        let mut word = word.to_owned();
        while code.contains(&word) {
            word.push('_');
        }
        word
    };
    let (suffix, nested) = (unused("Deep"), unused("nested"));
    let twin_name = |member: usize| format!("{}{suffix}", methods[member].name);

    let mut edits = Edits::default();
    for (cycle, &member) in cycles.iter().flat_map(|it| it.members.iter().map(move |at| (it, at))) {
        let (method, name) = (&methods[member], twin_name(member));
        // A cycle with a plain method in it is counted there.
        if !(method.is_generator() && cycle.has_plain_method) {
            count_calls(source, method, &name, &nested, &mut edits);
        }
        let twin = twin_method(source, method, cycle, |it| format!("this.{}", twin_name(it)));
        let twin = twin.replacen(method.name, &name, 1);
        edits.append(method.node.span.hi, format!("\n\n  {twin}"));
    }
    let counters = match cycles.is_empty() {
        true => String::new(),
        false => format!("\nconst {nested} = {{ {}: 0, {}: 0 }};\n", PLAIN.0, GENERATORS.0),
    };
    Deepened { code: edits.apply_within(code, 0..code.len()), counters }
}

/// Makes a method count itself, and hand over to its twin when the count is high.
fn count_calls(source: &Source, method: &Method, twin: &str, nested: &str, edits: &mut Edits) {
    let function = &method.node.function;
    let parameters: Vec<_> = function.params.iter().map(|it| source.text.of(it)).collect();
    let call = format!("this.{twin}({})", parameters.join(", "));
    let ((counter, limit), call) = match method.is_generator() {
        true => (GENERATORS, format!("yield* {call}")),
        false => (PLAIN, format!("this.withoutRefresh({call})")),
    };
    let body = source.text.of(&function.body).replace('\n', "\n  ");
    let counted = format!(
        "{{\n    if ({nested}.{counter} >= {limit}) return {call};\n    {nested}.{counter}++;\n    \
         try {body} finally {{\n      {nested}.{counter}--;\n    }}\n  }}"
    );
    edits.replace(function.body.span(), counted);
}
