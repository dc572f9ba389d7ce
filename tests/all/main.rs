//! One test program, with a module for each topic.

mod assets;
mod audio;
mod effects;
mod game;
mod physics;
mod replay;
mod text;
