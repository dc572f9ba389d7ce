//! One run of an `App`, with or without a window: its demo, its recording and its end.

use super::recording::Recording;
use crate::base::Result;
use crate::game::Player;

pub(super) type Demo = Box<dyn FnMut(&mut Player)>;

pub(super) struct Session {
    pub player: Player,
    pub demo: Option<Demo>,
    pub recording: Option<Recording>,
    pub last_tick: Option<u64>,
}

impl Session {
    pub fn is_over(&self) -> bool {
        self.player.is_finished() || self.last_tick.is_some_and(|last| self.player.tick() >= last)
    }

    pub fn tick(&mut self) -> Result {
        if self.is_over() {
            return Ok(());
        }
        if let Some(demo) = &mut self.demo {
            demo(&mut self.player);
        }
        self.player.step()?;
        self.recording.as_mut().map_or(Ok(()), |recording| recording.follow(&mut self.player))
    }

    /// Runs to the end as fast as it can, with a progress bar if standard error is a terminal.
    pub fn run_headless(&mut self) -> Result {
        #[cfg(not(target_family = "wasm"))]
        let progress = progress_bar(self.last_tick.unwrap_or(0));
        while !self.is_over() {
            self.tick()?;
            #[cfg(not(target_family = "wasm"))]
            progress.inc(1);
        }
        self.finish()
    }

    pub fn finish(&mut self) -> Result {
        self.recording.take().map_or(Ok(()), |recording| recording.finish(&mut self.player))
    }
}

/// wasm has neither a terminal nor a clock.
#[cfg(not(target_family = "wasm"))]
fn progress_bar(ticks: u64) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{wide_bar} tick {pos} of {len}, {eta} left");
    indicatif::ProgressBar::new(ticks)
        .with_style(style.expect("the template is valid"))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
