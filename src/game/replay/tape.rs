//! Writing a replay tick by tick, and playing one back.

use super::events::EventCodec;
use super::file::Replay;
use super::journal::{Journal, Record};
use crate::base::{Error, Result};
use crate::game::clock::TICKS_PER_SECOND;
use crate::game::input::Event;

#[derive(Debug)]
pub(crate) struct Log {
    replay: Replay,
    codec: EventCodec,
    pub journal: Journal,
}

impl Log {
    pub fn new(seed: u64) -> Self {
        Self {
            replay: Replay { seed, ..Replay::default() },
            codec: EventCodec::default(),
            journal: Journal::default(),
        }
    }

    /// Comes before the update, so that the input which crashes a game is kept.
    pub fn begin_tick(&mut self, events: &[Event]) {
        let start = self.replay.events.len();
        self.codec.put_tick(&mut self.replay.events, events);
        self.journal.add(Record::Tick(&self.replay.events[start..]));
        self.replay.ticks += 1;
    }

    pub fn end_tick(&mut self, check: u8) {
        self.replay.checks.push(check);
        self.journal.add(Record::Check(check));
    }

    /// All but the saves.
    pub fn replay(&self) -> Replay {
        self.replay.clone()
    }
}

#[derive(Debug)]
pub(crate) struct Playback {
    replay: Replay,
    codec: EventCodec,
    bytes_read: usize,
    tick: u64,
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        Self { replay, codec: EventCodec::default(), bytes_read: 0, tick: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.tick >= self.replay.ticks
    }

    pub fn begin_tick(&mut self, send: impl FnMut(Event)) {
        let mut rest = &self.replay.events[self.bytes_read..];
        self.codec.take_tick(&mut rest, send).expect("a replay's events are checked when it is read");
        self.bytes_read = self.replay.events.len() - rest.len();
        self.tick += 1;
    }

    pub fn end_tick(&self, check: u8) -> Result {
        if self.replay.checks.get(self.tick as usize - 1).is_none_or(|&expected| expected == check) {
            return Ok(());
        }
        let (tick, seconds) = (self.tick, self.tick as f64 / f64::from(TICKS_PER_SECOND));
        let error = Error::new(format!(
            "the replay went astray at tick {tick} ({seconds:.2} s): the game has changed since it was \
             saved, or depends on more than its input, saves and `frame.rng`"
        ));
        Err(self.replay.path.iter().fold(error, Error::in_file))
    }
}
