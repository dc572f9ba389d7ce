//! Effects in scene files, and tweens of their numbers.

mod schema;
mod types;

use schema::Schema;

use super::fields::{Field, Fields};
use super::library::Library;
use crate::base::Result;
use crate::effects::*;
use crate::nodes::{Kind, Node};
use crate::scene::Tween;

/// What a file can do with one type of effect.
struct Type {
    name: &'static str,
    add: fn(&mut Fields, &Library, &mut Effects) -> Result,
    tween: fn(schema::Request) -> Result<Tween<dyn Kind>>,
}

const fn of<E: Schema>(name: &'static str) -> Type {
    Type {
        name,
        add: |fields, library, effects| schema::read::<E>(fields, library).map(|effect| effects.push(effect)),
        tween: schema::tween::<E>,
    }
}

const TYPES: &[Type] = &[
    of::<Shine>("shine"),
    of::<Sweep>("sweep"),
    of::<Glow>("glow"),
    of::<Shadow>("shadow"),
    of::<Outline>("outline"),
    of::<Glitch>("glitch"),
    of::<Slices>("slices"),
    of::<ChannelSplit>("channel-split"),
    of::<Scanlines>("scanlines"),
    of::<Noise>("noise"),
    of::<Pixelate>("pixelate"),
    of::<Dissolve>("dissolve"),
    of::<Wave>("wave"),
    of::<ColorMatrix>("color-matrix"),
    of::<PaletteSwap>("palette-swap"),
    of::<Blur>("blur"),
    of::<Mask>("mask"),
];

fn look_up(name: &str, field: Field) -> Result<&'static Type> {
    field.look_up("effect", name, TYPES.iter().map(|known| (known.name, known)))
}

/// Reads one effect, and adds it to the list.
pub(super) fn read(effect: Field, effects: &mut Effects, library: &Library) -> Result {
    effect.object(|fields| {
        let name = fields.require("type")?;
        (look_up(&name.parse::<String>()?, name)?.add)(fields, library, effects)
    })
}

/// Reads the glitch of a texture.
pub(super) fn glitch(fields: &mut Fields) -> Result<Glitch> {
    schema::read_over(Glitch::default(), fields)
}

/// Reads a tween whose property is an effect's type and field, such as `blur.radius`.
pub(super) fn tween(property: Field, to: Field, seconds: f32, node: &Node) -> Result<Tween<dyn Kind>> {
    let name: String = property.parse()?;
    let (effect, field) = name.split_once('.').unwrap_or((&name, ""));
    (look_up(effect, property)?.tween)(schema::Request { property, effect, field, to, seconds, node })
}
