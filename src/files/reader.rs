//! The top level of a scene file, and the fields that every node has.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::fields::{ANY, Field, Fields, LENGTH, UNIT};
use super::library::Library;
use super::{effects, kinds, tilemap, tweens};
use crate::base::limits::{MAX_EFFECTS, MAX_NESTING, MAX_NODES, MAX_SIDE};
use crate::base::{Color, Rect, Result};
use crate::nodes::{Group, Kind, Node};
use crate::pixels::{Blend, Texture, check_size};
use crate::scene::Scene;
use crate::text::Font;
use crate::tree::AnyId;

const VERSION: f64 = 1.0;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Group,
    Sprite,
    Label,
    Rect,
    Circle,
    Ellipse,
    Polygon,
    Star,
    Heart,
    Path,
    Tilemap,
}

/// Scene files.
impl Scene {
    /// Reads the text of a scene file. The paths in it are relative to `folder`.
    ///
    /// ```
    /// use halfcart::prelude::*;
    ///
    /// let json = r#"{ "version": 1, "size": [64, 64], "children": [
    ///     { "type": "circle", "name": "sun", "radius": 20, "fill": "gold", "position": [32, 32] }
    /// ] }"#;
    /// let scene = Scene::from_json(json, ".")?;
    /// assert!(scene.find::<Shape>("sun").is_some());
    /// # Ok::<(), halfcart::Error>(())
    /// ```
    pub fn from_json(json: &str, folder: impl AsRef<Path>) -> Result<Self> {
        Field::whole(json)?.object(|fields| {
            let version = fields.require("version")?;
            match version.parse::<f64>()? {
                VERSION => {}
                other => {
                    return Err(version
                        .error(format!("unknown version {other}; this halfcart reads version {VERSION}")));
                }
            }
            let scene = empty_scene(fields)?;
            let mut reader = Reader { library: library(fields, folder.as_ref())?, scene };
            let root = reader.scene.root();
            reader.effects(fields, root)?;
            reader.children(fields, root, 1)?;
            reader.scene.advance_to(0.0);
            Ok(reader.scene)
        })
    }
}

fn empty_scene(fields: &mut Fields) -> Result<Scene> {
    let size = fields.require("size")?;
    let [width, height] = size.array()?.map(|side| side.integer(1..=MAX_SIDE));
    let (width, height, mut background) = (width?, height?, Color::TRANSPARENT);
    check_size(width, height).map_err(|error| size.error(error))?;
    fields.read("background", &mut background, Field::parse::<Color>)?;
    let mut scene = Scene::new(width, height);
    scene.set_background(background);
    Ok(scene)
}

fn library<'a>(fields: &mut Fields, folder: &'a Path) -> Result<Library<'a>> {
    let fonts = BTreeMap::from([("pixel".to_owned(), Font::pixel())]);
    let mut library = Library { folder, textures: BTreeMap::new(), fonts };
    let mut table = |name| fields.take(name).map_or(Ok(Vec::new()), Field::entries);
    for (name, field) in table("textures")? {
        let texture = field.object(|fields| {
            let texture = library.load(fields.require("file")?, Texture::load)?;
            if let Some(glitch) = fields.take("glitch") {
                texture.glitch(glitch.object(effects::glitch)?);
            }
            Ok(texture)
        })?;
        library.textures.insert(name, texture);
    }
    for (name, field) in table("fonts")? {
        let font = library.load(field, Font::load)?;
        library.fonts.insert(name, font);
    }
    Ok(library)
}

struct Reader<'a> {
    library: Library<'a>,
    scene: Scene,
}

impl Reader<'_> {
    fn children(&mut self, fields: &mut Fields, parent: AnyId, depth: usize) -> Result {
        for child in fields.list("children")? {
            if depth > MAX_NESTING {
                return Err(
                    child.error(format!("nodes are nested deeper than the limit of {MAX_NESTING} levels"))
                );
            }
            if self.scene.node_count() >= MAX_NODES {
                return Err(child.error(format!("there are more than the limit of {MAX_NODES} nodes")));
            }
            child.object(|fields| {
                let id = self.kind(fields, parent)?;
                common(fields, &mut self.scene[id])?;
                self.effects(fields, id)?;
                for tween in tweens::read(fields, &self.scene[id])? {
                    self.scene.tween(id, tween);
                }
                self.children(fields, id, depth + 1)
            })?;
        }
        Ok(())
    }

    fn kind(&mut self, fields: &mut Fields, parent: AnyId) -> Result<AnyId> {
        fn add(scene: &mut Scene, parent: AnyId, node: Result<Node<impl Kind>>) -> Result<AnyId> {
            Ok(scene.add_to(parent, node?).any())
        }
        let (scene, library) = (&mut self.scene, &self.library);
        let geometry = match fields.require("type")?.choice()? {
            Type::Group => return add(scene, parent, Ok(Group::new())),
            Type::Sprite => return add(scene, parent, kinds::sprite(fields, library)),
            Type::Label => return add(scene, parent, kinds::label(fields, library)),
            Type::Tilemap => return add(scene, parent, tilemap::read(fields, library)),
            Type::Rect => kinds::rect,
            Type::Circle => kinds::circle,
            Type::Ellipse => kinds::ellipse,
            Type::Polygon => kinds::polygon,
            Type::Star => kinds::star,
            Type::Heart => kinds::heart,
            Type::Path => kinds::path,
        };
        add(scene, parent, kinds::shape(fields, geometry))
    }

    fn effects(&mut self, fields: &mut Fields, id: AnyId) -> Result {
        let list = fields.list("effects")?;
        if let Some(extra) = list.get(MAX_EFFECTS) {
            return Err(extra.error(format!("a node has more than the limit of {MAX_EFFECTS} effects")));
        }
        list.into_iter()
            .try_for_each(|effect| effects::read(effect, &mut self.scene[id].effects, &self.library))
    }
}

fn common(fields: &mut Fields, node: &mut Node) -> Result {
    fields.read("name", &mut node.name, Field::parse::<String>)?;
    fields.read("position", &mut node.position, |field| field.numbers::<2>(ANY))?;
    fields.number("rotation", &mut node.rotation, ANY)?;
    fields.read("scale", &mut node.scale, tweens::scale)?;
    fields.read("anchor", &mut node.anchor, |field| field.numbers::<2>(ANY))?;
    fields.number("opacity", &mut node.opacity, UNIT)?;
    fields.read("visible", &mut node.visible, Field::parse::<bool>)?;
    fields.read("blend", &mut node.blend, Field::choice::<Blend>)?;
    fields.read("clip", &mut node.clip, |field| {
        let [x, y, width, height] = field.array()?;
        Ok(Rect::new(x.number(ANY)?, y.number(ANY)?, width.number(LENGTH)?, height.number(LENGTH)?))
    })?;
    fields.read("cache", &mut node.cache, Field::parse::<bool>)?;
    fields.read("z", &mut node.z, Field::parse::<i32>)
}
