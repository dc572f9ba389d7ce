//! JSON taken apart one field at a time, so that each error can say which field, and where.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::raw::{Entries, Items};
use crate::base::limits::MAX_COORDINATE;
use crate::base::{Error, Result};

/// Any position, scale or angle.
pub(crate) const ANY: RangeInclusive<f32> = -MAX_COORDINATE..=MAX_COORDINATE;
/// Any length.
pub(crate) const LENGTH: RangeInclusive<f32> = 0.0..=MAX_COORDINATE;
/// A share.
pub(crate) const UNIT: RangeInclusive<f32> = 0.0..=1.0;

pub(crate) trait Whole: Copy + Display + Into<f64> + TryFrom<i64> {}

impl Whole for u32 {}
impl Whole for i32 {}

/// A value in a file, not yet understood.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    file: &'a str,
    name: &'a str,
    json: &'a str,
}

impl<'a> Field<'a> {
    pub fn whole(file: &'a str) -> Result<Self> {
        let raw: &RawValue =
            serde_json::from_str(file).map_err(|error| Error::new(format!("invalid JSON: {error}")))?;
        Ok(Self { file, name: "", json: raw.get() })
    }

    pub fn error(self, cause: impl Display) -> Error {
        let before = &self.file[..self.json.as_ptr().addr() - self.file.as_ptr().addr()];
        let (line, column) =
            (before.matches('\n').count(), before.chars().rev().take_while(|&c| c != '\n').count());
        let name = if self.name.is_empty() { String::new() } else { format!(", `{}`", self.name) };
        Error::new(format!("line {}, column {}{name}: {cause}", line + 1, column + 1))
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T> {
        serde_json::from_str(self.json).map_err(|error| {
            // Its position counts from this field's start.
            let message = error.to_string();
            self.error(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
        })
    }

    /// One of the names that `T` has.
    pub fn choice<T: Deserialize<'a>>(self) -> Result<T> {
        self.parse::<Cow<str>>().and_then(|_| self.parse())
    }

    /// What `name`, which is or is part of this field, stands for in a table of `what`.
    pub fn look_up<T>(
        self,
        what: &str,
        name: &str,
        table: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T> {
        table.clone().find(|(known, _)| *known == name).map(|(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = table.map(|(known, _)| known).collect();
            self.error(format!("unknown {what} `{name}`; expected one of `{}`", names.join("`, `")))
        })
    }

    pub fn is_array(self) -> bool {
        self.json.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.json.starts_with('{')
    }

    fn checked<T: Copy + Into<f64> + Display>(self, range: RangeInclusive<T>) -> Result<f64> {
        let (min, max) = range.into_inner();
        let value =
            serde_json::from_str(self.json).ok().filter(|value| (min.into()..=max.into()).contains(value));
        value.ok_or_else(|| {
            self.error(format!("expected a number from {min} to {max}, found {}", self.excerpt()))
        })
    }

    pub fn number(self, range: RangeInclusive<f32>) -> Result<f32> {
        self.checked(range).map(|value| value as f32)
    }

    /// A whole number, which may be written as `2.0`.
    pub fn integer<W: Whole>(self, range: RangeInclusive<W>) -> Result<W> {
        let value = self.checked(range)?;
        let whole = W::try_from(value as i64).ok().filter(|_| value.fract() == 0.0);
        whole.ok_or_else(|| self.error(format!("expected a whole number, found {value}")))
    }

    pub fn array<const N: usize>(self) -> Result<[Self; N]> {
        let items = self.items().ok().and_then(|items| items.try_into().ok());
        items.ok_or_else(|| self.error(format!("expected a list of {N} values, found {}", self.excerpt())))
    }

    pub fn numbers<const N: usize>(self, range: RangeInclusive<f32>) -> Result<[f32; N]> {
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(self.array::<N>()?) {
            *number = item.number(range.clone())?;
        }
        Ok(numbers)
    }

    pub fn items(self) -> Result<Vec<Self>> {
        Ok(self.parse::<Items>()?.0.into_iter().map(|raw| Self { json: raw.get(), ..self }).collect())
    }

    /// An object whose keys the file chooses.
    pub fn entries(self) -> Result<Vec<(String, Self)>> {
        let mut entries = Vec::new();
        let mut seen = foldhash::HashSet::default();
        for (key, value) in self.parse::<Entries>()?.0 {
            let name = key.get().trim_matches('"');
            let (key, value) =
                (Self { json: key.get(), name, ..self }, Self { json: value.get(), name, ..self });
            let text: String = key.parse()?;
            if !seen.insert(text.clone()) {
                return Err(key.error("this is given twice"));
            }
            entries.push((text, value));
        }
        Ok(entries)
    }

    /// Has `read` take the fields that it knows from an object. Any that is left over is an error.
    pub fn object<T>(self, read: impl FnOnce(&mut Fields<'a>) -> Result<T>) -> Result<T> {
        let mut fields = Fields { object: self, entries: self.entries()?, asked: Vec::new(), missing: None };
        let result = read(&mut fields);
        match (fields.entries.first(), fields.missing) {
            (Some((_, field)), _) if result.is_ok() => {
                Err(field.error(format!("unknown field; expected one of `{}`", fields.asked.join("`, `"))))
            }
            // The missing field may be there under a mistyped name.
            (Some(_), Some(missing)) => {
                let others: Vec<&str> =
                    fields.entries.iter().take(8).map(|(name, _)| name.as_str()).collect();
                Err(self.error(format!("the field `{missing}` is missing; found `{}`", others.join("`, `"))))
            }
            _ => result,
        }
    }

    fn excerpt(self) -> String {
        let words: Vec<&str> = self.json.split_whitespace().take(20).collect();
        words.join(" ").chars().take(40).collect()
    }
}

/// The fields of an object that have not been taken yet.
pub(crate) struct Fields<'a> {
    object: Field<'a>,
    entries: Vec<(String, Field<'a>)>,
    asked: Vec<&'static str>,
    missing: Option<&'static str>,
}

impl<'a> Fields<'a> {
    /// A field that may be left out, or be `null`.
    pub fn take(&mut self, name: &'static str) -> Option<Field<'a>> {
        self.take_number(name).filter(|field| field.json != "null")
    }

    /// A field that may be left out, but not be `null`, since that is how JavaScript writes NaN.
    pub fn take_number(&mut self, name: &'static str) -> Option<Field<'a>> {
        self.asked.push(name);
        let place = self.entries.iter().position(|(key, _)| key == name)?;
        Some(self.entries.remove(place).1)
    }

    pub fn require(&mut self, name: &'static str) -> Result<Field<'a>> {
        self.take(name).ok_or_else(|| {
            self.missing = Some(name);
            self.object.error(format!("the field `{name}` is missing"))
        })
    }

    /// Reads a field into `target`, which stays as it is if the field is left out.
    pub fn read<T, V: Into<T>>(
        &mut self,
        name: &'static str,
        target: &mut T,
        read: impl FnOnce(Field<'a>) -> Result<V>,
    ) -> Result {
        if let Some(field) = self.take(name) {
            *target = read(field)?.into();
        }
        Ok(())
    }

    /// As [`Self::read`], for a number within a range.
    pub fn number<T: From<f32>>(
        &mut self,
        name: &'static str,
        target: &mut T,
        range: RangeInclusive<f32>,
    ) -> Result {
        if let Some(field) = self.take_number(name) {
            *target = field.number(range)?.into();
        }
        Ok(())
    }

    /// As [`Self::read`], for a whole number within a range.
    pub fn integer<W: Whole>(
        &mut self,
        name: &'static str,
        target: &mut impl From<W>,
        range: RangeInclusive<W>,
    ) -> Result {
        if let Some(field) = self.take_number(name) {
            *target = From::from(field.integer(range)?);
        }
        Ok(())
    }

    /// The items of a list that may be left out.
    pub fn list(&mut self, name: &'static str) -> Result<Vec<Field<'a>>> {
        self.take(name).map_or(Ok(Vec::new()), Field::items)
    }
}
