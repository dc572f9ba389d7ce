//! A frame with more surfaces than it may hold at once.

use halfcart::limits::MAX_HELD_BYTES;
use halfcart::prelude::*;

/// A surface of 16 MB, of which the picture shows a small corner.
fn slab(number: u32) -> Node<Shape> {
    let color = Color::hsl(number as f32 * 47.0, 1.0, 0.5).with_alpha(0.4);
    let corner = Shape::rect(2048.0, 2048.0).anchor(0.0, 0.0).at(number as f32, (number % 7) as f32);
    let blend = [Blend::SourceOver, Blend::Multiply, Blend::Xor][number as usize % 3];
    corner.fill(Paint::None).blend(blend).effect(Hook::new(color, |&color, canvas| {
        canvas.fill_rect([0.0, 0.0, 20.0, 20.0], color);
    }))
}

#[test]
fn a_crowded_frame_is_the_same_as_its_nodes_drawn_one_at_a_time() -> Result {
    let count = (MAX_HELD_BYTES >> 25) as u32 + 6;
    let mut expected = Pixmap::new(48, 32).unwrap();
    for number in 0..count {
        let mut scene = Scene::new(48, 32);
        scene.add(Sprite::new(&Texture::from_pixmap(&expected)?).anchor(0.0, 0.0));
        scene.add(slab(number));
        expected = scene.render().clone();
    }
    for is_cached in [false, true] {
        let mut scene = Scene::new(48, 32);
        let outer = scene.add(Group::new());
        scene[outer].cache = is_cached;
        for number in 0..count {
            let inner = scene.add_to(outer, Group::new());
            scene.add_to(inner, slab(number));
        }
        assert!(*scene.render() == expected, "cached: {is_cached}");
    }
    Ok(())
}
