//! Records that are added to the end of a replay file as the game runs, so that it outlives any death of the process.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::bytes::{put_block, take_block};
use crate::base::{Error, Result};

const TICK: u8 = 1;
const CHECK: u8 = 2;
const SAVE: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) enum Record<'a> {
    /// The events of a tick that is about to run.
    Tick(&'a [u8]),
    /// The fingerprint after that tick.
    Check(u8),
    /// A save's name and bytes, as the run first finds it.
    Save(&'a [u8], &'a [u8]),
}

impl<'a> Record<'a> {
    /// `Ok(None)` at the end, which may be part of a record that was being written.
    pub(super) fn take(bytes: &mut &'a [u8]) -> Result<Option<Self>, UnknownRecord> {
        Ok(match bytes.split_off_first() {
            None => None,
            Some(&TICK) => take_block(bytes).map(Self::Tick),
            Some(&CHECK) => bytes.split_off_first().copied().map(Self::Check),
            Some(&SAVE) => take_block(bytes).and_then(|name| Some(Self::Save(name, take_block(bytes)?))),
            Some(_) => return Err(UnknownRecord),
        })
    }

    fn to_bytes(self) -> Vec<u8> {
        let (tag, blocks): (_, &[&[u8]]) = match self {
            Self::Tick(events) => (TICK, &[events]),
            Self::Check(check) => return vec![CHECK, check],
            Self::Save(name, bytes) => (SAVE, &[name, bytes]),
        };
        let mut bytes = vec![tag];
        blocks.iter().for_each(|block| put_block(&mut bytes, block));
        bytes
    }
}

pub(super) struct UnknownRecord;

/// The open end of a replay file. Clones add to the same file, and the default one adds to none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal(Arc<Mutex<Option<(File, PathBuf)>>>);

impl Journal {
    pub fn open(path: &Path) -> Result<Self> {
        let file =
            File::options().append(true).open(path).map_err(|error| Error::new(error).in_file(path))?;
        Ok(Self(Arc::new(Mutex::new(Some((file, path.into()))))))
    }

    /// Hands the record straight to the system. A failure ends the journal, and not the game.
    pub fn add(&self, record: Record) {
        if let Ok(mut open) = self.0.lock()
            && let Some((file, path)) = &mut *open
            && let Err(error) = file.write_all(&record.to_bytes())
        {
            eprintln!("halfcart: {}: the replay stops here: {error}", path.display());
            *open = None;
        }
    }
}
