//! Sweeps and comparisons.

use std::borrow::Cow;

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

pub fn grid_csv(grid: &Grid) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    write_csv(grid, &mut writer).expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
}

fn write_csv(grid: &Grid, writer: &mut csv::Writer<Vec<u8>>) -> csv::Result<()> {
    writer.write_record(grid.header().map(|title| to_cell(title).into_owned()))?;
    let mut digits = ryu::Buffer::new();
    let mut record = csv::ByteRecord::new();
    for cell in 0..grid.rows.len() {
        record.clear();
        for label in grid.labels(cell) {
            record.push_field(label_cell(label).as_bytes());
        }
        for value in grid.values(cell) {
            record.push_field(value.map_or("", |value| digits.format(value)).as_bytes());
        }
        writer.write_byte_record(&record)?;
    }
    Ok(())
}

/// A negative number stays a number.
fn label_cell(label: &str) -> Cow<'_, str> {
    let size = label.strip_prefix('-');
    if size.is_some_and(|size| size.bytes().all(|byte| byte.is_ascii_digit())) {
        label.into()
    } else {
        to_cell(label)
    }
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
