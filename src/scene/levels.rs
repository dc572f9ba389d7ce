//! Tests that every SIMD level of this machine draws the same bytes.

use fearless_simd::Level;

use super::graph::Scene;
use crate::draw::Resources;

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .iter()
        .flatten(),
    );
    levels
}

#[test]
fn every_level_draws_the_reference_scenes_alike() {
    let files = std::fs::read_dir("tests/reference/cases").unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
    assert!(files.len() > 100);
    for file in files {
        let mut scene = Scene::load(&file).unwrap();
        // Upright, between pixels and turned, to reach each sampler with each blend.
        for (shift, rotation) in [(0.0, 0.0), (0.3, 0.0), (0.0, 17.0)] {
            (scene.camera.position, scene.camera.rotation) = (scene.camera.position + shift, rotation);
            let plain = scene.render_plain();
            for level in levels() {
                let mut resources = Resources::default();
                resources.compositor.level = level;
                assert!(scene.render_with(resources) == plain, "{} at {level:?}", file.display());
            }
        }
    }
}
