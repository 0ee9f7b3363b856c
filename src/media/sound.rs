//! Sounds, in formats that browsers decode.

mod wav;

use std::io::Cursor;

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS};
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataOptions;

use crate::project::Sound;

/// What a replay knows of a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub samples: f64,
    /// Samples a second.
    pub rate: f64,
}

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
        ([b'R', b'I', b'F', b'F', ..] | [b'R', b'F', b'6', b'4', ..], _) => {
            let bytes = without_adpcm(&wav::mended(bytes)?)?;
            return Some(Prepared { extension: "wav", bytes });
        }
        ([b'O', b'g', b'g', b'S', ..], _) => "ogg",
        ([b'f', b'L', b'a', b'C', ..], _) => "flac",
        ([_, _, _, _, b'f', b't', b'y', b'p', ..], _) => "m4a",
        (_, [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..]) => "mp3",
        _ => return None,
    };
    Some(Prepared { extension, bytes: bytes.to_vec() })
}

/// As saved, which is what a recorded replay goes by. Some tools save none, and then the file says.
pub fn length(sound: &Sound) -> Length {
    let unsaved = sound.bytes.as_deref().filter(|_| sound.sample_count == 0.0);
    let measured = unsaved.and_then(measure).filter(|length| length.samples > 0.0);
    measured.unwrap_or(Length { samples: sound.sample_count, rate: sound.rate })
}

/// The length of the sound in a file. It is counted, since a header may lack it or be wrong.
pub fn measure(bytes: &[u8]) -> Option<Length> {
    let mended = wav::mended(bytes);
    let mut reader = open(mended.as_deref().unwrap_or(bytes))?;
    let track = reader.default_track(TrackType::Audio)?;
    let (id, unit) = (track.id, track.time_base?);
    let mut ticks = 0.0;
    while let Ok(Some(packet)) = reader.next_packet() {
        if packet.track_id == id {
            ticks += packet.dur.get() as f64;
        }
    }
    Some(Length { samples: ticks * f64::from(unit.numer.get()), rate: unit.denom.get().into() })
}

fn open(bytes: &[u8]) -> Option<Box<dyn FormatReader + '_>> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (format, metadata) = (FormatOptions::default(), MetadataOptions::default());
    symphonia::default::get_probe().probe(&Hint::new(), source, format, metadata).ok()
}

/// A WAV file as it is or, if it holds ADPCM, as PCM.
fn without_adpcm(wav: &[u8]) -> Option<Vec<u8>> {
    // Browsers read some encodings that symphonia does not, such as MP3 inside a WAV file.
    let Some(mut reader) = open(wav) else { return Some(wav.to_vec()) };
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
    wav::pcm(&samples, format.channels?.count().try_into().ok()?, format.sample_rate?)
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
        assert_eq!(prepared(&adpcm()).map(|sound| sound.bytes), wav::pcm(&samples, 1, 22050));
    }

    #[test]
    fn what_browsers_decode_is_kept() {
        let wav = wav::pcm(&[1, -1, 2, -2], 2, 48000).unwrap();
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
    fn a_length_is_counted_from_the_samples() {
        let stereo = wav::pcm(&[0; 6000], 2, 8000).unwrap();
        // An MPEG-1 frame of layer 3, at 32 kbit/s and 48 kHz, has 96 bytes and 1,152 samples.
        let frames = [b"\xff\xfb\x14\xc0".as_slice(), &[0; 92]].concat().repeat(50);
        let tagged = [b"ID3\x04\0\0\0\0\0\x10".as_slice(), &[0; 16], &frames].concat();
        for (bytes, samples, rate) in [
            (&*stereo, 3000.0, 8000.0),
            (&stereo[..4044], 1000.0, 8000.0),
            (&adpcm(), 9.0, 22050.0),
            (&frames, 57600.0, 48000.0),
            (&tagged, 57600.0, 48000.0),
        ] {
            assert_eq!(measure(bytes), Some(Length { samples, rate }));
        }
        assert_eq!(measure(b"<svg/>"), None);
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
                prop_assert!(sound.bytes.starts_with(b"RIFF") && sound.bytes.len() >= 42);
            }
            prop_assert!(measure(&bytes).is_none_or(|length| length.rate > 0.0));
        }
    }
}
