//! The JSON that TexturePacker defined and Aseprite also exports, as a hash or as an array.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::tags::{Direction, Tag, with_tags};
use crate::base::{Error, Result};
use crate::nodes::{Animation, Sheet, SheetFrame};
use crate::pixels::Texture;

#[derive(Deserialize)]
struct Atlas {
    frames: Value,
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
    repeat: Option<Value>,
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
    let atlas: Atlas = typed(serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(Error::new)?)?;
    let entries: Vec<(String, Value)> = match atlas.frames {
        Value::Object(hash) => hash.into_iter().collect(),
        Value::Array(array) => (0..).map(|index: usize| index.to_string()).zip(array).collect(),
        _ => return Err(Error::new("`frames` must be an object or an array")),
    };
    let (mut frames, mut is_timed) = (Vec::new(), false);
    for (key, entry) in entries {
        let entry: Entry = typed(entry).map_err(|error| Error::new(format!("frame {key:?}: {error}")))?;
        is_timed |= entry.duration.is_some();
        frames.push(entry.into_frame(key));
    }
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
        sheet.with(&name, animation)
    })
}

fn typed<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| match error.path().iter().len() {
        0 => Error::new(error.inner()),
        _ => Error::new(error),
    })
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
        let passes = repeat.map_or(Ok(0), |repeat| repeat.to_string().trim_matches('"').parse());
        let passes =
            passes.map_err(|_| Error::new(format!("the tag {name:?} has a `repeat` that is not a count")))?;
        Ok(Tag { name, from, to, direction, passes })
    }
}
