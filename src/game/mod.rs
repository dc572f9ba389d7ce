//! A game without its window: input, screens and the fixed-step loop, and the tools that repeat a run.

pub(crate) mod clock;
mod frame;
mod input;
mod letterbox;
mod menu;
mod overlay;
pub(crate) mod picture;
mod player;
mod random;
pub(crate) mod record;
pub(crate) mod replay;
mod saves;
mod transition;
mod widgets;

pub use clock::{Pacer, TICKS_PER_SECOND, Timer};
pub use frame::{Control, Frame, Outcome, Screen};
pub use input::{Event, Key};
pub use letterbox::Letterbox;
pub use menu::{Menu, pause_screen};
pub use overlay::DebugOverlay;
pub use player::{Player, PlayerOptions};
pub use random::{Random, RandomRange};
pub use record::{Recorder, check_picture};
pub use replay::Replay;
pub use saves::Saves;
pub use transition::Transition;
pub use widgets::{Button, ButtonState, Gauge, Grid};
