use crate::base::{Rect, Vec2, vec2};
use crate::scene::Scene;
use crate::tree::AnyId;

/// Lines up a node's children in rows and columns.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(640, 360);
/// let menu = scene.add(Group::new().at(320.0, 180.0));
/// let [play, quit] = ["Play", "Quit"].map(|text| scene.add_to(menu, Button::new(text)));
/// Grid::column(16.0).arrange(&mut scene, menu);
/// assert_eq!((scene[play].position.y, scene[quit].position.y), (-30.0, 30.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// How many nodes make a row. 0 counts as 1.
    pub columns: usize,
    /// The space between columns, and between rows.
    pub gap: Vec2,
}

impl Grid {
    /// Rows of `columns` nodes, with `gap` pixels between.
    pub fn new(columns: usize, gap: f32) -> Self {
        Self { columns, gap: Vec2::splat(gap) }
    }

    /// Everything side by side.
    pub fn row(gap: f32) -> Self {
        Self::new(usize::MAX, gap)
    }

    /// Each below the last.
    pub fn column(gap: f32) -> Self {
        Self::new(1, gap)
    }

    /// Moves the visible children of `parent`, in paint order, into a grid centred on its origin, and
    /// returns the grid's size. Each column is as wide as its widest node, and each row as high as its
    /// highest. A node is centred in its cell by its box or, if it has none, by what it draws.
    pub fn arrange(self, scene: &mut Scene, parent: impl Into<AnyId>) -> Vec2 {
        let children = scene.children(parent).into_iter().filter(|&id| scene[id].visible);
        let boxes: Vec<_> = children.map(|id| (id, box_in_parent(scene, id))).collect();
        let columns = self.columns.min(boxes.len()).max(1);
        let (mut widths, mut heights) =
            (vec![0.0_f32; columns], vec![0.0_f32; boxes.len().div_ceil(columns)]);
        for (index, (_, rect)) in boxes.iter().enumerate() {
            widths[index % columns] = widths[index % columns].max(rect.width);
            heights[index / columns] = heights[index / columns].max(rect.height);
        }
        let ((xs, width), (ys, height)) = (centres(&widths, self.gap.x), centres(&heights, self.gap.y));
        for (index, (id, rect)) in boxes.into_iter().enumerate() {
            scene[id].position += vec2(xs[index % columns], ys[index / columns]) - rect.center();
        }
        vec2(width, height)
    }
}

fn box_in_parent(scene: &Scene, id: AnyId) -> Rect {
    let local = scene[id].local_box().unwrap_or_else(|| scene.tree.content(id.index).rect);
    if local.is_empty() {
        return Rect::from_center(scene[id].position, Vec2::ZERO);
    }
    local.transformed(&scene[id].transform())
}

/// The middle of each of a line of cells that is centred on 0, and the line's length.
fn centres(lengths: &[f32], gap: f32) -> (Vec<f32>, f32) {
    let total = lengths.iter().sum::<f32>() + gap * lengths.len().saturating_sub(1) as f32;
    let mut edge = -total / 2.0;
    let middles = lengths.iter().map(|length| {
        let middle = edge + length / 2.0;
        edge += length + gap;
        middle
    });
    (middles.collect(), total)
}
