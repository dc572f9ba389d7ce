//! How much halfcart accepts. Past a limit, a file is refused with an error, and a value set from
//! code is clamped or not drawn, as each constant says.

// Pictures and surfaces

/// The longest side of a picture, texture or surface, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// The most pixels in a picture or texture: 8,192 × 8,192.
pub const MAX_PIXELS: u64 = 1 << 26;

/// The most pixels in the surface of a node with effects. A larger one is drawn at a coarser scale.
pub const MAX_SURFACE_PIXELS: u64 = MAX_PIXELS;

/// The most pixels in the surfaces of a scene file's first picture, counting a surface again for each of its
/// effects. Surfaces of up to 256 × 256 are not counted.
pub const MAX_SCENE_SURFACE_PIXELS: u64 = 1 << 29;

/// The most bytes of new surfaces and coverage that a frame holds. Past that it paints what it has, and lets
/// them go. The picture is the same, but cannot be reused by the next frame.
pub const MAX_HELD_BYTES: usize = 512 << 20;

/// The longest side at which a window opens, whatever its scene and scale.
pub const MAX_WINDOW_SIDE: u32 = 4_096;

// Scenes

/// The deepest nesting of nodes in a scene file, and of groups in a map file. Code has no such limit.
pub const MAX_NESTING: usize = 60;

/// The most nodes in a scene file.
pub const MAX_NODES: usize = 2_000_000;

/// The largest magnitude of a position, size or scale in a file.
pub const MAX_COORDINATE: f32 = 1e9;

/// The most effects on one node in a scene file.
pub const MAX_EFFECTS: usize = 256;

/// The longest radius, offset or width of a built-in effect, in local pixels. From code, more is clamped.
pub const MAX_SPREAD: f32 = 500.0;

/// The most colours that a palette swap replaces. From code, the rest are ignored.
pub const MAX_SWAPS: usize = 256;

// Text and shapes

/// The most characters in a label. From code, the rest is not drawn.
pub const MAX_TEXT_CHARS: usize = 200_000;

/// The largest font size, in pixels. From code, a larger one is clamped.
pub const MAX_FONT_SIZE: f32 = 4_096.0;

/// The most sides of a polygon or points of a star. From code, more are clamped.
pub const MAX_CORNERS: u32 = 10_000;

/// The most segments in a path. From code, the rest are ignored.
pub const MAX_PATH_SEGMENTS: usize = 200_000;

/// The most dashes in a stroke. A pattern that would cut more is drawn as a whole line.
pub const MAX_DASHES: u32 = 100_000;

// Sheets and particles

/// The most frames in a sheet or in an animation.
pub const MAX_FRAMES: usize = 1 << 20;

/// The most particles that one emitter has. Past that, no more start.
pub const MAX_PARTICLES: usize = 1 << 20;

// Maps

/// The most cells that a map file unpacks to, over all its layers: four layers of 4,096 × 4,096.
pub const MAX_MAP_CELLS: usize = 1 << 26;

/// How far a map's cell can be from (0, 0) along either axis.
pub const MAX_CELL_DISTANCE: i32 = 1 << 24;

/// The most tiles of a layer that are drawn one by one. With more in view, each pixel takes the texel under
/// its centre, and a tile does not reach past its cell.
pub const MAX_TILES_IN_VIEW: usize = 1 << 18;

/// The most tilesets in a map.
pub const MAX_TILESETS: usize = 512;

/// The most tiles in a tileset, and in all the tilesets of a map file.
pub const MAX_TILES: usize = 1 << 18;

/// The highest id of a tile in its tileset.
pub const MAX_TILE_ID: u32 = (1 << 20) - 2;

// Files

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The most pixels in all the pictures of one map or scene file, or all the cels of one Aseprite file.
pub const MAX_UNPACKED_PIXELS: u64 = 4 * MAX_PIXELS;

/// The most bytes that a replay unpacks to: days of busy input.
pub const MAX_REPLAY_BYTES: u64 = 128 << 20;

/// The most saves in a replay, and the most events in one of its ticks.
pub const MAX_REPLAY_ITEMS: usize = 1 << 20;

/// The longest name of a save, in bytes.
pub const MAX_SAVE_NAME_BYTES: usize = 100;

/// The deepest nesting of a saved value. Each struct, list, map, `Some` or variant with fields is a level.
pub const MAX_SAVE_NESTING: usize = 128;

// Sound

/// The longest sound, in samples of one channel: 23 minutes at 48 kHz, which takes 512 MB.
pub const MAX_SOUND_SAMPLES: usize = 1 << 26;

/// The highest sample rate of a sound, in hertz.
pub const MAX_SAMPLE_RATE: u32 = 768_000;

/// The most sound effects that play at once. One more ends the oldest.
pub const MAX_VOICES: usize = 64;

// Time

/// The most game time that one run or recording can ask for: a day.
pub const MAX_RUN_SECONDS: f32 = 86_400.0;

/// The fastest that a screen's time runs. A higher scale is clamped.
pub const MAX_TIME_SCALE: f32 = 1_000.0;
