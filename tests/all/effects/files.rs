//! Effects in scene files.

use halfcart::prelude::*;

use super::model::confetti;

fn scene(effect: &str, tweens: &str) -> Result<Scene> {
    let node = format!(
        r#"{{"type": "circle", "name": "it", "radius": 9, "effects": [{effect}], "tweens": [{tweens}]}}"#
    );
    Scene::from_json(&format!(r#"{{"version": 1, "size": [32, 32], "children": [{node}]}}"#), "")
}

fn effect_in<E: Effect>(scene: &Scene) -> E {
    scene[scene.find::<Shape>("it").unwrap()].effects.get::<E>().unwrap().clone()
}

/// Checks that a file gives an effect, and that it refuses a bad value for each of its numbers by name.
#[track_caller]
fn check<E: Effect + std::fmt::Debug>(json: &str, expected: E) {
    assert_eq!(effect_in::<E>(&scene(json, "").unwrap()), expected);
    let fields: serde_json::Map<_, _> = serde_json::from_str(json).unwrap();
    for (name, value) in &fields {
        let may_be_negative = ["angle", "hue", "phase", "speed", "rotation"].contains(&name.as_str())
            || (name == "offset" && fields["type"] == "scanlines");
        let wrong: &[&str] = match value {
            serde_json::Value::Number(_) => &["-1", "1e12", "\"NaN\"", "[1]"][usize::from(may_be_negative)..],
            _ => &["[1e12, 0]", "7"],
        };
        for wrong in wrong {
            let mut fields = fields.clone();
            fields[name] = serde_json::from_str(wrong).unwrap();
            let error = scene(&serde_json::to_string(&fields).unwrap(), "").unwrap_err().to_string();
            assert!(error.contains(&format!("`{name}`")), "{error}");
        }
    }
}

#[test]
fn every_field_is_read_and_checked() {
    let red = Color::RED;
    check(r#"{"type": "shine", "color": "red", "amount": 0.5}"#, Shine::new(red, 0.5));
    check(
        r#"{"type": "sweep", "progress": 0.25, "angle": -30, "width": 9, "softness": 1, "color": "red", "amount": 0.5}"#,
        Sweep::new(0.25).angle(-30.0).width(9.0).softness(1.0).color(red).amount(0.5),
    );
    check(
        r#"{"type": "glow", "color": "red", "radius": 7, "strength": 3}"#,
        Glow::new(red, 7.0).strength(3.0),
    );
    check(
        r#"{"type": "shadow", "color": "red", "offset": [-1, 2], "radius": 3}"#,
        Shadow::new((-1.0, 2.0), 3.0).color(red),
    );
    check(r#"{"type": "outline", "color": "red", "width": 2.5}"#, Outline::new(red, 2.5));
    check(
        r#"{"type": "glitch", "chip": 4, "seed": 5, "gaps": 6, "rate": 7, "amount": 0.5}"#,
        Glitch::new(4).seed(5).gaps(6).rate(7.0).amount(0.5),
    );
    check(
        r#"{"type": "slices", "offset": 3, "height": 4, "amount": 1, "seed": 5, "rate": 6}"#,
        Slices::new(3.0).height(4.0).amount(1.0).seed(5).rate(6.0),
    );
    check(r#"{"type": "channel-split", "offset": [3, -1]}"#, ChannelSplit::new((3.0, -1.0)));
    check(
        r#"{"type": "scanlines", "amount": 1, "spacing": 5, "thickness": 0.25, "offset": -2, "color": "red"}"#,
        Scanlines::new(1.0).spacing(5.0).thickness(0.25).offset(-2.0).color(red),
    );
    check(
        r#"{"type": "noise", "amount": 1, "size": 2, "seed": 3, "rate": 4}"#,
        Noise::new(1.0).size(2.0).seed(3).rate(4.0),
    );
    check(r#"{"type": "pixelate", "size": 3}"#, Pixelate::new(3.0));
    check(
        r#"{"type": "dissolve", "amount": 0.5, "size": 3, "edge": 0.25, "edge_color": "red", "seed": 4}"#,
        Dissolve::new(0.5).size(3.0).edge(0.25).edge_color(red).seed(4),
    );
    check(
        r#"{"type": "wave", "amplitude": 2, "length": 9, "phase": 45, "speed": -90}"#,
        Wave::new(2.0, 9.0).phase(45.0).speed(-90.0),
    );
    check(
        r#"{"type": "color-matrix", "brightness": 2, "contrast": 3, "saturation": 4, "hue": 5, "grayscale": 0.25,
            "sepia": 0.5, "invert": 1, "matrix": [0,1,2,3,4, 0,1,2,3,4, 0,1,2,3,4, 0,1,2,3,4]}"#,
        (ColorMatrix::new().brightness(2.0).contrast(3.0).saturation(4.0).hue(5.0).grayscale(0.25))
            .sepia(0.5)
            .invert(1.0)
            .matrix([[0.0, 1.0, 2.0, 3.0, 4.0]; 4]),
    );
    check(
        r#"{"type": "palette-swap", "colors": [["red", "blue"]], "tolerance": 0.25, "amount": 0.5}"#,
        PaletteSwap::new([(red, Color::BLUE)]).tolerance(0.25).amount(0.5),
    );
    check(r#"{"type": "blur", "radius": 2.5}"#, Blur::new(2.5));
    check(
        r#"{"type": "mask", "shape": {"type": "heart", "radius": 5}, "position": [1, 2], "rotation": 3, "scale": 4,
            "invert": true}"#,
        Mask::shape(Shape::heart(5.0)).at(1.0, 2.0).rotation(3.0).scale(4.0).invert(true),
    );
}

#[test]
fn a_mask_takes_a_texture_of_the_file() {
    let folder = tempfile::tempdir().unwrap();
    save_png(&confetti().to_pixmap(), folder.path().join("holes.png")).unwrap();
    let json = r#"{"version": 1, "size": [61, 45], "background": "white", "textures": {"holes": {"file": "holes.png"}},
        "effects": [{"type": "mask", "texture": "holes", "position": [30.5, 22.5], "filter": "nearest"}]}"#;
    let alphas = |pixmap: &Pixmap| pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect::<Vec<_>>();
    assert!(
        alphas(Scene::from_json(json, folder.path()).unwrap().render()) == alphas(&confetti().to_pixmap())
    );
}

#[test]
fn numbers_points_and_colours_tween() {
    let tween = |property, to| format!(r#"{{"property": "{property}", "to": {to}, "duration": 2}}"#);
    let tweens = [
        ("shadow.radius", "6"),
        ("shadow.offset", "[8, 0]"),
        ("shadow.color", "\"#c80000\""),
        ("glitch.chip", "8"),
    ];
    let tweens = tweens.map(|(property, to)| tween(property, to)).join(",");
    let mut scene = scene(r#"{"type": "shadow", "color": "black"}, {"type": "glitch"}"#, &tweens).unwrap();
    scene.advance(1.0);
    assert_eq!(effect_in::<Shadow>(&scene), Shadow::new((6.0, 2.0), 4.0).color(Color::rgb(100, 0, 0)));
    assert_eq!(effect_in::<Glitch>(&scene).chip, 12);
}

#[test]
fn mistakes_are_named() {
    let blur = r#"{"type": "blur"}"#;
    let many =
        format!(r#"{{"type": "palette-swap", "colors": [{}]}}"#, [r#"["red", "blue"]"#; 257].join(","));
    for (effect, tween, cause) in [
        (r#"{"type": "blurr"}"#, "", "unknown effect `blurr`; expected one of `shine`"),
        (r#"{"type": "blur", "sigma": 2}"#, "", "`sigma`: unknown field; expected one of `type`, `radius`"),
        (r#"{"type": "blur", "radius": 501}"#, "", "`radius`: expected a number from 0 to 500"),
        (r#"{"type": "mask"}"#, "", "`shape` is missing"),
        (r#"{"type": "mask", "texture": "no"}"#, "", "there is no \"no\" in `textures`"),
        (r#"{"type": "mask", "texture": "no", "shape": {}}"#, "", "not both"),
        (&many, "", "limit of 256"),
        (blur, r#"{"property": "blur.size", "to": 1, "duration": 1}"#, "expected one of `blur.radius`"),
        (blur, r#"{"property": "glow.radius", "to": 1, "duration": 1}"#, "the node has no glow effect"),
        (
            blur,
            r#"{"property": "blur.radius", "to": -1, "duration": 1}"#,
            "`to`: expected a number from 0 to 500",
        ),
    ] {
        let error = scene(effect, tween).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
