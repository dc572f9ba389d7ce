//! A scrolling shooter. The arrows fly, Z or Space fires, gems widen your fire, and Escape pauses.

use halfcart::prelude::*;

const ROOM: Rect = Rect::new(24.0, 24.0, 912.0, 492.0);
const SHIP_SPEED: f32 = 340.0;
const ORB_SPEED: f32 = 200.0;
const BOSS_TIME: f32 = 38.0;
const PINK: Color = Color::hex(0xff5c9a);
const AQUA: Color = Color::hex(0x5effd9);
const FIRE: [Color; 4] = [Color::WHITE, Color::hex(0xffd23f), Color::hex(0xff5a2e), Color::hex(0x8a1f73)];

/// A kind of enemy. It fires a `fan` of so many orbs, so many degrees apart.
struct Breed {
    name: &'static str,
    health: u32,
    size: f32,
    speed: f32,
    sway: f32,
    fan: (u32, f32),
}

#[rustfmt::skip]
const BREEDS: [Breed; 4] = [
    Breed { name: "dart",  health: 1,   size: 20.0, speed: 270.0, sway: 110.0, fan: (0, 0.0) },
    Breed { name: "rotor", health: 6,   size: 26.0, speed: 130.0, sway: 70.0,  fan: (1, 0.0) },
    Breed { name: "tank",  health: 26,  size: 32.0, speed: 70.0,  sway: 20.0,  fan: (5, 16.0) },
    Breed { name: "boss",  health: 420, size: 76.0, speed: 130.0, sway: 240.0, fan: (24, 15.0) },
];

#[derive(Clone, Copy)]
struct Enemy {
    id: Id<AnimatedSprite>,
    breed: &'static Breed,
    health: u32,
}

/// Things of one kind that fly in straight lines.
struct Flock {
    layer: Id<Group>,
    model: Node<AnimatedSprite>,
    speed: f32,
}

struct Game {
    ships: Sheet,
    boss: Sheet,
    zap: Sound,
    boom: Sound,
    chime: Sound,
    ship: Id<AnimatedSprite>,
    enemies: Vec<Enemy>,
    shots: Flock,
    orbs: Flock,
    gems: Flock,
    blasts: [Id<Emitter>; 2],
    hearts: Vec<Id<Shape>>,
    score_label: Id<Label>,
    gauge: Id<Gauge>,
    score: u32,
    power: u32,
    shield: Timer,
    ending: Option<Timer>,
}

fn main() -> Result {
    App::new("Dusk Runner").demo(autopilot).start(title)
}

pub(crate) fn title(frame: &mut Frame) -> Result<Screen> {
    frame.bind("fire", [Key::Z, Key::Space, Key::PadSouth]);
    frame.mixer.play_music(&Sound::from_bytes(include_bytes!("assets/shooter/theme.ogg"))?, 1.0);
    let best: u32 = frame.load_or_default("best");
    let help = format!("Arrows fly  ·  Z fires  ·  Esc pauses\nHigh score {best}");
    Ok(Menu::title("DUSK RUNNER", play).detail(help).accent(AQUA).show(landscape()?))
}

fn result(frame: &mut Frame, heading: &str, score: u32) -> Result<Screen> {
    let best = score.max(frame.load_or_default("best"));
    frame.save("best", &best)?;
    frame.mixer.set_pitch(Channel::Music, 1.0, 0.5);
    let record = if score == best { "A new high score!".into() } else { format!("High score {best}") };
    let menu = Menu::result(heading, play).detail(format!("Score {score}\n{record}")).accent(AQUA);
    Ok(menu.button("Title", |frame| frame.replace(title)).show(landscape()?))
}

fn landscape() -> Result<Scene> {
    let mut scene = Scene::new(960, 540);
    let sky = Texture::from_bytes(include_bytes!("assets/shooter/sky.png"))?;
    let ridges = Texture::from_bytes(include_bytes!("assets/shooter/ridges.png"))?;
    scene.add(Sprite::new(&sky).at(480.0, 270.0).parallax(0.3, 0.3));
    for (row, y, speed) in [(0.0, 450.0, 30.0), (180.0, 490.0, 60.0), (360.0, 540.0, 180.0)] {
        let ridge = TilingSprite::new(&ridges, 1020.0, 180.0).frame([0.0, row, 960.0, 180.0]);
        scene.add(ridge.velocity(-speed, 0.0).at(480.0, y));
    }
    let wind = Emitter::rects(40.0, 1.0).rate(14.0).aim(180.0, 0.0).speed(400.0..900.0).life(2.5..2.5);
    scene.add(wind.area(0.0, 540.0).size(0.4..1.4).warmed(3.0).opacity(0.3).at(990.0, 270.0));
    Ok(scene)
}

fn play(_: &mut Frame) -> Result<Screen> {
    let mut scene = landscape()?;
    let sheet = |png, side, names| Sheet::rows(&Texture::from_bytes(png)?, side, side, names);
    let ships = sheet(include_bytes!("assets/shooter/ships.png"), 80, &["hero", "dart", "rotor", "tank"])?;
    let lights = sheet(include_bytes!("assets/shooter/lights.png"), 48, &["shot", "orb", "gem"])?;
    let mut flock = |name, radius, speed| -> Result<Flock> {
        let model = AnimatedSprite::new(&lights).playing(name)?.hitbox(Hitbox::circle(radius));
        Ok(Flock { layer: scene.add(Group::new().z(3)), model, speed })
    };
    let (gems, shots) = (flock("gem", 44.0, 190.0)?, flock("shot", 6.0, 1000.0)?);
    let orbs = flock("orb", 6.0, ORB_SPEED)?;
    let ship = AnimatedSprite::new(&ships).playing("hero")?.hitbox(Hitbox::circle(6.0));
    let ship = scene.add(ship.at(140.0, 270.0).z(1));
    let jet = Emitter::glows(9.0).rate(90.0).aim(180.0, 8.0).speed(260.0..340.0).life(0.2..0.4).end_size(0.3);
    scene.add_to(ship, jet.colors([AQUA, Color::BLUE]).blend(Blend::Lighter).at(-30.0, 0.0));
    let flames = Emitter::glows(26.0).speed(20.0..190.0).size(0.5..1.5).life(0.25..0.7);
    let sparks = Emitter::rects(14.0, 2.0).speed(200.0..700.0).face_travel().end_size(0.2);
    let hud = scene.add(Group::new().fixed().z(9));
    let game = Game {
        ships,
        boss: sheet(include_bytes!("assets/shooter/boss.png"), 256, &["boss"])?,
        zap: Sound::from_bytes(include_bytes!("assets/shooter/zap.wav"))?,
        boom: Sound::from_bytes(include_bytes!("assets/shooter/boom.wav"))?,
        chime: Sound::from_bytes(include_bytes!("assets/shooter/chime.wav"))?,
        ship,
        enemies: Vec::new(),
        shots,
        orbs,
        gems,
        blasts: [flames, sparks].map(|e| scene.add(e.drag(4.0).colors(FIRE).blend(Blend::Lighter).z(2))),
        hearts: [36.0, 70.0, 104.0]
            .map(|x| scene.add_to(hud, Shape::heart(13.0).fill(PINK).at(x, 34.0)))
            .into(),
        score_label: scene.add_to(hud, Label::new("").size(30.0).anchor(1.0, 0.5).at(938.0, 32.0)),
        gauge: scene.add_to(hud, Gauge::new(420.0, 12.0).color(PINK).at(480.0, 34.0).visible(false)),
        score: 0,
        power: 0,
        shield: Timer::default(),
        ending: None,
    };
    Ok(Screen::with(scene, game, Game::update))
}

impl Flock {
    /// Sends off a fan of `count`, `gap` degrees apart. Each is removed once it has crossed the screen.
    fn launch(&self, scene: &mut Scene, from: Vec2, aim: f32, (count, gap): (u32, f32)) {
        for degrees in (0..count).map(|i| aim + gap * (i as f32 - (count - 1) as f32 / 2.0)) {
            let id = scene.add_to(self.layer, self.model.clone().at(from.x, from.y).rotation(degrees));
            let way = Vec2::from_angle(degrees.to_radians()) * 1000.0;
            scene.tween(id, Tween::new().by(Prop::Position(way.x, way.y), 1000.0 / self.speed).remove());
        }
    }
}

impl Game {
    fn update(&mut self, scene: &mut Scene, frame: &mut Frame) -> Result {
        if self.ending.is_none() {
            self.enemies.retain(|enemy| scene.contains(enemy.id));
            self.fly(scene, frame);
            self.send_waves(scene, frame)?;
            self.attack(scene, frame);
            self.take_hits(scene, frame);
            self.land_shots(scene, frame);
            scene[self.score_label].text = format!("{:06}", self.score);
        }
        if self.ending.is_some_and(|ending| frame.rang(ending)) {
            let (score, heading) = (self.score, if self.hearts.is_empty() { "GAME OVER" } else { "CLEAR!" });
            frame.transition(Transition::Glitch(0.5));
            frame.replace(move |frame| result(frame, heading, score));
        } else if frame.pressed("pause") {
            frame.push(|_| Ok(Menu::pause().accent(AQUA).show(Scene::new(960, 540))));
        }
        Ok(())
    }

    fn fly(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let ship = &mut scene[self.ship];
        ship.position =
            (ship.position + frame.direction() * SHIP_SPEED * frame.dt).clamp(ROOM.min(), ROOM.max());
        ship.rotation += (frame.axis("y") * 12.0 - ship.rotation) * 0.2;
        ship.set_effect(Shine::white(frame.remaining(self.shield) * 3.0 % 1.0));
        let nose = ship.position + vec2(30.0, 0.0);
        if frame.held("fire") && frame.every(0.1) {
            self.shots.launch(scene, nose, 0.0, (1 + (self.power / 3).min(4), 4.0));
            frame.mixer.play(&self.zap.pitch(frame.rng.range(0.9..1.1)));
        }
        let gems = scene.children(self.gems.layer);
        for (gem, _) in scene.overlaps(&gems, [self.ship]) {
            scene.remove(gems[gem]);
            (self.power, self.score) = (self.power + 1, self.score + 250);
            frame.mixer.play(&self.chime);
        }
    }

    fn send_waves(&mut self, scene: &mut Scene, frame: &mut Frame) -> Result {
        let [dart, rotor, tank, boss] = &BREEDS;
        let waves = [(dart, 6, 0.3, 2.6), (rotor, 2, 3.0, 4.0), (tank, 1, 11.0, 5.0), (dart, 8, 19.0, 3.4)];
        for (breed, count, start, period) in waves {
            if frame.after(start) || (start..BOSS_TIME - 5.0).contains(&frame.time) && frame.every(period) {
                let y = frame.rng.range(110.0..430.0);
                (0..count)
                    .try_for_each(|rank| self.enlist(scene, breed, rank as f32 * breed.size * 2.8, y))?;
            }
        }
        if frame.after(BOSS_TIME - 2.0) {
            let warning = Label::new("WARNING").size(84.0).fill(PINK).effect(Glitch::new(12).rate(12.0));
            let warning = scene.add(warning.at(480.0, 270.0).fixed().z(9));
            let steady = Tween::new().wait(0.4).call(|label: &mut Node<Label>| label.effects.clear());
            scene.tween(warning, steady.wait(1.2).to(Prop::ScaleXy(3.0, 0.0), 0.2).remove());
            frame.mixer.set_pitch(Channel::Music, 1.125, 2.0);
        } else if frame.after(BOSS_TIME) {
            scene[self.gauge].visible = true;
            self.enlist(scene, boss, 80.0, 270.0)?;
        }
        Ok(())
    }

    fn enlist(&mut self, scene: &mut Scene, breed: &'static Breed, behind: f32, y: f32) -> Result {
        let (sheet, goal) = if breed.name == "boss" { (&self.boss, 800.0) } else { (&self.ships, -60.0) };
        let enemy = AnimatedSprite::new(sheet).playing(breed.name)?.hitbox(Hitbox::circle(breed.size));
        let id = scene.add(enemy.at(1010.0 + behind, y - breed.sway / 2.0));
        let approach = Tween::new().to(Prop::X(goal), (1010.0 + behind - goal) / breed.speed);
        scene.tween(id, if goal < 0.0 { approach.remove() } else { approach.ease(Ease::OutQuad) });
        let sway = Tween::new().by(Prop::Y(breed.sway), breed.size / 25.0).ease(Ease::InOutSine);
        scene.tween(id, sway.ping_pong().forever().delay(behind / breed.speed));
        self.enemies.push(Enemy { id, breed, health: breed.health });
        Ok(())
    }

    fn attack(&self, scene: &mut Scene, frame: &Frame) {
        for &Enemy { id, breed, health } in &self.enemies {
            let at = scene[id].position;
            if frame.every(1.0 + breed.size / 150.0) && (240.0..950.0).contains(&at.x) {
                let aim = (scene[self.ship].position - at).to_angle().to_degrees();
                self.orbs.launch(scene, at, aim, breed.fan);
            }
            if breed.name == "boss" {
                scene[self.gauge].value = health as f32 / breed.health as f32;
                if health < breed.health * 2 / 3 && frame.every(0.15) {
                    self.orbs.launch(scene, at, frame.time * 50.0, (4, 90.0));
                }
            }
        }
    }

    fn take_hits(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let threats = self.enemies.iter().map(|enemy| enemy.id.any()).chain([self.orbs.layer.any()]);
        let is_hit = frame.remaining(self.shield) == 0.0 && !scene.overlaps([self.ship], threats).is_empty();
        if is_hit && let Some(heart) = self.hearts.pop() {
            scene.tween(heart, Tween::new().to(Prop::Scale(3.0), 0.4).and().to(Prop::Opacity(0.0), 0.4));
            (self.shield, self.power) = (frame.timer(2.0), self.power.saturating_sub(3));
            self.explode(scene, frame, self.ship, 44.0);
            if self.hearts.is_empty() {
                scene.remove(self.ship);
                self.finish(scene, frame);
            }
        }
    }

    fn land_shots(&mut self, scene: &mut Scene, frame: &mut Frame) {
        let shots = scene.children(self.shots.layer);
        for (shot, index) in scene.overlaps(&shots, self.enemies.iter().map(|enemy| enemy.id)) {
            let Enemy { id, breed, health } = self.enemies[index];
            let Some(at) = scene.get(shots[shot]).map(|shot| shot.position) else { continue };
            if health == 0 || at.x > 970.0 {
                continue;
            }
            scene.remove(shots[shot]);
            scene[self.blasts[1]].burst_at(at, 2);
            scene[id].set_effect(Shine::white(20.0 / breed.size));
            scene.tween(id, Tween::new().effect(|shine: &mut Shine| &mut shine.amount, 0.0, 0.08));
            self.enemies[index].health -= 1;
            if health == 1 {
                self.score += 50 + 50 * breed.health;
                self.explode(scene, frame, id, breed.size);
                scene.remove(id);
                if breed.name == "boss" {
                    self.score += 2000 * self.hearts.len() as u32;
                    self.finish(scene, frame);
                } else if breed.health > 1 || frame.rng.chance(0.15) {
                    self.gems.launch(scene, at, 180.0, (1, 0.0));
                }
            }
        }
    }

    fn explode(&self, scene: &mut Scene, frame: &mut Frame, id: Id<AnimatedSprite>, size: f32) {
        let at = scene[id].position;
        self.blasts.iter().for_each(|&blast| scene[blast].burst_at(at, (size * size / 25.0) as usize));
        let wave = scene.add(Shape::circle(size).fill(Paint::None).stroke(FIRE[1], 1.5).at(at.x, at.y));
        let spread = Tween::new().to(Prop::Scale(size / 8.0), 0.5).ease(Ease::OutCubic);
        scene.tween(wave, spread.and().to(Prop::Opacity(0.0), 0.4).remove());
        scene.camera.shake((size - 18.0) / 3.0, 0.35);
        frame.mixer.play(&self.boom.pitch(30.0 / size).pan(at.x / 960.0 - 0.5));
    }

    /// Lets the last explosion play out in slow motion.
    fn finish(&mut self, scene: &mut Scene, frame: &mut Frame) {
        scene.tween(self.orbs.layer, Tween::new().to(Prop::Opacity(0.0), 0.3));
        scene[self.gauge].visible = false;
        frame.set_time_scale(0.4);
        self.ending = Some(frame.timer(0.8));
    }
}

/// Plays the demo. It tries each way to fly, and takes the one that is safest and nearest to a target.
pub(crate) fn autopilot(player: &mut Player) {
    player.set_held(Key::Enter, player.time() % 3.0 > 0.8);
    let Some(game) = player.state::<Game>().filter(|game| game.ending.is_none()) else { return };
    let (scene, at) = (player.scene(), player.scene()[game.ship].position);
    let (mut threats, mut goal) = (Vec::new(), vec2(170.0, 270.0));
    for orb in scene.children(game.orbs.layer).into_iter().map(|id| &scene[id]) {
        threats.push((orb.position, Vec2::from_angle(orb.rotation.to_radians()) * ORB_SPEED, 36.0));
    }
    for (enemy, breed) in game.enemies.iter().rev().filter_map(|e| Some((scene.get(e.id)?, e.breed))) {
        threats.push((enemy.position, vec2(-breed.speed, 0.0), breed.size + 46.0));
        goal.y = if enemy.position.x > at.x + 120.0 { enemy.position.y } else { goal.y };
    }
    let cost = |way: &Vec2| {
        let after = |time: f32| at + way.normalize_or_zero() * SHIP_SPEED * time.min(0.15);
        let depth =
            |t| threats.iter().map(move |&(p, v, size)| (size - after(t).distance(p + v * t)).max(0.0));
        let danger: f32 = [0.04, 0.12, 0.2, 0.3].into_iter().flat_map(depth).map(|d| d * d).sum();
        (danger + after(0.1).distance(goal) + 20.0 * way.length()) as u32
    };
    let way = (0..9).map(|i| vec2((i % 3) as f32, (i / 3) as f32) - 1.0).min_by_key(cost).unwrap_or_default();
    player.set_held(Key::Left, way.x < 0.0).set_held(Key::Right, way.x > 0.0).press(Key::Z);
    player.set_held(Key::Up, way.y < 0.0).set_held(Key::Down, way.y > 0.0);
}
