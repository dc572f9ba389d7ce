//! One test program, with a module for each topic.

mod assets;
mod audio;
mod effects;
mod game;
mod limits;
mod physics;
mod render;
mod replay;
mod scene;
mod support;
mod text;
mod wild;
