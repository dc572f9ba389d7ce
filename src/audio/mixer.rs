use std::collections::VecDeque;
use std::{fmt, mem};

use super::engine::{Engine, Playing};
use super::playback::{SAMPLE_RATE, valid_level, valid_pitch, valid_seconds, valid_volume};
use super::sound::Sound;
use crate::base::limits::MAX_VOICES;
use crate::base::next_serial;

/// How much of the mix is kept for [`Mixer::take_samples`].
const KEPT_SAMPLES: usize = 10 * SAMPLE_RATE as usize;

/// One playing of a [`Sound`]. Once it has ended, whatever is asked of it is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(u64);

/// The part of the mix that a command applies to. A [`Voice`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// Everything.
    All,
    /// What [`Mixer::play`] started.
    Effects,
    /// What [`Mixer::play_music`] started.
    Music,
    /// One voice.
    Voice(Voice),
}

impl From<Voice> for Channel {
    fn from(voice: Voice) -> Self {
        Self::Voice(voice)
    }
}

/// Plays sound effects and music.
///
/// Nothing that it tells a game depends on the sound device, so a run is the same with one or without.
///
/// ```
/// use halfcart::{Channel, Mixer, Sound};
///
/// let hum = Sound::from_fn(1.0, |t| (t * 110.0).fract() - 0.5);
/// let mut mixer = Mixer::new();
/// mixer.play_music(&hum, 2.0);
/// let engine = mixer.play(&hum.looped().volume(0.3));
/// mixer.set_pitch(engine, 2.0, 0.5);
/// mixer.set_volume(Channel::Music, 0.6, 0.0);
///
/// mixer.advance(0.5);
/// assert_eq!(mixer.take_samples().len(), 24_000);
/// ```
pub struct Mixer {
    engine: Engine,
    has_speaker: bool,
    /// Oldest first.
    voices: Vec<Entry>,
    music: Option<(Voice, Sound)>,
    master_volume: f32,
    /// Of the effects, then of the music.
    track_volumes: [f32; 2],
    mixed: VecDeque<[f32; 2]>,
    /// The fraction of a sample by which the mix is behind.
    owed: f64,
}

struct Entry {
    voice: Voice,
    playing: Playing,
    volume: f32,
    is_music: bool,
    is_looped: bool,
    is_paused: bool,
    is_stopping: bool,
}

impl Mixer {
    /// The samples per second that [`Mixer::take_samples`] gives.
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    /// A mixer with no device. It mixes when [`Mixer::advance`] is called.
    pub fn new() -> Self {
        Self {
            engine: Engine::new(),
            has_speaker: false,
            voices: Vec::new(),
            music: None,
            master_volume: 1.0,
            track_volumes: [1.0; 2],
            mixed: VecDeque::new(),
            owed: 0.0,
        }
    }

    /// A mixer that plays on the default sound device, which it opens on another thread when the first
    /// sound starts. With no device it is silent, and warns once on standard error.
    pub fn with_speaker() -> Self {
        Self { has_speaker: true, ..Self::new() }
    }

    /// Starts a sound effect. If 64 are playing, the oldest ends; looped ones are the last to go.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.voices.retain(|entry| !entry.playing.has_ended());
        let effects = || self.voices.iter().filter(|entry| !entry.is_music && !entry.is_stopping);
        let crowded_out = effects().nth(MAX_VOICES - 1).and_then(|_| effects().min_by_key(|e| e.is_looped));
        let crowded_out = crowded_out.map(|entry| entry.voice);
        let (voice, has_started) = self.start(sound, false);
        if let Some(oldest) = crowded_out.filter(|_| has_started) {
            self.stop(oldest, 0.0);
        }
        voice
    }

    /// Loops a sound as the music, cross-fading from the last over `fade` seconds. If it is the music
    /// already it carries on undisturbed, so each screen can ask for the music that it wants.
    pub fn play_music(&mut self, sound: &Sound, fade: f32) -> Voice {
        if let Some((voice, current)) = &self.music
            && current.samples.is_same(&sound.samples)
            && current.playback == sound.playback
        {
            return *voice;
        }
        self.stop(Channel::Music, fade);
        self.voices.retain(|entry| !entry.playing.has_ended());
        let (voice, _) = self.start(&sound.looped().fade_in(fade.max(sound.playback.fade_in)), true);
        self.music = Some((voice, sound.clone()));
        voice
    }

    fn start(&mut self, sound: &Sound, is_music: bool) -> (Voice, bool) {
        let (voice, playback) = (Voice(next_serial()), sound.playback);
        let Some(playing) = self.engine.play(&sound.samples, playback, is_music) else {
            return (voice, false);
        };
        if self.has_speaker {
            self.engine.connect_speaker();
        }
        let (volume, is_looped) = (playback.volume, playback.looped);
        self.voices.push(Entry {
            voice,
            playing,
            volume,
            is_music,
            is_looped,
            is_paused: false,
            is_stopping: false,
        });
        (voice, true)
    }

    /// Fades to a volume from 0 to 16 over `fade` seconds. A voice's volume, its channel's and that of
    /// [`Channel::All`] multiply, and a channel's also holds for sounds that start later.
    pub fn set_volume(&mut self, channel: impl Into<Channel>, volume: f32, fade: f32) {
        let (channel, to, fade) = (channel.into(), valid_volume(volume), valid_seconds(fade));
        match channel {
            Channel::All => {
                self.engine.set_master_volume(mem::replace(&mut self.master_volume, to), to, fade)
            }
            Channel::Effects | Channel::Music => {
                let is_music = channel == Channel::Music;
                let from = mem::replace(&mut self.track_volumes[usize::from(is_music)], to);
                self.engine.set_track_volume(is_music, from, to, fade);
            }
            Channel::Voice(_) => {
                for entry in self.on(channel) {
                    entry.playing.set_volume(mem::replace(&mut entry.volume, to), to, fade);
                }
            }
        }
    }

    /// Slides what is playing to a pitch from 1/16 to 16 over `seconds`.
    pub fn set_pitch(&mut self, channel: impl Into<Channel>, pitch: f32, seconds: f32) {
        for entry in self.on(channel.into()) {
            entry.playing.set_pitch(valid_pitch(pitch), valid_seconds(seconds));
        }
    }

    /// Slides what is playing to a pan from -1, the left, to 1 over `seconds`.
    pub fn set_pan(&mut self, channel: impl Into<Channel>, pan: f32, seconds: f32) {
        for entry in self.on(channel.into()) {
            entry.playing.set_pan(valid_level(pan), valid_seconds(seconds));
        }
    }

    /// Holds what is playing at its place. Sounds that start later are heard.
    pub fn pause(&mut self, channel: impl Into<Channel>) {
        for entry in self.on(channel.into()) {
            entry.is_paused = true;
            // Pausing a voice that is fading out would keep it for ever.
            if entry.is_stopping { entry.playing.stop(0.0) } else { entry.playing.pause() }
        }
    }

    /// Carries on with what was paused.
    pub fn resume(&mut self, channel: impl Into<Channel>) {
        for entry in self.on(channel.into()).filter(|entry| entry.is_paused && !entry.is_stopping) {
            entry.is_paused = false;
            entry.playing.resume();
        }
    }

    /// Fades out what is playing over `fade` seconds, and ends it.
    pub fn stop(&mut self, channel: impl Into<Channel>, fade: f32) {
        let channel = channel.into();
        self.music.take_if(|(voice, _)| channel.holds(*voice, true));
        // Asked every tick, a fade that started again each time would never finish.
        for entry in self.on(channel).filter(|entry| !entry.is_stopping || valid_seconds(fade) == 0.0) {
            entry.is_stopping = true;
            entry.playing.stop(if entry.is_paused { 0.0 } else { valid_seconds(fade) });
        }
    }

    fn on(&mut self, channel: Channel) -> impl Iterator<Item = &mut Entry> {
        self.voices.iter_mut().filter(move |entry| channel.holds(entry.voice, entry.is_music))
    }

    /// Mixes the next `seconds`, at most an hour. A mixer with a speaker keeps its own time, and ignores this.
    pub fn advance(&mut self, seconds: f32) {
        if self.has_speaker {
            return;
        }
        self.owed += f64::from(valid_seconds(seconds)) * f64::from(SAMPLE_RATE);
        let mut buffer = [[0.0; 2]; 1024];
        while self.owed >= 0.5 {
            let samples = &mut buffer[..((self.owed + 0.5) as usize).min(1024)];
            self.engine.mix(samples);
            self.owed -= samples.len() as f64;
            self.mixed.drain(..(self.mixed.len() + samples.len()).saturating_sub(KEPT_SAMPLES));
            self.mixed.extend(&*samples);
        }
    }

    /// The left and right samples that [`Mixer::advance`] has mixed since the last call: at most the
    /// last ten seconds.
    pub fn take_samples(&mut self) -> Vec<[f32; 2]> {
        mem::take(&mut self.mixed).into()
    }
}

impl Channel {
    fn holds(self, voice: Voice, is_music: bool) -> bool {
        match self {
            Self::All => true,
            Self::Effects => !is_music,
            Self::Music => is_music,
            Self::Voice(wanted) => wanted == voice,
        }
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Mixer").field("has_speaker", &self.has_speaker).finish_non_exhaustive()
    }
}
