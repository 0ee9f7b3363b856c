//! The threads, and the list that gives their order.

use std::ops::{Index, IndexMut};

use super::{ScriptId, TargetId};

/// Where a thread is kept. A later thread takes the slot over.
pub type Slot = u32;

/// Names one thread, even after its slot has passed to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handle {
    pub slot: Slot,
    /// Never 0 for a real thread.
    pub serial: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Has not had a turn yet.
    Fresh,
    Ready,
    /// In a `wait`. It counts as running, though its script has nothing to do.
    Timed {
        since: f64,
        duration: f64,
    },
    /// Waits for the threads in `awaited`, and looks again on each pass.
    Joining,
    /// The same, when all of those are waiting too: it looks again in the next frame.
    Resting,
    /// Waits for a bubble, a sound or an answer.
    Parked,
    Done,
    Killed,
}

impl State {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Done | Self::Killed)
    }
}

pub struct Thread {
    pub target: TargetId,
    pub script: ScriptId,
    pub state: State,
    /// Whether it was in warp mode when it began to wait.
    pub warp: bool,
    pub awaited: Vec<Handle>,
    serial: u32,
    /// Its index in the list. A thread that has ended keeps it until the list is swept.
    position: Option<u32>,
}

#[derive(Default)]
pub struct Threads {
    slots: Vec<Thread>,
    free: Vec<Slot>,
    last_serial: u32,
    pub list: Vec<Slot>,
    /// The list as it was at `stop all`, for the rest of that pass.
    pub abandoned: Option<Vec<Slot>>,
    /// Threads that left the list during a pass. One of them may be running.
    unlisted: Vec<Slot>,
}

impl Threads {
    pub fn handle(&self, slot: Slot) -> Handle {
        Handle { slot, serial: self[slot].serial }
    }

    pub fn is_listed(&self, handle: Handle) -> bool {
        let thread = self.slots.get(handle.slot as usize);
        thread.is_some_and(|thread| thread.serial == handle.serial && thread.position.is_some())
    }

    pub fn is_alive(&self, handle: Handle) -> bool {
        self.is_listed(handle) && !self[handle.slot].state.has_ended()
    }

    pub fn push(&mut self, target: TargetId, script: ScriptId) -> Handle {
        let handle = self.allocate(target, script, Some(self.list.len() as u32));
        self.list.push(handle.slot);
        handle
    }

    /// Stands for a thread that ends at once: a monitor's, or that of an edge hat that does not
    /// start. The list is then swept after the first pass, of threads stopped in that pass too.
    pub fn push_ended(&mut self) {
        if self.list.last().is_none_or(|&last| self[last].state != State::Done) {
            let slot = self.push(0, 0).slot;
            self[slot].state = State::Done;
        }
    }

    /// Puts a fresh thread in the place of a listed one. If that one is running, it ends its turn.
    pub fn restart(&mut self, old: Slot, running: Option<Slot>) -> Handle {
        let Thread { target, script, .. } = self[old];
        let position = self[old].position.take();
        if running == Some(old) { &mut self.unlisted } else { &mut self.free }.push(old);
        let handle = self.allocate(target, script, position);
        if let Some(position) = position {
            self.list[position as usize] = handle.slot;
        }
        handle
    }

    fn allocate(&mut self, target: TargetId, script: ScriptId, position: Option<u32>) -> Handle {
        self.last_serial = self.last_serial.checked_add(1).unwrap_or(1);
        let (serial, state) = (self.last_serial, State::Fresh);
        let thread =
            Thread { target, script, state, warp: false, awaited: Vec::new(), serial, position };
        let slot = match self.free.pop() {
            Some(slot) => {
                self[slot] = thread;
                slot
            }
            None => {
                self.slots.push(thread);
                self.slots.len() as Slot - 1
            }
        };
        Handle { slot, serial }
    }

    /// Takes out of the list the threads whose state passes the test.
    pub fn sweep(&mut self, is_gone: impl Fn(State) -> bool) {
        let mut kept = 0;
        self.list.retain(|&slot| {
            let thread = &mut self.slots[slot as usize];
            thread.position = (!is_gone(thread.state)).then_some(kept);
            match thread.position {
                Some(_) => kept += 1,
                None => self.free.push(slot),
            }
            thread.position.is_some()
        });
    }

    pub fn abandon_list(&mut self, during_pass: bool) {
        let list = std::mem::take(&mut self.list);
        for &slot in &list {
            self[slot].position = None;
        }
        self.unlisted.extend(&list);
        if during_pass {
            self.abandoned.get_or_insert(list);
        } else {
            self.end_pass();
        }
    }

    pub fn end_pass(&mut self) {
        self.abandoned = None;
        self.free.append(&mut self.unlisted);
    }
}

impl Index<Slot> for Threads {
    type Output = Thread;

    fn index(&self, slot: Slot) -> &Thread {
        &self.slots[slot as usize]
    }
}

impl IndexMut<Slot> for Threads {
    fn index_mut(&mut self, slot: Slot) -> &mut Thread {
        &mut self.slots[slot as usize]
    }
}
