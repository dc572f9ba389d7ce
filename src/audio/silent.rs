//! Stands in for `engine.rs` without the `sound` feature: nothing is decoded, and nothing starts.

use super::playback::{Playback, SAMPLE_RATE};
use crate::base::Result;

#[derive(Clone)]
pub(super) struct Samples {
    rate: u32,
    count: usize,
}

impl Samples {
    pub fn new(rate: u32, samples: impl Iterator<Item = [f32; 2]>) -> Self {
        Self { rate, count: samples.count() }
    }

    pub fn decode(_bytes: &[u8]) -> Result<Self> {
        Ok(Self { rate: SAMPLE_RATE, count: 0 })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_same(&self, _other: &Self) -> bool {
        false
    }
}

pub(super) struct Engine;

impl Engine {
    pub fn new() -> Self {
        Self
    }

    pub fn connect_speaker(&mut self) {}

    pub fn mix(&mut self, _samples: &mut [[f32; 2]]) {}

    pub fn play(&mut self, _samples: &Samples, _playback: Playback, _is_music: bool) -> Option<Playing> {
        None
    }

    pub fn set_master_volume(&mut self, _from: f32, _to: f32, _seconds: f32) {}

    pub fn set_track_volume(&mut self, _is_music: bool, _from: f32, _to: f32, _seconds: f32) {}
}

pub(super) enum Playing {}

impl Playing {
    pub fn has_ended(&self) -> bool {
        true
    }

    pub fn set_volume(&mut self, _from: f32, _to: f32, _seconds: f32) {}

    pub fn set_pitch(&mut self, _pitch: f32, _seconds: f32) {}

    pub fn set_pan(&mut self, _pan: f32, _seconds: f32) {}

    pub fn pause(&mut self) {}

    pub fn resume(&mut self) {}

    pub fn stop(&mut self, _seconds: f32) {}
}
