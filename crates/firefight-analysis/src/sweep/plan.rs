//! A sweep's axes, grouped by what it costs to change them.

use firefight_content::Encounter;

use super::axis::Axis;
use super::key::{FileKey, StatKey, SweepKey};
use crate::{Error, Subject};

/// From the dearest to change, which is changed least often.
pub(super) struct Plan<'a> {
    pub files: AxisGroup<'a, FileKey>,
    pub stats: AxisGroup<'a, StatKey>,
    pub options: AxisGroup<'a, &'static str>,
}

/// Some of the axes, taken together.
pub(super) struct AxisGroup<'a, K>(Vec<KeyedAxis<'a, K>>);

struct KeyedAxis<'a, K> {
    key: K,
    values: &'a [String],
    /// How far apart its values are in the grid.
    stride: usize,
}

/// A value for each axis of a group.
pub(super) struct Combination<'a, K> {
    /// A cell's index is the sum of its three combinations' offsets.
    pub offset: usize,
    pub values: Vec<KeyValue<'a, K>>,
}

pub(super) struct KeyValue<'a, K> {
    pub key: &'a K,
    pub value: &'a str,
}

impl<'a> Plan<'a> {
    pub fn new(encounter: &Encounter, subject: &Subject, axes: &'a [Axis]) -> Result<Self, Error> {
        let mut plan = Self {
            files: AxisGroup(Vec::new()),
            stats: AxisGroup(Vec::new()),
            options: AxisGroup(Vec::new()),
        };
        for (index, axis) in axes.iter().enumerate() {
            let later = axes[index + 1..].iter();
            let stride = later.map(|axis| axis.values.len()).product();
            match SweepKey::read(encounter, subject, &axis.key)? {
                SweepKey::File(key) => plan.files.add(key, axis, stride)?,
                SweepKey::Stat(key) => plan.stats.add(key, axis, stride)?,
                SweepKey::Option(name) => plan.options.add(name, axis, stride)?,
            }
        }
        Ok(plan)
    }
}

impl<'a, K: PartialEq> AxisGroup<'a, K> {
    fn add(&mut self, key: K, axis: &'a Axis, stride: usize) -> Result<(), Error> {
        if self.keys().any(|known| *known == key) {
            let key = axis.key.clone();
            return Err(Error::VariedTwice { key });
        }
        self.0.push(KeyedAxis {
            key,
            values: &axis.values,
            stride,
        });
        Ok(())
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.0.iter().map(|axis| &axis.key)
    }

    /// How many combinations it has, which is one if it has no axes.
    pub fn count(&self) -> usize {
        self.0.iter().map(|axis| axis.values.len()).product()
    }

    pub fn combination(&self, mut number: usize) -> Combination<'_, K> {
        let mut combination = Combination {
            offset: 0,
            values: Vec::with_capacity(self.0.len()),
        };
        for axis in &self.0 {
            let index = number % axis.values.len();
            number /= axis.values.len();
            combination.offset += index * axis.stride;
            combination.values.push(KeyValue {
                key: &axis.key,
                value: &axis.values[index],
            });
        }
        combination
    }

    pub fn combinations(&self) -> impl Iterator<Item = Combination<'_, K>> {
        (0..self.count()).map(|number| self.combination(number))
    }
}
