//! Mixing, on kira. `silent.rs` stands in for this file without the `sound` feature.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Frame, Tween};

use super::decoder::decode;
use super::playback::{Playback, SAMPLE_RATE};
use super::speaker::Speaker;
use crate::base::Result;
use crate::base::limits::MAX_VOICES;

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
        decode(bytes).map(|(rate, samples)| Self::new(rate, samples.into_iter()))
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
