//! A scene's tweens in the order that they started. Asking about one node's, or stopping them, does not
//! look at the others.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::timeline::Playing;
use crate::tree::{AnyId, Tree};

#[derive(Default)]
pub(super) struct Playlist {
    playing: Vec<Playing>,
    /// How many each node has, not counting those that were stopped.
    counts: HashMap<AnyId, usize>,
    /// For each node that was stopped since the last sweep, the place before which its tweens are dead.
    stopped: HashMap<AnyId, usize>,
    dead: usize,
}

impl Playlist {
    pub fn push(&mut self, tween: Playing) {
        *self.counts.entry(tween.node).or_default() += 1;
        self.playing.push(tween);
    }

    pub fn moves(&self, node: AnyId) -> bool {
        self.counts.contains_key(&node)
    }

    pub fn stop(&mut self, node: AnyId) {
        let Some(count) = self.counts.remove(&node) else { return };
        self.stopped.insert(node, self.playing.len());
        self.dead += count;
        if self.dead > self.playing.len() / 2 {
            self.sweep();
        }
    }

    /// Brings every tween to `time`, and drops those that have ended.
    pub fn advance(&mut self, tree: &mut Tree, time: f64) {
        self.sweep();
        self.playing.retain_mut(|tween| {
            let goes_on = tween.advance(tree, time);
            if !goes_on {
                count_off(&mut self.counts, tween.node);
            }
            goes_on
        });
    }

    pub fn take(&mut self) -> Vec<Playing> {
        self.sweep();
        std::mem::take(self).playing
    }

    fn sweep(&mut self) {
        if std::mem::take(&mut self.dead) == 0 {
            return;
        }
        let (stopped, mut place) = (std::mem::take(&mut self.stopped), 0);
        self.playing.retain(|tween| {
            place += 1;
            stopped.get(&tween.node).is_none_or(|&end| place > end)
        });
    }
}

#[cold]
fn count_off(counts: &mut HashMap<AnyId, usize>, node: AnyId) {
    if let Entry::Occupied(mut count) = counts.entry(node) {
        *count.get_mut() -= 1;
        if *count.get() == 0 {
            count.remove();
        }
    }
}
