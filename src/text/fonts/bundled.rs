//! The fonts inside the program. Each is opened when a character first needs it.

use std::sync::{Arc, LazyLock};

use super::face::Face;

macro_rules! bundle {
    ($file:literal) => {
        LazyLock::new(|| {
            let bytes: &[u8] = include_bytes!(concat!("../../../fonts/", $file));
            Arc::new(Face::open_type(bytes.into(), 0).expect("the bundled fonts are sound"))
        })
    };
}

type Bundled = LazyLock<Arc<Face>>;

const CJK: usize = cfg!(feature = "cjk-fonts") as usize;

static SMOOTH: [Bundled; 5 + CJK] = [
    bundle!("sans.ttf"),
    #[cfg(feature = "cjk-fonts")]
    bundle!("cjk.otf"),
    bundle!("signs.otf"),
    bundle!("symbols2.ttf"),
    bundle!("symbols.ttf"),
    bundle!("maths.ttf"),
];

static PIXEL: [Bundled; 1 + CJK] = [
    bundle!("pixel.otf"),
    #[cfg(feature = "cjk-fonts")]
    bundle!("pixel-cjk.otf"),
];

/// The faces that end every fallback list.
pub(super) fn smooth<'a>() -> impl Iterator<Item = &'a Arc<Face>> {
    SMOOTH.iter().map(|face| &**face)
}

pub(super) fn pixel() -> impl Iterator<Item = &'static Arc<Face>> {
    PIXEL.iter().map(|face| &**face)
}

/// The Latin face. Its glyph 0 is the box that stands for a character that no font has.
pub(in crate::text) fn last_resort() -> &'static Arc<Face> {
    &SMOOTH[0]
}
