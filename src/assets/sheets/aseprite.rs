//! `.aseprite` files. The `aseprite-loader` crate parses and blends. What it would trip on is refused
//! first, and what it leaves out (groups, reference layers, a cel's opacity and z-index) is arranged here.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};

use super::tags::{Direction, Tag, with_tags};
use crate::base::limits::{MAX_PIXELS, MAX_SIDE};
use crate::base::{Error, Result};
use crate::nodes::{Sheet, SheetFrame};
use crate::pixels::{Texture, check_size};

/// The flag of a layer that is only for tracing over. The crate's own constant is wrong.
const REFERENCE: u16 = 64;
/// The most frames times layers.
const MAX_CELS: usize = 1 << 20;

pub(super) fn read(bytes: &[u8]) -> Result<Sheet> {
    check_structure(bytes)?;
    let mut file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    let (count, (width, height)) = (file.frames.len(), file.size());
    check_size(width.into(), height.into())?;
    let (width, height) = (usize::from(width), usize::from(height));
    let columns = count.clamp(1, MAX_SIDE as usize / width);
    let [across, down] = [columns * width, count.div_ceil(columns) * height].map(|side| side as u32);
    check_size(across, down).map_err(|error| Error::new(format!("its {count} frames together: {error}")))?;
    check_cels(&file)?;

    let (mut sheet, mut frames) = (vec![0; across as usize * down as usize * 4], Vec::new());
    let opacities = opacities(&file);
    for index in 0..count {
        let (x, y) = (index % columns * width, index / columns * height);
        let rows = sheet.chunks_mut(across as usize * 4).skip(y);
        for (row, source) in rows.zip(flatten(&mut file, index, &opacities)?.chunks(width * 4)) {
            row[x * 4..][..width * 4].copy_from_slice(source);
        }
        let frame = SheetFrame::new([x, y, width, height].map(|length| length as f32));
        frames.push(frame.seconds(f32::from(file.frames[index].duration) / 1000.0));
    }
    let tags = file.tags.iter().map(|tag| Tag {
        name: tag.name.clone(),
        from: *tag.range.start(),
        to: *tag.range.end(),
        passes: tag.repeat.unwrap_or(0),
        direction: match tag.direction {
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
            AnimationDirection::PingPongReverse => Direction::PingPongReverse,
            _ => Direction::Forward,
        },
    });
    with_tags(Sheet::new(&Texture::from_rgba(across, down, &sheet)?, frames)?, count, &Vec::from_iter(tags))
}

fn damaged() -> Error {
    Error::new("it is not an Aseprite file, or is damaged or cut short")
}

fn check_structure(bytes: &[u8]) -> Result {
    let file = parse_raw_file(bytes).map_err(|_| damaged())?;
    let (mut layers, mut layers_used) = (0, 0);
    for chunk in file.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(layer) if layer.layer_type == LayerType::Tilemap => {
                let name = layer.name;
                return Err(Error::new(format!(
                    "the tilemap layer {name:?} is not supported; convert it to a plain layer"
                )));
            }
            Chunk::Layer(layer) => match (layer.layer_type, layer.blend_mode) {
                (LayerType::Unknown(_), _) | (_, BlendMode::Unknown(_)) => return Err(damaged()),
                _ => layers += 1,
            },
            Chunk::Cel(cel) => layers_used = layers_used.max(usize::from(cel.layer_index) + 1),
            _ => {}
        }
    }
    if layers * file.frames.len() > MAX_CELS {
        return Err(Error::new(format!("it has more than the limit of {MAX_CELS} frames times layers")));
    }
    if layers_used > layers || file.frames.len() != usize::from(file.header.frames) {
        Err(damaged())
    } else {
        Ok(())
    }
}

fn check_cels(file: &AsepriteFile) -> Result {
    let area = |(width, height): (u16, u16)| u64::from(width) * u64::from(height);
    let sizes = file.frames.iter().flat_map(|frame| &frame.cels).map(|cel| area(cel.size));
    if sizes.clone().any(|size| size > MAX_PIXELS) || sizes.sum::<u64>() > 4 * MAX_PIXELS {
        return Err(Error::new(format!("its cels unpack past the limit of {} pixels", 4 * MAX_PIXELS)));
    }
    for (index, image) in file.images.iter().enumerate() {
        let mut pixels = vec![0; area((image.width, image.height)) as usize * 4];
        let is_copied = !image.compressed && file.file.header.color_depth == ColorDepth::Rgba;
        if is_copied && image.data.len() != pixels.len() || file.load_image(index, &mut pixels).is_err() {
            return Err(damaged());
        }
    }
    Ok(())
}

/// Each layer's opacity with its groups', or 0 if it is not shown.
fn opacities(file: &AsepriteFile) -> Vec<u8> {
    let header = file.file.header.flags;
    let mut lineage: Vec<u8> = Vec::new();
    let each = file.file.layers.iter().map(|layer| {
        let is_shown = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE == 0;
        let has_opacity = header & if layer.layer_type == LayerType::Group { 2 } else { 1 } != 0;
        let own = if has_opacity { layer.opacity } else { u8::MAX };
        lineage.truncate(layer.child_level.into());
        let opacity = if is_shown { times(own, lineage.last().copied().unwrap_or(u8::MAX)) } else { 0 };
        lineage.push(opacity);
        opacity
    });
    each.collect()
}

fn flatten(file: &mut AsepriteFile, frame: usize, opacities: &[u8]) -> Result<Vec<u8>> {
    let cels = &file.file.frames[frame].cels;
    for cel in cels.iter().flatten() {
        let index = usize::from(cel.layer_index);
        file.layers[index].opacity = times(opacities[index], cel.opacity);
    }
    file.frames[frame].cels.sort_by_key(|cel| {
        let z = cels[cel.layer_index].as_ref().map_or(0, |cel| isize::from(cel.z_index));
        (cel.layer_index as isize + z, z)
    });
    let mut pixels = vec![0; usize::from(file.size().0) * usize::from(file.size().1) * 4];
    let shown = LayerSelection::Mask(opacities.iter().map(|&opacity| opacity > 0).collect());
    file.render_frame(frame, &mut pixels, &shown).map_err(Error::new)?;
    Ok(pixels)
}

fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
