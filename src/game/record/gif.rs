//! GIF: a palette for each frame, and only the pixels that changed.

use std::path::Path;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::change::{changed_area, rows_in};
use super::palette::Palette;
use crate::base::files::NewFile;
use crate::base::{Error, IRect, Result};

/// GIF counts in hundredths of a second, and browsers show a shorter delay than this as a tenth.
const MIN_DELAY: u64 = 2;

pub(super) struct GifWriter {
    encoder: Encoder<NewFile>,
    fps: f64,
    shown: Pixmap,
    /// The newest frame, which is written once its delay is known, and when it starts.
    pending: (Frame<'static>, u64),
}

impl GifWriter {
    pub fn new(path: &Path, fps: f64, first: &Pixmap) -> Result<Self> {
        let side = |side| u16::try_from(side).map_err(|_| Error::new("the picture is too large for a GIF"));
        let (width, height) = (side(first.width())?, side(first.height())?);
        let mut encoder = Encoder::new(NewFile::create(path)?, width, height, &[]).map_err(Error::new)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::new)?;
        let frame = patch(None, first, IRect::sized(first.width(), first.height()));
        Ok(Self { encoder, fps, shown: first.clone(), pending: (frame, 0) })
    }

    pub fn add(&mut self, index: u64, picture: &Pixmap) -> Result {
        let start = self.start_of(index);
        if start == self.start_of(index - 1) {
            return Ok(());
        }
        if let Some(area) = changed_area(&self.shown, picture) {
            self.write_pending(start)?;
            self.pending = (patch(Some(&self.shown), picture, area), start);
            self.shown.data_mut().copy_from_slice(picture.data());
        }
        Ok(())
    }

    pub fn finish(mut self, frames: u64) -> Result {
        self.write_pending(self.start_of(frames).max(self.pending.1 + MIN_DELAY))?;
        self.encoder.into_inner().map_err(Error::new)?.commit()
    }

    /// In hundredths of a second. Above 50 frames a second some start together, and only the first is kept.
    fn start_of(&self, index: u64) -> u64 {
        let exact = index as f64 * 100.0 / self.fps;
        if self.fps * MIN_DELAY as f64 > 100.0 {
            exact as u64 / MIN_DELAY * MIN_DELAY
        } else {
            exact.round() as u64
        }
    }

    fn write_pending(&mut self, end: u64) -> Result {
        let (frame, start) = &mut self.pending;
        // A still too long for one delay is written in equal parts.
        for parts_left in (1..=(end - *start).div_ceil(u16::MAX.into())).rev() {
            frame.delay = ((end - *start) / parts_left) as u16;
            self.encoder.write_frame(frame).map_err(Error::new)?;
            *start += u64::from(frame.delay);
        }
        Ok(())
    }
}

/// The frame that turns `old` into `new`, both seen over black.
fn patch(old: Option<&Pixmap>, new: &Pixmap, area: IRect) -> Frame<'static> {
    let pairs = rows_in(new, area).flatten().zip(rows_in(old.unwrap_or(new), area).flatten());
    let changes =
        pairs.map(|(now, before)| (old.is_none() || now != before).then_some([now[0], now[1], now[2]]));
    let palette = Palette::new(changes.clone().flatten());
    let unchanged = palette.colors.len() as u8;
    Frame {
        left: area.left as u16,
        top: area.top as u16,
        width: area.width() as u16,
        height: area.height() as u16,
        dispose: DisposalMethod::Keep,
        transparent: old.map(|_| unchanged),
        buffer: changes.map(|color| color.map_or(unchanged, |color| palette.place_of(color))).collect(),
        palette: Some([palette.colors.as_flattened(), &[0; 3]].concat()),
        ..Frame::default()
    }
}
