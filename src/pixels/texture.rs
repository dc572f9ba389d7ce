//! Shared pictures, and how a renderer learns that one has changed.

use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use glam::{Vec2, vec2};
use serde::Deserialize;
use tiny_skia::Pixmap;

use super::codec;
use super::image::Image;
use crate::base::{IRect, Result, files};

/// How a picture is sampled when it does not line up with the pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// Smooth: bilinear, with anti-aliased edges.
    #[default]
    Linear,
    /// Hard-edged, for pixel art: each pixel takes the texel under its centre.
    Nearest,
}

/// How many whole steps something that runs `rate` times a second has taken, wrapping at 2³².
pub(crate) fn step_at(time: f64, rate: f32) -> u32 {
    // The slack keeps a time such as 0.29 from falling just short of step 29.
    if rate > 0.0 { (time * f64::from(rate) + 1e-6).floor() as i64 as u32 } else { 0 }
}

/// A picture for sprites to show. Clones are cheap, and are the same texture.
///
/// ```
/// use halfcart::Texture;
///
/// let flag = Texture::from_rgba(2, 1, &[255, 0, 0, 255, 255, 255, 255, 255])?;
/// assert_eq!((flag.width(), flag.height()), (2, 1));
/// # Ok::<(), halfcart::Error>(())
/// ```
#[derive(Clone)]
pub struct Texture(Arc<Shared>);

struct Shared {
    first: Arc<Image>,
    /// Spares drawing the lock until the texture shows something other than `first`.
    altered: AtomicBool,
    state: Mutex<State>,
}

struct State {
    untouched: Arc<Image>,
    distortion: Option<Distortion>,
}

/// Makes what is shown from the untouched image and a step.
type Distort = Box<dyn Fn(&Image, u32) -> Image + Send>;

struct Distortion {
    distort: Distort,
    rate: f32,
    latest: Option<(u32, Arc<Image>)>,
}

impl Texture {
    /// Loads a PNG, JPEG, GIF, BMP or WebP file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let renew = |old: Arc<Shared>, fresh| {
            Self(old.clone()).replace(&fresh);
            old
        };
        files::live::load(path.as_ref(), |_, bytes| Self::from_bytes(&bytes), |texture| &texture.0, renew)
    }

    /// Decodes the bytes of a PNG, JPEG, GIF, BMP or WebP file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        codec::decode(bytes).map(Self::from_image)
    }

    /// Takes rows of red, green, blue and straight alpha bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        codec::from_rgba(width, height, rgba).map(Self::from_image)
    }

    /// Copies a pixmap, such as one that a [`Canvas`](crate::Canvas) or a scene has drawn.
    pub fn from_pixmap(pixmap: &Pixmap) -> Result<Self> {
        codec::check_size(pixmap.width(), pixmap.height())?;
        Ok(Self::from_image(Image::from_pixmap(pixmap.as_ref())))
    }

    pub(crate) fn from_image(image: Image) -> Self {
        let first = Arc::new(image);
        let state = Mutex::new(State { untouched: first.clone(), distortion: None });
        Self(Arc::new(Shared { first, altered: AtomicBool::new(false), state }))
    }

    /// The width in texels.
    pub fn width(&self) -> u32 {
        self.area().width()
    }

    /// The height in texels.
    pub fn height(&self) -> u32 {
        self.area().height()
    }

    /// The width and height in texels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        let area = self.area();
        vec2(area.right as f32, area.bottom as f32)
    }

    /// A copy of the untouched pixels, without any glitch.
    pub fn to_pixmap(&self) -> Pixmap {
        self.state().untouched.pixmap().to_owned()
    }

    /// Gives this texture another's untouched pixels, in every sprite that shows it. A glitch stays on.
    pub fn replace(&self, other: &Self) {
        let untouched = other.state().untouched.clone();
        let mut state = self.alter();
        state.untouched = untouched;
        if let Some(distortion) = &mut state.distortion {
            distortion.latest = None;
        }
    }

    /// Undoes [`glitch`](Self::glitch).
    pub fn restore(&self) {
        self.state().distortion = None;
    }

    pub(crate) fn distort(&self, rate: f32, distort: Distort) {
        self.alter().distortion = Some(Distortion { distort, rate, latest: None });
    }

    #[inline]
    pub(crate) fn area(&self) -> IRect {
        if self.is_altered() { self.state().untouched.area() } else { self.0.first.area() }
    }

    #[inline]
    fn is_altered(&self) -> bool {
        self.0.altered.load(Ordering::Relaxed)
    }

    fn alter(&self) -> MutexGuard<'_, State> {
        self.0.altered.store(true, Ordering::Relaxed);
        self.state()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn image_at(&self, time: f64) -> Arc<Image> {
        if self.is_altered() { self.state().image_at(time) } else { self.0.first.clone() }
    }

    #[inline]
    fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl State {
    fn image_at(&mut self, time: f64) -> Arc<Image> {
        let Some(Distortion { distort, rate, latest }) = &mut self.distortion else {
            return self.untouched.clone();
        };
        let step = step_at(time, *rate);
        latest.take_if(|(made_at, _)| *made_at != step);
        latest.get_or_insert_with(|| (step, Arc::new(distort(&self.untouched, step)))).1.clone()
    }
}

/// Textures are equal if one is a clone of the other.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture {}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({} × {})", self.width(), self.height())
    }
}

/// The only way to a texture's pixels. It remembers what it gave out, so that whatever was drawn with
/// them can tell when it is out of date.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    /// By address, which the weak reference keeps from being reused: the serial of the image given out.
    seen: foldhash::HashMap<usize, (Weak<Shared>, u64)>,
}

impl Watch {
    #[inline(always)]
    pub fn image(&mut self, texture: &Texture, time: f64) -> Arc<Image> {
        let image = texture.image_at(time);
        self.seen.entry(texture.address()).or_insert_with(|| (Arc::downgrade(&texture.0), image.serial()));
        image
    }

    /// Whether any texture now shows something else.
    pub fn is_stale(&self, time: f64) -> bool {
        let changed = |shared, serial| Texture(shared).image_at(time).serial() != serial;
        self.seen.values().any(|(weak, serial)| weak.upgrade().is_some_and(|shared| changed(shared, *serial)))
    }

    pub fn forget_dropped(&mut self) {
        self.seen.retain(|_, (weak, _)| weak.strong_count() > 0);
    }

    pub fn include(&mut self, other: &Self) {
        self.seen.extend(other.seen.iter().map(|(&address, entry)| (address, entry.clone())));
    }
}
