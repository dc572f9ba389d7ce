//! The window layer.
