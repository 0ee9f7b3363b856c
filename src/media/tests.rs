use pretty_assertions::assert_eq;
use resvg::tiny_skia::{Color, Pixmap};

use super::*;
use crate::runtime::Core;

const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;

fn costume(bytes: impl AsRef<[u8]>, center: Option<[f64; 2]>, resolution: f64) -> Costume {
    Costume {
        name: "look".into(),
        bytes: Some(bytes.as_ref().into()),
        center,
        resolution,
        origin: Default::default(),
    }
}

fn svg(attributes: &str, content: &str) -> Costume {
    costume(format!("<svg {NAMESPACE} {attributes}>{content}</svg>"), Some([5.0, 6.0]), 1.0)
}

fn square(content: &str) -> Costume {
    svg(r#"width="40" height="40" viewBox="0 0 40 40""#, content)
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut pixmap = Pixmap::new(width, height).unwrap();
    pixmap.fill(Color::BLACK);
    pixmap.encode_png().unwrap()
}

fn needs(touch: bool, color: bool) -> Needs {
    Needs { touch: vec![touch], color, sizes: vec![vec![100.0]], resizes: vec![false] }
}

fn prepare(looks: &[Costume], needs: &Needs) -> Costumes {
    costumes(&[("Cat", looks)], needs).unwrap()
}

fn image(look: Costume) -> Image {
    prepare(&[look], &needs(false, false)).images.remove(0).remove(0)
}

fn mended(look: Costume) -> String {
    String::from_utf8(image(look).bytes).unwrap()
}

/// Calls the runtime as JavaScript would, for one body that wears the first costume.
fn runtime(shapes: Vec<u8>) -> (Core, impl Fn(&mut Core, &str, &[f64]) -> f64) {
    let call = |core: &mut Core, name: &str, arguments: &[f64]| {
        (crate::runtime::exports().find(|export| export.name == name).unwrap().call)(
            core, arguments,
        )
    };
    let mut core = Core::default();
    core.mailbox = shapes;
    assert_eq!(call(&mut core, "stage_load", &[]), 1.0);
    call(&mut core, "body_create", &[0.0, 0.0]);
    (core, call)
}

fn bounds(shapes: Vec<u8>) -> [f64; 4] {
    let (mut core, call) = runtime(shapes);
    call(&mut core, "body_bounds", &[0.0]);
    [0.0, 1.0, 2.0, 3.0].map(|index| (call(&mut core, "result", &[index]) * 2.0).round() / 2.0)
}

#[test]
fn a_file_that_is_right_already_is_kept() {
    let plain = square("<!-- A note --><path d='M0 0h9v9z'/>");
    for look in [plain, costume(png(4, 4), None, 2.0)] {
        assert_eq!(image(look.clone()).bytes, *look.bytes.unwrap());
    }
}

#[test]
fn preparing_an_image_again_changes_nothing() {
    let triangle = "<path d='M1 2h9v9z' stroke='red'/>";
    let looks = [
        svg("viewBox='-3.5 2 30 20'", triangle),
        svg("width='15' height='10' viewBox='1 1 30 20'", triangle),
        svg("", triangle),
        svg("width='0' height='0'", ""),
        square(&format!("<g transform='scale(3 1)'>{triangle}</g>")),
        square("<text y='20' font-family='Marker'>Go</text>"),
        square("<text y='20' font-family='Pixel'>Go 得点</text>"),
        costume(png(3, 5), Some([1.0, 1.0]), 1.0),
        costume("neither", None, 2.0),
    ];
    let first = prepare(&looks, &needs(true, true));
    let again: Vec<_> = (first.images[0].iter())
        .map(|image| costume(&image.bytes, Some(image.center), image.resolution))
        .collect();
    let second = prepare(&again, &needs(true, true));
    assert!(first.images == second.images);
    assert!(first.shapes == second.shapes);
}

#[test]
fn the_centre_is_counted_from_the_view_box() {
    let image = image(svg("viewBox='-3.5 2 30 20'", ""));
    assert_eq!(image.center, [8.5, 4.0]);
    let root = r#"viewBox="0 0 30 20" width="30" height="20"><g transform="translate(3.5 -2)"/>"#;
    assert_eq!(String::from_utf8_lossy(&image.bytes), format!("<svg {NAMESPACE} {root}</svg>"));
}

#[test]
fn with_no_view_box_the_shapes_and_the_widest_stroke_give_the_size() {
    let look = svg("width='99' height='99'", "<path d='M10 20h30v40z' stroke-width='4'/>");
    assert!(mended(look.clone()).contains(r#"width="34" height="44" viewBox="0 0 34 44""#));
    assert_eq!(image(look).center, [-3.0, -12.0]);
}

#[test]
fn a_stretched_path_gets_an_even_stroke() {
    let text = mended(square("<path transform='scale(7 1)' d='M1 2h3' stroke='red'/>"));
    assert!(text.contains(r#"d="M7 2L28 2" stroke="red" stroke-width="5""#), "{text}");
}

#[test]
fn text_is_outlined_unless_it_needs_a_font_of_the_browser() {
    let with =
        |text: &str| mended(square(&format!("<text y='20' font-family='Pixel'>{text}</text>")));
    let kinds = ["Go", "得点", "Go 得点"].map(with);
    let parts = kinds.map(|svg| ["<path", "<text", "@font-face"].map(|part| svg.contains(part)));
    assert_eq!(parts, [[true, false, false], [false, true, false], [false, true, true]]);
}

#[test]
fn an_svg_loses_its_scripts_and_its_references_to_other_files() {
    let text = mended(square(
        r#"<script>run()</script><foreignObject><img src="outside.png"/></foreignObject>
        <style>@import "outside.css"; path { fill: url(outside.svg#a); stroke: red }</style>
        <a href="outside.html"><path d="M0 0h9v9z" onclick="run()" style="fill: \75rl(outside)"/></a>
        <image href="outside.png"/><use href="outside.svg#a"/>"#,
    ));
    assert!(!text.contains("outside") && !text.contains("run"), "{text}");
    assert!(text.contains(r#"<path d="M0 0h9v9z"/>"#) && text.contains("stroke: red }"), "{text}");
}

#[test]
fn drawing_reads_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.png");
    std::fs::write(&path, png(4, 4)).unwrap();
    let source =
        format!("<svg {NAMESPACE} viewBox='0 0 4 4'><image href='{}'/></svg>", path.display());
    assert!(!svg::tree(&source, &fonts::Fonts::default()).unwrap().root().has_children());
}

#[test]
fn an_svg_that_is_not_well_formed_is_read_as_scratch_reads_it() {
    let clean = prepare(&[square("<path d='M0 0h19v19z'/>")], &needs(true, false));
    for source in [
        "\u{feff}<?xml version='1.0'?>\r\n<svg viewBox='0 0 40 40'>\r\n<path d='M0 0h19v19z'/></svg>\r\n",
        "<svg xmlns:x='&ns_extend;' x:y='1' viewbox='0 0 40 40'><svg:path d='M0 0h19v19z'/></svg>",
        "<svg viewBox='0 0 40 40'><title>A & B&nbsp;\u{1}</title><g><path d='M0 0h19v19z'/></svg>",
    ] {
        let loose = prepare(&[costume(source, Some([5.0, 6.0]), 1.0)], &needs(true, false));
        assert_eq!((&loose.warnings, &loose.shapes), (&clean.warnings, &clean.shapes), "{source}");
    }
}

#[test]
fn what_cannot_be_used_becomes_a_placeholder_with_its_cause() {
    let missing = Costume { bytes: None, ..square("") };
    let looks = [
        missing.clone(),
        missing,
        costume("neither", None, 1.0),
        costume(&png(9, 9)[..40], None, 1.0),
        square(&"<g>".repeat(svg::DEEPEST)),
        square(
            "<pattern id='a' width='1e6' height='1e6' patternUnits='userSpaceOnUse'>\
             <path d='M0 0h9v9z'/></pattern><path d='M0 0h9v9z' fill='url(#a)'/>",
        ),
    ];
    let Costumes { images, warnings, .. } = prepare(&looks, &needs(true, false));
    assert!(images[0].iter().all(|image| image.center == [64.0; 2] && image.extension == "svg"));
    let causes = warnings.iter().map(|warning| warning.message.split_once(": ").unwrap().1);
    let expected = [
        "its file is missing, as is that of one more costume",
        "its file is not an SVG, PNG, JPEG, GIF, WebP or BMP image",
        "its file is damaged",
        "its elements are nested more than 200 deep",
        "it has more than 33554432 pixels",
    ];
    assert_eq!(Vec::from_iter(causes), expected);
}

#[test]
fn a_bitmap_has_its_size_by_its_resolution() {
    let bounds = |resolution| {
        bounds(prepare(&[costume(png(20, 8), None, resolution)], &needs(true, false)).shapes)
    };
    assert_eq!([bounds(1.0), bounds(2.0)], [[-9.5, 9.5, -3.5, 3.5], [-4.5, 4.5, -1.5, 1.5]]);
}

#[test]
fn a_costume_whose_outline_is_not_needed_is_its_rectangle() {
    let look = [square("<path d='M0 0h10v10H0z'/>")];
    let [plain, outlined] = [false, true].map(|touch| prepare(&look, &needs(touch, false)).shapes);
    assert!(plain.len() < 40);
    assert_eq!(
        [bounds(plain), bounds(outlined)],
        [[-4.5, 34.5, -33.5, 5.5], [-4.5, 5.5, -4.5, 5.5]]
    );
}

#[test]
fn a_huge_svg_is_drawn_at_a_lower_level() {
    let look = svg("viewBox='0 0 100000 100000'", "<path d='M0 0h50000v50000H0z'/>");
    let (mut core, call) = runtime(prepare(&[look], &needs(true, false)).shapes);
    let hits = [40_000.0, 60_000.0].map(|x| call(&mut core, "touching_point", &[0.0, x, -100.0]));
    assert_eq!(hits, [1.0, 0.0]);
}

#[test]
fn too_many_pixels_in_all_are_refused() {
    let look = |n| svg("viewBox='0 0 2800 2800'", &format!("<!-- {n} -->"));
    let looks = Vec::from_iter((0..600).map(look));
    let refusal = costumes(&[("Cat", &looks)], &needs(true, true)).err().unwrap();
    assert_eq!(refusal.code, "TooManyPixels");
    assert!(costumes(&[("Cat", &looks)], &needs(false, false)).is_ok());
}

#[test]
fn no_number_in_an_svg_breaks_the_build() {
    let template = "<g transform='scale(S)' opacity='.5'><circle r='N'/><rect width='N' height='9'/>\
        <path d='M0 0C1 N N 9 5 5L9 N' stroke='red' stroke-width='N' stroke-linejoin='round' \
        stroke-dasharray='S'/></g>";
    let numbers = ["0", "1e-30", "-3", "2", "1e9", "3e38"];
    let pairs = numbers.iter().flat_map(|scale| numbers.map(|number| (scale, number)));
    let looks =
        pairs.map(|(scale, number)| square(&template.replace('S', scale).replace('N', number)));
    let Costumes { shapes, warnings, .. } = prepare(&Vec::from_iter(looks), &needs(true, true));
    assert_eq!(warnings, []);
    let (mut core, call) = runtime(shapes);
    call(&mut core, "body_costume", &[0.0, 21.0]);
    assert_eq!(call(&mut core, "touching_point", &[0.0, -4.0, 5.0]), 1.0);
}

#[test]
fn a_size_keeps_the_limit_of_the_costume_that_it_was_set_in() {
    let scales = |set| Vec::from_iter(levels::each(set).map(crate::runtime::stage::level_scale));
    let levels = Levels::of_sheet(&[[100.0; 2], [300.0; 2]], &[1000.0], false);
    assert_eq!(scales(levels.possible), [1.0, 2.0, 8.0, 16.0]);
    assert_eq!(scales(Levels::of_sheet(&[[300.0; 2]], &[], true).possible).last(), Some(&2.0));
}

#[test]
fn colours_reach_the_runtime_unchanged() {
    let mut pixmap = Pixmap::new(240, 180).unwrap();
    for (at, pixel) in pixmap.data_mut().chunks_mut(4).enumerate() {
        let (x, y) = (at % 240, at / 240);
        // Bands of flat colour, stripes, a gradient and noise, so that every code is used.
        let red = [7, x * 40, x + y, at * at / 7][y / 45];
        pixel.copy_from_slice(&[red as u8, (red / 3) as u8, 200, 255]);
    }
    let look = costume(pixmap.encode_png().unwrap(), None, 1.0);
    let (mut core, call) = runtime(prepare(&[look], &needs(true, true)).shapes);
    call(&mut core, "stage_configure", &[240.0, 180.0, 1.0]);
    call(&mut core, "stage_draw", &[]);
    assert!(core.mailbox[8..] == *pixmap.data());
}

#[test]
fn scratch_2_text_hangs_from_its_transform_in_todays_font() {
    let old =
        "<svg viewBox='0 0 9 9'><text x='7' font-size='22' font-family='Gloria'>a\nb</text></svg>";
    let new = String::from_utf8(svg::from_scratch2(old.as_bytes()).unwrap()).unwrap();
    let text = r#"<text font-size="22" font-family="Handwriting" transform=" translate(2 -11)" xml:space="preserve">"#;
    let lines = r#"<tspan x="0" dy="2em">a</tspan><tspan x="0" dy="2em">b</tspan>"#;
    assert_eq!(new, format!("<svg {NAMESPACE}>{text}{lines}</text></svg>"));
    assert_eq!(svg::from_scratch2(&png(1, 1)), None);
}

#[test]
fn a_text_layer_is_drawn_over_the_corner_of_its_base() {
    let base = Pixmap::new(3, 1).unwrap().encode_png().unwrap();
    let merged = Pixmap::decode_png(&bitmap::with_text_layer(&base, &png(2, 2)).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(merged.pixels().iter().map(|pixel| pixel.alpha())), [255, 255, 0]);
}

fn refusal(content: &str) -> Option<String> {
    let looks = [square(content)];
    let needs = Needs { resizes: vec![true], ..needs(true, true) };
    let refusal = costumes(&[("Cat", &looks)], &needs).err()?;
    assert_eq!((refusal.code, refusal.sprite.as_deref()), (Code::TooComplex.into(), Some("Cat")));
    Some(refusal.message)
}

#[test]
fn a_costume_that_takes_too_much_work_is_refused() {
    let dashed = |dash| format!("<path d='M0 0h40v40z' stroke='red' stroke-dasharray='{dash}'/>");
    assert_eq!(refusal(&dashed("0.5")), None);
    let filtered = |step| {
        let inner = format!(
            "<svg viewBox='0 0 40 40'><filter id='f'>{step}</filter>\
             <path d='M0 0h40v40z' filter='url(#f)'/></svg>"
        );
        let data =
            percent_encoding::utf8_percent_encode(&inner, percent_encoding::NON_ALPHANUMERIC);
        format!("<image width='40' height='40' href='data:image/svg+xml,{data}'/>")
    };
    for content in [
        dashed("0.0001"),
        dashed("0.01").repeat(100),
        filtered("<feTurbulence baseFrequency='.1' numOctaves='9999'/>"),
        filtered("<feMorphology radius='30' operator='dilate'/>"),
        format!("<path d='M0 0h40v40z' style='filter:{}'/>", "blur(9px) ".repeat(900)),
        "<path d='M0 0h40v40z' opacity='.5' stroke='red'/>".repeat(3000),
    ] {
        let expected = "the costume \"look\" is too complex to draw: its shapes, dashes, layers and \
                        filters take more than 1073741824 steps";
        assert_eq!(refusal(&content).as_deref(), Some(expected), "{content:.200}");
    }
}

#[test]
fn a_costume_with_many_layers_is_drawn_smaller_before_it_is_refused() {
    let layers = "<g opacity='.99'>".repeat(20);
    let content = format!("{layers}<path d='M0 0h9v9z M2800 2800h-9v-9z'/>");
    let shapes = prepare(&[svg("viewBox='0 0 2800 2800'", &content)], &needs(true, true)).shapes;
    let (mut core, call) = runtime(shapes);
    assert_eq!(call(&mut core, "touching_point", &[0.0, 1.0, 4.0]), 1.0);
}

#[test]
fn missing_letters_get_one_warning() {
    let looks =
        ["ゴール", "Goal", "مرحبا"].map(|text| square(&format!("<text y='20'>{text}</text>")));
    let warnings = prepare(&looks, &needs(false, false)).warnings;
    let expected = "the costume \"look\" has letters that no font has, such as \"ゴルー\", as does one more costume";
    assert_eq!(Vec::from_iter(warnings.iter().map(|it| &it.message)), [expected]);
}

/// Two pixels wide, with red and green in the first row that is stored and blue and white in the next.
fn bmp(bits: u16, height: i32) -> Vec<u8> {
    let row = |pixels: [[u8; 4]; 2]| {
        let mut row = pixels.map(|pixel| pixel[..usize::from(bits / 8)].to_vec()).concat();
        row.resize(8, 0);
        row
    };
    let numbers = [70, 0, 54, 40, 2, height, i32::from(bits) << 16 | 1, 0, 16, 0, 0, 0, 0];
    let rows = [[[0, 0, 255, 0], [0, 255, 0, 0]], [[255, 0, 0, 0], [255, 255, 255, 0]]].map(row);
    [b"BM".to_vec(), numbers.map(i32::to_le_bytes).concat(), rows.concat()].concat()
}

#[test]
fn a_bmp_is_read_in_either_order_of_rows() {
    let (red_green, blue_white) =
        ([255, 0, 0, 255, 0, 255, 0, 255], [0, 0, 255, 255, 255, 255, 255, 255]);
    for bits in [24, 32] {
        for (height, rows) in [(2, [blue_white, red_green]), (-2, [red_green, blue_white])] {
            let bytes = bmp(bits, height);
            let bitmap = bitmap::Bitmap::inspect(&bytes, false).unwrap().unwrap();
            assert_eq!(bitmap.decode(&bytes).unwrap().data(), rows.concat(), "{bits} {height}");
            assert_eq!(image(costume(&bytes, None, 2.0)).extension, "bmp");
        }
    }
}

#[test]
fn each_kind_of_png_decodes_as_the_painter_would_decode_it() {
    use ::png::BitDepth::{Eight, Sixteen};
    use ::png::ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    for color in [Grayscale, GrayscaleAlpha, Rgb, Rgba] {
        for (depth, width) in [(Eight, 256), (Sixteen, 128)] {
            let samples = (0..256 * color.samples()).map(|at| (at / color.samples() * 7) as u8);
            let mut bytes = Vec::new();
            let mut encoder = ::png::Encoder::new(&mut bytes, width, 1);
            encoder.set_color(color);
            encoder.set_depth(depth);
            encoder.write_header().unwrap().write_image_data(&Vec::from_iter(samples)).unwrap();
            let bitmap = bitmap::Bitmap::inspect(&bytes, false).unwrap().unwrap();
            assert_eq!(bitmap.decode(&bytes).unwrap(), Pixmap::decode_png(&bytes).unwrap());
        }
    }
}
