//! The glyph cache that all labels share.

use std::sync::LazyLock;

use crate::base::Cache;

const DEFAULT_BUDGET: usize = 32 << 20;

pub(crate) fn shared_glyphs() -> Cache {
    static GLYPHS: LazyLock<Cache> = LazyLock::new(|| Cache::new(DEFAULT_BUDGET));
    GLYPHS.clone()
}

/// Sets how many bytes of rasterised glyphs the program keeps: 32 MB at first. The glyphs that were
/// used longest ago go first. It changes speed and memory, never a picture.
pub fn set_glyph_cache_budget(bytes: usize) {
    shared_glyphs().set_budget(bytes);
}

/// How many bytes of rasterised glyphs the program holds now.
pub fn glyph_cache_bytes() -> usize {
    shared_glyphs().bytes()
}
