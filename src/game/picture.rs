//! Small tools for whole pictures.

use std::borrow::Cow;

use tiny_skia::Pixmap;

use super::letterbox::Letterbox;

pub(crate) fn size_of(picture: &Pixmap) -> (u32, u32) {
    (picture.width(), picture.height())
}

pub(crate) fn pixels_of(picture: &Pixmap) -> &[[u8; 4]] {
    picture.data().as_chunks().0
}

pub(crate) fn pixels_of_mut(picture: &mut Pixmap) -> &mut [[u8; 4]] {
    picture.data_mut().as_chunks_mut().0
}

/// The picture at another picture's size, between transparent bars if its shape differs.
pub(crate) fn fitted(picture: &Pixmap, size: (u32, u32)) -> Cow<'_, Pixmap> {
    if size_of(picture) == size {
        return Cow::Borrowed(picture);
    }
    let mut result = Pixmap::new(size.0, size.1).expect("the size is that of another picture");
    Letterbox::new(size_of(picture), size).blit(pixels_of(picture), pixels_of_mut(&mut result));
    Cow::Owned(result)
}

/// The picture over black, as a window shows it.
pub(crate) fn opaque(picture: &Pixmap) -> Pixmap {
    let mut result = picture.clone();
    pixels_of_mut(&mut result).iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    result
}

/// `top` over `below`, at the size of `top`.
pub(crate) fn over(top: &Pixmap, below: &Pixmap) -> Pixmap {
    let mut result = fitted(below, size_of(top)).into_owned();
    for (pixel, top) in pixels_of_mut(&mut result).iter_mut().zip(pixels_of(top)) {
        let through = u16::from(u8::MAX - top[3]);
        *pixel =
            [0, 1, 2, 3].map(|i| top[i].saturating_add(((u16::from(pixel[i]) * through + 127) / 255) as u8));
    }
    result
}
