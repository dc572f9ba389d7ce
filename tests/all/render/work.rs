//! A cache that never hits still draws the right picture, so the work is counted too.

use halfcart::Stats;
use halfcart::prelude::*;

use crate::support::{patchwork, picture_of};

fn work(scene: &mut Scene) -> Stats {
    scene.render();
    scene.stats()
}

#[test]
fn an_idle_frame_paints_nothing_even_if_equal_values_are_written() {
    let mut scene = Scene::new(200, 100);
    scene.add(Sprite::new(&patchwork(20, 20)).at(30.0, 30.0).rotation(10.0));
    scene.add(Shape::heart(20.0).at(60.0, 60.0).effect(Glitch::new(4)));
    let label = scene.add(Label::new("Ready").at(120.0, 50.0).effect(Shine::white(0.5)));
    assert!(work(&mut scene).pixels_painted > 0);
    scene.advance(1.0);
    assert_eq!((work(&mut scene).pixels_painted, scene.stats().nodes_visited), (0, 1));

    scene[label].text = "Ready".into();
    scene[label].set_effect(Shine::white(0.5));
    let stats = work(&mut scene);
    assert_eq!((stats.pixels_painted, stats.surfaces_drawn, scene.repainted().count()), (0, 0, 0));
}

#[test]
fn a_label_that_moves_by_whole_pixels_fades_or_shines_is_not_drawn_again() {
    let mut scene = Scene::new(200, 100);
    let label = scene.add(Label::new("Ǆǽ").size(33.3).stroke(Color::RED, 3.0).at(60.25, 50.0));
    assert!(work(&mut scene).glyphs_rasterized > 0);
    scene[label].position += vec2(7.0, -3.0);
    scene[label].opacity = 0.5;
    scene[label].fill = Color::GREEN.into();
    scene[label].set_effect(Shine::white(0.3));
    let stats = work(&mut scene);
    assert_eq!((stats.glyphs_rasterized, stats.surfaces_drawn), (0, 0));
    assert!(stats.pixels_painted > 0);
}

#[test]
fn small_labels_and_paths_turn_without_being_drawn_again_and_zoom_with_few_drawings() {
    let mut scene = Scene::new(200, 100);
    let group = scene.add(Group::new().at(100.0, 50.0).rotation(1.0));
    scene.add_to(group, Label::new("Spin").stroke(Color::RED, 3.0));
    scene.add_to(
        group,
        Shape::heart(20.0).fill(Gradient::radial((0.0, 0.0), 20.0, [(0.0, Color::RED), (1.0, Color::BLUE)])),
    );
    scene.render();
    let mut frames_with_drawing = |change: fn(&mut Node<Group>)| {
        let draws = |_: &u32| {
            change(&mut scene[group]);
            work(&mut scene).surfaces_drawn > 0
        };
        (0..60).filter(draws).count()
    };
    assert_eq!(frames_with_drawing(|group| group.rotation += 1.3), 0);
    // Over a doubling: two finer surfaces, and one finer outline.
    assert_eq!(frames_with_drawing(|group| group.scale *= 1.0117), 3);
}

#[test]
fn a_large_turning_path_does_not_flood_the_cache() {
    let mut scene = Scene::new(600, 600);
    let heart = scene.add(Shape::heart(250.0).at(300.0, 300.0));
    for _ in 0..20 {
        scene[heart].rotation += 1.0;
        scene.render();
    }
    assert!(scene.stats().cache_bytes < 4 * 600 * 600, "{:?}", scene.stats());
}

#[test]
fn one_mover_among_many_costs_only_its_neighbourhood() {
    let (mut scene, texture) = (Scene::new(640, 400), patchwork(4, 4));
    let place = |i: u32| Sprite::new(&texture).at((i % 160 * 4) as f32, (i / 160 * 4) as f32);
    let nodes: Vec<_> = (0..16_000).map(|i| scene.add(place(i))).collect();
    scene.render();
    scene[nodes[8080]].position.x += 1.0;
    let stats = work(&mut scene);
    assert!(stats.nodes_visited < 40 && stats.pixels_painted < 1000, "{stats:?}");
    scene.remove(nodes[5]);
    assert!(work(&mut scene).pixels_painted < 1000);
}

#[test]
fn scrolling_skips_what_is_off_screen() {
    let (mut scene, texture) = (Scene::new(64, 64), patchwork(16, 16));
    let world = scene.add(Group::new());
    for i in 0..10_000 {
        scene.add_to(world, Sprite::new(&texture).at((i % 100 * 16) as f32, (i / 100 * 16) as f32));
    }
    scene.render();
    scene.camera.position += 500.0;
    assert!(work(&mut scene).nodes_visited < 50, "{:?}", scene.stats());
}

#[test]
fn small_tiles_scroll_as_strips_with_the_same_pixels() {
    let (mut scene, mut pixels) = (Scene::new(100, 60), patchwork(32, 8).to_pixmap());
    // The first two tiles are opaque.
    pixels
        .data_mut()
        .chunks_mut(4 * 32)
        .for_each(|row| row[..4 * 16].chunks_mut(4).for_each(|pixel| pixel[3] = 255));
    let (sheet, floor) = (Texture::from_pixmap(&pixels).unwrap(), scene.add(Group::new()));
    let tile = |i: u32| {
        let tile = Sprite::new(&sheet).filter(Filter::Nearest).frame([(i % 3 * 8) as f32, 0.0, 8.0, 8.0]);
        tile.at((i % 20 * 8) as f32, (i / 20 * 8) as f32)
    };
    let tiles: Vec<_> = (0..256).map(|i| scene.add_to(floor, tile(i))).collect();
    scene.render();
    for frame in 0..30 {
        scene[floor].position -= vec2(0.625, 0.25);
        match frame {
            10 => scene[tiles[44]].position.x += 3.0,
            15 => scene.remove(tiles[65]),
            17 => scene[floor].opacity = 0.8,
            18 => (scene[floor].opacity, scene[floor].clip) = (1.0, Some([20.5, 10.5, 70.0, 40.0].into())),
            19 => scene[floor].blend = Some(Blend::Multiply),
            20 => scene[floor].blend = None,
            25 => sheet.glitch(Glitch::new(4)),
            _ => {}
        }
        assert!(scene.render_plain() == *scene.render(), "frame {frame}");
        assert!(frame > 9 || scene.stats().nodes_visited == 2, "{:?}", scene.stats());
    }
}

#[test]
fn what_is_hidden_is_not_painted() {
    let (mut scene, texture) = (Scene::new(128, 128), patchwork(128, 128));
    scene.set_background(Color::BLUE);
    for _ in 0..20 {
        scene.add(Sprite::new(&texture).at(64.0, 64.0));
    }
    assert_eq!(work(&mut scene).pixels_painted, 128 * 128);
}

#[test]
fn equal_nodes_share_their_surfaces() {
    let drawn = |count: u32| {
        let mut scene = Scene::new(400, 100);
        for x in (0..count).map(|i| 20.0 + 30.0 * i as f32) {
            scene.add(Shape::heart(9.0).at(x, 20.0));
            scene.add(Label::new("x").at(x, 60.0).effect(Glitch::new(4).seed(1)));
        }
        work(&mut scene).surfaces_drawn
    };
    assert_eq!(drawn(10), drawn(1));
}

#[test]
fn a_cached_group_that_moves_by_whole_pixels_is_reused() {
    let mut scene = Scene::new(200, 100);
    let group = scene.add(Group::new().at(50.3, 50.0).cached());
    for i in 0..20 {
        scene.add_to(group, Shape::circle(9.0).at(i as f32, 0.0));
    }
    scene.render();
    scene[group].position.x += 11.0;
    assert_eq!((work(&mut scene).surfaces_drawn, scene.stats().nodes_visited), (0, 2));
}

#[test]
fn the_cache_stays_within_its_budget() {
    let mut scene = Scene::new(100, 100);
    scene.set_cache_budget(50_000);
    let heart = scene.add(Shape::heart(40.0).at(50.0, 50.0));
    for step in 0..100 {
        scene[heart].geometry = Geometry::Heart { radius: 30.0 + step as f32 / 10.0 };
        assert!((1..=50_000).contains(&work(&mut scene).cache_bytes));
    }
}

#[test]
fn no_edit_leaves_a_trail() {
    type Edit = fn(&mut Scene, [AnyId; 3]);
    let red = || Shape::rect(20.0, 20.0).fill(Color::RED).at(20.0, 20.0);
    let edits: [(Edit, Node<Shape>); 6] = [
        (|scene, [_, node, _]| scene.remove(node), red().visible(false)),
        (|scene, [_, node, _]| scene[node].position.x = 70.0, red().at(70.0, 20.0)),
        (|scene, [_, node, other]| scene.set_parent(node, other), red().at(70.0, 40.0)),
        (|scene, [group, ..]| scene[group].opacity = 0.5, red().opacity(0.5)),
        (|scene, [group, ..]| scene[group].visible = false, red().visible(false)),
        (
            |scene, [group, ..]| scene[group].clip = Some([0.0, 0.0, 20.0, 99.0].into()),
            red().clip([-10.0, -10.0, 10.0, 20.0]),
        ),
    ];
    for (index, (edit, expected)) in edits.into_iter().enumerate() {
        let mut scene = Scene::new(100, 60);
        let (group, other) = (scene.add(Group::new()), scene.add(Group::new().at(50.0, 20.0)));
        let inner = scene.add_to(group, Group::new());
        let node = scene.add_to(inner, red());
        scene.render();
        edit(&mut scene, [group.any(), node.any(), other.any()]);
        assert!(*scene.render() == picture_of(100, 60, expected), "edit {index}");
    }
}

#[test]
fn a_plain_node_is_small() {
    // The tree adds a 64-byte slot and a place in its parent's list.
    assert!(size_of::<Node<Sprite>>() + 64 + 4 <= 256, "{}", size_of::<Node<Sprite>>());
}
