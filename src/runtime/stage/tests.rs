use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::media;
use crate::project::Costume;
use crate::shapes::Needs;

const RING: &str = "<path d='M5 20a15 15 0 1 1 0 .1' fill='none' stroke='red' stroke-width='4'/>";
const SQUARE: &str = "<path d='M0 0h40v40H0z' fill='#00f'/>";
const BLUE: u32 = 0x0000ff;
const GREEN: u32 = 0x00ff00;

/// A blank backdrop, and a sheet with one costume of 40 by 40 for each picture.
fn shapes(pictures: &[&str], color: bool) -> Vec<u8> {
    let costume = |content: &str| {
        let svg = format!("<svg viewBox='0 0 40 40'>{content}</svg>");
        let bytes = Some(svg.into_bytes().into());
        [Costume {
            name: "a".into(),
            bytes,
            center: None,
            resolution: 1.0,
            origin: Default::default(),
        }]
    };
    let costumes: Vec<_> = [""].iter().chain(pictures).map(|content| costume(content)).collect();
    let targets: Vec<_> = costumes.iter().map(|costumes| ("Sprite", &costumes[..])).collect();
    let all = vec![true; targets.len()];
    let sizes = vec![vec![100.0]; targets.len()];
    let needs = Needs { touch: all.clone(), color, sizes, resizes: vec![!color; targets.len()] };
    media::costumes(&targets, &needs).unwrap().shapes
}

/// With a body for each sheet, under the same number.
fn stage_of(shapes: Vec<u8>) -> Stage {
    let mut stage = Stage::default();
    assert!(stage.load(shapes));
    (0..stage.sheets.len()).for_each(|sheet| stage.create(sheet, sheet));
    stage
}

fn pixel(frame: &[u8], x: i32, y: i32) -> &[u8] {
    &frame[8 + 4 * ((180 - y) * 480 + 240 + x) as usize..][..4]
}

#[test]
fn a_size_gets_the_next_power_of_two() {
    let scales = [0.0, 25.0, 50.1, 100.0, -100.0, 100.001, 400.0].map(level_for).map(level_scale);
    assert_eq!(scales, [1.0 / 256.0, 0.25, 1.0, 1.0, 1.0, 2.0, 4.0]);
    assert_eq!(raster_size([480.5, 360.0], level_for(1e9)), Some((10, [1922, 1440])));
    assert_eq!(raster_size([3.0, 100.0], level_for(25.0)), None);
}

#[test]
fn a_dragged_sprite_touches_others_and_is_not_touched() {
    let mut stage = stage_of(shapes(&[SQUARE, SQUARE], false));
    stage.bodies[1].dragging = true;
    assert!(stage.touches_sheet(1, 2));
    assert!(!stage.touches_sheet(2, 1));
}

#[test]
fn picking_passes_through_holes_and_ghosts() {
    let mut stage = stage_of(shapes(&[SQUARE, RING], false));
    assert_eq!([[0.0, 0.0], [15.0, 0.0], [30.0, 0.0]].map(|point| stage.pick(point)), [1, 2, 0]);
    stage.bodies[2].set_effect(6, 100.0);
    assert_eq!(stage.pick([15.0, 0.0]), 1);
}

#[test]
fn a_slot_that_is_used_again_keeps_nothing() {
    let mut stage = stage_of(shapes(&[SQUARE, RING], false));
    stage.clone_body(3, 1);
    stage.layers.set_bubble(3, true);
    assert_eq!(stage.layers.bodies(), [0, 3, 1, 2]);
    assert!(stage.touches_sheet(1, 1));
    stage.destroy(3);
    stage.clone_body(3, 2);
    assert!(!stage.touches_sheet(1, 1));
    stage.layers.shift(2, f64::INFINITY);
    stage.layers.shift(2, -1.0);
    assert_eq!(stage.layers.bodies(), [0, 1, 2, 3]);
}

#[test]
fn queries_between_saving_and_restoring_leave_no_trace() {
    let mut stage = stage_of(shapes(&[RING], false));
    let caches = |stage: &Stage| (stage.bodies[1].hull.is_some(), stage.skins[1].level);
    stage.save();
    stage.touches_edge(1);
    assert_eq!(caches(&stage), (true, Some(NATIVE_LEVEL)));
    stage.restore();
    assert_eq!(caches(&stage), (false, None));
}

#[test]
fn with_no_fence_a_sprite_goes_anywhere_at_any_size() {
    let mut stage = stage_of(shapes(&[SQUARE], false));
    assert_eq!(stage.move_body(1, [f64::INFINITY, -1000.0]), [245.0, -185.0]);
    assert_eq!([1.0, 1e4].map(|size| stage.limit_size(1, size)), [12.5, 1350.0]);
    stage.fencing = false;
    assert_eq!(stage.move_body(1, [1000.0, -1000.0]), [1000.0, -1000.0]);
    assert_eq!(stage.limit_size(1, 1e4), 1e4);
}

#[test]
fn the_pen_lies_between_the_backdrop_and_the_sprites() {
    let mut stage = stage_of(shapes(&[SQUARE], true));
    stage.pen().line([-100.0, 0.0], [100.0, 0.0], 6.0, GREEN, 0.5);
    let frame = stage.draw();
    assert_eq!(pixel(&frame, 0, 0), [0, 0, 255, 255]);
    assert_eq!(pixel(&frame, 50, 0), [127, 255, 127, 255]);
    assert_eq!(pixel(&frame, 50, 10), [255; 4]);
}

#[test]
fn erasing_removes_marks_whether_or_not_they_were_seen() {
    let mut stage = stage_of(shapes(&[SQUARE], true));
    let area = stage.prepare_stamp(1);
    stage.stamp(1, area);
    assert!(stage.touches_color(1, None, BLUE));
    stage.pen().line([0.0; 2], [0.0; 2], 9.0, GREEN, 1.0);
    stage.pen().clear();
    assert!(!stage.touches_color(1, None, BLUE) && !stage.touches_color(1, None, GREEN));
    stage.pen().line([0.0; 2], [0.0; 2], 9.0, GREEN, 1.0);
    assert!(stage.touches_color(1, Some(BLUE), GREEN));
}

#[test]
fn a_file_of_another_version_or_cut_short_is_refused() {
    let mut file = shapes(&[RING], false);
    assert!((0..file.len()).step_by(97).all(|end| !Stage::default().load(file[..end].to_vec())));
    file[shapes::SIGNATURE.len() - 1] += 1;
    assert!(!Stage::default().load(file));
}

/// A place, a direction, two scales and a whirl.
fn pose() -> impl Strategy<Value = ([f64; 2], f64, [f64; 2], f64)> {
    let direction = prop_oneof![Just(90.0), -180.0..180.0];
    let scale = prop_oneof![Just([-100.0, 100.0]), (3.0..250.0).prop_map(|scale| [scale; 2])];
    ([-40.0..40.0, -40.0..40.0], direction, scale, prop_oneof![3 => Just(0.0), 1 => 0.0..300.0])
}

fn extreme() -> impl Strategy<Value = f64> {
    prop::sample::select(&[
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        1e300,
        -1e30,
        1e-300,
        0.0,
        7.0,
    ])
}

#[test]
fn skipping_points_never_changes_an_answer() {
    let file = shapes(&[RING, RING], false);
    proptest!(seeded(), |(poses in [pose(), pose()])| {
        let mut stage = stage_of(file.clone());
        for (body, (place, direction, scale, whirl)) in stage.bodies[1..].iter_mut().zip(poses) {
            body.place(place);
            body.orient(direction, scale);
            body.set_effect(2, whirl);
        }
        let answer = stage.touches_sheet(1, 2);
        let other = stage.bodies[2].obstacle_area(&mut stage.skins);
        let area = stage.search_area(1).unwrap().intersection(&other);
        let probes = [1, 2].map(|id| stage.probe(id).unwrap());
        let both_hit = |x, y| probes.iter().all(|probe| probe.hits(f64::from(x), f64::from(y)));
        let expected = (area.left..=area.right).any(|x| (area.bottom..=area.top).any(|y| both_hit(x, y)));
        prop_assert_eq!(answer, expected);
    });
}

#[test]
fn no_number_breaks_a_query() {
    let file = shapes(&[RING, SQUARE], true);
    let config = ProptestConfig { cases: 48, ..seeded() };
    proptest!(config, |(n in prop::array::uniform8(extreme()), effect in 0..7_u32)| {
        let mut stage = stage_of(file.clone());
        stage.bodies[1].orient(if effect % 2 == 0 { 90.0 } else { n[0] }, [n[1]; 2]);
        stage.bodies[1].set_effect(effect, n[2]);
        stage.move_body(1, [n[3], n[4]]);
        stage.layers.shift(1, n[5]);
        stage.pen().line([n[3], n[4]], [n[6], n[7]], 3.0, BLUE, 1.0);
        stage.bubble_bounds(1);
        stage.touches_sheet(1, 2);
        stage.pick([n[6], n[7]]);
        prop_assert!(!stage.touches_color(2, None, GREEN) || effect == 0);
    });
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[test]
fn a_remembered_colour_answer_gives_way_to_each_change() {
    let mut stage = stage_of(shapes(&[SQUARE, SQUARE, RING], true));
    stage.bodies[3].place([200.0, 0.0]);
    stage.bodies[1].place([45.0, 0.0]);
    type Change = fn(&mut Stage);
    let changes: [(Change, bool); 12] = [
        (|_| (), false),
        (|stage| stage.bodies[2].orient(45.0, [100.0; 2]), true),
        (|stage| stage.bodies[2].set_effect(0, 50.0), false),
        (|stage| stage.bodies[2].set_effect(0, 0.0), true),
        (|stage| stage.bodies[2].show(false), false),
        (|stage| stage.pen().line([45.0, 0.0], [45.0, 0.0], 4.0, GREEN, 1.0), false),
        (|stage| stage.pen().line([45.0, 0.0], [45.0, 0.0], 4.0, BLUE, 1.0), true),
        // The same rectangle, with a hole where the dot is.
        (|stage| stage.bodies[1].wear(3), false),
        (|stage| stage.bodies[1].wear(1), true),
        (|stage| stage.pen().clear(), false),
        (|stage| stage.bodies[2].show(true), true),
        (|stage| stage.bodies[2].place([-9.0, 0.0]), false),
    ];
    for (step, (change, touches)) in changes.into_iter().enumerate() {
        change(&mut stage);
        for _ in 0..2 {
            assert_eq!(stage.touches_color(1, None, BLUE), touches, "step {step}");
            assert!(!stage.touches_color(1, Some(GREEN), BLUE), "step {step}");
        }
    }
}
