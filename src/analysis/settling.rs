//! Whether a loop that has not ended in its first few turns can only be ended by the outside world.
//!
//! The clock and the devices stand still within a frame. So in
//!
//! ```text
//! forever: set [now] to (timer); change [turns] by (1); if <(now) > (1)> then stop [this script]
//! ```
//!
//! `now` settles after one turn, and with it the answer to whether the loop ends. `turns` never
//! settles, because it depends on itself, but the loop's end does not depend on it.

use std::collections::HashMap;

use super::Subject;
use super::effects::Effects;
use crate::blocks::{Timing, Trait};
use crate::ir::{Action, Expr, ListQuery, Loop, Op, Operator, RoutineId, Stmt, StmtId, VariableId};

/// Something that may be different from one turn of the loop to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// Whether the loop ends.
    End,
    Variable(VariableId),
    /// Whether, how often and with which arguments a custom block runs.
    Routine(RoutineId),
    /// Whether and how often the blocks inside a C block run.
    Inside(StmtId),
    /// It depends on itself, and so stands for whatever never settles.
    Restless,
}

/// `effects` are those of the loop's body and of all that it calls.
pub fn settles(
    subject: Subject,
    condition: Option<&Expr>,
    body: &[Stmt],
    effects: &Effects,
) -> bool {
    let needs = HashMap::from([(Node::Restless, vec![Node::Restless])]);
    let mut graph = Graph { effects, needs, pending: Vec::new() };
    condition.into_iter().for_each(|condition| graph.depend(Node::End, condition, None));
    graph.stack(body, None, None);
    while let Some(id) = graph.pending.pop() {
        graph.stack(&subject.program.routines[id].body, Some(Node::Routine(id)), Some(id));
    }
    !effects.is_opaque && graph.is_settled(Node::End, &mut HashMap::new())
}

struct Graph<'a> {
    effects: &'a Effects,
    /// What each node depends on. A variable that the loop does not write is not here.
    needs: HashMap<Node, Vec<Node>>,
    /// The custom blocks whose bodies are still to be read.
    pending: Vec<RoutineId>,
}

impl Graph<'_> {
    fn add(&mut self, node: Node, needed: impl IntoIterator<Item = Node>) {
        self.needs.entry(node).or_default().extend(needed);
    }

    /// `guard` decides whether the stack runs. `callee` is the custom block that it is in, if any.
    fn stack(&mut self, body: &[Stmt], guard: Option<Node>, callee: Option<RoutineId>) {
        for stmt in body {
            let decided = match &stmt.action {
                Action::Set { variable, .. } => Node::Variable(*variable),
                Action::Loop { kind: Loop::ForEach { variable: written, .. }, .. }
                | Action::List { list: written, .. } => {
                    self.add(Node::Variable(*written), [Node::Restless]);
                    Node::Inside(stmt.id)
                }
                Action::If { .. }
                | Action::Loop { .. }
                | Action::Group { .. }
                | Action::Skip { .. } => Node::Inside(stmt.id),
                Action::Call(call) => {
                    if !self.needs.contains_key(&Node::Routine(call.callee)) {
                        self.pending.push(call.callee);
                    }
                    Node::Routine(call.callee)
                }
                Action::Return { .. } => callee.map_or(Node::End, Node::Routine),
                Action::Command { block, .. } if block.is(Trait::Stops) => Node::End,
                Action::Command { block, timing: Timing::Instant, .. }
                    if !block.is(Trait::SetsTimer) =>
                {
                    Node::Inside(stmt.id)
                }
                // These let time pass or change the timer, or may do so.
                Action::Command { .. } | Action::WaitUntil { .. } | Action::Library { .. } => {
                    return self.add(Node::End, [Node::Restless]);
                }
            };
            self.add(decided, guard);
            stmt.inputs().for_each(|input| self.depend(decided, input, callee));
            stmt.bodies().for_each(|inner| self.stack(inner, Some(decided), callee));
        }
    }

    fn depend(&mut self, node: Node, input: &Expr, callee: Option<RoutineId>) {
        input.each(&mut |expr| {
            self.add(node, expr.read().iter().copied().map(Node::Variable));
            let is_restless = match &expr.op {
                Op::Parameter(_) => return self.add(node, callee.map(Node::Routine)),
                // What these write is not followed.
                Op::Call(_) | Op::Library(_) => return self.add(Node::End, [Node::Restless]),
                Op::Operator(operator) => matches!(operator, Operator::Random { .. }),
                Op::List { query, .. } => {
                    matches!(query, ListQuery::Item { position } if position.number().is_none())
                }
                Op::Sense { block, .. } => self.effects.acts && !block.is(Trait::ReadsOutside),
                Op::Attribute { .. } => self.effects.acts,
                Op::Literal(_) | Op::Variable(_) | Op::VariableOf(_) => false,
            };
            self.add(node, is_restless.then_some(Node::Restless));
        });
    }

    /// A node settles if no cycle can be reached from it.
    fn is_settled(&self, node: Node, known: &mut HashMap<Node, bool>) -> bool {
        if let Some(&answer) = known.get(&node) {
            return answer;
        }
        known.insert(node, false);
        let mut needed = self.needs.get(&node).into_iter().flatten();
        let answer = needed.all(|&other| self.is_settled(other, known));
        known.insert(node, answer);
        answer
    }
}
