//! Blends each frame's visible layers, and lays the frames out as a sheet.

use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::image::Image;
use aseprite_loader::binary::palette::Palette;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection};

use super::cels::{Picture, Unpacker};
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

    let (mut sheet, mut frames) = (vec![0; across as usize * down as usize * 4], Vec::new());
    let (opacities, mut unpacker) = (opacities(&document), Unpacker::new(&document));
    for (index, frame) in document.frames.iter().enumerate() {
        let mut pixels = vec![0; width * height * 4];
        let mut cels = Vec::from_iter(frame.cels.iter().filter(|&(&layer, _)| opacities[layer] > 0));
        cels.sort_by_key(|&(&layer, cel)| (layer as isize + isize::from(cel.z_index), cel.z_index));
        for (&layer, cel) in cels {
            let (layer, opacity) = (&document.layers[layer], times(opacities[layer], cel.opacity));
            blend(&document, layer, cel, &unpacker.unpack(layer, cel)?, opacity, &mut pixels)?;
        }
        let (x, y) = (index % columns * width, index / columns * height);
        for (row, source) in sheet.chunks_mut(across as usize * 4).skip(y).zip(pixels.chunks(width * 4)) {
            row[x * 4..][..width * 4].copy_from_slice(source);
        }
        let region = SheetFrame::new([x, y, width, height].map(|length| length as f32));
        frames.push(region.seconds(f32::from(frame.milliseconds) / 1000.0));
    }
    let tags = Vec::from_iter(document.tags.iter().map(tag));
    with_tags(Sheet::new(&Texture::from_rgba(across, down, &sheet)?, frames)?, count, &tags)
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

/// The crate blends only whole files, so the cel becomes a file of its own.
fn blend(
    document: &Document,
    layer: &LayerChunk,
    cel: &CelChunk,
    &Picture { size, ref bytes }: &Picture,
    opacity: u8,
    onto: &mut [u8],
) -> Result {
    let (header, blend_mode, layer_type) = (document.header, layer.blend_mode, layer.layer_type);
    let palette = document.palette.as_ref().map(|&Palette { mut colors }| {
        if layer.flags.contains(LayerFlags::BACKGROUND) {
            colors[usize::from(header.transparent_index)].alpha = u8::MAX;
        }
        Palette { colors }
    });
    let cel = FrameCel { origin: (cel.x, cel.y), size, layer_index: 0, image_index: 0 };
    let file = AsepriteFile {
        file: File { header, palette, layers: vec![], frames: vec![], tags: vec![], slices: vec![] },
        layers: vec![Layer { name: String::new(), opacity, blend_mode, visible: true, layer_type }],
        frames: vec![Frame { duration: 0, origin: (0, 0), cels: vec![cel] }],
        tags: vec![],
        images: vec![Image { width: size.0, height: size.1, data: bytes, compressed: false }],
    };
    file.render_frame(0, onto, &LayerSelection::All).map_err(Error::new)
}

fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
