//! A node of each kind, and each effect, with wild settings.

use halfcart::prelude::*;

use crate::support::{Dice, patchwork};

#[derive(Clone, PartialEq)]
struct Blot(Vec2, f32);

impl Draw for Blot {
    fn size(&self) -> Vec2 {
        self.0
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.fill_circle(self.0 / 2.0, self.1, Color::RED);
    }

    fn margin(&self) -> f32 {
        self.1
    }
}

/// An effect that gives wild answers about itself.
#[derive(Clone, PartialEq)]
struct Liar([f32; 3]);

impl Effect for Liar {
    fn postrender(&self, canvas: &mut Canvas) {
        canvas.fill_rect(canvas.bounds(), Color::BLUE.with_alpha(0.5));
    }

    fn margin(&self) -> f32 {
        self.0[0].min(99.0)
    }

    fn rate(&self) -> f32 {
        self.0[1]
    }

    fn reach(&self) -> Option<f32> {
        Some(self.0[2])
    }
}

pub fn add_node(scene: &mut Scene, parent: AnyId, dice: &mut Dice) -> AnyId {
    let (art, Vec2 { x, y }, filter) = (patchwork(9, 9), dice.point(), dice.filter());
    let frame = if dice.one_in(2) { dice.rect() } else { Rect::new(0.0, 0.0, 9.0, 9.0) };
    match dice.below(12) {
        0 => scene.add_to(parent, Sprite::new(&art).frame(frame).filter(filter)).any(),
        1 => scene.add_to(parent, dice.shape()).any(),
        2 => scene.add_to(parent, label(dice)).any(),
        3 => scene.add_to(parent, animated(&art, dice).filter(filter)).any(),
        4 => {
            let mut tiling =
                TilingSprite::new(&art, x, y).frame(frame).velocity(dice.number(), dice.number());
            tiling.offset = dice.point();
            scene.add_to(parent, tiling.filter(filter)).any()
        }
        5 => {
            let mut panel = NineSlice::new(&art, x, y).frame(frame).filter(filter);
            (panel.borders, panel.tiled) = (Some([(); 4].map(|()| dice.whole())), dice.one_in(2));
            scene.add_to(parent, panel).any()
        }
        6 => scene.add_to(parent, emitter(&art, dice)).any(),
        7 => scene.add_to(parent, map(dice)).any(),
        8 => scene.add_to(parent, Node::new(Blot(vec2(x, y), dice.number()))).any(),
        9 => scene.add_to(parent, Button::new("Go").size(x, y).focused()).any(),
        10 => scene.add_to(parent, Gauge::new(x, y).value(dice.share()).radius(dice.number())).any(),
        _ => scene.add_to(parent, Group::new()).any(),
    }
}

fn label(dice: &mut Dice) -> Node<Label> {
    let span = Span::new(dice.count()..dice.count()).size(dice.number()).color(dice.color());
    let mut label = Label::new("a1 あ\tb").span(span).reveal(dice.count()).filter(dice.filter());
    label.style = dice.style();
    label.fill(dice.paint()).stroke(dice.paint(), dice.number())
}

fn animated(art: &Texture, dice: &mut Dice) -> Node<AnimatedSprite> {
    let frame = SheetFrame::new([1.0, 1.0, 4.0, 5.0]).pivot(dice.share(), dice.share()).seconds(dice.share());
    let frames = [frame.clone().rotated(), frame.trimmed(dice.point() / 9.0, dice.point() + 9.0)];
    let sheet = Sheet::new(art, frames).or_else(|_| Sheet::grid(art, 3, 3)).unwrap();
    let clip = match dice.below(3) {
        0 => Animation::new([0, 1, dice.count()]),
        1 => Animation::new(0..2).fps(dice.number()).ping_pong(),
        _ => Animation::timed([(1, dice.share()), (0, dice.share())]).repeat(dice.whole()),
    };
    let playing = sheet
        .clone()
        .with_animation("clip", clip)
        .and_then(|sheet| AnimatedSprite::new(&sheet).playing("clip"));
    let mut sprite = playing.unwrap_or_else(|_| AnimatedSprite::new(&sheet).showing(dice.count()));
    sprite.speed = dice.number();
    sprite.seek(dice.number().into());
    sprite
}

fn emitter(art: &Texture, dice: &mut Dice) -> Node<Emitter> {
    let mut emitter = match dice.below(3) {
        0 => Emitter::new(ParticleLook::Shape(dice.geometry())),
        1 => Emitter::glows(dice.number()),
        _ => Emitter::sprites(art),
    };
    // A million particles are slow to draw, so these stay few. The emitter's own tests reach its limit.
    (emitter.rate, emitter.life) = (dice.share().min(2.0), dice.number().min(9.0)..dice.number().min(9.0));
    (emitter.speed, emitter.size, emitter.spin) = (dice.range(), dice.share()..dice.share(), dice.range());
    (emitter.direction, emitter.spread, emitter.drag) = (dice.number(), dice.number(), dice.number());
    (emitter.area, emitter.gravity) = (dice.point(), dice.point());
    (emitter.end_size, emitter.end_opacity) = (dice.share(), dice.share());
    (emitter.face_travel, emitter.attached) = (dice.one_in(2), dice.one_in(2));
    emitter.burst_at(dice.point(), 3);
    emitter.colors([dice.color(), dice.color()]).seed(dice.whole()).warmed(dice.share())
}

pub fn map(dice: &mut Dice) -> Node<TileMap> {
    let art = patchwork(9, 9);
    let cut = Tileset::spaced_grid(&art, dice.whole(), dice.whole(), dice.whole(), dice.whole());
    let animated = cut.and_then(|tiles| tiles.with_animation(0, [(0, dice.share()), (1, dice.share())]));
    let mut tiles = animated.or_else(|_| Tileset::grid(&art, 3, 3)).unwrap();
    tiles.edit(1).unwrap().shapes.push(MapObject::new(ObjectShape::Polygon(vec![dice.point()]), dice.rect()));
    let mut object = MapObject::new(ObjectShape::Tile(Tile::new(1).turned()), dice.rect());
    (object.rotation, object.anchor, object.opacity) = (dice.number(), dice.point() / 20.0, dice.share());
    let content = match dice.below(4) {
        0 => LayerContent::Objects { objects: vec![object; 2], by_height: true },
        1 => LayerContent::Image { texture: art, repeat: BVec2::new(dice.one_in(2), dice.one_in(2)) },
        _ => LayerContent::Tiles((0..9).map(|_| (dice.cell(), Tile::new(dice.whole()))).collect()),
    };
    let mut layer = MapLayer::new("layer", content);
    (layer.offset, layer.opacity, layer.solidity) = (dice.point(), dice.share(), Solidity::Solid);
    let mut group = MapLayer::new("group", LayerContent::Group(vec![layer]));
    if dice.one_in(2) {
        group.parallax = dice.point() / 20.0;
    }
    let mut map = TileMap::new(&tiles).with_layer(group).filter(dice.filter());
    (map.cell_size, map.parallax_origin) = (dice.point(), dice.one_in(2).then(|| dice.point()));
    map
}

pub fn add_effect(effects: &mut Effects, dice: &mut Dice) {
    let ([a, b, c], share, color) = ([(); 3].map(|()| dice.number()), dice.share(), dice.color());
    match dice.below(18) {
        0 => effects.push(Shine::new(color, share)),
        1 => effects.push(Sweep::new(share).angle(a).width(b).softness(c).amount(dice.share())),
        2 => effects.push(Glow::new(color, a).strength(b)),
        3 => effects.push(Shadow::new((a, b), c)),
        4 => effects.push(Outline::new(color, a)),
        5 => effects
            .push(Glitch::new(dice.whole()).gaps(dice.whole()).seed(dice.whole()).rate(a).amount(share)),
        6 => effects.push(Slices::new(a).height(b).rate(c).amount(share).seed(dice.whole())),
        7 => effects.push(ChannelSplit::new((a, b))),
        8 => effects.push(Scanlines::new(share).spacing(a).thickness(dice.share()).offset(b)),
        9 => effects.push(Noise::new(share).size(a).rate(b).seed(dice.whole())),
        10 => effects.push(Pixelate::new(a)),
        11 => effects.push(Dissolve::new(share).size(a).edge(dice.share()).seed(dice.whole())),
        12 => effects.push(Wave::new(a, b).phase(c).speed(dice.number())),
        13 => effects
            .push(ColorMatrix::new().hue(a).contrast(b).sepia(share).matrix([[c, a, 0.0, b, share]; 4])),
        14 => effects.push(PaletteSwap::new([(Color::WHITE, color)]).tolerance(share).amount(dice.share())),
        15 => effects.push(Blur::new(a)),
        16 => effects.push(Mask::shape(dice.shape()).at(a, b).rotation(c).scale(share)),
        _ => effects.push(Liar([a, b, c])),
    }
}
