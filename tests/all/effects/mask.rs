use halfcart::prelude::*;

use super::model::*;

#[test]
fn a_texture_mask_multiplies_by_its_alpha() {
    let alpha = |x: i32, y: i32| if (0..20).contains(&x) && (0..30).contains(&y) { x * 6 + y * 4 } else { 0 };
    let stencil = texture(20, 30, |x, y| [9, 200, 9, alpha(x, y) as u8]);
    for invert in [false, true] {
        let (before, after) =
            before_and_after(&confetti(), Mask::texture(&stencil).at(35.0, 20.0).invert(invert));
        let expected = before.with(|x, y| {
            let share = f64::from(alpha(x - LEFT - 25, y - TOP - 5)) / 255.0;
            times(before.at(x, y), if invert { 1.0 - share } else { share })
        });
        after.assert_near(&expected, 1.0);
    }
}

#[test]
fn a_shape_mask_is_moved_turned_and_scaled() {
    let mask = Mask::shape(Shape::rect(20.0, 6.0)).at(30.0, 22.0).rotation(30.0).scale(2.0);
    let (before, after) = before_and_after(&confetti(), mask);
    let (sin, cos) = 30f64.to_radians().sin_cos();
    for (x, y) in before.places() {
        let (dx, dy) = (f64::from(x - LEFT - 30) + 0.5, f64::from(y - TOP - 22) + 0.5);
        let outside = ((dx * cos + dy * sin).abs() - 20.0).max((dy * cos - dx * sin).abs() - 6.0);
        if outside.abs() > 1.0 {
            assert_eq!(after.at(x, y), if outside < 0.0 { before.at(x, y) } else { CLEAR }, "at {x}, {y}");
        }
    }
}

#[test]
fn a_mask_that_covers_nothing_hides_everything() {
    let circle = Mask::shape(Shape::circle(20.0));
    let empty = [circle.clone().scale(0.0), circle.at(900.0, 0.0), Mask::texture(&confetti()).scale(0.0)];
    for mask in empty {
        let (before, after) = before_and_after(&confetti(), mask.clone());
        after.assert_near(&before.with(|_, _| CLEAR), 0.0);
        before_and_after(&confetti(), mask.invert(true)).1.assert_near(&before, 0.0);
    }
}

#[test]
fn a_mask_follows_a_change_of_its_texture() {
    let stencil = texture(10, 10, |_, _| [255; 4]);
    let (mut scene, sprite) = stage(&texture(10, 10, |_, _| [255; 4]));
    scene[sprite].effects.push(Mask::texture(&stencil).at(5.0, 5.0));
    assert_eq!(Picture::of(&mut scene).at(LEFT, TOP), [255.0; 4]);
    stencil.replace(&texture(10, 10, |_, _| [0, 0, 0, 51]));
    assert_eq!(Picture::of(&mut scene).at(LEFT, TOP), [51.0; 4]);
}
