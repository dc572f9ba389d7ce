//! Benchmarks of collision and particles, on a field of 1280 × 720.

use divan::Bencher;
use halfcart::prelude::*;

fn scatter<K: Kind + Clone>(scene: &mut Scene, count: u32, node: &Node<K>) -> Vec<Id<K>> {
    let mut random = Xorshift32::new(count);
    let mut place = |length: u32| random.below(length * 16) as f32 / 16.0;
    (0..count).map(|_| scene.add(node.clone().at(place(1280), place(720)))).collect()
}

fn bullets_against_enemies<K: Kind + Clone>(bencher: Bencher, bullet: &Node<K>, enemy: &Node<K>) {
    let mut scene = Scene::new(1280, 720);
    let (bullets, enemies) = (scatter(&mut scene, 5000, bullet), scatter(&mut scene, 200, enemy));
    assert!(scene.overlaps(&bullets, &enemies).len() > 1000);
    bencher.bench_local(|| scene.overlaps(&bullets, &enemies));
}

fn square(side: u32) -> Node<Sprite> {
    Sprite::new(&Texture::from_rgba(side, side, &vec![255; (4 * side * side) as usize]).unwrap())
}

#[divan::bench]
fn overlaps_5000_by_200_circles(bencher: Bencher) {
    bullets_against_enemies(bencher, &Shape::circle(3.0), &Shape::circle(16.0));
}

#[divan::bench]
fn overlaps_5000_by_200_sprites(bencher: Bencher) {
    bullets_against_enemies(bencher, &square(6), &square(32));
}

#[divan::bench]
fn overlaps_5000_by_200_rotated_polygons(bencher: Bencher) {
    bullets_against_enemies(bencher, &Shape::rect(10.0, 3.0).rotation(20.0), &Shape::polygon(18.0, 6));
}

/// 50,000 particles, of which some 400 die and 400 start on each tick.
fn fountain() -> (Scene, Id<Emitter>) {
    let mut scene = Scene::new(1280, 720);
    let emitter = Emitter::rects(2.0, 2.0).rate(25_000.0).life(1.5..2.5).speed(50.0..400.0);
    let id = scene.add(emitter.gravity(0.0, 60.0).drag(0.5).at(640.0, 300.0).warmed(3.0));
    assert!(scene[id].particle_count().abs_diff(50_000) < 500);
    (scene, id)
}

#[divan::bench]
fn update_50000_particles(bencher: Bencher) {
    let (mut scene, _) = fountain();
    bencher.bench_local(|| scene.advance(1.0 / 60.0));
}

#[divan::bench]
fn update_50000_particles_of_a_moving_emitter(bencher: Bencher) {
    let (mut scene, id) = fountain();
    bencher.bench_local(|| {
        scene[id].position.x += 1.0;
        scene.advance(1.0 / 60.0);
    });
}

#[divan::bench(sample_count = 20)]
fn update_and_draw_50000_particles(bencher: Bencher) {
    let (mut scene, _) = fountain();
    bencher.bench_local(|| {
        scene.advance(1.0 / 60.0);
        scene.render().width()
    });
}
