//! The files that a scene file refers to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::fields::Field;
use crate::base::Result;
use crate::pixels::Texture;
use crate::text::Font;

pub(super) struct Library<'a> {
    /// What paths are relative to.
    pub folder: &'a Path,
    pub textures: BTreeMap<String, Texture>,
    pub fonts: BTreeMap<String, Font>,
}

impl Library<'_> {
    /// Loads the file that a field names. Either slash separates folders, whatever the platform.
    pub fn load<T>(&self, field: Field, load: impl FnOnce(PathBuf) -> Result<T>) -> Result<T> {
        load(self.folder.join(field.parse::<String>()?.replace('\\', "/")))
            .map_err(|error| field.error(error))
    }

    pub fn texture(&self, name: Field) -> Result<&Texture> {
        look_up(&self.textures, name, "textures")
    }

    pub fn font(&self, name: Field) -> Result<&Font> {
        look_up(&self.fonts, name, "fonts")
    }
}

fn look_up<'a, T>(table: &'a BTreeMap<String, T>, field: Field, title: &str) -> Result<&'a T> {
    let name: String = field.parse()?;
    table.get(&name).ok_or_else(|| field.error(format!("there is no {name:?} in `{title}`")))
}
