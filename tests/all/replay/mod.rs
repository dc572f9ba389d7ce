//! Replays, recordings, picture tests and the debug overlay.

mod overlay;
mod pictures;
mod recordings;
mod replays;

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use image::{AnimationDecoder, RgbaImage};

/// A replay file with this body.
pub(crate) fn packed(body: &[u8]) -> Vec<u8> {
    let mut packer =
        flate2::write::GzEncoder::new(b"halfcart replay\n\x01".to_vec(), flate2::Compression::fast());
    packer.write_all(body).and_then(|()| packer.finish()).unwrap()
}

/// Each whole picture of an animation, and its milliseconds.
fn decode<'a>(decoder: impl AnimationDecoder<'a>) -> Vec<(RgbaImage, f64)> {
    let frames = decoder.into_frames().map(Result::unwrap);
    frames
        .map(|frame| (frame.buffer().clone(), std::time::Duration::from(frame.delay()).as_secs_f64() * 1e3))
        .collect()
}

pub(crate) fn decode_gif(path: &Path) -> Vec<(RgbaImage, u32)> {
    let decoder = image::codecs::gif::GifDecoder::new(BufReader::new(File::open(path).unwrap())).unwrap();
    decode(decoder).into_iter().map(|(picture, delay)| (picture, delay.round() as u32)).collect()
}

fn decode_apng(path: &Path) -> Vec<(RgbaImage, f64)> {
    let decoder = image::codecs::png::PngDecoder::new(BufReader::new(File::open(path).unwrap())).unwrap();
    decode(decoder.apng().unwrap())
}
