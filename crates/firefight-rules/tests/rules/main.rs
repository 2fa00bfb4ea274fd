//! The rules alone, with no program around them.

mod conformance;
