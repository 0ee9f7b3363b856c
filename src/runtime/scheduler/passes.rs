//! A frame is a run of passes over the thread list, each of which gives every thread one turn.

use super::Scheduler;
use super::threads::{Slot, State};

/// How a turn ended. runtime-js/engine/thread.js has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Yielded = 0,
    /// A warp script that only the outside world can release. The frame ends after this pass.
    GaveUp = 1,
    /// The thread has said what it waits for.
    Suspended = 2,
    Done = 3,
}

#[derive(Default)]
pub struct Frame {
    pub running: Option<Slot>,
    now: f64,
    passes: u32,
    pass_limit: u32,
    gave_up: bool,
    cursor: usize,
    /// Whether a thread was still running after its turn in this pass.
    any_active: bool,
    /// Whether this pass met a thread that has ended.
    any_ended: bool,
    /// Whether this pass ran a script.
    any_ran: bool,
}

impl Scheduler {
    pub(super) fn begin_frame(&mut self, now: f64, pass_limit: u32) {
        self.threads.sweep(|state| state == State::Killed);
        for handle in self.woken.drain(..) {
            if self.threads.is_alive(handle) && self.threads[handle.slot].state == State::Parked {
                self.threads[handle.slot].state = State::Ready;
            }
        }
        self.frame = Frame { now, pass_limit, any_active: true, any_ran: true, ..Frame::default() };
    }

    /// Whether the frame has another pass.
    pub(super) fn begin_pass(&mut self) -> bool {
        let frame = &mut self.frame;
        // The clock stands still within a frame, so a pass that changed nothing would only repeat.
        let may_change = frame.any_ran || frame.any_ended;
        let has_time = !frame.gave_up && frame.passes < frame.pass_limit;
        if self.threads.list.is_empty() || !frame.any_active || !may_change || !has_time {
            return false;
        }
        frame.passes += 1;
        (frame.cursor, frame.any_active, frame.any_ended, frame.any_ran) = (0, false, false, false);
        true
    }

    /// Ends a pass in which the threads of the last one ran again, and did nothing but yield.
    /// runtime-js/engine/rota.js runs such a pass by itself.
    pub(super) fn end_repeated_pass(&mut self) {
        (self.frame.any_active, self.frame.any_ran) = (true, true);
    }

    /// The commonest case of [`Self::next_thread`], as among clones: one thread in a loop yields,
    /// and the next is in a loop too. `None` in any other case, and then nothing has changed.
    #[inline]
    pub(super) fn hand_on(&mut self) -> Option<Slot> {
        let Self { frame, threads, .. } = self;
        let next = *threads.list.get(frame.cursor + 1)?;
        let is_ready = |slot: Slot| matches!(threads[slot].state, State::Ready);
        if threads.abandoned.is_some() || !is_ready(frame.running?) || !is_ready(next) {
            return None;
        }
        (frame.running, frame.any_active) = (Some(next), true);
        frame.cursor += 1;
        Some(next)
    }

    /// Ends the running thread's turn, if there is one, and finds the next thread of this pass.
    #[inline(never)]
    pub(super) fn next_thread(&mut self, outcome: Outcome) -> Option<Slot> {
        if let Some(slot) = self.frame.running.take() {
            self.end_turn(slot, outcome);
        }
        loop {
            let list = self.threads.abandoned.as_ref().unwrap_or(&self.threads.list);
            let Some(&slot) = list.get(self.frame.cursor) else { break };
            if self.has_work(slot) {
                self.frame.any_ran = true;
                self.frame.running = Some(slot);
                return Some(slot);
            }
            self.pass_over(slot);
        }
        self.threads.end_pass();
        if self.frame.any_ended {
            self.threads.sweep(State::has_ended);
        }
        None
    }

    #[inline]
    fn end_turn(&mut self, slot: Slot, outcome: Outcome) {
        let state = &mut self.threads[slot].state;
        match outcome {
            // The cursor stays: if the thread restarted itself first, its successor is there.
            _ if *state == State::Killed => return self.frame.any_ended = true,
            Outcome::Yielded => *state = State::Ready,
            Outcome::GaveUp => (*state, self.frame.gave_up) = (State::Ready, true),
            Outcome::Suspended => {}
            Outcome::Done => *state = State::Done,
        }
        self.pass_over(slot);
    }

    #[inline]
    fn pass_over(&mut self, slot: Slot) {
        let thread = &self.threads[slot];
        match thread.state {
            State::Fresh | State::Ready => self.frame.any_active = true,
            State::Timed { .. } | State::Joining => {
                self.frame.any_active = true;
                self.frame.gave_up |= thread.warp;
            }
            State::Resting | State::Parked => {}
            State::Done | State::Killed => self.frame.any_ended = true,
        }
        self.frame.cursor += 1;
    }

    #[inline]
    fn has_work(&mut self, slot: Slot) -> bool {
        match self.threads[slot].state {
            State::Fresh | State::Ready => true,
            State::Timed { since, duration } => self.frame.now - since >= duration,
            State::Joining => self.has_joined(slot),
            State::Resting => self.frame.passes == 1 && self.has_joined(slot),
            State::Parked | State::Done | State::Killed => false,
        }
    }

    /// An awaited thread counts until it leaves the list, which is after the pass in which it ends.
    fn has_joined(&mut self, slot: Slot) -> bool {
        let threads = &mut self.threads;
        while threads[slot].awaited.last().is_some_and(|&handle| !threads.is_listed(handle)) {
            threads[slot].awaited.pop();
        }
        let awaited = &threads[slot].awaited;
        let has_joined = awaited.is_empty();
        let any_busy = awaited.iter().any(|&handle| {
            let is_waiting = matches!(threads[handle.slot].state, State::Parked | State::Resting);
            threads.is_alive(handle) && !is_waiting
        });
        threads[slot].state = if any_busy || has_joined { State::Joining } else { State::Resting };
        has_joined
    }

    /// Makes the running thread wait.
    pub(super) fn suspend(&mut self, state: State, warp: bool) {
        let Some(slot) = self.frame.running else { return };
        let thread = &mut self.threads[slot];
        if thread.state != State::Killed {
            (thread.state, thread.warp) = (state, warp);
            if state == State::Joining {
                std::mem::swap(&mut thread.awaited, &mut self.hats.started);
            }
        }
    }

    pub(super) fn wait(&mut self, duration: f64, warp: bool) {
        self.suspend(State::Timed { since: self.frame.now, duration }, warp);
    }
}
