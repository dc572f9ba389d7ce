//! The largest things that a game is promised.

use halfcart::prelude::*;

use super::{nested, scene_file};
use crate::support::{distance, ink, patchwork, picture, pixel};

#[test]
fn a_picture_and_a_texture_of_8192_pixels_a_side() -> Result {
    let mut large = Scene::new(8192, 8192);
    large.add(Shape::rect(2.0, 2.0).fill(Color::RED).at(8191.0, 8191.0));
    let texture = Texture::from_pixmap(large.render())?;
    let mut scene = Scene::new(4, 4);
    scene.add(Sprite::new(&texture).anchor(1.0, 1.0).at(4.0, 4.0));
    assert_eq!((pixel(scene.render(), 3, 3), ink(scene.render())), ([255, 0, 0, 255], 4.0));
    Ok(())
}

#[test]
fn fifty_levels_of_effects_in_a_scene_file() -> Result {
    let effects = r#""effects": [{"type": "glitch", "chip": 64}]"#;
    for place in [r#""position": [0.1, 0.1]"#, r#""rotation": 0.1"#, r#""scale": 1.002"#] {
        let mut scene = scene_file(&nested(50, &format!("{place}, {effects}")))?;
        assert!(ink(&picture(&mut scene)) > 100.0, "{place}");
        let stats = scene.stats();
        assert!(
            stats.surfaces_drawn < 3 * 50 * 50 && stats.pixels_painted < 100_000_000,
            "{place}: {stats:?}"
        );
    }
    Ok(())
}

#[test]
fn the_last_of_100_000_characters_shows_at_any_size() {
    for size in [16.0, 2000.0] {
        let text = "ゲーム game\n".repeat(11_111) + "■";
        let mut scene = Scene::new(32, 32);
        let label = scene.add(Label::new(text).size(size).anchor(0.5, 1.0).at(16.5, 16.0 + size / 2.0));
        assert_eq!(scene[label].grapheme_count(), 100_000);
        assert_eq!(pixel(scene.render(), 16, 16), [255; 4], "at {size} px");
        assert!(scene.stats().glyphs_rasterized < 20);
    }
}

#[test]
fn a_glyph_of_2000_pixels_is_the_small_one_enlarged() {
    let [small, large] = [100, 2000].map(|size| {
        let (mut scene, middle) = (Scene::new(size, size), size as f32 / 2.0);
        scene.add(Label::new("@").size(size as f32).at(middle, middle * 0.9));
        let solid = scene.render().pixels().iter().filter(|pixel| pixel.alpha() > 127).count();
        solid as f32 / (size * size) as f32
    });
    assert!(small > 0.1 && (large / small - 1.0).abs() < 0.03, "{small} {large}");
}

#[test]
fn a_million_nodes_cost_only_what_changes() {
    let (mut scene, dot) = (Scene::new(1000, 1000), patchwork(1, 1));
    let place = |i: u32| Sprite::new(&dot).anchor(0.0, 0.0).at((i % 1000) as f32, (i / 1000) as f32);
    let ids: Vec<_> = (0..1_000_000).map(|i| scene.add(place(i))).collect();
    assert!(scene.render().pixels().iter().all(|pixel| pixel.is_opaque()));
    scene.remove(ids[500_500]);
    assert_eq!(pixel(scene.render(), 500, 500), [0; 4]);
    assert!(scene.stats().nodes_visited < 100);
    assert_eq!(scene.pick((999.5, 999.5)), Some(ids[999_999].any()));
    ids.into_iter().for_each(|id| scene.remove(id));
    assert_eq!((scene.node_count(), scene.render().data().iter().max()), (0, Some(&0)));
}

fn map(side: i32, tile: impl Fn(IVec2) -> Tile) -> Result<Node<TileMap>> {
    let cells = (0..side * side).map(|i| ivec2(i % side, i / side));
    Ok(TileMap::new(&Tileset::grid(&patchwork(8, 8), 4, 4)?)
        .with_tiles("all", cells.map(|cell| (cell, tile(cell)))))
}

#[test]
fn a_map_of_4096_tiles_a_side_draws_near_and_whole() -> Result {
    let mut scene = Scene::new(64, 64);
    let id = scene.add(map(4096, |_| Tile::new(1))?.at(32.0 - 16_384.0, 32.0 - 16_384.0));
    assert_eq!(ink(scene.render()), 32.0 * 32.0);
    (scene[id].position, scene[id].scale) = (Vec2::ZERO, Vec2::splat(48.0 / 16_384.0));
    assert_eq!(ink(scene.render()), 48.0 * 48.0);
    Ok(())
}

#[test]
fn a_map_with_too_many_tiles_in_view_looks_as_it_does_tile_by_tile() -> Result {
    let turned = |cell: IVec2| (0..cell.y % 4).fold(Tile::new(cell.x as u32 % 4), |tile, _| tile.turned());
    let mut map = map(520, |cell| if cell.x % 3 == 0 { turned(cell).flipped_x() } else { turned(cell) })?;
    map.layers[0].tint = Color::hex(0xff8040);
    let [whole, corner] = [2080, 100].map(|side| {
        let (mut scene, mut corner) = (Scene::new(side, side), Pixmap::new(100, 100).unwrap());
        scene.add(map.clone());
        Canvas::new(&mut corner).draw_texture(&Texture::from_pixmap(scene.render()).unwrap(), (0.0, 0.0));
        corner
    });
    assert_eq!((distance(&whole, &corner), ink(&whole)), (0, 10_000.0));
    Ok(())
}
