use serde::{Deserialize, Serialize};
use simple_easing as curve;

macro_rules! eases {
    ($($name:ident => $curve:ident,)*) => {
        /// How a tween speeds up and slows down: linear, or one of Robert Penner's ten curves, applied at
        /// the start (`In`), at the end (`Out`) or at both.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Ease {
            /// A steady speed.
            #[default]
            Linear,
            $(#[doc = concat!("The curve `", stringify!($curve), "`.")] $name,)*
        }

        impl Ease {
            /// Every easing.
            pub const ALL: [Self; 31] = [Self::Linear, $(Self::$name),*];

            /// The eased progress for a plain one from 0 to 1. `Back` and `Elastic` overshoot.
            #[inline(always)]
            pub fn apply(self, progress: f32) -> f32 {
                match self {
                    _ if progress <= 0.0 => 0.0,
                    _ if progress >= 1.0 => 1.0,
                    Self::Linear => progress,
                    _ => self.curve(progress),
                }
            }

            fn curve(self, progress: f32) -> f32 {
                match self {
                    Self::Linear => progress,
                    $(Self::$name => curve::$curve(progress),)*
                }
            }
        }
    };
}

eases! {
    InQuad => quad_in, OutQuad => quad_out, InOutQuad => quad_in_out,
    InCubic => cubic_in, OutCubic => cubic_out, InOutCubic => cubic_in_out,
    InQuart => quart_in, OutQuart => quart_out, InOutQuart => quart_in_out,
    InQuint => quint_in, OutQuint => quint_out, InOutQuint => quint_in_out,
    InSine => sine_in, OutSine => sine_out, InOutSine => sine_in_out,
    InExpo => expo_in, OutExpo => expo_out, InOutExpo => expo_in_out,
    InCirc => circ_in, OutCirc => circ_out, InOutCirc => circ_in_out,
    InBack => back_in, OutBack => back_out, InOutBack => back_in_out,
    InElastic => elastic_in, OutElastic => elastic_out, InOutElastic => elastic_in_out,
    InBounce => bounce_in, OutBounce => bounce_out, InOutBounce => bounce_in_out,
}
