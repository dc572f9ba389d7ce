//! Mouse buttons straight from X11.
//!
//! minifb shows only which buttons are down now, so it loses a click that falls between two polls,
//! such as a touchpad's tap. An invisible child window, on a connection of our own, receives the
//! button events in its place.

#![allow(unsafe_code, reason = "calls into a C library")]

use std::ffi::c_ulong;
use std::ptr;

use x11_dl::xlib::{self, Display, XEvent, Xlib};

use crate::base::{Error, Result, Vec2, vec2};
use crate::game::{Event, Key};

/// As large as X11 allows. A child is clipped to its parent, so it needs no resizing.
const SIDE: u32 = i16::MAX as u32;

pub(super) struct Connection {
    xlib: Xlib,
    /// Open, and used only by this value.
    display: *mut Display,
}

impl Connection {
    /// Connects to the server that `DISPLAY` names.
    pub fn open() -> Result<Self> {
        let name = std::env::var_os("DISPLAY").ok_or_else(|| Error::new("DISPLAY is not set"))?;
        let xlib = Xlib::open().map_err(|_| Error::new("libX11 is not installed"))?;
        // SAFETY: Xlib must be told of threads before it is used, and minifb would tell it only later. A
        // null name stands for `DISPLAY`.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        if display.is_null() {
            return Err(Error::new(format!("no X server answers at {name:?}")));
        }
        Ok(Self { xlib, display })
    }

    /// Takes over the window's buttons. Returns `None` if it is not on X11 after all.
    pub fn listen(self, window: &mut minifb::Window) -> Option<Self> {
        // An update waits for the server, which has then made the window.
        window.update();
        // X11's ids have 29 bits, and Wayland's handles are addresses.
        let parent = Some(window.get_window_handle() as c_ulong).filter(|id| id >> 29 == 0)?;
        let (xlib, display) = (&self.xlib, self.display);
        // SAFETY: the connection is open, and the null arguments are ones that Xlib allows.
        unsafe {
            let (class, visual, attributes) = (xlib::InputOnly as u32, ptr::null_mut(), ptr::null_mut());
            let child =
                (xlib.XCreateWindow)(display, parent, 0, 0, SIDE, SIDE, 0, 0, class, visual, 0, attributes);
            (xlib.XSelectInput)(display, child, xlib::ButtonPressMask | xlib::ButtonReleaseMask);
            (xlib.XMapWindow)(display, child);
            (xlib.XSync)(display, xlib::False);
        }
        Some(self)
    }

    /// The next press, release or turn of the wheel, and where in the window it was.
    pub fn next_button(&mut self) -> Option<(Event, Vec2)> {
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

impl Drop for Connection {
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
