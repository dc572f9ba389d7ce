//! Small 2D games on a fast CPU renderer.
//!
//! A [`Scene`] keeps a tree of [`Sprite`], [`Label`], [`Shape`] and other [`Node`]s, and draws them to a
//! tiny-skia [`Pixmap`]. Any node can carry postrender [`Effect`]s, such as [`Glitch`] and [`Shine`]. An
//! [`App`] shows a scene in a window, and a [`Player`] steps the same game with none.
//!
//! ```
//! use halfcart::prelude::*;
//!
//! let mut scene = Scene::new(320, 180);
//! let title = scene.add(Label::new("ゲーム開始").at(160.0, 90.0).effect(Shine::white(1.0)));
//! scene.tween(title, Tween::new().effect(|shine: &mut Shine| &mut shine.amount, 0.0, 1.0).forever());
//! scene.advance(0.25);
//! assert_eq!(scene.render().width(), 320);
//! ```
//!
//! Lengths are pixels, times are seconds and angles are clockwise degrees. x runs right and y runs down.

mod assets;
mod audio;
mod base;
mod draw;
mod effects;
mod files;
mod game;
mod nodes;
mod physics;
mod pixels;
mod raster;
mod render;
mod scene;
mod text;
mod tree;
mod window;

#[doc(hidden)]
pub use assets::embedding;
pub use assets::{Asset, Assets, LiveReload};
pub use audio::{Channel, Mixer, Sound, Voice};
pub use base::{Color, Error, Rect, Result, Xorshift32, limits};
pub use draw::{Canvas, Geometry, Gradient, LineCap, LineJoin, LineStyle, Paint, Path, Shape, Stats};
pub use effects::{
    Blur, ChannelSplit, ColorMatrix, Dissolve, Effect, Effects, Glitch, Glow, Hook, Mask, Noise, Outline,
    PaletteSwap, Pixelate, Scanlines, Shadow, Shine, Slices, Stencil, Sweep, Wave,
};
pub use game::{
    Button, ButtonState, Control, DebugOverlay, Event, Frame, Gauge, Grid, Key, Letterbox, Menu, Outcome,
    Pacer, Player, PlayerOptions, Random, RandomRange, Recorder, Replay, Saves, Screen, TICKS_PER_SECOND,
    Timer, Transition, check_picture, pause_screen,
};
#[doc(no_inline)]
pub use glam::{BVec2, IVec2, Vec2, ivec2, vec2};
pub use nodes::{
    AnimatedSprite, Animation, Contact, Draw, Emitter, Group, Hitbox, Kind, KindOrAny, Label, LayerContent,
    MapLayer, MapObject, Movement, NineSlice, Node, ObjectShape, ParticleLook, Properties, Property, Sheet,
    SheetFrame, Solidity, Sprite, Tile, TileGrid, TileInfo, TileMap, Tileset, TilingSprite,
};
pub use pixels::{Blend, Filter, Texture, save_png};
pub use scene::{Ease, Prop, Scene, Tween, Tweenable};
pub use text::{Align, Font, Span, TextStyle, glyph_cache_bytes, set_glyph_cache_budget};
#[doc(no_inline)]
pub use tiny_skia::Pixmap;
pub use tree::{AnyId, Camera, Id};
pub use window::App;
pub use {fearless_simd, glam, rand, tiny_skia};

/// Everything that a game needs: `use halfcart::prelude::*;`
///
/// A name of your own, or one that you import by name, takes precedence over these. What only tools and
/// loops of your own need, such as [`Recorder`] and [`Pacer`], is imported by name.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Align, AnimatedSprite, Animation, AnyId, App, BVec2, Blend, Blur, Button, ButtonState, Camera,
        Canvas, Channel, ChannelSplit, Color, ColorMatrix, Contact, Dissolve, Draw, Ease, Effect, Effects,
        Emitter, Error, Event, Filter, Font, Frame, Gauge, Geometry, Glitch, Glow, Gradient, Grid, Group,
        Hitbox, Hook, IVec2, Id, Key, Kind, Label, LayerContent, LineCap, LineJoin, LineStyle, MapLayer,
        MapObject, Mask, Menu, Mixer, Movement, NineSlice, Node, Noise, ObjectShape, Outline, Paint,
        PaletteSwap, ParticleLook, Path, Pixelate, Pixmap, Player, Prop, Properties, Property, Random, Rect,
        Result, Scanlines, Scene, Screen, Shadow, Shape, Sheet, SheetFrame, Shine, Slices, Solidity, Sound,
        Span, Sprite, Stencil, Sweep, TextStyle, Texture, Tile, TileGrid, TileInfo, TileMap, Tileset,
        TilingSprite, Timer, Transition, Tween, Vec2, Voice, Wave, Xorshift32, check_picture, ivec2,
        pause_screen, save_png, vec2,
    };
    #[doc(no_inline)]
    pub use rand::RngExt as _;
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/assets.md")]
    struct Assets;
    #[doc = include_str!("../docs/effects.md")]
    struct Effects;
    #[doc = include_str!("../docs/games.md")]
    struct Games;
    #[doc = include_str!("../docs/guide.md")]
    struct Guide;
    #[doc = include_str!("../docs/limits.md")]
    struct Limits;
    #[doc = include_str!("../docs/motion.md")]
    struct Motion;
    #[doc = include_str!("../docs/porting.md")]
    struct Porting;
    #[doc = include_str!("../docs/replays.md")]
    struct Replays;
    #[doc = include_str!("../docs/scene-format.md")]
    struct SceneFormat;
    #[doc = include_str!("../docs/scenes.md")]
    struct Scenes;
    #[doc = include_str!("../docs/sound.md")]
    struct Sound;
    #[doc = include_str!("../docs/text.md")]
    struct Text;
}
