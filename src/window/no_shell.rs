//! Stands in for the window when the `window` feature is off, so that games still record and replay.

use super::session::Session;
use super::settings::WindowSettings;
use crate::{Error, Result, Scene};

pub(super) enum Shell {}

impl Shell {
    pub fn may_open() -> bool {
        false
    }

    pub fn open(_settings: &WindowSettings, _scene: &Scene) -> Result<Self> {
        Err(Error::new("halfcart was built without its `window` feature"))
    }

    pub fn run(self, _session: &mut Session) -> Result {
        match self {}
    }
}
