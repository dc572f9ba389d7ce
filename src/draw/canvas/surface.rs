//! What a canvas is, and how one is made.

use std::fmt;

use tiny_skia::{Pixmap, PixmapMut};

use crate::base::{IRect, Rect, Transform};
use crate::draw::clip::Clip;
use crate::draw::painter::{Output, Pen};
use crate::draw::resources::Resources;
use crate::draw::stroke::LineStyle;
use crate::pixels::{Filter, Image, Pixel, Watch};

/// Draws straight onto a tiny-skia pixmap, with the habits of the HTML canvas. It works with no scene,
/// and it is also what an [`Effect`](crate::Effect) or a [custom node](crate::Draw) draws with.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut pixmap = Pixmap::new(64, 64).unwrap();
/// let mut canvas = Canvas::new(&mut pixmap);
/// canvas.fill(Color::BLUE);
/// canvas.translate((32.0, 32.0));
/// canvas.rotate(45.0);
/// canvas.fill_rect([-10.0, -10.0, 20.0, 20.0], Color::YELLOW);
/// assert_eq!(pixmap.pixel(32, 32).unwrap().red(), 255);
/// ```
pub struct Canvas<'a> {
    pub(super) pixmap: PixmapMut<'a>,
    /// What the pixmap stands for until it is first changed. Until then the pixmap may hold anything.
    pub(super) input: Option<&'a [[u8; 4]]>,
    /// Whether every pixel is known to be opaque. Bands are checked as they are written, while that is cheap.
    pub(super) is_opaque: bool,
    pub(super) surface: Surface,
    pub(super) state: State,
    pub(super) saved: Vec<State>,
    pub(super) resources: Resources,
    pub(super) out: Output,
}

/// What a canvas's pixels are a picture of.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    /// From local space to the pixels.
    pub transform: Transform,
    pub bounds: Rect,
    pub step: u32,
    pub seed: u32,
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) pen: Pen,
    pub(super) clip: Clip,
    pub(super) filter: Filter,
    pub(super) line: LineStyle,
}

impl<'a> Canvas<'a> {
    /// A canvas over a pixmap. It caches the paths and text that it draws for as long as it lives.
    pub fn new(pixmap: &'a mut Pixmap) -> Self {
        let bounds = IRect::sized(pixmap.width(), pixmap.height()).into();
        let surface = Surface { transform: Transform::IDENTITY, bounds, step: 0, seed: 0 };
        Self::over(pixmap.as_mut(), surface, Resources::default())
    }

    fn over(pixmap: PixmapMut<'a>, surface: Surface, resources: Resources) -> Self {
        let (pen, clip) = (Pen::new(surface.transform), IRect::sized(pixmap.width(), pixmap.height()).into());
        let state = State { pen, clip, filter: Filter::Linear, line: LineStyle::default() };
        Self {
            pixmap,
            input: None,
            is_opaque: false,
            surface,
            state,
            saved: Vec::new(),
            resources,
            out: Output::default(),
        }
    }

    /// Has `draw` paint a new surface the size of `area`, which starts as `input` or else transparent.
    /// Also gives the textures that it used.
    pub(crate) fn paint(
        area: IRect,
        input: Option<&Image>,
        mut surface: Surface,
        (resources, time): (&Resources, f64),
        draw: impl FnOnce(&mut Canvas),
    ) -> (Image, Watch) {
        let mut image = input.and_then(|_| resources.recycled(area)).unwrap_or_else(|| Image::covering(area));
        surface.transform.translation -= area.corner().as_dvec2();
        let (textures, _) = Self::paint_on(image.pixmap_mut(), input, surface, (resources, time), draw);
        (image, textures)
    }

    /// As [`Self::paint`], on given pixels. With an `input`, they may hold anything. Also says whether
    /// they are known to be opaque.
    pub(crate) fn paint_on(
        pixmap: PixmapMut,
        input: Option<&Image>,
        surface: Surface,
        (resources, time): (&Resources, f64),
        draw: impl FnOnce(&mut Canvas),
    ) -> (Watch, bool) {
        let mut canvas = Canvas::over(pixmap, surface, resources.clone());
        (canvas.input, canvas.out.time) = (input.map(|input| input.pixels()), time);
        draw(&mut canvas);
        let is_opaque = canvas.is_opaque;
        canvas.settled();
        (canvas.out.textures, is_opaque)
    }

    /// The pixmap's pixels, once they are the picture and open to any change.
    pub(super) fn settled(&mut self) -> &mut [Pixel] {
        self.is_opaque = false;
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        if let Some(input) = self.input.take() {
            pixels.copy_from_slice(input);
        }
        pixels
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Canvas({} × {})", self.pixmap.width(), self.pixmap.height())
    }
}
