//! The only code that touches a sound device. It runs on its own thread, so a slow device never holds
//! up a game.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(any(target_os = "windows", target_os = "macos"))]
mod desktop;

use std::sync::Once;
use std::sync::mpsc::{self, Sender};

use kira::backend::Renderer;

#[cfg(target_os = "linux")]
use self::alsa::play;
#[cfg(any(target_os = "windows", target_os = "macos"))]
use self::desktop::play;
use crate::base::Error;

#[cfg(not(any(target_os = "linux", target_os = "windows", target_os = "macos")))]
fn play(_renderer: Renderer, _hang_up: &mpsc::Receiver<()>) -> crate::base::Result {
    Err(Error::new("halfcart has no sound output for this platform"))
}

/// Plays a mix until it is dropped.
pub(super) struct Speaker {
    _hang_up: Sender<()>,
}

impl Speaker {
    pub fn start(renderer: Renderer) -> Self {
        let (sender, hang_up) = mpsc::channel();
        let thread = std::thread::Builder::new().name("halfcart sound".into());
        if let Err(error) = thread.spawn(move || play(renderer, &hang_up).unwrap_or_else(warn_once)) {
            warn_once(error.into());
        }
        Self { _hang_up: sender }
    }
}

fn warn_once(error: Error) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| eprintln!("halfcart: playing without sound: {error}"));
}
