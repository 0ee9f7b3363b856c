//! Sounds, in formats that browsers decode.

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS};
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::WavReader;

use crate::project::Sound;

#[derive(Debug, PartialEq, Eq)]
pub struct Prepared {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

/// The file to ship for a sound, or `None` if it is missing or holds no sound.
pub fn prepare(sound: &Sound) -> Option<Prepared> {
    let bytes = sound.bytes.as_deref()?;
    // Some encoders pad the start of an MP3 file.
    let start = bytes.iter().position(|&byte| byte != 0)?;
    let extension = match (bytes, &bytes[start..]) {
        ([b'R', b'I', b'F', b'F', ..], _) => {
            return Some(Prepared { extension: "wav", bytes: without_adpcm(bytes)? });
        }
        ([b'O', b'g', b'g', b'S', ..], _) => "ogg",
        ([b'f', b'L', b'a', b'C', ..], _) => "flac",
        ([_, _, _, _, b'f', b't', b'y', b'p', ..], _) => "m4a",
        (_, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..]) => "mp3",
        _ => return None,
    };
    Some(Prepared { extension, bytes: bytes.to_vec() })
}

/// A WAV file as it is or, if it holds ADPCM, as PCM.
fn without_adpcm(wav: &[u8]) -> Option<Vec<u8>> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(wav)), Default::default());
    let mut reader = WavReader::try_new(source, FormatOptions::default()).ok()?;
    let format = reader.default_track(TrackType::Audio)?.codec_params.as_ref()?.audio()?.clone();
    if ![CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS].contains(&format.codec) {
        return Some(wav.to_vec());
    }

    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(&format, &AudioDecoderOptions::default())
        .ok()?;
    let (mut samples, mut block) = (Vec::new(), Vec::<i16>::new());
    // A file that was cut short plays as far as it goes.
    while let Ok(Some(packet)) = reader.next_packet() {
        decoder.decode(&packet).ok()?.copy_to_vec_interleaved(&mut block);
        samples.extend_from_slice(&block);
    }
    pcm_wav(&samples, format.channels?.count().try_into().ok()?, format.sample_rate?)
}

fn pcm_wav(samples: &[i16], channels: u16, rate: u32) -> Option<Vec<u8>> {
    const PCM: u16 = 1;
    let length = u32::try_from(size_of_val(samples)).ok()?;
    let frame = channels.checked_mul(2)?;
    let mut wav = [
        b"RIFF".as_slice(),
        &length.checked_add(36)?.to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &PCM.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &rate.checked_mul(frame.into())?.to_le_bytes(),
        &frame.to_le_bytes(),
        &16_u16.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
    ]
    .concat();
    wav.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    Some(wav)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn prepared(bytes: &[u8]) -> Option<Prepared> {
        let bytes = Some(bytes.into());
        prepare(&Sound { name: "pop".into(), bytes, sample_count: 0.0, rate: 22050.0 })
    }

    /// One block of nine samples: 100, and then the codes 7, 0, 8 and five times 0.
    fn adpcm() -> Vec<u8> {
        let format = b"\x11\0\x01\0\x22\x56\0\0\0\0\0\0\x08\0\x04\0\x02\0\x09\0";
        let block = [100, 0, 0, 0, 0x07, 0x08, 0, 0];
        [b"RIFF\x30\0\0\0WAVEfmt \x14\0\0\0".as_slice(), format, b"data\x08\0\0\0", &block].concat()
    }

    #[test]
    fn adpcm_becomes_pcm() {
        // The step starts at 7, and code 7 adds 15/8 of it. Then it falls from 16, and each of
        // the other codes adds or takes an eighth.
        let samples = [100, 113, 115, 114, 115, 116, 117, 118, 119];
        assert_eq!(prepared(&adpcm()).map(|sound| sound.bytes), pcm_wav(&samples, 1, 22050));
    }

    #[test]
    fn what_browsers_decode_is_kept() {
        let wav = pcm_wav(&[1, -1, 2, -2], 2, 48000).unwrap();
        let files: [(&str, &[u8]); 5] = [
            ("wav", &wav),
            ("mp3", b"ID3\x04"),
            ("mp3", b"\0\0\xff\xfb\x90"),
            ("ogg", b"OggS\0"),
            ("m4a", b"\0\0\0\x18ftypM4A "),
        ];
        for (extension, bytes) in files {
            assert_eq!(prepared(bytes), Some(Prepared { extension, bytes: bytes.to_vec() }));
        }
    }

    #[test]
    fn what_is_no_sound_is_refused() {
        for bytes in [b"".as_slice(), b"<svg/>", b"\xff\xd8\xff", b"RIFF\x04\0\0\0WEBP"] {
            assert_eq!(prepared(bytes), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_damaged_file_gives_a_whole_one_or_none(
            damage in prop::collection::vec((4..56_usize, prop_oneof![0..5_u8, any::<u8>()]), 1..4),
        ) {
            let mut bytes = adpcm();
            for (place, byte) in damage {
                bytes[place] = byte;
            }
            if let Some(sound) = prepared(&bytes) {
                prop_assert!(sound.bytes.starts_with(b"RIFF") && sound.bytes.len() >= 44);
            }
        }
    }
}
