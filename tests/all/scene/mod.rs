//! The tree, its spaces, tweens and scene files.

mod files;
mod graph;
mod picking;
mod tweens;
