//! Decoding and mixing, on kira. `silent.rs` stands in for this file without the `sound` feature.

use std::convert::Infallible;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::sound::{FromFileError, PlaybackState};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Frame, Tween};

use super::playback::{MAX_SAMPLE_RATE, MAX_SOUND_SAMPLES, MAX_VOICES, Playback, SAMPLE_RATE, valid_level};
use super::speaker::Speaker;
use crate::base::{Error, Result};

/// Shared stereo samples.
#[derive(Clone)]
pub(super) struct Samples {
    rate: u32,
    frames: Arc<[Frame]>,
}

impl Samples {
    pub fn new(rate: u32, samples: impl Iterator<Item = [f32; 2]>) -> Self {
        Self { rate, frames: samples.map(|[left, right]| Frame::new(left, right)).collect() }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        // In a debug build, the decoder's arithmetic overflows on some damaged headers.
        std::panic::catch_unwind(|| Self::decode_unguarded(bytes))
            .unwrap_or_else(|_| Err(Error::new("the sound is damaged: its header makes no sense")))
    }

    fn decode_unguarded(bytes: &[u8]) -> Result<Self> {
        let promised = promised_length(bytes);
        if promised.is_some_and(|length| length > MAX_SOUND_SAMPLES) {
            return Err(Error::new(format!(
                "the sound is longer than the limit of {MAX_SOUND_SAMPLES} samples"
            )));
        }
        let data = StaticSoundData::from_cursor(Cursor::new(bytes)).map_err(|error| match error {
            FromFileError::UnsupportedChannelConfiguration => Error::new("the sound is not mono or stereo"),
            _ => Error::new(format!("the sound is damaged, or is not WAV or Ogg Vorbis ({error})")),
        })?;
        // The decoder skips the pages of an Ogg file that fail their checksum, and says nothing. The last
        // page holds the length.
        if promised.is_none_or(|length| data.frames.len() < length) {
            return Err(Error::new("the sound is damaged: part of it is missing"));
        }
        if !(1..=MAX_SAMPLE_RATE).contains(&data.sample_rate) {
            return Err(Error::new(format!("the sound is damaged: its sample rate is {}", data.sample_rate)));
        }
        let samples = data.frames.iter().map(|frame| [frame.left, frame.right].map(valid_level));
        Ok(Self::new(data.sample_rate, samples))
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn count(&self) -> usize {
        self.frames.len()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.rate == other.rate && (Arc::ptr_eq(&self.frames, &other.frames) || self.frames == other.frames)
    }
}

/// How many samples a file says that it has.
fn promised_length(bytes: &[u8]) -> Option<usize> {
    let stream = kira::sound::streaming::StreamingSoundData::from_cursor(Cursor::new(bytes.to_vec()));
    stream.ok().map(|stream| stream.num_frames())
}

/// A backend that only hands over kira's renderer, so that we decide who runs it.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// A track for effects and one for music.
pub(super) struct Engine {
    manager: AudioManager<Handover>,
    tracks: [TrackHandle; 2],
    speaker: Option<Speaker>,
}

impl Engine {
    pub fn new() -> Self {
        let Ok(mut manager) = AudioManager::new(AudioManagerSettings::default());
        // Voices that have been stopped keep their place until they have faded.
        let track = || TrackBuilder::new().sound_capacity(4 * MAX_VOICES);
        let tracks =
            [(); 2].map(|()| manager.add_sub_track(track()).expect("a new manager has room for tracks"));
        Self { manager, tracks, speaker: None }
    }

    /// Sends the mix to the sound device from now on.
    pub fn connect_speaker(&mut self) {
        if let Some(renderer) = self.manager.backend_mut().0.take() {
            self.speaker = Some(Speaker::start(renderer));
        }
    }

    /// Mixes the next samples, unless the speaker does.
    pub fn mix(&mut self, samples: &mut [[f32; 2]]) {
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(samples.as_flattened_mut(), 2);
        }
    }

    pub fn play(&mut self, samples: &Samples, playback: Playback, is_music: bool) -> Option<Playing> {
        // kira would never return from a loop of no length.
        if samples.frames.is_empty() {
            return None;
        }
        let mut settings = StaticSoundSettings::new()
            .volume(decibels(playback.volume))
            .playback_rate(f64::from(playback.pitch))
            .panning(playback.pan)
            .fade_in_tween((playback.fade_in > 0.0).then(|| fade(0.0, 1.0, playback.fade_in)));
        if playback.looped {
            settings = settings.loop_region(..);
        }
        let data = StaticSoundData {
            sample_rate: samples.rate,
            frames: samples.frames.clone(),
            settings,
            slice: None,
        };
        self.tracks[usize::from(is_music)].play(data).ok().map(Playing)
    }

    pub fn set_master_volume(&mut self, from: f32, to: f32, seconds: f32) {
        self.manager.main_track().set_volume(decibels(to), fade(from, to, seconds));
    }

    pub fn set_track_volume(&mut self, is_music: bool, from: f32, to: f32, seconds: f32) {
        self.tracks[usize::from(is_music)].set_volume(decibels(to), fade(from, to, seconds));
    }
}

/// A sound that has been started.
pub(super) struct Playing(StaticSoundHandle);

impl Playing {
    pub fn has_ended(&self) -> bool {
        self.0.state() == PlaybackState::Stopped
    }

    pub fn set_volume(&mut self, from: f32, to: f32, seconds: f32) {
        self.0.set_volume(decibels(to), fade(from, to, seconds));
    }

    pub fn set_pitch(&mut self, pitch: f32, seconds: f32) {
        self.0.set_playback_rate(f64::from(pitch), glide(seconds));
    }

    pub fn set_pan(&mut self, pan: f32, seconds: f32) {
        self.0.set_panning(pan, glide(seconds));
    }

    pub fn pause(&mut self) {
        self.0.pause(glide(0.0));
    }

    pub fn resume(&mut self) {
        self.0.resume(glide(0.0));
    }

    pub fn stop(&mut self, seconds: f32) {
        self.0.stop(fade(1.0, 0.0, seconds));
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

/// Even a change with no length is spread over one of kira's buffers, so it does not click.
fn glide(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

/// kira fades evenly in decibels, which would leave a hole in the middle of a cross-fade. This curve
/// lingers at the loud end instead.
fn fade(from: f32, to: f32, seconds: f32) -> Tween {
    Tween { easing: if to > from { Easing::OutPowi(3) } else { Easing::InPowi(3) }, ..glide(seconds) }
}
