//! How much halfcart accepts. Past a limit, a file is refused with an error, and a value set from
//! code is clamped or not drawn, as each constant says.

/// The longest side of a picture, texture or surface, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// The most pixels in a picture or texture: 8,192 × 8,192.
pub const MAX_PIXELS: u64 = 1 << 26;

/// The most pixels in the surface of a node with effects. A larger one is drawn at a coarser scale.
pub const MAX_SURFACE_PIXELS: u64 = MAX_PIXELS;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The deepest nesting of nodes in a scene file. Trees built in code have no such limit.
pub const MAX_NESTING: usize = 60;

/// The most nodes in a scene file.
pub const MAX_NODES: usize = 2_000_000;

/// The largest magnitude of a position, size or scale in a scene file.
pub const MAX_COORDINATE: f32 = 1e9;

/// The most characters in a label. From code, the rest is not drawn.
pub const MAX_TEXT_CHARS: usize = 200_000;

/// The largest font size, in pixels. From code, a larger one is clamped.
pub const MAX_FONT_SIZE: f32 = 4_096.0;

/// The most sides of a polygon or points of a star. From code, more are clamped.
pub const MAX_CORNERS: u32 = 10_000;

/// The most segments in a path.
pub const MAX_PATH_SEGMENTS: usize = 200_000;

/// The most effects on one node in a scene file.
pub const MAX_EFFECTS: usize = 256;
