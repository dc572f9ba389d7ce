//! The replay and its file: a signature, a version byte, and then one gzip stream.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::events::{EventCodec, put_number, take_number};
use crate::base::files;
use crate::{Error, Result};

const SIGNATURE: &[u8] = b"halfcart replay\n";
const VERSION: u8 = 1;
/// The most that a replay may unpack to: days of busy input.
const MAX_UNPACKED_BYTES: u64 = 128 << 20;

/// All that is needed to have a run again: its seed, its starting saves and each tick's input.
///
/// [`Player::replay`](crate::Player::replay) makes one, and
/// [`Player::replaying`](crate::Player::replaying) plays it.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub(super) seed: u64,
    pub(super) save_version: u32,
    pub(super) saves: BTreeMap<String, Vec<u8>>,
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
        let damaged = || Error::new("the replay is damaged");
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
        match GzDecoder::new(&mut packed).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut body) {
            Ok(length) if length as u64 > MAX_UNPACKED_BYTES => {
                Err(Error::new(format!("the replay is over the limit of {} MB", MAX_UNPACKED_BYTES >> 20)))
            }
            Ok(_) if packed.is_empty() => Self::parse(&body).ok_or_else(damaged),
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
        for block in saves.chain([&*self.events, &*self.checks]) {
            put_number(&mut body, block.len() as u64);
            body.extend(block);
        }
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

    fn parse(mut body: &[u8]) -> Option<Self> {
        fn take_block(body: &mut &[u8]) -> Option<Vec<u8>> {
            let length = usize::try_from(take_number(body)?).ok()?;
            body.split_off(..length).map(Vec::from)
        }
        let body = &mut body;
        let (seed, save_version, ticks) =
            (take_number(body)?, take_number(body)?.try_into().ok()?, take_number(body)?);
        let saves = (0..take_number(body)?)
            .map(|_| Some((String::from_utf8(take_block(body)?).ok()?, take_block(body)?)))
            .collect::<Option<_>>()?;
        let (events, checks) = (take_block(body)?, take_block(body)?);

        let (mut codec, mut rest) = (EventCodec::default(), &*events);
        (0..ticks).try_for_each(|_| codec.take_tick(&mut rest, drop))?;
        let is_whole = body.is_empty() && rest.is_empty() && ticks.checked_sub(checks.len() as u64)? <= 1;
        is_whole.then_some(Self { seed, save_version, saves, ticks, events, checks, path: None })
    }
}
