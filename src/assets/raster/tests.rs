use super::super::fonts::Fonts;
use super::super::svg;
use super::*;

/// `expected` is what Chromium 156 drew: `#` for a whole pixel, `+` for a part and `.` for none.
fn check(content: &str, expected: &str) {
    let rows: Vec<_> = expected.split_whitespace().collect();
    let size @ [width, height] = [rows[0].len(), rows.len()];
    let source = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>{content}</svg>"
    );
    let tree = svg::tree(&source, &Fonts::default()).unwrap();
    let pixmap = colors(&tree, Transform::identity(), size).unwrap();
    let sign = |pixel: &resvg::tiny_skia::PremultipliedColorU8| match pixel.alpha() {
        0 => '.',
        255 => '#',
        _ => '+',
    };
    let drawn = pixmap.pixels().chunks(width).map(|row| String::from_iter(row.iter().map(sign)));
    pretty_assertions::assert_eq!(Vec::from_iter(drawn), rows);
    assert_eq!(
        silhouette(&tree, Transform::identity(), size).runs(),
        Silhouette::of(&pixmap).runs()
    );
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
