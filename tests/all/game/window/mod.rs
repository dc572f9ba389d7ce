//! Real windows on a private X server, driven by xdotool. `tests/window.sh` runs these.

mod desktop;
mod input;
mod tools;
