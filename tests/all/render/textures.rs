use std::io::Cursor;

use halfcart::prelude::*;
use image::{ImageFormat, Rgb, RgbImage};

use crate::support::{picture_of, pixel};

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(32, 16, |x, _| if x < 16 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) });
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP];

#[test]
fn each_format_loads_by_its_content_whatever_the_name() {
    let folder = tempfile::tempdir().unwrap();
    for format in FORMATS {
        let path = folder.path().join("絵 1.png");
        std::fs::write(&path, encoded(format)).unwrap();
        let picture = Texture::from_bytes(&std::fs::read(&path).unwrap()).unwrap().to_pixmap();
        assert_eq!((picture.width(), picture.height()), (32, 16));
        let (left, right) = (pixel(&picture, 4, 8), pixel(&picture, 28, 8));
        assert!(left[0] > 250 && left[2] < 5 && right[2] > 250 && right[3] == 255, "{format:?}");
    }
}

#[test]
fn a_missing_cut_or_foreign_file_is_an_error_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let cut = FORMATS.map(encoded).map(|bytes| bytes[..bytes.len() * 2 / 3].to_vec());
    for (index, bytes) in cut.into_iter().chain([b"hello".to_vec(), Vec::new()]).enumerate() {
        let path = folder.path().join(format!("{index}.img"));
        assert_eq!(Texture::load(&path).unwrap_err().file(), Some(&*path));
        std::fs::write(&path, bytes).unwrap();
        let error = Texture::load(&path).expect_err(&format!("file {index}"));
        assert!(error.file() == Some(&path) && error.to_string().contains("image"), "{error}");
    }
}

#[test]
fn an_absurd_size_is_refused_before_decoding() {
    let mut bytes = encoded(ImageFormat::Bmp);
    bytes[18..26].copy_from_slice(&[0x60, 0xea, 0, 0, 0x60, 0xea, 0, 0]);
    assert!(Texture::from_bytes(&bytes).unwrap_err().to_string().contains("60000 × 60000"));
    assert!(Texture::from_rgba(0, 4, &[]).is_err() && Texture::from_rgba(2, 2, &[0; 15]).is_err());
}

#[test]
fn half_transparent_white_is_saved_as_white() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("veil.png");
    save_png(&picture_of(2, 2, Shape::rect(9.0, 9.0).opacity(0.5)), &path).unwrap();
    assert_eq!(image::open(&path).unwrap().into_rgba8().get_pixel(1, 1).0, [255, 255, 255, 128]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "no temporary file is left");
}

#[test]
fn saving_to_a_bad_place_names_it() {
    let error = save_png(&Pixmap::new(1, 1).unwrap(), "no/such/folder/a.png").unwrap_err();
    assert_eq!(error.file(), Some("no/such/folder/a.png".as_ref()));
}
