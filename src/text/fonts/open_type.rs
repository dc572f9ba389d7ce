//! TTF, OTF and TTC files. Only the glyphs that are asked for are ever read.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use harfrust::{Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::raw::model::glyph::outline::{DrawMemory, DrawOptions};
use skrifa::raw::model::{Blob, Font};
use skrifa::raw::tables::glyf::Glyph;
use skrifa::raw::tables::loca::LocaGlyph;
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::outline::{Flattener, Outline};
use super::run::{Features, Run, ShapedGlyph};
use crate::base::{Error, Rect, Result, vec2};

/// How many glyphs are tried when a file is opened. Reading all would take too long in a large font.
const SAMPLED_GLYPHS: u32 = 32;

type PlanKey = (Script, Direction, Features);

pub(super) struct OpenType {
    font: Font,
    name: String,
    has_color: bool,
    plans: Mutex<Vec<(PlanKey, Arc<ShapePlan>)>>,
    inks: Mutex<foldhash::HashMap<u32, Option<Rect>>>,
}

impl OpenType {
    pub fn new(bytes: Blob, index: u32) -> Result<Self> {
        let tables = select(&bytes, index)?;
        check_tables(&tables, bytes.len())?;
        let name = tables.localized_strings(StringId::FULL_NAME).english_or_first();
        let name = name.map(|name| name.to_string()).unwrap_or_default();
        let has_color =
            [b"COLR", b"CBDT", b"sbix", b"SVG "].iter().any(|tag| tables.table_data(Tag::new(tag)).is_some());
        let font = Font::new(bytes, index).ok_or_else(|| damaged("its tables cannot be read"))?;
        let face = Self { font, name, has_color, plans: Mutex::default(), inks: Mutex::default() };
        face.check_glyphs()?;
        Ok(face)
    }

    fn check_glyphs(&self) -> Result {
        if self.font.outline_glyphs().is_empty() {
            return Err(Error::new("the font has no readable outlines"));
        }
        if !self.font.charmap().has_unicode() {
            return Err(Error::new("the font has no Unicode character map"));
        }
        let count = self.font.num_glyphs();
        let mut sample = (0..count).step_by(count.div_ceil(SAMPLED_GLYPHS).max(1) as usize);
        match sample.find(|&glyph| self.outline(glyph, f32::INFINITY).is_none()) {
            Some(glyph) => Err(damaged(format!("glyph {glyph} cannot be read"))),
            None => Ok(()),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn units_per_em(&self) -> f32 {
        self.font.units_per_em().into()
    }

    pub fn middle(&self) -> f32 {
        let line = self.font.metrics().h_line();
        line.map_or(0.0, |line| (line.ascender.to_f64() + line.descender.to_f64()) as f32 / 2.0)
    }

    /// Colour glyphs often have no plain outline, and many Korean and Japanese fonts map the syllables
    /// and kanji that they lack to blanks. Both are left to the next font.
    pub fn has(&self, character: char) -> bool {
        let suspect =
            (self.has_color && !character.is_whitespace()) || matches!(character, '一'..='鿿' | '가'..='힣');
        let glyph = self.font.charmap().map_unicode(character).map_or(0, GlyphId::to_u32);
        glyph != 0 && !(suspect && self.ink(glyph).is_none_or(Rect::is_empty))
    }

    pub fn ink(&self, glyph: u32) -> Option<Rect> {
        *lock(&self.inks).entry(glyph).or_insert_with(|| {
            let tolerance = self.units_per_em() / 16_384.0;
            Some(self.outline(glyph, tolerance)?.bounds())
        })
    }

    pub fn outline(&self, glyph: u32, tolerance: f32) -> Option<Outline> {
        let mut pen = Flattener::new(tolerance);
        let glyph = GlyphId::new(glyph);
        self.font
            .outline_glyphs()
            .get(glyph)?
            .draw(&DrawOptions::new(), DrawMemory::default(), &mut pen)
            .ok()?;
        Some(pen.finish())
            .filter(|outline| outline.polygons().next().is_some() || !self.lost_its_points(glyph))
    }

    /// A TrueType glyph whose data is too short for its contours reads as empty, with no error.
    fn lost_its_points(&self, glyph: GlyphId) -> bool {
        let tables = self.font.tables();
        let (Ok(loca), Ok(glyf)) = (tables.loca(None), tables.glyf()) else { return false };
        let glyph = loca.get(glyph, &glyf).and_then(LocaGlyph::into_glyph);
        matches!(glyph, Some(Glyph::Simple(glyph)) if glyph.number_of_contours() > 0 && glyph.num_points() == 0)
    }

    pub fn shape(&self, run: Run, mut emit: impl FnMut(ShapedGlyph)) {
        thread_local!(static BUFFER: RefCell<Buffer> = RefCell::new(Buffer::new()));
        let direction = if run.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let plan = self.plan((run.script, direction, run.features));
        BUFFER.with_borrow_mut(|buffer| {
            buffer.clear();
            buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
            buffer.set_direction(direction);
            buffer.set_script(Some(run.script));
            buffer.set_pre_context(run.context.0);
            for &(character, grapheme) in run.characters {
                buffer.push(character.into(), grapheme);
            }
            buffer.set_post_context(run.context.1);
            let options = ShapeOptions::new().plan(Some(&plan));
            harfrust::shape(&ShaperFont::new(&self.font), buffer, options).expect("the plan fits the buffer");
            for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                emit(ShapedGlyph {
                    id: info.glyph_id,
                    grapheme: info.cluster,
                    offset: vec2(place.x_offset as f32, -(place.y_offset as f32)),
                    advance: place.x_advance as f32,
                });
            }
        });
    }

    /// Making a plan costs far more than shaping a short label, so plans are kept.
    fn plan(&self, key: PlanKey) -> Arc<ShapePlan> {
        let mut plans = lock(&self.plans);
        if let Some((_, plan)) = plans.iter().find(|(known, _)| *known == key) {
            return plan.clone();
        }
        let (script, direction, features) = key;
        let set = |tag, value| Feature::new(Tag::new(tag), value, ..);
        let features: &[Feature] = match features {
            Features::Default => &[],
            Features::Spaced => &[set(b"liga", 0), set(b"clig", 0)],
            Features::Tabular => &[set(b"tnum", 1), set(b"kern", 0), set(b"liga", 0), set(b"clig", 0)],
        };
        let plan = Arc::new(ShapePlan::new(&self.font, direction, Some(script), None, features));
        plans.push((key, plan.clone()));
        plan
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the font is damaged: {cause}"))
}

fn select(bytes: &[u8], index: u32) -> Result<FontRef<'_>> {
    let count = match FileRef::new(bytes) {
        Ok(FileRef::Font(_)) => 1,
        Ok(FileRef::Collection(collection)) => collection.len(),
        Err(_) if bytes.starts_with(b"wOF") => {
            return Err(Error::new("WOFF fonts are not supported; convert it to TTF or OTF"));
        }
        Err(_) => return Err(Error::new("this is not a TTF, OTF or TTC font")),
    };
    if index >= count {
        return Err(Error::new(format!(
            "there is no font at index {index}: the file holds {count}, counted from 0"
        )));
    }
    FontRef::from_index(bytes, index).map_err(damaged)
}

/// A file that was cut short would otherwise load, and draw blanks.
fn check_tables(font: &FontRef, length: usize) -> Result {
    for table in font.table_directory().table_records() {
        if u64::from(table.offset()) + u64::from(table.length()) > length as u64 {
            return Err(damaged(format!("the file ends inside its `{}` table", table.tag())));
        }
    }
    let required = [
        ("head", font.head().is_ok_and(|head| head.units_per_em() > 0)),
        ("maxp", font.maxp().is_ok()),
        ("hhea", font.hhea().is_ok()),
        ("hmtx", font.hmtx().is_ok_and(|table| !table.h_metrics().is_empty())),
        ("cmap", font.cmap().is_ok()),
    ];
    match required.iter().find(|(_, sound)| !sound) {
        Some((tag, _)) => Err(damaged(format!("its `{tag}` table is missing or unreadable"))),
        None => Ok(()),
    }
}
