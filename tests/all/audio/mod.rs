//! Sound, judged by the samples that come out of the mixer.
#![cfg(feature = "sound")]

mod files;
mod mixing;
#[cfg(target_os = "linux")]
mod speaker;

use halfcart::{Mixer, Sound};

/// A sound that holds one level, which makes sums easy to read.
fn level(value: f32, seconds: f32) -> Sound {
    Sound::from_fn(seconds, |_| value)
}

fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<[f32; 2]> {
    mixer.advance(seconds);
    mixer.take_samples()
}

/// The frequency of one side, from how often it rises through zero.
fn hertz(samples: &[[f32; 2]], side: usize) -> f32 {
    let rises = samples.windows(2).filter(|pair| pair[0][side] < 0.0 && pair[1][side] >= 0.0).count();
    rises as f32 * Mixer::SAMPLE_RATE as f32 / samples.len() as f32
}
