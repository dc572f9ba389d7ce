//! How a sound is played, and the range of each setting.

use crate::base::limits::MAX_SOUND_SAMPLES;
use crate::base::{Error, Result};

/// The rate at which sound is mixed, in hertz.
pub(super) const SAMPLE_RATE: u32 = 48_000;

/// The settings that a voice starts with. All are within range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Playback {
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub fade_in: f32,
    pub looped: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, fade_in: 0.0, looped: false }
    }
}

pub(super) fn check_length(samples: u64) -> Result {
    if samples > MAX_SOUND_SAMPLES as u64 {
        return Err(Error::new(format!("the sound is longer than the limit of {MAX_SOUND_SAMPLES} samples")));
    }
    Ok(())
}

pub(super) fn valid_volume(volume: f32) -> f32 {
    if volume.is_nan() { 0.0 } else { volume.clamp(0.0, 16.0) }
}

pub(super) fn valid_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) }
}

/// A pan or a sample: from -1 to 1.
pub(super) fn valid_level(level: f32) -> f32 {
    if level.is_nan() { 0.0 } else { level.clamp(-1.0, 1.0) }
}

pub(super) fn valid_seconds(seconds: f32) -> f32 {
    if seconds.is_nan() { 0.0 } else { seconds.clamp(0.0, 3600.0) }
}
