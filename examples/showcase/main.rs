//! A title screen. The logo shines once a second, and any key or click half-inserts the cartridge.

mod art;

use art::Cell;
use halfcart::prelude::*;

const INK: Color = Color::hex(0x1b1033);
const ZOOM: f32 = 4.0;
const TILE: f32 = art::CELL * ZOOM;
const GROUND: f32 = 440.0;

fn main() -> Result {
    let demo = |player: &mut Player| {
        if matches!(player.tick() % 300, 150 | 255) {
            player.tap(Key::Space);
        }
    };
    App::new("halfcart").demo(demo).or_record("showcase.gif", 5.0).start(title)
}

fn title(_: &mut Frame) -> Result<Screen> {
    let mut scene = Scene::new(960, 540);
    let sheet = art::sheet()?;
    add_dusk(&mut scene);
    add_ground(&mut scene, &sheet);
    let actors = add_actors(&mut scene, &sheet);

    let cartridge = add_cartridge(&mut scene);
    scene.add(Shape::rect(144.0, 28.0).fill(Color::hex(0x4b3f8f)).stroke(INK, 8.0).at(160.0, 186.0));
    let lamp = scene.add(Shape::rect(16.0, 8.0).at(208.0, 186.0));

    let stops = [(0.0, Color::hex(0xffe66b)), (0.5, Color::hex(0xffa04d)), (1.0, Color::hex(0xff4f9a))];
    let logo = text("halfcart", 144.0).fill(Gradient::linear((0.0, -50.0), (0.0, 60.0), stops));
    let logo = scene.add(logo.stroke(INK, 16.0).at(570.0, 130.0));
    scene.add(
        text("Small games · 小さなゲーム · 작은 게임", 24.0).fill(Color::hex(0xf3d9ff)).at(480.0, 232.0),
    );
    let timer = scene.add(text("", 48.0).stroke(INK, 8.0).at(480.0, 296.0));
    scene[timer].tabular_digits = true;
    scene.add(Shape::rect(960.0, 44.0).fill(INK).at(480.0, 518.0));
    let prompt = scene.add(text("", 24.0).at(480.0, 518.0));

    let mut is_loose = false;
    Ok(Screen::new(scene, move |scene, frame| {
        if Key::ALL.iter().any(|&key| frame.pressed(key) && key != Key::F12) {
            is_loose = !is_loose;
            // As hooks, on what the labels have just drawn; and on a texture, for every sprite of it.
            scene[logo].toggle_effect(Glitch::new(24).rate(4.0));
            scene[timer].toggle_effect(Glitch::new(12));
            if is_loose {
                sheet.glitch(Glitch::new(4).seed(frame.rng.range(1..9999)))
            } else {
                sheet.restore()
            }
            let (y, tilt) = if is_loose { (108.0, -10.0) } else { (140.0, 0.0) };
            let slide =
                Tween::new().to(Prop::Y(y), 0.2).ease(Ease::OutBack).and().to(Prop::Rotation(tilt), 0.2);
            scene.tween(cartridge, slide);
        }
        scene[logo].set_effect(Shine::white(Ease::InCubic.apply(1.0 - frame.time.fract())));
        scene[timer].text = format!("タイム {:05.2}", frame.time);
        scene[lamp].fill = Color::hex(if is_loose { 0xff4060 } else { 0x5fe0a8 }).into();
        let advice = if is_loose { "push it back in" } else { "half-insert the cartridge" };
        scene[prompt].text = format!("Press a key or click to {advice}");

        for &(id, (column, row), speed) in &actors {
            scene[id].frame = Some(art::area((column + (frame.time * 5.0) as u32 % 2, row)));
            scene[id].position.x =
                (scene[id].position.x + speed * frame.dt + TILE) % (960.0 + 2.0 * TILE) - TILE;
        }
    }))
}

fn text(text: &str, size: f32) -> Node<Label> {
    Label::new(text).font(&Font::pixel()).size(size)
}

fn sprite(sheet: &Texture, cell: Cell) -> Node<Sprite> {
    Sprite::new(sheet).frame(art::area(cell)).filter(Filter::Nearest).scale(ZOOM)
}

/// The sky, its stars, the sun and two ranges of hills.
fn add_dusk(scene: &mut Scene) {
    let mut rng = Random::new(3);
    let sky = [(0.0, 0x120c33), (0.45, 0x432371), (0.78, 0xc2458a), (1.0, 0xffa572)];
    let sky = Gradient::linear((0.0, 0.0), (0.0, 420.0), sky.map(|(at, rgb)| (at, Color::hex(rgb))));
    scene.add(Shape::rect(960.0, 540.0).anchor(0.0, 0.0).fill(sky));
    for _ in 0..70 {
        let side = rng.range(1..=2) as f32 * 2.0;
        let star = Shape::rect(side, side).at(rng.range(0..960) as f32, rng.range(0..260) as f32);
        let star = scene.add(star.opacity(0.8));
        scene.tween(star, Tween::new().to(Prop::Opacity(0.1), 1.25).delay(rng.range(-2.5..0.0)).ping_pong());
    }
    let glow = [(0.0, Color::hex(0xffd9a0).with_alpha(0.6)), (1.0, Color::hex(0xff8a80).with_alpha(0.0))];
    scene.add(Shape::circle(170.0).fill(Gradient::radial((0.0, 0.0), 170.0, glow)).at(790.0, 370.0));
    scene.add(Shape::circle(56.0).fill(Color::hex(0xffeab8)).at(790.0, 370.0));
    for (heights, step, rgb) in [(340.0..400.0, 80, 0x7a3585), (385.0..425.0, 60, 0x47246b)] {
        let ridge = (0..=960).step_by(step).map(|x| (x as f32, rng.range(heights.clone())));
        scene.add(
            Shape::path(Path::through(ridge.chain([(960.0, 540.0), (0.0, 540.0)]))).fill(Color::hex(rgb)),
        );
    }
}

fn add_cartridge(scene: &mut Scene) -> Id<Group> {
    let cartridge = scene.add(Group::new().at(160.0, 140.0));
    let mut part = |width, height, rgb, x, y, edge| {
        scene.add_to(cartridge, Shape::rect(width, height).fill(Color::hex(rgb)).stroke(INK, edge).at(x, y));
    };
    part(80.0, 24.0, 0xffdb5e, 0.0, 48.0, 8.0);
    part(104.0, 88.0, 0xb4b8e8, 0.0, -4.0, 8.0);
    part(56.0, 56.0, 0xff6b9d, 14.0, -12.0, 4.0);
    for step in [0.0, 1.0, 2.0, 3.0, 4.0] {
        part(20.0, 4.0, 0x6f6aa8, -34.0, step * 14.0 - 34.0, 0.0);
        part(4.0, 12.0, 0xb5732a, step * 14.0 - 28.0, 50.0, 0.0);
    }
    scene.add_to(cartridge, Shape::star(21.0, 5).fill(Color::hex(0xffe66b)).at(14.0, -10.0));
    cartridge
}

fn add_ground(scene: &mut Scene, sheet: &Texture) {
    for column in 0..20 {
        let plant = [(1, art::FLOWERS), (4, art::MUSHROOM)].into_iter().find(|plant| column % 6 == plant.0);
        for (cell, row) in
            [(art::GRASS, 0.0), (art::SOIL, 1.0)].into_iter().chain(plant.map(|(_, cell)| (cell, -1.0)))
        {
            scene.add(sprite(sheet, cell).anchor(0.0, 0.0).at(column as f32 * TILE, GROUND + row * TILE));
        }
    }
}

/// Returns each animated sprite, with its first cell and its speed.
fn add_actors(scene: &mut Scene, sheet: &Texture) -> Vec<(Id<Sprite>, Cell, f32)> {
    let coins = [110.0, 170.0, 230.0].map(|x| (art::COIN, x, 100.0, 0.0));
    let parade = [
        (art::CAT, 420.0, 0.0),
        (art::SLIME, 335.0, 0.0),
        (art::SLIME, 270.0, 0.0),
        (art::GHOST, 180.0, 26.0),
    ];
    let cast = coins.into_iter().chain(parade.map(|(cell, x, height)| (cell, x, height, 60.0)));
    let actors = cast.map(|(cell, x, height, speed)| {
        let id = scene.add(sprite(sheet, cell).anchor(0.5, 1.0).at(x, GROUND - height));
        if height > 0.0 {
            let bob = Tween::new().by(Prop::Y(-12.0), 0.625).ease(Ease::InOutSine);
            scene.tween(id, bob.delay(-x / 200.0).ping_pong());
        }
        (id, cell, speed)
    });
    actors.collect()
}
