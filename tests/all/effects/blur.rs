use halfcart::prelude::*;

use super::model::*;

/// Hard edges, a thin line, and gratings fine enough to alias at half and quarter size.
fn hard_pictures() -> Vec<Texture> {
    let lit = |is_lit: bool| if is_lit { [255; 4] } else { [0, 0, 0, 255] };
    let gratings = [2, 3, 5, 9, 24].map(|period| texture(61, 45, |x, _| lit(x % period < period / 2)));
    let others = [
        confetti(),
        texture(61, 45, |x, y| lit((x / 15 + y / 15) % 2 == 0)),
        texture(1, 45, |_, _| [255; 4]),
    ];
    gratings.into_iter().chain(others).collect()
}

#[test]
fn it_is_close_to_a_true_gaussian() {
    for sigma in [0.7, 2.0, 2.3, 4.5, 9.0, 24.0] {
        for texture in hard_pictures() {
            let (before, after) = before_and_after(&texture, Blur::new(sigma));
            after.assert_near(&before.blurred(sigma.into()), 4.0);
        }
    }
}

#[test]
fn its_radius_is_in_local_pixels_on_a_scaled_node() {
    let art = texture(12, 12, |x, y| [255, (x / 4 + y / 4) as u8 % 2 * 255, 0, 255]);
    for (scale, sigma) in [(3.0, 2.0), (2.5, 2.0), (2.0, 9.0), (0.5, 9.0), (0.25, 12.0)] {
        for (subject, rotation) in [(0, 0.0), (0, 30.0), (1, 0.0), (2, 0.0)] {
            let mut scene = Scene::new(160, 160);
            let id = match subject {
                0 => scene.add(Shape::rect(60.0 / scale, 40.0 / scale)).any(),
                1 => scene.add(Label::new("Ag").size(48.0 / scale)).any(),
                _ => scene.add(Sprite::new(&art).filter(Filter::Nearest)).any(),
            };
            (scene[id].position, scene[id].scale, scene[id].rotation) =
                (vec2(80.0, 80.0), Vec2::splat(scale), rotation);
            let expected = Picture::of(&mut scene).blurred((sigma * scale).into());
            scene[id].effects.push(Blur::new(sigma));
            Picture::of(&mut scene).assert_near(&expected, 12.0);
        }
    }
}

#[test]
fn what_lies_off_screen_still_blurs_into_view() {
    let view = |width: u32| {
        let mut scene = Scene::new(width, 60);
        scene.add(Shape::rect(40.0, 40.0).at(62.0, 30.0).effect(Blur::new(6.0)));
        Picture::of(&mut scene)
    };
    let (narrow, wide) = (view(40), view(120));
    assert!(narrow.at(39, 30)[3] > 50.0);
    narrow.assert_near(&narrow.with(|x, y| wide.at(x, y)), 0.0);
}

/// A cut would show as a step where the surface ends.
#[test]
fn blur_glow_and_shadow_are_never_cut_at_the_edge_of_the_surface() {
    let adders: [fn(&mut Effects, f32); 4] = [
        |effects, sigma| effects.push(Blur::new(sigma)),
        |effects, sigma| effects.push(Glow::new(Color::WHITE, sigma).strength(10.0)),
        |effects, sigma| effects.push(Shadow::new((-14.0, 9.5), sigma).color(Color::WHITE)),
        |effects, sigma| (0..3).for_each(|_| effects.push(Blur::new(sigma / 2.0))),
    ];
    for (kind, add) in adders.iter().enumerate() {
        for (sigma, scale) in [(1.0, 1.0), (2.0, 2.0), (5.0, 1.0), (9.0, 1.0), (17.0, 1.0), (6.0, 1.5)] {
            let picture = |padding: f32| {
                let mut scene = Scene::new(240, 240);
                let group = scene.add(Group::new().at(120.0, 120.0).scale(scale));
                scene.add_to(group, Shape::rect(64.0, 64.0));
                // A clip sets the size of the surface.
                scene[group].clip = Some(Rect::from_center((0.0, 0.0), (64.0, 64.0)).inflated(padding));
                add(&mut scene[group].effects, sigma);
                Picture::of(&mut scene)
            };
            let (tight, roomy) = (picture(0.0), picture(64.0));
            let lost =
                tight.places().filter(|&(x, y)| tight.at(x, y) == CLEAR).map(|(x, y)| roomy.at(x, y)[3]);
            // The glow's strength multiplies one level of rounding by 10.
            assert!(lost.fold(0.0, f64::max) <= [1.0, 10.0, 1.0, 1.0][kind], "kind {kind}, σ = {sigma}");
            assert!(tight.at(120 - (33.0 * scale) as i32, 120)[3] > 20.0, "kind {kind}, σ = {sigma}");
        }
    }
}
