use super::super::fonts::Fonts;
use super::super::svg;
use super::*;

/// The picture as `expected` writes it. Its silhouette has to agree with it.
fn drawn(content: &str, expected: &[&str]) -> Vec<String> {
    let size @ [width, height] = [expected[0].len(), expected.len()];
    let source = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>{content}</svg>"
    );
    let tree = svg::tree(&source, &Fonts::default()).unwrap();
    let pixmap = colors(&tree, Transform::identity(), size).unwrap();
    assert_eq!(
        silhouette(&tree, Transform::identity(), size).runs(),
        Silhouette::of(&pixmap).runs()
    );
    let sign = |pixel: &resvg::tiny_skia::PremultipliedColorU8| match pixel.alpha() {
        0 => '.',
        255 => '#',
        _ => '+',
    };
    pixmap.pixels().chunks(width).map(|row| row.iter().map(sign).collect()).collect()
}

/// `expected` is what Chromium 156 drew: `#` for a whole pixel, `+` for a part and `.` for none.
fn check(content: &str, expected: &str) {
    let rows: Vec<_> = expected.split_whitespace().collect();
    pretty_assertions::assert_eq!(drawn(content, &rows), rows);
}

/// Compares only which pixels are shaded at all. Chromium snaps the corners of a turned shape,
/// which is not modelled, so a few of its faintest pixels may differ.
fn check_outline(most_differing: usize, content: &str, expected: &str) {
    let rows: Vec<_> = expected.split_whitespace().collect();
    let (drawn, expected) = (drawn(content, &rows), rows.concat());
    let signs = drawn.iter().flat_map(|row| row.chars()).zip(expected.chars());
    let differing = signs.filter(|(a, b)| (*a == '.') != (*b == '.')).count();
    assert!(differing <= most_differing, "{differing} pixels differ in {drawn:#?}");
}

#[test]
fn a_fill_is_sampled_four_times_in_a_pixel() {
    check(
        "<path d='M1.1 1.1L12.9 1.7L5 3.2L3.3 6.4z'/>",
        "..............
         .+++++++++++..
         .+#####++++...
         ..+##.........
         ..+#+.........
         ...+..........
         ...+..........",
    );
}

#[test]
fn a_small_tall_fill_has_its_samples_mirrored() {
    check(
        "<path d='M1.2 .6C9 1 2 4 6.3 9.1L.7 7.3z'/>",
        ".++....
         .###+..
         .####..
         .####..
         .###+..
         +###+..
         +####..
         .+###+.
         ...+++.
         .......",
    );
}

#[test]
fn a_stroke_has_its_caps_and_joins() {
    check(
        "<path d='M2.2 7.5C3 0 9 1 9.4 6.2L13.6 2.4' fill='none' stroke='#000' \
         stroke-width='2.2' stroke-linecap='round'/>",
        "................
         ....++#+....+++.
         ...+####+..+##+.
         ..+##++##++##+..
         ..##+..+####+...
         .+#+....###+....
         .+#+....+#+.....
         .+#+....++......
         .++.............
         ................",
    );
}

#[test]
fn a_circle_is_shaded_by_formula() {
    check(
        "<circle cx='5' cy='5' r='3.6'/>",
        "..........
         ..++++++..
         .++####++.
         .+######+.
         .+######+.
         .+######+.
         .+######+.
         .++####++.
         ..++++++..
         ..........",
    );
}

#[test]
fn a_circle_on_whole_coordinates_ends_at_its_right_and_bottom_edges() {
    check(
        "<circle cx='5' cy='5' r='3'/>",
        "..........
         ...++++...
         ..++##++..
         .++####+..
         .+######..
         .+######..
         .++####+..
         ..++##++..
         ..........
         ..........",
    );
}

#[test]
fn a_rectangle_snaps_to_sixteenths() {
    check(
        "<path d='M1.02 .93H6.1V3.5H1.02z'/>",
        ".++++++.
         .#####+.
         .#####+.
         .++++++.
         ........",
    );
}

#[test]
fn a_circle_is_stroked_by_formula() {
    check_outline(
        0,
        "<circle cx='7' cy='7' r='4.5' fill='none' stroke='#000' stroke-width='2.4'/>",
        "..............
         ....++++++....
         ...+######+...
         ..+##++++##+..
         .+##++..++##+.
         .+#++....++#+.
         .+#+......+#+.
         .+#+......+#+.
         .+#++....++#+.
         .+##++..++##+.
         ..+##++++##+..
         ...+######+...
         ....++++++....
         ..............",
    );
}

#[test]
fn round_corners_are_shaded_by_formula() {
    check(
        "<rect x='2' y='2' width='10' height='9' rx='4'/>",
        "..............
         .....+..+.....
         ...+++##+++...
         ..++######++..
         ..+########+..
         .++########+..
         ..##########..
         .+##########..
         .++########+..
         ..++######++..
         ...+++##+++...
         ..............
         ..............
         ..............",
    );
}

#[test]
fn a_turned_ellipse_is_shaded_by_formula() {
    check_outline(
        3,
        "<ellipse cx='7' cy='7' rx='6' ry='3' transform='rotate(30 7 7)'/>",
        "..............
         ..............
         ....+.........
         .+++++++......
         .+######++....
         .+#######++...
         .++#######++..
         ..++#######++.
         ...++#######+.
         ....++######+.
         ......+++++++.
         .........++...
         ..............
         ..............",
    );
}

#[test]
fn a_turned_rectangle_is_shaded_by_formula() {
    check_outline(
        2,
        "<rect x='3' y='5' width='8' height='4' transform='rotate(30 7 7)'/>",
        "..............
         ..............
         ....+.........
         ....++........
         ...+++++......
         ..++###+++....
         ..+######+++..
         ..+++######+..
         ....+++###++..
         ......+++++...
         ........++....
         .........+....
         ..............
         ..............",
    );
}
