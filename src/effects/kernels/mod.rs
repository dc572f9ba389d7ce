//! The loops that several effects share. Like the effects, they see only what a `Canvas` shows to anyone,
//! and give the same bytes at every SIMD level.

pub(super) mod dilate;
pub(super) mod gaussian;
pub(super) mod lattice;
pub(super) mod map;
pub(super) mod rows;
