//! Transforms. x runs right, y runs down, and angles are clockwise degrees.

use glam::{DAffine2, Vec2, dvec2};

/// An affine transform. Double precision keeps far-scrolled tiles from opening seams.
pub(crate) type Transform = DAffine2;

/// A transform as something to hash.
pub(crate) fn transform_key(transform: &Transform) -> [u64; 6] {
    transform.to_cols_array().map(f64::to_bits)
}

/// The most that a transform stretches either axis.
pub(crate) fn zoom_of(transform: &Transform) -> f64 {
    transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length())
}

/// `transform`, after a move by `offset`.
#[inline]
pub(crate) fn offset_by(transform: &Transform, offset: Vec2) -> Transform {
    Transform { translation: transform.transform_point2(offset.as_dvec2()), ..*transform }
}

/// The sine and cosine of an angle in degrees: exact at right angles, and the same on every platform.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    let quarters = degrees / 90.0;
    if quarters == (quarters as i64) as f64 {
        return [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][(quarters as i64 & 3) as usize];
    }
    libm::sincos(degrees.to_radians())
}

/// translate · rotate · scale
#[inline]
pub(crate) fn placement(position: Vec2, rotation: f32, scale: Vec2) -> Transform {
    let (sin, cos) = if rotation == 0.0 { (0.0, 1.0) } else { sin_cos(rotation.into()) };
    let scale = scale.as_dvec2();
    Transform::from_cols(dvec2(cos, sin) * scale.x, dvec2(-sin, cos) * scale.y, position.as_dvec2())
}
