//! Maps built in code, and how they are drawn.

use halfcart::limits::MAX_CELL_DISTANCE;

use super::*;

fn tileset() -> Tileset {
    Tileset::grid(&texture(16, 4, texel), 4, 4).unwrap()
}

fn filled(side: i32, tile: impl Fn(i32, i32) -> Tile) -> Node<TileMap> {
    let cells = (0..side * side).map(|index| (index % side, index / side));
    TileMap::new(&tileset()).with_tiles("ground", cells.map(|(x, y)| ((x, y), tile(x, y))))
}

#[test]
fn an_opaque_map_shows_no_magenta_at_any_camera_step_or_zoom() {
    let any_way = |x: i32, y: i32| {
        let tile = (0..(x * 7 + y * 3) % 4).fold(Tile::new((x + y) as u32 % 4), |tile, _| tile.turned());
        if (x + y * 5) % 3 == 0 { tile.flipped_x() } else { tile }
    };
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut scene = Scene::new(48, 40);
        scene.set_background(Color::MAGENTA);
        scene.add(filled(30, any_way).filter(filter));
        for (zoom, step) in [1.0, 1.5, 3.0].into_iter().flat_map(|zoom| (0..32).map(move |step| (zoom, step)))
        {
            (scene.camera.zoom, scene.camera.position) = (zoom, vec2(50.0, 61.0) + step as f32 / 16.0);
            // Every texel has a blue of 100, so any magenta raises it.
            let bluest = picture(&mut scene).pixels().iter().map(|pixel| pixel.blue()).max();
            assert!(bluest <= Some(101), "{filter:?} at zoom {zoom}, step {step}: {bluest:?}");
        }
    }
}

#[test]
fn a_set_tile_shows_and_only_its_surroundings_are_repainted() {
    let mut scene = Scene::new(256, 256);
    let map = scene.add(filled(64, |_, _| Tile::new(0)));
    scene.render();
    scene[map].set_tile("ground", (3, 2), Tile::new(2)).unwrap();
    scene[map].set_tile("ground", (4, 2), None).unwrap();
    let shown = picture(&mut scene);
    assert_eq!([pixel(&shown, 13, 9), pixel(&shown, 17, 9)], [texel(9, 1), [0; 4]]);
    assert!(scene.repainted().map(|rect| rect.width * rect.height).sum::<f32>() <= 256.0 * 256.0 / 4.0);
    assert_eq!(scene[map].tile("ground", (3, 2)), Some(Tile::new(2)));
    assert_eq!(scene[map].tiles_in("ground", [13.0, 9.0, 7.0, 2.0]), [(ivec2(3, 2), Tile::new(2))]);
    assert_fails(scene[map].set_tile("sky", (0, 0), None), &["no tile layer", "sky"]);
    assert_fails(scene[map].set_tile("ground", (0, 0), Tile::new(4)), &["no tile 4"]);
    assert_fails(scene[map].set_tile("ground", (i32::MIN, 0), None), &["limit"]);
}

#[test]
fn a_faded_map_fades_as_one() {
    let map = filled(2, |_, _| Tile::new(0)).with_tiles("top", [((0, 0), Tile::new(1))]).opacity(0.5);
    let shown = picture_of(map);
    assert_eq!([pixel(&shown, 1, 1)[3], pixel(&shown, 5, 5)[3]], [128, 128]);
}

#[test]
fn a_grid_agrees_with_a_plain_table() {
    let (mut random, mut grid, mut table) =
        (Xorshift32::new(5), TileGrid::default(), std::collections::BTreeMap::new());
    for _ in 0..3000 {
        let [x, y] = [(); 2].map(|()| random.below(70) as i32 - 35);
        let tile =
            (0..random.below(4)).fold(Tile::new(random.below(9000)).in_tileset(511), |tile, _| tile.turned());
        let tile = (random.below(3) > 0).then_some(tile);
        grid.set((x, y), tile);
        table.insert((y, x), tile);
    }
    assert!(grid.iter().eq(table.into_iter().filter_map(|((y, x), tile)| Some((ivec2(x, y), tile?)))));
}

#[test]
fn wild_values_neither_panic_nor_hang() {
    for value in WILD {
        let far = [(-MAX_CELL_DISTANCE, -MAX_CELL_DISTANCE), (MAX_CELL_DISTANCE, MAX_CELL_DISTANCE)];
        let base =
            filled(3, |_, _| Tile::new(1).turned()).with_tiles("far", far.map(|cell| (cell, Tile::new(0))));
        let edits: [fn(&mut Node<TileMap>, f32); 5] = [
            |map, value| map.cell_size.x = value,
            |map, value| map.scale = Vec2::splat(value),
            |map, value| map.layers[0].offset.y = value,
            |map, value| map.layers[0].parallax.x = value,
            |map, value| map.layers[0].opacity = value,
        ];
        for (edit, filter) in
            edits.into_iter().flat_map(|edit| [(edit, Filter::Nearest), (edit, Filter::Linear)])
        {
            let mut map = base.clone().filter(filter);
            edit(&mut map, value);
            map.sweep([value, 0.0, 2.0, value], (1.0, value));
            map.tiles_in("far", [value, -value, value, value]);
            map.cell_box(map.cell_at((value, value)));
            picture_of(map);
        }
    }
    assert_fails(Tileset::grid(&texture(4, 4, texel), 0, 4), &["holds 0 tiles"]);
    assert_fails(Tileset::spaced_grid(&texture(4, 4, texel), 1, 1, u32::MAX, u32::MAX), &["holds 0 tiles"]);
    assert_fails(tileset().with_animation(0, [(1, f32::NAN)]), &["NaN seconds"]);
}
