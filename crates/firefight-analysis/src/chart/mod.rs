//! A sweep as a labelled SVG chart.

mod frame;
mod heat_map;
mod lines;

use firefight_rules::names;
use plotters::prelude::*;

use self::frame::{Canvas, Drawn, SIZE};
use self::lines::{MOST_LINES, Series};
use crate::measure::Measure;
use crate::subject::DOWN;
use crate::{Axis, Error, Grid};

const MOST_CELLS: usize = 10_000;
/// A second key with more values than this makes a heat map.
const MOST_VALUES_AS_LINES: usize = 4;

/// Whether these can be charted, asked before the work of sweeping them.
pub fn check(axes: &[Axis]) -> Result<(), Error> {
    if !(1..=2).contains(&axes.len()) {
        return Err(Error::ChartKeys { keys: axes.len() });
    }
    let most = MOST_CELLS;
    match axes.iter().map(|axis| axis.values.len()).product() {
        cells if cells > most => Err(Error::ChartTooLarge { cells, most }),
        _ => Ok(()),
    }
}

/// Lines for one key, or for two if the second has few values. Otherwise a heat map.
pub fn svg(grid: &Grid, measure: Option<&str>) -> Result<String, Error> {
    check(&grid.axes)?;
    let columns = grid.columns.iter().map(|column| &column.name);
    let chosen = measure.map(|name| names::find("measure", name, columns));
    let chosen = chosen.transpose()?;
    if grid.columns.is_empty() {
        return Err(Error::NothingToChart);
    }
    let mut text = String::new();
    let canvas = SVGBackend::with_string(&mut text, SIZE).into_drawing_area();
    draw(canvas, grid, chosen).map_err(|why| Error::Drawing {
        cause: why.to_string(),
    })?;
    Ok(text)
}

fn draw(canvas: Canvas, grid: &Grid, chosen: Option<usize>) -> Drawn {
    // An attack's `down`, or the first side's wins.
    let usual = if grid.fights.is_some() { 0 } else { DOWN };
    let column = chosen.unwrap_or(usual);
    let measure = &grid.columns[column];
    match grid.axes.get(1) {
        None if chosen.is_some() => lines::draw(&canvas, grid, measure, [of_column(grid, column)])?,
        None => lines::draw(
            &canvas,
            grid,
            &Measure::chance("chance"),
            leading_chances(grid),
        )?,
        Some(second) if second.values.len() <= MOST_VALUES_AS_LINES => {
            lines::draw(&canvas, grid, measure, by_second_key(grid, second, column))?;
        }
        Some(_) => heat_map::draw(&canvas, grid, column)?,
    }
    Ok(canvas.present()?)
}

fn of_column(grid: &Grid, column: usize) -> Series {
    Series::new(grid.columns[column].name.clone(), grid.rows.iter(), column)
}

/// An attack's `hit`, `down` and `hurt`, or a fight's endings.
fn leading_chances(grid: &Grid) -> Vec<Series> {
    let most = if grid.fights.is_some() { MOST_LINES } else { 3 };
    let chances = grid.columns.iter().take_while(|column| column.is_chance);
    let count = chances.count().min(most);
    (0..count).map(|column| of_column(grid, column)).collect()
}

fn by_second_key(grid: &Grid, second: &Axis, column: usize) -> Vec<Series> {
    let line = |(index, value): (usize, &String)| {
        let rows = grid.rows.iter().skip(index).step_by(second.values.len());
        Series::new(format!("{} = {value}", second.key), rows, column)
    };
    second.values.iter().enumerate().map(line).collect()
}
