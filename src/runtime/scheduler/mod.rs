//! Decides which thread runs next. JavaScript pulls: it asks for a thread, runs it, and reports
//! how the turn ended when it asks for the next. So nothing here is ever re-entered.

mod alarms;
mod exports;
mod hats;
mod passes;
mod targets;
#[cfg(test)]
mod tests;
mod threads;

#[cfg(not(target_arch = "wasm32"))]
pub use exports::EXPORTS;

use alarms::Alarms;
use hats::Hats;
use passes::Frame;
use targets::Targets;
use threads::{Handle, State, Threads};

type TargetId = u32;
/// A sprite with all of its clones, or the stage.
type SheetId = u32;
/// A script's index within its sheet.
type ScriptId = u32;

#[derive(Default)]
pub struct Scheduler {
    targets: Targets,
    threads: Threads,
    hats: Hats,
    alarms: Alarms,
    frame: Frame,
    /// Parked threads that go on when the next frame begins.
    woken: Vec<Handle>,
}

impl Scheduler {
    /// Ends a target's threads, but for the running one if `spare_running`.
    fn stop_target(&mut self, target: TargetId, spare_running: bool) {
        let spared = self.frame.running.filter(|_| spare_running);
        for handle in self.targets.get(target).scripts.iter().map(|script| script.thread) {
            if self.threads.is_listed(handle) && Some(handle.slot) != spared {
                self.threads[handle.slot].state = State::Killed;
            }
        }
    }

    /// Scratch swaps in an empty list and goes on with the old one, so the threads later in this
    /// pass still take their turn.
    fn stop_all(&mut self) {
        if let Some(slot) = self.frame.running {
            self.threads[slot].state = State::Killed;
        }
        self.threads.abandon_list(self.frame.running.is_some());
    }

    fn is_running_thread_killed(&self) -> bool {
        self.frame.running.is_some_and(|slot| self.threads[slot].state == State::Killed)
    }

    /// Whether no thread will run again unless something comes from outside.
    fn is_idle(&self) -> bool {
        let is_still = |state| matches!(state, State::Parked | State::Done | State::Killed);
        self.woken.is_empty()
            && self.alarms.is_empty()
            && self.threads.list.iter().all(|&slot| is_still(self.threads[slot].state))
    }
}
