//! A line chart, along a sweep's first key.

use plotters::prelude::*;

use super::frame::{CENTRED, Canvas, Drawn, FONT, SIZE, figure, frame, label};
use crate::Grid;
use crate::measure::Measure;

pub(super) const MOST_LINES: usize = 6;
/// Okabe and Ito's colours, which colour-blind readers can tell apart. Each line has its own marker
/// too.
const COLOURS: [RGBColor; MOST_LINES] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];
const MARKERS: [&str; MOST_LINES] = ["●", "■", "▲", "◆", "▼", "✚"];
const MOST_MARKERS: usize = 40;
const LEGEND_HEIGHT: u32 = 30;

pub(super) struct Series {
    name: String,
    /// As plotters takes them. An empty cell has none.
    points: Vec<(f64, f64)>,
}

impl Series {
    pub fn new<'a>(name: String, rows: impl Iterator<Item = &'a Vec<f64>>, column: usize) -> Self {
        let point = |(at, row): (usize, &Vec<f64>)| Some((at as f64, *row.get(column)?));
        let points = rows.enumerate().filter_map(point).collect();
        Self { name, points }
    }
}

pub(super) fn draw(
    canvas: &Canvas,
    grid: &Grid,
    measure: &Measure,
    series: impl AsRef<[Series]>,
) -> Drawn {
    let series = series.as_ref();
    let across = &grid.axes[0];
    let (plot, legend) = canvas.split_vertically(SIZE.1 - LEGEND_HEIGHT);
    legend.fill(&WHITE)?;
    let right = across.values.len() as f64 - 0.7;
    let mut chart =
        frame(&plot, &grid.title)?.build_cartesian_2d(-0.3..right, 0.0..top(measure, series))?;
    chart
        .configure_mesh()
        .x_labels(across.values.len().min(20) + 1)
        .y_labels(8)
        .x_label_formatter(&|&at| label(across, at))
        .y_label_formatter(&|&value| figure(measure, value))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .x_desc(&across.key)
        .y_desc(&measure.name)
        .label_style((FONT, 16))
        .draw()?;

    let legend_width = (SIZE.0 as i32 - 90) / series.len().max(3) as i32;
    for (index, Series { name, points }) in series.iter().enumerate() {
        let colour = COLOURS[index];
        let marker = MARKERS[index];
        let style = (FONT, 16).into_font().color(&colour);
        chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
        let marked = points
            .iter()
            .step_by(points.len().div_ceil(MOST_MARKERS).max(1));
        chart.draw_series(marked.map(|&point| Text::new(marker, point, style.pos(CENTRED))))?;
        let corner = (86 + index as i32 * legend_width, 4);
        legend.draw(&Text::new(format!("{marker} {name}"), corner, style))?;
    }
    Ok(())
}

/// A chance's axis ends at a whole tenth.
fn top(measure: &Measure, series: &[Series]) -> f64 {
    let points = series.iter().flat_map(|line| &line.points);
    let highest = points.map(|&(_, value)| value).fold(0.01, f64::max);
    if measure.is_chance {
        ((highest * 10.0).ceil() / 10.0).min(1.0)
    } else {
        highest * 1.05
    }
}
