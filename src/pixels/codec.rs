//! Pictures to and from other formats.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader};
use tiny_skia::Pixmap;

use super::image::Image;
use crate::base::limits::{MAX_PIXELS, MAX_SIDE};
use crate::base::{Color, Error, Result, files};

/// Refuses a picture that is empty or past the limits.
pub(crate) fn check_size(width: u32, height: u32) -> Result {
    let sides = 1..=MAX_SIDE;
    if sides.contains(&width) && sides.contains(&height) && u64::from(width) * u64::from(height) <= MAX_PIXELS
    {
        return Ok(());
    }
    Err(Error::new(format!(
        "a size of {width} × {height} is outside the limits: 1 to {MAX_SIDE} pixels a side, {MAX_PIXELS} in all"
    )))
}

/// Decodes PNG, JPEG, GIF, BMP or WebP, turned upright as a browser would.
pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged = |error| Error::new(format!("the image cannot be decoded: {error}"));
    let format = image::guess_format(bytes).ok().filter(image::ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| Error::new("this is not a PNG, JPEG, GIF, BMP or WebP image"))?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    decoded.apply_orientation(orientation);
    from_rgba(decoded.width(), decoded.height(), &decoded.into_rgba8())
}

pub(super) fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Image> {
    check_size(width, height)?;
    let needed = 4 * width as usize * height as usize;
    if rgba.len() != needed {
        return Err(Error::new(format!("{width} × {height} pixels need {needed} bytes, not {}", rgba.len())));
    }
    let mut image = Image::new(width, height);
    for (pixel, &straight) in image.pixels_mut().iter_mut().zip(rgba.as_chunks().0) {
        *pixel = Color::from(straight).premultiplied();
    }
    Ok(image)
}

fn encode_png(picture: &Pixmap) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(&picture.clone().take_demultiplied()).map_err(Error::new)?;
    writer.finish().map_err(Error::new)?;
    Ok(bytes)
}

/// Saves a picture as PNG. An existing file is replaced in one step, or not at all.
///
/// ```no_run
/// let mut scene = halfcart::Scene::new(320, 180);
/// halfcart::save_png(scene.render(), "title.png")?;
/// # Ok::<(), halfcart::Error>(())
/// ```
pub fn save_png(picture: &Pixmap, path: impl AsRef<Path>) -> Result {
    let path = path.as_ref();
    files::replace(path, &encode_png(picture).map_err(|error| error.in_file(path))?)
}

/// Converts premultiplied RGBA bytes to the `0x00RRGGBB` words that a window shows, over black.
#[cfg(feature = "window")]
pub(crate) fn to_0rgb(rgba: &[u8], words: &mut [u32]) {
    fearless_simd::dispatch!(fearless_simd::Level::new(), _ => {
        for (word, &pixel) in words.iter_mut().zip(rgba.as_chunks().0) {
            *word = u32::from_be_bytes(pixel) >> 8;
        }
    });
}
