//! From a display list to pixels: damage, occlusion, bands and threads. It knows nothing of nodes.
//!
//! A pixel depends only on the items that cover it and on its own coordinates. So any part of a
//! picture can be painted alone, on any thread, or left out where it is hidden, with the same bytes.

mod band;
mod buffered;
mod compositor;
mod cull;
mod damage;
mod direct;
mod fence;
mod finish;
mod item;
mod job;
mod list;
mod paint;
mod plan;
mod primitive;
mod profile;
mod rows;
mod samplers;
mod scan;
mod strip;
mod warp;
mod workers;

pub(crate) use compositor::{Compositor, Target};
pub(crate) use damage::Damage;
pub(crate) use item::{ClipMask, Item, Shade, Source, Stencil};
pub(crate) use list::{Entry, List};
pub(crate) use primitive::{Form, Primitive};
pub(crate) use strip::{Cut, Strip};
pub(crate) use warp::Warp;
pub(crate) use workers::Workers;
