//! A map as a node: one display item for each tile in view.

use std::rc::Rc;

use glam::{BVec2, DVec2, IVec2, Vec2, dvec2};

use super::brush::Brush;
use super::grid::TileGrid;
use super::layer::{LayerContent, MapLayer, Placed, walk};
use super::map::TileMap;
use super::object::{MapObject, ObjectShape};
use super::overview::{self, Standing};
use super::tile::Tile;
use super::tileset::{TileInfo, Tileset};
use crate::base::limits::{MAX_SIDE, MAX_TILES_IN_VIEW};
use crate::base::{Color, IRect, Rect, Transform, offset_by};
use crate::draw::{Painter, Pen};
use crate::nodes::kind::Content;
use crate::nodes::node::Node;
use crate::pixels::{Blend, Filter, Texture};
use crate::raster::{Item, Source};

/// The most copies of a repeating picture that are drawn.
const MAX_REPEATS: usize = 1 << 18;
/// The largest surface on which smooth tiles are joined. Past it they are too small on screen to need it.
const MAX_JOINED_PIXELS: u64 = 1 << 24;

impl TileMap {
    /// A map with no layers, whose cells are the size of this tileset's tiles.
    pub fn new(tileset: &Tileset) -> Node<Self> {
        Node::new(Self::empty(tileset.largest(), vec![tileset.clone()]))
    }
}

impl Node<TileMap> {
    /// Adds a layer in front.
    #[must_use]
    pub fn with_layer(mut self, layer: MapLayer) -> Self {
        self.kind.layers.push(layer);
        self
    }

    /// Adds a layer of these tiles in front. Any that the map's tilesets lack are not drawn.
    #[must_use]
    pub fn with_tiles<C: Into<IVec2>>(
        self,
        name: impl Into<String>,
        tiles: impl IntoIterator<Item = (C, Tile)>,
    ) -> Self {
        self.with_layer(MapLayer::new(name, LayerContent::Tiles(tiles.into_iter().collect())))
    }

    /// Sets the filter.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.kind.filter = filter;
        self
    }
}

impl TileMap {
    fn shown(&self) -> impl Iterator<Item = Placed<'_>> {
        walk(&self.layers).filter(|placed| placed.visible)
    }

    fn draw(&self, painter: &mut Painter) {
        for (index, placed) in self.shown().enumerate() {
            let offset =
                placed.offset + tie_break(placed.offset) + self.parallax_shift(placed.parallax, painter);
            let pen = Pen {
                transform: offset_by(&painter.pen.transform, offset),
                opacity: placed.opacity * f32::from(placed.tint.a) / 255.0,
                blend: placed.blend.filter(|blend| !blend.is_unbounded()).unwrap_or_default(),
                ..painter.pen
            };
            let brush = Brush { tint: Color { a: 255, ..placed.tint }, filter: self.filter };
            let painter = &mut Painter { owner: painter.owner.part(index), ..painter.with(pen) };
            match &placed.layer.content {
                LayerContent::Tiles(grid) => {
                    let ink = self.box_of(grid.extent()).inflated(self.overhang());
                    joined(painter, brush, ink, |painter, brush| self.draw_tiles(painter, brush, grid));
                }
                LayerContent::Objects { objects, by_height } => {
                    self.draw_objects(painter, brush, objects, *by_height)
                }
                LayerContent::Image { texture, repeat } if repeat.any() => {
                    let ink = painter.visible().inflated(2.0);
                    joined(painter, brush, ink, |painter, brush| {
                        draw_image(painter, brush, texture, *repeat)
                    });
                }
                LayerContent::Image { texture, repeat } => draw_image(painter, brush, texture, *repeat),
                LayerContent::Group(_) => {}
            }
        }
    }

    fn parallax_shift(&self, parallax: Vec2, painter: &mut Painter) -> Vec2 {
        if parallax == Vec2::ONE {
            return Vec2::ZERO;
        }
        let scroll = painter.scroll().as_dvec2();
        let travel = match self.parallax_origin {
            Some(origin) => {
                self.from_world.transform_point2(scroll + painter.out.view_center.as_dvec2())
                    - origin.as_dvec2()
            }
            None => self.from_world.transform_vector2(scroll),
        };
        travel.as_vec2() * (1.0 - parallax)
    }

    /// The tile's tileset, and what shows in its place now.
    #[inline]
    fn current(&self, tile: Tile, painter: &mut Painter) -> Option<(&Tileset, &TileInfo)> {
        let tileset = self.tilesets.get(usize::from(tile.tileset))?;
        let info = tileset.get(tile.id)?;
        Some((tileset, info.frame_at(|| painter.time()).map_or(Some(info), |frame| tileset.get(frame))?))
    }

    fn draw_tiles(&self, painter: &mut Painter, brush: Brush, grid: &TileGrid) {
        let (min, max) = Rect::from(painter.clip.bounds.inflated(1)).extent(&painter.pen.transform.inverse());
        let overhang = f64::from(self.overhang());
        let cells = self.cells_between(min - overhang, max + overhang);
        if grid.has_more_than(MAX_TILES_IN_VIEW, cells) {
            return self.draw_overview(painter, brush, grid);
        }
        let tiles = grid.within(cells);
        let draw = |(cell, tile): (IVec2, Tile)| {
            if let Some((tileset, info)) = self.current(tile, painter) {
                let (origin, area) = (
                    cell.as_dvec2() * self.cell_size.as_dvec2(),
                    tileset.in_cell(tile, info, self.cell_size),
                );
                brush.draw(painter, (&info.texture, info.region), tile, origin, area);
            }
        };
        if self.reversed.any() {
            let (mut tiles, sign) =
                (Vec::from_iter(tiles), IVec2::select(self.reversed, IVec2::NEG_ONE, IVec2::ONE));
            tiles.sort_by_key(|&(cell, _)| (cell.y * sign.y, cell.x * sign.x));
            tiles.into_iter().for_each(draw);
        } else {
            tiles.for_each(draw);
        }
    }

    fn draw_overview(&self, painter: &mut Painter, brush: Brush, grid: &TileGrid) {
        let to_pixels = painter.pen.transform * Transform::from_scale(self.cell_size.as_dvec2());
        let area =
            IRect::around(Rect::from(grid.extent()).extent(&to_pixels)).intersection(painter.clip.bounds);
        if area.is_empty() {
            return;
        }
        let mut looks = foldhash::HashMap::default();
        let image = overview::sample(area, &to_pixels.inverse(), brush.tint, |cell| {
            let tile = grid.get(cell)?;
            let look = || {
                let (tileset, info) = self.current(tile, painter)?;
                let own = tileset.in_cell(tile, info, self.cell_size);
                let area = Rect::from_corners(own.min() / self.cell_size, own.max() / self.cell_size);
                let image = painter.out.textures.image(&info.texture, painter.out.time);
                Some(Rc::new(Standing { tile, image, region: info.region, area }))
            };
            looks.entry(tile).or_insert_with(look).clone()
        });
        painter.put(Some(Item::new(area, Source::Aligned { image: image.into(), at: area.corner() })));
    }

    fn draw_objects(&self, painter: &mut Painter, brush: Brush, objects: &[MapObject], by_height: bool) {
        let visible = painter.visible();
        let mut shown: Vec<_> =
            objects.iter().filter(|object| self.object_ink(object).overlaps(visible)).collect();
        if by_height {
            shown.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
        }
        for object in shown {
            if let ObjectShape::Tile(tile) = object.shape
                && let Some((tileset, info)) = self.current(tile, painter)
            {
                let area = tileset.in_box(tile, info, object.own_box());
                let nudged = offset_by(&painter.pen.transform, tie_break(object.position + area.min()));
                let transform = nudged * object.transform();
                let pen = Pen {
                    transform,
                    opacity: painter.pen.opacity * object.opacity.clamp(0.0, 1.0),
                    ..painter.pen
                };
                brush.draw(&mut painter.with(pen), (&info.texture, info.region), tile, DVec2::ZERO, area);
            }
        }
    }

    fn object_ink(&self, object: &MapObject) -> Rect {
        let (ObjectShape::Tile(tile), true) = (&object.shape, object.visible) else { return Rect::default() };
        let Some(info) = self.info(*tile) else { return Rect::default() };
        let picture = self.tilesets[usize::from(tile.tileset)].in_box(*tile, info, object.own_box());
        picture.union(object.own_box()).transformed(&object.transform())
    }
}

/// Tiled puts a corner that is halfway between two pixels on the later one, and a sprite on the earlier.
fn tie_break(corner: Vec2) -> Vec2 {
    corner.map(|length| if length.fract().abs() == 0.5 { 1.0 / 256.0 } else { 0.0 })
}

fn draw_image(painter: &mut Painter, brush: Brush, texture: &Texture, repeat: BVec2) {
    let (size, visible) = (texture.size().as_dvec2(), painter.visible());
    let copies = IRect::around((visible.min().as_dvec2() / size, visible.max().as_dvec2() / size));
    let columns = if repeat.x { copies.left..copies.right } else { 0..1 };
    let rows = if repeat.y && !columns.is_empty() { copies.top..copies.bottom } else { 0..1 };
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))).take(MAX_REPEATS) {
        let (origin, area) = (dvec2(x.into(), y.into()) * size, texture.area());
        brush.draw(painter, (texture, area), Tile::new(0), origin, area.into());
    }
}

/// Smooth pictures that touch are joined at their own size first, or their soft edges would show as seams.
fn joined(painter: &mut Painter, brush: Brush, ink: Rect, draw: impl FnOnce(&mut Painter, Brush)) {
    let (ink, sharp) =
        (ink.intersection(painter.visible().inflated(2.0)), Brush { filter: Filter::Nearest, ..brush });
    let area = IRect::around(ink.extent(&Transform::IDENTITY));
    let is_too_large = area.area() > MAX_JOINED_PIXELS || area.width().max(area.height()) > MAX_SIDE;
    if brush.filter == Filter::Nearest || area.is_empty() || is_too_large {
        return draw(painter, sharp);
    }
    let start = painter.out.entries.len();
    draw(&mut Painter { clip: &area.into(), ..painter.with(Pen::new(Transform::IDENTITY)) }, sharp);
    let image = painter.resources.composite(painter.owner, painter.out.entries.split_off(start), area);
    let (frame, transform) = (image.area(), offset_by(&painter.pen.transform, area.corner().as_vec2()));
    let item = painter.image(image, frame, &transform, Filter::Linear);
    painter.put(item);
}

impl Content for TileMap {
    fn box_size(&self) -> Option<Vec2> {
        None
    }

    fn ink(&self, _: Vec2) -> Rect {
        let ink_of = |placed: Placed| {
            let ink = match &placed.layer.content {
                LayerContent::Tiles(grid) if grid.extent().is_empty() => Rect::default(),
                LayerContent::Tiles(grid) => self.box_of(grid.extent()).inflated(self.overhang()),
                LayerContent::Objects { objects, .. } => {
                    objects.iter().map(|object| self.object_ink(object)).fold(Rect::default(), Rect::union)
                }
                LayerContent::Image { texture, .. } => texture.area().into(),
                LayerContent::Group(_) => Rect::default(),
            };
            ink.translated(placed.offset)
        };
        self.shown().map(ink_of).fold(self.box_of(self.declared), Rect::union)
    }

    fn is_hit(&self, _: Vec2, point: Vec2) -> bool {
        self.shown().any(|placed| {
            placed.layer.tiles().is_some_and(|grid| grid.get(self.cell_at(point - placed.offset)).is_some())
        })
    }

    fn record(&self, _: Vec2, painter: &mut Painter) {
        if painter.pen.opacity == 1.0 && painter.pen.blend == Blend::SourceOver {
            return self.draw(painter);
        }
        let item = painter.merged(|painter| self.draw(painter));
        painter.put(item);
    }

    fn sampling(&self) -> Option<Filter> {
        Some(self.filter)
    }

    fn follows_camera(&self) -> bool {
        let repeats =
            |layer: &MapLayer| matches!(layer.content, LayerContent::Image { repeat, .. } if repeat.any());
        self.shown().any(|placed| placed.parallax != Vec2::ONE || repeats(placed.layer))
    }

    fn is_running(&self) -> bool {
        self.shown().any(|placed| placed.parallax != Vec2::ONE)
    }

    fn advance(&mut self, _: f64, to_world: &Transform) {
        self.from_world = to_world.inverse();
    }
}
