//! Reads WAV and Ogg Vorbis, on symphonia.

use std::fmt::Display;
use std::io::Cursor;

use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::playback::{check_length, valid_level};
use crate::base::limits::MAX_SAMPLE_RATE;
use crate::base::{Error, Result};

/// The sample rate, and the left and right samples.
type Decoded = (u32, Vec<[f32; 2]>);

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded> {
    check_wav_channels(bytes)?;
    // For damage that no check foresees.
    std::panic::catch_unwind(|| read(bytes)).unwrap_or_else(|_| Err(damaged("the decoder panicked")))
}

fn read(bytes: &[u8]) -> Result<Decoded> {
    let unknown = |cause| Error::new(format!("the sound is damaged, or is not WAV or Ogg Vorbis ({cause})"));
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut file = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unknown)?;
    let track = file.default_track(TrackType::Audio);
    let (track, codec) = track
        .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
        .ok_or_else(|| damaged("it has no audio track"))?;
    let rate = codec.sample_rate.unwrap_or(0);
    if !(1..=MAX_SAMPLE_RATE).contains(&rate) {
        return Err(damaged(format!("its sample rate is {rate}")));
    }
    let (track, promised) = (track.id, track.num_frames.ok_or_else(|| damaged("its length is missing"))?);
    check_length(promised)?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(unknown)?;

    let (mut samples, mut block) = (Vec::new(), Vec::<f32>::new());
    while let Some(packet) = file.next_packet().map_err(damaged)? {
        if packet.track_id != track {
            continue;
        }
        let decoded = decoder.decode(&packet).map_err(damaged)?;
        let channels = decoded.num_planes();
        check_channels(channels)?;
        // A header can promise less than follows it.
        check_length((samples.len() + decoded.frames()) as u64)?;
        decoded.copy_to_vec_interleaved(&mut block);
        samples.extend(block.chunks(channels).map(|all| [all[0], all[channels - 1]].map(valid_level)));
    }
    // symphonia skips the pages of an Ogg file that fail their checksum, and says nothing.
    if (samples.len() as u64) < promised {
        return Err(damaged("part of it is missing"));
    }
    Ok((rate, samples))
}

/// symphonia computes with a WAV file's channels before it checks them, which overflows in a debug build.
fn check_wav_channels(bytes: &[u8]) -> Result {
    let mut chunks = bytes.strip_prefix(b"RIFF").and_then(|rest| rest.get(8..)).unwrap_or_default();
    while let Some((&[name @ .., a, b, c, d], body)) = chunks.split_first_chunk::<8>() {
        if let (b"fmt ", Some(format)) = (&name, body.first_chunk::<24>()) {
            check_channels(u16::from_le_bytes([format[2], format[3]]).into())?;
            if matches!(format, [0xfe, 0xff, .., 0x80..=0xff]) {
                return Err(damaged("it names an unknown speaker"));
            }
        } else if &name == b"data" {
            break;
        }
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        chunks = body.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Ok(())
}

fn check_channels(channels: usize) -> Result {
    if (1..=2).contains(&channels) { Ok(()) } else { Err(Error::new("the sound is not mono or stereo")) }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the sound is damaged: {cause}"))
}
