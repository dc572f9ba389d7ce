//! The broad phase: finds the boxes near a box without looking at the others.
//!
//! The boxes are halved by position until 256 fit in a leaf. A leaf cuts each axis into strips, and keeps
//! for each strip one bit per box, so that a search is four look-ups with no branch to mispredict.

use glam::{UVec2, Vec2};

const WORDS: usize = 4;
const STRIPS: usize = 128;

/// One bit for each box of a leaf.
type Set = [u64; WORDS];

/// An upright box, by its corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub min: Vec2,
    pub max: Vec2,
}

impl Extent {
    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// Boxes, each with a number, ready to be searched.
pub(super) struct Index {
    extent: Extent,
    content: Content,
}

enum Content {
    Halves(Box<[Index; 2]>),
    Leaf(Box<Leaf>),
}

struct Leaf {
    numbers: Vec<usize>,
    strips_per_pixel: Vec2,
    /// For each axis and strip, the boxes that start in it or before it.
    started: [[Set; STRIPS]; 2],
    /// For each axis and strip, the boxes that end in it or after it.
    unfinished: [[Set; STRIPS]; 2],
}

impl Index {
    /// Gives `None` if there are no boxes.
    pub fn new(boxes: &mut [(usize, Extent)]) -> Option<Self> {
        let extent = boxes.iter().map(|&(_, extent)| extent).reduce(Extent::union)?;
        if boxes.len() <= WORDS * 64 {
            return Some(Self { extent, content: Content::Leaf(Leaf::new(boxes, extent)) });
        }
        let corners = boxes.iter().map(|(_, extent)| Extent { min: extent.min, max: extent.min });
        let spread = corners.reduce(Extent::union)?;
        let (axis, middle) = ((spread.max - spread.min).max_position(), boxes.len() / 2);
        boxes.select_nth_unstable_by(middle, |a, b| a.1.min[axis].total_cmp(&b.1.min[axis]));
        let (low, high) = boxes.split_at_mut(middle);
        Some(Self { extent, content: Content::Halves(Box::new([Self::new(low)?, Self::new(high)?])) })
    }

    /// Calls `found` with the number of each box that touches `area`, and of a few that nearly do.
    #[inline(always)]
    pub fn search(&self, area: Extent, found: &mut impl FnMut(usize)) {
        match &self.content {
            Content::Leaf(leaf) if self.extent.touches(area) => leaf.search(self.extent.min, area, found),
            Content::Halves(halves) if self.extent.touches(area) => Self::search_both(halves, area, found),
            _ => {}
        }
    }

    /// Holds the recursion, so that a search of a single leaf can be inlined.
    #[inline(never)]
    fn search_both(halves: &[Self; 2], area: Extent, found: &mut impl FnMut(usize)) {
        halves.iter().for_each(|half| half.search(area, found));
    }
}

impl Leaf {
    fn new(boxes: &[(usize, Extent)], extent: Extent) -> Box<Self> {
        let mut leaf = Box::new(Self {
            numbers: boxes.iter().map(|&(number, _)| number).collect(),
            strips_per_pixel: STRIPS as f32 / (extent.max - extent.min),
            started: [[[0; WORDS]; STRIPS]; 2],
            unfinished: [[[0; WORDS]; STRIPS]; 2],
        });
        for (bit, (_, area)) in boxes.iter().enumerate() {
            let (first, last) = (leaf.strips(area.min - extent.min), leaf.strips(area.max - extent.min));
            for axis in 0..2 {
                leaf.started[axis][first[axis] as usize][bit / 64] |= 1 << (bit % 64);
                leaf.unfinished[axis][last[axis] as usize][bit / 64] |= 1 << (bit % 64);
            }
        }
        leaf.started.iter_mut().for_each(|strips| accumulate(strips.iter_mut()));
        leaf.unfinished.iter_mut().for_each(|strips| accumulate(strips.iter_mut().rev()));
        leaf
    }

    #[inline(always)]
    fn strips(&self, offset: Vec2) -> UVec2 {
        let strips = offset * self.strips_per_pixel;
        UVec2::new((strips.x as u8).into(), (strips.y as u8).into()).min(UVec2::splat(STRIPS as u32 - 1))
    }

    #[inline(always)]
    fn search(&self, origin: Vec2, area: Extent, found: &mut impl FnMut(usize)) {
        let (first, last) = (self.strips(area.min - origin), self.strips(area.max - origin));
        let sets = [
            &self.started[0][last.x as usize],
            &self.started[1][last.y as usize],
            &self.unfinished[0][first.x as usize],
            &self.unfinished[1][first.y as usize],
        ];
        let (mut bits, mut occupied) = ([0; WORDS], 0_u32);
        for (word, near) in bits.iter_mut().enumerate() {
            *near = sets[0][word] & sets[1][word] & sets[2][word] & sets[3][word];
            occupied |= u32::from(*near != 0) << word;
        }
        while occupied != 0 {
            let word = occupied.trailing_zeros() as usize;
            found(self.numbers[word * 64 + bits[word].trailing_zeros() as usize]);
            bits[word] &= bits[word] - 1;
            occupied &= !(u32::from(bits[word] == 0) << word);
        }
    }
}

/// Adds to each set all those before it.
fn accumulate<'a>(sets: impl Iterator<Item = &'a mut Set>) {
    let mut all = [0; WORDS];
    for set in sets {
        all = std::array::from_fn(|word| all[word] | set[word]);
        *set = all;
    }
}
