//! The scheduler as JavaScript calls it. runtime-js/core.js describes each function.

use super::passes::Outcome;
use super::threads::{Handle, State};

const NONE: i32 = -1;

exports! {
    fn target_add(core, target: u32, sheet: u32, scripts: u32) {
        core.scheduler.targets.add(target, sheet, scripts as usize);
    }

    fn target_clone(core, target: u32, parent: u32) -> bool {
        core.scheduler.targets.add_clone(target, parent)
    }

    fn target_remove(core, target: u32) {
        core.scheduler.targets.remove_clone(target);
    }

    fn target_shift(core, target: u32, count: f64) {
        core.scheduler.targets.shift(target, count);
    }

    fn target_stop(core, target: u32, spare_running: bool) {
        core.scheduler.stop_target(target, spare_running);
    }

    fn clone_limit(core, limit: f64) {
        core.scheduler.targets.clone_limit = limit as u32;
    }

    fn event_listen(core, event: u32, sheet: u32, script: u32, restarts: bool) {
        core.scheduler.hats.listen(event, sheet, script, restarts);
    }

    fn event_fire(core, event: u32, only: i32) -> u32 {
        core.scheduler.fire(event, u32::try_from(only).ok()) as u32
    }

    fn edges_line_up(core, event: u32) {
        core.scheduler.line_up_edges(event);
    }

    fn edge_next(core) -> i32 {
        let Some((target, script)) = core.scheduler.next_edge() else { return NONE };
        core.results[0] = script.into();
        target as i32
    }

    fn edge_report(core, is_true: bool) {
        core.scheduler.report_edge(is_true);
    }

    fn edges_forget(core) {
        core.scheduler.targets.forget_edges();
    }

    fn monitors_run(core) {
        core.scheduler.threads.push_ended();
    }

    fn stop_all(core) {
        core.scheduler.stop_all();
    }

    fn is_idle(core) -> bool {
        core.scheduler.is_idle()
    }

    fn frame_begin(core, now: f64, passes: f64) {
        core.scheduler.begin_frame(now, passes as u32);
    }

    fn pass_begin(core) -> bool {
        core.scheduler.begin_pass()
    }

    fn pass_repeated(core) {
        core.scheduler.end_repeated_pass();
    }

    fn next_thread(core, outcome: u32) -> i32 {
        if outcome == Outcome::Yielded as u32 && let Some(slot) = core.scheduler.hand_on() {
            return (slot << 1) as i32;
        }
        let outcome = match outcome {
            0 => Outcome::Yielded,
            1 => Outcome::GaveUp,
            2 => Outcome::Suspended,
            _ => Outcome::Done,
        };
        let Some(slot) = core.scheduler.next_thread(outcome) else { return NONE };
        (slot << 1 | u32::from(core.scheduler.threads[slot].state == State::Fresh)) as i32
    }

    fn thread_target(core, slot: u32) -> u32 {
        core.scheduler.threads[slot].target
    }

    fn thread_script(core, slot: u32) -> u32 {
        core.scheduler.threads[slot].script
    }

    fn thread_is_killed(core) -> bool {
        core.scheduler.is_running_thread_killed()
    }

    fn thread_wait(core, duration: f64, warp: bool) {
        core.scheduler.wait(duration, warp);
    }

    fn thread_join(core, warp: bool) {
        core.scheduler.suspend(State::Joining, warp);
    }

    fn thread_park(core, slot: u32) -> u32 {
        core.scheduler.suspend(State::Parked, false);
        core.scheduler.threads.handle(slot).serial
    }

    fn thread_wake(core, slot: u32, serial: u32) {
        core.scheduler.woken.push(Handle { slot, serial });
    }

    fn alarm_set(core, due: f64, ticket: u32) {
        core.scheduler.alarms.set(due, ticket);
    }

    fn alarm_cancel(core, ticket: u32) {
        core.scheduler.alarms.cancel(ticket);
    }

    fn alarm_take_due(core, now: f64) -> i32 {
        core.scheduler.alarms.take_due(now).map_or(NONE, |ticket| ticket as i32)
    }
}
