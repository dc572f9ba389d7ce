use std::sync::Arc;

use glam::DVec2;

use super::coverage;
use super::path::Path;
use super::resources::Resources;
use super::shape::{Geometry, Shape};
use crate::base::{IRect, Rect, Transform, hash_of, transform_key};
use crate::pixels::Mask;
use crate::raster::ClipMask;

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
        let (min, max) = (rect.min(), rect.max());
        let path = Path::through([min, min.with_x(max.x), max, min.with_y(max.y)]);
        self.masked(&path, transform, outer, inner, resources)
    }

    pub fn within_path(&self, path: &Path, transform: &Transform, resources: &Resources) -> Self {
        let extent = Shape::from(Geometry::Path(path.clone())).extent();
        let outer = IRect::around(extent.extent(transform)).intersection(self.bounds);
        if outer.is_empty() {
            Self::default()
        } else {
            self.masked(path, transform, outer, IRect::default(), resources)
        }
    }

    fn masked(
        &self,
        path: &Path,
        transform: &Transform,
        bounds: IRect,
        open: IRect,
        resources: &Resources,
    ) -> Self {
        let outer = self.soft.as_ref().map(|(mask, _)| mask);
        let mask = resources.surfaces.get_or_make(
            hash_of(("clip", path, transform_key(transform), bounds, outer)),
            || {
                resources.counters.surfaces.add(1);
                let mut mask = Mask::covering(bounds);
                coverage::fill(path.curves(), transform, bounds, mask.pixels_mut());
                if let Some(outer) = outer {
                    for (row, y) in mask.pixels_mut().chunks_mut(bounds.width() as usize).zip(bounds.top..) {
                        let start =
                            outer.coverage.index(bounds.left - outer.bounds.left, y - outer.bounds.top);
                        for (own, &other) in row.iter_mut().zip(&outer.coverage.padded()[start..]) {
                            *own = ((u16::from(*own) * u16::from(other) + 127) / 255) as u8;
                        }
                    }
                }
                let bytes = mask.bytes();
                (ClipMask { bounds, coverage: mask }, bytes)
            },
        );
        let open = self.soft.as_ref().map_or(open, |(_, outer)| open.intersection(*outer));
        Self { bounds, soft: Some((mask, open)) }
    }
}
