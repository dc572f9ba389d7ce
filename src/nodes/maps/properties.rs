use std::collections::BTreeMap;

use crate::base::Color;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// A string.
    Text(String),
    /// A colour.
    Color(Color),
    /// A path, relative to the file that holds the property.
    File(String),
    /// The [`id`](crate::MapObject::id) of an object, or 0 for none.
    Object(u32),
    /// Several values.
    List(Vec<Self>),
    /// The members of a custom class that differ from its defaults.
    Class(Properties),
}

/// The custom properties of a map, layer, tileset, tile or object.
///
/// ```
/// use halfcart::{Properties, Property};
///
/// let door = Properties::from_iter([("locked", Property::Bool(true)), ("keys", Property::Int(2))]);
/// assert_eq!((door.flag("locked"), door.number("keys"), door.text("hint")), (Some(true), Some(2.0), None));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Property>);

impl Properties {
    /// No properties.
    pub fn new() -> Self {
        Self::default()
    }

    /// The property with this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Adds or replaces a property.
    pub fn set(&mut self, name: impl Into<String>, value: Property) {
        self.0.insert(name.into(), value);
    }

    /// All of them, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// A property that is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        if let Property::Bool(flag) = self.get(name)? { Some(*flag) } else { None }
    }

    /// A property that is a number, whole or not.
    pub fn number(&self, name: &str) -> Option<f32> {
        match *self.get(name)? {
            Property::Int(number) => Some(number as f32),
            Property::Float(number) => Some(number),
            _ => None,
        }
    }

    /// A property that is a string or a path.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Property::Text(text) | Property::File(text) = self.get(name)? { Some(text) } else { None }
    }
}

/// Of two with one name, the later wins.
impl<S: Into<String>> FromIterator<(S, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (S, Property)>>(properties: I) -> Self {
        Self(properties.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl<S: Into<String>> Extend<(S, Property)> for Properties {
    fn extend<I: IntoIterator<Item = (S, Property)>>(&mut self, properties: I) {
        properties.into_iter().for_each(|(name, value)| self.set(name, value));
    }
}
