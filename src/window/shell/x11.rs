//! Mouse buttons straight from X11.
//!
//! minifb shows only which buttons are down now, so it loses a click that falls between two polls,
//! such as a touchpad's tap. An invisible child window, on a connection of our own, receives the
//! button events in its place.

#![allow(unsafe_code, reason = "Xlib is a C library, which minifb has already loaded")]

use std::ffi::c_ulong;
use std::ptr;

use x11_dl::xlib::{self, Display, XEvent, Xlib};

use crate::{Event, Key, Vec2, vec2};

/// As large as X11 allows. A child is clipped to its parent, so it needs no resizing.
const SIDE: u32 = i16::MAX as u32;

pub(super) struct Buttons {
    xlib: Xlib,
    /// An open connection, which only this value uses.
    display: *mut Display,
}

impl Buttons {
    /// Returns `None` unless the window is surely on X11.
    pub fn listen(window: &mut minifb::Window) -> Option<Self> {
        if ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(|name| std::env::var_os(name).is_some()) {
            return None;
        }
        // An update waits for the server, which has then made the window.
        window.update();
        // X11's ids have 29 bits, and Wayland's handles are addresses.
        let parent = Some(window.get_window_handle() as c_ulong).filter(|id| id >> 29 == 0)?;
        let xlib = Xlib::open().ok()?;
        // SAFETY: the connection is checked before use, and the null arguments are ones that Xlib allows.
        unsafe {
            let display = (xlib.XOpenDisplay)(ptr::null());
            if display.is_null() {
                return None;
            }
            let (class, visual, attributes) = (xlib::InputOnly as u32, ptr::null_mut(), ptr::null_mut());
            let child =
                (xlib.XCreateWindow)(display, parent, 0, 0, SIDE, SIDE, 0, 0, class, visual, 0, attributes);
            (xlib.XSelectInput)(display, child, xlib::ButtonPressMask | xlib::ButtonReleaseMask);
            (xlib.XMapWindow)(display, child);
            (xlib.XSync)(display, xlib::False);
            Some(Self { xlib, display })
        }
    }

    /// The next press, release or turn of the wheel, and where in the window it was.
    pub fn next(&mut self) -> Option<(Event, Vec2)> {
        // SAFETY: the connection is open, `XNextEvent` has an event to take, and any bits are a valid
        // `XButtonEvent`.
        while unsafe { (self.xlib.XPending)(self.display) } > 0 {
            let report = unsafe {
                let mut event = XEvent { pad: [0; 24] };
                (self.xlib.XNextEvent)(self.display, &mut event);
                event.button
            };
            if let Some(event) = translate(report.type_, report.button) {
                return Some((event, vec2(report.x as f32, report.y as f32)));
            }
        }
        None
    }
}

impl Drop for Buttons {
    fn drop(&mut self) {
        // SAFETY: the connection is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

fn translate(kind: i32, button: u32) -> Option<Event> {
    let key = match (kind, button) {
        (xlib::ButtonPress, 4..=7) => {
            return Some(Event::Wheel([Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X][button as usize - 4]));
        }
        (_, 1) => Key::MouseLeft,
        (_, 2) => Key::MouseMiddle,
        (_, 3) => Key::MouseRight,
        (_, 8) => Key::MouseBack,
        (_, 9) => Key::MouseForward,
        _ => return None,
    };
    match kind {
        xlib::ButtonPress => Some(Event::Press(key)),
        xlib::ButtonRelease => Some(Event::Release(key)),
        _ => None,
    }
}
