//! The top level of a scene file, and the fields that every node has.

use std::path::Path;

use super::fields::{ANY, Field, Fields, LENGTH, UNIT};
use super::kinds::{self, Type};
use super::library::Library;
use super::made::Made;
use super::{effects, tweens};
use crate::base::limits::{MAX_EFFECTS, MAX_NESTING, MAX_NODES, MAX_SIDE};
use crate::base::{Color, Rect, Result};
use crate::nodes::{Group, Node};
use crate::pixels::{Blend, check_size};
use crate::scene::Scene;
use crate::tree::AnyId;

const VERSION: f64 = 1.0;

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
        read(json, folder.as_ref()).map(|(scene, _)| scene)
    }
}

/// The scene, and its nodes in the file's order.
pub(super) fn read(json: &str, folder: &Path) -> Result<(Scene, Vec<Made>)> {
    Field::whole(json)?.object(|fields| {
        let field = fields.require("version")?;
        let version: f64 = field.parse()?;
        if version != VERSION {
            return Err(
                field.error(format!("unknown version {version}; this halfcart reads version {VERSION}"))
            );
        }
        let scene = empty_scene(fields)?;
        let mut reader = Reader { library: library(fields, folder)?, scene, nodes: Vec::new(), listed: 0 };
        let root = reader.scene.root();
        reader.effects(fields, root)?;
        reader.children(fields, root, 1)?;
        reader.scene.advance_to(0.0);
        reader.scene.check_surfaces()?;
        Ok((reader.scene, reader.nodes))
    })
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
    let mut library = Library::new(folder);
    let mut table = |name| fields.take(name).map_or(Ok(Vec::new()), Field::entries);
    for (name, field) in table("textures")? {
        field.object(|fields| {
            let texture = library.add_texture(name, fields.require("file")?)?;
            if let Some(glitch) = fields.take("glitch") {
                texture.glitch(glitch.object(effects::glitch)?);
            }
            Ok(())
        })?;
    }
    for (name, field) in table("fonts")? {
        library.add_font(name, field)?;
    }
    Ok(library)
}

struct Reader<'a> {
    library: Library<'a>,
    scene: Scene,
    nodes: Vec<Made>,
    /// The nodes in every list that has been opened, so that too many are refused before they are made.
    listed: usize,
}

impl Reader<'_> {
    fn children(&mut self, fields: &mut Fields, parent: AnyId, depth: usize) -> Result {
        let children = fields.list("children")?;
        self.listed += children.len();
        for child in children {
            if depth > MAX_NESTING {
                return Err(
                    child.error(format!("nodes are nested deeper than the limit of {MAX_NESTING} levels"))
                );
            }
            if self.listed > MAX_NODES {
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
        let (scene, library) = (&mut self.scene, &mut self.library);
        let made = match kinds::type_of(fields)? {
            Type::Group => Made::add(scene, parent, Group::new()),
            Type::Sprite => Made::add(scene, parent, kinds::sprite(fields, library)?),
            Type::Label => Made::add(scene, parent, kinds::label(fields, library)?),
            Type::TileMap => Made::add(scene, parent, kinds::tile_map(fields, library)?),
            Type::Shape(geometry) => Made::add(scene, parent, kinds::shape(fields, geometry)?),
        };
        self.nodes.push(made);
        Ok(made.id)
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
    if let Some(scale) = fields.take_number("scale") {
        node.scale = tweens::scale(scale)?.into();
    }
    fields.read("anchor", &mut node.anchor, |field| field.numbers::<2>(ANY))?;
    fields.number("opacity", &mut node.opacity, UNIT)?;
    fields.read("visible", &mut node.visible, Field::parse::<bool>)?;
    fields.read("blend", &mut node.blend, Field::choice::<Blend>)?;
    fields.read("clip", &mut node.clip, |field| {
        let [x, y, width, height] = field.array()?;
        Ok(Rect::new(x.number(ANY)?, y.number(ANY)?, width.number(LENGTH)?, height.number(LENGTH)?))
    })?;
    fields.read("cache", &mut node.cache, Field::parse::<bool>)?;
    fields.integer("z", &mut node.z, i32::MIN..=i32::MAX)
}
