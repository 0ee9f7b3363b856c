//! The one thing that the analyses need to know of a costume before it is drawn.

use quick_xml::Reader;
use quick_xml::events::Event;
use svgtypes::NumberListParser;

use crate::project::Costume;

/// Whether the costume is sure to have a width or a height that is neither tiny nor huge. This reads
/// only the start of the file, and gives false where that does not tell.
pub fn has_ordinary_size(costume: &Costume) -> bool {
    let Some(bytes) = &costume.bytes else { return true };
    let side = match imagesize::blob_size(bytes) {
        Ok(pixels) => Some(pixels.width.max(pixels.height) as f64 / costume.resolution),
        Err(_) => longer_side_of_view_box(bytes),
    };
    side.is_some_and(|side| (0.01..=1e6).contains(&side))
}

fn longer_side_of_view_box(svg: &[u8]) -> Option<f64> {
    let mut reader = Reader::from_reader(svg);
    let root = loop {
        let event = reader.read_event().ok().filter(|event| *event != Event::Eof)?;
        if let Event::Start(root) | Event::Empty(root) = event {
            break root;
        }
    };
    let view_box = root.try_get_attribute("viewBox").ok()??;
    let numbers = NumberListParser::from(&*view_box.value).collect::<Result<Vec<_>, _>>().ok()?;
    let [x, y, width, height] = numbers[..] else { return None };
    (x.abs().max(y.abs()) <= 1e6 && width.min(height) >= 0.0).then(|| width.max(height))
}
