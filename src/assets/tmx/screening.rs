//! A first pass over a map, tileset or template. It refuses what is unsupported or past a limit, takes
//! the tile data out, and rewrites the valid things that the `tiled` crate would trip on.

use glam::{IVec2, ivec2};
use quick_xml::events::Event;
use quick_xml::{Reader, Writer};

use super::cells::{Packing, tile_of};
use super::tag::Tag;
use crate::base::limits::{MAX_CELL_DISTANCE, MAX_MAP_CELLS, MAX_NESTING, MAX_NODES, MAX_TILESETS};
use crate::base::{Error, Result, files};
use crate::nodes::TileGrid;

#[derive(Default)]
pub(super) struct Screened {
    pub xml: Vec<u8>,
    /// One for each tile layer, in the file's order.
    pub grids: Vec<TileGrid>,
    /// The global id of each tileset's first tile.
    pub first_ids: Vec<u32>,
}

pub(super) fn screen(bytes: &[u8]) -> Result<Screened> {
    let text = files::decode_text(bytes)?.replace("\r\n", "\n");
    if text.trim_start().starts_with('{') {
        return Err(Error::new("Tiled's JSON formats are not supported; save it as TMX, TSX or TX"));
    }
    let mut screener = Screener::default();
    let mut reader = Reader::from_str(&text);
    reader.expand_empty_elements(true);
    screener.run(&mut reader).map_err(|error| {
        let line = text.bytes().take(reader.buffer_position()).filter(|&byte| byte == b'\n').count() + 1;
        Error::new(format!("line {line}: {error}"))
    })?;
    Ok(screener.out)
}

/// Where a run of tile data goes.
#[derive(Clone, Copy, Default)]
struct Block {
    corner: IVec2,
    width: usize,
    height: usize,
}

impl Block {
    fn new(tag: &Tag, corner: IVec2) -> Result<Self> {
        let [width, height] = [tag.whole::<u32>("width")?, tag.whole("height")?];
        Ok(Self { corner, width: width as usize, height: height as usize })
    }
}

#[derive(Default)]
struct Screener {
    out: Screened,
    is_infinite: bool,
    /// The size of the layer that is open.
    layer: Option<Block>,
    elements: usize,
    cells: usize,
    /// The cells that the layers before the open one have memory for.
    room: usize,
}

impl Screener {
    fn run(&mut self, reader: &mut Reader<&[u8]>) -> Result {
        let (mut writer, mut open) = (Writer::new(Vec::new()), Vec::new());
        loop {
            let written = match reader.read_event().map_err(Error::new)? {
                Event::Eof if open.is_empty() => break,
                Event::Eof => return Err(cut_short()),
                Event::Start(_) if open.len() >= MAX_NESTING => {
                    return Err(Error::new(format!(
                        "it is nested deeper than the limit of {MAX_NESTING} levels"
                    )));
                }
                Event::Start(start) => {
                    let mut tag = Tag::new(&start)?;
                    let parent = open.last().map_or("", String::as_str);
                    if tag.is_dropped() {
                        reader.read_to_end(start.name()).map_err(Error::new)?;
                        continue;
                    } else if (parent, tag.name.as_str()) == ("layer", "data") {
                        self.data(&tag, reader)?;
                        continue;
                    }
                    self.visit(&mut tag, parent)?;
                    if tag.name == "tileset" && tag.get("source").is_some() {
                        // The crate would take this one's end tag for its parent's.
                        reader.read_to_end(start.name()).map_err(Error::new)?;
                        writer.write_event(Event::Empty(tag.to_xml()))
                    } else {
                        open.push(tag.name.clone());
                        writer.write_event(Event::Start(tag.to_xml()))
                    }
                }
                event @ Event::End(_) => {
                    open.pop();
                    writer.write_event(event)
                }
                event => writer.write_event(event),
            };
            written.map_err(Error::new)?;
        }
        self.out.xml = writer.into_inner();
        Ok(())
    }

    fn visit(&mut self, tag: &mut Tag, parent: &str) -> Result {
        self.elements += 1;
        if self.elements > MAX_NODES {
            return Err(Error::new(format!("there are more than the limit of {MAX_NODES} elements")));
        }
        match (parent, tag.name.as_str()) {
            ("", "map") => {
                if let Some(other) = tag.get("orientation").filter(|&orientation| orientation != "orthogonal")
                {
                    let hint = if other == "staggered" { " isometric" } else { "" };
                    return Err(Error::new(format!(
                        "{other}{hint} maps are not supported, only orthogonal ones"
                    )));
                }
                self.is_infinite = tag.get("infinite") == Some("1");
            }
            (_, "tileset") => {
                if !parent.is_empty() {
                    self.out.first_ids.push(tag.whole("firstgid")?);
                }
                if self.out.first_ids.len() > MAX_TILESETS {
                    return Err(Error::new(format!(
                        "there are more than the limit of {MAX_TILESETS} tilesets"
                    )));
                }
                // As in Tiled, the picture decides how many tiles there are.
                tag.set("tilecount", "0");
                tag.set("columns", "0");
            }
            (_, "image") if tag.get("source").is_none() => {
                return Err(Error::new("pictures inside the file are not supported; save them beside it"));
            }
            (_, "image") => ["width", "height"].into_iter().for_each(|side| tag.set(side, "0")),
            ("map" | "group", "layer") => {
                self.room += self.out.grids.last().map_or(0, TileGrid::capacity);
                self.out.grids.push(TileGrid::default());
                self.layer = Some(Block::new(tag, IVec2::ZERO)?);
            }
            (_, "object") => {
                if tag.get("gid").is_some() {
                    tile_of(tag.whole("gid")?, &self.out.first_ids)?;
                }
                // Tiled 1.9 called it `class`, which the crate ranks below a template's `type`.
                if let Some(class) = tag.get("class").map(str::to_owned) {
                    tag.set("type", &class);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn data(&mut self, tag: &Tag, reader: &mut Reader<&[u8]>) -> Result {
        let [encoding, compression] =
            ["encoding", "compression"].map(|name| tag.get(name).map(str::to_owned));
        let packing = Packing { encoding, compression };
        let layer = self.layer.take().ok_or_else(|| Error::new("<data> is out of place"))?;
        // The whole layer, and then the chunk that is open.
        let mut blocks = vec![(!self.is_infinite).then_some(layer)];
        let (mut text, mut listed) = (String::new(), Vec::new());
        while !blocks.is_empty() {
            match reader.read_event().map_err(Error::new)? {
                Event::Text(part) => text += &part.unescape().map_err(Error::new)?,
                Event::CData(part) => text += &String::from_utf8_lossy(&part),
                Event::Start(start) if start.name().0 == b"chunk" => {
                    let chunk = Tag::new(&start)?;
                    blocks.fill(None);
                    blocks.truncate(1);
                    blocks.push(Some(Block::new(&chunk, ivec2(chunk.whole("x")?, chunk.whole("y")?))?));
                }
                Event::Start(start) => {
                    let tile = Tag::new(&start)?;
                    listed.push(tile.get("gid").map_or(Ok(0), |_| tile.whole("gid"))?);
                    reader.read_to_end(start.name()).map_err(Error::new)?;
                }
                Event::End(_) => {
                    let (text, listed) = (std::mem::take(&mut text), std::mem::take(&mut listed));
                    match blocks.pop().flatten() {
                        Some(block) => self.fill(block, &packing, &text, listed)?,
                        None if text.trim().is_empty() && listed.is_empty() => {}
                        None => return Err(Error::new("there are tiles outside any <chunk>")),
                    }
                }
                Event::Eof => return Err(cut_short()),
                _ => {}
            }
        }
        Ok(())
    }

    fn fill(&mut self, block: Block, packing: &Packing, text: &str, listed: Vec<u32>) -> Result {
        let too_large = || Error::new(format!("the map unpacks past the limit of {MAX_MAP_CELLS} cells"));
        let expected = block.width.saturating_mul(block.height);
        self.cells = Some(self.cells.saturating_add(expected))
            .filter(|&all| all <= MAX_MAP_CELLS)
            .ok_or_else(too_large)?;
        let ids = if listed.is_empty() { packing.unpack(text, expected)? } else { listed };
        if ids.len() != expected {
            let found = if ids.len() > expected { "more".into() } else { ids.len().to_string() };
            return Err(Error::new(format!(
                "{} × {} tiles are declared, but there are {found}",
                block.width, block.height
            )));
        }
        let grid = self.out.grids.last_mut().expect("a layer is open");
        for (index, bits) in ids.into_iter().enumerate() {
            let Some(tile) = tile_of(bits, &self.out.first_ids)? else { continue };
            let cell = block.corner + ivec2((index % block.width) as i32, (index / block.width) as i32);
            if !TileGrid::reaches(cell) {
                return Err(Error::new(format!("the cell {cell} is past the limit of {MAX_CELL_DISTANCE}")));
            }
            grid.set(cell, tile);
            // Scattered tiles each take a whole block.
            if self.room + grid.capacity() > 2 * MAX_MAP_CELLS {
                return Err(too_large());
            }
        }
        Ok(())
    }
}

fn cut_short() -> Error {
    Error::new("the file is cut short")
}
