use std::fmt;
use std::path::Path;

use super::engine::Samples;
use super::playback::{
    Playback, SAMPLE_RATE, check_length, valid_level, valid_pitch, valid_seconds, valid_volume,
};
use crate::base::limits::{MAX_SAMPLE_RATE, MAX_SOUND_SAMPLES};
use crate::base::{Error, Result, files};

/// Decoded samples, and how to play them. Clones share the samples, so they cost next to nothing.
///
/// ```
/// use halfcart::{Mixer, Sound};
///
/// let beep = Sound::from_fn(0.2, |t| (t * 880.0 * std::f32::consts::TAU).sin() * (0.2 - t));
/// let mut mixer = Mixer::new();
/// mixer.play(&beep);
/// mixer.play(&beep.pitch(1.5).volume(0.5).pan(-1.0));
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(super) samples: Samples,
    pub(super) playback: Playback,
}

impl Sound {
    /// Reads a mono or stereo WAV or Ogg Vorbis file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), |bytes| Self::from_bytes(&bytes))
    }

    /// Decodes the bytes of a mono or stereo WAV or Ogg Vorbis file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Samples::decode(bytes).map(Self::new)
    }

    /// A mono sound from samples between -1 and 1, at `sample_rate` hertz.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self> {
        Self::from_stereo_samples(sample_rate, samples.into_iter().map(|sample| [sample; 2]))
    }

    /// A stereo sound from left and right samples between -1 and 1, at `sample_rate` hertz.
    pub fn from_stereo_samples(
        sample_rate: u32,
        samples: impl IntoIterator<Item = [f32; 2]>,
    ) -> Result<Self> {
        let samples = samples.into_iter();
        if !(1..=MAX_SAMPLE_RATE).contains(&sample_rate) {
            return Err(Error::new(format!(
                "the sample rate {sample_rate} is not from 1 to {MAX_SAMPLE_RATE}"
            )));
        }
        check_length(samples.size_hint().0 as u64)?;
        let samples =
            Samples::new(sample_rate, samples.take(MAX_SOUND_SAMPLES + 1).map(|s| s.map(valid_level)));
        check_length(samples.count() as u64).map(|()| Self::new(samples))
    }

    /// Synthesises a mono sound. `wave` gets each time in seconds, in order, and gives a sample between
    /// -1 and 1.
    pub fn from_fn(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Self {
        let rate = f64::from(SAMPLE_RATE);
        let count = ((f64::from(seconds) * rate).round() as usize).min(MAX_SOUND_SAMPLES);
        let samples = (0..count).map(|index| [valid_level(wave((index as f64 / rate) as f32)); 2]);
        Self::new(Samples::new(SAMPLE_RATE, samples))
    }

    fn new(samples: Samples) -> Self {
        Self { samples, playback: Playback::default() }
    }

    /// The length in seconds, at a pitch of 1. Without the `sound` feature a file is not decoded, and has 0.
    pub fn duration(&self) -> f32 {
        (self.samples.count() as f64 / f64::from(self.samples.rate())) as f32
    }

    /// This sound with its amplitude multiplied by `volume`, from 0 to 16. The default is 1.
    #[must_use]
    pub fn volume(&self, volume: f32) -> Self {
        self.with(Playback { volume: valid_volume(volume), ..self.playback })
    }

    /// This sound at another speed, from 1/16 to 16: 2 is an octave higher. The default is 1.
    #[must_use]
    pub fn pitch(&self, pitch: f32) -> Self {
        self.with(Playback { pitch: valid_pitch(pitch), ..self.playback })
    }

    /// This sound placed between the left, -1, and the right, 1. The default is 0.
    #[must_use]
    pub fn pan(&self, pan: f32) -> Self {
        self.with(Playback { pan: valid_level(pan), ..self.playback })
    }

    /// This sound rising from silence over its first `seconds`.
    #[must_use]
    pub fn fade_in(&self, seconds: f32) -> Self {
        self.with(Playback { fade_in: valid_seconds(seconds), ..self.playback })
    }

    /// This sound repeating, without a gap, until it is stopped.
    #[must_use]
    pub fn looped(&self) -> Self {
        self.with(Playback { looped: true, ..self.playback })
    }

    fn with(&self, playback: Playback) -> Self {
        Self { samples: self.samples.clone(), playback }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Sound").field("duration", &self.duration()).field("playback", &self.playback).finish()
    }
}
