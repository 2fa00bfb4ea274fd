//! The rules alone, with no program around them.

#[macro_use]
mod support;

mod conformance;
mod refusals;
mod serenity;
mod shadowrun;
