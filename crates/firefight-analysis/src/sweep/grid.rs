//! The table of what a sweep found.

use firefight_rules::Refusal;

use super::axis::Axis;
use crate::measure::{Measure, Measured};

#[derive(Clone, Debug)]
pub struct Grid {
    pub title: String,
    pub axes: Vec<Axis>,
    pub columns: Vec<Measure>,
    /// One for each cell, with the last axis changing fastest. It is empty where the rules forbid
    /// the attack.
    pub rows: Vec<Vec<f64>>,
    /// Why the first empty cell is so.
    pub refusal: Option<Refusal>,
    /// The fights behind each cell, if it was simulated.
    pub fights: Option<u64>,
}

impl Grid {
    /// The value of each axis in a cell.
    pub fn labels(&self, mut cell: usize) -> Vec<&str> {
        let mut labels = vec![""; self.axes.len()];
        for (label, axis) in labels.iter_mut().zip(&self.axes).rev() {
            *label = &axis.values[cell % axis.values.len()];
            cell /= axis.values.len();
        }
        labels
    }

    /// Each axis's key, and then each column's name.
    pub fn header(&self) -> impl Iterator<Item = &str> {
        let keys = self.axes.iter().map(|axis| axis.key.as_str());
        keys.chain(self.columns.iter().map(|column| column.name.as_str()))
    }

    /// Each column's value in a cell, if it has one.
    pub fn values(&self, cell: usize) -> impl Iterator<Item = Option<f64>> {
        let row = &self.rows[cell];
        (0..self.columns.len()).map(|column| row.get(column).copied())
    }

    /// Fills in a simulated cell. Its players, and so its measures, may differ from another's.
    pub(super) fn fill(&mut self, cell: usize, measured: Vec<Measured>) {
        for Measured { measure, value } in measured {
            let known = self.columns.iter().position(|known| *known == measure);
            let column = known.unwrap_or(self.columns.len());
            if known.is_none() {
                self.columns.push(measure);
            }
            let row = &mut self.rows[cell];
            row.resize(row.len().max(column + 1), 0.0);
            row[column] = value;
        }
    }
}
