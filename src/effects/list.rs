use std::any::{Any, type_name};
use std::fmt;

use super::effect::Effect;
use crate::base::limits::MAX_SIDE;
use crate::base::{Color, Owner};
use crate::draw::{Canvas, Resources};

/// An [`Effect`] of any type, with its answers brought into range.
pub(crate) trait AnyEffect: Any + Send + Sync {
    fn run(&self, canvas: &mut Canvas);
    /// The margin in whole local pixels.
    fn growth(&self) -> f32;
    fn steps_per_second(&self) -> f32;
    fn look_distance(&self) -> Option<f32>;
    fn is_seeded(&self) -> bool;
    fn shine(&self) -> Option<Color>;
    /// See [`Resources::identify`].
    fn identify(&self, resources: &Resources, owner: Owner) -> (u64, bool);
    fn boxed(&self) -> Box<dyn AnyEffect>;
    fn name(&self) -> &'static str;
}

impl<E: Effect> AnyEffect for E {
    fn run(&self, canvas: &mut Canvas) {
        self.postrender(canvas);
    }

    fn growth(&self) -> f32 {
        let margin = self.margin();
        if margin > 0.0 { margin.min(MAX_SIDE as f32).ceil() } else { 0.0 }
    }

    fn steps_per_second(&self) -> f32 {
        self.rate()
    }

    fn look_distance(&self) -> Option<f32> {
        self.reach().filter(|reach| *reach >= 0.0)
    }

    fn is_seeded(&self) -> bool {
        self.uses_seed()
    }

    fn shine(&self) -> Option<Color> {
        self.atop_color()
    }

    fn identify(&self, resources: &Resources, owner: Owner) -> (u64, bool) {
        resources.identify(owner, self)
    }

    fn boxed(&self) -> Box<dyn AnyEffect> {
        Box::new(self.clone())
    }

    fn name(&self) -> &'static str {
        type_name::<E>()
    }
}

/// A node's effects, in the order that they run. Look-ups match the first effect of a type.
#[derive(Default)]
pub struct Effects(Box<[Box<dyn AnyEffect>]>);

impl Effects {
    /// Adds an effect at the end, even if one of its type is there.
    pub fn push(&mut self, effect: impl Effect) {
        self.edit(|list| list.push(Box::new(effect)));
    }

    /// The first effect of a type.
    pub fn get<E: Effect>(&self) -> Option<&E> {
        self.0.iter().find_map(|effect| (&**effect as &dyn Any).downcast_ref())
    }

    /// The first effect of a type, to change.
    pub fn get_mut<E: Effect>(&mut self) -> Option<&mut E> {
        self.0.iter_mut().find_map(|effect| (&mut **effect as &mut dyn Any).downcast_mut())
    }

    /// Removes the first effect of a type, and says whether there was one.
    pub fn remove<E: Effect>(&mut self) -> bool {
        let place = self.0.iter().position(|effect| (&**effect as &dyn Any).is::<E>());
        place.inspect(|&place| self.edit(|list| drop(list.remove(place)))).is_some()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.0 = Box::default();
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The hooks that have to run, and then the colours of the shines that end the list.
    #[inline]
    pub(crate) fn split(&self) -> (&[Box<dyn AnyEffect>], impl Iterator<Item = Color>) {
        let hooks = self.0.iter().rposition(|effect| effect.shine().is_none()).map_or(0, |last| last + 1);
        (&self.0[..hooks], self.0[hooks..].iter().filter_map(|effect| effect.shine()))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Vec<Box<dyn AnyEffect>>)) {
        let mut list = std::mem::take(&mut self.0).into_vec();
        edit(&mut list);
        self.0 = list.into();
    }
}

impl Clone for Effects {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|effect| effect.boxed()).collect())
    }
}

impl fmt::Debug for Effects {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|effect| effect.name())).finish()
    }
}
