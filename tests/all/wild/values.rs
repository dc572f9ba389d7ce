//! Plain values, and what a map answers.

use halfcart::prelude::*;

use super::{for_seeds, kinds};
use crate::support::patchwork;

#[test]
fn colours_and_rectangles() {
    for_seeds(2000, |dice| {
        let color = Color::hsl(dice.number(), dice.share(), dice.share()).with_alpha(dice.share());
        let color = color.mix(dice.color(), dice.share());
        assert_eq!(color.to_string().parse(), Ok(color));
        let (a, b) = (dice.rect().inflated(dice.number()), Rect::from_center(dice.point(), dice.point()));
        assert_eq!(a.overlaps(b), b.overlaps(a));
        let progress = dice.share();
        assert!(progress.is_nan() || (-1.0..2.0).contains(&dice.pick(&Ease::ALL).apply(progress)));
    });
}

#[test]
fn textures_and_sheets_of_any_size() {
    for_seeds(500, |dice| {
        let (width, height) = (dice.whole(), dice.whole());
        let is_sound = u64::from(width) * u64::from(height) == 4;
        assert_eq!(Texture::from_rgba(width, height, &[0; 16]).is_ok(), is_sound);
        let fits = (1..=9).contains(&width) && (1..=9).contains(&height);
        let art = patchwork(9, 9);
        assert_eq!(Sheet::rows(&art, width, height, &["only"]).is_ok(), fits);
        art.glitch(Glitch::new(width).gaps(height).rate(dice.number()).amount(dice.share()));
        Canvas::new(&mut Pixmap::new(9, 9).unwrap()).draw_texture(&art, (0.0, 0.0));
    });
}

#[test]
fn a_box_that_sweeps_a_map_keeps_its_size() {
    for_seeds(2000, |dice| {
        let mut map = kinds::map(dice);
        let (cell, rect, motion) = (dice.cell(), dice.rect(), dice.point());
        if map.set_tile("layer", cell, Tile::new(0)).is_ok() {
            assert_eq!(map.tile("layer", cell), Some(Tile::new(0)));
        }
        let found = map.tiles_in("layer", map.cell_box(map.cell_at(dice.point())).union(map.bounds()));
        assert!(found.iter().all(|&(cell, tile)| map.tile("layer", cell) == Some(tile)));
        let moved = map.sweep(rect, motion);
        assert!(!rect.size().is_finite() || moved.rect.size() == rect.size());
        assert!(!(rect.max() + motion).is_finite() || moved.slide(Vec2::ONE).is_finite());
    });
}
