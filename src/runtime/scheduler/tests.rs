use super::Scheduler;
use super::passes::Outcome::{self, Done, Suspended, Yielded};
use super::threads::State;

const FLAG: u32 = 0;
const MESSAGE: u32 = 1;
const KEY: u32 = 2;

/// The stage and two sprites, each with one script for each event.
fn scheduler() -> Scheduler {
    let mut scheduler = Scheduler::default();
    scheduler.targets.clone_limit = 1;
    for target in 0..3 {
        scheduler.targets.add(target, target, 3);
        for event in [FLAG, MESSAGE, KEY] {
            scheduler.hats.listen(event, target, event, event != KEY);
        }
    }
    scheduler
}

/// Runs a frame, and gives the target and the script of each turn.
fn frame(
    scheduler: &mut Scheduler,
    now: f64,
    passes: u32,
    mut turn: impl FnMut(&mut Scheduler, (u32, u32)) -> Outcome,
) -> Vec<(u32, u32)> {
    let mut turns = Vec::new();
    scheduler.begin_frame(now, passes);
    while scheduler.begin_pass() {
        let mut outcome = Yielded;
        while let Some(slot) = scheduler.next_thread(outcome) {
            let thread = &scheduler.threads[slot];
            turns.push((thread.target, thread.script));
            outcome = turn(scheduler, turns[turns.len() - 1]);
        }
    }
    turns
}

#[test]
fn scripts_start_from_the_front_and_a_clone_stands_behind_its_parent() {
    let mut scheduler = scheduler();
    assert!(scheduler.targets.add_clone(3, 2));
    assert!(!scheduler.targets.add_clone(4, 2));
    scheduler.fire(FLAG, None);
    let turns = frame(&mut scheduler, 0.0, 9, |_, _| Done);
    assert_eq!(turns, [(2, FLAG), (3, FLAG), (1, FLAG), (0, FLAG)]);
    assert!(scheduler.is_idle());
}

#[test]
fn a_restarted_script_keeps_its_place_and_a_key_script_is_left_alone() {
    let mut scheduler = scheduler();
    scheduler.fire(MESSAGE, Some(1));
    scheduler.fire(KEY, Some(1));
    assert_eq!(scheduler.fire(MESSAGE, Some(1)), 1);
    assert_eq!(scheduler.fire(KEY, Some(1)), 0);
    assert_eq!(frame(&mut scheduler, 0.0, 1, |_, _| Yielded), [(1, MESSAGE), (1, KEY)]);
}

#[test]
fn after_stop_all_the_rest_of_the_pass_still_runs() {
    let mut scheduler = scheduler();
    scheduler.fire(FLAG, None);
    let turns = frame(&mut scheduler, 0.0, 9, |scheduler, (target, _)| {
        if target == 1 {
            scheduler.stop_all();
        }
        Yielded
    });
    assert_eq!(turns, [(2, FLAG), (1, FLAG), (0, FLAG)]);
    assert!(scheduler.is_idle());
}

#[test]
fn a_wait_takes_no_turn_until_its_time() {
    let mut scheduler = scheduler();
    scheduler.fire(FLAG, Some(1));
    let mut waits_at = |now| {
        let wait = |scheduler: &mut Scheduler, _| {
            scheduler.wait(50.0, false);
            Suspended
        };
        frame(&mut scheduler, now, u32::MAX, wait).len()
    };
    assert_eq!([0.0, 49.0, 50.0].map(&mut waits_at), [1, 0, 1]);
}

#[test]
fn a_sender_goes_on_in_the_pass_after_its_receivers_end() {
    let mut scheduler = scheduler();
    scheduler.fire(FLAG, Some(0));
    let mut has_sent = false;
    let turns = frame(&mut scheduler, 0.0, 9, |scheduler, _| {
        if std::mem::replace(&mut has_sent, true) {
            return Done;
        }
        scheduler.fire(MESSAGE, None);
        scheduler.suspend(State::Joining, false);
        Suspended
    });
    assert_eq!(turns, [(0, FLAG), (2, MESSAGE), (1, MESSAGE), (0, MESSAGE), (0, FLAG)]);
}

#[test]
fn alarms_ring_earliest_first_and_then_in_the_order_set() {
    let mut alarms = scheduler().alarms;
    for (due, ticket) in [(20.0, 1), (10.0, 2), (20.0, 3), (21.0, 4)] {
        alarms.set(due, ticket);
    }
    let rung: Vec<_> = std::iter::from_fn(|| alarms.take_due(20.0)).collect();
    assert_eq!(rung, [2, 1, 3]);
}
