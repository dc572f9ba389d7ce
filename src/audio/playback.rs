//! How a sound is played, and the limits on it.

/// The longest sound, in samples of one channel: 23 minutes at 48 kHz, which takes 512 MB.
pub(crate) const MAX_SOUND_SAMPLES: usize = 1 << 26;

/// The highest sample rate of a sound, in hertz.
pub(crate) const MAX_SAMPLE_RATE: u32 = 768_000;

/// The most effects that play at once. One more ends the oldest.
pub(crate) const MAX_VOICES: usize = 64;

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
