use halfcart::limits::MAX_HELD_BYTES;
use halfcart::prelude::*;

use crate::heap::Heap;

#[test]
fn a_frame_holds_a_bounded_share_of_its_surfaces() {
    let (heap, mut scene) = (Heap::watch(), Scene::new(8, 8));
    // 16 MB each.
    for number in 0..120 {
        let mark =
            Hook::new(number, |&number, canvas| canvas.fill_rect([0.0, 0.0, 1.0, 1.0], Color::hex(number)));
        let group = scene.add(Group::new().cached());
        scene.add_to(group, Shape::rect(2048.0, 2048.0).fill(Paint::None).anchor(0.0, 0.0).effect(mark));
    }
    assert_eq!(scene.render().data()[..4], [0, 0, 119, 255]);
    let peak = heap.take_peak();
    assert!(peak < (MAX_HELD_BYTES >> 20) as f64 + 200.0, "{peak} MB");
}

#[test]
fn a_removed_node_lets_go_of_its_textures() -> Result {
    let (heap, mut scene) = (Heap::watch(), Scene::new(8, 8));
    for _ in 0..3 {
        let atlas = Texture::from_pixmap(&Pixmap::new(1024, 1024).unwrap())?;
        let id = scene.add(Sprite::new(&atlas).frame([0.0, 0.0, 8.0, 8.0]).effect(Blur::new(1.0)));
        scene.render();
        scene.remove(id);
    }
    scene.render();
    assert!(heap.live() < 1.0, "{} MB", heap.live());
    Ok(())
}
