//! Aseprite's tags as animations.

use serde::Deserialize;

use crate::base::limits::MAX_FRAMES;
use crate::base::{Error, Result};
use crate::nodes::{Animation, Sheet};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

pub(super) struct Tag {
    pub name: String,
    pub from: u16,
    pub to: u16,
    pub direction: Direction,
    /// 0 for no end. Each way of a ping-pong counts as one.
    pub passes: u16,
}

impl Tag {
    fn frames(&self) -> Vec<usize> {
        let mut frames = Vec::from_iter(self.from.into()..=self.to.into());
        if matches!(self.direction, Direction::Reverse | Direction::PingPongReverse) {
            frames.reverse();
        }
        frames
    }

    /// The animation, and how many frames it lists.
    fn animation(&self) -> (Animation, usize) {
        let (frames, passes) = (self.frames(), usize::from(self.passes));
        let count = frames.len();
        let bounces = count > 1 && matches!(self.direction, Direction::PingPong | Direction::PingPongReverse);
        match (bounces, passes) {
            (false, 0) => (Animation::new(frames), count),
            (false, _) => (Animation::new(frames).repeat(self.passes.into()), count),
            (true, 0) => (Animation::new(frames).ping_pong(), count),
            (true, _) => {
                let lap = frames.iter().chain(frames[1..count - 1].iter().rev());
                let steps = 1 + passes * (count - 1);
                (Animation::new(lap.cycle().take(steps).copied()).once(), steps)
            }
        }
    }
}

/// Adds `all` and each tag. Of two with one name, the first wins, as in Aseprite.
pub(super) fn with_tags(sheet: Sheet, frames: usize, tags: &[Tag]) -> Result<Sheet> {
    let mut listed = 0;
    tags.iter().rev().try_fold(sheet.with_animation("all", Animation::new(0..frames))?, |sheet, tag| {
        let (animation, steps) = tag.animation();
        listed += steps;
        if listed > MAX_FRAMES {
            return Err(Error::new(format!("the tags list more than the limit of {MAX_FRAMES} frames")));
        }
        sheet.with_animation(&tag.name, animation)
    })
}
