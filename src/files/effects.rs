//! Effects in scene files.

use serde::Deserialize;

use super::fields::{Field, Fields, UNIT};
use super::library::Library;
use crate::base::Result;
use crate::base::limits::MAX_SIDE;
use crate::effects::{Effects, Glitch, Shine};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Type {
    Glitch,
    Shine,
}

/// Reads one effect, and adds it to the list.
pub(super) fn read(effect: Field, effects: &mut Effects, _library: &Library) -> Result {
    effect.object(|fields| {
        match fields.require("type")?.choice()? {
            Type::Glitch => effects.push(glitch(fields)?),
            Type::Shine => effects.push(shine(fields)?),
        }
        Ok(())
    })
}

pub(super) fn glitch(fields: &mut Fields) -> Result<Glitch> {
    let mut glitch = Glitch::default();
    fields.integer("chip", &mut glitch.chip, 1..=MAX_SIDE)?;
    fields.integer("seed", &mut glitch.seed, 0..=u32::MAX)?;
    fields.integer("gaps", &mut glitch.gaps, 0..=u32::MAX - 1)?;
    fields.number("rate", &mut glitch.rate, 0.0..=1e6)?;
    Ok(glitch)
}

fn shine(fields: &mut Fields) -> Result<Shine> {
    let mut shine = Shine::white(0.0);
    fields.read("color", &mut shine.color, Field::parse::<crate::base::Color>)?;
    fields.number("amount", &mut shine.amount, UNIT)?;
    Ok(shine)
}
