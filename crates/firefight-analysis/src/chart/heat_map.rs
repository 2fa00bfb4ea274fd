//! A heat map of one measure, over a sweep's two keys.

use plotters::prelude::*;

use super::frame::{CENTRED, Canvas, Drawn, FONT, figure, frame, label};
use crate::{Axis, Grid};

/// With more values than this along a side, the tiles have no room for their figures.
const MOST_WITH_FIGURES: usize = 18;

struct Tile {
    x: f64,
    y: f64,
    value: f64,
}

pub(super) fn draw(canvas: &Canvas, grid: &Grid, column: usize) -> Drawn {
    let across = &grid.axes[0];
    let up = &grid.axes[1];
    let measure = &grid.columns[column];
    let tiles = tiles(grid, column);
    let highest = tiles.iter().map(|tile| tile.value).fold(1e-9, f64::max);

    let darkest = figure(measure, highest);
    let title = format!("{}: {}, darkest at {darkest}", grid.title, measure.name);
    let span = |axis: &Axis| -0.5..axis.values.len() as f64 - 0.5;
    let mut chart = frame(canvas, &title)?.build_cartesian_2d(span(across), span(up))?;
    chart
        .configure_mesh()
        .disable_mesh()
        .x_labels(across.values.len().min(20) + 1)
        .y_labels(up.values.len().min(15) + 1)
        .x_label_formatter(&|&at| label(across, at))
        .y_label_formatter(&|&at| label(up, at))
        .x_desc(&across.key)
        .y_desc(&up.key)
        .label_style((FONT, 16))
        .draw()?;

    chart.draw_series(tiles.iter().map(|&Tile { x, y, value }| {
        let corners = [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)];
        Rectangle::new(corners, shade(value / highest).filled())
    }))?;
    if across.values.len().max(up.values.len()) <= MOST_WITH_FIGURES {
        chart.draw_series(tiles.iter().map(|&Tile { x, y, value }| {
            let ink = if value > 0.55 * highest { WHITE } else { BLACK };
            let style = (FONT, 15).into_font().color(&ink).pos(CENTRED);
            Text::new(figure(measure, value), (x, y), style)
        }))?;
    }
    Ok(())
}

fn tiles(grid: &Grid, column: usize) -> Vec<Tile> {
    let height = grid.axes[1].values.len();
    let tile = |(cell, row): (usize, &Vec<f64>)| {
        Some(Tile {
            x: (cell / height) as f64,
            y: (cell % height) as f64,
            value: *row.get(column)?,
        })
    };
    grid.rows.iter().enumerate().filter_map(tile).collect()
}

/// From 0, the lightest, to 1.
fn shade(depth: f64) -> RGBColor {
    let blend = |light: f64, dark: f64| (light + (dark - light) * depth) as u8;
    RGBColor(blend(242.0, 8.0), blend(247.0, 60.0), blend(252.0, 130.0))
}
