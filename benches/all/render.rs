//! Frames of nodes, and calls on a `Canvas`, each small and large. All on one thread at 1280 × 720.

use divan::Bencher;
use halfcart::prelude::*;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const FEW_AND_MANY: [u32; 2] = [100, 10_000];
const SMALL_AND_LARGE: [f32; 2] = [32.0, 700.0];

fn scene() -> Scene {
    let mut scene = Scene::new(SCREEN.x as u32, SCREEN.y as u32);
    scene.set_background(Color::hex(0x102030));
    scene.set_threads(1);
    scene
}

/// A shaded disc with a soft rim.
fn disc(side: u32) -> Texture {
    let mut pixmap = Pixmap::new(side, side).unwrap();
    let radius = side as f32 / 2.0;
    Canvas::new(&mut pixmap).fill_circle((radius, radius), radius - 1.0, gradient(radius));
    Texture::from_pixmap(&pixmap).unwrap()
}

fn gradient(size: f32) -> Gradient {
    Gradient::linear(
        (-size, -size),
        (size, size),
        [(0.0, Color::YELLOW), (0.5, Color::RED), (1.0, Color::BLUE)],
    )
}

/// Adds `count` copies of a node all over the screen.
fn scatter<K: Kind + Clone>(scene: &mut Scene, count: u32, node: &Node<K>) -> Vec<Id<K>> {
    let mut random = Xorshift32::new(7);
    let mut place = |side: f32| random.below(side as u32 * 16) as f32 / 16.0;
    (0..count).map(|_| scene.add(node.clone().at(place(SCREEN.x), place(SCREEN.y)))).collect()
}

fn frames(bencher: Bencher, mut scene: Scene, mut change: impl FnMut(&mut Scene)) {
    scene.render();
    bencher.bench_local(|| {
        change(&mut scene);
        scene.advance(1.0 / 60.0);
        scene.render().width()
    });
}

fn tweened<K: Kind + Clone>(bencher: Bencher, count: u32, node: &Node<K>, tween: &Tween<K>) {
    let mut scene = scene();
    scatter(&mut scene, count, node).into_iter().for_each(|id| scene.tween(id, tween.clone()));
    frames(bencher, scene, |_| {});
}

fn drift<K: Kind>() -> Tween<K> {
    Tween::new().by(Prop::Position(83.0, 71.0), 1.0).ping_pong()
}

/// One node in the middle, which turns and zooms.
fn turning<K: Kind>(bencher: Bencher, node: Node<K>) {
    let mut scene = scene();
    let id = scene.add(node.at(SCREEN.x / 2.0, SCREEN.y / 2.0));
    scene.tween(id, Tween::new().by(Prop::Rotation(97.0), 1.0).forever());
    scene.tween(id, Tween::new().to(Prop::Scale(1.2), 1.37).ping_pong());
    frames(bencher, scene, |_| {});
}

#[divan::bench_group(max_time = 0.4)]
mod nodes {
    use super::*;

    #[divan::bench(args = FEW_AND_MANY)]
    fn drifting_nearest_sprites(bencher: Bencher, count: u32) {
        tweened(bencher, count, &Sprite::new(&disc(32)).filter(Filter::Nearest), &drift());
    }

    #[divan::bench(args = FEW_AND_MANY)]
    fn drifting_linear_sprites(bencher: Bencher, count: u32) {
        tweened(bencher, count, &Sprite::new(&disc(32)), &drift());
    }

    #[divan::bench(args = FEW_AND_MANY)]
    fn drifting_hearts(bencher: Bencher, count: u32) {
        tweened(bencher, count, &Shape::heart(16.0).stroke(Color::RED, 2.0), &drift());
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn turning_sprite(bencher: Bencher, size: f32) {
        turning(bencher, Sprite::new(&disc(size as u32)));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn turning_star(bencher: Bencher, size: f32) {
        turning(bencher, Shape::star(size / 2.0, 5).stroke(Color::RED, 3.0));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn turning_heart(bencher: Bencher, size: f32) {
        turning(bencher, Shape::heart(size / 2.0).stroke(Color::RED, 3.0));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn turning_gradient(bencher: Bencher, size: f32) {
        turning(bencher, Shape::round_rect(size, size, size / 8.0).fill(gradient(size / 2.0)));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn turning_clip(bencher: Bencher, size: f32) {
        turning(bencher, Shape::circle(size).clip(Rect::from_center(Vec2::ZERO, Vec2::splat(size))));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn turning_label(bencher: Bencher, size: f32) {
        turning(bencher, Label::new("GAME OVER").size(size / 4.0).stroke(Color::RED, size / 40.0));
    }

    #[divan::bench(args = FEW_AND_MANY)]
    fn turning_small_labels(bencher: Bencher, count: u32) {
        let spin = Tween::new().by(Prop::Rotation(97.0), 1.0).forever();
        tweened(bencher, count, &Label::new("+100").size(16.0).stroke(Color::RED, 2.0), &spin);
    }

    #[divan::bench(args = [Filter::Nearest, Filter::Linear])]
    fn zooming_camera(bencher: Bencher, filter: Filter) {
        let mut scene = scene();
        scene.add(Sprite::new(&disc(1600)).filter(filter).at(SCREEN.x / 2.0, SCREEN.y / 2.0));
        scatter(&mut scene, 500, &Sprite::new(&disc(32)).filter(filter));
        frames(bencher, scene, |scene| scene.camera.zoom = 1.5 + (scene.time() as f32).sin() * 0.4);
    }

    #[divan::bench]
    fn full_screen_fade(bencher: Bencher) {
        let mut scene = scene();
        scatter(&mut scene, 300, &Sprite::new(&disc(64)));
        let veil =
            scene.add(Shape::rect(SCREEN.x, SCREEN.y).anchor(0.0, 0.0).fill(Color::BLACK).opacity(0.9));
        scene.tween(veil, Tween::new().to(Prop::Opacity(0.1), 1.0).forever());
        frames(bencher, scene, |_| {});
    }

    /// Of 100,000 still nodes, this many move: none, one, or all with the camera.
    #[divan::bench(args = [0, 1, 100_000])]
    fn movers_among_100_000(bencher: Bencher, movers: u32) {
        let mut scene = scene();
        let nodes = scatter(&mut scene, 100_000, &Sprite::new(&disc(8)));
        let mut step = 1.0;
        frames(bencher, scene, |scene| {
            step = -step;
            match movers {
                0 => {}
                1 => scene[nodes[50_000]].position.x += step,
                _ => scene.camera.position.x += step,
            }
        });
    }

    #[divan::bench(args = FEW_AND_MANY)]
    fn tweens_alone(bencher: Bencher, count: u32) {
        let mut scene = scene();
        scatter(&mut scene, count, &Group::new()).into_iter().for_each(|id| scene.tween(id, drift()));
        bencher.bench_local(|| scene.advance(1.0 / 60.0));
    }

    /// One node moves before each pick.
    #[divan::bench(args = FEW_AND_MANY)]
    fn pick(bencher: Bencher, count: u32) {
        let mut scene = scene();
        let nodes = scatter(&mut scene, count, &Shape::circle(8.0));
        bencher.bench_local(|| {
            scene[nodes[0]].position.x += 0.1;
            scene.pick(SCREEN / 2.0)
        });
    }

    #[divan::bench(args = [10_000, 100_000, 1_000_000], sample_count = 3)]
    fn build_draw_and_drop(count: u32) {
        let mut scene = scene();
        scatter(&mut scene, count, &Sprite::new(&disc(8)));
        scene.render();
    }
}

#[divan::bench_group(max_time = 0.2)]
mod canvas {
    use super::*;

    fn calls(bencher: Bencher, mut draw: impl FnMut(&mut Canvas)) {
        let mut pixmap = Pixmap::new(SCREEN.x as u32, SCREEN.y as u32).unwrap();
        let mut canvas = Canvas::new(&mut pixmap);
        canvas.set_threads(1);
        canvas.fill(Color::hex(0x406080));
        bencher.bench_local(|| draw(&mut canvas));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn fill_rect(bencher: Bencher, size: f32) {
        calls(bencher, |canvas| canvas.fill_rect([3.0, 3.0, size, size], Color::RED.with_alpha(0.5)));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn fill_circle(bencher: Bencher, size: f32) {
        calls(bencher, |canvas| canvas.fill_circle((360.0, 360.0), size / 2.0, Color::RED));
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn stroke_new_path(bencher: Bencher, size: f32) {
        let mut bend = 0.0;
        calls(bencher, |canvas| {
            bend += 0.001;
            canvas.stroke_path(
                &Path::new().quad_to((bend, 0.0), (size, 0.0)).quad_to((0.0, size), (size, size)),
                Color::RED,
                4.0,
            );
        });
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn stroke_new_line(bencher: Bencher, size: f32) {
        let mut angle = 0.0;
        calls(bencher, |canvas| {
            angle = (angle + 0.01) % 1.5;
            canvas.stroke_path(&Path::through([Vec2::ZERO, Vec2::from_angle(angle) * size]), Color::RED, 2.0);
        });
    }

    #[divan::bench(args = SMALL_AND_LARGE)]
    fn draw_texture(bencher: Bencher, size: f32) {
        let texture = disc(size as u32);
        calls(bencher, |canvas| canvas.draw_texture(&texture, (3.0, 3.0)));
    }

    #[divan::bench(args = [12, 1200])]
    fn fill_text(bencher: Bencher, length: usize) {
        let (text, mut style) = ("Hello world ".repeat(length / 12), TextStyle::default());
        (style.size, style.max_width) = (20.0, Some(1000.0));
        calls(bencher, |canvas| canvas.fill_text(&text, (640.0, 0.0), &style, Color::WHITE));
    }

    /// A 700 × 700 texture in each mode.
    #[divan::bench(args = Blend::ALL)]
    fn blend(bencher: Bencher, blend: Blend) {
        let texture = disc(700);
        calls(bencher, |canvas| {
            canvas.set_blend(blend);
            canvas.draw_texture(&texture, (3.0, 3.0));
        });
    }
}
