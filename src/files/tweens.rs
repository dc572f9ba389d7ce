//! Tweens in scene files.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::effects;
use super::fields::{ANY, Field, Fields, UNIT};
use crate::base::Result;
use crate::effects::Shine;
use crate::nodes::{Kind, Node};
use crate::scene::{Ease, Prop, Tween};

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Property {
    Position,
    Rotation,
    Scale,
    Opacity,
    Shine,
    /// A field of an effect, such as `blur.radius`.
    #[serde(skip)]
    OfEffect(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Repeat {
    Once,
    Loop,
    PingPong,
}

/// A number for both axes, or one for each.
pub(super) fn scale(field: Field) -> Result<[f32; 2]> {
    if field.is_array() { field.numbers(ANY) } else { field.number(ANY).map(|scale| [scale; 2]) }
}

/// Reads a node's tweens. Of two on one property, only the later is kept.
pub(super) fn read(
    fields: &mut Fields,
    node: &Node,
) -> Result<impl Iterator<Item = Tween<dyn Kind>> + use<>> {
    let tweens = fields.list("tweens")?.into_iter().map(|field| field.object(|fields| tween(fields, node)));
    Ok(tweens.collect::<Result<BTreeMap<_, _>>>()?.into_values())
}

fn tween(fields: &mut Fields, node: &Node) -> Result<(Property, Tween<dyn Kind>)> {
    let (name, to) = (fields.require("property")?, fields.require("to")?);
    let seconds = fields.require("duration")?.number(0.000_001..=*ANY.end())?;
    let (mut delay, mut ease, mut repeat) = (0.0, Ease::Linear, Repeat::Once);
    fields.number("delay", &mut delay, ANY)?;
    fields.read("ease", &mut ease, Field::choice::<Ease>)?;
    fields.read("repeat", &mut repeat, Field::choice::<Repeat>)?;

    let (text, tween): (String, _) = (name.parse()?, Tween::new());
    let property = if text.contains('.') { Property::OfEffect(text) } else { name.choice()? };
    let tween = match property {
        Property::Position => tween.to(to.numbers(ANY).map(|[x, y]| Prop::Position(x, y))?, seconds),
        Property::Rotation => tween.to(Prop::Rotation(to.number(ANY)?), seconds),
        Property::Scale => tween.to(scale(to).map(|[x, y]| Prop::ScaleXy(x, y))?, seconds),
        Property::Opacity => tween.to(Prop::Opacity(to.number(UNIT)?), seconds),
        Property::Shine if node.effects.get::<Shine>().is_none() => {
            return Err(name.error("the node has no shine effect"));
        }
        Property::Shine => tween.effect(|shine: &mut Shine| &mut shine.amount, to.number(UNIT)?, seconds),
        Property::OfEffect(_) => effects::tween(name, to, seconds, node)?,
    };
    let tween = tween.ease(ease).delay(delay);
    let tween = match repeat {
        Repeat::Once => tween,
        Repeat::Loop => tween.forever(),
        Repeat::PingPong => tween.ping_pong(),
    };
    Ok((property, tween))
}
