use halfcart::prelude::*;

use crate::support::{distance, ink, patchwork, picture_of, pixel};

fn draw(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Pixmap {
    let mut pixmap = Pixmap::new(width, height).unwrap();
    draw(&mut Canvas::new(&mut pixmap));
    pixmap
}

#[test]
fn it_draws_what_the_same_nodes_do() {
    let (art, style) = (patchwork(16, 16), TextStyle::default());
    let turned = |paint: &dyn Fn(&mut Canvas)| {
        draw(101, 90, |canvas| {
            canvas.translate((50.0, 40.0));
            canvas.rotate(30.0);
            canvas.scale(2.0, 2.0);
            canvas.set_opacity(0.5);
            paint(canvas);
        })
    };
    fn node(node: Node<impl Kind>) -> Pixmap {
        picture_of(101, 90, node.at(50.0, 40.0).rotation(30.0).scale(2.0).opacity(0.5))
    }
    let path = Path::from_svg("M-9 0 Q0 -20 9 0 T20 9").unwrap();
    let pairs = [
        (turned(&|canvas| canvas.draw_texture(&art, (-8.0, -8.0))), node(Sprite::new(&art))),
        (turned(&|canvas| canvas.fill_circle((0.0, 0.0), 9.0, Color::WHITE)), node(Shape::circle(9.0))),
        (turned(&|canvas| canvas.fill_path(&path, Color::WHITE)), node(Shape::path(path.clone()))),
        (
            turned(&|canvas| canvas.stroke_path(&path, Color::RED, 3.0)),
            node(Shape::path(path.clone()).fill(Paint::None).stroke(Color::RED, 3.0)),
        ),
        (
            turned(&|canvas| canvas.fill_text("Hi", (0.0, 0.0), &style, Color::WHITE)),
            node(Label::new("Hi").anchor(0.5, 0.0)),
        ),
    ];
    for (index, (immediate, retained)) in pairs.iter().enumerate() {
        assert!(ink(immediate) > 20.0 && distance(immediate, retained) == 0, "pair {index}");
    }
}

#[test]
fn restore_undoes_the_transform_clip_opacity_and_blend() {
    let picture = draw(20, 10, |canvas| {
        canvas.restore();
        canvas.save();
        canvas.translate((10.0, 0.0));
        canvas.clip_rect([0.0, 0.0, 5.0, 10.0]);
        canvas.set_opacity(0.5);
        canvas.set_blend(Blend::Copy);
        canvas.fill(Color::RED);
        canvas.restore();
        canvas.fill_rect([0.0, 0.0, 5.0, 10.0], Color::BLUE);
    });
    assert_eq!(
        [2, 7, 12, 17].map(|x| pixel(&picture, x, 5)),
        [[0, 0, 255, 255], [0; 4], [128, 0, 0, 128], [0; 4]]
    );
}

#[test]
fn clips_intersect_with_soft_edges() {
    let picture = draw(40, 40, |canvas| {
        canvas.clip_path(&Path::through([(0.0, 0.0), (40.0, 0.0), (0.0, 40.0)]));
        canvas.clip_rect([0.0, 0.0, 10.5, 40.0]);
        canvas.fill(Color::WHITE);
    });
    assert!((ink(&picture) - (10.5 * 40.0 - 10.5 * 10.5 / 2.0)).abs() < 2.0);
    assert!(pixel(&picture, 10, 5)[3].abs_diff(128) <= 1);
}

#[test]
fn part_of_a_texture_is_stretched_and_a_rectangle_can_be_cleared() {
    let art = patchwork(8, 8);
    let picture = draw(8, 8, |canvas| {
        canvas.set_filter(Filter::Nearest);
        canvas.draw_texture_part(&art, [4.0, 2.0, 2.0, 2.0], [0.0, 0.0, 8.0, 8.0]);
        canvas.clear_rect([0.0, 0.0, 2.0, 2.0]);
    });
    let texels = art.to_pixmap();
    assert_eq!(
        [(1, 1), (3, 3), (7, 4)].map(|(x, y)| pixel(&picture, x, y)),
        [[0; 4], pixel(&texels, 4, 2), pixel(&texels, 5, 3)]
    );
}

#[test]
fn rewrite_gives_the_old_pixels_and_blank_new_ones() {
    let picture = draw(2, 1, |canvas| {
        canvas.fill_rect([0.0, 0.0, 1.0, 1.0], Color::RED);
        canvas.rewrite(|old, new| new[1] = old[0]);
    });
    assert_eq!(picture.data(), [0, 0, 0, 0, 255, 0, 0, 255]);
}

#[test]
fn an_arc_runs_clockwise_or_back_and_at_most_once_around() {
    let pie = |from: f32, to: f32| {
        let path = Path::new().move_to((30.0, 30.0)).arc((30.0, 30.0), 25.0, from, to).close();
        draw(60, 60, |canvas| canvas.fill_path(&path, Color::WHITE))
    };
    let quarters = |picture: &Pixmap| {
        [(40, 40), (20, 40), (20, 20), (40, 20)].map(|(x, y)| pixel(picture, x, y)[3] == 255)
    };
    assert_eq!(quarters(&pie(0.0, 90.0)), [true, false, false, false]);
    assert_eq!(quarters(&pie(0.0, -180.0)), [false, false, true, true]);
    let disc = std::f32::consts::PI * 25.0 * 25.0;
    assert!((ink(&pie(17.0, 137.0)) / disc - 1.0 / 3.0).abs() < 0.005);
    assert!((ink(&pie(0.0, f32::MAX)) / disc - 1.0).abs() < 0.01);
    for wild in [f32::NAN, f32::INFINITY] {
        assert_eq!(ink(&pie(wild, wild)), 0.0);
    }
}

#[test]
fn a_stroked_circle_is_a_ring() {
    let ring = draw(60, 60, |canvas| canvas.stroke_circle((30.0, 30.0), 20.0, Color::WHITE, 4.0));
    assert_eq!((pixel(&ring, 30, 30), pixel(&ring, 49, 30)), ([0; 4], [255; 4]));
    assert!((ink(&ring) / (std::f32::consts::TAU * 20.0 * 4.0) - 1.0).abs() < 0.01);
}
