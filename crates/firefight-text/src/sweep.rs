//! Sweeps and comparisons.

use firefight_analysis::{Comparison, Estimate, Grid};
use firefight_content::to_cell;
use serde_json::{Map, Value, json};

use crate::style::{BOLD, styled, table};

pub fn grid(grid: &Grid) -> String {
    let header: Vec<&str> = grid.header().collect();
    let basis = grid.fights.map_or("exact".into(), |fights| {
        let margin = 100.0 * Estimate::of(fights / 2, fights).margin();
        format!("{fights} fights each, to within ±{margin:.1} points")
    });
    let rows = (0..grid.rows.len()).map(|cell| grid.readable(cell));
    let title = styled(BOLD, &grid.title);
    format!(
        "{title} ({basis})\n{}",
        table(&header, rows, 0..header.len())
    )
}

/// Only text goes through the CSV writer. Numbers need no quoting, and scanning them for it took a
/// tenth of a sweep.
pub fn grid_csv(grid: &Grid) -> Vec<u8> {
    let mut csv = Vec::new();
    for title in grid.header() {
        push_text(&mut csv, title);
    }
    replace_last(&mut csv, b'\n');
    let mut digits = ryu::Buffer::new();
    for cell in 0..grid.rows.len() {
        for label in grid.labels(cell) {
            match label.parse::<i32>() {
                Ok(_) if !label.starts_with('+') => push_number(&mut csv, label),
                _ => push_text(&mut csv, label),
            }
        }
        for value in grid.values(cell) {
            push_number(&mut csv, value.map_or("", |value| digits.format(value)));
        }
        replace_last(&mut csv, b'\n');
    }
    csv
}

fn push_number(csv: &mut Vec<u8>, number: &str) {
    csv.extend_from_slice(number.as_bytes());
    csv.push(b',');
}

fn push_text(csv: &mut Vec<u8>, text: &str) {
    let mut writer = csv::WriterBuilder::new()
        .buffer_capacity(text.len() + 8)
        .from_writer(&mut *csv);
    let written = writer.write_record([to_cell(text).as_bytes()]);
    written.expect("writing to memory cannot fail");
    drop(writer);
    replace_last(csv, b',');
}

fn replace_last(csv: &mut Vec<u8>, separator: u8) {
    csv.pop();
    csv.push(separator);
}

pub fn grid_json(grid: &Grid) -> Value {
    let label = |label: &str| {
        label
            .parse::<i64>()
            .map_or_else(|_| label.into(), Value::from)
    };
    let row = |cell: usize| -> Map<String, Value> {
        let labels = grid.labels(cell).into_iter().map(label);
        let values = labels.chain(grid.values(cell).map(Value::from));
        grid.header().map(String::from).zip(values).collect()
    };
    json!({
        "keys": grid.axes.iter().map(|axis| &axis.key).collect::<Vec<_>>(),
        "fights": grid.fights,
        "rows": (0..grid.rows.len()).map(row).collect::<Vec<_>>(),
    })
}

pub fn comparison(comparison: &Comparison) -> String {
    let basis = |fights| format!("{fights} pairs of fights on the same dice, with 95% intervals\n");
    let header = ["", "before", &comparison.rules, "change, in points"];
    let rows = comparison
        .differences
        .iter()
        .map(|one| one.readable().into());
    comparison.fights.map(basis).unwrap_or_default() + &table(&header, rows, 1..3)
}

pub fn flips(flips: &[Comparison]) -> String {
    let row = |flip: &Comparison| {
        let ruling = std::iter::once(flip.rules.clone());
        ruling.chain(flip.largest().readable()).collect()
    };
    let title = styled(BOLD, "Each ruling flipped, by its largest effect");
    let header = [
        "ruling",
        "most changed",
        "before",
        "after",
        "change, in points",
    ];
    format!("{title}\n{}", table(&header, flips.iter().map(row), 2..4))
}
