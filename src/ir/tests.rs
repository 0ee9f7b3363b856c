use serde_json::json;

use super::*;
use crate::declarations::Libraries;
use crate::options::Options;
use crate::project;

#[test]
fn each_node_keeps_its_blocks_id_and_the_place_of_its_stack() {
    let blocks = json!({
        "hat": { "opcode": "event_whenflagclicked", "next": "move", "topLevel": true, "x": 40, "y": -7.5 },
        "move": { "opcode": "motion_gotoxy", "inputs": { "X": [3, "timer", [4, "0"]], "Y": [1, [4, "5"]] } },
        "timer": { "opcode": "sensing_timer" },
    });
    let saved = json!({ "targets": [{ "isStage": true, "name": "Stage", "blocks": blocks }] });
    let project = project::read(saved.to_string().as_bytes()).unwrap();
    let program = lower(&project, &Libraries::default(), &Options::default(), &mut Vec::new());

    let script = &program.routines[RoutineId::new(0)];
    let mut origins = vec![&script.origin];
    each_stmt(&script.body, &mut |stmt| origins.push(&stmt.origin));
    script.each_expr(&mut |expr| origins.push(&expr.origin));
    let ids: Vec<_> = origins.iter().map(|origin| &*origin.id).collect();
    assert_eq!(ids, ["hat", "move", "timer", "move"]);
    assert!(origins.iter().all(|origin| origin.stack == [40.0, -7.5]));
}
