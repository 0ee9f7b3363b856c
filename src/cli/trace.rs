//! Trace files, which are compressed if their name ends in `.gz`.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::input;

fn is_compressed(path: &Path) -> bool {
    input::ends_in(path, &["gz"])
}

pub fn open(path: &Path) -> io::Result<Box<dyn BufRead>> {
    let file = fs::File::open(path)?;
    Ok(match is_compressed(path) {
        true => Box::new(BufReader::new(GzDecoder::new(file))),
        false => Box::new(BufReader::new(file)),
    })
}

pub enum Writer<Sink: Write> {
    /// Not buffered, so that Ctrl-C loses no frame.
    Plain(Sink),
    Gzip(Box<GzEncoder<Sink>>),
}

impl<Sink: Write> Writer<Sink> {
    /// `sink` takes the bytes that belong at `path`.
    pub fn new(path: &Path, sink: Sink) -> Self {
        match is_compressed(path) {
            true => Self::Gzip(GzEncoder::new(sink, Compression::default()).into()),
            false => Self::Plain(sink),
        }
    }

    pub fn add(&mut self, line: &str) -> io::Result<()> {
        match self {
            Self::Plain(sink) => sink.write_all(format!("{line}\n").as_bytes()),
            Self::Gzip(gzip) => writeln!(gzip, "{line}"),
        }
    }

    pub fn finish(self) -> io::Result<Sink> {
        match self {
            Self::Plain(sink) => Ok(sink),
            Self::Gzip(gzip) => gzip.finish(),
        }
    }
}
