//! Finds what differs between two pictures of one size.

use tiny_skia::Pixmap;

use crate::base::IRect;
use crate::game::picture::pixels_of;

/// The smallest rectangle around all pixels that differ, if any do.
pub(super) fn changed_area(old: &Pixmap, new: &Pixmap) -> Option<IRect> {
    let whole = IRect::sized(new.width(), new.height());
    let rows = rows_in(old, whole).zip(rows_in(new, whole));
    let spans = (0..).zip(rows).filter(|(_, (old, new))| old != new).filter_map(|(y, (old, new))| {
        let left = old.iter().zip(new).position(|(old, new)| old != new)?;
        let right = old.iter().zip(new).rposition(|(old, new)| old != new)?;
        Some(IRect::new(left as i32, y, right as i32 + 1, y + 1))
    });
    spans.reduce(IRect::union)
}

pub(super) fn rows_in(picture: &Pixmap, area: IRect) -> impl Iterator<Item = &[[u8; 4]]> + Clone {
    let rows = pixels_of(picture).chunks_exact(picture.width() as usize);
    let columns = area.left as usize..area.right as usize;
    rows.skip(area.top as usize).take(area.height() as usize).map(move |row| &row[columns.clone()])
}
