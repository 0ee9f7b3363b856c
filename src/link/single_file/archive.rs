//! The files as text that cannot end a tag, and the script that reads them back.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{LzmaOptions, LzmaWriter};

use super::minify;
use crate::link::media_type::media_type;
use crate::syntax::source::Source;

/// Bytes of the archive in one element, which keeps each far below a browser's longest string.
const PIECE: usize = 3 << 20;
/// Bytes. The page unpacks LZMA in JavaScript, which would take too long for more.
const MOST_FOR_LZMA: usize = 512 << 10;

pub struct Entry<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    pub is_imported: bool,
}

pub struct Archive(Vec<u8>);

impl Archive {
    /// `scripts` are the paths of the modules to run, in order.
    pub fn new(entries: &[Entry], scripts: &[String]) -> Self {
        Self(gzip(entries, scripts).expect("writing to memory does not fail"))
    }

    /// It has to stand before the pieces, so that it runs even if they are cut short.
    pub fn loader(&self) -> String {
        let entry = include_str!("unpack.js").replace("ARCHIVE_BYTES", &self.0.len().to_string());
        // The two modules become one plain script, whose braces keep its names out of the page's.
        let lines = entry.lines().filter(|line| !line.starts_with("import "));
        let code =
            include_str!("lzma.js").replace("export ", "") + &Vec::from_iter(lines).join("\n");
        let mut module = Source::parse("", code.as_bytes()).expect("the loader parses").module;
        let code = minify::with_fresh_scopes(|| {
            minify::resolve(&mut module);
            minify::shorten(module, &Default::default())
        });
        format!("<script>{{{code}}}</script>")
    }

    pub fn write_pieces(&self, html: &mut String) {
        html.reserve(self.0.len() / 4 * 5);
        for piece in self.0.chunks(PIECE) {
            html.push_str(r#"<script type="application/gzip">"#);
            html.extend(piece.chunks(4).flat_map(base85));
            html.push_str("</script>\n");
        }
    }
}

/// The contents are a line of JSON, `[scripts, [[path, size, media type, is imported], ...]]`, and
/// then each file's bytes. Their start, which is the code, is packed with LZMA, and has its sizes
/// after and before that in front of it. Gzip packs the rest, and guards all with a checksum.
fn gzip(entries: &[Entry], scripts: &[String]) -> io::Result<Vec<u8>> {
    let row = |it: &Entry| (it.path.to_owned(), it.bytes.len(), it.media_type(), it.is_imported);
    let mut start = serde_json::to_vec(&(scripts, Vec::from_iter(entries.iter().map(row))))?;
    start.push(b'\n');
    let (mut entries, most) = (entries.iter().peekable(), start.len() + MOST_FOR_LZMA);
    while let Some(entry) =
        entries.next_if(|it| it.is_imported && start.len() + it.bytes.len() <= most)
    {
        start.extend(entry.bytes);
    }
    let options = LzmaOptions {
        dict_size: MOST_FOR_LZMA as u32,
        lc: 3,
        lp: 0,
        pb: 0,
        ..LzmaOptions::with_preset(6)
    };
    let mut lzma = LzmaWriter::new_no_header(Vec::new(), &options, false)?;
    lzma.write_all(&start)?;
    let packed = lzma.finish()?;

    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let sizes = [packed.len(), start.len()].map(|size| (size as u32).to_be_bytes());
    gzip.write_all(&[sizes.as_flattened(), &packed].concat())?;
    // This ends a block, so that the packed bytes do not spoil the codes for what follows.
    gzip.flush()?;
    entries.try_for_each(|entry| gzip.write_all(entry.bytes))?;
    gzip.finish()
}

impl Entry<'_> {
    fn media_type(&self) -> &'static str {
        let is_bundle = self.is_imported && !self.path.contains('.');
        media_type(if is_bundle { ".js" } else { self.path })
    }
}

/// Four bytes as five digits from `(` to `|`, with `~` in the place of `<`.
fn base85(bytes: &[u8]) -> [char; 5] {
    let word = u32::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
    [4, 3, 2, 1, 0].map(|place| match (word / 85_u32.pow(place) % 85) as u8 + b'(' {
        b'<' => '~',
        digit => digit as char,
    })
}
