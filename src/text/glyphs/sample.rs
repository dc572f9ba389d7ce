//! Draws the glyphs of bitmap fonts, which are pictures and keep their colours.

use std::ops::Range;

use glam::{DVec2, Vec4, dvec2};

use super::stamp::Stamp;
use crate::base::IRect;
use crate::pixels::Pixel;
use crate::text::fonts::Picture;

/// Gives `put` each premultiplied pixel of a glyph within `region`.
///
/// A pixel is the mean of the texels under it, so whole multiples of the font's size are crisp and
/// other sizes even. Without `snap` it averages over at least one texel, which is bilinear.
pub(in crate::text) fn draw_picture(stamp: &Stamp, region: IRect, mut put: impl FnMut(i32, i32, Pixel)) {
    let (area, to_texels) = (stamp.reach().intersection(region), stamp.matrix.inverse());
    let Some(picture) = stamp.face.picture(stamp.glyph).filter(|_| !area.is_empty() && to_texels.is_finite())
    else {
        return;
    };
    let origin = DVec2::from(stamp.quarters().map(|quarters| quarters as f64 / 4.0));
    let footprint = to_texels.x_axis.abs().max(to_texels.y_axis.abs());
    let footprint = if stamp.snap { footprint } else { footprint.max(DVec2::ONE) };
    for y in area.top..area.bottom {
        for x in area.left..area.right {
            let center = to_texels * (dvec2(x.into(), y.into()) + 0.5 - origin) - picture.corner.as_dvec2();
            let color = mean(picture, center - footprint / 2.0, footprint);
            if color.w > 0.0 {
                put(x, y, color.to_array().map(|channel| (channel + 0.5) as u8));
            }
        }
    }
}

fn mean(picture: Picture, min: DVec2, size: DVec2) -> Vec4 {
    let max = min + size;
    let touched = |axis: usize, count: i32| -> Range<i32> {
        IRect::floor(min[axis]).max(0)..IRect::ceil(max[axis]).min(count)
    };
    let share = |axis: usize, texel: i32| {
        ((max[axis].min(f64::from(texel + 1)) - min[axis].max(texel.into())) / size[axis]) as f32
    };
    let mut sum = Vec4::ZERO;
    for y in touched(1, picture.height()) {
        for x in touched(0, picture.width()) {
            sum += Vec4::from(picture.texel(x, y).map(f32::from)) * (share(0, x) * share(1, y));
        }
    }
    sum
}
