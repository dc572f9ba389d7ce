//! A box moving through solid tiles.

use super::*;

/// `#` is solid and `-` is one-way, in cells of 16.
fn level(rows: &[&str]) -> Node<TileMap> {
    let tiles = Tileset::grid(&texture(32, 16, |_, _| [255; 4]), 16, 16).unwrap();
    let tiles =
        tiles.with_solidity(Solidity::Solid, [0]).unwrap().with_solidity(Solidity::OneWay, [1]).unwrap();
    let cells =
        (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, sign)| ((x, y), sign)));
    TileMap::new(&tiles)
        .with_tiles("a", cells.filter_map(|(cell, sign)| Some((cell, Tile::new("#-".find(sign)? as u32)))))
}

#[test]
fn a_body_at_3000_pixels_a_second_stops_at_a_one_tile_wall() {
    let map = level(&["          #         "]);
    for start in 0..100 {
        let mut body = Rect::new(start as f32 * 0.37, 2.0, 9.7, 12.0);
        for _ in 0..10 {
            body = map.sweep(body, (3000.0 / 60.0, 0.0)).rect;
            assert!(body.max().x <= 160.0);
        }
        let sweep = map.sweep(body, (50.0, 0.0));
        assert!(sweep.right && !sweep.floor && body.max().x > 159.999);
        assert_eq!((sweep.contacts[0].cell, sweep.contacts[0].normal), (ivec2(10, 0), vec2(-1.0, 0.0)));
    }
}

#[test]
fn it_slides_over_joints_and_into_a_corner() {
    let map = level(&["#    #", "#    #", "######"]);
    let along = map.sweep([16.0, 16.0, 16.0, 16.0], (20.0, 5.0));
    assert_eq!((along.rect.min(), along.floor, along.right), (vec2(36.0, 16.0), true, false));
    assert_eq!(along.slide(vec2(7.0, 9.0)), vec2(7.0, 0.0));
    let down_wall = map.sweep([16.0, 0.0, 16.0, 16.0], (-5.0, 9.0));
    assert_eq!((down_wall.rect.min(), down_wall.left, down_wall.floor), (vec2(16.0, 9.0), true, false));
    let corner = map.sweep([20.0, 0.0, 8.0, 8.0], (1e6, 1e6));
    assert_eq!((corner.rect.max(), corner.floor, corner.right), (vec2(80.0, 32.0), true, true));
    assert!(map.sweep([20.0, 60.0, 8.0, 8.0], (0.0, -30.0)).ceiling);
}

#[test]
fn a_one_way_platform_holds_only_from_above() {
    let map = level(&["   ", " - "]);
    assert_eq!(map.sweep([18.0, 0.0, 8.0, 8.0], (0.0, 99.0)).rect.y, 8.0);
    for (corner, motion) in
        [((18.0, 40.0), (0.0, -40.0)), ((0.0, 18.0), (40.0, 0.0)), ((18.0, 9.0), (0.0, 30.0))]
    {
        assert_eq!(map.sweep(Rect::from_size((8.0, 8.0)).translated(corner), motion).contacts, []);
    }
    assert!(!map.sweep_with([18.0, 8.0, 8.0, 8.0], (0.0, 1.0), |_, _, _| Solidity::Open).floor);
}

#[test]
fn a_box_never_ends_inside_a_tile() {
    let map = level(&["########", "#  #   #", "#    # #", "# ##   #", "#   # ##", "########"]);
    let mut random = Xorshift32::new(9);
    for size in [16.0, 9.3, 0.5] {
        let mut body = Rect::new(16.0, 16.0, size, size);
        for step in 0..5000 {
            let unit = if step % 2 == 0 { 8.0 } else { 3.71 };
            body = map.sweep(body, [(); 2].map(|()| (random.below(21) as f32 - 10.0) * unit)).rect;
            assert!(
                map.tiles_in("a", body.inflated(-1e-3)).is_empty() && map.bounds().contains(body.center()),
                "{body:?}"
            );
        }
    }
}

#[test]
fn tiled_decides_by_layer_property_tile_property_and_collision_shape() {
    let tiles = r#"<tile id="1"><properties><property name="solid" type="bool" value="false"/></properties></tile>
        <tile id="2"><objectgroup><object x="0" y="3" width="4" height="1"/></objectgroup></tile></tileset>"#;
    let solid = r#"<properties><property name="solid" type="bool" value="true"/></properties><data"#;
    for (id, top) in [(1, 14.0), (2, 50.0), (3, 17.0), (3 | 1_u32 << 30, 14.0)] {
        let layer = layer(r#"visible="0" offsety="10""#, &format!("0,0,{id},0")).replace("<data", solid);
        let map = Folder::new().map("", &(TILESET.replace("</tileset>", tiles) + &layer)).unwrap();
        assert_eq!(map.sweep([1.0, -2.0, 2.0, 2.0], (0.0, 50.0)).rect.max().y, top, "tile {id}");
    }
}
