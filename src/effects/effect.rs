use std::fmt;

use crate::base::Color;
use crate::draw::Canvas;

/// A postrender hook: code that reworks a node's private surface after the node has been drawn on it.
///
/// The hook runs again only when the effect's value, the node's picture or the step changes. So it must
/// depend on nothing but `self` and the canvas.
///
/// ```
/// use halfcart::prelude::*;
///
/// #[derive(Clone, PartialEq)]
/// struct Underline(Color);
///
/// impl Effect for Underline {
///     fn postrender(&self, canvas: &mut Canvas) {
///         let bounds = canvas.bounds();
///         canvas.fill_rect([bounds.x, bounds.max().y - 2.0, bounds.width, 2.0], self.0);
///     }
///
///     fn margin(&self) -> f32 {
///         2.0
///     }
/// }
///
/// let link = Label::new("Start").effect(Underline(Color::CYAN));
/// ```
pub trait Effect: Clone + PartialEq + Send + Sync + 'static {
    /// Reworks the surface. The canvas starts in the node's local space.
    fn postrender(&self, canvas: &mut Canvas);

    /// How many local pixels the surface grows on each side before the hook runs. 0 by default.
    fn margin(&self) -> f32 {
        0.0
    }

    /// How many times a second the hook runs again, with the next [`Canvas::step`]. 0 by default.
    fn rate(&self) -> f32 {
        0.0
    }

    /// How many local pixels away the hook may look, to work out a pixel. With a reach, a large surface
    /// is cut down to what can be seen. The default is `None`: anywhere.
    fn reach(&self) -> Option<f32> {
        None
    }

    /// Whether the hook calls [`Canvas::seed`]. Saying no spares the work of deriving it.
    fn uses_seed(&self) -> bool {
        true
    }

    /// The colour, if all that the hook does is fill the surface with it source-atop. At the end of a
    /// node's list, such a fill happens as the surface is composited, in place of the hook.
    fn atop_color(&self) -> Option<Color> {
        None
    }
}

/// A one-off effect: a key, and a function of it. It runs again when the key changes.
///
/// ```
/// use halfcart::prelude::*;
///
/// let cracks = 3;
/// let block = Shape::rect(32.0, 32.0).effect(Hook::new(cracks, |&cracks, canvas| {
///     for i in 0..cracks {
///         canvas.clear_rect([i as f32 * 8.0 - 12.0, -16.0, 1.0, 20.0]);
///     }
/// }));
/// ```
#[derive(Clone)]
pub struct Hook<K> {
    /// All that the function may depend on.
    pub key: K,
    draw: fn(&K, &mut Canvas),
}

impl<K> Hook<K> {
    /// A hook that calls `draw` with `key`.
    pub fn new(key: K, draw: fn(&K, &mut Canvas)) -> Self {
        Self { key, draw }
    }
}

impl<K: PartialEq> PartialEq for Hook<K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && std::ptr::fn_addr_eq(self.draw, other.draw)
    }
}

impl<K: fmt::Debug> fmt::Debug for Hook<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hook").field("key", &self.key).finish_non_exhaustive()
    }
}

impl<K: Clone + PartialEq + Send + Sync + 'static> Effect for Hook<K> {
    fn postrender(&self, canvas: &mut Canvas) {
        (self.draw)(&self.key, canvas);
    }
}
