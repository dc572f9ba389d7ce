//! Remembers how each asset was loaded, so that it can be loaded again when one of its files is saved.
//!
//! The list belongs to the thread and keeps no asset alive. Nothing happens until [`reload_changed`].

use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, Weak};

use super::reading::{self, Stamp, recording, root_of, within};
use crate::base::error::{Error, Result};

thread_local! {
    static FOLLOWED: RefCell<Vec<Followed>> = const { RefCell::new(Vec::new()) };
}

struct Followed {
    asset: Box<dyn Reload>,
    files: Vec<Stamp>,
    error: Option<Error>,
}

trait Reload {
    fn is_in_use(&self) -> bool;
    fn reload(&mut self) -> Result;
}

struct Asset<T, S, L> {
    shared: Weak<S>,
    load: L,
    renew: fn(Arc<S>, T) -> Arc<S>,
}

impl<T, S, L: Fn() -> Result<T>> Reload for Asset<T, S, L> {
    fn is_in_use(&self) -> bool {
        self.shared.strong_count() > 0
    }

    fn reload(&mut self) -> Result {
        if let Some(old) = self.shared.upgrade() {
            self.shared = Arc::downgrade(&(self.renew)(old, (self.load)()?));
        }
        Ok(())
    }
}

/// As [`load`](super::load), and follows the file for as long as what `shared` points to lives. `renew`
/// hands that a fresh load, and returns what to follow from then on. Files that `parse` reads are
/// followed too, except those that it loads through here, which are followed by themselves.
pub(crate) fn load<T: 'static, S: 'static>(
    path: &Path,
    parse: impl Fn(&Path, Vec<u8>) -> Result<T> + 'static,
    shared: fn(&T) -> &Arc<S>,
    renew: fn(Arc<S>, T) -> Arc<S>,
) -> Result<T> {
    let (root, path) = (root_of(path), path.to_owned());
    let load = move || within(&root, |_| reading::load(&path, |bytes| parse(&path, bytes)));
    let (value, files) = recording(&load);
    let value = value?;
    if !files.is_empty() {
        let asset = Box::new(Asset { shared: Arc::downgrade(shared(&value)), load, renew });
        FOLLOWED.with_borrow_mut(|all| {
            if all.len() == all.capacity() {
                all.retain(|followed| followed.asset.is_in_use());
                all.reserve(all.len());
            }
            all.push(Followed { asset, files, error: None });
        });
    }
    Ok(value)
}

/// Loads again each asset of this thread whose files have changed, and tells whether any loaded.
pub(crate) fn reload_changed() -> bool {
    let (mut all, mut has_loaded) = (FOLLOWED.take(), false);
    all.retain(|followed| followed.asset.is_in_use());
    for followed in all.iter_mut().filter(|followed| followed.files.iter().any(Stamp::is_outdated)) {
        let (outcome, files) = recording(|| followed.asset.reload());
        has_loaded |= outcome.is_ok();
        (followed.files, followed.error) = (files, outcome.err());
    }
    all.append(&mut FOLLOWED.take());
    FOLLOWED.set(all);
    has_loaded
}

/// Why each asset that is still on its last good version failed to load again.
pub(crate) fn errors() -> Vec<Error> {
    FOLLOWED.with_borrow(|all| {
        let in_use = all.iter().filter(|followed| followed.asset.is_in_use());
        in_use.filter_map(|followed| followed.error.clone()).collect()
    })
}
