use std::str::FromStr;

use quick_xml::events::BytesStart;

use crate::base::limits::MAX_COORDINATE;
use crate::base::{Error, Result};

/// The attributes that must be finite, wherever they are.
const NUMBERS: [&str; 13] = [
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "duration",
];

/// An opening tag, with its attributes unescaped.
pub(super) struct Tag {
    pub name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn new(start: &BytesStart) -> Result<Self> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut tag = Self { name: text(start.name().0), attributes: Vec::new() };
        // Looking for duplicates takes quadratic time.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(Error::new)?;
            let (name, value) = (text(attribute.key.0), attribute.unescape_value().map_err(Error::new)?);
            if NUMBERS.contains(&name.as_str())
                && !value.parse().is_ok_and(|n: f32| n.abs() <= MAX_COORDINATE)
            {
                return Err(Error::new(format!(
                    "`{name}` must be a number within ±{MAX_COORDINATE:e}, not {value:?}"
                )));
            }
            tag.attributes.push((name, value.into_owned()));
        }
        Ok(tag)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<T> {
        let value = self.get(name).and_then(|value| value.parse().ok());
        value.ok_or_else(|| Error::new(format!("<{}> needs a valid whole number as `{name}`", self.name)))
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.attributes.retain(|(key, _)| key != name);
        self.attributes.push((name.into(), value.into()));
    }

    /// Whether it means nothing to a game, or is what Tiled writes for a picture or colour that is not set.
    pub fn is_dropped(&self) -> bool {
        match self.name.as_str() {
            "wangsets" => true,
            "image" => self.get("source") == Some(""),
            "property" | "item" => self.get("type") == Some("color") && self.get("value") == Some(""),
            _ => false,
        }
    }

    pub fn to_xml(&self) -> BytesStart<'_> {
        let attributes = self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        BytesStart::new(&self.name).with_attributes(attributes)
    }
}
