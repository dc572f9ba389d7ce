//! The chunks that decide the picture. The rest are skipped unread, so nothing in them can refuse a file.

use std::collections::BTreeMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunk_type::{ChunkType, parse_chunk_type};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::tags::Tag;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::palette::{Palette, create_palette};
use aseprite_loader::binary::raw_frame::RawFrame;

use crate::base::Error;

pub(super) fn damaged() -> Error {
    Error::new("it is not an Aseprite file, or is damaged or cut short")
}

pub(super) struct Document<'a> {
    pub header: Header,
    /// The bytes in a pixel.
    pub pixel_size: usize,
    /// For indexed colour.
    pub palette: Option<Palette>,
    pub layers: Vec<LayerChunk<'a>>,
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub frames: Vec<Frame<'a>>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// By the index of a layer that exists.
    pub cels: BTreeMap<usize, CelChunk<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (mut rest, header) = parse_header(bytes).ok()?;
        let is_indexed = header.color_depth == ColorDepth::Indexed;
        let (mut layers, mut tilesets, mut tags) = (Vec::new(), BTreeMap::new(), Vec::new());
        let (mut frames, mut palettes) = (Vec::new(), Vec::new());
        for _ in 0..header.frames {
            let (frame, mut cels) = (take_frame(&mut rest, is_indexed)?, BTreeMap::new());
            for chunk in frame.chunks {
                match chunk {
                    Chunk::Layer(layer) => layers.push(Some(layer).filter(is_known)?),
                    Chunk::Cel(cel) => {
                        let layer = Some(usize::from(cel.layer_index)).filter(|&index| index < layers.len());
                        cels.insert(layer?, cel);
                    }
                    Chunk::Tileset(tileset) => drop(tilesets.insert(tileset.id, tileset)),
                    Chunk::Tags(chunk) => tags.extend(chunk.tags),
                    palette => palettes.push(palette),
                }
            }
            frames.push(Frame { milliseconds: frame.duration, cels });
        }
        let palettes = [RawFrame { duration: 0, chunks: palettes }];
        let palette = is_indexed.then(|| create_palette(&header, &palettes)).transpose().ok()?;
        let pixel_size = header.color_depth.pixel_size()?;
        rest.is_empty().then_some(Self { header, pixel_size, palette, layers, tilesets, tags, frames })
    }

    /// What a cel shows: its own content, or that of the cel that it is linked to.
    pub fn content<'b>(&'b self, cel: &'b CelChunk<'a>) -> Option<&'b CelContent<'a>> {
        let CelContent::LinkedCel { frame_position } = cel.content else { return Some(&cel.content) };
        Some(&self.frames.get(usize::from(frame_position))?.cels.get(&cel.layer_index.into())?.content)
    }
}

fn is_known(layer: &LayerChunk) -> bool {
    !matches!((layer.layer_type, layer.blend_mode), (LayerType::Unknown(_), _) | (_, BlendMode::Unknown(_)))
}

/// Splits off a frame or a chunk, each of which starts with its own size.
fn take_sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32::from_le_bytes(*bytes.first_chunk()?);
    bytes.split_off(..size as usize)
}

fn take_frame<'a>(bytes: &mut &'a [u8], wants_palette: bool) -> Option<RawFrame<'a>> {
    const MAGIC: u16 = 0xf1fa;
    let (header, mut rest) = take_sized(bytes)?.split_first_chunk::<16>()?;
    let [_, _, MAGIC, old_count, duration, _, low, high] =
        bytemuck::cast::<_, [u16; 8]>(*header).map(u16::from_le)
    else {
        return None;
    };
    let count = u32::from(high) << 16 | u32::from(low);
    let mut chunks = Vec::new();
    for _ in 0..if count == 0 { old_count.into() } else { count } {
        let chunk = take_sized(&mut rest)?;
        let is_wanted = match parse_chunk_type(chunk.get(4..)?).ok()?.1 {
            Ok(ChunkType::Layer | ChunkType::Cel | ChunkType::Tileset | ChunkType::Tags) => true,
            Ok(ChunkType::Palette | ChunkType::Palette0004 | ChunkType::Palette0011) => wants_palette,
            _ => false,
        };
        if is_wanted {
            chunks.push(parse_chunk(chunk).ok()?.1);
        }
    }
    Some(RawFrame { duration, chunks })
}
