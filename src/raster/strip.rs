//! Parts of one image side by side, which take less handling as one item than as many.

use glam::IVec2;

use crate::base::{IRect, next_serial};

/// A part of an image: where it shows, and where that puts the image's corner.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub bounds: IRect,
    pub at: IVec2,
}

/// Cuts from left to right, with no gap between them.
pub(crate) struct Strip {
    pub cuts: Box<[Cut]>,
    pub bounds: IRect,
    serial: u64,
}

impl Strip {
    pub fn new(cuts: Box<[Cut]>) -> Self {
        let bounds = cuts.iter().map(|cut| cut.bounds).fold(IRect::default(), IRect::union);
        Self { cuts, bounds, serial: next_serial() }
    }

    /// The cuts that reach into the columns of `area`, once moved by `offset`.
    #[inline(always)]
    pub fn across(&self, area: IRect, offset: IVec2) -> impl Iterator<Item = Cut> {
        let moved =
            move |cut: &Cut| Cut { bounds: cut.bounds.translated(offset.x, offset.y), at: cut.at + offset };
        let first = self.cuts.partition_point(|cut| cut.bounds.right + offset.x <= area.left);
        self.cuts[first..].iter().map(moved).take_while(move |cut| cut.bounds.left < area.right)
    }
}

impl PartialEq for Strip {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl std::hash::Hash for Strip {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}
