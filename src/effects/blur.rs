use super::effect::Effect;
use super::kernels::gaussian::{Gaussian, TAIL};
use super::kernels::rows::Plane;
use super::settings::{SPREAD, Within, reaches_its_margin};
use crate::draw::Canvas;

/// A Gaussian blur, as CSS's `blur()`. A wide one costs no more for each pixel than a narrow one.
///
/// ```
/// use halfcart::prelude::*;
///
/// let mut scene = Scene::new(320, 180);
/// let screen = scene.root();
/// scene[screen].set_effect(Blur::new(4.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blur {
    /// The standard deviation σ, from 0 to 500 local pixels.
    pub radius: f32,
}

impl Blur {
    /// A blur of this standard deviation.
    pub fn new(radius: f32) -> Self {
        Self { radius }
    }
}

impl Effect for Blur {
    fn postrender(&self, canvas: &mut Canvas) {
        let (level, width) = (canvas.simd_level(), canvas.width() as usize);
        let sigma = self.radius.within(SPREAD) * canvas.resolution();
        let gaussian = Gaussian::new(level, Plane { pixels: canvas.pixels(), width }, sigma);
        canvas.overwrite_bands(|pixels, first, band| {
            gaussian.write(level, Plane { pixels, width }, first, band)
        });
    }

    fn margin(&self) -> f32 {
        self.radius.within(SPREAD) * TAIL
    }

    reaches_its_margin!();
}
