//! Chooses a GIF frame's colours.

use foldhash::HashMap;

type Rgb = [u8; 3];

/// Up to 255 colours, and which of them stands for each colour of the frame.
pub(super) struct Palette {
    pub colors: Vec<Rgb>,
    /// The bits that tell a frame's colours apart.
    mask: u8,
    places: HashMap<Rgb, u8>,
}

/// The pixels of one colour, or of several that are alike.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: f64,
    sum: [f64; 3],
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { count: self.count + other.count, sum: [0, 1, 2].map(|i| self.sum[i] + other.sum[i]) }
    }

    fn minus(self, other: Self) -> Self {
        Self { count: self.count - other.count, sum: [0, 1, 2].map(|i| self.sum[i] - other.sum[i]) }
    }

    fn mean(self) -> Rgb {
        self.sum.map(|sum| (sum / self.count + 0.5) as u8)
    }

    /// The squared error that is saved by showing these pixels as their mean instead of black.
    fn merit(self) -> f64 {
        self.sum.iter().map(|sum| sum * sum).sum::<f64>() / self.count
    }
}

impl Palette {
    /// The last index is kept for "unchanged".
    const SIZE: usize = 255;
    /// A frame with more colours than this has its lowest bits dropped, which bounds the work.
    const MAX_DISTINCT: usize = 8192;

    /// The palette is exact if the pixels have no more than 255 colours.
    pub fn new(pixels: impl Iterator<Item = Rgb>) -> Self {
        let (mask, mut tallies) = tally(pixels);
        let colors = cut(&mut tallies);
        let nearest = |color: Rgb| {
            let distance =
                |other: &Rgb| (0..3).map(|i| u32::from(color[i].abs_diff(other[i])).pow(2)).sum::<u32>();
            (0..colors.len()).min_by_key(|&place| distance(&colors[place])).unwrap_or(0) as u8
        };
        let places = tallies.iter().map(|&(key, tally)| (key, nearest(tally.mean()))).collect();
        Self { colors, mask, places }
    }

    /// The index for a colour that was among the pixels.
    pub fn place_of(&self, color: Rgb) -> u8 {
        self.places[&color.map(|channel| channel & self.mask)]
    }
}

fn tally(pixels: impl Iterator<Item = Rgb>) -> (u8, Vec<(Rgb, Tally)>) {
    fn add(tallies: &mut HashMap<Rgb, Tally>, mask: u8, color: Rgb, more: Tally) {
        let tally = tallies.entry(color.map(|channel| channel & mask)).or_default();
        *tally = tally.plus(more);
    }
    let (mut mask, mut tallies) = (u8::MAX, HashMap::default());
    for color in pixels {
        add(&mut tallies, mask, color, Tally { count: 1.0, sum: color.map(f64::from) });
        if tallies.len() > Palette::MAX_DISTINCT {
            mask <<= 1;
            for (color, tally) in std::mem::take(&mut tallies) {
                add(&mut tallies, mask, color, tally);
            }
        }
    }
    // The sums are whole numbers, so with this the map's order leaves no trace.
    let mut tallies: Vec<_> = tallies.into_iter().collect();
    tallies.sort_unstable_by_key(|&(color, _)| color);
    (mask, tallies)
}

/// A box of colours, and its best cut: those up to `level` on `channel` go to one side.
struct Part<'a> {
    tallies: &'a mut [(Rgb, Tally)],
    total: Tally,
    gain: f64,
    channel: usize,
    level: u8,
}

impl<'a> Part<'a> {
    fn new(tallies: &'a mut [(Rgb, Tally)]) -> Self {
        let total = tallies.iter().fold(Tally::default(), |total, &(_, tally)| total.plus(tally));
        let mut best = (f64::NEG_INFINITY, 0, 0);
        for channel in 0..3 {
            let mut levels = [Tally::default(); 256];
            for &(color, tally) in &*tallies {
                let level = &mut levels[usize::from(color[channel])];
                *level = level.plus(tally);
            }
            let mut low = Tally::default();
            for (level, tally) in (0..=u8::MAX).zip(levels).filter(|(_, tally)| tally.count > 0.0) {
                low = low.plus(tally);
                let gain = low.merit() + total.minus(low).merit() - total.merit();
                if low.count < total.count && gain > best.0 {
                    best = (gain, channel, level);
                }
            }
        }
        Self { tallies, total, gain: best.0, channel: best.1, level: best.2 }
    }
}

/// Keeps making the cut that saves the most error, and returns each box's mean.
fn cut(tallies: &mut [(Rgb, Tally)]) -> Vec<Rgb> {
    let count = tallies.len().min(Palette::SIZE);
    let mut parts = vec![Part::new(tallies)];
    while parts.len() < count {
        let best = (0..parts.len()).max_by(|&a, &b| parts[a].gain.total_cmp(&parts[b].gain)).unwrap_or(0);
        let Part { tallies, channel, level, .. } = parts.swap_remove(best);
        tallies.sort_by_key(|(color, _)| color[channel]);
        let (low, high) = tallies.split_at_mut(tallies.partition_point(|(color, _)| color[channel] <= level));
        parts.extend([Part::new(low), Part::new(high)]);
    }
    parts.iter().map(|part| part.total.mean()).collect()
}
