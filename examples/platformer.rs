//! Run to the flag, and gather coins on the way. Arrows or WASD run, Space jumps, and Down drops through a plank.
//!
//! The level is Tiled's and the fox is Aseprite's: save either while the game runs, and it changes.

use halfcart::prelude::*;

const GOLD: Color = Color::hex(0xffc933);
const INK: Color = Color::hex(0x241a3a);
const BODY: Vec2 = vec2(10.0, 15.0);
const RUN: f32 = 115.0;
const JUMP: f32 = 315.0;
const GRAVITY: f32 = 900.0;
/// A jump still counts this long after leaving a ledge, or before landing.
const GRACE: f32 = 0.1;

pub(crate) struct Game {
    map: Id<TileMap>,
    pub(crate) body: Rect,
    pub(crate) coins: usize,
    pub(crate) lives: usize,
    velocity: Vec2,
    is_grounded: bool,
    /// Where the fox comes back after a mishap.
    safe: Rect,
    /// These run while a jump is still allowed, and still wanted.
    footing: Timer,
    wish: Timer,
    stunned: Timer,
    fox: Id<AnimatedSprite>,
    dust: Id<Emitter>,
    sparks: Id<Emitter>,
    /// For a jump, a coin and a mishap.
    sounds: [Sound; 3],
}

fn main() -> Result {
    embed();
    App::new("Foxtrot").demo(demo).start(title)
}

pub(crate) fn embed() {
    halfcart::embed_assets!("$CARGO_MANIFEST_DIR/examples/assets/platformer");
}

fn world(frame: &mut Frame) -> Result<(Scene, Id<TileMap>)> {
    let mut scene = Scene::new(384, 216);
    let map = scene.add(frame.assets.get::<Node<TileMap>>("level.tmx")?);
    scene.set_background(scene[map].background);
    scene.camera.bounds = Some(scene[map].bounds());
    Ok((scene, map))
}

fn show(menu: Menu, mut backdrop: Scene) -> Screen {
    backdrop.add(Shape::rect(384.0, 216.0).fill(INK.with_alpha(0.45)).anchor(0.0, 0.0).fixed());
    menu.accent(GOLD).font(&Font::pixel()).show(backdrop)
}

pub(crate) fn title(frame: &mut Frame) -> Result<Screen> {
    let (mut scene, _) = world(frame)?;
    scene.camera.pan_to((1600.0, 132.0), 90.0);
    Ok(show(Menu::title("FOXTROT", play).detail("Arrows run, Space jumps"), scene))
}

fn result(frame: &mut Frame, heading: &'static str, detail: String, view: Vec2) {
    frame.transition(Transition::Fade(0.5));
    frame.replace(move |frame| {
        let (mut scene, _) = world(frame)?;
        scene.camera.position = view;
        Ok(show(Menu::result(heading, play).detail(detail), scene))
    });
}

fn play(frame: &mut Frame) -> Result<Screen> {
    frame.bind("jump", [Key::Space, Key::Z, Key::Up, Key::W, Key::PadSouth]);
    let (mut scene, map) = world(frame)?;
    let place = |name| {
        scene[map]
            .object(name)
            .map(MapObject::bounds)
            .ok_or_else(|| Error::new(format!("the level has no object called {name}")))
    };
    let (start, goal) = (place("start")?.min(), place("goal")?);
    let body = Rect::from_size(BODY).translated(start - BODY * vec2(0.5, 1.0));
    let total = touching(&scene[map], scene[map].bounds(), "coin").len();

    let fox = AnimatedSprite::new(&frame.assets.get("fox.aseprite")?).filter(Filter::Nearest);
    let fox = scene.add(fox.anchor(0.5, 0.95).at(start.x, start.y));
    let [dust, sparks] = [(Color::hex(0xffe3d0), 10.0..35.0), (GOLD, 40.0..90.0)].map(|(color, speed)| {
        let mut emitter = Emitter::rects(2.0, 2.0);
        (emitter.colors, emitter.speed, emitter.life) = (vec![color], speed, 0.2..0.45);
        scene.add(emitter)
    });
    let [score, hearts] = [(0.0, 8.0, GOLD), (1.0, 376.0, Color::hex(0xff5d73))].map(|(side, x, color)| {
        let label = Label::new("").font(&Font::pixel()).size(12.0).fill(color).stroke(INK, 2.0);
        scene.add(label.anchor(side, 0.0).at(x, 5.0).fixed())
    });
    (scene.camera.lag, scene.camera.offset) = (0.15, vec2(36.0, -24.0));
    scene.follow(fox);

    let square = |phase: f32| if phase.fract() < 0.5 { 0.1 } else { -0.1 };
    let sounds = [
        Sound::from_fn(0.14, move |t| square(t * (280.0 + 1500.0 * t)) * (1.0 - t / 0.14)),
        Sound::from_fn(0.25, move |t| square(t * if t < 0.06 { 1047.0 } else { 1568.0 }) * (1.0 - t / 0.25)),
        Sound::from_fn(0.4, move |t| square(t * (260.0 - 280.0 * t)) * (1.0 - t / 0.4)),
    ];
    let [footing, wish, stunned] = [Timer::default(); 3];
    let game = Game {
        map,
        body,
        coins: 0,
        lives: 3,
        velocity: Vec2::ZERO,
        is_grounded: true,
        safe: body,
        footing,
        wish,
        stunned,
        fox,
        dust,
        sparks,
        sounds,
    };

    Ok(Screen::with(scene, game, move |game, scene, frame| {
        if frame.rang(game.stunned) {
            (game.body, game.velocity) = (game.safe, Vec2::ZERO);
            scene[fox].effects.remove::<Glitch>();
        }
        if frame.remaining(game.stunned) == 0.0 {
            let tally = format!("{} of {total} coins in {:.1} seconds", game.coins, frame.time);
            if game.lives == 0 || game.body.overlaps(goal) {
                let heading = if game.lives == 0 { "GAME OVER" } else { "HOME!" };
                result(frame, heading, tally, scene.camera.position);
                return Ok(());
            }
            game.run_and_jump(scene, frame);
            game.touch_items(scene, frame)?;
        }
        scene[score].text = format!("★ {} / {total}", game.coins);
        scene[hearts].text = "♥".repeat(game.lives);
        if frame.pressed("pause") {
            frame.push(pause_screen);
        }
        game.pose(&mut scene[fox])
    }))
}

/// The cells under `area` that hold an item of this class.
fn touching(map: &TileMap, area: Rect, class: &str) -> Vec<IVec2> {
    let is_wanted = |tile| map.info(tile).is_some_and(|info| info.class == class);
    map.tiles_in("items", area)
        .into_iter()
        .filter(|&(_, tile)| is_wanted(tile))
        .map(|(cell, _)| cell)
        .collect()
}

impl Game {
    fn feet(&self) -> Vec2 {
        self.body.min() + BODY * vec2(0.5, 1.0)
    }

    fn run_and_jump(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let grip = if self.is_grounded { 1100.0 } else { 700.0 } * frame.dt;
        self.velocity.x += (frame.axis("x") * RUN - self.velocity.x).clamp(-grip, grip);
        if frame.pressed("jump") {
            self.wish = frame.timer(GRACE);
        }
        if frame.remaining(self.wish) > 0.0 && frame.remaining(self.footing) > 0.0 {
            (self.velocity.y, self.wish, self.footing) = (-JUMP, Timer::default(), Timer::default());
            frame.mixer.play(&self.sounds[0]);
        }
        // Letting go cuts a jump short.
        let weight = if self.velocity.y < 0.0 && !frame.held("jump") { 2.5 } else { 1.0 };
        self.velocity.y = (self.velocity.y + GRAVITY * weight * frame.dt).min(400.0);

        let (map, drops) = (&scene[self.map], frame.held("down"));
        let sweep = map.sweep_with(self.body, self.velocity * frame.dt, |_, _, usual| {
            if drops && usual == Solidity::OneWay { Solidity::Open } else { usual }
        });
        let has_landed = sweep.floor && !self.is_grounded;
        (self.body, self.velocity, self.is_grounded) = (sweep.rect, sweep.slide(self.velocity), sweep.floor);
        self.body.x = self.body.x.min(map.bounds().width - BODY.x).max(0.0);
        if sweep.floor {
            self.footing = frame.timer(GRACE);
            if touching(map, self.body.inflated(36.0), "hazard").is_empty() {
                self.safe = self.body;
            }
        }
        if has_landed {
            scene[self.dust].burst_at(self.feet(), 7);
        }
    }

    fn touch_items(&mut self, scene: &mut Scene, frame: &mut Frame) -> Result {
        for cell in touching(&scene[self.map], self.body, "coin") {
            scene[self.map].set_tile("items", cell, None)?;
            let center = scene[self.map].cell_box(cell).center();
            scene[self.sparks].burst_at(center, 10);
            self.coins += 1;
            frame.mixer.play(&self.sounds[1]);
        }
        // Only the head counts, so that a toe over the spikes is forgiven.
        let head = Rect::from_center(self.body.center() - vec2(0.0, 2.0), (2.0, 6.0));
        let has_fallen = self.body.y > scene[self.map].bounds().height;
        if has_fallen || !touching(&scene[self.map], head, "hazard").is_empty() {
            (self.lives, self.stunned) = (self.lives - 1, frame.timer(0.6));
            scene[self.fox].set_effect(Glitch::new(4).rate(20.0));
            scene.camera.shake(4.0, 0.3);
            frame.mixer.play(&self.sounds[2]);
        }
        Ok(())
    }

    fn pose(&self, fox: &mut Node<AnimatedSprite>) -> Result {
        fox.position = self.feet();
        if self.velocity.x != 0.0 {
            fox.scale.x = self.velocity.x.signum();
        }
        fox.play(match (self.is_grounded, self.velocity) {
            (true, Vec2 { x: 0.0, .. }) => "idle",
            (true, _) => "run",
            (false, Vec2 { y: ..0.0, .. }) => "jump",
            (false, _) => "fall",
        })
    }
}

/// Runs right, and jumps at walls, water and spikes.
pub(crate) fn demo(player: &mut Player) {
    let Some(game) = player.state::<Game>() else {
        if player.tick() == 60 {
            player.tap(Key::Enter);
        }
        return;
    };
    let (map, ahead) = (&player.scene()[game.map], game.body.translated((12.0, 0.0)));
    let is_blocked = map.sweep(game.body, (20.0, 0.0)).right;
    let is_unsafe = !map.sweep(ahead, (0.0, 80.0)).floor || !touching(map, ahead, "hazard").is_empty();
    let is_rising = game.velocity.y < 0.0;
    let jumps = is_rising || game.is_grounded && (is_blocked || is_unsafe);
    player.set_held(Key::Right, true).set_held(Key::Space, jumps);
}
