//! Reads AngelCode BMFont's text format: a line for each record, as `tag key=value key="value"`.

use std::collections::BTreeMap;

use crate::base::{Error, IRect, Result, Vec2, files, vec2};

/// No length in a bitmap font is anywhere near this many pixels.
const MAX_LENGTH: f64 = 65_535.0;
/// No record has more than 15. The rest of a longer one is ignored, like any unknown field.
const MAX_FIELDS: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Description {
    pub name: String,
    pub size: f32,
    pub line_height: f32,
    /// From the top of a line to the baseline.
    pub base: f32,
    /// The image file of each page.
    pub pages: BTreeMap<u32, String>,
    pub characters: Vec<Character>,
    pub kerning: foldhash::HashMap<(char, char), f32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Character {
    pub character: char,
    pub page: u32,
    pub frame: IRect,
    /// From the pen, at the top of the line, to the frame's top-left corner.
    pub offset: Vec2,
    pub advance: f32,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Description> {
    let export = |format| Error::new(format!("this is BMFont's {format} format; export the font as text"));
    if bytes.starts_with(b"BMF") {
        return Err(export("binary"));
    }
    let text = files::decode_text(bytes)?;
    match text.trim_start().chars().next() {
        Some('<') => return Err(export("XML")),
        Some('{') => return Err(export("JSON")),
        _ => {}
    }
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        reader.read(&Record::new(line)).map_err(|error| Error::new(format!("line {number}: {error}")))?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    font: Description,
    has_common: bool,
    /// Set if characters are numbered by a code page, and not by Unicode.
    code_page: Option<String>,
    characters: Tally,
    kernings: Tally,
}

/// How many records the file announces and how many it has, to notice one that was cut short.
#[derive(Default)]
struct Tally {
    announced: f64,
    found: u32,
}

impl Reader {
    fn read(&mut self, record: &Record) -> Result {
        match record.tag {
            "info" => {
                self.font.name = record.get("face").unwrap_or_default().to_owned();
                // A negative size is BMFont's way to say that it is the em size.
                self.font.size = record.length("size")?.abs();
                let legacy = |set: &&str| record.get("unicode") == Some("0") && !matches!(*set, "" | "ANSI");
                self.code_page = record.get("charset").filter(legacy).map(str::to_owned);
            }
            "common" if record.get("packed") == Some("1") => {
                return Err(Error::new(
                    "glyphs packed into colour channels are not supported; export them unpacked",
                ));
            }
            "common" => {
                (self.font.line_height, self.font.base) =
                    (record.length("lineHeight")?, record.length("base")?);
                self.has_common = true;
            }
            "page" => {
                drop(self.font.pages.insert(record.whole("id")?, record.text("file")?.replace('\\', "/")))
            }
            "chars" => self.characters.announced = record.number("count")?,
            "kernings" => self.kernings.announced = record.number("count")?,
            "char" => {
                self.characters.found += 1;
                self.read_character(record)?;
            }
            "kerning" => {
                self.kernings.found += 1;
                let amount = record.length("amount")?;
                let pair = record.character("first")?.zip(record.character("second")?);
                self.font.kerning.extend(pair.map(|pair| (pair, amount)));
            }
            _ => {}
        }
        Ok(())
    }

    fn read_character(&mut self, record: &Record) -> Result {
        let Some(character) = record.character("id")? else { return Ok(()) };
        if let Some(page) = self.code_page.as_ref().filter(|_| !character.is_ascii()) {
            return Err(Error::new(format!("characters are numbered in {page}; export the font as Unicode")));
        }
        let (x, y) = (record.whole("x")? as i32, record.whole("y")? as i32);
        self.font.characters.push(Character {
            character,
            page: record.get("page").map_or(Ok(0), |_| record.whole("page"))?,
            frame: IRect::sized(record.whole("width")?, record.whole("height")?).translated(x, y),
            offset: vec2(record.length("xoffset")?, record.length("yoffset")?),
            advance: record.length("xadvance")?,
        });
        Ok(())
    }

    fn finish(mut self) -> Result<Description> {
        if !self.has_common {
            return Err(Error::new("this is not a BMFont text file: it has no `common` line"));
        }
        for (what, Tally { announced, found }) in
            [("characters", self.characters), ("kerning pairs", self.kernings)]
        {
            if f64::from(found) < announced {
                return Err(Error::new(format!("the file announces {announced} {what} but has {found}")));
            }
        }
        if self.font.characters.is_empty() {
            return Err(Error::new("the font has no characters"));
        }
        if self.font.size < 1.0 {
            self.font.size = self.font.line_height;
        }
        if self.font.size < 1.0 {
            return Err(Error::new("the font has neither a `size` nor a `lineHeight`"));
        }
        Ok(self.font)
    }
}

struct Record<'a> {
    tag: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Record<'a> {
    fn new(line: &'a str) -> Self {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (tag, mut rest) = word(line.trim_start());
        let mut fields = Vec::new();
        while let Some((key, after)) = rest.split_once('=').filter(|_| fields.len() < MAX_FIELDS) {
            let value;
            (value, rest) = after.strip_prefix('"').map_or_else(|| word(after), unquote);
            fields.push((key.trim(), value));
        }
        Self { tag, fields }
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    fn text(&self, key: &str) -> Result<&'a str> {
        self.get(key).ok_or_else(|| Error::new(format!("`{}` has no `{key}`", self.tag)))
    }

    /// A number for which `is_valid` holds, or an error that says it must be `kind`.
    fn checked(&self, key: &str, kind: &str, is_valid: impl Fn(f64) -> bool) -> Result<f64> {
        let text = self.text(key)?;
        let number = text.parse().ok().filter(|&number| is_valid(number));
        number.ok_or_else(|| Error::new(format!("`{key}` must be {kind}, not `{text}`")))
    }

    fn number(&self, key: &str) -> Result<f64> {
        self.checked(key, "a number", f64::is_finite)
    }

    fn length(&self, key: &str) -> Result<f32> {
        Ok(self.checked(key, "a number from -65535 to 65535", |number| number.abs() <= MAX_LENGTH)? as f32)
    }

    fn whole(&self, key: &str) -> Result<u32> {
        let is_valid = |number: f64| number.fract() == 0.0 && (0.0..=MAX_LENGTH).contains(&number);
        Ok(self.checked(key, "a whole number from 0 to 65535", is_valid)? as u32)
    }

    /// `None` for -1, which is BMFont's own sign for a missing character.
    fn character(&self, key: &str) -> Result<Option<char>> {
        let is_valid =
            |code: f64| code.fract() == 0.0 && (-1.0..=f64::from(u32::from(char::MAX))).contains(&code);
        let code = self.checked(key, "a Unicode code point", is_valid)?;
        Ok(char::from_u32(code as u32).filter(|_| code >= 0.0))
    }
}

/// Splits off a quoted value. Nothing is escaped, so `letter="""` ends at the quote that ends the word.
fn unquote(text: &str) -> (&str, &str) {
    let ends_word = |&at: &usize| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let end = text.match_indices('"').map(|(at, _)| at).find(ends_word);
    end.map_or((text, ""), |at| (&text[..at], &text[at + 1..]))
}
