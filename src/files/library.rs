//! The files that a scene file refers to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::fields::Field;
use crate::assets::{Asset, Assets, PixelBudget};
use crate::base::Result;
use crate::pixels::Texture;
use crate::text::Font;

pub(super) struct Library<'a> {
    /// What paths are relative to.
    folder: &'a Path,
    textures: BTreeMap<String, Texture>,
    fonts: BTreeMap<String, Font>,
    /// A font or map that is named many times is loaded once. A texture is not, as each may have its own glitch.
    shared: Assets,
    budget: PixelBudget,
}

impl<'a> Library<'a> {
    pub fn new(folder: &'a Path) -> Self {
        let (textures, fonts) = (BTreeMap::new(), BTreeMap::from([("pixel".to_owned(), Font::pixel())]));
        Self { folder, textures, fonts, shared: Assets::default(), budget: PixelBudget::default() }
    }

    pub fn load<T: Asset>(&mut self, file: Field) -> Result<T> {
        let path = self.path(file)?;
        self.shared.get(path).map_err(|error| file.error(error))
    }

    pub fn add_texture(&mut self, name: String, file: Field) -> Result<Texture> {
        let texture = Texture::load(self.path(file)?).map_err(|error| file.error(error))?;
        self.budget.spend(texture.area().area()).map_err(|error| file.error(error))?;
        self.textures.insert(name, texture.clone());
        Ok(texture)
    }

    pub fn add_font(&mut self, name: String, file: Field) -> Result {
        self.load(file).map(|font| drop(self.fonts.insert(name, font)))
    }

    /// Either slash separates folders, whatever the platform.
    fn path(&self, file: Field) -> Result<PathBuf> {
        Ok(self.folder.join(file.parse::<String>()?.replace('\\', "/")))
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
