use super::chips::Chips;
use crate::base::Transform;
use crate::draw::{Canvas, Resources, Surface};
use crate::effects::effect::Effect;
use crate::effects::kernels::map::rewrite_rows_with;
use crate::effects::settings::{SHARE, Within, setters};
use crate::pixels::{Image, Texture};

/// The look of a half-inserted cartridge: refills a picture with square chips picked at random from itself.
///
/// It works as an effect on a node, and on a whole texture through [`Texture::glitch`].
///
/// ```
/// use halfcart::prelude::*;
///
/// let timer = Label::new("12.3").effect(Glitch::new(8));
/// let title = Label::new("ERROR").effect(Glitch::new(16).seed(7).rate(10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glitch {
    /// The side of a chip, in local pixels. Margins narrower than a chip are left empty.
    pub chip: u32,
    /// Decides the shuffle. With `None`, it changes whenever what the node shows does.
    pub seed: Option<u32>,
    /// If above 0, one place in `gaps + 1` is left empty.
    pub gaps: u32,
    /// How many times a second it reshuffles.
    pub rate: f32,
    /// The share of the chips that are replaced, from 0, which changes nothing, to the default of 1. As
    /// it rises, those that have been replaced stay as they are, so a picture decays and recovers.
    pub amount: f32,
}

impl Glitch {
    /// A glitch with chips of this size.
    pub fn new(chip: u32) -> Self {
        Self { chip, seed: None, gaps: 0, rate: 0.0, amount: 1.0 }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed: Some(seed), ..self }
    }

    setters!(gaps: u32, rate: f32, amount: f32);
}

impl Default for Glitch {
    fn default() -> Self {
        Self::new(16)
    }
}

impl Effect for Glitch {
    fn postrender(&self, canvas: &mut Canvas) {
        let seed = self.seed.unwrap_or(canvas.seed()).wrapping_add(canvas.step());
        let chips = Chips::of(canvas, self.chip);
        let (sources, spared) = (chips.pick(seed, self.gaps), chips.spare(seed, self.amount.within(SHARE)));
        rewrite_rows_with(canvas, (), |(), old, y, new| {
            chips.copy_row(&sources, old.pixels, y, new);
            if !spared.is_empty() {
                chips.restore_row(&spared, old.row(y as isize), y, new);
            }
        });
    }

    fn rate(&self) -> f32 {
        self.rate
    }

    fn uses_seed(&self) -> bool {
        self.seed.is_none()
    }
}

impl Texture {
    /// Scrambles the whole texture for every sprite that shows it, so that each frame of a sheet shows
    /// scraps of the others. It always starts from the untouched image, and [`restore`](Self::restore)
    /// undoes it.
    pub fn glitch(&self, glitch: Glitch) {
        let scramble = move |image: &Image, step| {
            let seed = if glitch.uses_seed() { image.fingerprint() } else { 0 };
            let surface = Surface { transform: Transform::IDENTITY, bounds: image.area().into(), step, seed };
            let draw = |canvas: &mut Canvas| glitch.postrender(canvas);
            Canvas::paint(image.area(), Some(image), surface, (&Resources::default(), 0.0), draw).0
        };
        self.distort(glitch.rate, Box::new(scramble));
    }
}
