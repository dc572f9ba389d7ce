use glam::{BVec2, Vec2};

use super::grid::TileGrid;
use super::object::MapObject;
use super::properties::Properties;
use super::tile::Solidity;
use crate::base::Color;
use crate::pixels::{Blend, Texture};

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerContent {
    /// Tiles in the map's cells.
    Tiles(TileGrid),
    /// Objects.
    Objects {
        /// All of them.
        objects: Vec<MapObject>,
        /// Whether lower ones are drawn in front, and not later ones.
        by_height: bool,
    },
    /// One picture, with its top-left corner at the layer's offset.
    Image {
        /// The picture.
        texture: Texture,
        /// Whether it repeats without end across, and down.
        repeat: BVec2,
    },
    /// Layers, from back to front. They take on the group's offset, parallax, opacity and tint.
    Group(Vec<MapLayer>),
}

/// One layer of a [`TileMap`](crate::TileMap).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// For [`TileMap::layer`](crate::TileMap::layer).
    pub name: String,
    /// What sort of layer it is.
    pub class: String,
    /// Whether it is drawn. A hidden layer still stops a moving box.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours. White changes nothing.
    pub tint: Color,
    /// How it combines with what is below. `None` takes its group's.
    pub blend: Option<Blend>,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// How much it scrolls with the camera: 1 as usual, less if it is distant.
    pub parallax: Vec2,
    /// What its tiles do to a moving box, unless their tileset says.
    pub solidity: Solidity,
    /// Its custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: LayerContent,
}

impl MapLayer {
    /// A plain, visible layer.
    pub fn new(name: impl Into<String>, content: LayerContent) -> Self {
        Self {
            name: name.into(),
            class: String::new(),
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: None,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            solidity: Solidity::Open,
            properties: Properties::default(),
            content,
        }
    }

    /// Its tiles, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileGrid> {
        if let LayerContent::Tiles(grid) = &self.content { Some(grid) } else { None }
    }

    /// Its objects, if it is an object layer.
    pub fn objects(&self) -> &[MapObject] {
        if let LayerContent::Objects { objects, .. } = &self.content { objects } else { &[] }
    }
}

/// A layer with what its groups add to it.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub layer: &'a MapLayer,
    pub visible: bool,
    pub opacity: f32,
    pub tint: Color,
    pub blend: Option<Blend>,
    pub offset: Vec2,
    pub parallax: Vec2,
}

impl<'a> Placed<'a> {
    fn new(layer: &'a MapLayer, group: Option<&Self>) -> Self {
        let MapLayer { visible, opacity, tint, blend, offset, parallax, .. } = *layer;
        let own = Self { layer, visible, opacity: opacity.clamp(0.0, 1.0), tint, blend, offset, parallax };
        group.map_or(own, |group| Self {
            layer,
            visible: visible && group.visible,
            opacity: own.opacity * group.opacity,
            tint: group.tint.multiply(tint.into()).into(),
            blend: blend.or(group.blend),
            offset: offset + group.offset,
            parallax: parallax * group.parallax,
        })
    }
}

/// Every layer from back to front, each group before its members.
pub(super) fn walk(layers: &[MapLayer]) -> impl Iterator<Item = Placed<'_>> {
    let mut pending: Vec<_> = layers.iter().rev().map(|layer| Placed::new(layer, None)).collect();
    std::iter::from_fn(move || {
        let placed = pending.pop()?;
        if let LayerContent::Group(members) = &placed.layer.content {
            pending.extend(members.iter().rev().map(|member| Placed::new(member, Some(&placed))));
        }
        Some(placed)
    })
}

/// The first layer that `is_wanted`, in the order of [`walk`].
pub(super) fn find_mut(
    layers: &mut [MapLayer],
    is_wanted: impl Fn(&MapLayer) -> bool,
) -> Option<&mut MapLayer> {
    let mut pending: Vec<_> = layers.iter_mut().rev().collect();
    while let Some(layer) = pending.pop() {
        if is_wanted(layer) {
            return Some(layer);
        }
        if let LayerContent::Group(members) = &mut layer.content {
            pending.extend(members.iter_mut().rev());
        }
    }
    None
}
