//! Starting scripts: which hats listen to which event, and what becomes of one that is running.

use super::threads::Handle;
use super::{Scheduler, ScriptId, SheetId, TargetId};

/// JavaScript numbers the events: the flag, each key, each message and so on.
pub type EventId = u32;

#[derive(Default)]
struct Event {
    /// Whether a running script starts over. Otherwise it ignores the event.
    restarts: bool,
    /// By sheet.
    listeners: Vec<Vec<ScriptId>>,
}

#[derive(Default)]
pub struct Hats {
    events: Vec<Event>,
    /// The threads of the last event.
    pub started: Vec<Handle>,
    /// The edge hats that are still to be asked in this frame, the next one last.
    unasked: Vec<(TargetId, ScriptId)>,
}

impl Hats {
    pub fn listen(&mut self, event: EventId, sheet: SheetId, script: ScriptId, restarts: bool) {
        let event = grown(&mut self.events, event);
        event.restarts = restarts;
        grown(&mut event.listeners, sheet).push(script);
    }
}

impl Event {
    fn scripts(&self, sheet: SheetId) -> &[ScriptId] {
        self.listeners.get(sheet as usize).map_or(&[], Vec::as_slice)
    }
}

fn grown<T: Default>(items: &mut Vec<T>, index: u32) -> &mut T {
    if items.len() <= index as usize {
        items.resize_with(index as usize + 1, T::default);
    }
    &mut items[index as usize]
}

impl Scheduler {
    /// Starts the scripts that listen to an event, from the front sprite to the stage, or those of
    /// one target alone. Gives how many it started.
    pub(super) fn fire(&mut self, event: EventId, only: Option<TargetId>) -> usize {
        let Self { hats: Hats { events, started, .. }, targets, threads, frame, .. } = self;
        started.clear();
        let Some(event) = events.get(event as usize) else { return 0 };
        let count = if only.is_some() { 1 } else { targets.order.len() };
        for index in (0..count).rev() {
            let target = only.unwrap_or_else(|| targets.order[index]);
            for &script in event.scripts(targets.get(target).sheet) {
                let thread = &mut targets.scripts_mut(target)[script as usize].thread;
                *thread = match event.restarts {
                    true if threads.is_listed(*thread) => {
                        threads.restart(thread.slot, frame.running)
                    }
                    false if threads.is_alive(*thread) => continue,
                    _ => threads.push(target, script),
                };
                started.push(*thread);
            }
        }
        started.len()
    }

    /// Lines up the edge hats of an event. One whose script is running is not asked.
    pub(super) fn line_up_edges(&mut self, event: EventId) {
        let Hats { events, unasked, .. } = &mut self.hats;
        unasked.clear();
        let Some(event) = events.get(event as usize) else { return };
        for &id in &self.targets.order {
            let target = self.targets.get(id);
            for &script in event.scripts(target.sheet).iter().rev() {
                if !self.threads.is_alive(target.scripts[script as usize].thread) {
                    unasked.push((id, script));
                }
            }
        }
    }

    pub(super) fn next_edge(&self) -> Option<(TargetId, ScriptId)> {
        self.hats.unasked.last().copied()
    }

    /// Starts the script of the next edge hat if its condition has just turned true.
    pub(super) fn report_edge(&mut self, is_true: bool) {
        let Some((target, id)) = self.hats.unasked.pop() else { return };
        let script = &mut self.targets.scripts_mut(target)[id as usize];
        if !std::mem::replace(&mut script.was_true, is_true) && is_true {
            script.thread = self.threads.push(target, id);
        } else {
            self.threads.push_ended();
        }
    }
}
