//! Draws a cel in its layer's blend mode.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{IVec2, ivec2};
use tiny_skia::Pixmap;

use super::cels::Picture;
use crate::base::Result;
use crate::draw::Canvas;
use crate::pixels::{Blend, Texture};

pub(super) fn draw(
    frame: &mut Pixmap,
    mut cel: Picture,
    corner: IVec2,
    mode: BlendMode,
    opacity: u8,
) -> Result {
    if cel.pixels.is_empty() {
        return Ok(());
    }
    let mut premixed = |mix: fn(f32, f32) -> f32| {
        premix(frame, &mut cel, corner, mix);
        Blend::SourceOver
    };
    let blend = match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => Blend::SourceOver,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColorDodge,
        BlendMode::ColorBurn => Blend::ColorBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
        BlendMode::Hue => Blend::Hue,
        BlendMode::Saturation => Blend::Saturation,
        BlendMode::Color => Blend::Color,
        BlendMode::Luminosity => Blend::Luminosity,
        BlendMode::Addition => premixed(|old, new| old + new),
        BlendMode::Subtract => premixed(|old, new| old - new),
        BlendMode::Divide => premixed(|old, new| if old == 0.0 { 0.0 } else { old / new }),
    };
    let mut canvas = Canvas::new(frame);
    canvas.set_threads(1);
    canvas.set_blend(blend);
    canvas.set_opacity(f32::from(opacity) / 255.0);
    canvas.draw_texture(
        &Texture::from_rgba(cel.width, cel.height, cel.pixels.as_flattened())?,
        corner.as_vec2(),
    );
    Ok(())
}

/// For the modes that a canvas lacks: gives the cel its mixed colours, as far as what is below is opaque.
fn premix(frame: &Pixmap, cel: &mut Picture, corner: IVec2, mix: fn(f32, f32) -> f32) {
    let (size, columns) = (ivec2(frame.width() as i32, frame.height() as i32), cel.width as i32);
    for (index, pixel) in (0..).zip(&mut cel.pixels) {
        let at = corner + ivec2(index % columns, index / columns);
        if at.min_element() < 0 || at.cmpge(size).any() {
            continue;
        }
        let [below @ .., alpha] =
            frame.data().as_chunks::<4>().0[(at.y * size.x + at.x) as usize].map(f32::from);
        for (channel, below) in pixel.iter_mut().zip(below).filter(|_| alpha > 0.0) {
            let new = f32::from(*channel) / 255.0;
            *channel =
                (new * (255.0 - alpha) + mix(below / alpha, new).clamp(0.0, 1.0) * alpha).round() as u8;
        }
    }
}
