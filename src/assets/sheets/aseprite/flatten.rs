//! Blends each frame's visible layers, and lays the frames out as a sheet.

use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use glam::ivec2;
use tiny_skia::Pixmap;

use super::blend;
use super::cels::Unpacker;
use super::document::{Document, damaged};
use crate::assets::sheets::tags::{Direction, Tag, with_tags};
use crate::base::limits::MAX_SIDE;
use crate::base::{Error, Result};
use crate::nodes::{Sheet, SheetFrame};
use crate::pixels::{Texture, check_size};

/// The flag of a layer that is only for tracing over. The crate's own constant is wrong.
const REFERENCE: u16 = 64;

pub(in crate::assets::sheets) fn read(bytes: &[u8]) -> Result<Sheet> {
    let document = Document::parse(bytes).ok_or_else(damaged)?;
    let (count, width, height) = (document.frames.len(), document.header.width, document.header.height);
    check_size(width.into(), height.into())?;
    let (width, height) = (usize::from(width), usize::from(height));
    let columns = count.clamp(1, MAX_SIDE as usize / width);
    let [across, down] = [columns * width, count.div_ceil(columns) * height].map(|side| side as u32);
    check_size(across, down).map_err(|error| Error::new(format!("its {count} frames together: {error}")))?;

    let blank = |width, height| Pixmap::new(width, height).expect("the size has been checked");
    let (mut sheet, mut frames) = (blank(across, down), Vec::new());
    let mut flat = blank(width as u32, height as u32);
    let (opacities, mut unpacker) = (opacities(&document), Unpacker::new(&document));
    for (index, frame) in document.frames.iter().enumerate() {
        flat.data_mut().fill(0);
        let mut cels = Vec::from_iter(frame.cels.iter().filter(|&(&layer, _)| opacities[layer] > 0));
        cels.sort_by_key(|&(&layer, cel)| (layer as isize + isize::from(cel.z_index), cel.z_index));
        for (&layer, cel) in cels {
            let (layer, opacity) = (&document.layers[layer], times(opacities[layer], cel.opacity));
            let corner = ivec2(cel.x.into(), cel.y.into());
            blend::draw(&mut flat, unpacker.unpack(layer, cel)?, corner, layer.blend_mode, opacity)?;
        }
        let (x, y) = (index % columns * width, index / columns * height);
        let rows = sheet.data_mut().chunks_mut(across as usize * 4).skip(y);
        for (row, source) in rows.zip(flat.data().chunks(width * 4)) {
            row[x * 4..][..width * 4].copy_from_slice(source);
        }
        let region = SheetFrame::new([x, y, width, height].map(|length| length as f32));
        frames.push(region.seconds(f32::from(frame.milliseconds) / 1000.0));
    }
    let tags = Vec::from_iter(document.tags.iter().map(tag));
    with_tags(Sheet::new(&Texture::from_pixmap(&sheet)?, frames)?, count, &tags)
}

fn tag(from: &tags::Tag) -> Tag {
    Tag {
        name: from.name.into(),
        from: *from.frames.start(),
        to: *from.frames.end(),
        passes: from.animation_repeat,
        direction: match from.animation_direction {
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
            AnimationDirection::PingPongReverse => Direction::PingPongReverse,
            _ => Direction::Forward,
        },
    }
}

/// Each layer's opacity with its groups', or 0 if it is not shown.
fn opacities(document: &Document) -> Vec<u8> {
    let mut lineage: Vec<u8> = Vec::new();
    let each = document.layers.iter().map(|layer| {
        let is_shown = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
        let has_opacity =
            document.header.flags & if layer.layer_type == LayerType::Group { 2 } else { 1 } != 0;
        let own = if has_opacity { layer.opacity } else { u8::MAX };
        lineage.truncate(layer.child_level.into());
        let opacity = if is_shown { times(own, lineage.last().copied().unwrap_or(u8::MAX)) } else { 0 };
        lineage.push(opacity);
        opacity
    });
    each.collect()
}

fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
