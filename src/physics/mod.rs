//! The physics layer.
