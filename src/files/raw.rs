//! One level of JSON, split into the text of its members. It stops at the limit, and not at the end of memory.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::base::limits::MAX_NODES;

/// A list's items.
pub(super) struct Items<'a>(pub Vec<&'a RawValue>);

/// An object's keys and values in order, duplicates included.
pub(super) struct Entries<'a>(pub Vec<(&'a RawValue, &'a RawValue)>);

fn collect<T, E: Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let mut members = Vec::new();
    while let Some(member) = next()? {
        if members.len() == MAX_NODES {
            return Err(E::custom(format!("there are more than the limit of {MAX_NODES} items")));
        }
        members.push(member);
    }
    Ok(members)
}

impl<'a> Deserialize<'a> for Items<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Items<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self, A::Error> {
        collect(|| list.next_element()).map(Self)
    }
}

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self, A::Error> {
        collect(|| map.next_entry()).map(Self)
    }
}
