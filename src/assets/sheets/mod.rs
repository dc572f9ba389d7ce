//! Sprite sheets as Aseprite and TexturePacker save them.

mod aseprite;
mod json;
mod loading;
mod tags;
