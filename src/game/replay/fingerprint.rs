//! A digest of a game's state, by which a replay knows that it is still on course.

use rand::Rng;

use crate::game::random::Random;
use crate::nodes::Label;
use crate::scene::Scene;

/// Covers the generator, the camera, where every node is and what every label says. It draws
/// nothing, and leaves out colours and textures, so a replay outlives new art.
///
/// One byte a tick keeps replays small. The one difference in 256 that it misses shows a tick later.
pub(crate) fn fingerprint(tick: u64, scene: &Scene, rng: &Random, has_ended: bool) -> u8 {
    let mut digest = Digest(tick);
    digest.add(rng.clone().next_u64());
    digest.add(has_ended.into());
    digest.add_floats([scene.camera.position.x, scene.camera.position.y, scene.camera.zoom]);
    for id in scene.descendants(scene.root()) {
        let node = &scene[id];
        digest.add_floats([node.position.x, node.position.y, node.scale.x, node.scale.y, node.rotation]);
        digest.add(node.visible.into());
        if let Some(label) = scene.downcast::<Label>(id) {
            scene[label].text.bytes().for_each(|byte| digest.add(byte.into()));
        }
    }
    digest.0.to_be_bytes()[0]
}

/// Unlike the hashers of libraries, this is the same on every platform and in every version.
struct Digest(u64);

impl Digest {
    fn add(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn add_floats<const N: usize>(&mut self, values: [f32; N]) {
        for value in values {
            // Processors disagree on the bits of a NaN.
            self.add(if value.is_nan() { u64::MAX } else { value.to_bits().into() });
        }
    }
}
