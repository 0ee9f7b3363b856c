use pretty_assertions::assert_eq;
use resvg::tiny_skia::{Pixmap, Transform};

use super::super::scratch_fonts::{self, SCRATCH_FONTS};
use super::super::{Excess, raster};
use super::*;
use crate::output::File;

fn document(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 80 40'>{content}</svg>")
}

fn drawn_with(content: &str, fonts: &Fonts) -> Pixmap {
    let tree = tree(&document(content), fonts).unwrap();
    raster::colors(&tree, Transform::identity(), [80, 40]).unwrap()
}

fn drawn(content: &str) -> Pixmap {
    drawn_with(content, &Fonts::default())
}

#[track_caller]
fn assert_alike(content: &str, plain: &str) {
    assert!(drawn(plain).pixels().iter().any(|pixel| pixel.alpha() > 0), "{plain} is blank");
    assert!(drawn(content) == drawn(plain), "{content}");
}

fn ink(content: &str) -> u32 {
    drawn(content).pixels().iter().map(|pixel| u32::from(pixel.alpha())).sum()
}

/// Each colour on the right is what Chromium computes for the one on the left.
#[test]
fn colours_are_read_as_a_browser_reads_them() {
    for (attributes, color) in [
        ("fill='hsl(120 80% 40%)'", "#14b814"),
        ("fill='rgb(0 0 255 / 50%)'", "#0000ff80"),
        ("fill='hwb(0 20% 20%)'", "#cc3333"),
        ("fill='oklch(0.628 0.2577 29.23)'", "#ff0000"),
        ("fill='RebeccaPurple'", "#663399"),
        ("style='fill:red;fill:color(display-p3 1 0.5 0)'", "#ff7600"),
        ("style='fill: light-dark(rgb(218, 232, 252), rgb(29, 41, 59));'", "#dae8fc"),
        ("style='fill:color-mix(in srgb, red 20%, blue)'", "#3300cc"),
        ("style='fill:red;fill:no-such(1)'", "red"),
        ("fill='red' style='/* ; */ FILL: blue !important; fill: lime'", "blue"),
        ("color='red' fill='currentcolor'", "red"),
        ("fill='undefined'", "green"),
        ("style='--a:var(--b, red);fill:var(--a)'", "red"),
        ("fill='red' style='fill:var(--none)'", "green"),
    ] {
        let square =
            |attributes| format!("<g fill='green'><path d='M0 0h9v9H0z' {attributes}/></g>");
        assert_alike(&square(attributes), &square(&format!("fill='{color}'")));
    }
}

#[test]
fn style_sheets_cascade() {
    let sheet =
        "<style>@charset 'utf-8'; :root { --ink: hsl(0 100% 50%) } g > #a { fill: var(--ink) }
        .b, path { fill: blue } @media (prefers-color-scheme: dark) { #a { fill: white } }
        @media screen { circle { r: 5px } }</style>";
    assert_alike(
        &format!("{sheet}<g><path id='a' class='b' d='M0 0h9v9z'/><circle class='b' cx='20'/></g>"),
        "<path fill='red' d='M0 0h9v9z'/><circle fill='blue' cx='20' r='5'/>",
    );
}

#[test]
fn css_transforms_have_units_and_origins() {
    for (style, transform) in [
        ("transform:translateX(10%) translateY(3px)", "translate(8 3)"),
        ("transform:rotate(.25turn);transform-origin:center", "rotate(90 40 20)"),
        (
            "transform:rotate(90deg);transform-origin:center;transform-box:fill-box",
            "rotate(90 30 15)",
        ),
        ("scale:2 1;translate:-50%;transform-box:fill-box", "translate(-30) scale(2 1)"),
        ("transform:rotate(90)", ""),
    ] {
        let bar = |more| format!("<path d='M20 10h20v10z' {more}/>");
        assert_alike(&bar(format!("style='{style}'")), &bar(format!("transform='{transform}'")));
    }
}

fn text(attributes: &str, content: &str) -> String {
    format!("<text y='25' font-size='20' {attributes}>{content}</text>")
}

#[test]
fn only_the_letter_that_a_font_lacks_falls_back() {
    assert_alike(
        &text("font-family='Marker'", "aЖb"),
        &text("font-family='Marker'", "a<tspan font-family='Sans Serif'>Ж</tspan>b"),
    );
    let first_letter = |content| {
        let pixmap = drawn(&text("font-family='Marker'", content));
        Vec::from_iter(pixmap.pixels().chunks(80).map(|row| row[..8].to_vec()))
    };
    assert_eq!(first_letter("WЖ"), first_letter("W"));
}

#[test]
fn a_font_of_the_system_is_stood_in_for_by_its_kind() {
    for (family, stand_in) in [
        ("Arial", "Sans Serif"),
        ("Unheard Of, sans-serif", "Sans Serif"),
        ("Unheard Of, Marker", "Marker"),
        ("Times New Roman", "Serif"),
    ] {
        let [asked, used] =
            [family, stand_in].map(|it| text(&format!("font-family='{it}'"), "Play"));
        assert_alike(&asked, &used);
    }
}

#[test]
fn bold_text_is_thicker_and_is_left_to_the_browser() {
    let [plain, bold] = ["", "style='font:bold 20px Marker'"]
        .map(|weight| text(&format!("font-family='Marker' {weight}"), "Play"));
    assert!(ink(&bold) > ink(&plain) * 11 / 10);
    let source = mend(document(&bold).as_bytes(), &Fonts::default()).unwrap().source;
    assert!(source.contains("<text") && source.contains("@font-face"));
}

#[test]
fn letters_that_fonts_join_differently_are_drawn() {
    for content in ["e\u{301}Жe\u{301}", "fi Ж\u{301} fi", "لا fi", "👩\u{200d}💻 ❤\u{fe0f}"]
    {
        for family in SCRATCH_FONTS.iter().map(|font| font.family) {
            assert!(ink(&text(&format!("font-family='{family}'"), content)) > 0);
        }
    }
}

#[test]
fn a_given_font_supplies_missing_letters_as_outlines() {
    // Griffy has letters that the two usual fallbacks lack, so it can play the user's font.
    let has = Vec::from_iter(Fonts::default().0.iter().map(|face| {
        BTreeSet::from_iter(('!'..'\u{fffd}').filter({
            let has = face.letters();
            move |&letter| has(letter)
        }))
    }));
    let rare = *has[4].iter().find(|it| !has[0].contains(it) && !has[1].contains(it)).unwrap();
    let source = document(&text("font-family='Arial'", &format!("a{rare}")));
    let without = mend(source.as_bytes(), &Fonts::default()).unwrap();
    assert!(without.source.contains("<text") && without.missing == [rare].into());
    let fonts = Fonts::with_fallbacks(&[File::new("given.ttf", scratch_fonts::bytes(4))]).unwrap();
    let with = mend(source.as_bytes(), &fonts).unwrap();
    assert!(!with.source.contains("<text") && with.missing.is_empty());
    let refusal = Fonts::with_fallbacks(&[File::new("notes.txt", "no font")]).unwrap_err();
    assert_eq!(refusal.message, "notes.txt is not a font, or is damaged");
}

/// Definitions of which each uses the one before it `times` times.
fn chain(length: usize, times: usize, [tag, usage]: [&str; 2]) -> String {
    let user = |level: usize| usage.replace('N', &level.to_string());
    let link = |level| format!("<{tag} id='a{}'>{}</{tag}>", level + 1, user(level).repeat(times));
    format!("<defs>{}</defs>{}", String::from_iter((0..length).map(link)), user(length))
}

fn within_image(content: &str) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let data = BASE64_STANDARD.encode(document(content));
    format!("<image width='80' height='40' href='data:image/svg+xml;base64,{data}'/>")
}

fn excess(content: &str) -> Option<Excess> {
    let fonts = Fonts::default();
    match mend(document(content).as_bytes(), &fonts).and_then(|it| tree(&it.source, &fonts)) {
        Err(Unusable::TooComplex(excess)) => Some(excess),
        other => other.map(|_| None).unwrap(),
    }
}

#[test]
fn references_that_multiply_are_refused_before_they_are_followed() {
    for kind in [
        ["mask", "<path d='M0 0h9v9z' mask='url(#aN)'/>"],
        ["clipPath", "<path d='M0 0h9v9z' style='clip-path:url(\"#aN\")'/>"],
        ["pattern", "<g fill='url(#aN) red'><path d='M0 0h9v9z'/></g>"],
        ["marker", "<path d='M0 0h9v9z' style='marker:url(#aN)'/>"],
    ] {
        assert_eq!(excess(&chain(3, 2, kind)), None);
        assert_eq!(excess(&chain(10, 2, kind)), Some(Excess::References), "{kind:?}");
        assert_eq!(excess(&chain(5, 40, kind)), Some(Excess::Copies), "{kind:?}");
    }
}

#[test]
fn an_svg_within_an_svg_shares_its_limits() {
    let uses = ["g", "<use href='#aN'/>"];
    assert_eq!(excess(&chain(30, 2, uses)), None, "Scratch removes `use` from a costume");
    assert_eq!(excess(&within_image(&chain(5, 40, uses))), Some(Excess::Copies));
    let image = within_image(&chain(3, 10, uses));
    assert_eq!(excess(&image), None);
    let masked = "<path d='M0 0h9v9z' mask='url(#m)'/>".repeat(300);
    assert_eq!(excess(&format!("<mask id='m'>{image}</mask>{masked}")), Some(Excess::Copies));
}

#[test]
fn a_reference_to_itself_is_no_excess() {
    assert_eq!(excess("<mask id='a'><path mask='url(#a)'/></mask><path mask='url(#a)'/>"), None);
}

#[test]
fn styles_and_text_that_take_too_long_are_refused() {
    let doubling = |n| format!("--v{}:{};", n + 1, format!("var(--v{n})").repeat(9));
    let variables = String::from_iter((0..12).map(doubling));
    let long = "x".repeat(5000);
    let path = format!("<path style='--v0:{long};{variables}fill:var(--v12)'/>");
    assert_eq!(excess(&path), Some(Excess::Styles));
    assert_eq!(excess(&text("font-family='Marker'", &"aЖ".repeat(2000))), Some(Excess::Copies));
}
