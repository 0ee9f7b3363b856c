//! The program: what a project's blocks mean, with every name resolved. Opcodes end here.

#![deny(clippy::wildcard_enum_match_arm)]

pub mod cast;
mod ids;
mod lower;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use std::collections::BTreeSet;

pub use ids::*;
use index_vec::IndexVec;
pub use lower::{lower, lower_parked};
pub use tree::*;
pub use walk::each_stmt;

use crate::blocks::Row;
pub use crate::blocks::{Arithmetic, Comparison, Math};
use crate::declarations::LibraryBlock;
use crate::project::Items;
pub use crate::project::{BlockOrigin as Origin, Value};

#[derive(Debug, Default)]
pub struct Program {
    pub sprites: IndexVec<SpriteId, Sprite>,
    /// Variables and lists.
    pub variables: IndexVec<VariableId, Variable>,
    pub routines: IndexVec<RoutineId, Routine>,
    pub parameters: IndexVec<ParameterId, Parameter>,
    /// The blocks of libraries that the routines use.
    pub library_blocks: BTreeSet<LibraryBlock>,
    /// Whether some broadcast's message is worked out as the project runs.
    pub computes_messages: bool,
    stmt_count: usize,
    expr_count: usize,
}

#[derive(Debug)]
pub struct Sprite {
    pub name: String,
    pub variables: Vec<VariableId>,
    pub routines: Vec<RoutineId>,
    /// Whether each costume is known to have a width or a height, by which Scratch limits the
    /// sprite's size.
    pub costumes_limit_size: bool,
    /// The comments that lie beside no stack, or belong to a script that is left out.
    pub comments: Vec<String>,
}

#[derive(Debug)]
pub struct Variable {
    pub owner: SpriteId,
    pub name: String,
    pub is_list: bool,
    /// A list's items, or a variable's one value.
    pub saved: Items,
    /// Who else may write it, beside the scripts.
    pub outside: Option<Outside>,
    /// Whether its monitor is visible at the start, or a block shows it.
    pub may_be_shown: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outside {
    /// `reach` is how far from 0 the slider goes.
    Slider {
        whole: bool,
        reach: f64,
    },
    Cloud,
    Exposed,
    Library,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
}

/// A script or a custom block.
#[derive(Debug)]
pub struct Routine {
    pub sprite: SpriteId,
    /// The hat or the `define` block.
    pub origin: Origin,
    /// That block as the editor shows it.
    pub label: String,
    pub entry: Entry,
    pub comments: Vec<String>,
    pub body: Vec<Stmt>,
}

/// How a routine is started.
#[derive(Debug)]
pub enum Entry {
    /// One of Scratch's hats. A key, a message or a backdrop is a literal `input`.
    Hat {
        block: &'static Row,
        input: Option<Expr>,
    },
    /// A library's hat. `condition` is the call of that block.
    LibraryHat {
        block: LibraryBlock,
        condition: Expr,
    },
    Custom(Custom),
}

#[derive(Debug)]
pub struct Custom {
    /// The block's label without its slots.
    pub words: String,
    pub parameters: Vec<ParameterId>,
    pub warp: bool,
    /// Whether it is used as, or written as, one of TurboWarp's custom reporters.
    pub reports: bool,
    /// Whether code that we do not see may call it, with any arguments and in either mode.
    pub is_open: bool,
}

impl Program {
    /// A table with this value for each statement.
    pub fn by_stmt<T: Clone>(&self, value: T) -> IndexVec<StmtId, T> {
        vec![value; self.stmt_count].into()
    }

    /// A table with this value for each expression.
    pub fn by_expr<T: Clone>(&self, value: T) -> IndexVec<ExprId, T> {
        vec![value; self.expr_count].into()
    }

    /// A table with this value for each routine.
    pub fn by_routine<T: Clone>(&self, value: T) -> IndexVec<RoutineId, T> {
        vec![value; self.routines.len()].into()
    }

    fn stmt(&mut self, origin: &Origin, action: Action) -> Stmt {
        let id = StmtId::new(self.stmt_count);
        self.stmt_count += 1;
        Stmt { id, origin: origin.clone(), action, comments: Vec::new() }
    }

    fn expr(&mut self, origin: &Origin, op: Op) -> Expr {
        let id = ExprId::new(self.expr_count);
        self.expr_count += 1;
        Expr { id, origin: origin.clone(), op }
    }

    fn add_routine(&mut self, routine: Routine) -> RoutineId {
        let sprite = routine.sprite;
        let id = self.routines.push(routine);
        self.sprites[sprite].routines.push(id);
        id
    }

    /// A call whose arguments are the values of these parameters.
    fn passing_on(
        &mut self,
        origin: &Origin,
        callee: RoutineId,
        parameters: &[ParameterId],
    ) -> Call {
        let arguments = parameters.iter().map(|&id| self.expr(origin, Op::Parameter(id))).collect();
        Call { callee, arguments }
    }

    /// Adds an open routine that only calls `block`. The analyses then decide how code from outside
    /// has to enter the block: in warp mode, or with the frame that its recursion looks for.
    pub fn add_entry(&mut self, block: RoutineId) -> RoutineId {
        let callee = &self.routines[block];
        let (sprite, origin, label) = (callee.sprite, callee.origin.clone(), callee.label.clone());
        let words = format!("run {}", callee.custom().map_or("", |custom| &custom.words));
        let reports = callee.reports();
        let copy = |&id: &ParameterId| {
            self.parameters.push(Parameter { name: self.parameters[id].name.clone() })
        };
        let parameters: Vec<_> = callee.parameters().iter().map(copy).collect();
        let call = self.passing_on(&origin, block, &parameters);
        let action = if reports {
            Action::Return { value: Some(self.expr(&origin, Op::Call(call))) }
        } else {
            Action::Call(call)
        };
        let body = vec![self.stmt(&origin, action)];
        let entry =
            Entry::Custom(Custom { words, parameters, warp: false, reports, is_open: true });
        self.add_routine(Routine { sprite, origin, label, entry, comments: Vec::new(), body })
    }
}

impl Routine {
    pub fn custom(&self) -> Option<&Custom> {
        match &self.entry {
            Entry::Custom(custom) => Some(custom),
            Entry::Hat { .. } | Entry::LibraryHat { .. } => None,
        }
    }

    pub fn is_warp(&self) -> bool {
        self.custom().is_some_and(|custom| custom.warp)
    }

    pub fn reports(&self) -> bool {
        self.custom().is_some_and(|custom| custom.reports)
    }

    pub fn is_open(&self) -> bool {
        self.custom().is_some_and(|custom| custom.is_open)
    }

    pub fn parameters(&self) -> &[ParameterId] {
        self.custom().map_or(&[], |custom| &custom.parameters)
    }

    pub fn hat_input(&self) -> Option<&Expr> {
        match &self.entry {
            Entry::Hat { input, .. } => input.as_ref(),
            Entry::LibraryHat { condition, .. } => Some(condition),
            Entry::Custom(_) => None,
        }
    }
}
