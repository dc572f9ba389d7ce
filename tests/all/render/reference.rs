//! The scenes in `tests/reference`, against what a browser draws.

use std::path::Path;

use halfcart::{Pixmap, Scene, Texture};
use serde::Deserialize;

use crate::support::pixel;

#[derive(Deserialize)]
struct Case {
    name: String,
    time: f64,
    tolerance: String,
}

/// A channel may be off by `flat` levels, plus `edge` times its contrast among the 3 × 3 expected pixels
/// around it. At most `strays` pixels may break that rule, and all differences beyond `flat` may add up
/// to at most `drift` times all contrast.
struct Tolerance {
    flat: u8,
    edge: f32,
    strays: usize,
    drift: f32,
}

fn tolerance(class: &str) -> Tolerance {
    let (flat, edge, strays, drift) = match class {
        "exact" => (0, 0.0, 0, 0.0),
        "bytes" => (3, 0.0, 0, 0.0),
        "edges" => (4, 0.55, 4, 0.06),
        "text" => (4, 0.65, 10, 0.13),
        "chips" => (4, 0.65, 150, 0.09),
        other => panic!("unknown tolerance class {other}"),
    };
    Tolerance { flat, edge, strays, drift }
}

fn contrast(picture: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    let near = |at: u32, size: u32| at.saturating_sub(1)..(at + 2).min(size);
    let around = || {
        near(y, picture.height()).flat_map(|y| near(x, picture.width()).map(move |x| pixel(picture, x, y)))
    };
    [0, 1, 2, 3].map(|i| around().map(|p| p[i]).max().unwrap() - around().map(|p| p[i]).min().unwrap())
}

fn fault(expected: &Pixmap, actual: &Pixmap, tolerance: &Tolerance) -> Option<String> {
    assert_eq!((expected.width(), expected.height()), (actual.width(), actual.height()));
    let (mut strays, mut excess, mut all_contrast) = (0, 0, 0);
    for (x, y) in (0..expected.height()).flat_map(|y| (0..expected.width()).map(move |x| (x, y))) {
        let spread = contrast(expected, x, y);
        let difference = [0, 1, 2, 3].map(|i| pixel(expected, x, y)[i].abs_diff(pixel(actual, x, y)[i]));
        let allowed = |i: usize| f32::from(tolerance.flat) + tolerance.edge * f32::from(spread[i]);
        strays += usize::from((0..4).any(|i| f32::from(difference[i]) > allowed(i)));
        excess += u32::from(difference.iter().max().unwrap().saturating_sub(tolerance.flat));
        all_contrast += u32::from(*spread.iter().max().unwrap());
    }
    let drift = excess as f32 / all_contrast.max(1) as f32;
    (strays > tolerance.strays || drift > tolerance.drift)
        .then(|| format!("{strays} stray pixels, drift {drift:.3}"))
}

fn draw(case: &Case) -> (Scene, Pixmap) {
    let file = Path::new("tests/reference/cases").join(&case.name);
    let mut scene = Scene::load(file.with_extension("json")).unwrap();
    scene.advance_to(case.time);
    (scene, Texture::load(file.with_extension("png")).unwrap().to_pixmap())
}

fn cases() -> Vec<Case> {
    serde_json::from_str(include_str!("../../reference/cases.json")).unwrap()
}

#[test]
fn every_case_matches_the_browser_and_the_plain_frame() {
    let cases = cases();
    let check = |case: &Case| {
        let (mut scene, expected) = draw(case);
        assert!(scene.render_plain() == *scene.render(), "{} differs from its plain frame", case.name);
        fault(&expected, scene.render(), &tolerance(&case.tolerance))
            .map(|fault| format!("{}: {fault}", case.name))
    };
    assert_eq!(cases.iter().filter_map(check).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(cases.len(), 114);
}

#[test]
fn a_shift_by_one_pixel_is_noticed() {
    for case in cases().iter().filter(|case| ["shape-star", "label-plain"].contains(&case.name.as_str())) {
        let (mut scene, expected) = draw(case);
        scene.camera.position.x += 1.0;
        assert!(fault(&expected, scene.render(), &tolerance(&case.tolerance)).is_some(), "{}", case.name);
    }
}
