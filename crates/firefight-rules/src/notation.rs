//! Helpers for values that files and commands spell as text.

use crate::{Refusal, names};

/// For `skip_serializing_if`.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn unreadable(text: &str, advice: &'static str) -> Refusal {
    Refusal::Notation {
        text: text.into(),
        advice,
    }
}

pub(crate) fn yes_or_no(text: &str) -> Result<bool, Refusal> {
    names::truth(text).ok_or_else(|| unreadable(text, "is not yes or no"))
}

/// Stores a type as its `Display` text, and reads it with its `FromStr`.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}
pub(crate) use as_text;

/// Stores a struct of two fields as a list of their values.
macro_rules! as_tuple {
    ($type:ident { $first:ident, $second:ident }) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                (self.$first, self.$second).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let ($first, $second) = serde::Deserialize::deserialize(from)?;
                Ok(Self { $first, $second })
            }
        }
    };
}
pub(crate) use as_tuple;

/// An enum whose variants are words that a GM types. The first is the default.
macro_rules! words {
    (
        $(#[$doc:meta])*
        $type:ident $what:literal {
            $first:ident $first_word:literal $(, $variant:ident $word:literal)* $(,)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type { #[default] $first, $($variant),* }

        impl $type {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
            pub const WORDS: &[&str] = &[$first_word, $($word),*];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(Self::WORDS[*self as usize])
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Refusal;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Ok(Self::ALL[$crate::names::find($what, text, Self::WORDS)?])
            }
        }

        $crate::notation::as_text!($type);
    };
}
pub(crate) use words;
