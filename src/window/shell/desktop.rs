//! Finds out whether a window can be opened. minifb would tell only by opening one, whose size is not known
//! until the game has started.

use crate::base::{Result, Vec2};

/// A display server that has answered.
pub(in crate::window) struct Desktop {
    /// `None` on Wayland. It is kept open, because an X server may restart when its last client leaves.
    #[cfg(target_os = "linux")]
    pub(super) x11: Option<super::x11::Connection>,
}

#[cfg(target_os = "linux")]
impl Desktop {
    /// Tries Wayland first, as minifb does.
    pub fn connect() -> Result<Self> {
        use std::env::var_os;
        use std::os::unix::net::UnixStream;
        use std::path::PathBuf;

        let folder = PathBuf::from(var_os("XDG_RUNTIME_DIR").unwrap_or_default());
        let is_wayland = var_os("WAYLAND_SOCKET").is_some()
            || var_os("WAYLAND_DISPLAY").is_some_and(|name| UnixStream::connect(folder.join(name)).is_ok());
        Ok(Self { x11: (!is_wayland).then(super::x11::Connection::open).transpose()? })
    }

    /// What minifb reports for one notch of the wheel, away from the player or to the left.
    pub(super) fn notch(&self) -> Vec2 {
        // X11 counts both the press and the release.
        Vec2::splat(if self.x11.is_some() { 2.0 } else { -15.0 })
    }
}

#[cfg(not(target_os = "linux"))]
impl Desktop {
    pub fn connect() -> Result<Self> {
        Ok(Self {})
    }

    pub(super) fn notch(&self) -> Vec2 {
        Vec2::splat(match std::env::consts::OS {
            "windows" => 12.0,
            "macos" => 1.0,
            _ => 2.0,
        })
    }
}
