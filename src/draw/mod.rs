//! How one thing is drawn alone. A [`Painter`] turns textures, shapes and text into display items, for
//! the scene's renderer and for the immediate [`Canvas`] alike.

mod canvas;
mod clip;
mod coverage;
mod figure;
mod gradient;
mod lettering;
mod paint;
mod painter;
mod path;
mod picture;
mod primitives;
mod resources;
mod shape;
mod shapes;
mod stroke;
mod surfaces;

pub use canvas::Canvas;
pub(crate) use canvas::Surface;
pub(crate) use clip::Clip;
pub use gradient::Gradient;
pub(crate) use lettering::Lettering;
pub use paint::Paint;
pub(crate) use painter::{Output, Painter, Pen, cropped, snapped};
pub use path::Path;
pub(crate) use picture::nearest_pixel;
pub(crate) use resources::Resources;
pub use resources::Stats;
pub use shape::{Geometry, Shape};
pub use stroke::LineStyle;
pub(crate) use surfaces::Recipe;
pub use tiny_skia::{LineCap, LineJoin};
