//! Stands in for the window when the `window` feature is off, so that games still record and replay.

use super::session::Session;
use crate::{Error, Result, Scene};

pub(super) enum Shell {}

impl Shell {
    pub fn open(_title: &str, _scene: &Scene, _scale: Option<u32>, _debug: bool) -> Result<Self> {
        Err(Error::new("halfcart was built without its `window` feature"))
    }

    pub fn run(self, _session: &mut Session) -> Result {
        match self {}
    }
}
