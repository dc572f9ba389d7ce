use super::fields::{ANY, Field, Fields, LENGTH, UNIT};
use crate::base::{Color, Result};
use crate::draw::{Gradient, Paint};

/// Reads the fields that labels and shapes share.
pub(super) fn read(
    fields: &mut Fields,
    fill: &mut Paint,
    stroke: &mut Paint,
    stroke_width: &mut f32,
) -> Result {
    fields.read("fill", fill, paint)?;
    fields.read("stroke", stroke, paint)?;
    fields.number("stroke_width", stroke_width, LENGTH)
}

fn paint(field: Field) -> Result<Paint> {
    if field.is_object() {
        return field.object(|fields| gradient(field, fields)).map(Paint::from);
    }
    if field.parse::<String>()?.trim().eq_ignore_ascii_case("none") {
        Ok(Paint::None)
    } else {
        field.parse().map(Paint::Solid)
    }
}

fn gradient(object: Field, fields: &mut Fields) -> Result<Gradient> {
    let stop = |stop: Field| -> Result<(f32, Color)> {
        let [place, color] = stop.array()?;
        Ok((place.number(UNIT)?, color.parse()?))
    };
    let list = fields.require("stops")?;
    let stops = list.items()?.into_iter().map(stop).collect::<Result<Vec<_>>>()?;
    match (fields.take("linear"), fields.take("radial")) {
        _ if stops.is_empty() => Err(list.error("a gradient needs at least one stop")),
        (Some(line), None) => {
            line.numbers(ANY).map(|[x0, y0, x1, y1]| Gradient::linear((x0, y0), (x1, y1), stops))
        }
        (None, Some(circle)) => {
            let [x, y, radius] = circle.array()?;
            Ok(Gradient::radial((x.number(ANY)?, y.number(ANY)?), radius.number(LENGTH)?, stops))
        }
        _ => Err(object.error("a gradient needs either `linear` or `radial`")),
    }
}
