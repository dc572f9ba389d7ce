//! Shows pictures in a minifb window.

use std::time::{Duration, Instant};

use glam::UVec2;
use minifb::{ScaleMode, Window, WindowOptions};
use tiny_skia::Pixmap;

use crate::base::limits::{MAX_SIDE, MAX_WINDOW_SIDE};
use crate::base::{Error, Result};
use crate::game::Letterbox;
use crate::game::picture::{pixels_of, size_of};
use crate::pixels::to_0rgb;
use crate::render::Revision;

/// A window opens at the largest whole multiple of its scene that fits in this.
const USUAL_ROOM: UVec2 = UVec2::new(1280, 800);
/// minifb does not tell when a window is uncovered, so a still picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);

pub(super) struct Display {
    pub window: Window,
    /// What was last sent, and when.
    shown: Option<(Option<Revision>, Letterbox, Instant)>,
    converted: Vec<u32>,
    /// The whole window. Windows repaints from it at any time, so it outlives each call.
    buffer: Vec<u32>,
}

impl Display {
    pub fn open(title: &str, size: (u32, u32), scale: Option<u32>) -> Result<Self> {
        let screen = UVec2::from(size).max(UVec2::ONE);
        let scale = scale.unwrap_or((USUAL_ROOM / screen).min_element());
        let scale = scale.min(MAX_WINDOW_SIDE / screen.max_element()).max(1);
        let size = (screen * scale).min(UVec2::splat(MAX_WINDOW_SIDE)).as_usizevec2();
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = Window::new(&title.replace('\0', ""), size.x, size.y, options)
            .map_err(|error| Error::new(format!("cannot open a window: {error}")))?;
        // minifb would pace by sleeping, during which clicks are lost.
        window.set_target_fps(0);
        Ok(Self { window, shown: None, converted: Vec::new(), buffer: Vec::new() })
    }

    pub fn size(&self) -> (u32, u32) {
        let (width, height) = self.window.get_size();
        (width.clamp(1, MAX_SIDE as usize) as u32, height.clamp(1, MAX_SIDE as usize) as u32)
    }

    /// Updates the window, and sends it the picture unless it has that revision already.
    pub fn present(&mut self, picture: &Pixmap, revision: Option<Revision>) -> Result {
        let (width, height) = self.size();
        let letterbox = Letterbox::new(size_of(picture), (width, height));
        match self.shown.filter(|(_, fit, _)| *fit == letterbox) {
            Some((shown, _, sent)) if shown.is_some() && shown == revision && sent.elapsed() < REFRESH => {
                self.window.update();
                return Ok(());
            }
            Some(_) => {}
            None => {
                self.converted = vec![0; pixels_of(picture).len()];
                self.buffer = vec![0; width as usize * height as usize];
            }
        }
        self.shown = Some((revision, letterbox, Instant::now()));
        to_0rgb(picture.data(), &mut self.converted);
        letterbox.blit(bytemuck::cast_slice(&self.converted), bytemuck::cast_slice_mut(&mut self.buffer));
        self.window.update_with_buffer(&self.buffer, width as usize, height as usize).map_err(Error::new)
    }
}
