//! Convex bounds on an image's ink and on its opaque core, which survive rotation and scaling.

use glam::{Vec2, Vec4, vec2, vec4};

use super::bitmap::Bitmap;
use super::vector::Pixel;
use crate::base::IRect;

/// The points whose x, y, x + y and x − y all lie between `min` and `max`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Octagon {
    pub min: Vec4,
    pub max: Vec4,
}

impl Octagon {
    pub const EMPTY: Self = Self { min: Vec4::splat(1e9), max: Vec4::splat(-1e9) };

    fn project(point: Vec2) -> Vec4 {
        vec4(point.x, point.y, point.x + point.y, point.x - point.y)
    }

    /// Around the origin: `half` along the axes, and `diagonal` along x + y and x − y.
    pub fn centered(half: Vec2, diagonal: f32) -> Self {
        let max = vec4(half.x, half.y, diagonal, diagonal);
        Self { min: -max, max }
    }

    /// Grown by a square that reaches `radius` each way, or shrunk if that is negative.
    pub fn grown(self, radius: f32) -> Self {
        let growth = vec4(1.0, 1.0, 2.0, 2.0) * radius;
        Self { min: self.min - growth, max: self.max + growth }
    }
}

/// Bounds on the texel centres of one frame, measured from its top-left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    /// Holds every texel with ink.
    pub ink: Octagon,
    /// Holds, strictly inside it, only opaque texels of the frame.
    pub core: Octagon,
}

impl Hull {
    pub fn new(image: &Bitmap<Pixel>, frame: IRect) -> Self {
        let rows = (frame.top..frame.bottom).zip(0..).map(|(y, row)| {
            (&image.padded()[image.index(frame.left, y)..][..frame.width() as usize], row as f32 + 0.5)
        });
        let at = |column: isize, y: f32| Octagon::project(vec2(column as f32 + 0.5, y));

        let mut ink = Octagon::EMPTY;
        for (row, y) in rows.clone() {
            let inked = |pixel: &Pixel| *pixel != [0; 4];
            for column in [row.iter().position(inked), row.iter().rposition(inked)].into_iter().flatten() {
                let point = at(column as isize, y);
                ink = Octagon { min: ink.min.min(point), max: ink.max.max(point) };
            }
        }
        if ink.min.x > ink.max.x {
            return Self { ink, core: Octagon::EMPTY };
        }

        // In each row, the first gap on either side of the middle pulls in the nearest side of those that
        // also shut out the rest of the row beyond it.
        let mut core = ink.grown(1.0);
        let middle = ((ink.min + ink.max) / 2.0).truncate().truncate();
        let (center, radius) = (Octagon::project(middle), (core.max - core.min) / 2.0);
        for (row, y) in rows {
            let (left, right) = row.split_at(middle.x as usize);
            let gap = |pixel: &Pixel| pixel[3] != 255;
            let before = left.iter().rposition(gap).map_or(-1, |column| column as isize);
            let after = (left.len() + right.iter().position(gap).unwrap_or(right.len())) as isize;
            for (point, outward) in [(at(before, y), -1.0), (at(after, y), 1.0)] {
                let directions = vec4(outward, 1_f32.copysign(y - middle.y), outward, outward);
                let side = ((point - center) / radius * directions).max_position();
                if directions[side] > 0.0 {
                    core.max[side] = core.max[side].min(point[side]);
                } else {
                    core.min[side] = core.min[side].max(point[side]);
                }
            }
        }
        Self { ink, core }
    }
}
