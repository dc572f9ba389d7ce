//! One resolved drawing operation.

use std::sync::Arc;

use glam::IVec2;

use super::primitive::Primitive;
use super::strip::Strip;
use super::warp::Warp;
use crate::base::{Color, IRect};
use crate::pixels::{Blend, Image, Mask, Pixel};

/// Something to composite. Equal items paint equal pixels.
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Item {
    /// Both the item's damage and its clip.
    pub bounds: IRect,
    pub source: Source,
    pub shade: Shade,
    pub blend: Blend,
    pub mask: Option<Arc<ClipMask>>,
}

impl Item {
    /// An item that is drawn over what is below, as it is.
    #[inline(always)]
    pub fn new(bounds: IRect, source: Source) -> Self {
        Self { bounds, source, shade: Shade::NONE, blend: Blend::SourceOver, mask: None }
    }

    /// An item that makes an area transparent.
    pub fn clear(bounds: IRect) -> Self {
        Self { blend: Blend::Copy, ..Self::new(bounds, Source::Color([0; 4])) }
    }
}

/// Where an item's pixels come from. Each variant must have data for all of the item's bounds.
#[derive(Clone, PartialEq, Hash)]
pub(crate) enum Source {
    Color(Pixel),
    /// An image with its top-left corner on the pixel `at`.
    Aligned {
        image: Arc<Image>,
        at: IVec2,
    },
    /// Opaque parts of an image, moved by `at`. It is only for an item with no shade, blend or mask.
    Strip {
        image: Arc<Image>,
        strip: Arc<Strip>,
        at: IVec2,
    },
    /// A frame (left, top, right, bottom) of an image whose corner is `fraction / 128` past `at`.
    Shifted {
        image: Arc<Image>,
        at: IVec2,
        frame: [u16; 4],
        fraction: [u8; 2],
    },
    /// An image under any other transform.
    Warped(Box<Warp>),
    /// Colours through coverage, with its top-left corner on the pixel `at`.
    Stencil {
        stencil: Arc<Stencil>,
        at: IVec2,
        colors: [Pixel; 2],
    },
    Primitive(Box<Primitive>),
}

/// The frame of a [`Source::Shifted`], which is packed to keep an item within a cache line.
#[inline(always)]
pub(super) fn frame_rect([left, top, right, bottom]: [u16; 4]) -> IRect {
    IRect::new(left.into(), top.into(), right.into(), bottom.into())
}

/// The coverage of a path or label, apart from its colours: one layer, or two of the same size.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Stencil {
    pub lower: Mask,
    pub upper: Option<Mask>,
}

impl Stencil {
    /// See [`Mask::warm`].
    #[inline(always)]
    pub(super) fn warm(&self, top: i32, rows: u32) {
        self.lower.warm(top, rows);
        if let Some(upper) = &self.upper {
            upper.warm(top, rows);
        }
    }
}

/// A clip that does not follow whole pixels.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ClipMask {
    pub bounds: IRect,
    pub coverage: Mask,
}

/// Opacity and shine in one step: `(pixel × keep + tint × pixel's alpha) / 255`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shade {
    pub keep: u8,
    pub tint: Pixel,
}

impl Shade {
    pub const NONE: Self = Self { keep: 255, tint: [0; 4] };

    /// This shade, and then a source-atop fill with `color`.
    pub fn atop(self, color: Color) -> Self {
        let (alpha, rest) = (self.alpha(), self.faded(255 - color.a));
        let light = color.premultiplied().map(|channel| times(channel, alpha));
        let tint_alpha = alpha - rest.keep;
        let tint = [0, 1, 2].map(|i| rest.tint[i].saturating_add(light[i]).min(tint_alpha));
        Self { keep: rest.keep, tint: [tint[0], tint[1], tint[2], tint_alpha] }
    }

    /// This shade, and then an opacity.
    #[inline]
    pub fn faded(self, opacity: u8) -> Self {
        if self == Self::NONE {
            return Self { keep: opacity, ..self };
        }
        let tint = self.tint.map(|channel| times(channel, opacity));
        Self { keep: times(self.alpha(), opacity) - tint[3], tint }
    }

    /// What an opaque pixel's alpha becomes.
    #[inline]
    pub fn alpha(self) -> u8 {
        self.keep + self.tint[3]
    }
}

fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}
