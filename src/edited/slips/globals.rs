//! Names that nothing declares: `changeY(-5)` with no `this.`, a bare `score`, `thsi.vars`.

use std::collections::HashSet;

use swc_ecma_ast::UnaryOp;

use super::Slips;
use super::vocabulary::VOCABULARY;
use crate::blocks;
use crate::diagnostic::{Code, Diagnostic, Severity, nearest};
use crate::edited::program::{ClassId, Meaning, Term, TermId, TermKind, UnitKind};
use crate::syntax::nodes::identifiers;

impl<'a> Slips<'a> {
    pub(super) fn globals(&mut self) {
        let program = self.program;
        let of_hosts: HashSet<_> = VOCABULARY.globals.split(' ').chain(["arguments"]).collect();
        let provided = self.provided();
        let undeclared: HashSet<_> = program.terms.iter().filter_map(global).collect();
        let on_loading = program
            .calls
            .iter()
            .filter(|call| program.units[call.unit].kind == UnitKind::Module && call.depth == 0);
        let on_loading: HashSet<_> = on_loading.map(|call| call.callee).collect();
        let pages = self.files.iter().filter(|file| file.path.ends_with(".html"));
        let has_other_scripts = pages.into_iter().any(|it| has_script_file(&it.bytes));

        for (id, term) in program.terms.iter().enumerate() {
            // As in Python. In a browser, `self` is the window.
            if let TermKind::Member(object, Some(key)) = &term.kind
                && global(&program.terms[*object]) == Some("self")
                && blocks::member(key).is_some()
                && program.units[term.unit].class.is_some()
            {
                let slip = Diagnostic::warning(Code::UnknownName, "`self` is not the sprite");
                self.report_term(*object, slip.hint(format!("Write `this.{key}`.")));
            }
            let Some(name) = global(term).filter(|name| !provided.contains(name)) else { continue };
            let class = program.units[term.unit].class.filter(|&it| program.classes[it].is_sprite);
            if of_hosts.contains(name) {
                self.hidden_variable(id, class, name);
                continue;
            }
            let slip = if blocks::export(name).is_some() {
                Diagnostic::error(Code::MissingImport, format!("`{name}` is not imported"))
                    .hint("Add it to the import from runtime/index.js.")
            } else {
                // Another script of the page may define it.
                let severity = if has_other_scripts { Severity::Warning } else { Severity::Error };
                Diagnostic::new(severity, Code::UnknownName, format!("`{name}` is not defined"))
                    .hint(self.way_out(term, class, name, &undeclared))
            };
            if slip.is_error() && on_loading.contains(&id) && program.is_editable(term.place) {
                self.found.fatal.push(slip.label(program.label(term.place, "")));
            } else {
                self.report(term.place, slip);
            }
        }
    }

    /// The names that the code tests with `typeof`, or sets as properties of the global object.
    fn provided(&self) -> HashSet<&'a str> {
        let program = self.program;
        let name = |term: &'a Term| match &term.kind {
            TermKind::Unary(UnaryOp::TypeOf, operand) => global(&program.terms[*operand]),
            TermKind::Member(object, Some(key)) => match program.meaning(*object) {
                Meaning::Global(it) if ["globalThis", "self", "window"].contains(&&**it) => {
                    Some(&**key)
                }
                _ => None,
            },
            _ => None,
        };
        program.terms.iter().filter_map(name).collect()
    }

    /// A browser has globals such as `name` and `top`, so leaving out `this.vars.` throws nothing.
    fn hidden_variable(&mut self, term: TermId, class: Option<ClassId>, name: &str) {
        let class = class.filter(|_| name.starts_with(char::is_lowercase));
        let Some(path) = class.and_then(|class| self.path_of(class, name)) else { return };
        if !["console", "undefined"].contains(&name) {
            let message = format!("this `{name}` is the browser's, and not the project's variable");
            let slip = Diagnostic::warning(Code::UnknownName, message);
            self.report_term(term, slip.hint(format!("Write `{path}`.")));
        }
    }

    fn way_out(
        &self,
        term: &Term,
        class: Option<ClassId>,
        name: &str,
        undeclared: &HashSet<&str>,
    ) -> String {
        let program = self.program;
        let on_this = |name: &str| {
            let class = class?;
            let is_member = blocks::member(name).is_some() || program.method(class, name).is_some();
            self.path_of(class, name).or_else(|| is_member.then(|| format!("this.{name}")))
        };
        if let Some(path) = on_this(name) {
            return format!("Write `{path}`.");
        }
        let suggest = || {
            let in_file = identifiers(&program.files[term.place.file].source.module);
            let declared = in_file.iter().map(|it| &**it).filter(|it| !undeclared.contains(it));
            let declared: Vec<_> =
                ["this", "true", "false", "yield"].into_iter().chain(declared).collect();
            let of_sprite = class
                .into_iter()
                .flat_map(|class| self.visible_keys(class).chain(self.own_members(class)));
            let candidates = (declared.iter().copied())
                .chain(of_sprite)
                .chain(blocks::exports())
                .chain(blocks::members().filter(|_| class.is_some()))
                .chain(["console", "Math", "Number", "String"]);
            let near = nearest(name, candidates)?;
            Some(match on_this(near) {
                _ if declared.contains(&near) => format!("Did you mean `{near}`?"),
                Some(path) => format!("Did you mean `{path}`?"),
                None if blocks::export(near).is_some() => {
                    format!("Did you mean `{near}`? Add it to the import from runtime/index.js.")
                }
                None => format!("Did you mean `{near}`?"),
            })
        };
        let suggestion = self.may_suggest().then(suggest).flatten();
        suggestion.unwrap_or_else(|| {
            format!("Declare it with `let {name} = …`. If it is meant as text, put it in quotes.")
        })
    }
}

fn global(term: &Term) -> Option<&str> {
    if let TermKind::Global(name) = &term.kind { Some(name) } else { None }
}

/// Whether a page has a `<script>` with a `src`.
fn has_script_file(page: &[u8]) -> bool {
    let page = String::from_utf8_lossy(page).to_lowercase();
    page.split("<script")
        .skip(1)
        .any(|it| it.split('>').next().is_some_and(|tag| tag.contains("src")))
}
