use halfcart::prelude::*;

use super::for_seeds;
use crate::support::{Dice, patchwork, pixel};

fn call(canvas: &mut Canvas, dice: &mut Dice) {
    let (point, rect, paint, number) = (dice.point(), dice.rect(), dice.paint(), dice.number());
    match dice.below(21) {
        0 => canvas.transform([(); 6].map(|()| dice.share())),
        1 => canvas.translate(point),
        2 => canvas.rotate(number),
        3 => canvas.scale(dice.share(), dice.share()),
        4 => canvas.set_opacity(dice.share()),
        5 => canvas.set_blend(dice.pick(&Blend::ALL)),
        6 => canvas.set_filter(dice.filter()),
        7 => canvas.set_line_style(dice.line()),
        8 => canvas.clip_rect(rect),
        9 => canvas.clip_path(&dice.path()),
        10 => canvas.fill(dice.color()),
        11 => canvas.clear_rect(rect),
        12 => canvas.fill_round_rect(rect, number, paint),
        13 => canvas.fill_rect(rect, paint),
        14 => canvas.fill_circle(point, number, paint),
        15 => canvas.fill_path(&dice.path(), paint),
        16 => canvas.stroke_path(&dice.path(), paint, number),
        17 => canvas.draw_shape(&dice.shape(), point),
        18 => canvas.draw_texture(&patchwork(9, 9), point),
        19 => canvas.fill_text("a1 あ", point, &dice.style(), paint),
        _ => canvas.stroke_text("a1 あ", point, &dice.style(), paint, number),
    }
}

#[test]
fn restoring_undoes_any_calls_but_their_paint_within_the_clip() {
    for_seeds(1500, |dice| {
        let mut pixmap = Pixmap::new(33, 21).unwrap();
        let mut canvas = Canvas::new(&mut pixmap);
        canvas.set_threads(dice.count().min(1));
        canvas.restore();
        canvas.save();
        canvas.clip_rect([1.0, 0.0, 99.0, 99.0]);
        (0..6).for_each(|_| call(&mut canvas, dice));
        canvas.restore();
        canvas.fill_rect([0.0, 0.0, 1.0, 1.0], Color::GREEN);
        assert_eq!(pixel(&pixmap, 0, 0), [0, 255, 0, 255]);
        assert!((1..21).all(|y| pixel(&pixmap, 0, y) == [0; 4]));
    });
}
