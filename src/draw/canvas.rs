//! The immediate layer.

use std::borrow::Cow;
use std::fmt;

use glam::Vec2;
use tiny_skia::{Pixmap, PixmapMut};

use super::clip::Clip;
use super::lettering::Lettering;
use super::paint::Paint;
use super::painter::{Output, Painter, Pen};
use super::path::Path;
use super::resources::Resources;
use super::shape::{Geometry, Shape};
use super::stroke::LineStyle;
use crate::base::{Color, IRect, Owner, Rect, Transform, placement, zoom_of};
use crate::pixels::{Blend, Filter, Image, Texture, Watch};
use crate::raster::{Entry, Item, Source, Target, Workers};
use crate::text::{Align, Layout, TextStyle};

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
    pixmap: PixmapMut<'a>,
    /// What the pixmap stands for until it is first changed. Until then the pixmap may hold anything.
    input: Option<&'a [[u8; 4]]>,
    /// Whether every pixel is known to be opaque. Bands are checked as they are written, while that is cheap.
    is_opaque: bool,
    surface: Surface,
    state: State,
    saved: Vec<State>,
    resources: Resources,
    out: Output,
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
struct State {
    pen: Pen,
    clip: Clip,
    filter: Filter,
    line: LineStyle,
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
        canvas.pixels_mut();
        (canvas.out.textures, is_opaque)
    }
}

/// The surface.
impl<'a> Canvas<'a> {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.pixmap.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.pixmap.height()
    }

    /// What the surface covers, in the node's local space. The pixels may be only the part that can be
    /// seen, for a custom node or an effect with a [`reach`](crate::Effect::reach).
    pub fn bounds(&self) -> Rect {
        self.surface.bounds
    }

    /// How many of the surface's pixels make one local pixel.
    pub fn resolution(&self) -> f32 {
        zoom_of(&self.surface.transform) as f32
    }

    /// Where a point is among the pixels, under the current transform.
    pub fn to_pixel(&self, point: impl Into<Vec2>) -> Vec2 {
        self.state.pen.transform.transform_point2(point.into().as_dvec2()).as_vec2()
    }

    /// In an effect, how many steps its [`rate`](crate::Effect::rate) has taken.
    pub fn step(&self) -> u32 {
        self.surface.step
    }

    /// In an effect, a number that changes with what the node shows, and is the same on every run.
    pub fn seed(&self) -> u32 {
        self.surface.seed
    }

    /// The SIMD level at which to run a kernel of your own, with [`fearless_simd::dispatch!`].
    pub fn simd_level(&self) -> fearless_simd::Level {
        self.resources.compositor.level
    }

    /// Sets how many threads may paint a large area, counting the caller. The default is one for each core.
    pub fn set_threads(&mut self, threads: usize) {
        self.resources.compositor.workers = Workers::new(threads);
    }

    /// The pixels, row by row, as premultiplied red, green, blue and alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.input.unwrap_or_else(|| self.pixmap.as_ref().data().as_chunks().0)
    }

    /// The pixels, to change. Keep each colour channel at or below the alpha.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.is_opaque = false;
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        if let Some(input) = self.input.take() {
            pixels.copy_from_slice(input);
        }
        pixels
    }

    /// Replaces the picture: `write` gets the old pixels, and transparent new ones to fill.
    pub fn rewrite(&mut self, write: impl FnOnce(&[[u8; 4]], &mut [[u8; 4]])) {
        let old = self.take_pixels();
        self.pixels_mut().fill([0; 4]);
        write(&old, self.pixels_mut());
    }

    /// As [`rewrite`](Self::rewrite), but quicker: `write` gets the old pixels, a row's number, and a band
    /// of new rows from that one on. Bands may run on several threads, in any order.
    pub fn rewrite_bands(&mut self, write: impl Fn(&[[u8; 4]], usize, &mut [[u8; 4]]) + Sync) {
        self.overwrite_bands(|old, row, band| {
            band.fill([0; 4]);
            write(old, row, band);
        });
    }

    /// As [`rewrite_bands`](Self::rewrite_bands), for a `write` that sets every pixel, as they may hold anything.
    pub(crate) fn overwrite_bands(&mut self, write: impl Fn(&[[u8; 4]], usize, &mut [[u8; 4]]) + Sync) {
        let old = self.take_pixels();
        self.for_each_band(|row, band| write(&old, row, band));
    }

    /// Changes the pixels in place: `edit` gets a row's number, and a band of rows from that one on. Bands
    /// may run on several threads, in any order.
    pub fn edit_bands(&mut self, edit: impl Fn(usize, &mut [[u8; 4]]) + Sync) {
        let (input, width) = (self.input.take(), self.width() as usize);
        self.for_each_band(|row, band| {
            if let Some(input) = input {
                band.copy_from_slice(&input[row * width..][..band.len()]);
            }
            edit(row, band);
        });
    }

    /// The pixels as they are, leaving the pixmap free to overwrite. An effect's first change copies nothing.
    fn take_pixels(&mut self) -> Cow<'a, [[u8; 4]]> {
        self.input.take().map_or_else(|| self.pixels().to_vec().into(), Cow::Borrowed)
    }

    fn for_each_band(&mut self, work: impl Fn(usize, &mut [[u8; 4]]) + Sync) {
        let area = IRect::sized(self.width(), self.height());
        let target = Target { pixels: self.pixmap.data_mut().as_chunks_mut().0, area };
        self.is_opaque = self.resources.compositor.for_each_band(target, work);
    }

    /// The pixmap, for tiny-skia's own drawing calls, which ignore this canvas's state.
    pub fn pixmap_mut(&mut self) -> PixmapMut<'_> {
        let (width, height) = (self.width(), self.height());
        PixmapMut::from_bytes(self.pixels_mut().as_flattened_mut(), width, height).expect("it is a pixmap")
    }
}

/// The state.
impl Canvas<'_> {
    /// Remembers the transform, opacity, blend, clip, filter and line style.
    pub fn save(&mut self) {
        self.saved.push(self.state.clone());
    }

    /// Goes back to the last saved state, if there is one.
    pub fn restore(&mut self) {
        if let Some(state) = self.saved.pop() {
            self.state = state;
        }
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: impl Into<Vec2>) {
        self.state.pen.transform *= placement(offset.into(), 0.0, Vec2::ONE);
    }

    /// Turns the axes clockwise.
    pub fn rotate(&mut self, degrees: f32) {
        self.state.pen.transform *= placement(Vec2::ZERO, degrees, Vec2::ONE);
    }

    /// Stretches the axes.
    pub fn scale(&mut self, x: f32, y: f32) {
        self.state.pen.transform *= placement(Vec2::ZERO, 0.0, Vec2::new(x, y));
    }

    /// Applies the matrix `[a, b, c, d, e, f]`, in the order of the HTML canvas.
    pub fn transform(&mut self, matrix: [f32; 6]) {
        self.state.pen.transform *= Transform::from_cols_array(&matrix.map(f64::from));
    }

    /// Goes back to the transform that the canvas started with.
    pub fn reset_transform(&mut self) {
        self.state.pen.transform = self.surface.transform;
    }

    /// Sets the opacity of what is drawn, from 0 to 1.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.state.pen.opacity = opacity;
    }

    /// Sets how what is drawn combines with what is there.
    pub fn set_blend(&mut self, blend: Blend) {
        self.state.pen.blend = blend;
    }

    /// Sets how textures are sampled.
    pub fn set_filter(&mut self, filter: Filter) {
        self.state.filter = filter;
    }

    /// Sets the caps, joins and dashes of strokes.
    pub fn set_line_style(&mut self, line: LineStyle) {
        self.state.line = line;
    }

    /// Narrows the clip to a rectangle.
    pub fn clip_rect(&mut self, rect: impl Into<Rect>) {
        self.state.clip =
            self.state.clip.within_rect(rect.into(), &self.state.pen.transform, &self.resources);
    }

    /// Narrows the clip to the inside of a path.
    pub fn clip_path(&mut self, path: &Path) {
        self.state.clip = self.state.clip.within_path(path, &self.state.pen.transform, &self.resources);
    }
}

/// Drawing.
impl Canvas<'_> {
    /// Fills the whole clip, whatever the transform.
    pub fn fill(&mut self, color: Color) {
        self.draw(|painter| {
            painter.put(Some(Item::new(painter.clip.bounds, Source::Color(color.premultiplied()))))
        });
    }

    /// Makes a rectangle transparent, whatever the opacity and blend.
    pub fn clear_rect(&mut self, rect: impl Into<Rect>) {
        let pen = self.state.pen;
        self.state.pen = Pen { blend: Blend::DestinationOut, ..Pen::new(pen.transform) };
        self.fill_rect(rect, Color::WHITE);
        self.state.pen = pen;
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>) {
        self.fill_round_rect(rect, 0.0, paint);
    }

    /// Fills a rectangle with round corners.
    pub fn fill_round_rect(&mut self, rect: impl Into<Rect>, radius: f32, paint: impl Into<Paint>) {
        let rect = rect.into();
        self.fill_geometry(Geometry::Rect { size: rect.size(), radius }, rect.center(), paint.into());
    }

    /// Strokes a rectangle.
    pub fn stroke_rect(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>, width: f32) {
        let rect = rect.into();
        self.stroke_geometry(
            Geometry::Rect { size: rect.size(), radius: 0.0 },
            rect.center(),
            paint.into(),
            width,
        );
    }

    /// Fills a circle.
    pub fn fill_circle(&mut self, center: impl Into<Vec2>, radius: f32, paint: impl Into<Paint>) {
        self.fill_geometry(Geometry::Circle { radius }, center.into(), paint.into());
    }

    /// Fills a path.
    pub fn fill_path(&mut self, path: &Path, paint: impl Into<Paint>) {
        self.fill_geometry(Geometry::Path(path.clone()), Vec2::ZERO, paint.into());
    }

    /// Strokes a path.
    pub fn stroke_path(&mut self, path: &Path, paint: impl Into<Paint>, width: f32) {
        self.stroke_geometry(Geometry::Path(path.clone()), Vec2::ZERO, paint.into(), width);
    }

    /// Draws any shape, with its own paints and line style, centred on a point.
    pub fn draw_shape(&mut self, shape: &Shape, center: impl Into<Vec2>) {
        self.draw(|painter| painter.shape(shape, center.into()));
    }

    /// Draws a texture at its own size, with its top-left corner on a point.
    pub fn draw_texture(&mut self, texture: &Texture, corner: impl Into<Vec2>) {
        let whole = Rect::from_size(texture.size());
        self.draw_texture_part(texture, whole, whole.translated(corner));
    }

    /// Draws part of a texture, in whole texels, stretched over a rectangle.
    pub fn draw_texture_part(&mut self, texture: &Texture, part: impl Into<Rect>, to: impl Into<Rect>) {
        let (frame, to, filter) = (IRect::from(part.into()), to.into(), self.state.filter);
        let scale = to.size().as_dvec2() / Rect::from(frame).size().as_dvec2();
        let transform =
            self.state.pen.transform * placement(to.min(), 0.0, Vec2::ONE) * Transform::from_scale(scale);
        self.draw(|painter| painter.texture(texture, frame, &transform, filter));
    }

    /// Fills text. The point is on the top of the text's box: at its left, centre or right, as the
    /// style aligns.
    pub fn fill_text(&mut self, text: &str, at: impl Into<Vec2>, style: &TextStyle, paint: impl Into<Paint>) {
        self.text(text, at.into(), style, [&paint.into(), &Paint::None], 0.0);
    }

    /// Strokes text, placed as by [`fill_text`](Self::fill_text), with round joins.
    pub fn stroke_text(
        &mut self,
        text: &str,
        at: impl Into<Vec2>,
        style: &TextStyle,
        paint: impl Into<Paint>,
        width: f32,
    ) {
        self.text(text, at.into(), style, [&Paint::None, &paint.into()], width);
    }

    fn text(
        &mut self,
        text: &str,
        at: Vec2,
        style: &TextStyle,
        [fill, stroke]: [&Paint; 2],
        stroke_width: f32,
    ) {
        let layout = &Layout::new(text, style, &[]);
        let share = match style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let offset = at - Vec2::X * layout.size().x * share;
        let text = Lettering {
            layout,
            offset,
            fill,
            stroke,
            stroke_width,
            snap: style.font.is_pixel(),
            reveal: usize::MAX,
        };
        self.draw(|painter| painter.lettering(&text));
    }

    fn fill_geometry(&mut self, geometry: Geometry, center: Vec2, fill: Paint) {
        self.draw_shape(&Shape { fill, ..geometry.into() }, center);
    }

    fn stroke_geometry(&mut self, geometry: Geometry, center: Vec2, stroke: Paint, stroke_width: f32) {
        let line = self.state.line.clone();
        self.draw_shape(&Shape { geometry, fill: Paint::None, stroke, stroke_width, line }, center);
    }

    fn draw(&mut self, record: impl FnOnce(&mut Painter)) {
        let State { pen, ref clip, .. } = self.state;
        record(&mut Painter {
            out: &mut self.out,
            resources: &self.resources,
            clip,
            pen,
            owner: Owner::default(),
        });
        let area = IRect::sized(self.width(), self.height());
        self.pixels_mut();
        for item in self.out.entries.drain(..).filter_map(Entry::into_item) {
            let target = Target { pixels: self.pixmap.data_mut().as_chunks_mut().0, area };
            self.resources.counters.pixels.add(self.resources.compositor.draw(target, &item));
        }
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Canvas({} × {})", self.width(), self.height())
    }
}
