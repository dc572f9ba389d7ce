//! The window: the only code that knows minifb and gilrs.

mod desktop;
mod devices;
mod display;
#[cfg(feature = "gamepad")]
mod gamepads;
mod keys;
mod main_loop;
mod screenshot;
#[cfg(target_os = "linux")]
mod x11;

pub(super) use desktop::Desktop;
pub(super) use main_loop::run_in_window;
