//! A sweep as a labelled SVG chart.

use std::error::Error;

use firefight_rules::{Refusal, names, refuse};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::subject::is_chance;
use crate::{Axis, Grid};

const SIZE: (u32, u32) = (820, 460);
const MOST_LINES: usize = 6;
const MOST_CELLS: usize = 10_000;
/// Okabe and Ito's colours, which colour-blind readers can tell apart. Each line has its own marker too.
const COLOURS: [RGBColor; MOST_LINES] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];
const MARKERS: [&str; MOST_LINES] = ["●", "■", "▲", "◆", "▼", "✚"];

type Drawn = Result<(), Box<dyn Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// Whether these can be charted, asked before the work of sweeping them.
pub fn check(axes: &[Axis]) -> Result<(), Refusal> {
    if !(1..=2).contains(&axes.len()) {
        refuse!("a chart shows one key or two, not {}", axes.len());
    }
    match axes.iter().map(|axis| axis.values.len()).product() {
        ..=MOST_CELLS => Ok(()),
        cells => refuse!("a chart of {cells} cells is past the limit of {MOST_CELLS}"),
    }
}

/// Lines for one key, or for two if the second has few values. Otherwise a heat map.
pub fn svg(grid: &Grid, measure: Option<&str>) -> Result<String, Refusal> {
    check(&grid.axes)?;
    let chosen = measure
        .map(|name| names::find("measure", name, &grid.columns))
        .transpose()?;
    // An attack's `down`, or the first side's wins.
    let main = chosen.unwrap_or(usize::from(grid.fights.is_none()));
    let Some(main_name) = grid.columns.get(main) else {
        refuse!("there is nothing to chart")
    };
    let series = |column: usize, first: usize, step: usize| {
        grid.rows
            .iter()
            .skip(first)
            .step_by(step)
            .map(|row| row.get(column).copied())
            .collect()
    };
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, SIZE).into_drawing_area();
        let drawn = match &grid.axes[..] {
            [_] if chosen.is_some() => lines(
                &canvas,
                grid,
                main_name,
                vec![(main_name.clone(), series(main, 0, 1))],
            ),
            [_] => {
                let shown = grid
                    .columns
                    .iter()
                    .enumerate()
                    .take_while(|(_, name)| is_chance(name))
                    .take(if grid.fights.is_some() { MOST_LINES } else { 3 });
                lines(
                    &canvas,
                    grid,
                    "chance",
                    shown
                        .map(|(column, name)| (name.clone(), series(column, 0, 1)))
                        .collect(),
                )
            }
            [_, second] if second.values.len() <= 4 => {
                let line = |(index, value)| {
                    (
                        format!("{} = {value}", second.key),
                        series(main, index, second.values.len()),
                    )
                };
                lines(
                    &canvas,
                    grid,
                    main_name,
                    second.values.iter().enumerate().map(line).collect(),
                )
            }
            _ => heat_map(&canvas, grid, main),
        };
        drawn
            .and_then(|()| Ok(canvas.present()?))
            .map_err(|why| Refusal(format!("the chart could not be drawn: {why}")))?;
    }
    Ok(text)
}

fn figure(measure: &str, value: f64) -> String {
    if is_chance(measure) {
        format!("{:.0}%", 100.0 * value)
    } else {
        format!("{value:.1}")
    }
}

/// The value at a whole-numbered place on an axis.
fn label(values: &[String], at: f64) -> String {
    values
        .get(at.round() as usize)
        .filter(|_| at > -0.01 && (at - at.round()).abs() < 0.01)
        .cloned()
        .unwrap_or_default()
}

fn frame<'a, 'b>(
    canvas: &'a Canvas<'b>,
    title: &str,
) -> Result<ChartBuilder<'a, 'static, SVGBackend<'b>>, Box<dyn Error>> {
    canvas.fill(&WHITE).map_err(|why| why.to_string())?;
    let mut builder = ChartBuilder::on(canvas);
    builder
        .caption(title, ("sans-serif", 20))
        .margin(14)
        .x_label_area_size(48)
        .y_label_area_size(72);
    Ok(builder)
}

fn lines(
    canvas: &Canvas,
    grid: &Grid,
    measure: &str,
    series: Vec<(String, Vec<Option<f64>>)>,
) -> Drawn {
    let across = &grid.axes[0];
    let highest = series
        .iter()
        .flat_map(|line| line.1.iter().flatten())
        .fold(0.01, |highest: f64, &value| highest.max(value));
    let top = if is_chance(measure) {
        ((highest * 10.0).ceil() / 10.0).min(1.0)
    } else {
        highest * 1.05
    };
    let (plot, key) = canvas.split_vertically(SIZE.1 - 30);
    key.fill(&WHITE)?;
    let mut chart = frame(&plot, &grid.title)?
        .build_cartesian_2d(-0.3..across.values.len() as f64 - 0.7, 0.0..top)?;
    let (x_label, y_label) = (
        |&at: &f64| label(&across.values, at),
        |&value: &f64| figure(measure, value),
    );
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(across.values.len().min(20) + 1)
        .y_labels(8)
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08));
    mesh.x_desc(&across.key)
        .y_desc(measure)
        .label_style(("sans-serif", 16))
        .draw()?;
    let (centred, width) = (
        Pos::new(HPos::Center, VPos::Center),
        (SIZE.0 as i32 - 90) / series.len().max(3) as i32,
    );
    for (index, (name, values)) in series.into_iter().enumerate() {
        let (colour, marker) = (COLOURS[index], MARKERS[index]);
        let points: Vec<(f64, f64)> = values
            .into_iter()
            .enumerate()
            .filter_map(|(at, value)| Some((at as f64, value?)))
            .collect();
        let style = ("sans-serif", 16).into_font().color(&colour);
        chart.draw_series(LineSeries::new(
            points.iter().copied(),
            colour.stroke_width(2),
        ))?;
        chart.draw_series(
            points
                .iter()
                .step_by(points.len().div_ceil(40).max(1))
                .map(|&point| Text::new(marker, point, style.pos(centred))),
        )?;
        key.draw(&Text::new(
            format!("{marker} {name}"),
            (86 + index as i32 * width, 4),
            style,
        ))?;
    }
    Ok(())
}

fn heat_map(canvas: &Canvas, grid: &Grid, column: usize) -> Drawn {
    let (across, up, measure) = (&grid.axes[0], &grid.axes[1], &grid.columns[column]);
    let values = || {
        grid.rows.iter().enumerate().filter_map(|(cell, row)| {
            Some((
                (cell / up.values.len()) as f64,
                (cell % up.values.len()) as f64,
                *row.get(column)?,
            ))
        })
    };
    let highest = values().fold(1e-9, |highest: f64, cell| highest.max(cell.2));
    let title = format!(
        "{}: {measure}, darkest at {}",
        grid.title,
        figure(measure, highest)
    );
    let mut chart = frame(canvas, &title)?.build_cartesian_2d(
        -0.5..across.values.len() as f64 - 0.5,
        -0.5..up.values.len() as f64 - 0.5,
    )?;
    let (x_label, y_label) = (
        |&at: &f64| label(&across.values, at),
        |&at: &f64| label(&up.values, at),
    );
    let mut mesh = chart.configure_mesh();
    mesh.disable_mesh()
        .x_labels(across.values.len().min(20) + 1)
        .y_labels(up.values.len().min(15) + 1)
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label);
    mesh.x_desc(&across.key)
        .y_desc(&up.key)
        .label_style(("sans-serif", 16))
        .draw()?;
    let shade = |value: f64| {
        let blend = |light: f64, dark: f64| (light + (dark - light) * value / highest) as u8;
        RGBColor(blend(242.0, 8.0), blend(247.0, 60.0), blend(252.0, 130.0))
    };
    chart.draw_series(values().map(|(x, y, value)| {
        Rectangle::new(
            [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)],
            shade(value).filled(),
        )
    }))?;
    if across.values.len() <= 18 && up.values.len() <= 18 {
        let ink = |value: f64| {
            ("sans-serif", 15)
                .into_font()
                .color(if value > 0.55 * highest {
                    &WHITE
                } else {
                    &BLACK
                })
                .pos(Pos::new(HPos::Center, VPos::Center))
        };
        chart.draw_series(
            values().map(|(x, y, value)| Text::new(figure(measure, value), (x, y), ink(value))),
        )?;
    }
    Ok(())
}
