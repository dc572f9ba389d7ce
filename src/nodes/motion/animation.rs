use super::sheet_frame::SheetFrame;
use crate::base::limits::MAX_FRAMES;
use crate::base::{Error, Result};

/// Keeps the rounding of a tick's time from putting off a frame by a whole tick.
const SLACK: f64 = 1e-6;

/// A clip of a [`Sheet`](crate::Sheet): which frames show, and for how long. It loops by default.
///
/// ```
/// use halfcart::Animation;
///
/// let run = Animation::new(0..6).fps(12.0);
/// let breathe = Animation::new([6, 7, 8]).ping_pong();
/// let slash = Animation::timed([(9, 0.2), (10, 0.05), (11, 0.1)]).once();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Each frame's index, and its time if that is not the frame's own.
    steps: Vec<(usize, Option<f32>)>,
    ping_pong: bool,
    laps: Option<u32>,
}

impl Animation {
    /// These frames of the sheet, each for its own [`seconds`](SheetFrame::seconds).
    pub fn new(frames: impl IntoIterator<Item = usize>) -> Self {
        Self::from_steps(frames.into_iter().map(|frame| (frame, None)))
    }

    /// These frames of the sheet, each for the seconds beside it.
    pub fn timed(frames: impl IntoIterator<Item = (usize, f32)>) -> Self {
        Self::from_steps(frames.into_iter().map(|(frame, seconds)| (frame, Some(seconds))))
    }

    fn from_steps(steps: impl Iterator<Item = (usize, Option<f32>)>) -> Self {
        Self { steps: steps.take(MAX_FRAMES + 1).collect(), ping_pong: false, laps: None }
    }

    /// Shows this many frames a second.
    #[must_use]
    pub fn fps(mut self, fps: f32) -> Self {
        self.steps.iter_mut().for_each(|(_, seconds)| *seconds = Some(fps.recip()));
        self
    }

    /// Plays there and back, without doubling the frames at the ends. A lap ends where it began.
    #[must_use]
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Plays one lap, and stays on the last frame.
    #[must_use]
    pub fn once(self) -> Self {
        self.repeat(1)
    }

    /// Plays this many laps, at least one, and stays on the last frame.
    #[must_use]
    pub fn repeat(self, laps: u32) -> Self {
        Self { laps: Some(laps.max(1)), ..self }
    }

    pub(super) fn schedule(&self, frames: &[SheetFrame]) -> Result<Schedule> {
        if !(1..=MAX_FRAMES).contains(&self.steps.len()) {
            return Err(Error::new(format!("must have from 1 to {MAX_FRAMES} frames")));
        }
        let way_back = if self.ping_pong { self.steps.get(1..self.steps.len() - 1) } else { None };
        let (mut ends, mut lap) = (Vec::new(), 0.0);
        for &(index, seconds) in self.steps.iter().chain(way_back.unwrap_or_default().iter().rev()) {
            let missing = || Error::new(format!("shows frame {index}, but the sheet has {}", frames.len()));
            let seconds = seconds.unwrap_or(frames.get(index).ok_or_else(missing)?.seconds);
            if !(0.0..f32::INFINITY).contains(&seconds) {
                return Err(Error::new(format!("shows frame {index} for {seconds} seconds")));
            }
            lap += f64::from(seconds);
            ends.push((index, lap));
        }
        let (last, coda) =
            if self.ping_pong && ends.len() > 1 { ends[0] } else { (ends[ends.len() - 1].0, 0.0) };
        Ok(Schedule {
            ends,
            lap,
            laps_end: self.laps.map_or(f64::INFINITY, |laps| lap * f64::from(laps)),
            last,
            coda,
        })
    }
}

/// An animation laid out in time.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// Each frame of a lap, and when it ends.
    ends: Vec<(usize, f64)>,
    lap: f64,
    laps_end: f64,
    /// The frame that stays after the laps, and how long it shows before the animation counts as finished.
    last: usize,
    coda: f64,
}

impl Schedule {
    pub fn frame_at(&self, time: f64) -> usize {
        // Times are single precision, so their error grows with each lap.
        let time = time * (1.0 + 1e-7) + SLACK;
        if time >= self.laps_end {
            return self.last;
        }
        let time = if self.laps_end.is_finite() { time.max(0.0) } else { time }.rem_euclid(self.lap);
        self.ends[self.ends.partition_point(|&(_, end)| end <= time).min(self.ends.len() - 1)].0
    }

    pub fn is_finished_at(&self, time: f64) -> bool {
        time * (1.0 + 1e-7) + SLACK >= self.laps_end + self.coda
    }
}
