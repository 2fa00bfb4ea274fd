//! Generic code is compiled afresh by every crate that calls it, at that crate's level of optimisation.
//! The heavy entry points pass their game through here, so that they are compiled once, in this crate.

use std::any::Any;

/// A value that has lost its type on the way through a function that is not generic.
pub(crate) fn typed<T: 'static>(value: &dyn Any) -> &T {
    value
        .downcast_ref()
        .expect("it is passed with its own game")
}

/// Calls the generic function `$run` by way of one that is not. Each of `$typed` is a reference to a
/// type that is generic over the game.
macro_rules! once {
    ($game:ty, $run:ident($($typed:ident: $type:ident),*; $($arg:ident: $arg_type:ty),*) -> $result:ty) => {{
        #[inline(never)]
        fn erased(system: firefight_content::System, $($typed: &dyn std::any::Any,)* $($arg: $arg_type),*) -> $result {
            firefight_content::with_game!(system, H => $run::<H>($($crate::once::typed::<$type<H>>($typed),)* $($arg),*))
        }
        erased(<$game as firefight_content::Playable>::SYSTEM, $($typed,)* $($arg),*)
    }};
}
pub(crate) use once;
