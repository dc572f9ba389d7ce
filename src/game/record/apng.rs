//! Animated PNG: exact colours and alpha, and only the rectangle that changed.

use std::fs::File;
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::change::{changed_area, rows_in};
use crate::base::files::NewFile;
use crate::base::{Error, IRect, Result};

pub(super) struct ApngWriter {
    /// The header holds the number of frames, so the file is spooled until that is known.
    spool: File,
    writer: png::Writer<BufWriter<File>>,
    fps: f64,
    written: u32,
    shown: Pixmap,
    /// The part of `shown` that is written once its delay is known, and the index at which it starts.
    pending: (IRect, u64),
}

impl ApngWriter {
    pub fn new(path: &Path, fps: f64, first: &Pixmap) -> Result<Self> {
        let spool = tempfile::tempfile_in(std::path::absolute(path)?.parent().unwrap_or(path))?;
        let mut encoder =
            png::Encoder::new(BufWriter::new(spool.try_clone()?), first.width(), first.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_animated(u32::MAX, 0).map_err(Error::new)?;
        let writer = encoder.write_header().map_err(Error::new)?;
        let pending = (IRect::sized(first.width(), first.height()), 0);
        Ok(Self { spool, writer, fps, written: 0, shown: first.clone(), pending })
    }

    pub fn add(&mut self, index: u64, picture: &Pixmap) -> Result {
        if let Some(area) = changed_area(&self.shown, picture) {
            self.write_pending(index).map_err(Error::new)?;
            self.pending = (area, index);
            self.shown.data_mut().copy_from_slice(picture.data());
        }
        Ok(())
    }

    pub fn finish(mut self, path: &Path, frames: u64) -> Result {
        self.write_pending(frames).map_err(Error::new)?;
        self.writer.finish().map_err(Error::new)?;
        set_frame_count(&mut self.spool, self.written)?;
        self.spool.rewind()?;
        let mut file = NewFile::create(path)?;
        std::io::copy(&mut self.spool, &mut file)?;
        file.commit()
    }

    fn write_pending(&mut self, end: u64) -> Result<(), png::EncodingError> {
        let (area, start) = self.pending;
        let bytes: Vec<u8> =
            rows_in(&self.shown, area).flatten().flat_map(|&pixel| straight(pixel)).collect();
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(area.width(), area.height())?;
        self.writer.set_frame_position(area.left as u32, area.top as u32)?;
        let per_second = if self.fps.fract() == 0.0 { self.fps } else { 1000.0 };
        let time_of = |index: u64| (index as f64 * per_second / self.fps).round() as u64;
        let mut left = time_of(end) - time_of(start);
        while left > 0 {
            let delay = left.min(u16::MAX.into());
            self.writer.set_frame_delay(delay as u16, per_second as u16)?;
            self.writer.write_image_data(&bytes)?;
            self.written += 1;
            left -= delay;
        }
        Ok(())
    }
}

fn straight(pixel: [u8; 4]) -> [u8; 4] {
    let color = bytemuck::cast::<_, PremultipliedColorU8>(pixel).demultiply();
    [color.red(), color.green(), color.blue(), color.alpha()]
}

/// Writes the `acTL` chunk again. It follows the signature and `IHDR`.
fn set_frame_count(file: &mut File, frames: u32) -> std::io::Result<()> {
    const TYPE_OFFSET: u64 = 8 + 25 + 4;
    let chunk = [*b"acTL", frames.to_be_bytes(), [0; 4]];
    let mut crc = flate2::Crc::new();
    crc.update(chunk.as_flattened());
    file.seek(SeekFrom::Start(TYPE_OFFSET))?;
    file.write_all(chunk.as_flattened())?;
    file.write_all(&crc.sum().to_be_bytes())
}
