//! Slides a box through a map's solid tiles.

use glam::{DVec2, IVec2, Vec2};

use super::layer::{MapLayer, walk};
use super::map::TileMap;
use super::tile::{Solidity, Tile};
use crate::base::Rect;

/// A tile that stopped a moving box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Its cell.
    pub cell: IVec2,
    /// The tile.
    pub tile: Tile,
    /// Which way the side that was hit faces: (0, −1) for a floor.
    pub normal: Vec2,
}

/// Where a box got to in [`TileMap::sweep`], and what it touched.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The box afterward.
    pub rect: Rect,
    /// Whether it was stopped going down.
    pub floor: bool,
    /// Whether it was stopped going up.
    pub ceiling: bool,
    /// Whether it was stopped going left.
    pub left: bool,
    /// Whether it was stopped going right.
    pub right: bool,
    /// Every tile that stopped it, in the order that they did.
    pub contacts: Vec<Contact>,
}

impl Movement {
    /// A velocity without the parts that go into what stopped the box.
    pub fn slide(&self, velocity: Vec2) -> Vec2 {
        self.contacts
            .iter()
            .fold(velocity, |left, contact| left - contact.normal * left.dot(contact.normal).min(0.0))
    }
}

struct Obstacle {
    cell: IVec2,
    tile: Tile,
    min: DVec2,
    max: DVec2,
    is_one_way: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Hit {
    /// The fraction of the motion that comes before it.
    time: f64,
    /// A corner yields to a side that is hit at the same time, or a box would trip on the joints of a floor.
    is_corner: bool,
    axis: usize,
    /// Where the side that is hit lies along the axis.
    edge: f64,
}

impl TileMap {
    /// Moves a box in a straight line until it meets a solid tile or lands on a one-way one, and slides
    /// it along that for the rest of the way. However fast it goes, it passes through nothing.
    ///
    /// A tile's [`solidity`](crate::TileInfo::solidity) decides, or else its layer's. Tiles that the box
    /// starts inside do not stop it, so it can get out. A motion that is not finite moves nothing.
    pub fn sweep(&self, rect: impl Into<Rect>, motion: impl Into<Vec2>) -> Movement {
        self.sweep_with(rect, motion, |_, _, usual| usual)
    }

    /// As [`sweep`](Self::sweep), with `rule` deciding what each tile does, given what it usually would.
    ///
    /// ```
    /// # use halfcart::prelude::*;
    /// # let tiles = Tileset::grid(&Texture::from_rgba(8, 8, &[255; 256])?, 8, 8)?;
    /// # let map = TileMap::new(&tiles.with_solidity(Solidity::OneWay, [0])?).with_tiles("", [((0, 1), Tile::new(0))]);
    /// let drop_through = map.sweep_with([0.0, 0.0, 8.0, 8.0], (0.0, 2.0), |_layer, _tile, usual| {
    ///     if usual == Solidity::OneWay { Solidity::Open } else { usual }
    /// });
    /// assert!(!drop_through.floor);
    /// # Ok::<(), halfcart::Error>(())
    /// ```
    pub fn sweep_with(
        &self,
        rect: impl Into<Rect>,
        motion: impl Into<Vec2>,
        rule: impl Fn(&MapLayer, Tile, Solidity) -> Solidity,
    ) -> Movement {
        let (rect, motion) = (rect.into(), motion.into());
        let mut sweep = Movement { rect, ..Movement::default() };
        if !(rect.max() + motion).is_finite() {
            return sweep;
        }
        let (mut at, size, mut motion) =
            (rect.min().as_dvec2(), rect.size().max(Vec2::ZERO).as_dvec2(), motion.as_dvec2());
        // An overlap this thin is a rounding error of the caller's single precision, and counts as touching.
        let skin = (at.abs() + size).max_element().max(1024.0) * f64::from(f32::EPSILON) * 2.0;
        let obstacles = self.obstacles(
            at + motion.min(DVec2::ZERO) - skin,
            at + size + motion.max(DVec2::ZERO) + skin,
            rule,
        );
        // Each hit ends the motion along one axis, so there are two at most.
        loop {
            let hits = obstacles
                .iter()
                .filter_map(|obstacle| Some((obstacle.hit(at, size, motion, skin)?, obstacle)));
            let Some(first) = hits.clone().map(|(hit, _)| hit).reduce(|a, b| if b < a { b } else { a })
            else {
                break;
            };
            let (axis, is_forward) = (first.axis, motion[first.axis] > 0.0);
            let normal = Vec2::AXES[axis] * if is_forward { -1.0 } else { 1.0 } + 0.0;
            let touched = hits.filter(|(hit, _)| *hit == first);
            sweep.contacts.extend(touched.map(|(_, &Obstacle { cell, tile, .. })| Contact {
                cell,
                tile,
                normal,
            }));
            *match (axis, is_forward) {
                (0, false) => &mut sweep.left,
                (0, true) => &mut sweep.right,
                (_, false) => &mut sweep.ceiling,
                (_, true) => &mut sweep.floor,
            } = true;
            (at, motion) = (at + motion * first.time, motion * (1.0 - first.time));
            (at[axis], motion[axis]) =
                (if is_forward { before(first.edge, size[axis]) } else { first.edge }, 0.0);
        }
        sweep.rect = Rect::from_size(rect.size()).translated((at + motion).as_vec2());
        sweep
    }

    fn obstacles(
        &self,
        min: DVec2,
        max: DVec2,
        rule: impl Fn(&MapLayer, Tile, Solidity) -> Solidity,
    ) -> Vec<Obstacle> {
        let (mut obstacles, overhang) = (Vec::new(), f64::from(self.overhang()));
        for placed in walk(&self.layers) {
            let (Some(grid), offset) = (placed.layer.tiles(), placed.offset.as_dvec2()) else { continue };
            for (cell, tile) in
                grid.within(self.cells_between(min - offset - overhang, max - offset + overhang))
            {
                let Some(info) = self.info(tile) else { continue };
                let solidity = rule(placed.layer, tile, info.solidity.unwrap_or(placed.layer.solidity));
                if solidity == Solidity::Open {
                    continue;
                }
                let picture = self.tilesets[usize::from(tile.tileset)].in_cell(tile, info, self.cell_size);
                let scale = picture.size() / tile.oriented_size(info.region().size());
                let parts = info.shapes.iter().map(|shape| {
                    let part = tile.oriented_part(shape.bounds(), info.region().size());
                    Rect::from_corners(part.min() * scale, part.max() * scale).translated(picture.min())
                });
                let corner = offset + cell.as_dvec2() * self.cell_size.as_dvec2();
                for part in parts.chain(info.shapes.is_empty().then_some(Rect::from_size(self.cell_size))) {
                    let (min, max) = (corner + part.min().as_dvec2(), corner + part.max().as_dvec2());
                    obstacles.push(Obstacle {
                        cell,
                        tile,
                        min,
                        max,
                        is_one_way: solidity == Solidity::OneWay,
                    });
                }
            }
        }
        obstacles
    }
}

impl Obstacle {
    fn hit(&self, at: DVec2, size: DVec2, motion: DVec2, skin: f64) -> Option<Hit> {
        let side = |axis: usize| {
            let (across, is_forward) = (1 - axis, motion[axis] > 0.0);
            let edge = if is_forward { self.min[axis] } else { self.max[axis] };
            let gap = if is_forward { edge - at[axis] - size[axis] } else { at[axis] - edge };
            let can_stop = motion[axis] != 0.0 && (!self.is_one_way || axis == 1 && is_forward);
            if !(can_stop && gap >= -skin && gap <= motion[axis].abs()) {
                return None;
            }
            let time = gap.max(0.0) / motion[axis].abs();
            let start = at[across] + motion[across] * time;
            let (past_min, short_of_max) =
                (start + size[across] - self.min[across], self.max[across] - start);
            let is_corner = past_min.min(short_of_max) <= skin;
            // A box that only grazes the side is stopped if it is heading further onto it.
            let is_heading_on =
                motion[across] * (short_of_max - past_min) > 0.0 || size[across] <= 2.0 * skin;
            let is_hit = !is_corner || is_heading_on && past_min.min(short_of_max) >= -skin;
            is_hit.then_some(Hit { time, is_corner, axis, edge })
        };
        side(1).or_else(|| side(0))
    }
}

/// Where a box of this length starts if it ends at `edge`, and not past it in single precision.
fn before(edge: f64, length: f64) -> f64 {
    let start = (edge - length) as f32;
    f64::from(if start + length as f32 > edge as f32 { start.next_down() } else { start })
}
