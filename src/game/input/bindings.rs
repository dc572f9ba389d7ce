//! Names for sets of keys.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::key::Key::{self, *};
use crate::base::{Error, Result};

const LEFT: &[Key] = &[Left, A, PadLeft, LeftStickLeft];
const RIGHT: &[Key] = &[Right, D, PadRight, LeftStickRight];
const UP: &[Key] = &[Up, W, PadUp, LeftStickUp];
const DOWN: &[Key] = &[Down, S, PadDown, LeftStickDown];

const ACTIONS: [(&str, &[Key]); 7] = [
    ("left", LEFT),
    ("right", RIGHT),
    ("up", UP),
    ("down", DOWN),
    ("confirm", &[Enter, NumPadEnter, Space, PadSouth]),
    ("cancel", &[Escape, PadEast]),
    ("pause", &[Escape, P, PadStart]),
];

#[derive(Debug)]
pub(crate) struct Bindings {
    pub actions: BTreeMap<String, Vec<Key>>,
    /// The keys towards -1, and those towards 1.
    pub axes: BTreeMap<String, [Vec<Key>; 2]>,
    /// The first name asked for and not found. A typing slip should not just read as "never pressed".
    unknown: OnceCell<Error>,
}

impl Bindings {
    pub fn new() -> Self {
        let axes = [("x", [LEFT, RIGHT]), ("y", [UP, DOWN])];
        Self {
            actions: ACTIONS.map(|(name, keys)| (name.into(), keys.into())).into(),
            axes: axes.map(|(name, ends)| (name.into(), ends.map(Vec::from))).into(),
            unknown: OnceCell::new(),
        }
    }

    pub fn action(&self, name: &str) -> &[Key] {
        self.find(&self.actions, name, "action", "bind").map_or(&[], Vec::as_slice)
    }

    pub fn axis(&self, name: &str) -> Option<&[Vec<Key>; 2]> {
        self.find(&self.axes, name, "axis", "bind_axis")
    }

    /// Fails if an unknown name was asked for since the last call.
    pub fn check(&mut self) -> Result {
        self.unknown.take().map_or(Ok(()), Err)
    }

    fn find<'a, T>(&self, map: &'a BTreeMap<String, T>, name: &str, kind: &str, call: &str) -> Option<&'a T> {
        let found = map.get(name);
        if found.is_none() {
            self.unknown.get_or_init(|| {
                let known: Vec<_> = map.keys().collect();
                Error::new(format!("no {kind} is named {name:?}, only {known:?}; add it with `frame.{call}`"))
            });
        }
        found
    }
}
