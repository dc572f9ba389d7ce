use glam::Vec2;

use super::sheet::Sheet;
use super::sheet_frame::SheetFrame;
use crate::base::{Error, Rect, Result, Transform};
use crate::draw::Painter;
use crate::nodes::kind::Content;
use crate::nodes::node::Node;
use crate::pixels::Filter;

/// A node kind that shows one frame of a [`Sheet`], or plays one of its animations.
///
/// ```
/// use halfcart::prelude::*;
///
/// # let texture = Texture::from_rgba(64, 16, &[255; 4096])?;
/// let sheet = Sheet::grid(&texture, 16, 16)?.with_animation("burst", Animation::new(0..4).fps(10.0).once())?;
/// let mut scene = Scene::new(320, 180);
/// let blast = scene.add(AnimatedSprite::new(&sheet).at(160.0, 90.0));
/// scene[blast].play("burst")?;
/// scene.advance(0.25);
/// assert_eq!(scene[blast].frame(), 2);
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimatedSprite {
    /// The frames and animations.
    pub sheet: Sheet,
    /// How fast the animation runs: 1 by default, 0 to pause, and negative to run backward.
    pub speed: f32,
    /// Smooth by default.
    pub filter: Filter,
    animation: Option<String>,
    time: f64,
    frame: usize,
    is_finished: bool,
}

impl AnimatedSprite {
    /// A sprite that shows the sheet's first frame.
    pub fn new(sheet: &Sheet) -> Node<Self> {
        let (sheet, filter) = (sheet.clone(), Filter::Linear);
        Node::new(Self {
            sheet,
            speed: 1.0,
            filter,
            animation: None,
            time: 0.0,
            frame: 0,
            is_finished: false,
        })
    }

    /// Starts an animation, unless it is the current one, so a game can call this on every tick. A name that
    /// the sheet lacks is an error, and changes nothing.
    pub fn play(&mut self, name: &str) -> Result {
        if self.animation() == Some(name) {
            return Ok(());
        }
        if !self.sheet.contents().animations.contains_key(name) {
            let known = self.sheet.animations();
            return Err(Error::new(format!("the sheet has no animation {name:?}, only {known:?}")));
        }
        self.animation = Some(name.into());
        self.seek(0.0);
        Ok(())
    }

    /// Goes to a time in the current animation. 0 starts it again.
    pub fn seek(&mut self, seconds: f64) {
        let contents = self.sheet.contents();
        let schedule = self.animation.as_ref().and_then(|name| contents.animations.get(name));
        if let Some(schedule) = schedule.filter(|_| seconds.is_finite()) {
            self.time = seconds;
            (self.frame, self.is_finished) = (schedule.frame_at(seconds), schedule.is_finished_at(seconds));
        }
    }

    /// Ends any animation and shows one frame. An index past the end shows the last.
    pub fn show(&mut self, frame: usize) {
        (self.animation, self.frame, self.is_finished) = (None, frame, false);
    }

    /// The index in the sheet of the frame that shows.
    pub fn frame(&self) -> usize {
        self.frame.min(self.sheet.contents().frames.len() - 1)
    }

    /// The name of the current animation, also once it has finished.
    pub fn animation(&self) -> Option<&str> {
        self.animation.as_deref()
    }

    /// Whether the current animation has played all its laps. One that loops never has.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn with_frame<T>(&self, read: impl FnOnce(&SheetFrame) -> T) -> T {
        let frames = &self.sheet.contents().frames;
        read(&frames[self.frame.min(frames.len() - 1)])
    }
}

impl Node<AnimatedSprite> {
    /// Starts an animation, as [`AnimatedSprite::play`] does.
    pub fn playing(mut self, name: &str) -> Result<Self> {
        self.kind.play(name)?;
        Ok(self)
    }

    /// Shows one frame, as [`AnimatedSprite::show`] does.
    #[must_use]
    pub fn showing(mut self, frame: usize) -> Self {
        self.kind.show(frame);
        self
    }

    /// Sets the filter.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.kind.filter = filter;
        self
    }
}

impl Content for AnimatedSprite {
    fn box_size(&self) -> Option<Vec2> {
        Some(self.with_frame(SheetFrame::size))
    }

    fn own_box(&self, anchor: Vec2) -> Option<Rect> {
        Some(self.with_frame(|frame| frame.placed(anchor)))
    }

    fn record(&self, anchor: Vec2, painter: &mut Painter) {
        self.with_frame(|frame| frame.record(self.sheet.texture(), anchor, self.filter, painter));
    }

    fn sampling(&self) -> Option<Filter> {
        Some(self.filter)
    }

    fn texel_corner(&self, anchor: Vec2) -> Option<Vec2> {
        Some(self.ink(anchor).min())
    }

    fn is_running(&self) -> bool {
        self.animation.is_some() && if self.is_finished { self.speed < 0.0 } else { self.speed != 0.0 }
    }

    fn advance(&mut self, seconds: f64, _: &Transform) {
        self.seek(self.time + seconds * f64::from(self.speed));
    }
}
