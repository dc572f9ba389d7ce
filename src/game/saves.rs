use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::replay::{Journal, Record, Replay};
use crate::base::limits::{MAX_SAVE_NAME_BYTES, MAX_SAVE_NESTING};
use crate::base::{Error, Result, files};

/// Where a game keeps values between runs: one [RON](https://docs.rs/ron) file for each name.
///
/// A game reaches its own through [`Frame::save`](crate::Frame::save) and
/// [`Frame::load`](crate::Frame::load).
///
/// ```
/// let mut saves = halfcart::Saves::in_memory();
/// saves.save("best", &12.5)?;
/// assert_eq!(saves.load("best")?, Some(12.5));
/// assert_eq!(saves.load::<f32>("other")?, None);
/// # halfcart::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Saves {
    folder: Option<PathBuf>,
    /// The files, when there is no folder.
    memory: BTreeMap<String, Vec<u8>>,
    version: u32,
    /// What each name held when this run first touched it, which is all that a replay needs.
    first_seen: BTreeMap<String, Option<Vec<u8>>>,
    /// Is told of each of those.
    pub(crate) journal: Journal,
    unreadable: BTreeSet<String>,
}

/// Every later release must read this. A new layout would say so in a further field.
#[derive(Serialize, Deserialize)]
struct Save<T> {
    version: u32,
    value: T,
}

impl Default for Saves {
    fn default() -> Self {
        Self::in_memory()
    }
}

impl Saves {
    /// Empty saves that touch no file.
    pub fn in_memory() -> Self {
        Self {
            folder: None,
            memory: BTreeMap::new(),
            version: 1,
            first_seen: BTreeMap::new(),
            journal: Journal::default(),
            unreadable: BTreeSet::new(),
        }
    }

    /// Saves in this folder, which is made when the first is written.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::in_memory() }
    }

    /// Sets the version of the game's save format, which is 1 at first. Saves of a higher version
    /// are not loaded.
    #[must_use]
    pub fn with_version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// The value saved under `name`, or `None` if there is none.
    ///
    /// # Errors
    /// If the save is damaged, is of a newer version, or does not hold a `T`.
    pub fn load<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let path = self.path(name)?;
        let value = self.read(name, &path)?.map(|bytes| self.parse(&bytes)).transpose();
        value.map_err(|error| {
            self.unreadable.insert(name.into());
            error.in_file(path)
        })
    }

    /// Saves a value in one step: a crash leaves the old save or the new one. An old save that is
    /// damaged or newer is first copied to `NAME.kept-1.ron`, with a warning on standard error.
    ///
    /// # Errors
    /// If the file cannot be written, the value is nested past the [limit](crate::limits::MAX_SAVE_NESTING),
    /// or the name is not made of letters, digits, spaces, `-` and `_`.
    pub fn save<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result {
        let path = self.path(name)?;
        let writer = ron::Options::default().with_recursion_limit(1 + MAX_SAVE_NESTING);
        let text = writer
            .to_string_pretty(&Save { version: self.version, value }, Default::default())
            .map_err(|error| Error::new(error).in_file(&path))?;
        let old = self.read(name, &path)?;
        if let Some(folder) = &self.folder {
            std::fs::create_dir_all(folder).map_err(|error| Error::new(error).in_file(folder))?;
            let is_unreadable =
                |old: &Vec<u8>| self.unreadable.contains(name) || self.parse::<IgnoredAny>(old).is_err();
            if let Some(old) = old.filter(is_unreadable) {
                keep_copy(&path, &old)?;
            }
            files::replace(&path, text.as_bytes())?;
        } else {
            self.memory.insert(name.into(), text.into_bytes());
        }
        self.unreadable.remove(name);
        Ok(())
    }

    /// The saves as a replay's run found them, in memory.
    pub(crate) fn from_replay(replay: &Replay) -> Self {
        Self { memory: replay.saves.clone(), version: replay.save_version, ..Self::in_memory() }
    }

    pub(crate) fn for_new_run(self) -> Self {
        Self { first_seen: BTreeMap::new(), ..self }
    }

    /// Gives a replay the files that this run has touched, as they were before it.
    pub(crate) fn add_to(&self, mut replay: Replay) -> Replay {
        let found = self.first_seen.iter().filter_map(|(name, bytes)| Some((name.clone(), bytes.clone()?)));
        (replay.saves, replay.save_version) = (found.collect(), self.version);
        replay
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        if !is_plain_name(name) {
            return Err(Error::new(format!(
                "{name:?} cannot name a save: use up to {MAX_SAVE_NAME_BYTES} bytes of letters, digits, spaces, \
                 - and _, and no device name such as CON"
            )));
        }
        Ok(self.folder.clone().unwrap_or_default().join(format!("{name}.ron")))
    }

    fn read(&mut self, name: &str, path: &Path) -> Result<Option<Vec<u8>>> {
        let bytes = match self.folder {
            None => self.memory.get(name).cloned(),
            Some(_) if path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) => None,
            Some(_) => Some(files::load(path, Ok)?),
        };
        self.first_seen.entry(name.into()).or_insert_with(|| {
            bytes.clone().inspect(|bytes| self.journal.add(Record::Save(name.as_bytes(), bytes)))
        });
        Ok(bytes)
    }

    fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let text = files::decode_text(bytes)?;
        let damaged = |error| Error::new(format!("the save is damaged: {error}"));
        // RON counts up to four levels in reading for each one in writing, and what was saved must load.
        let reader = ron::Options::default().with_recursion_limit(4 * (1 + MAX_SAVE_NESTING));
        let Save { version, value: IgnoredAny } = reader.from_str(&text).map_err(damaged)?;
        if version > self.version {
            let known = self.version;
            return Err(Error::new(format!(
                "the save is of version {version}, newer than this game's {known}"
            )));
        }
        reader.from_str(&text).map(|save: Save<T>| save.value).map_err(damaged)
    }
}

/// Whether a name is one file's, inside its folder, on every platform.
fn is_plain_name(name: &str) -> bool {
    let upper = name.trim().to_ascii_uppercase();
    let is_device = matches!(
        upper.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    let is_plain = |character: char| character.is_alphanumeric() || " -_".contains(character);
    !upper.is_empty() && !is_device && name.len() <= MAX_SAVE_NAME_BYTES && name.chars().all(is_plain)
}

fn keep_copy(path: &Path, bytes: &[u8]) -> Result {
    let mut names = (1..).map(|number| path.with_extension(format!("kept-{number}.ron")));
    let copy = names.find(|name| !name.exists()).expect("the names never run out");
    files::replace(&copy, bytes)?;
    eprintln!("halfcart: {} could not be loaded, and is kept as {}", path.display(), copy.display());
    Ok(())
}
