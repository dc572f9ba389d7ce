//! Unpacks tile data. The `tiled` crate would do so without a limit, and cannot read it as XML.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::base::limits::MAX_TILE_ID;
use crate::base::{Error, Result};
use crate::nodes::Tile;

/// The four highest bits of a global id are flags, of which the lowest is for hexagons.
const ID_MASK: u32 = u32::MAX >> 4;

/// How a `<data>` element is written.
#[derive(Default)]
pub(super) struct Packing {
    pub encoding: Option<String>,
    pub compression: Option<String>,
}

impl Packing {
    /// The global ids in `text`. It stops soon after the `expected` count.
    pub fn unpack(&self, text: &str, expected: usize) -> Result<Vec<u32>> {
        match self.encoding.as_deref() {
            None => Ok(Vec::new()),
            Some("csv") => {
                let ids = text.trim().split_terminator(',').map(str::trim).take(expected + 1);
                ids.map(|id| id.parse().map_err(|_| Error::new(format!("{id:.20} is not a tile id"))))
                    .collect()
            }
            Some("base64") => {
                let text: String = text.split_ascii_whitespace().collect();
                let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(damaged)?;
                let mut bytes = Vec::new();
                let mut unpacker = self.unpacker(&packed)?.take(4 * (expected as u64 + 1));
                unpacker.read_to_end(&mut bytes).map_err(damaged)?;
                Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
            }
            Some(other) => Err(Error::new(format!("unknown encoding {other:?}"))),
        }
    }

    fn unpacker<'a>(&self, packed: &'a [u8]) -> Result<Box<dyn Read + 'a>> {
        Ok(match self.compression.as_deref() {
            None | Some("") => Box::new(packed),
            Some("gzip") => Box::new(GzDecoder::new(packed)),
            Some("zlib") => Box::new(ZlibDecoder::new(packed)),
            Some("zstd") => Box::new(StreamingDecoder::new(packed).map_err(damaged)?),
            Some(other) => return Err(Error::new(format!("unknown compression {other:?}"))),
        })
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the tile data is damaged: {cause}"))
}

/// The tile that a global id stands for, given each tileset's first.
pub(super) fn tile_of(bits: u32, first_ids: &[u32]) -> Result<Option<Tile>> {
    let global = bits & ID_MASK;
    if global == 0 {
        return Ok(None);
    }
    let unknown = || Error::new(format!("the tile id {global} is in no tileset"));
    let tileset = first_ids.iter().rposition(|&first| first <= global).ok_or_else(unknown)?;
    let id = Some(global - first_ids[tileset]).filter(|&id| id <= MAX_TILE_ID).ok_or_else(unknown)?;
    let [transposed, flip_y, flip_x] = [29, 30, 31].map(|place| bits >> place & 1 == 1);
    Ok(Some(Tile { id, tileset: tileset as u16, transposed, flip_x, flip_y }))
}
