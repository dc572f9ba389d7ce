//! The JSON that TexturePacker defined and Aseprite also exports, as a hash or as an array.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::tags::{Direction, Tag, with_tags};
use crate::base::limits::MAX_FRAMES;
use crate::base::{Error, Result};
use crate::nodes::{Animation, Sheet, SheetFrame};
use crate::pixels::Texture;

#[derive(Deserialize)]
struct Atlas {
    frames: Frames,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: u16,
    to: u16,
    #[serde(default)]
    direction: Direction,
    /// A number, which Aseprite writes as a string.
    repeat: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    filename: Option<String>,
    /// Its width and height are those of the upright picture.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    /// In milliseconds.
    duration: Option<f32>,
}

#[derive(Deserialize)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

/// `texture` gets the path of the picture, if the JSON names one.
pub(super) fn read(json: &str, texture: impl FnOnce(Option<&str>) -> Result<Texture>) -> Result<Sheet> {
    let atlas = parse(json.trim_start_matches('\u{feff}'))?;
    let Frames { frames, is_timed } = atlas.frames;
    let (count, image) = (frames.len(), atlas.meta.image.as_deref().filter(|image| !image.is_empty()));
    let mut sheet = Sheet::new(&texture(image.map(portable))?, frames)?;
    let tags = atlas.meta.frame_tags.into_iter().map(FrameTag::into_tag).collect::<Result<Vec<_>>>()?;
    if is_timed || !tags.is_empty() {
        sheet = with_tags(sheet, count, &tags)?;
    }
    atlas.animations.into_iter().try_fold(sheet, |sheet, (name, members)| {
        let missing =
            |member| Error::new(format!("the animation {name:?} shows the unknown frame {member:?}"));
        let frames = members.iter().map(|member| sheet.find(member).ok_or_else(|| missing(member)));
        let animation = Animation::new(frames.collect::<Result<Vec<_>>>()?);
        sheet.with_animation(&name, animation)
    })
}

fn parse(json: &str) -> Result<Atlas> {
    let invalid = |cause: &serde_json::Error| Error::new(format!("invalid JSON: {cause}"));
    let mut reader = serde_json::Deserializer::from_str(json);
    let atlas = serde_path_to_error::deserialize(&mut reader).map_err(|error| match error.inner() {
        cause if !cause.is_data() => invalid(cause),
        _ if error.path().iter().len() > 0 => Error::new(error),
        cause => Error::new(cause),
    })?;
    reader.end().map(|()| atlas).map_err(|cause| invalid(&cause))
}

/// An array, or a hash in its own order. Tags count frames, so two of one name both stay.
#[derive(Default)]
struct Frames {
    frames: Vec<SheetFrame>,
    is_timed: bool,
}

impl Frames {
    fn add<E: de::Error>(&mut self, key: String, entry: Entry) -> Result<(), E> {
        if self.frames.len() == MAX_FRAMES {
            return Err(E::custom(format!("there are more than the limit of {MAX_FRAMES} frames")));
        }
        self.is_timed |= entry.duration.is_some();
        self.frames.push(entry.into_frame(key));
        Ok(())
    }
}

impl<'a> Deserialize<'a> for Frames {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'a> Visitor<'a> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((key, entry)) = hash.next_entry()? {
            self.add(key, entry)?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(entry) = array.next_element()? {
            self.add(self.frames.len().to_string(), entry)?;
        }
        Ok(self)
    }
}

/// Aseprite may write the picture's whole path on the artist's machine. It is taken to be beside the JSON.
fn portable(image: &str) -> &str {
    let is_whole = image.starts_with(['/', '\\']) || image.get(1..2) == Some(":");
    if is_whole { image.rsplit(['/', '\\']).next().unwrap_or(image) } else { image }
}

impl Entry {
    fn into_frame(self, key: String) -> SheetFrame {
        let Area { x, y, w, h } = self.frame;
        let mut frame = if self.rotated {
            SheetFrame::new([x, y, h, w]).rotated()
        } else {
            SheetFrame::new([x, y, w, h])
        };
        if let (Some(offset), Some(size)) = (self.sprite_source_size, self.source_size) {
            // Aseprite's inner padding grows the frame and not its source.
            frame = frame.trimmed((offset.x, offset.y), (size.w.max(offset.x + w), size.h.max(offset.y + h)));
        }
        if let Some(Point { x, y }) = self.pivot.or(self.anchor) {
            frame = frame.pivot(x, y);
        }
        frame.seconds = self.duration.map_or(frame.seconds, |milliseconds| milliseconds / 1000.0);
        frame.name(self.filename.unwrap_or(key))
    }
}

impl FrameTag {
    fn into_tag(self) -> Result<Tag> {
        let Self { name, from, to, direction, repeat } = self;
        let passes = repeat.map_or(Ok(0), |repeat| repeat.get().trim_matches('"').parse());
        let passes =
            passes.map_err(|_| Error::new(format!("the tag {name:?} has a `repeat` that is not a count")))?;
        Ok(Tag { name, from, to, direction, passes })
    }
}
