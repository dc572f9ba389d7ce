use std::sync::Arc;

use glam::DVec2;

use super::path::Path;
use super::resources::Resources;
use super::shape::{Geometry, Shape};
use super::{coverage, primitives};
use crate::base::{IRect, Rect, Transform, hash_of, transform_key};
use crate::pixels::{Mask, Pixel};
use crate::raster::{ClipMask, Target};

/// A formula costs by area and tiny-skia by outline, so this is about where they meet.
const MAX_FORMULA_PIXELS: u64 = 256 * 256;

/// Where drawing may land: whole pixels, and a mask if some edge cuts through pixels.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Clip {
    pub bounds: IRect,
    /// The mask, and a part of `bounds` that it leaves fully open.
    soft: Option<(Arc<ClipMask>, IRect)>,
}

impl From<IRect> for Clip {
    fn from(bounds: IRect) -> Self {
        Self { bounds, soft: None }
    }
}

impl Clip {
    /// The mask that an item with these bounds needs.
    #[inline]
    pub fn mask_for(&self, bounds: IRect) -> Option<Arc<ClipMask>> {
        let (mask, open) = self.soft.as_ref()?;
        (open.intersection(bounds) != bounds).then(|| mask.clone())
    }

    pub fn within_rect(&self, rect: Rect, transform: &Transform, resources: &Resources) -> Self {
        if rect.is_empty() {
            return Self::default();
        }
        let (min, max) = rect.extent(transform);
        let axes = transform.matrix2;
        let upright =
            axes.x_axis.y == 0.0 && axes.y_axis.x == 0.0 || axes.x_axis.x == 0.0 && axes.y_axis.y == 0.0;
        // An edge this near a pixel's is on it.
        let slack = DVec2::splat(1.0 / 512.0);
        let outer = IRect::around((min + slack, max - slack)).intersection(self.bounds);
        let inner = if upright {
            IRect::within((min - slack, max + slack)).intersection(outer)
        } else {
            IRect::default()
        };
        if inner == outer || outer.is_empty() {
            return Self { bounds: outer, soft: self.soft.clone() };
        }
        let key =
            hash_of((transform_key(transform), [rect.x, rect.y, rect.width, rect.height].map(f32::to_bits)));
        self.masked(key, outer, inner, resources, |coverage| {
            cover_rect(rect, transform, outer, resources, coverage)
        })
    }

    pub fn within_path(&self, path: &Path, transform: &Transform, resources: &Resources) -> Self {
        let extent = Shape::from(Geometry::Path(path.clone())).extent();
        let outer = IRect::around(extent.extent(transform)).intersection(self.bounds);
        if outer.is_empty() {
            Self::default()
        } else {
            let cover = |coverage: &mut [u8]| coverage::fill(path.curves(), transform, outer, coverage);
            self.masked(hash_of((path, transform_key(transform))), outer, IRect::default(), resources, cover)
        }
    }

    /// `cover` writes the coverage of `bounds`, which `key` stands for.
    fn masked(
        &self,
        key: u64,
        bounds: IRect,
        open: IRect,
        resources: &Resources,
        cover: impl FnOnce(&mut [u8]),
    ) -> Self {
        let outer = self.soft.as_ref().map(|(mask, _)| mask);
        let mask = resources.surfaces.get_or_make(hash_of(("clip", key, bounds, outer)), || {
            resources.counters.surfaces.add(1);
            let mut mask = Mask::covering(bounds);
            cover(mask.pixels_mut());
            if let Some(outer) = outer {
                for (row, y) in mask.pixels_mut().chunks_mut(bounds.width() as usize).zip(bounds.top..) {
                    let start = outer.coverage.index(bounds.left - outer.bounds.left, y - outer.bounds.top);
                    for (own, &other) in row.iter_mut().zip(&outer.coverage.padded()[start..]) {
                        *own = ((u16::from(*own) * u16::from(other) + 127) / 255) as u8;
                    }
                }
            }
            let bytes = mask.bytes();
            (ClipMask { bounds, coverage: mask }, bytes)
        });
        let open = self.soft.as_ref().map_or(open, |(_, outer)| open.intersection(*outer));
        Self { bounds, soft: Some((mask, open)) }
    }
}

fn cover_rect(rect: Rect, transform: &Transform, area: IRect, resources: &Resources, coverage: &mut [u8]) {
    let shape = Shape::from(Geometry::Rect { size: rect.size(), radius: 0.0 });
    let by_formula =
        (area.area() <= MAX_FORMULA_PIXELS).then(|| primitives::item(&shape, rect.center(), transform, area));
    let Some(item) = by_formula.flatten() else {
        let (min, max) = (rect.min(), rect.max());
        let path = Path::through([min, min.with_x(max.x), max, min.with_y(max.y)]);
        return coverage::fill(path.curves(), transform, area, coverage);
    };
    let mut pixels: Vec<Pixel> = vec![[0; 4]; coverage.len()];
    resources.compositor.draw(Target { pixels: &mut pixels, area }, &item);
    coverage.iter_mut().zip(pixels).for_each(|(cover, pixel)| *cover = pixel[3]);
}
