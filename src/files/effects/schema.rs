//! One table of an effect's fields serves both to read it and to tween it.

use glam::Vec2;

use crate::base::{Color, Result};
use crate::effects::Effect;
use crate::effects::settings::Range;
use crate::files::fields::{Field, Fields};
use crate::files::library::Library;
use crate::nodes::{Kind, Node};
use crate::scene::Tween;

/// A field that can be tweened: where it is in the effect, and what it may be.
pub(super) enum Slot<E> {
    Number(fn(&mut E) -> &mut f32, Range),
    Whole(fn(&mut E) -> &mut u32, std::ops::RangeInclusive<u32>),
    Point(fn(&mut E) -> &mut Vec2, Range),
    Tint(fn(&mut E) -> &mut Color),
}

pub(super) trait Schema: Effect {
    const SLOTS: &[(&str, Slot<Self>)];

    /// The effect with its defaults, and with the fields that it cannot do without.
    fn start(fields: &mut Fields, library: &Library) -> Result<Self>;

    /// Reads the other fields that are not slots.
    fn finish(&mut self, _fields: &mut Fields) -> Result {
        Ok(())
    }
}

pub(super) fn read<E: Schema>(fields: &mut Fields, library: &Library) -> Result<E> {
    read_over(E::start(fields, library)?, fields)
}

pub(super) fn read_over<E: Schema>(mut effect: E, fields: &mut Fields) -> Result<E> {
    for (name, slot) in E::SLOTS {
        let field = if matches!(slot, Slot::Number(..) | Slot::Whole(..)) {
            fields.take_number(name)
        } else {
            fields.take(name)
        };
        let Some(field) = field else { continue };
        match slot {
            Slot::Number(place, range) => *place(&mut effect) = field.number(range.clone())?,
            Slot::Whole(place, range) => *place(&mut effect) = field.integer(range.clone())?,
            Slot::Point(place, range) => *place(&mut effect) = field.numbers(range.clone())?.into(),
            Slot::Tint(place) => *place(&mut effect) = field.parse()?,
        }
    }
    effect.finish(fields)?;
    Ok(effect)
}

/// A tween of one field of a node's first effect of a type.
pub(super) struct Request<'a> {
    pub property: Field<'a>,
    pub effect: &'a str,
    pub field: &'a str,
    pub to: Field<'a>,
    pub seconds: f32,
    pub node: &'a Node,
}

pub(super) fn tween<E: Schema>(request: Request) -> Result<Tween<dyn Kind>> {
    let Request { property, effect, field, to, seconds, node } = request;
    let Some((_, slot)) = E::SLOTS.iter().find(|(name, _)| *name == field) else {
        let names: Vec<String> = E::SLOTS.iter().map(|(name, _)| format!("`{effect}.{name}`")).collect();
        return Err(property.error(format!("unknown property; expected one of {}", names.join(", "))));
    };
    if node.effects.get::<E>().is_none() {
        return Err(property.error(format!("the node has no {effect} effect")));
    }
    let tween = Tween::new();
    Ok(match slot {
        Slot::Number(place, range) => tween.effect(*place, to.number(range.clone())?, seconds),
        Slot::Whole(place, range) => tween.effect(*place, to.integer(range.clone())?, seconds),
        Slot::Point(place, range) => tween.effect(*place, to.numbers(range.clone())?.into(), seconds),
        Slot::Tint(place) => tween.effect(*place, to.parse()?, seconds),
    })
}
