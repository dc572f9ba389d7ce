//! Picks the kernel for an item, by its source and by what culling found out about it.

use fearless_simd::prelude::*;

use super::direct::{copy, copy_strip, fill, underlay};
use super::finish::{Cutout, Gleam, Over};
use super::item::{Shade, Source, frame_rect};
use super::job::Job;
use super::plan::Opacity;
use super::primitive::Form;
use super::samplers::{
    Bilinear, BoxForm, Cursor, Flat, Formula, Nearest, RoundForm, Shift, Shifted, Stenciled, Stretched,
};
use crate::pixels::{Blend, Filter};

/// [`Job::apart`], with its closure inlined.
macro_rules! apart {
    ($job:ident => $work:expr) => {
        $job.apart(
            #[inline(always)]
            |$job| $work,
        )
    };
}

#[inline(always)]
pub(super) fn paint<S: Simd>(mut job: Job<S>) {
    let Job { simd, item, .. } = job;
    let opacity = if item.shade == Shade::NONE { job.opacity } else { Opacity::Mixed };
    match &item.source {
        Source::Color(color) if opacity == Opacity::Solid => fill(job, *color),
        Source::Color(color)
            if item.blend == Blend::DestinationOver && item.shade == Shade::NONE && item.mask.is_none() =>
        {
            apart!(job => underlay(job, *color));
        }
        Source::Color(color) => apart!(job => job.composite(Flat(*color), item.shade)),
        Source::Aligned { image, at } => match opacity {
            Opacity::Solid => copy(job, Cursor::new(image, *at)),
            Opacity::Cutout => apart!(job => job.run(Cursor::new(image, *at), Cutout)),
            Opacity::Mixed if job.is_large() && job.is_lit() => {
                apart!(job => job.run(Cursor::new(image, *at), Gleam::new(simd, item.shade)));
            }
            Opacity::Mixed => apart!(job => job.composite(Cursor::new(image, *at), item.shade)),
        },
        Source::Strip { image, strip, at } => apart!(job => copy_strip(job, image, strip, *at)),
        Source::Shifted { image, at, frame, fraction } => {
            let shift =
                Shift { at: *at, frame: frame_rect(*frame), fraction: *fraction, bounds: item.bounds };
            if job.is_lit() {
                return apart!(job => {
                    let sampler = Shifted::<S, true>::new(simd, image, &shift, item.shade);
                    job.run(sampler, Over::<false>);
                });
            }
            let (folded, rest) =
                if item.shade.tint[3] == 0 { (item.shade, Shade::NONE) } else { (Shade::NONE, item.shade) };
            let is_hard = opacity != Opacity::Mixed && item.blend == Blend::SourceOver;
            apart!(job => {
                let sampler = Shifted::<S, false>::new(simd, image, &shift, folded);
                if is_hard { job.run(sampler, Cutout) } else { job.composite(sampler, rest) }
            });
        }
        Source::Stencil { stencil, at, colors } => apart!(job => {
            stencil.warm(job.patches[0].top - at.y, job.patches[0].height());
            job.composite(Stenciled::new(simd, stencil, *at, *colors), item.shade);
        }),
        Source::Warped(warp) => match (warp.filter, warp.is_upright()) {
            (Filter::Nearest, true) => apart!(job => job.composite(Nearest::<true>(warp), item.shade)),
            (Filter::Nearest, false) => apart!(job => job.composite(Nearest::<false>(warp), item.shade)),
            (Filter::Linear, true) => {
                apart!(job => job.composite(Stretched(warp, item.bounds), item.shade))
            }
            (Filter::Linear, false) => apart!(job => job.composite(Bilinear(warp), item.shade)),
        },
        Source::Primitive(shape) => match &shape.form {
            Form::Box { half } => {
                apart!(job => job.composite(Formula::new(simd, shape, BoxForm(*half)), item.shade))
            }
            Form::Round { half, radius } => {
                apart!(job => job.composite(Formula::new(simd, shape, RoundForm::new(*half, *radius)), item.shade));
            }
            Form::Star(star) => {
                apart!(job => job.composite(Formula::new(simd, shape, *star), item.shade))
            }
        },
    }
}
