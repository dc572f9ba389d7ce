//! Tap 1 to 25 in order, against the clock. A wrong tap knocks the cartridge loose.

use halfcart::prelude::*;

pub(crate) const LIMIT: f32 = 60.0;
const MINT: Color = Color::hex(0x5eead4);
const PALE: Color = Color::hex(0xa5b0e0);

pub(crate) struct Game {
    /// The tiles that are left, lowest number last.
    pub(crate) tiles: Vec<Id<Button>>,
    pub(crate) glitch: Timer,
}

fn main() -> Result {
    App::new("Numbers").demo(demo).start(title)
}

pub(crate) fn title(frame: &mut Frame) -> Result<Screen> {
    let best = frame.load_or_default::<Option<f32>>("best");
    let record = best.map(|best| format!("\nBest time {best:.2}")).unwrap_or_default();
    let menu =
        Menu::title("NUMBERS", play).detail(format!("Tap 1 to 25 in order, as fast as you can{record}"));
    Ok(menu.accent(MINT).show(backdrop(&mut frame.rng)))
}

/// Faint numbers that drift for ever.
fn backdrop(rng: &mut Random) -> Scene {
    let mut scene = Scene::new(960, 540);
    let stops = [(0.0, Color::hex(0x2a2566)), (1.0, Color::hex(0x0d0f26))];
    scene.add(Shape::rect(960.0, 540.0).fill(Gradient::radial((0.0, -120.0), 680.0, stops)).at(480.0, 270.0));
    for number in 0..24 {
        let place = vec2((number % 6) as f32 * 170.0 + 55.0, (number / 6) as f32 * 140.0 + 60.0);
        let label = Label::new((number * 7 % 25 + 1).to_string()).size(rng.range(40.0..100.0)).fill(PALE);
        let id =
            scene.add(label.at(place.x, place.y).rotation(rng.range(-25.0..25.0)).opacity(0.06).cached());
        let drift = Prop::Position(rng.range(-40.0..40.0), rng.range(-40.0..40.0));
        scene.tween(id, Tween::new().by(drift, rng.range(2.0..5.0)).ease(Ease::InOutSine).ping_pong());
    }
    scene
}

fn play(frame: &mut Frame) -> Result<Screen> {
    let mut scene = backdrop(&mut frame.rng);
    let panel = scene.add(Group::new().at(205.0, 0.0));
    let mut show =
        |text, size, color, y| scene.add_to(panel, Label::new(text).size(size).fill(color).at(0.0, y));
    show("NEXT", 24.0, PALE, 90.0);
    show("TIME", 24.0, PALE, 322.0);
    let (next, clock) = (show("", 150.0, MINT, 186.0), show("", 72.0, Color::WHITE, 380.0));
    scene[clock].tabular_digits = true;
    let gauge = scene.add_to(panel, Gauge::new(240.0, 12.0).color(MINT).at(0.0, 446.0));

    let board = scene.add(Group::new().at(660.0, 270.0));
    let mut places: Vec<i32> = (0..25).collect();
    frame.rng.shuffle(&mut places);
    let tiles = (1..=25).rev().zip(places).map(|(number, place)| {
        let color = Color::hsl(frame.rng.range(215.0..330.0), 0.62, 0.52);
        scene.add_to(board, Button::new(number.to_string()).size(88.0, 88.0).color(color).z(place))
    });
    let game = Game { tiles: tiles.collect(), glitch: Timer::default() };
    Grid::new(5, 10.0).arrange(&mut scene, board);

    let ping = Sound::from_fn(0.3, |t| (t * 2200.0).sin() * (-18.0 * t).exp() * 0.4);
    let buzz = Sound::from_fn(0.4, |t| ((t * 70.0).fract() - (t * 93.0).fract()) * (0.4 - t));
    Ok(Screen::with(scene, game, move |game, scene, frame| {
        match game.tiles.iter().position(|&tile| frame.pressed(tile)) {
            Some(index) if index + 1 == game.tiles.len() => {
                let tile = game.tiles.remove(index);
                (scene[tile].pickable, scene[tile].color) = (false, MINT);
                let pop = Tween::new().to(Prop::Scale(1.3), 0.25).and().to(Prop::Opacity(0.0), 0.25);
                scene.tween(tile, pop.remove());
                frame.mixer.play(&ping.pitch(2_f32.powf((24 - index) as f32 / 12.0)));
            }
            Some(_) => {
                game.glitch = frame.timer(0.8);
                for part in [board, panel] {
                    scene[part].set_effect(Glitch::new(22).rate(15.0));
                }
                frame.mixer.play(&buzz);
            }
            None => {}
        }
        if frame.rang(game.glitch) {
            [board, panel].into_iter().for_each(|part| scene[part].effects.clear());
        }
        scene[next].text = (26 - game.tiles.len().max(1)).to_string();
        scene[clock].text = format!("{:.2}", frame.time);
        scene[gauge].value = 1.0 - frame.time / LIMIT;

        let (time, left) = (frame.time, game.tiles.len());
        if left == 0 || time >= LIMIT {
            frame.transition(Transition::Fade(0.4));
            frame.replace(move |frame| result(frame, time, left));
        } else if frame.pressed("pause") {
            frame.push(|_| Ok(Menu::pause().accent(MINT).show(Scene::new(960, 540))));
        }
    }))
}

fn result(frame: &mut Frame, time: f32, left: usize) -> Result<Screen> {
    let menu = match frame.load_or_default::<Option<f32>>("best") {
        _ if left > 0 => Menu::result("TIME UP", play).detail(format!("{left} to go")),
        Some(best) if best <= time => {
            Menu::result("CLEAR", play).detail(format!("{time:.2}\nBest {best:.2}"))
        }
        _ => {
            frame.save("best", &Some(time))?;
            Menu::result("NEW RECORD", play).detail(format!("{time:.2} seconds"))
        }
    };
    Ok(menu.accent(MINT).button("Title", |frame| frame.replace(title)).show(backdrop(&mut frame.rng)))
}

/// Plays a recording: briskly, with one slip.
pub(crate) fn demo(player: &mut Player) {
    let tick = player.tick();
    match player.state::<Game>().map(|game| game.tiles.clone()).as_deref() {
        None if tick == 30 => _ = player.tap(Key::Enter),
        Some([wrong, ..]) if tick == 150 => _ = player.click(*wrong),
        Some([.., next]) if tick.is_multiple_of(12) && tick > 50 && !(150..200).contains(&tick) => {
            _ = player.click(*next)
        }
        _ => {}
    }
}
