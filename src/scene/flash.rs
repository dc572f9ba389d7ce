//! The hit flash.

use super::graph::Scene;
use super::tween::Tween;
use crate::base::{Color, next_serial};
use crate::draw::Canvas;
use crate::effects::{Effect, Shine};
use crate::nodes::Node;
use crate::tree::AnyId;

/// A shine of a type of its own, so that it leaves the game's shines alone.
#[derive(Clone, PartialEq)]
struct Flash {
    shine: Shine,
    /// Keeps the tween of an earlier flash from fading or removing this one.
    serial: u64,
}

impl Flash {
    fn on(node: &mut Node, serial: u64) -> Option<&mut Self> {
        node.effects.get_mut::<Self>().filter(|flash| flash.serial == serial)
    }
}

impl Effect for Flash {
    fn postrender(&self, canvas: &mut Canvas) {
        self.shine.postrender(canvas);
    }

    fn reach(&self) -> Option<f32> {
        self.shine.reach()
    }

    fn uses_seed(&self) -> bool {
        false
    }

    fn atop_color(&self) -> Option<Color> {
        self.shine.atop_color()
    }
}

impl Scene {
    /// Turns a node into a silhouette of a colour, and fades it back. It adds an effect and a tween,
    /// which both go when it ends. Another flash starts it afresh, and a removed node is ignored.
    ///
    /// ```
    /// use halfcart::prelude::*;
    ///
    /// let mut scene = Scene::new(320, 180);
    /// let enemy = scene.add(Shape::circle(16.0).fill(Color::RED));
    /// scene.flash(enemy, Color::WHITE, 0.2);
    /// scene.advance(0.2);
    /// assert!(scene[enemy].effects.is_empty());
    /// ```
    pub fn flash(&mut self, id: impl Into<AnyId>, color: Color, seconds: f32) {
        let (id, serial) = (id.into(), next_serial());
        let Some(node) = self.get_mut(id) else { return };
        node.effects.remove::<Flash>();
        node.effects.push(Flash { shine: Shine::new(color, 1.0), serial });
        let fade = Tween::new()
            .optional_field(
                move |node| Flash::on(node, serial).map(|flash| &mut flash.shine.amount),
                0.0,
                seconds,
            )
            .call(move |node| {
                if Flash::on(node, serial).is_some() {
                    node.effects.remove::<Flash>();
                }
            });
        self.tween(id, fade);
    }
}
