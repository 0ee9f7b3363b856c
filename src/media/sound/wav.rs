//! The chunks of a WAV file. Many programs write their sizes wrongly, and browsers forgive that.

use std::borrow::Cow;

const SHORTEST_FORMAT: usize = 14;

/// The file with sizes that are true, or `None` if it lacks a format or samples.
pub fn mended(wav: &[u8]) -> Option<Cow<'_, [u8]>> {
    let mut rest = wav.get(8..)?.strip_prefix(b"WAVE")?;
    let mut format = None;
    let (size, body) = loop {
        let (size, body) = (size_in(rest)?, &rest[8..]);
        match &rest[..4] {
            b"data" => break (size, body),
            b"fmt " => format = body.get(..size),
            _ => {}
        }
        rest = body.get(size.checked_next_multiple_of(2)?..)?;
    };
    let format = format.filter(|format| format.len() >= SHORTEST_FORMAT)?;
    // A recorder that cannot seek leaves the size at 0, or at the most that it can hold.
    let starts_chunk = |bytes: &[u8]| {
        size_in(bytes).is_some_and(|size| size <= bytes.len() - 8)
            && bytes[..4].iter().all(|byte| (b' '..=b'~').contains(byte))
    };
    let is_unknown = size > body.len() || size == 0 && !starts_chunk(body);
    let samples = if is_unknown { body } else { &body[..size] };
    let end = wav.len() - body.len() + samples.len();
    let is_whole = wav.starts_with(b"RIFF") && samples.len() == size && size_in(wav)? >= end - 8;
    if is_whole { Some(wav.into()) } else { assemble(format, samples).map(Cow::Owned) }
}

/// The size that a chunk's header gives.
fn size_in(chunk: &[u8]) -> Option<usize> {
    u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?).try_into().ok()
}

fn assemble(format: &[u8], samples: &[u8]) -> Option<Vec<u8>> {
    let mut wav = b"RIFF\0\0\0\0WAVE".to_vec();
    for (name, body) in [(b"fmt ", format), (b"data", samples)] {
        wav.extend(name);
        wav.extend(u32::try_from(body.len()).ok()?.to_le_bytes());
        wav.extend(body);
        wav.resize(wav.len().next_multiple_of(2), 0);
    }
    let size = u32::try_from(wav.len() - 8).ok()?;
    wav[4..8].copy_from_slice(&size.to_le_bytes());
    Some(wav)
}

/// A file of 16-bit samples, with the channels interleaved.
pub fn pcm(samples: &[i16], channels: u16, rate: u32) -> Option<Vec<u8>> {
    const PCM: u16 = 1;
    let frame = channels.checked_mul(2)?;
    let format = [
        PCM.to_le_bytes().as_slice(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &rate.checked_mul(frame.into())?.to_le_bytes(),
        &frame.to_le_bytes(),
        &16_u16.to_le_bytes(),
    ]
    .concat();
    let samples: Vec<_> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    assemble(&format, &samples)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_size(mut wav: Vec<u8>, place: usize, size: u32) -> Vec<u8> {
        wav[place..place + 4].copy_from_slice(&size.to_le_bytes());
        wav
    }

    #[test]
    fn wrong_sizes_are_put_right() {
        let right = pcm(&[1, -1, 2, -2], 1, 8000).unwrap();
        let (file, data) = (4, 40);
        for (place, size) in [(file, 36), (file, 0), (file, 8), (data, 0), (data, 100), (data, !0)]
        {
            let wrong = with_size(right.clone(), place, size);
            assert_eq!(mended(&wrong).as_deref(), Some(&*right), "{size} at {place}");
        }
        assert_eq!(mended(&right[..48]).as_deref(), pcm(&[1, -1], 1, 8000).as_deref());
    }

    #[test]
    fn other_chunks_are_not_taken_for_samples() {
        let (empty, tag) = (pcm(&[], 1, 8000).unwrap(), b"LIST\x03\0\0\0abc\0".as_slice());
        let tagged = [&empty[..12], tag, &empty[12..], tag].concat();
        assert_eq!(mended(&tagged).as_deref(), Some(&*empty));
        let whole = with_size(tagged, 4, 60);
        assert_eq!(mended(&whole).as_deref(), Some(&*whole));
    }
}
