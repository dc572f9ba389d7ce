//! Stands in for the window when the `window` feature is off, so that games still record and replay.

use super::session::Session;
use super::settings::WindowSettings;
use crate::base::{Error, Result};

pub(super) enum Desktop {}

impl Desktop {
    pub fn connect() -> Result<Self> {
        Err(Error::new("halfcart was built without its `window` feature"))
    }
}

pub(super) fn run_in_window(desktop: Desktop, _settings: &WindowSettings, _session: &mut Session) -> Result {
    match desktop {}
}
