//! Reads files, and tells which ones a load depended on.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::search::Root;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_FILE_BYTES;

thread_local! {
    /// Where the file being parsed was found. The files that it names come from the same place.
    static ROOT: RefCell<Option<Root>> = const { RefCell::new(None) };
    /// What has been read within the innermost [`recording`].
    static READ: RefCell<Option<Vec<Stamp>>> = const { RefCell::new(None) };
}

/// Reads a file and hands its bytes to `parse`. Any error names the file.
pub(crate) fn load<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    within(&root_of(path), |root| read(root, path).and_then(parse)).map_err(|error| error.in_file(path))
}

pub(super) fn root_of(path: &Path) -> Root {
    ROOT.with_borrow(Clone::clone).unwrap_or_else(|| Root::holding(path))
}

/// Runs `work` with relative paths starting from `root`.
pub(super) fn within<T>(root: &Root, work: impl FnOnce(&Root) -> T) -> T {
    struct Restore(Option<Root>);
    impl Drop for Restore {
        fn drop(&mut self) {
            ROOT.set(self.0.take());
        }
    }
    let _outer = Restore(ROOT.replace(Some(root.clone())));
    work(root)
}

fn read(root: &Root, path: &Path) -> Result<Vec<u8>> {
    match root {
        Root::Embedded(folder) if path.is_relative() => folder.read(path),
        Root::Embedded(_) => read_from_disk(path),
        Root::Disk(folder) => read_from_disk(&folder.join(path)),
    }
}

fn read_from_disk(path: &Path) -> Result<Vec<u8>> {
    // Stamped first, so that a save during the read counts as a later change.
    READ.with_borrow_mut(|read| read.as_mut().map(|read| read.push(Stamp::of(path))));
    let too_large =
        || Error::new(format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20));
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    // Pipes and devices report no length.
    if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Runs a load, and lists the files on disk that it read or missed. If it fails, an enclosing load
/// depends on them too.
pub(super) fn recording<T>(load: impl FnOnce() -> Result<T>) -> (Result<T>, Vec<Stamp>) {
    let mut outer = READ.replace(Some(Vec::new()));
    let outcome = load();
    let read = READ.take().unwrap_or_default();
    if let (Some(outer), Err(_)) = (&mut outer, &outcome) {
        outer.extend_from_slice(&read);
    }
    READ.set(outer);
    (outcome, read)
}

/// A file as it was at one moment.
#[derive(Clone)]
pub(super) struct Stamp {
    path: PathBuf,
    state: Option<(SystemTime, u64)>,
}

impl Stamp {
    fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), state: state_of(path) }
    }

    pub fn is_outdated(&self) -> bool {
        state_of(&self.path) != self.state
    }
}

fn state_of(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
