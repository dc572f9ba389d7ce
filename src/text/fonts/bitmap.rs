//! Fonts whose glyphs are pictures. A font unit is one of their pixels.

use tiny_skia::Pixmap;

use super::bmfont::{self, Character};
use super::outline::Outline;
use super::run::{Features, Run, ShapedGlyph, compose, is_joiner_or_selector};
use crate::base::limits::MAX_PIXELS;
use crate::base::{Error, IRect, Rect, Result, Vec2, vec2};
use crate::pixels::{Pixel, Texture};

pub(super) struct BitmapFont {
    pub name: String,
    pub size: f32,
    pub middle: f32,
    base: f32,
    pages: Vec<Pixmap>,
    /// Sorted by character, with `page` as an index into `pages`. A glyph's id is its index plus 1.
    glyphs: Vec<Character>,
    kerning: foldhash::HashMap<(char, char), f32>,
}

/// One glyph's premultiplied pixels.
#[derive(Clone, Copy)]
pub(in crate::text) struct Picture<'a> {
    page: &'a Pixmap,
    frame: IRect,
    /// Where its top-left corner lies, measured from the glyph's origin.
    pub corner: Vec2,
}

impl BitmapFont {
    pub fn new(bytes: &[u8], mut load_page: impl FnMut(&str) -> Result<Texture>) -> Result<Self> {
        let bmfont::Description { name, size, line_height, base, pages: files, characters, kerning } =
            bmfont::parse(bytes)?;
        let (mut pages, mut pixels) = (Vec::new(), 0);
        for file in files.values() {
            let texture = load_page(file)?;
            pixels += u64::from(texture.width()) * u64::from(texture.height());
            if pixels > MAX_PIXELS {
                return Err(Error::new(format!("the pages have more than the limit of {MAX_PIXELS} pixels")));
            }
            pages.push(with_transparency(texture.to_pixmap()));
        }

        let ids: Vec<u32> = files.keys().copied().collect();
        let mut glyphs = characters;
        for Character { character, page, frame, .. } in
            glyphs.iter_mut().filter(|glyph| !glyph.frame.is_empty())
        {
            let index = ids.binary_search(page);
            let index = index
                .map_err(|_| Error::new(format!("{character:?} is on page {page}, which is not listed")))?;
            let (width, height) = (pages[index].width(), pages[index].height());
            if frame.intersection(IRect::sized(width, height)) != *frame {
                let file = &files[page];
                return Err(Error::new(format!(
                    "{character:?} lies outside {file}, which is {width} × {height}"
                )));
            }
            *page = index as u32;
        }
        glyphs.sort_by_key(|glyph| glyph.character);
        glyphs.dedup_by_key(|glyph| glyph.character);
        Ok(Self { name, size, middle: base - line_height / 2.0, base, pages, glyphs, kerning })
    }

    fn find(&self, character: char) -> Option<usize> {
        self.glyphs.binary_search_by_key(&character, |glyph| glyph.character).ok()
    }

    pub fn has(&self, character: char) -> bool {
        self.find(character).is_some()
    }

    /// `None` for a glyph with no pixels.
    pub fn picture(&self, id: u32) -> Option<Picture<'_>> {
        let glyph = self.glyphs.get(id.checked_sub(1)? as usize).filter(|glyph| !glyph.frame.is_empty())?;
        let corner = glyph.offset - vec2(0.0, self.base);
        Some(Picture { page: &self.pages[glyph.page as usize], frame: glyph.frame, corner })
    }

    pub fn shape(&self, run: Run, mut emit: impl FnMut(ShapedGlyph)) {
        let mut row = Vec::with_capacity(run.characters.len());
        for grapheme in run.characters.chunk_by(|a, b| a.1 == b.1) {
            let visible = || grapheme.iter().map(|pair| pair.0).filter(|&c| !is_joiner_or_selector(c));
            let mut characters = compose(visible());
            if !characters.iter().all(|&character| self.has(character)) {
                characters = visible().collect();
            }
            row.extend(characters.into_iter().map(|character| (character, grapheme[0].1)));
        }
        if run.right_to_left {
            row.reverse();
        }
        for (at, &(character, grapheme)) in row.iter().enumerate() {
            let next = row.get(at + 1).filter(|_| run.features != Features::Tabular);
            let kerning = next.and_then(|next| self.kerning.get(&(character, next.0))).unwrap_or(&0.0);
            let found = self.find(character).map(|index| (index as u32 + 1, self.glyphs[index].advance));
            let (id, advance) = found.unwrap_or_default();
            emit(ShapedGlyph { id, grapheme, offset: Vec2::ZERO, advance: advance + kerning });
        }
    }
}

/// BMFont's 8-bit pages are opaque, and keep coverage as brightness on black.
fn with_transparency(mut page: Pixmap) -> Pixmap {
    let pixels: &mut [Pixel] = page.data_mut().as_chunks_mut().0;
    if pixels.iter().all(|&[r, g, b, a]| a == 255 && r == g && g == b) {
        pixels.iter_mut().for_each(|pixel| *pixel = [pixel[0]; 4]);
    }
    page
}

impl Picture<'_> {
    /// The box around it, with the half texel over which smooth filtering spreads its edge.
    pub fn ink(self) -> Rect {
        Rect::from_size(Rect::from(self.frame).size()).translated(self.corner).inflated(0.5)
    }

    pub fn width(self) -> i32 {
        self.frame.width() as i32
    }

    pub fn height(self) -> i32 {
        self.frame.height() as i32
    }

    /// Transparent outside the frame.
    pub fn texel(self, x: i32, y: i32) -> Pixel {
        if !(0..self.width()).contains(&x) || !(0..self.height()).contains(&y) {
            return [0; 4];
        }
        let index =
            (self.frame.top + y) as usize * self.page.width() as usize + (self.frame.left + x) as usize;
        self.page.data().as_chunks().0[index]
    }

    /// The straight edges between mostly opaque texels and the rest, each as a polygon of two
    /// points. They enclose nothing, but can be stroked.
    pub fn edges(self) -> Outline {
        let mut outline = Outline::default();
        for transposed in [false, true] {
            let turn = |along: i32, across: i32| if transposed { (across, along) } else { (along, across) };
            let is_solid = |(x, y)| self.texel(x, y)[3] >= 128;
            let (length, lines) = turn(self.width(), self.height());
            for line in 0..=lines {
                let mut on_edge = false;
                for at in 0..=length {
                    if on_edge != (is_solid(turn(at, line - 1)) != is_solid(turn(at, line))) {
                        let (x, y) = turn(at, line);
                        outline.push(self.corner + vec2(x as f32, y as f32));
                        on_edge = !on_edge;
                        if !on_edge {
                            outline.close();
                        }
                    }
                }
            }
        }
        outline
    }
}
