//! Unpacks a cel, of pixels or of tiles.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerFlags};
use flate2::bufread::ZlibDecoder;

use super::document::{Document, damaged};
use crate::assets::budget::PixelBudget;
use crate::base::{Error, Result};
use crate::pixels::check_size;

pub(super) struct Picture {
    pub width: u32,
    pub height: u32,
    /// Straight RGBA.
    pub pixels: Vec<[u8; 4]>,
}

pub(super) struct Unpacker<'a> {
    document: &'a Document<'a>,
    budget: PixelBudget,
    /// The pixels of each tileset that has been used, one tile below another.
    tilesets: BTreeMap<u32, Vec<u8>>,
}

/// A cel of tiles, and the bits of a tile that say what it shows.
struct Tilemap<'a> {
    columns: u16,
    rows: u16,
    data: &'a [u8],
    id: u32,
    flip_x: u32,
    flip_y: u32,
    transposed: u32,
}

impl<'a> Unpacker<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, budget: PixelBudget::default(), tilesets: BTreeMap::new() }
    }

    pub fn unpack(&mut self, layer: &LayerChunk, cel: &'a CelChunk<'a>) -> Result<Picture> {
        match *self.document.content(cel).ok_or_else(damaged)? {
            CelContent::Image(ref image) => {
                let length = self.reserve(image.width.into(), image.height.into())?;
                let bytes = if image.compressed {
                    inflate(image.data, length)?
                } else {
                    image.data.get(..length).ok_or_else(damaged)?.to_vec()
                };
                Ok(self.picture(layer, image.width.into(), image.height.into(), &bytes))
            }
            // The crate has the names of the two flips the wrong way round.
            CelContent::CompressedTilemap {
                width: columns,
                height: rows,
                bits_per_tile: 32,
                bitmask_tile_id: id,
                bitmask_x_flip: flip_y,
                bitmask_y_flip: flip_x,
                bitmask_diagonal_flip: transposed,
                data,
            } => self.lay_tiles(layer, &Tilemap { columns, rows, data, id, flip_x, flip_y, transposed }),
            _ => Err(damaged()),
        }
    }

    /// From bytes in the file's own colour depth.
    fn picture(&self, layer: &LayerChunk, width: u32, height: u32, bytes: &[u8]) -> Picture {
        let Document { header, pixel_size, palette, .. } = self.document;
        let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
        let pixels = bytes.chunks(*pixel_size).map(|pixel| match (pixel, palette) {
            (&[index], Some(palette)) => {
                let color = palette.colors[usize::from(index)];
                let is_opaque = is_background && index == header.transparent_index;
                [color.red, color.green, color.blue, if is_opaque { u8::MAX } else { color.alpha }]
            }
            (&[level, alpha], _) => [level, level, level, alpha],
            _ => pixel.try_into().unwrap_or_default(),
        });
        Picture { width, height, pixels: pixels.collect() }
    }

    /// The bytes in a picture of this size, if it is within the limits.
    fn reserve(&mut self, width: u32, height: u32) -> Result<usize> {
        check_size(width.max(1), height.max(1)).map_err(|error| Error::new(format!("a cel: {error}")))?;
        self.budget.spend(u64::from(width) * u64::from(height))?;
        Ok(width as usize * height as usize * self.document.pixel_size)
    }

    fn lay_tiles(&mut self, layer: &LayerChunk, map: &Tilemap) -> Result<Picture> {
        let Document { header, pixel_size, palette, tilesets, .. } = self.document;
        let tileset = layer.tileset_index.and_then(|id| tilesets.get(&id));
        let tileset = tileset.filter(|set| set.width > 0 && set.height > 0).ok_or_else(damaged)?;
        let size = [(map.columns, tileset.width), (map.rows, tileset.height)];
        let [width, height] = size.map(|(count, side)| u32::from(count) * u32::from(side));
        let empty = if palette.is_some() { header.transparent_index } else { 0 };
        let mut bytes = vec![empty; self.reserve(width, height)?];

        let (across, down) = (usize::from(tileset.width), usize::from(tileset.height));
        let art = match self.tilesets.entry(tileset.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let elsewhere =
                    || Error::new(format!("the tiles of layer {:?} are in another file", layer.name));
                let pixels = u64::from(tileset.number_of_tiles) * (across * down) as u64;
                self.budget.spend(pixels)?;
                new.insert(inflate(
                    tileset.tiles.as_ref().ok_or_else(elsewhere)?.data,
                    pixels as usize * pixel_size,
                )?)
            }
        };
        let columns = usize::from(map.columns);
        let tiles = inflate(map.data, columns * usize::from(map.rows) * 4)?;
        for (index, bits) in tiles.as_chunks().0.iter().copied().map(u32::from_le_bytes).enumerate() {
            // Aseprite shows nothing for an id past the end, which is how older files mark an empty cell.
            let Some(tile) = art.chunks(across * down * pixel_size).nth((bits & map.id) as usize) else {
                continue;
            };
            let corner = index / columns * down * width as usize + index % columns * across;
            for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
                let u = if bits & map.flip_x == 0 { x } else { across - 1 - x };
                let v = if bits & map.flip_y == 0 { y } else { down - 1 - y };
                let (u, v) = if bits & map.transposed == 0 { (u, v) } else { (v, u) };
                if u < across && v < down {
                    bytes[(corner + y * width as usize + x) * pixel_size..][..*pixel_size]
                        .copy_from_slice(&tile[(v * across + u) * pixel_size..][..*pixel_size]);
                }
            }
        }
        Ok(self.picture(layer, width, height, &bytes))
    }
}

fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match ZlibDecoder::new(packed).take(length as u64 + 1).read_to_end(&mut bytes) {
        Ok(found) if found == length => Ok(bytes),
        _ => Err(damaged()),
    }
}
