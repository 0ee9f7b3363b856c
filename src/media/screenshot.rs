//! The last frame of a run as a PNG. The runtime draws the stage, and the bubbles are added here,
//! as only this side has fonts.

use quick_xml::escape::escape;
use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use serde::Deserialize;

use crate::media::fonts::Fonts;
use crate::media::svg;

/// The keyword and the text of a chunk in each picture.
const MARK: (&str, &str) = ("Software", "transpile");
const LINE_HEIGHT: f64 = 16.0;
const LONGEST_LINE: f64 = 170.0;
const SHORTEST_LINE: f64 = 50.0;
const PADDING: f64 = 10.0;
const BORDER: f64 = 2.0;
const RADIUS: f64 = 16.0;
const TAIL: f64 = 12.0;

#[derive(Clone, Debug, Deserialize)]
pub struct Bubble {
    pub text: String,
    pub think: bool,
    /// Of the top of its sprite: left, right, bottom and top.
    pub bounds: [f64; 4],
}

/// `frame` is what `stage_draw` left in the mailbox. `None` when it is anything else.
pub fn png(frame: &[u8], bubbles: &[Bubble]) -> Option<Vec<u8>> {
    let fonts = &Fonts::default();
    let (width, rest) = frame.split_first_chunk()?;
    let (height, pixels) = rest.split_first_chunk()?;
    let size = IntSize::from_wh(u32::from_le_bytes(*width), u32::from_le_bytes(*height))?;
    let mut pixmap = Pixmap::from_vec(pixels.to_vec(), size)?;
    let stage = [size.width(), size.height()].map(f64::from);
    let content: String = bubbles.iter().map(|bubble| draw(bubble, stage, fonts)).collect();
    resvg::render(&parse(&content, fonts)?, Transform::identity(), &mut pixmap.as_mut());
    encode(&pixmap).ok()
}

/// The stage is opaque, so its pixels need not be demultiplied.
fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk(MARK.0.to_owned(), MARK.1.to_owned())?;
    encoder.write_header()?.write_image_data(pixmap.data())?;
    Ok(bytes)
}

/// Whether a picture has the mark that those of release 0.1.0 lack.
pub fn is_marked(picture: &[u8]) -> bool {
    png::Decoder::new(std::io::Cursor::new(picture)).read_info().is_ok_and(|reader| {
        let mut texts = reader.info().uncompressed_latin1_text.iter();
        texts.any(|it| (&*it.keyword, &*it.text) == MARK)
    })
}

fn parse(content: &str, fonts: &Fonts) -> Option<resvg::usvg::Tree> {
    let source = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1' font-family='Sans Serif' \
         font-size='13' fill='#575e75' xml:space='preserve'>{content}</svg>"
    );
    svg::tree(&source, fonts).ok()
}

fn width_of(text: &str, fonts: &Fonts) -> f64 {
    let tree = parse(&format!("<text>{}</text>", escape(text)), fonts);
    tree.and_then(|tree| tree.root().bounding_box()).map_or(0.0, |bounds| bounds.width().into())
}

/// Breaks between words, and within a word that is longer than a line.
fn wrap(text: &str, fonts: &Fonts) -> Vec<String> {
    let fits = |line: &str, more: &str| {
        width_of(format!("{line}{more}").trim_end(), fonts) <= LONGEST_LINE
    };
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let paragraph = paragraph.replace(|c: char| c.is_control() || c >= '\u{fffe}', " ");
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            let parts = match fits("", word) {
                true => vec![word],
                false => word.split_inclusive(|_| true).collect(),
            };
            for part in parts {
                if !line.is_empty() && !fits(&line, part) {
                    lines.push(std::mem::take(&mut line));
                }
                line.push_str(part);
            }
        }
        lines.push(line);
    }
    lines
}

/// To the right of the sprite's top, or to the left if it fits only there.
fn draw(bubble: &Bubble, [stage_width, stage_height]: [f64; 2], fonts: &Fonts) -> String {
    let lines = wrap(&bubble.text, fonts);
    let longest =
        lines.iter().map(|line| width_of(line.trim_end(), fonts)).fold(SHORTEST_LINE, f64::max);
    let (width, height) =
        (longest + 2.0 * PADDING, lines.len() as f64 * LINE_HEIGHT + 2.0 * PADDING);
    let outer = width + 2.0 * BORDER;
    let [left, right] = [0, 1].map(|side| bubble.bounds[side] + stage_width / 2.0);
    let is_on_left = right + outer > stage_width && left > outer;
    let x = if is_on_left { left - outer } else { right }.min(stage_width - outer).max(0.0);
    let y = (stage_height / 2.0 - bubble.bounds[2] - height - TAIL - 2.0 * BORDER).max(0.0);
    let [x, y] = [x, y].map(|side| side.round() + BORDER);

    let tail = match bubble.think {
        true => {
            "<circle cx='16' r='4'/><circle cx='9' cy='7' r='2.3'/><circle cx='2' cy='10' r='1.5'/>"
        }
        false => "<path d='M0-1Q0 5-4 10Q-4 12-2 12Q10 10 17-1Z'/>",
    };
    let shape = format!(
        "<rect width='{width}' height='{height}' rx='{RADIUS}'/>\
         <g transform='translate({RADIUS} {height})'>{tail}</g>"
    );
    let mirror = if is_on_left { format!("matrix(-1 0 0 1 {width} 0)") } else { "scale(1)".into() };
    let text = lines.iter().zip(1..).map(|(line, number)| {
        let baseline = PADDING + f64::from(number) * LINE_HEIGHT - 3.4;
        format!("<text x='{PADDING}' y='{baseline}'>{}</text>", escape(line))
    });
    format!(
        "<g transform='translate({x} {y})'><g transform='{mirror}'>\
         <g stroke='#000' stroke-width='{}' opacity='.15'>{shape}</g><g fill='#fff'>{shape}</g>\
         </g>{}</g>",
        2.0 * BORDER,
        text.collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREY: [u8; 4] = [128, 128, 128, 255];

    /// The first and the last column in which a bubble at this x is white.
    fn columns(text: &str, x: f64) -> [usize; 2] {
        let frame = [[480, 360].map(u32::to_le_bytes).concat(), GREY.repeat(480 * 360)].concat();
        let bubble = Bubble { text: text.into(), think: false, bounds: [x, x, 0.0, 0.0] };
        let pixmap = Pixmap::decode_png(&png(&frame, &[bubble]).unwrap()).unwrap();
        let white = pixmap.pixels().iter().enumerate().filter(|(_, pixel)| pixel.red() == 255);
        let columns = white.map(|(at, _)| at % 480);
        [columns.clone().min().unwrap(), columns.max().unwrap()]
    }

    #[test]
    fn a_bubble_goes_left_only_when_the_right_has_no_room() {
        assert_eq!([columns("Hi", 0.0), columns("Hi", 200.0)], [[242, 311], [368, 437]]);
    }

    #[test]
    fn markup_in_a_bubble_stays_text() {
        let [left, right] = columns("</text>\u{1}<rect width='999' height='9' fill='#fff'/>", 0.0);
        assert!(left == 242 && right < 440);
    }

    #[test]
    fn lines_break_between_words_and_within_a_long_one() {
        let fonts = Fonts::default();
        let lines = wrap(&format!("The quick brown fox jumps over {}", "m".repeat(20)), &fonts);
        assert_eq!(lines[0], "The quick brown fox jumps ");
        assert!(
            lines.len() == 3
                && lines.iter().all(|line| width_of(line.trim(), &fonts) <= LONGEST_LINE)
        );
    }

    #[test]
    fn other_bytes_are_no_frame() {
        assert_eq!(png(&[1, 0, 0, 0, 1, 0, 0, 0, 9], &[]), None);
    }
}
