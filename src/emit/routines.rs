//! Scripts and methods, and the locals that a method keeps.

use swc_ecma_ast::ClassMember;

use super::Emitter;
use super::ast::{self, AssignOp, Js, JsStmt, Postfix, VarDeclKind};
use super::names::spelled;
use super::sprites::javascript_type;
use super::statements::AfterPromise;
use crate::analysis::types::NUMBER;
use crate::ir::{Action, Entry, Expr, Hat, RoutineId, STAGE, VariableId};

impl Emitter<'_> {
    pub(super) fn script(&mut self, id: RoutineId, blank_line: bool) -> Js {
        let routine = &self.program.routines[id];
        let Entry::Hat(hat) = &routine.entry else { unreachable!("a script has a hat") };
        self.enter(id);
        let opcode = self.library_event(hat);
        let (function, input) = match hat {
            Hat::Flag => ("whenFlagClicked", None),
            Hat::Click => ("whenClicked", None),
            Hat::Clone => ("whenCloned", None),
            Hat::Key(key) => ("whenKeyPressed", Some(ast::string(key))),
            Hat::Message(message) => ("whenReceived", Some(ast::string(message))),
            Hat::Backdrop(backdrop) => ("whenBackdropSwitchesTo", Some(ast::string(backdrop))),
            Hat::TimerAbove(limit) => ("whenTimerExceeds", Some(self.hat_input(limit))),
            Hat::LoudnessAbove(limit) => ("whenLoudnessExceeds", Some(self.hat_input(limit))),
            Hat::Touching(object) => ("whenTouching", Some(self.hat_input(object))),
            Hat::Condition(condition) => self.library_hat(condition),
        };
        let body = ast::lambda(&[], self.body(), self.analysis.pacing.is_generator(id));
        let mut script = self.helper(function, opcode.into_iter().chain(input).chain([body]));
        if let Js::Call(call) = &mut script {
            call.span = self.note(&routine.comments, None, blank_line);
        }
        self.leave();
        script
    }

    pub(super) fn hat_input(&mut self, input: &Expr) -> Js {
        let value = self.value(input);
        if input.literal().is_some() {
            return value;
        }
        ast::lambda(&[], vec![ast::return_stmt(Some(value))], false)
    }

    pub(super) fn method(&mut self, id: RoutineId) -> ClassMember {
        let routine = &self.program.routines[id];
        self.enter(id);
        let wanted: Vec<_> =
            routine.parameters().map(|id| self.program.parameters[id].name.as_str()).collect();
        let parameters = self.scope.claim_all(&wanted, |name| spelled(name, "argument"));
        self.parameters = routine.parameters().zip(parameters.iter().cloned()).collect();

        let mut doc: Vec<String> =
            routine.is_warp().then(|| "@warp".to_owned()).into_iter().collect();
        for (parameter, name) in routine.parameters().zip(&parameters) {
            let held = self.analysis.types.held(self.analysis.types.cells.parameter(parameter));
            let javascript = javascript_type(held);
            // What the JavaScript type does not say, and the method counts on.
            let is_narrower = javascript == "any" || held.may_be(NUMBER) && held.whole;
            let proven = held.name().filter(|_| is_narrower).map(|name| format!(" - {name}"));
            doc.push(format!("@param {{{javascript}}} {name}{}", proven.unwrap_or_default()));
        }
        // `tsc` cannot infer the type of what is made from itself.
        let facts = &self.analysis.pacing.plan.procedures[id];
        if facts.is_recursive && facts.yields.is_some() {
            doc.push("@returns {Generator<any>}".to_owned());
        } else if facts.is_recursive && routine.reports() {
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
        let function =
            ast::function(&parameters, self.body(), self.analysis.pacing.is_generator(id));
        self.leave();
        ast::method(span, name, function)
    }

    fn enter(&mut self, id: RoutineId) {
        self.routine = id;
        self.scope = self.names.module_scope();
        let is_warp = self.program.routines[id].is_warp();
        self.is_hot = is_warp || self.analysis.pacing.plan.procedures[id].entered.warp;
    }

    fn leave(&mut self) {
        self.parameters.clear();
        self.locals.clear();
    }

    fn body(&mut self) -> Vec<JsStmt> {
        let routine = &self.program.routines[self.routine];
        let mut stmts = self.load_locals();
        let tells = self.analysis.endings.tells(self.routine);
        let at_end = if tells { AfterPromise::Tell } else { AfterPromise::Nothing };
        let before_last =
            if routine.is_warp() { AfterPromise::LeaveWarp } else { AfterPromise::Nothing };
        for (index, stmt) in routine.body.iter().enumerate() {
            let is_last = index + 1 == routine.body.len();
            self.statement(stmt, if is_last { at_end } else { before_last }, &mut stmts);
        }
        let last = routine.body.last().map(|stmt| &stmt.action);
        if !matches!(last, Some(Action::Return | Action::Forever)) {
            stmts.extend(self.write_backs());
            stmts.extend(routine.reports().then(|| ast::return_stmt(Some(ast::string("")))));
        }
        stmts
    }

    fn load_locals(&mut self) -> Vec<JsStmt> {
        let locals = &self.analysis.locals[self.routine];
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

    pub(super) fn write_backs(&self) -> Vec<JsStmt> {
        let write_back = |&id: &VariableId| {
            let field = self.table(id).dot(&self.names.keys[id]);
            ast::assign(field, AssignOp::Assign, self.variable(id)).into_stmt()
        };
        self.analysis.locals[self.routine].written.iter().map(write_back).collect()
    }

    /// `this.vars`, `this.stage.lists` and the like.
    fn table(&self, id: VariableId) -> Js {
        let variable = &self.program.variables[id];
        let is_global = variable.owner == STAGE && self.sprite != STAGE;
        let owner = if is_global { ast::this().dot("stage") } else { ast::this() };
        owner.dot(if variable.is_list { "lists" } else { "vars" })
    }

    /// A variable or a list.
    pub(super) fn variable(&self, id: VariableId) -> Js {
        match self.locals.get(&id) {
            Some(local) => ast::name(local),
            None => self.table(id).dot(&self.names.keys[id]),
        }
    }
}
