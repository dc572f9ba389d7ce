//! The replay and its file: a signature, a version byte, one gzip stream, and any records of a journal.
//!
//! Every later release must read version 1. A change to any byte of it takes a new version.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::bytes::{put_block, put_number, take_block, take_number};
use super::events::EventCodec;
use super::journal::Record;
use crate::base::limits::{MAX_REPLAY_BYTES, MAX_REPLAY_ITEMS};
use crate::base::{Error, Result, files};

const SIGNATURE: &[u8] = b"halfcart replay\n";
const VERSION: u8 = 1;

/// All that is needed to have a run again: its seed, its starting saves and each tick's input.
///
/// [`Player::replay`](crate::Player::replay) makes one, and
/// [`Player::replaying`](crate::Player::replaying) plays it.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub(super) seed: u64,
    pub(crate) save_version: u32,
    pub(crate) saves: BTreeMap<String, Vec<u8>>,
    pub(super) ticks: u64,
    pub(super) events: Vec<u8>,
    /// A byte of the game's fingerprint after each tick. A last tick that failed has none.
    pub(super) checks: Vec<u8>,
    pub(super) path: Option<PathBuf>,
}

impl Replay {
    /// Reads a replay file.
    ///
    /// # Errors
    /// If it is missing, cut, damaged or of a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(Self { path: Some(path.into()), ..files::load(path, |bytes| Self::from_bytes(&bytes))? })
    }

    /// Reads the bytes of a replay file.
    ///
    /// # Errors
    /// If they are cut, damaged or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let cut = || Error::new("the replay is cut short");
        let mut packed = match bytes.strip_prefix(SIGNATURE) {
            Some([VERSION, packed @ ..]) => packed,
            Some([version, ..]) if *version > VERSION => {
                let cause = format!("the replay is of version {version}, newer than this game's {VERSION}");
                return Err(Error::new(cause));
            }
            _ if SIGNATURE.starts_with(bytes) => return Err(cut()),
            _ => return Err(Error::new("this is not a halfcart replay")),
        };
        let mut body = Vec::new();
        match GzDecoder::new(&mut packed).take(MAX_REPLAY_BYTES + 1).read_to_end(&mut body) {
            Ok(length) if (length + packed.len()) as u64 > MAX_REPLAY_BYTES => {
                Err(Error::new(format!("the replay is over the limit of {} MB", MAX_REPLAY_BYTES >> 20)))
            }
            Ok(_) => Self::parse(&body, packed),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(cut()),
            _ => Err(damaged()),
        }
    }

    /// Writes a replay file, in one step.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        files::replace(path.as_ref(), &self.to_bytes())
    }

    /// The bytes of a replay file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for number in [self.seed, self.save_version.into(), self.ticks, self.saves.len() as u64] {
            put_number(&mut body, number);
        }
        let saves = self.saves.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        saves.chain([&*self.events, &*self.checks]).for_each(|block| put_block(&mut body, block));
        let mut packer = GzEncoder::new([SIGNATURE, &[VERSION]].concat(), Compression::best());
        packer.write_all(&body).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
    }

    /// The seed that the run started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks the run lasted.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    fn parse(mut body: &[u8], mut journal: &[u8]) -> Result<Self> {
        let body = &mut body;
        let mut number = || take_number(body).ok_or_else(damaged);
        let (seed, save_version, ticks, saves) = (number()?, number()?, number()?, number()?);
        let save_version = save_version.try_into().map_err(|_| damaged())?;
        let mut replay = Self { seed, save_version, ticks, ..Self::default() };
        let mut block = || take_block(body).ok_or_else(damaged);
        for _ in 0..saves {
            replay.add(Record::Save(block()?, block()?))?;
        }
        (replay.events, replay.checks) = (block()?.into(), block()?.into());
        while let Some(record) = Record::take(&mut journal).map_err(|_| damaged())? {
            replay.add(record)?;
        }
        replay.check_ticks()?;
        if body.is_empty() { Ok(replay) } else { Err(damaged()) }
    }

    fn add(&mut self, record: Record) -> Result {
        match record {
            Record::Tick(events) => {
                self.events.extend(events);
                self.ticks = self.ticks.saturating_add(1);
            }
            Record::Check(check) => self.checks.push(check),
            Record::Save(name, bytes) => {
                let name = str::from_utf8(name).map_err(|_| damaged())?;
                self.saves.entry(name.into()).or_insert_with(|| bytes.into());
            }
        }
        check_count(self.saves.len(), "saves")
    }

    /// Playback trusts that there is a whole list of events for each tick.
    fn check_ticks(&self) -> Result {
        let (mut codec, mut rest) = (EventCodec::default(), &*self.events);
        for _ in 0..self.ticks {
            let mut count = 0;
            codec.take_tick(&mut rest, |_| count += 1).ok_or_else(damaged)?;
            check_count(count, "events in one tick")?;
        }
        let unchecked = self.ticks.checked_sub(self.checks.len() as u64);
        if rest.is_empty() && matches!(unchecked, Some(0 | 1)) { Ok(()) } else { Err(damaged()) }
    }
}

fn damaged() -> Error {
    Error::new("the replay is damaged")
}

fn check_count(count: usize, what: &str) -> Result {
    if count > MAX_REPLAY_ITEMS {
        return Err(Error::new(format!("the replay has more than the limit of {MAX_REPLAY_ITEMS} {what}")));
    }
    Ok(())
}
