//! Writes scripts and methods, and the locals that a method keeps.

use swc_ecma_ast::ClassMember;

use super::Emitter;
use super::ast::{self, AssignOp, Js, JsStmt, Postfix, VarDeclKind};
use super::names::spelled;
use super::sprites::javascript_type;
use crate::analysis::types::NUMBER;
use crate::blocks::{Event, LISTS, Meaning, VARIABLES};
use crate::ir::{Entry, Expr, RoutineId, STAGE, VariableId};
use crate::select::{Hat, HatInput, Routine};

/// A message can be a whole sentence, of which a script's name takes this many letters.
const LONGEST_NAME: usize = 30;

impl<'a> Emitter<'a> {
    pub(super) fn script(&mut self, id: RoutineId, name: &str, hat: &Hat, blank_line: bool) -> Js {
        self.enter(id);
        let mut arguments: Vec<_> = hat.inputs.iter().map(|input| self.hat_input(input)).collect();
        arguments.push(ast::named_lambda(name, self.body(), self.chosen().is_generator));
        let mut script = self.helper(hat.function, arguments);
        if let Js::Call(call) = &mut script {
            let routine = &self.program.routines[id];
            let span = self.note(&routine.comments, None, blank_line);
            call.span = self.mark(span, &routine.origin);
        }
        self.leave();
        script
    }

    /// Such as `onFlag`, `onSpaceKey`, or `onGameOver` for a message.
    #[allow(clippy::wildcard_enum_match_arm, reason = "any other hat goes by its function's name")]
    pub(super) fn script_name(&self, id: RoutineId) -> String {
        let words = match &self.program.routines[id].entry {
            Entry::Hat { block, input } => {
                let given = input.as_ref().and_then(Expr::text).unwrap_or_default();
                match block.meaning {
                    Meaning::Hat(Event::Flag) => "flag".to_owned(),
                    Meaning::Hat(Event::Click) => "click".to_owned(),
                    Meaning::Hat(Event::Clone) => "clone".to_owned(),
                    Meaning::Hat(Event::Key) if given.ends_with(" arrow") => given.to_owned(),
                    Meaning::Hat(Event::Key) => format!("{given} key"),
                    Meaning::Hat(Event::Backdrop) => format!("backdrop {given}"),
                    Meaning::Hat(Event::Message) if given.contains(char::is_alphanumeric) => {
                        given.to_owned()
                    }
                    _ => block.name.trim_start_matches("when").to_owned(),
                }
            }
            &Entry::LibraryHat { block, .. } => {
                self.subject.libraries[block].export.trim_start_matches("when").to_owned()
            }
            Entry::Custom(custom) => custom.words.clone(),
        };
        spelled(&format!("on {}", String::from_iter(words.chars().take(LONGEST_NAME))), "script")
    }

    fn hat_input(&mut self, input: &HatInput) -> Js {
        match input {
            HatInput::Constant(value) => self.term(value),
            HatInput::Polled(value) => {
                ast::lambda(&[], vec![ast::return_stmt(Some(self.term(value)))], false)
            }
        }
    }

    pub(super) fn method(&mut self, id: RoutineId) -> ClassMember {
        let routine = &self.program.routines[id];
        self.enter(id);
        let ids = routine.parameters().iter().copied();
        let wanted: Vec<_> =
            ids.clone().map(|id| self.program.parameters[id].name.as_str()).collect();
        let parameters = self.scope.claim_all(&wanted, |name| spelled(name, "argument"));
        self.parameters = ids.clone().zip(parameters.iter().cloned()).collect();

        let mut doc: Vec<String> =
            routine.is_warp().then(|| "@warp".to_owned()).into_iter().collect();
        for (parameter, name) in ids.zip(&parameters) {
            let held = self.selection.parameter_type(parameter);
            let javascript = javascript_type(held);
            // The comment adds what the method counts on, where the JavaScript type does not say it.
            let is_narrower = javascript == "any" || held.may_be(NUMBER) && held.whole;
            let proven = held.name().filter(|_| is_narrower).map(|name| format!(" - {name}"));
            doc.push(format!("@param {{{javascript}}} {name}{}", proven.unwrap_or_default()));
        }
        // `tsc` cannot infer the result of a recursive method.
        let &Routine { is_recursive, is_generator, .. } = self.chosen();
        if is_recursive && is_generator {
            doc.push("@returns {Generator<any>}".to_owned());
        } else if is_recursive && routine.reports() {
            doc.push("@returns {any}".to_owned());
        }
        let name = &self.names.methods[id];
        let mut comments = routine.comments.clone();
        let words = routine.custom().map_or("", |custom| &custom.words);
        if words.replace(' ', "").to_lowercase() != name.replace('_', "").to_lowercase()
            && words != name
        {
            comments.push(routine.label.clone());
        }
        let span = self.note(&comments, (!doc.is_empty()).then(|| doc.join("\n")), false);
        let parameters: Vec<_> = parameters.iter().map(String::as_str).collect();
        let function = ast::function(&parameters, self.body(), is_generator);
        self.leave();
        ast::method(self.mark(span, &routine.origin), name, function)
    }

    pub(super) fn enter(&mut self, id: RoutineId) {
        self.routine = id;
        self.scope = self.names.module_scope();
    }

    fn leave(&mut self) {
        self.parameters.clear();
        self.locals.clear();
    }

    /// The forms of the routine that is being written.
    fn chosen(&self) -> &'a Routine<'a> {
        &self.selection.routines[self.routine]
    }

    pub(super) fn body(&mut self) -> Vec<JsStmt> {
        let mut stmts = self.load_locals();
        stmts.extend(self.stack(&self.chosen().body));
        if self.chosen().reaches_end {
            stmts.extend(self.write_backs());
            let reports = self.program.routines[self.routine].reports();
            stmts.extend(reports.then(|| ast::return_stmt(Some(ast::string("")))));
        }
        stmts
    }

    fn load_locals(&mut self) -> Vec<JsStmt> {
        let locals = &self.chosen().locals;
        for &id in locals.written.iter().chain(&locals.constant) {
            self.locals.insert(id, self.scope.claim(&self.names.keys[id]));
        }
        let mut stmts = Vec::new();
        for (kind, ids) in
            [(VarDeclKind::Const, &locals.constant), (VarDeclKind::Let, &locals.written)]
        {
            let place = |&id: &VariableId| {
                (self.program.variables[id].owner, self.program.variables[id].is_list)
            };
            let mut ids = ids.clone();
            ids.sort_by_key(place);
            for group in ids.chunk_by(|a, b| place(a) == place(b)) {
                let pair =
                    |id: &VariableId| (self.names.keys[*id].as_str(), self.locals[id].as_str());
                let pairs: Vec<_> = group.iter().map(pair).collect();
                stmts.push(ast::destructure(kind, &pairs, self.table(group[0])));
            }
        }
        stmts
    }

    /// Stores each local that the method sets in its field.
    pub(super) fn write_backs(&self) -> Vec<JsStmt> {
        let write_back = |&id: &VariableId| {
            let field = self.table(id).dot(&self.names.keys[id]);
            ast::assign(field, AssignOp::Assign, self.variable(id)).into_stmt()
        };
        self.chosen().locals.written.iter().map(write_back).collect()
    }

    /// `this.vars`, `this.globalLists` and the like.
    fn table(&self, id: VariableId) -> Js {
        let variable = &self.program.variables[id];
        let is_global = variable.owner == STAGE && self.sprite != STAGE;
        let table = if variable.is_list { LISTS } else { VARIABLES };
        ast::this().dot(if is_global { table.global } else { table.own })
    }

    /// A variable or a list.
    pub(super) fn variable(&self, id: VariableId) -> Js {
        match self.locals.get(&id) {
            Some(local) => ast::name(local),
            None => self.table(id).dot(&self.names.keys[id]),
        }
    }
}
