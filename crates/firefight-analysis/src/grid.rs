//! What a sweep varies, and the table of what it found.

use std::str::FromStr;

use firefight_rules::{Refusal, refuse};
use serde_json::{Map, Value, json};

use crate::subject::is_chance;

pub(crate) const MOST_CELLS: usize = 250_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Axis {
    type Err = Refusal;

    /// `KEY=1..6`, `KEY=0..100:10`, `KEY=d4..d12`, or a list such as `KEY=dodge,parry`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let Some((key, list)) = text.split_once('=') else {
            refuse!("`{text}` is not KEY=A..B or KEY=A,B,C")
        };
        let mut values = Vec::new();
        for item in list
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty())
        {
            let Some((from, to)) = item.split_once("..") else {
                values.push(item.to_owned());
                continue;
            };
            let dice = from.starts_with(['d', 'D']);
            let (to, step) = to
                .trim_start_matches('=')
                .split_once(':')
                .unwrap_or((to.trim_start_matches('='), if dice { "2" } else { "1" }));
            let number = |text: &str| {
                text.trim()
                    .trim_start_matches(['d', 'D'])
                    .parse::<i32>()
                    .ok()
                    .map(i64::from)
            };
            let (Some(from), Some(to), Some(step @ 1..)) = (number(from), number(to), number(step))
            else {
                refuse!("`{item}` is not a range: write 1..6, 0..100:10 or d4..d12")
            };
            if from > to {
                refuse!("`{item}` runs backwards: put the lower end first");
            }
            let size = values.len() as i64 + (to - from) / step + 1;
            if size > MOST_CELLS as i64 {
                refuse!("`{key}` has {size} values, past the limit of {MOST_CELLS} cells");
            }
            values.extend((from..=to).step_by(step as usize).map(|value| {
                if dice {
                    format!("d{value}")
                } else {
                    value.to_string()
                }
            }));
        }
        if values.is_empty() {
            refuse!("`{text}` gives no values");
        }
        Ok(Self {
            key: key.trim().into(),
            values,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub title: String,
    pub axes: Vec<Axis>,
    pub columns: Vec<String>,
    /// One for each cell, with the last axis changing fastest. Empty where the rules forbid the attack.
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

    pub fn header(&self) -> impl Iterator<Item = &str> {
        self.axes
            .iter()
            .map(|axis| axis.key.as_str())
            .chain(self.columns.iter().map(String::as_str))
    }

    /// A cell's labels and measures, for reading.
    pub fn readable(&self, cell: usize) -> Vec<String> {
        let measure = |(column, name): (usize, &String)| match self.rows[cell].get(column) {
            Some(&value) if is_chance(name) => crate::percent(value),
            Some(value) => format!("{value:.2}"),
            None => "-".into(),
        };
        self.labels(cell)
            .into_iter()
            .map(Into::into)
            .chain(self.columns.iter().enumerate().map(measure))
            .collect()
    }

    pub fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = || -> csv::Result<()> {
            writer.write_record(
                self.header()
                    .map(firefight_content::export::as_text_cell)
                    .map(|cell| cell.into_owned()),
            )?;
            for (cell, row) in self.rows.iter().enumerate() {
                let labels: Vec<_> = self
                    .labels(cell)
                    .into_iter()
                    .map(firefight_content::export::as_text_cell)
                    .collect();
                writer.serialize((
                    labels,
                    (0..self.columns.len())
                        .map(|column| row.get(column))
                        .collect::<Vec<_>>(),
                ))?;
            }
            Ok(())
        };
        write().expect("writing to memory cannot fail");
        writer.into_inner().expect("writing to memory cannot fail")
    }

    pub fn to_json(&self) -> Value {
        let row = |(cell, row): (usize, &Vec<f64>)| {
            let labels = self.labels(cell).into_iter().map(|label| {
                label
                    .parse::<i64>()
                    .map_or_else(|_| label.into(), Value::from)
            });
            let values =
                labels.chain((0..self.columns.len()).map(|column| row.get(column).copied().into()));
            self.header()
                .map(String::from)
                .zip(values)
                .collect::<Map<_, _>>()
        };
        let keys: Vec<&String> = self.axes.iter().map(|axis| &axis.key).collect();
        json!({ "keys": keys, "fights": self.fights, "rows": self.rows.iter().enumerate().map(row).collect::<Vec<_>>() })
    }
}
